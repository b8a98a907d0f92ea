//! Draws small scenes and checks what their pixels must show.

use glam::{DAffine3, DVec3, Vec2, Vec3};
use jamb_render::*;

const SIDE: u32 = 100;
const BACKGROUND: Colour = Colour::hex(0x000000);
const RED: Colour = Colour::hex(0xff0000);
const GREEN: Colour = Colour::hex(0x00ff00);
const BLUE: Colour = Colour::hex(0x0000ff);

/// Looks down on the origin from a height of 50, where one unit on the ground is one pixel.
struct Stage {
    renderer: Renderer,
    camera: Camera,
    style: Style,
    pixels_per_point: f32,
    glows: Vec<Glow>,
    overlay: Overlay,
}

struct Picture(Vec<u8>, FrameReport);

impl Picture {
    /// The pixel that shows the ground at (x, y).
    fn at(&self, x: i32, y: i32) -> [u8; 3] {
        let start = (((49 - y) * SIDE as i32 + 50 + x) * 4) as usize;
        [self.0[start], self.0[start + 1], self.0[start + 2]]
    }

    fn count_across(&self, y: i32, test: impl Fn([u8; 3]) -> bool) -> usize {
        (-50..50).filter(|&x| test(self.at(x, y))).count()
    }
}

impl Stage {
    fn new() -> Self {
        let lens = Lens::Perspective { vertical_fov_degrees: 90.0, far: f64::INFINITY };
        Self {
            renderer: Renderer::new(Gpu::headless().unwrap()),
            camera: Camera { eye: DVec3::Z * 50.0, forward: DVec3::NEG_Z, up: DVec3::Y, lens },
            style: Style {
                faces: FaceMode::Textured,
                background: BACKGROUND,
                edge_colour: GREEN,
                edge_distance: 1000.0,
                show_aids: true,
                has_bold_highlights: true,
                grid: None,
            },
            pixels_per_point: 1.0,
            glows: Vec::new(),
            overlay: Overlay::default(),
        }
    }

    /// A square of 40 units about the Z axis, facing up, with one repeat of its picture.
    fn square(&self, paint: Paint, height: f32) -> Mesh {
        let corners = [(0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 0.0)]
            .map(|(u, v)| (Vec3::new(u * 40.0 - 20.0, 20.0 - v * 40.0, height), Vec2::new(u, v)));
        let mut builder = MeshBuilder::default();
        builder.polygon(paint, Vec3::Z, corners);
        builder.edges(
            None,
            corners.map(|(position, _)| position),
            [[0, 1], [1, 2], [2, 3], [3, 0]],
        );
        builder.finish(self.renderer.gpu()).unwrap()
    }

    /// Fills a slot with a picture whose left half is red and whose right half is `right`.
    fn fill_halves(&mut self, slot: TextureSlot, right: Colour) {
        let rgba: Vec<u8> =
            (0..64 * 64).flat_map(|index| if index % 64 < 32 { RED.0 } else { right.0 }).collect();
        self.renderer.textures.fill(&MipChain::new(slot, [64, 64], rgba).unwrap());
    }

    fn halves(&mut self, right: Colour) -> Paint {
        let texture = self.renderer.textures.reserve([64, 64]);
        self.fill_halves(texture, right);
        Paint { texture, ..Paint::plain(Colour::WHITE) }
    }

    fn draw(&mut self, instances: &[Instance]) -> Picture {
        let Self { camera, style, pixels_per_point, ref glows, ref overlay, .. } = *self;
        let frame = Frame {
            occluder: None,
            camera,
            size_pixels: [SIDE; 2],
            pixels_per_point,
            style,
            instances,
            glows,
            overlay,
            lightmaps: None,
            shader_time: None,
            fogs: &[],
            lights: None,
        };
        let mut target = Target::default();
        let report = self.renderer.draw(&mut target, &frame);
        Picture(target.read_pixels(self.renderer.gpu()).unwrap(), report)
    }
}

fn is_red([red, green, blue]: [u8; 3]) -> bool {
    red > 200 && green < 30 && blue < 30
}

