//! Keys that hold places, directions and sizes, through moves, turns, mirrors and scales.

use glam::{DMat3, DVec3};
use jamb_assets::Game;
use jamb_assets::profile::Profile;
use jamb_document::edit::Edit;
use jamb_document::*;
use jamb_geometry::{Axis, FaceFlags, TextureLock, Transform};

use crate::fixtures::*;

/// `z 90`, `flip x`, `scale 2 1 1`, `move 0 8 0` or `shear`, about 0 0 0.
fn parse(words: &str) -> Transform {
    let words = Vec::from_iter(words.split(' '));
    let axis = |word: &str| Axis::ALL["xyz".find(word).unwrap()];
    let vector = || DVec3::from_array([1, 2, 3].map(|index| words[index].parse().unwrap()));
    match words[0] {
        "flip" => Transform::flip(axis(words[1]), DVec3::ZERO),
        "scale" => Transform::scale(vector(), DVec3::ZERO),
        "move" => Transform::translation(vector()),
        "shear" => {
            let matrix = DMat3::from_cols(DVec3::X, DVec3::new(1.0, 1.0, 0.0), DVec3::Z);
            Transform::linear(matrix, DVec3::ZERO)
        }
        word => Transform::rotation(axis(word), words[1].parse().unwrap(), DVec3::ZERO),
    }
}

fn transformed(game: &Game, state: &State, words: &str) -> (Document, String) {
    let mut edit = Edit::new(game, state);
    edit.texture_lock = TextureLock::Off;
    edit::transform(&mut edit, &parse(words)).unwrap();
    let (state, notes) = edit.finish().unwrap();
    (state.document, notes.join("\n"))
}

