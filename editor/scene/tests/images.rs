//! Shows the sample manor, edits it, and checks what the pictures and labels must hold.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use glam::{DAffine3, DVec2, DVec3};
use jamb_assets::materials::Image;
use jamb_assets::{Game, samples};
use jamb_document::{Document, Entity, EntityId, FaceId, ObjectId, Selection};
use jamb_geometry::{TextureLock, Transform};
use jamb_scene::{
    Content, Error, FaceMode, Label, LightRequest, LightStatus, Palette, Scene, SceneCache, Target,
    ViewParams, Visibility, opening_camera,
};
use jamb_sim::Level;
use jamb_view::camera::{Camera, View};
use jamb_view::moment::Moment;

const SIZE: DVec2 = DVec2::new(320.0, 200.0);
/// On the left leaf of the entrance.
const ON_LEAF: DVec3 = DVec3::new(538.0, 30.0, 110.0);

struct Manor {
    scene: Scene,
    document: Document,
    game: Arc<Game>,
    selection: Selection,
    params: ViewParams<'static>,
    left_leaf: EntityId,
}

fn manor_and_game() -> (Document, Arc<Game>) {
    (Document::from_bytes(samples::MANOR).unwrap(), Arc::new(Game::built_in("quake3").unwrap()))
}

impl Manor {
    fn new() -> Self {
        let (document, game) = manor_and_game();
        let params =
            ViewParams::new(View { camera: opening_camera(&document, &game, SIZE), size: SIZE });
        let left_leaf =
            document.entities().find(|(_, entity)| entity.get("team").is_some()).unwrap().0;
        Self {
            scene: Scene::headless().unwrap(),
            document,
            game,
            selection: Selection::default(),
            params,
            left_leaf,
        }
    }

    fn sync(&mut self, visibility: Visibility) -> bool {
        self.scene.sync(&Content {
            document: &self.document,
            game: &self.game,
            selection: &self.selection,
            visibility,
        })
    }

    fn picture(&mut self) -> Image {
        self.sync(Visibility::ALL);
        self.scene.render_image(&self.params).unwrap()
    }

    fn labels(&mut self) -> Vec<Label> {
        self.sync(Visibility::ALL);
        self.scene.draw(&mut Target::default(), &self.params).labels
    }

    fn pixel_at(&self, picture: &Image, place: DVec3) -> [u8; 4] {
        let point = self.params.view.project(place).unwrap();
        picture.pixel(point.x as u32, point.y as u32)
    }

    fn move_selection(&mut self, offset: DVec3) {
        for id in self.selection.primitives() {
            let moved = self.document[id]
                .brush()
                .unwrap()
                .transformed(&Transform::translation(offset), TextureLock::On);
            self.document.set_shape(id, moved.unwrap());
        }
    }
}

fn posing(entity: EntityId, world_from_drawn: DAffine3) -> Moment {
    Moment { poses: [(entity, world_from_drawn)].into(), ..Moment::default() }
}

/// How many pixels differ by more than rounding.
fn differing(a: &Image, b: &Image) -> usize {
    let differs =
        |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 24);
    a.pixels().iter().zip(b.pixels()).filter(differs).count()
}

fn count(picture: &Image, colour: jamb_scene::Colour) -> usize {
    picture.pixels().iter().filter(|&&pixel| pixel == colour.0).count()
}