fn is_blue([red, green, blue]: [u8; 3]) -> bool {
    is_red([blue, green, red])
}

fn has_green(pixel: [u8; 3]) -> bool {
    pixel[1] > 100
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_picture_is_asked_for_once_in_view_and_turns_with_its_mesh() {
    let mut stage = Stage::new();
    let texture = stage.renderer.textures.reserve([256, 128]);
    let mesh = stage.square(Paint { texture, ..Paint::plain(Colour::WHITE) }, 0.0);
    let moved = |world_from_mesh| [Instance { world_from_mesh, ..Instance::new(&mesh) }];

    let away = stage.draw(&moved(DAffine3::from_translation(DVec3::X * 500.0))).1;
    assert_eq!((away.draw_calls, away.waiting), (0, vec![]));
    let waiting = stage.draw(&moved(DAffine3::IDENTITY));
    assert_eq!(waiting.1.waiting, [texture]);
    assert!(waiting.at(0, 0).iter().all(|channel| (100..200).contains(channel)), "grey until then");

    stage.fill_halves(texture, BLUE);
    let picture = stage.draw(&moved(DAffine3::IDENTITY));
    assert!(
        picture.1.waiting.is_empty() && is_red(picture.at(-10, 0)) && is_blue(picture.at(10, 0))
    );
    let turned = stage.draw(&moved(DAffine3::from_rotation_z(90_f64.to_radians())));
    assert!(is_red(turned.at(0, -10)) && is_blue(turned.at(0, 10)));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_blend_combines_with_the_floor_in_its_own_way() {
    let mut stage = Stage::new();
    let floor = stage.square(Paint::plain(BLUE), 0.0);
    let holed = stage.halves(Colour::CLEAR);
    let mut over_floor = |paint, height| {
        let mesh = stage.square(paint, height);
        stage.draw(&[Instance::new(&mesh), Instance::new(&floor)])
    };
    assert!(is_red(over_floor(Paint::plain(RED), 1.0).at(0, 0)));
    assert!(is_blue(over_floor(Paint::plain(RED), -1.0).at(0, 0)));
    let cut_out = over_floor(Paint { blend: Blend::CutOut, ..holed }, 1.0);
    assert!(is_red(cut_out.at(-10, 0)) && is_blue(cut_out.at(10, 0)));
    // The rest lie in the floor's own plane, as decals and triggers do.
    let [red, _, blue] = over_floor(Paint::plain(RED.faded(0.5)), 0.0).at(0, 0);
    assert!((110..170).contains(&red) && (110..170).contains(&blue), "{red} {blue}");
    assert_eq!(
        over_floor(Paint { blend: Blend::Additive, ..Paint::plain(RED) }, 0.0).at(0, 0),
        [255, 0, 255]
    );
    assert_eq!(
        over_floor(Paint { blend: Blend::Multiply, ..Paint::plain(RED) }, 0.0).at(0, 0),
        [0, 0, 0]
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sky_does_not_move_with_the_eye() {
    let mut stage = Stage::new();
    let paint = Paint { blend: Blend::Sky, ..stage.halves(BLUE) };
    let sky = stage.square(paint, 0.0);
    for x in [-9.0, 9.0] {
        stage.camera.eye.x = x;
        let picture = stage.draw(&[Instance::new(&sky)]);
        assert!(is_blue(picture.at(-4, 0)) && is_red(picture.at(4, 0)));
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sky_box_shows_each_direction_where_its_picture_has_it() {
    let mut stage = Stage::new();
    let texture = stage.renderer.textures.reserve([256, 256]);
    let texel = |index: u32| {
        let direction = sky_box_direction(
            (Vec2::new((index % 256) as f32, (index / 256) as f32) + 0.5) / 256.0,
        );
        Colour::from_unit((direction.normalize() * 0.5 + 0.5).into()).0
    };
    let rgba: Vec<u8> = (0..256 * 256).flat_map(texel).collect();
    stage.renderer.textures.fill(&MipChain::new(texture, [256, 256], rgba).unwrap());
    let sky =
        stage.square(Paint { texture, blend: Blend::SkyBox, ..Paint::plain(Colour::WHITE) }, 0.0);
    let picture = stage.draw(&[Instance::new(&sky)]);
    for (x, y) in [(15, 5), (-8, 12), (-15, -15)] {
        let shown = Vec3::from(picture.at(x, y).map(f32::from)) / 127.5 - 1.0;
        assert!(
            shown.abs_diff_eq(Vec3::new(x as f32, y as f32, -50.0).normalize(), 0.03),
            "{shown}"
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn backs_aids_and_far_things_are_left_out() {
    let mut stage = Stage::new();
    let one_sided = stage.square(Paint::plain(RED), 0.0);
    let two_sided =
        stage.square(Paint { is_two_sided: true, is_aid: true, ..Paint::plain(RED) }, 0.0);
    (stage.camera.eye, stage.camera.forward) = (DVec3::Z * -50.0, DVec3::Z);
    assert_eq!(stage.draw(&[Instance::new(&one_sided)]).at(0, 0), [0; 3]);
    assert!(is_red(stage.draw(&[Instance::new(&two_sided)]).at(0, 0)));
    stage.style.show_aids = false;
    assert_eq!(stage.draw(&[Instance::new(&two_sided)]).at(0, 0), [0; 3]);
    stage.style.show_aids = true;
    stage.camera.lens = Lens::Perspective { vertical_fov_degrees: 90.0, far: 49.0 };
    assert_eq!(stage.draw(&[Instance::new(&two_sided)]).1.draw_calls, 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn modes_show_the_mean_colour_or_edges_alone() {
    let mut stage = Stage::new();
    let paint = stage.halves(BLUE);
    let mesh = stage.square(paint, 0.0);
    stage.style.faces = FaceMode::Flat;
    let flat = stage.draw(&[Instance::new(&mesh)]);
    assert!(
        flat.at(-10, 0) == flat.at(10, 0) && flat.at(10, 0)[0] > 100 && flat.at(10, 0)[2] > 100
    );
    stage.style.faces = FaceMode::Wireframe;
    stage.camera.lens = Lens::Orthographic { units_per_point: 1.0 };
    let wire = stage.draw(&[Instance::new(&mesh)]);
    assert_eq!(wire.at(0, 0), [0; 3]);
    assert!((2..=4).contains(&wire.count_across(0, has_green)));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn walls_hide_edges_but_only_dim_highlights() {
    let mut stage = Stage::new();
    let (lid, below) =
        (stage.square(Paint::plain(BLUE), 35.0), stage.square(Paint::plain(BLUE), 0.0));
    assert!(stage.draw(&[Instance::new(&below)]).count_across(0, has_green) >= 2);
    let hidden = stage.draw(&[Instance::new(&lid), Instance::new(&below)]);
    assert_eq!(hidden.count_across(0, is_blue), 100);
    let selected = stage
        .draw(&[Instance::new(&lid), Instance { highlight: Some(RED), ..Instance::new(&below) }]);
    assert!(selected.count_across(0, |[red, ..]| (30..120).contains(&red)) >= 2);
    stage.style.edge_distance = 40.0;
    assert_eq!(stage.draw(&[Instance::new(&below)]).1.draw_calls, 1, "its face alone");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn overlays_scale_with_the_screen_and_mind_walls() {
    let mut stage = Stage::new();
    let lid = stage.square(Paint::plain(BLUE), 10.0);
    for (x, depth) in [(-12.0, Depth::Hidden), (0.0, Depth::Dimmed), (12.0, Depth::OnTop)] {
        stage.overlay.line(DVec3::new(x, -35.0, 0.0), DVec3::new(x, 500.0, 0.0), RED, 4.0, depth);
    }
    stage.overlay.handle(DVec3::new(-30.0, -42.0, 0.0), GREEN, 10.0, HandleShape::Square);
    stage.overlay.handle(DVec3::new(30.0, -42.0, 0.0), GREEN, 10.0, HandleShape::Round);
    stage.overlay.polygon(
        &[DVec3::new(30.0, 0.0, 0.0), DVec3::new(50.0, 0.0, 0.0), DVec3::new(40.0, 20.0, 0.0)],
        GREEN.faded(0.5),
        Depth::Hidden,
    );
    let picture = stage.draw(&[Instance::new(&lid)]);
    assert_eq!(picture.count_across(40, is_red), 12);
    assert!(
        is_blue(picture.at(-12, 0))
            && (50..120).contains(&picture.at(0, 0)[0])
            && is_red(picture.at(12, 0))
    );
    assert!(
        has_green(picture.at(-26, -38))
            && !has_green(picture.at(34, -38))
            && has_green(picture.at(30, -42))
    );
    assert!((126..130).contains(&picture.at(40, 5)[1]));
    stage.pixels_per_point = 2.0;
    assert_eq!(stage.draw(&[]).count_across(40, is_red), 24);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn grid_lines_fall_on_whole_steps_and_thin_out() {
    let mut stage = Stage::new();
    let floor = stage.square(Paint::plain(BLUE), 0.0);
    stage.style.edge_distance = 0.0;
    stage.style.grid =
        Some(GridStyle { step: 16.0, on_faces: RED, backdrop: GREEN, axes: [RED; 3] });
    stage.camera.eye.x = 0.5;
    let picture = stage.draw(&[Instance::new(&floor)]);
    assert!(picture.at(15, 8)[0] > 100 && picture.at(8, 8)[0] == 0, "on the face");
    assert!(has_green(picture.at(31, 40)) && picture.at(40, 40) == [0; 3], "on the ground");
    assert!(is_red(picture.at(-1, 40)), "the Y axis");

    let mut lines_at = |units_per_point| {
        stage.camera.lens = Lens::Orthographic { units_per_point };
        stage.camera.eye = DVec3::new(8.0, 8.0, 0.0) * units_per_point + DVec3::X * 65536.0;
        stage.draw(&[]).count_across(3, |pixel| pixel[1] > 0)
    };
    assert_eq!(lines_at(1.0), 6);
    assert!((6..=14).contains(&lines_at(64.0)));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_glow_reaches_as_far_as_its_radius() {
    let mut stage = Stage::new();
    let floor = stage.square(Paint::plain(Colour::hex(0x404040)), 0.0);
    let unlit = stage.draw(&[Instance::new(&floor)]);
    stage.glows.push(Glow { position: DVec3::new(-10.0, 0.0, 2.0), radius: 15.0, colour: RED });
    let lit = stage.draw(&[Instance::new(&floor)]);
    assert!(
        lit.at(-10, 0)[0] > unlit.at(-10, 0)[0] + 60 && lit.at(-10, 0)[1] == unlit.at(-10, 0)[1]
    );
    assert_eq!(lit.at(10, 0), unlit.at(10, 0));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn full_quality_smooths_a_slanted_rim() {
    let mut stage = Stage::new();
    stage.renderer = Renderer::new(stage.renderer.gpu().clone().with_full_quality());
    stage.style.edge_distance = 0.0;
    let mesh = stage.square(Paint::plain(RED), 0.0);
    let picture = stage.draw(&[Instance {
        world_from_mesh: DAffine3::from_rotation_z(0.3),
        ..Instance::new(&mesh)
    }]);
    let partly_covered: usize =
        (-10..10).map(|y| picture.count_across(y, |[red, ..]| (30..200).contains(&red))).sum();
    assert!(is_red(picture.at(0, 0)) && partly_covered > 10, "{partly_covered}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_two_sided_pane_is_as_dense_from_behind_and_in_a_mirror() {
    let mut stage = Stage::new();
    let pane = stage.square(Paint { is_two_sided: true, ..Paint::plain(BLUE.faded(0.5)) }, 0.0);
    let [front, back, mirrored] =
        [[1.0, 1.0, 1.0], [-1.0, 1.0, -1.0], [-1.0, 1.0, 1.0]].map(|scale| {
            let world_from_mesh = DAffine3::from_scale(scale.into());
            stage.draw(&[Instance { world_from_mesh, ..Instance::new(&pane) }]).at(3, 1)[2]
        });
    assert!(front == mirrored && (70..=front).contains(&back), "{front} {back} {mirrored}");
}