/// Each line is `ENTITY | TRANSFORM | KEYS AFTERWARDS`, and then `| PART OF THE WARNING` if any.
#[track_caller]
fn check(game: &Game, table: &str) {
    let mut faults = Vec::new();
    for line in table.trim().lines() {
        let columns = Vec::from_iter(line.split('|').map(str::trim));
        let (document, notes) = transformed(game, &entities(game, &columns[..1]), columns[1]);
        let keys = keys_of(&document, 1);
        let class = document[entity(&document, 1)].class();
        let is_warned_rightly = match columns.get(3) {
            Some(warning) => notes.contains(warning) && notes.starts_with(class),
            None => notes.is_empty(),
        };
        if keys != columns[2] || !is_warned_rightly {
            faults.push(format!("{}\n    got {keys} | {notes}", line.trim()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn quake_keys_follow() {
    check(
        &game("quake"),
        "
        light mangle=0 -30 0, angle=40          | z 90   | mangle=90 -30 0, angle=40
        light_fluoro _project_mangle=0 0 0      | y -30  | _project_mangle=0 30 0
        light target=t, angle=40                | z 90   | target=t, angle=40
        light_flame_small_white angle=40        | z 90   | angle=130
        light                                   | z 90   |
        info_intermission mangle=20 45 0        | flip y | mangle=20 315 0
        info_player_start                       | y 30   | angles=30 0 0
        monster_ogre angle=0                    | y 30   | angles=-30 0 0
        monster_ogre angles=0 10 0, angle=90    | z 90   | angles=0 180 0
        monster_ogre angle=90, angles=0 10 0    | z 90   | angles=0 100 0
        item_health                             | z 180  | origin=-32 -32 0
        item_shells origin=64 0 8, angle=5      | flip x | origin=-96 0 8, angle=5
        trap_shooter angle=-1                   | y 90   | angle=0
        trap_shooter                            | y -45  | angles=-45 0 0
        #trigger_push angle=270                 | z 90   | angle=360
        #trigger_push angles=0 270 0            | z 90   | angles=0 360 0
        #trigger_once angle=0                   | z 90   | angle=0
        #func_door                              | z -90  | angle=270
        #func_door_secret angle=90              | flip x | angle=90, spawnflags=2
        #func_door_secret t_width=8, t_length=8 | scale 2 3 1 | t_width=24, t_length=16
        #func_plat height=64, lip=8, speed=50   | scale 1 1 2 | height=128, lip=8, speed=50
        #func_plat                              | x 90   | | straight up and down
        misc_external_map                       | z 90   | _external_map_angle=90
        misc_external_map _external_map_angle=9 | z -9   | _external_map_angle=0
        misc_external_map _external_map_angle=0 | y 10   | _external_map_angles=10 0 0
        misc_external_map _external_map_scale=2 | scale 1 1 2 | _external_map_scale=2 2 4
        #func_rotate_door angles=0 90 0         | z 90   | angles=0 90 0
        #func_rotate_door angles=0 90 0         | flip x | angles=0 -90 0
        func_rotate_entity rotate=30 0 0        | z 90   | rotate=0 0 -30
        ",
    );
}

#[test]
fn quake_2_keys_follow() {
    check(
        &game("quake2"),
        "
        target_laser angle=0                 | y 90   | angle=-2
        target_laser target=t                | z 90   | target=t
        light_spot angle=0, _cone=20         | z 90   | angle=90, _cone=20
        light_spot angle=0                   | y 60   | angle=-2 | level, up or down
        #func_water angle=90                 | z 90   | angle=180
        #func_conveyor angle=90              | z 90   | angle=90
        #turret_breach minyaw=10, maxyaw=50  | flip y | minyaw=310, maxyaw=350
        #turret_breach minyaw=10, maxyaw=50  | z 90   | minyaw=100, maxyaw=140 | along X
        #func_door_rotating distance=90      | x 80   | distance=90, spawnflags=130 | nearest
        ",
    );
}

#[test]
fn half_life_keys_follow() {
    check(
        &game("halflife"),
        "
        light_spot angles=0 0 0, pitch=-90      | y 90   | angles=0 180 0, pitch=0
        light_spot angles=-30 0 0, pitch=-30    | y 30   | angles=-60 0 0, pitch=-60
        light_spot angles=-30 10 0, angle=20    | z 90   | angles=-30 110 0
        light_environment angle=20, pitch=-45   | flip z | angle=20, pitch=45
        light_spot pitch=-90                    | z 90   | pitch=-90
        ambient_generic pitch=100               | z 90   | pitch=100
        #func_door                              | z 90   | angles=0 90 0
        #func_door angle=-1                     | x -90  | angle=90
        #func_conveyor angles=0 90 0            | x 90   | angles=-90 0 0
        monster_barney angles=10 0 0, angle=90  | z 90   | angles=10 180 0
        #func_door_rotating angles=0 0 0        | z 90   | angles=0 0 0
        #func_door_rotating angles=0 30 0, distance=90, spawnflags=16 | flip x | angles=0 330 0, distance=90, spawnflags=18
        #func_door_rotating distance=90         | flip x | distance=90
        #func_platrot rotation=90, spawnflags=64 | z -90 | rotation=-90, spawnflags=128
        #func_rotating spawnorigin=0 0 0        | move 8 0 0 | spawnorigin=0 0 0
        #func_rotating spawnorigin=1 2 3        | move 8 0 0 | spawnorigin=9 2 3
        #func_tank barrel=32, barrely=4         | flip y | barrel=32, barrely=-4
        #func_tracktrain                        | z 90   | | along X
        #func_breakable angle=10                | z 90   | angle=100
        #trigger_multiple angles=0 10 0         | z 90   | angles=0 10 0
        env_sprite                              | z 90   |
        env_sprite scale=0.5                    | scale 2 2 2 | scale=1
        env_sprite                              | scale 8 1 1 | scale=2 | mean
        #func_wall light_origin=lamp            | move 8 0 0 | light_origin=lamp
        ",
    );
}

#[test]
fn quake_3_keys_follow() {
    check(
        &game("quake3"),
        "
        misc_model modelscale=2             | scale 2 2 2 | modelscale=4
        misc_model modelscale=2, angle=90   | scale 2 1 1 | angle=90, modelscale_vec=2 4 2
        misc_model angles=0 10 0, angle=50  | z 90   | angles=0 100 0
        misc_model                          | shear  | modelscale_vec=1 1.414214 1 | skewed
        target_push angle=90                | x 90   | angle=-1
        target_push target=t                | z 90   | target=t
        info_null                           | z 90   |
        _skybox angle=30                    | z 90   | angle=30
        #trigger_multiple angle=30          | z 90   | angle=30
        #func_bobbing spawnflags=1          | z 90   | spawnflags=2
        #func_bobbing spawnflags=1          | scale 2 1 1 | spawnflags=1, height=64
        #func_pendulum                      | z 90   | | its own X axis
        ",
    );
}

#[test]
fn id_tech_4_keys_follow() {
    check(
        &game("darkmod"),
        "
        light light_origin=64 0 0, light_radius=1 2 3 | z 90 | light_origin=0 64 0, light_radius=1 2 3, angle=90
        light light_target=0 9 0, light_right=4 0 0   | flip x | light_target=0 -9 0, light_right=4 0 0, angle=180
        light light_rotation=1 0 0 0 1 0 0 0 1        | z 90 | light_rotation=0 1 0 -1 0 0 0 0 1, angle=90
        func_static angles=0 10 0, angle=90           | y 90 | angles=0 10 0, rotation=0 1 0 0 0 1 1 0 0
        func_static rotation=2 0 0 0 2 0 0 0 2        | z 90 | rotation=0 2 0 -2 0 0 0 0 2
        #func_static origin=8 0 0                     | z 90 | origin=0 8 0
        trigger_once mins=-1 -2 -3, maxs=4 5 6        | flip y | mins=-1 -5 -3, maxs=4 2 6
        func_splinemover curve_Nurbs=2 ( 0 0 0 8 0 0 ) | move 0 0 4 | curve_Nurbs=2 ( 0 0 4 8 0 4 ), origin=0 0 4
        #func_elevator floorPos_1=8 0 0               | z 90 | floorPos_1=0 8 0
        #func_door movedir=0                          | z 90 | movedir=90
        #func_door angle=0                            | z 90 | angle=90
        #func_door movedir=0                          | y 20 | movedir=0 | level, up or down
        func_door model=door.lwo, angle=90            | z 90 | model=door.lwo, movedir=180, angle=90
        #func_bobbing x_axis=1                        | z 90 | y_axis=1
        func_bobbing x_axis=1                         | z 90 | angle=90, y_axis=1
        atdm:mover_door translate=8 0 0               | z 90 | translate=0 8 0, angle=90
        atdm:mover_door angle=90                      | flip x | angle=90, rotate=0 -90 0
        #atdm:mover_door rotate=10 90 0               | z 90 | rotate=0 90 -10
        ",
    );
}

#[test]
fn a_class_that_nothing_describes_is_turned_cautiously() {
    check(
        &game("quake"),
        "
        mod_thing                              | z 90 | angle=90
        mod_thing angle=0                      | y 30 | angle=0 | only be level
        mod_thing mangle=0 10 0, angle=5       | z 90 | mangle=0 100 0, angle=5
        mod_thing angles=0 10 0, mangle=0 5 0  | z 90 | angles=0 100 0, mangle=0 5 0
        mod_thing dest=8 0 0                   | z 90 | dest=8 0 0, angle=90
        #mod_volume                            | z 90 |
        #mod_volume angle=270                  | z 90 | angle=360
        ",
    );
}

#[test]
fn a_definition_file_adds_to_the_table_and_a_mod_changes_one_class_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let [definitions, profile] = ["mod.fgd", "mod.toml"].map(|name| folder.path().join(name));
    let classes = "@SolidClass = trigger_push []\n@PointClass = info_player_start []\n\
                   @SolidClass = mod_slider [ angle(direction) ]\n\
                   @PointClass size(0 0 0, 32 32 56) = mod_box []";
    std::fs::write(&definitions, classes).unwrap();
    let rules = "extends = 'quake'\n[entities.'trigger_once mod_thing']\nangles = 'ignored'\n\
                 keys.'Dest dest#' = 'place'";
    std::fs::write(&profile, rules).unwrap();
    check(
        &Game::load(Profile::load(profile).unwrap(), &[], &[definitions]).unwrap(),
        "
        #trigger_push angle=90            | z 90  | angle=180
        info_player_start                 | z 90  | angle=90
        #mod_slider                       | z 90  | angle=90
        mod_box                           | z 180 | origin=-32 -32 0
        #trigger_once angle=90            | z 90  | angle=90
        #trigger_multiple angle=90        | z 90  | angle=180
        mod_thing dest=8 0 0, dest2=4 0 0 | z 90  | dest=0 8 0, dest2=0 4 0
        ",
    );
}

#[test]
fn a_train_still_runs_where_its_track_was_turned_to() {
    let game = game("quake");
    let mut state = entities(
        &game,
        &[
            "#func_train target=a",
            "path_corner origin=0 0 0, targetname=a, target=b",
            "path_corner origin=128 0 0, targetname=b, target=a",
        ],
    );
    let (document, notes) = transformed(&game, &state, "z 90");
    let origin = |number| document[entity(&document, number)].origin();
    assert_eq!(origin(2), document.primitive_bounds(entity(&document, 1)).unwrap().min);
    assert_eq!((origin(3), notes.as_str()), (DVec3::new(-32.0, 128.0, 0.0), ""));

    state.selection.remove(entity(&state.document, 3).into());
    assert!(transformed(&game, &state, "z 90").1.starts_with("func_train at -16 32 8: "));
}

#[test]
fn a_stop_moved_in_a_linked_group_suits_the_train_of_a_turned_copy() {
    let game = game("quake");
    let track = [
        "#func_train target=a",
        "path_corner origin=0 0 0, targetname=a, target=b",
        "path_corner origin=128 0 0, targetname=b, target=a",
    ];
    let mut state = edited(&game, &entities(&game, &track), |it| edit::group(it, "line").map(drop));
    state = edited(&game, &state, edit::duplicate_linked);
    let turn = Transform::rotation(Axis::Z, 90.0, DVec3::ZERO);
    state = edited(&game, &state, |edit| edit::transform(edit, &turn));
    let stops = |state: &State| -> Vec<(EntityId, DVec3)> {
        let stops = state.document.entities().filter(|(_, it)| it.class() == "path_corner");
        stops.map(|(id, stop)| (id, stop.origin())).collect()
    };
    let before = stops(&state);
    let after = stops(&edited(&game, &state, |edit| {
        edit.container = hierarchy::container_of(&edit.document, before[1].0.into());
        edit.selection = Selection::of([before[1].0]);
        edit::transform(edit, &Transform::translation(DVec3::X * 64.0))
    }));
    let moves = Vec::from_iter(before.iter().zip(after).map(|(old, new)| new.1 - old.1));
    assert_eq!(moves, [DVec3::ZERO, DVec3::X * 64.0, DVec3::ZERO, DVec3::Y * 64.0]);
}

#[test]
fn a_current_turns_with_its_brush() {
    let game = game("quake2");
    let water = edited(&game, &entities(&game, &["#func_conveyor"]), |edit| {
        edit::change_face_flags(edit, edit::FlagChange::Contents { mask: 0x40020, is_on: true })
    });
    for (words, contents) in [("z 90", 0x80020), ("flip x", 0x100020), ("y -90", 0x400020)] {
        let (document, _) = transformed(&game, &water, words);
        for face in document[primitive(&document, 0)].brush().unwrap().faces() {
            assert_eq!(face.surface.flags.map(|it: FaceFlags| it.contents), Some(contents));
        }
    }
    assert!(transformed(&game, &water, "z 30").1.contains("current"));
}

#[test]
fn the_sun_stays_and_a_turn_of_the_whole_map_says_so() {
    let game = game("quake");
    let mut state = edited(&game, &entities(&game, &["#func_wall", "#func_wall"]), |edit| {
        let world = edit.document.world();
        Ok(edit.document.update_entity(world, |it| it.set("_sunlight_mangle", "10 -60 0"))?)
    });
    let (document, notes) = transformed(&game, &state, "z 90");
    assert_eq!(keys_of(&document, 0), "_sunlight_mangle=10 -60 0");
    assert!(notes.contains("\"100 -60 0\""), "{notes}");
    state.selection = Selection::of([primitive(&state.document, 0)]);
    assert_eq!(transformed(&game, &state, "z 90").1, "");
}

#[test]
fn one_warning_stands_for_many_entities() {
    let game = game("quake2");
    let (_, notes) = transformed(&game, &entities(&game, &["light_spot"; 50]), "y 30");
    assert!(notes.contains(" and 47 more: ") && notes.lines().count() == 1, "{notes}");
}

#[test]
fn a_linked_copy_gets_each_key_as_it_is_turned() {
    let game = game("quake");
    let pair = edited(&game, &entities(&game, &["light mangle=0 -30 0"]), |edit| {
        edit::group(edit, "lamp")?;
        edit::duplicate_linked(edit)
    });
    let turned = edited(&game, &pair, |edit| edit::transform(edit, &parse("z 90")));
    let aimed = edited(&game, &turned, |edit| {
        edit.selection = Selection::of([entity(&edit.document, 1)]);
        edit::set_key(edit, "mangle", "45 -10 0")
    });
    assert_eq!(aimed.document[entity(&aimed.document, 3)].get("mangle"), Some("135 -10 0"));
}

#[test]
fn a_new_entity_gets_the_keys_that_it_needs() {
    let game = game("halflife");
    let state = new_map(&game);
    let mut edit = Edit::new(&game, &state);
    edit::place_entity(&mut edit, "light_spot", DVec3::ZERO).unwrap();
    assert_eq!(keys_of(&edit.document, 1), "_light=255 255 255 200, pitch=-90");
    assert!(edit.notes.is_empty());
    edit::place_entity(&mut edit, "ambient_generic", DVec3::ZERO).unwrap();
    assert_eq!(keys_of(&edit.document, 2), "health=10");
    assert!(edit.notes.iter().any(|note| note.contains("needs a message key")));
}

#[test]
fn an_id_tech_4_class_has_the_meanings_and_the_values_that_it_inherits() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mod.def");
    let classes = "entityDef mod_lift { \"inherit\" \"func_elevator\" }\n\
                   entityDef mod_drawer { \"inherit\" \"atdm:mover_door_sliding\" \"translate\" \"8 0 0\" }";
    std::fs::write(&path, classes).unwrap();
    check(
        &Game::load(Profile::load("darkmod").unwrap(), &[], &[path]).unwrap(),
        "
        #mod_lift floorPos_1=8 0 0 | z 90 | floorPos_1=0 8 0
        #mod_drawer                | z 90 | translate=0 8 0
        ",
    );
}