#[test]
fn the_manor_is_sound_and_opens_facing_its_double_doors() {
    let (document, game) = manor_and_game();
    assert!(
        document.damage().is_empty()
            && document.primitives().all(|(_, primitive)| primitive.broken().is_none())
    );
    for name in document.primitives().flat_map(|(_, primitive)| primitive.shape().materials()) {
        assert!(!game.materials.get(&name).is_missing(), "{name}");
    }
    let doors: Vec<_> = Level::compile(&document, &game).hinged_doors().collect();
    let turns: Vec<DVec3> = doors.iter().map(|door| door.axis * door.degrees / 90.0).collect();
    assert_eq!(turns, [DVec3::Z, DVec3::NEG_Z, DVec3::NEG_Z, DVec3::X, DVec3::Y]);
    assert!(doors.iter().all(|door| !door.openers.is_empty()));
    let view = View { camera: opening_camera(&document, &game, SIZE), size: SIZE };
    assert!(
        view.project(doors[0].hinge.midpoint(doors[1].hinge)).unwrap().distance(SIZE / 2.0) < 10.0
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn following_edits_shows_what_a_fresh_scene_would() {
    let mut manor = Manor::new();
    let (original, before) = (manor.document.clone(), manor.picture());
    assert_eq!(count(&before, Palette::DARK.background), 0, "the hall has no gaps");

    manor.selection = Selection::of_entity(&manor.document, manor.left_leaf);
    manor.move_selection(DVec3::new(-200.0, 0.0, 0.0));
    manor.picture();
    manor
        .document
        .update_entity(manor.left_leaf, |entity| entity.set("classname", "func_group"))
        .unwrap();
    let doomed: Vec<_> =
        manor.document.primitives_of(manor.document.world()).map(|(id, _)| id).step_by(3).collect();
    doomed.into_iter().for_each(|id| manor.document.remove_primitive(id));
    manor.selection = Selection::default();
    let followed = manor.picture();
    assert!(differing(&before, &followed) > 5000);
    manor.scene.clear();
    assert!(differing(&followed, &manor.picture()) < 30);

    let mut light = Entity::new("light").unwrap();
    light.set("origin", "200 -40 90").unwrap();
    manor.document.add_entity(light);
    assert!(differing(&followed, &manor.picture()) > 200, "the light shows");

    manor.document = original;
    assert!(differing(&before, &manor.picture()) < 30, "undone");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_drag_meshes_only_what_it_moves_and_a_transform_previews_it() {
    let mut manor = Manor::new();
    manor.params.options.grid_step = None;
    manor.selection = Selection::of_entity(&manor.document, manor.left_leaf);
    let before = manor.picture();
    assert!(!manor.sync(Visibility::ALL), "nothing to do when nothing changed");
    let (meshed, offset) = (manor.scene.objects_meshed(), DVec3::new(-128.0, 0.0, 16.0));

    manor.params.world_from_selection = DAffine3::from_translation(offset);
    let previewed = manor.picture();
    assert_eq!(manor.scene.objects_meshed(), meshed);
    manor.params.world_from_selection = DAffine3::IDENTITY;
    manor.move_selection(offset);
    let moved = manor.picture();
    assert_eq!(manor.scene.objects_meshed(), meshed + manor.selection.objects().len());
    assert!(differing(&before, &moved) > 1000 && differing(&previewed, &moved) < 30);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_pose_opens_a_door_just_as_hiding_it_does() {
    let mut manor = Manor::new();
    let shut = manor.picture();
    let door = Level::compile(&manor.document, &manor.game).hinged_door(manor.left_leaf).unwrap();
    let (moment, meshed) = (posing(door.id, door.open_from_drawn), manor.scene.objects_meshed());
    let open = manor.scene.render_image(&manor.params.at(&moment)).unwrap();
    assert_eq!(manor.scene.objects_meshed(), meshed);

    let document = manor.document.clone();
    manor.sync(Visibility {
        is_shown: &|object: ObjectId| document.owner(object) != Some(door.id),
        revision: 1,
        ..Visibility::ALL
    });
    let hidden = manor.scene.render_image(&manor.params).unwrap();
    assert_ne!(manor.pixel_at(&open, ON_LEAF), manor.pixel_at(&shut, ON_LEAF));
    assert_eq!(manor.pixel_at(&open, ON_LEAF), manor.pixel_at(&hidden, ON_LEAF));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_selected_door_shows_its_hinge_and_angle_except_in_play() {
    let mut manor = Manor::new();
    let hinge_colour = Palette::DARK.axes[2];
    assert_eq!(count(&manor.picture(), hinge_colour), 0);
    manor.selection = Selection::of_entity(&manor.document, manor.left_leaf);
    let picture = manor.picture();
    assert_eq!(manor.pixel_at(&picture, DVec3::new(544.0, 64.0, 130.0)), hinge_colour.0);
    assert!(count(&picture, Palette::DARK.selection) > 50);
    manor.document.update_entity(manor.left_leaf, |entity| entity.set("distance", "72.5")).unwrap();
    assert!(manor.labels().iter().any(|label| label.text == "72.5°"));

    manor.params.options.is_playing = true;
    let playing = manor.picture();
    assert_eq!(manor.labels(), []);
    manor.selection = Selection::default();
    assert_eq!(differing(&playing, &manor.picture()), 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_door_glows_in_its_colour_and_its_model_swings_with_it() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("door-model");
    std::fs::create_dir_all(folder.join("models")).unwrap();
    // An octahedron, 100 units along -X from the hinge.
    let model = "v -112 0 0\nv -88 0 0\nv -100 12 0\nv -100 -12 0\nv -100 0 12\nv -100 0 -12\n\
        f 1 5 3\nf 1 4 5\nf 1 6 4\nf 1 3 6\nf 2 3 5\nf 2 5 4\nf 2 4 6\nf 2 6 3\n";
    std::fs::write(folder.join("models/knob.obj"), model).unwrap();
    let mut manor = Manor::new();
    manor.game = Arc::new(Game::load(manor.game.profile.clone(), &[folder], &[]).unwrap());
    manor.params.options.is_playing = true;
    let door = Level::compile(&manor.document, &manor.game).hinged_door(manor.left_leaf).unwrap();
    let moment = posing(door.id, door.world_from_drawn(45.0));
    let pictures = |manor: &mut Manor, key, value| {
        manor.document.update_entity(door.id, |entity| entity.set(key, value)).unwrap();
        [manor.picture(), manor.scene.render_image(&manor.params.at(&moment)).unwrap()]
    };
    let plain = pictures(&mut manor, "wait", "3");
    let modelled = pictures(&mut manor, "model2", "models/knob.obj");
    let shut = door.hinge - DVec3::X * 100.0;
    let places = [shut, door.world_from_drawn(45.0).transform_point3(shut)];
    for (pose, (plain, modelled)) in plain.iter().zip(&modelled).enumerate() {
        let shows =
            places.map(|place| manor.pixel_at(plain, place) != manor.pixel_at(modelled, place));
        assert_eq!(shows, [pose == 0, pose == 1]);
    }

    let [glowing, _] = pictures(&mut manor, "color", "0 0 1");
    let far_off = DVec3::new(536.0, -160.0, 100.0);
    let [before, after] = [&modelled[0], &glowing].map(|picture| manor.pixel_at(picture, ON_LEAF));
    assert!(after[2] > before[2] && after[0] == before[0], "{before:?} {after:?}");
    assert_eq!(manor.pixel_at(&glowing, far_off), manor.pixel_at(&modelled[0], far_off));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_selected_face_is_tinted() {
    let mut manor = Manor::new();
    let before = manor.picture();
    let (brush, leaf) = manor.document.primitives_of(manor.left_leaf).next().unwrap();
    let face = leaf
        .brush()
        .unwrap()
        .faces()
        .iter()
        .position(|face| face.plane().normal == DVec3::NEG_X)
        .unwrap();
    manor.selection = Selection::of_faces([FaceId { brush, face }]);
    let after = manor.picture();
    assert!(manor.pixel_at(&after, ON_LEAF)[0] > manor.pixel_at(&before, ON_LEAF)[0] + 15);
    let other_leaf = ON_LEAF.with_y(-30.0);
    assert_eq!(manor.pixel_at(&after, other_leaf), manor.pixel_at(&before, other_leaf));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn names_do_not_show_through_walls() {
    let mut manor = Manor::new();
    let mut names_trapdoor = |position| {
        manor.params.view.camera = Camera::perspective(position, 270.0, 20.0);
        manor.labels().iter().any(|label| label.text == "func_door_rotating (trapdoor)")
    };
    assert!(names_trapdoor(DVec3::new(-24.0, -450.0, 100.0)), "from the study");
    assert!(!names_trapdoor(DVec3::new(-24.0, -350.0, 100.0)), "from the hall");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn pictures_arrive_in_the_background_and_another_game_reloads_them() {
    let mut manor = Manor::new();
    let (sender, woken) = mpsc::channel();
    let cache = SceneCache::new(manor.scene.gpu().clone());
    manor.scene = Scene::new(cache.with_waker(move || sender.send(()).unwrap_or_default()));
    manor.sync(Visibility::ALL);
    assert_eq!(manor.scene.progress(), None, "nothing is decoded before it is shown");
    let waiting = |manor: &mut Manor| {
        manor.scene.draw(&mut Target::default(), &manor.params).report.waiting.len()
    };
    let wanted = waiting(&mut manor);
    assert!(wanted > 5 && manor.scene.progress().unwrap().total == wanted);
    let mut has_news = false;
    while manor.scene.progress().is_some() {
        woken.recv().unwrap();
        has_news |= manor.sync(Visibility::ALL);
    }
    assert!(has_news);
    assert_eq!((manor.scene.progress(), waiting(&mut manor)), (None, 0));

    manor.game = manor_and_game().1;
    manor.sync(Visibility::ALL);
    assert_eq!(waiting(&mut manor), wanted);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_impossible_size_is_refused() {
    let mut manor = Manor::new();
    for size in [DVec2::new(0.0, 10.0), DVec2::new(10.0, 1e6)] {
        manor.params.view.size = size;
        assert!(matches!(manor.scene.render_image(&manor.params), Err(Error::BadSize { .. })));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_entitys_name_moves_back_when_it_loses_a_brush() {
    let mut manor = Manor::new();
    manor.selection = Selection::of_entity(&manor.document, manor.left_leaf);
    let before = manor.labels();
    let leaf = manor.document.primitives_of(manor.left_leaf).next().unwrap().1.brush().unwrap();
    let beside = leaf.transformed(&Transform::translation(DVec3::Y * 128.0), TextureLock::On);
    let added = manor.document.add_primitive(manor.left_leaf, beside.unwrap());
    assert_ne!(manor.labels(), before);
    manor.document.remove_primitive(added);
    assert_eq!(manor.labels(), before);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn scenes_of_one_game_share_its_textures_until_the_last_is_dropped() {
    let mut manor = Manor::new();
    let cache = SceneCache::new(manor.scene.gpu().clone());
    let waiting = |manor: &mut Manor| {
        manor.scene.draw(&mut Target::default(), &manor.params).report.waiting.len()
    };
    let new_scene = |manor: &mut Manor| {
        let old = std::mem::replace(&mut manor.scene, Scene::new(cache.clone()));
        manor.sync(Visibility::ALL);
        old
    };
    new_scene(&mut manor);
    assert!(waiting(&mut manor) > 5);
    let mut first = new_scene(&mut manor);
    let image = manor.picture();
    let (document, game, selection) = (&manor.document, &manor.game, &manor.selection);
    let content = Content { document, game, selection, visibility: Visibility::ALL };
    assert!(first.sync(&content), "textures that another scene loaded are news to this one");
    drop(first);

    new_scene(&mut manor);
    assert_eq!(waiting(&mut manor), 0);
    assert_eq!(differing(&image, &manor.picture()), 0);

    manor.scene.clear();
    manor.sync(Visibility::ALL);
    assert!(waiting(&mut manor) > 5);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_light_on_show_follows_edits_to_what_a_fresh_scene_shows() {
    let room = include_str!("../../../tests/traces/light/door-casts/case.map");
    let request = LightRequest { options: Default::default(), focus: Default::default() };
    let lit = |document: &Document| {
        let mut manor = Manor { document: document.clone(), ..Manor::new() };
        manor.params.view.camera =
            Camera::perspective(DVec3::new(-200.0, -120.0, 90.0), 35.0, 10.0);
        manor.params.options.faces = FaceMode::Lit;
        manor.params.options.is_playing = true;
        manor.sync(Visibility::ALL);
        manor.scene.finish_light(&request);
        manor
    };
    let mut manor = lit(&Document::from_bytes(room).unwrap());
    let before = manor.picture();

    let document = &mut manor.document;
    let (light, _) = document.entities().find(|(_, entity)| entity.is_light()).unwrap();
    document.update_entity(light, |entity| entity.set("light", "90")).unwrap();
    manor.sync(Visibility::ALL);
    manor.scene.sync_light(Some(&request));
    // This edit comes while the bake of the last may still be running.
    let (door, _) = manor.document.entities().nth(1).unwrap();
    for id in Vec::from_iter(manor.document.primitives_of(door).map(|(id, _)| id)) {
        let shift = Transform::translation(DVec3::new(-60.0, 5.0, 0.0));
        let moved = manor.document[id].brush().unwrap().transformed(&shift, TextureLock::On);
        manor.document.set_shape(id, moved.unwrap());
    }
    manor.picture();
    manor.scene.finish_light(&request);
    assert!(matches!(manor.scene.light_status(), Some(LightStatus::Done)));
    let after = manor.picture();
    let fresh = lit(&manor.document).picture();
    let is_like =
        |other: &Image| after.rgba.iter().zip(&other.rgba).all(|(a, b)| a.abs_diff(*b) <= 2);
    assert!(is_like(&fresh) && !is_like(&before));
}

/// Far out along -X.
fn add_enough_to_be_culled(document: &mut Document) {
    let wall = document.primitives().find_map(|(_, it)| it.brush()).unwrap().clone();
    for step in 0..300 {
        let offset = Transform::translation(DVec3::new(-9000.0, 0.0, f64::from(step)));
        document
            .add_primitive(document.world(), wall.transformed(&offset, TextureLock::On).unwrap());
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_outside_that_a_compiler_drops_hides_nothing_from_a_player() {
    let room = include_str!("../../../tests/traces/light/door-casts/case.map")
        .replace("common/caulk", "jamb/brick");
    let [whole, culled] = [false, true].map(|is_culled| {
        let mut manor =
            Manor { document: Document::from_bytes(room.as_str()).unwrap(), ..Manor::new() };
        if is_culled {
            add_enough_to_be_culled(&mut manor.document);
        }
        manor.params.view.camera = Camera::perspective(DVec3::new(-300.0, 0.0, 600.0), 0.0, 60.0);
        manor.params.options.faces = FaceMode::Lit;
        manor.params.options.is_playing = true;
        manor.sync(Visibility::ALL);
        let request = LightRequest { options: Default::default(), focus: Default::default() };
        manor.scene.finish_light(&request);
        manor.picture()
    });
    assert_ne!(whole.pixel(160, 100), whole.pixel(0, 0), "the floor shows");
    assert_eq!(differing(&whole, &culled), 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_first_picture_waits_only_for_what_it_shows_and_the_rest_follows_unseen() {
    let mut manor = Manor::new();
    add_enough_to_be_culled(&mut manor.document);
    manor.sync(Visibility::ALL);
    let first =
        manor.scene.draw_within(&mut Target::default(), &manor.params, Duration::MAX).report;
    assert!(first.waiting.is_empty() && first.upcoming.len() > 3, "{first:?}");
    let picture = manor.scene.render_image(&manor.params).unwrap();

    assert!(!manor.sync(Visibility::ALL));
    assert_eq!(manor.scene.progress().unwrap().total, first.upcoming.len());
    while manor.scene.progress().is_some() {
        assert!(!manor.sync(Visibility::ALL), "no view lacks these");
        std::thread::yield_now();
    }
    let second = manor.scene.draw(&mut Target::default(), &manor.params).report;
    assert!(second.waiting.is_empty() && !second.upcoming.is_empty(), "those of hidden chunks");
    assert_eq!(differing(&picture, &manor.picture()), 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_large_map_leaves_out_what_walls_hide_and_looks_the_same() {
    let mut manor = Manor::new();
    let (_, model) = manor.document.primitives().find(|(_, it)| it.brush().is_some()).unwrap();
    let model = model.brush().unwrap().clone();
    let small = manor.document.clone();
    let mut random = fastrand::Rng::with_seed(3);
    // Enough to be culled, and far behind the manor's walls.
    for _ in 0..5000 {
        let offset = DVec3::new(9000.0 + random.f64() * 4000.0, random.f64() * 2000.0, -6000.0);
        let moved = model.transformed(&Transform::translation(offset), TextureLock::On).unwrap();
        manor.document.add_primitive(manor.document.world(), moved);
    }
    let mut plain = Manor { document: small, ..Manor::new() };
    let eye = manor.params.view.camera.position;
    for yaw in [0.0, 40.0, 130.0, 200.0, 300.0] {
        let camera = Camera::perspective(eye, yaw, 20.0);
        [manor.params.view.camera, plain.params.view.camera] = [camera; 2];
        assert_eq!(differing(&manor.picture(), &plain.picture()), 0, "yaw {yaw}");
    }
    assert!(manor.scene.objects_meshed() <= plain.scene.objects_meshed());
    manor.selection = Selection::of(manor.document.primitives().map(|(id, _)| id));
    manor.params.view.camera = Camera::perspective(eye, 0.0, 20.0);
    manor.picture();
    assert!(manor.scene.objects_meshed() < 2500, "a huge selection is culled too");
    manor.selection = Selection::default();

    manor.params.view.camera = Camera::perspective(DVec3::new(3000.0, 1000.0, -6000.0), 0.0, 0.0);
    manor.picture();
    assert!(manor.scene.objects_meshed() > 5000);
}
