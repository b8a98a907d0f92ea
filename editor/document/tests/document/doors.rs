//! A door's hinge, swing and keys through turns, copies and deletions.

use glam::{DVec2, DVec3};
use jamb_assets::Game;
use jamb_assets::profile::Swing;
use jamb_document::objects::drawn_pivot;
use jamb_document::*;
use jamb_geometry::{Axis, Transform};

use crate::fixtures::*;

const HINGE: DVec3 = DVec3::new(128.0, 4.0, 48.0);

fn door(game: &Game) -> State {
    edited(game, &new_map(game), |edit| {
        add_box(edit, bounds([128.0, 0.0, 0.0], [192.0, 8.0, 96.0]), "wood".into())?;
        let id = edit::make_hinged_door(edit)?;
        edit::place_hinge(edit, id, HINGE)
    })
}

/// The hinge, and the axis scaled by the signed degrees, of a saved and reopened door.
fn turn(game: &Game, state: &State, number: usize) -> (DVec3, DVec3) {
    let document = open(&text(state)).document;
    let id = entity(&document, number);
    let swing = edit::swing(&document, game, id).unwrap();
    (drawn_pivot(&document, game, id).unwrap(), swing.axis * swing.degrees)
}

#[test]
fn a_hinge_follows_every_quarter_turn_and_flip_in_every_game() {
    for game in ["quake3", "quake2", "tremulous", "et", "reaction", "darkmod"].map(game) {
        let start = door(&game);
        assert_eq!(turn(&game, &start, 1), (HINGE, DVec3::Z * 90.0));
        for axis in Axis::ALL {
            for transform in [
                Transform::rotation(axis, 90.0, DVec3::ZERO),
                Transform::rotation(axis, -90.0, DVec3::ZERO),
                Transform::flip(axis, DVec3::ZERO),
            ] {
                let moved = edited(&game, &start, |edit| edit::transform(edit, &transform));
                let handedness = if transform.mirrors() { -90.0 } else { 90.0 };
                assert_eq!(
                    turn(&game, &moved, 1),
                    (transform.point(HINGE), transform.vector(DVec3::Z) * handedness),
                    "{}",
                    game.profile.name
                );
            }
        }
    }
}

#[test]
fn moving_only_the_leaf_takes_the_hinge_along() {
    let game = game("quake3");
    let moved = edited(&game, &door(&game), |edit| {
        edit.selection = Selection::of([primitive(&edit.document, 0)]);
        edit::transform(edit, &Transform::translation(DVec3::Y * 32.0))
    });
    assert_eq!(turn(&game, &moved, 1).0, HINGE + DVec3::Y * 32.0);
}

#[test]
fn a_turn_leaves_an_unread_angle_alone_and_warns_of_a_slanted_axis() {
    let game = game("quake3");
    let start = edited(&game, &door(&game), |edit| edit::set_key(edit, "angle", "45"));
    let mut edit = edit::Edit::new(&game, &start);
    edit::transform(&mut edit, &Transform::rotation(Axis::X, 30.0, HINGE)).unwrap();
    assert!(edit.notes.iter().any(|note| note.contains("keeps its old axis")));
    assert_eq!(edit.document[entity(&edit.document, 1)].get("angle"), Some("45"));
}

#[test]
fn a_sliding_door_and_a_player_start_turn_their_angles() {
    let game = game("quake3");
    let start = edited(&game, &door(&game), |edit| {
        edit::make_entity(edit, "func_door")?;
        edit::place_entity(edit, "info_player_start", DVec3::ZERO)?;
        edit::set_key(edit, "angle", "30")
    });
    let angles = |transform: Transform| {
        let turned = edited(&game, &start, |edit| {
            edit.selection = Selection::all(&edit.document);
            edit::transform(edit, &transform)
        });
        [1, 2].map(|number| keys_of(&turned.document, number))
    };
    assert_eq!(
        angles(Transform::rotation(Axis::Z, 90.0, DVec3::ZERO)),
        ["distance=90, angle=90", "angle=120"]
    );
    assert_eq!(
        angles(Transform::flip(Axis::X, DVec3::ZERO)),
        ["distance=90, angle=180", "angle=150"]
    );
    assert_eq!(
        angles(Transform::rotation(Axis::Y, -90.0, DVec3::ZERO))[0],
        "distance=90, angle=-1"
    );
}

#[test]
fn placing_a_hinge_again_leaves_one_and_does_not_move_the_texture() {
    let game = game("quake3");
    let start = edited(&game, &door(&game), |edit| {
        edit::set_key(edit, "origin", "0 0 64")?;
        edit.selection = Selection::of([primitive(&edit.document, 1)]);
        edit::duplicate(edit)
    });
    let moved = edited(&game, &start, |edit| {
        edit::place_hinge(edit, entity(&edit.document, 1), DVec3::ONE)
    });
    assert_eq!((moved.document.primitive_count(), turn(&game, &moved, 1).0), (2, DVec3::ONE));
    assert_eq!(moved.document[entity(&moved.document, 1)].get("origin"), None);
    let uv = |state: &State| {
        state.document[primitive(&state.document, 0)].brush().unwrap().faces()[2].uv_map(DVec2::ONE)
    };
    assert_eq!(uv(&moved), uv(&start));
}

#[test]
fn copies_get_fresh_names_and_keep_their_links() {
    let game = game("quake3");
    let copied = edited(&game, &door(&game), |edit| {
        [("team", "gate"), ("targetname", "door1"), ("target", "bell")]
            .into_iter()
            .try_for_each(|(key, value)| edit::set_key(edit, key, value))?;
        edit::place_entity(edit, "target_relay", DVec3::ZERO)?;
        edit::set_key(edit, "target", "DOOR1")?;
        edit.selection = Selection::all(&edit.document);
        edit::duplicate(edit)
    });
    let value = |number, key| copied.document[entity(&copied.document, number)].get(key).unwrap();
    assert_eq!(
        [value(3, "team"), value(3, "targetname"), value(3, "target"), value(4, "target")],
        ["gate_1", "door2", "bell", "door2"]
    );
    assert_eq!(turn(&game, &copied, 3), turn(&game, &copied, 1));
}

#[test]
fn a_door_goes_with_its_last_leaf() {
    let game = game("quake3");
    let after = edited(&game, &door(&game), |edit| {
        edit.selection = Selection::of([primitive(&edit.document, 0)]);
        edit::delete(edit)
    });
    assert_eq!(text(&after), text(&new_map(&game)));
}

#[test]
fn a_toggle_that_is_a_key_of_its_own_is_set_and_cleared() {
    let game = game("doom3");
    let mut state = edited(&game, &new_map(&game), |edit| {
        add_box(edit, bounds([0.0; 3], [8.0; 3]), "wood".into())?;
        edit::make_entity(edit, "func_door")
    });
    let id = entity(&state.document, 1);
    for (stay, toggle) in [(edit::Stay::UntilUsed, Some("1")), (edit::Stay::Seconds(2.0), None)] {
        state = edited(&game, &state, |edit| edit::set_stay(edit, id, stay));
        assert_eq!(state.document[id].get("toggle"), toggle);
    }
}

#[test]
fn a_door_pasted_into_another_game_turns_as_it_did_about_the_same_hinge() {
    let games =
        ["quake3", "quake2", "halflife", "tremulous", "et", "reaction", "darkmod"].map(game);
    for from in &games {
        let source = edited(from, &door(from), |edit| {
            let id = entity(&edit.document, 1);
            edit::set_swing(edit, id, Swing { axis: DVec3::X, degrees: -60.0 })
        });
        for to in games.iter().filter(|to| to.profile.name != from.profile.name) {
            let pasted = edited(to, &new_map(to), |edit| {
                edit::paste_from_game(edit, &source.document, from)
            });
            let names = format!("{} to {}", from.profile.name, to.profile.name);
            assert_eq!(turn(to, &pasted, 1), (HINGE, DVec3::X * -60.0), "{names}");
        }
    }
}

#[test]
fn pasting_into_another_game_keeps_the_meaning_of_flags_defaults_and_tool_materials() {
    let [from, to] = ["quake3", "halflife"].map(game);
    let source = edited(&from, &door(&from), |edit| {
        edit::reverse_swing(edit)?;
        add_box(edit, bounds([0.0; 3], [8.0; 3]), "common/clip".into()).map(drop)
    });
    // In Half-Life this bit lets the player walk through the door.
    assert_eq!(source.document[entity(&source.document, 1)].spawnflags(), 8);
    let pasted =
        edited(&to, &new_map(&to), |edit| edit::paste_from_game(edit, &source.document, &from));
    let door = &pasted.document[entity(&pasted.document, 1)];
    assert_eq!(door.spawnflags() & 8, 0);
    // Without the key it would stay open there.
    assert_eq!(door.get("wait"), Some("2"));
    assert!(text(&pasted).contains(" CLIP ") && !text(&pasted).contains("common/"));
}
