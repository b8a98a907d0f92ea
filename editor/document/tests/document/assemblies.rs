//! Quake's hinged door, which takes four kinds of entity and is edited as one.

use glam::{DMat3, DVec3};
use jamb_assets::profile::Swing;
use jamb_document::assembly::Assembly;
use jamb_document::edit::{self, Edit, Outcome};
use jamb_document::*;
use jamb_geometry::{Aabb, Axis, Transform};

use crate::awkward::{cube, world};
use crate::fixtures::*;

const HINGE: DVec3 = DVec3::new(0.0, 8.0, 56.0);

fn step(state: &State, change: impl FnOnce(&mut Edit<'_>) -> Outcome) -> State {
    edited(&game("quake"), state, change)
}

/// 64 by 8 by 112, with its leaf selected.
fn door() -> State {
    step(&new_map(&game("quake")), |edit| {
        add_box(edit, bounds([0.0; 3], [64.0, 8.0, 112.0]), "door".into())?;
        let id = edit::make_hinged_door(edit)?;
        edit::place_hinge(edit, id, HINGE)
    })
}

fn of_class(state: &State, class: &str) -> Vec<EntityId> {
    let entities = state.document.entities();
    entities.filter(|(_, it)| it.class() == class).map(|(id, _)| id).collect()
}

fn doors(state: &State) -> Vec<Assembly> {
    let controllers = of_class(state, "func_rotate_door").into_iter();
    controllers
        .map(|id| Assembly::of(&state.document, &game("quake").profile, id).unwrap())
        .collect()
}

/// The blocks lie within the leaf, and fill it but for a unit on each side.
#[track_caller]
fn assert_blocks_fit(state: &State, door: &Assembly) {
    let document = &state.document;
    let brush_of = |id| document.primitives_of(id).next().unwrap().1.brush().unwrap();
    let leaf = brush_of(door.leaves[0]);
    let blocks = Vec::from_iter(door.blocks.iter().map(|&id| brush_of(id)));
    assert!(blocks.iter().flat_map(|it| it.vertices()).all(|&it| leaf.contains_point(it)));
    let share = blocks.iter().map(|it| it.volume()).sum::<f64>() / leaf.volume();
    assert!((0.7..1.0).contains(&share) && blocks.len() <= 12, "{share} in {}", blocks.len());
}

#[test]
fn a_hinge_makes_all_the_parts_and_ties_them_by_name() {
    let state = door();
    let [door] = &doors(&state)[..] else { panic!("{}", text(&state)) };
    let document = &state.document;
    assert_eq!((door.leaves.len(), door.pivots.len(), door.blocks.len()), (1, 1, 8));
    assert_eq!([door.controller, door.pivots[0]].map(|id| document[id].origin()), [HINGE; 2]);
    assert_eq!(document[door.controller].get("angles"), Some("0 90 0"));
    assert_blocks_fit(&state, door);
    let trigger = document.primitive_bounds(door.triggers(document, &game("quake").profile)[0]);
    assert_eq!(trigger, Some(bounds([0.0, -96.0, 0.0], [64.0, 104.0, 16.0])));
}

#[test]
fn it_moves_turns_and_mirrors_whole_from_its_leaf_or_its_controller() {
    let (game, state) = (game("quake"), door());
    let mirror = Transform::linear(DMat3::from_diagonal(DVec3::new(-1.0, 1.0, 1.0)), DVec3::ZERO);
    for (by, degrees) in [
        (Transform::translation(DVec3::new(8.0, 16.0, 24.0)), 90.0),
        (Transform::rotation(Axis::Z, 30.0, DVec3::ZERO), 90.0),
        (mirror, -90.0),
    ] {
        for selection in [state.selection.clone(), Selection::of([doors(&state)[0].controller])] {
            let after = step(&state, |edit| {
                edit.selection = selection;
                edit::transform(edit, &by)
            });
            let door = &doors(&after)[0];
            assert_eq!(door, &doors(&state)[0]);
            let hinge = objects::drawn_pivot(&after.document, &game, door.leaves[0]).unwrap();
            assert!(hinge.abs_diff_eq(by.point(HINGE), 1e-6), "{hinge}");
            assert_eq!(after.document[door.pivots[0]].origin(), hinge);
            let swing = edit::swing(&after.document, &game, door.leaves[0]);
            assert_eq!(swing, Some(Swing { axis: DVec3::Z, degrees }));
            assert_blocks_fit(&after, door);
            assert_eq!(door.triggers(&after.document, &game.profile).len(), 1);
        }
    }
}

#[test]
fn a_copy_is_a_door_of_its_own_and_deleting_leaves_nothing() {
    let copied = step(&door(), edit::duplicate);
    let moved =
        step(&copied, |edit| edit::transform(edit, &Transform::translation(DVec3::X * 256.0)));
    let both = doors(&moved);
    assert_eq!(both.len(), 2);
    for door in &both {
        assert_eq!((door.parts().count(), door.openers(&moved.document).len()), (11, 1));
        assert_blocks_fit(&moved, door);
    }
    assert_eq!(text(&step(&moved, edit::delete)), text(&door()));
    assert_eq!(step(&door(), edit::delete).document.entity_count(), 1);
}

#[test]
fn blocks_are_remade_for_a_new_shape_or_axis_and_not_for_a_new_material() {
    let state = door();
    let leaf = doors(&state)[0].leaves[0];
    let wider = step(&state, |edit| {
        let brush = edit.selection.primitives().next().unwrap();
        edit::push_faces(edit, &[FaceId { brush, face: 1 }], 32.0)
    });
    assert_eq!(doors(&wider)[0].blocks.len(), 12);
    assert_blocks_fit(&wider, &doors(&wider)[0]);

    let lowered =
        step(&state, |edit| edit::set_swing(edit, leaf, Swing { axis: DVec3::X, degrees: 90.0 }));
    let block =
        lowered.document.primitive_bounds(doors(&lowered)[0].blocks[1]).map(Aabb::size).unwrap();
    assert!(block.x == 62.0 && block.z < 10.0, "{block}");

    let painted = step(&state, |edit| edit::apply_material(edit, "other".into()));
    assert_eq!(text(&painted), text(&state).replace(" door ", " other "));
}

#[test]
fn giving_the_leaf_back_to_the_world_removes_the_other_parts() {
    let after = step(&door(), |edit| edit::make_entity(edit, "worldspawn").map(drop));
    assert_eq!((after.document.entity_count(), after.document.primitive_count()), (1, 1));
}

#[test]
fn a_group_takes_every_part_and_a_link_goes_to_the_controller() {
    let grouped = step(&door(), |edit| edit::group(edit, "gate").map(drop));
    let group = of_class(&grouped, "func_group")[0];
    assert_eq!(hierarchy::members(&grouped.document, group).len(), 12);

    let door = doors(&grouped).remove(0);
    let linked = step(&grouped, |edit| {
        let relay = edit::place_entity(edit, "trigger_relay", DVec3::ONE)?;
        edit::link(edit, relay, door.leaves[0], None)
    });
    assert_eq!(door.openers(&linked.document).len(), 2);
}

#[test]
fn a_hand_made_door_is_recognised_and_keeps_what_is_not_its_own() {
    let entity = |keys: &str, brushes: &str| {
        let pairs = keys.split(';').map(|pair| format!("\"{}\"\n", pair.replacen(' ', "\" \"", 1)));
        format!("{{\n{}{brushes}}}\n", String::from_iter(pairs))
    };
    let wood = cube(0, "wood 0 0 0 1 1");
    let map = [
        world("", ""),
        entity("classname rotate_object;targetname gate;target shared", &wood),
        entity("classname func_rotate_door;targetname open;target gate;angles 0 270 0", ""),
        entity("classname func_movewall;targetname gate;dmg 5", &wood),
        entity("classname func_movewall;targetname gate;spawnflags 1", &cube(64, "rail 0 0 0 1 1")),
        entity("classname info_rotate;targetname shared;origin 8 8 8", ""),
        entity("classname rotate_object;targetname fan;target shared", &cube(256, "fan 0 0 0 1 1")),
    ];
    let (game, state) = (game("quake"), open(&map.concat()));
    let door = doors(&state).remove(0);
    assert_eq!((door.blocks.len(), door.pivots.len()), (2, 0));
    assert_eq!(edit::swing(&state.document, &game, door.leaves[0]).unwrap().degrees, 270.0);

    let taller = step(&state, |edit| {
        edit::push_faces(edit, &[FaceId { brush: primitive(&edit.document, 0), face: 5 }], 32.0)
    });
    let saved = text(&taller);
    assert!(map[4..].iter().all(|kept| saved.contains(kept)), "{saved}");
    assert_eq!(saved.matches("\"dmg\" \"5\"").count(), doors(&taller)[0].blocks.len() - 1);
    assert_eq!(taller.document.primitive_bounds(door.blocks[0]).unwrap().max.z, 95.0);
}

#[test]
fn a_door_pasted_from_another_game_gets_its_parts() {
    let quake3 = game("quake3");
    let copied = edited(&quake3, &new_map(&quake3), |edit| {
        add_box(edit, bounds([0.0; 3], [64.0, 8.0, 112.0]), "door".into())?;
        let id = edit::make_hinged_door(edit)?;
        edit::place_hinge(edit, id, HINGE)?;
        edit::reverse_swing(edit)
    });
    let pasted = step(&new_map(&game("quake")), |edit| {
        edit::paste_from_game(edit, &copied.document, &quake3)
    });
    let door = &doors(&pasted)[0];
    let keys = ["origin", "angles", "speed"].map(|key| pasted.document[door.controller].get(key));
    assert_eq!(keys, ["0 8 56", "0 -90 0", "0.75"].map(Some));
    assert_blocks_fit(&pasted, door);
}

#[test]
fn pasted_into_a_game_with_hinged_doors_it_becomes_one_entity() {
    let copied = step(&door(), edit::reverse_swing);
    // An upright Half-Life door picks its own way, and has no sign.
    for (name, degrees) in [("quake3", -90.0), ("quake2", -90.0), ("halflife", 90.0)] {
        let to = game(name);
        let pasted = edited(&to, &new_map(&to), |edit| {
            edit::paste_from_game(edit, &copied.document, &game("quake"))
        });
        let document = &pasted.document;
        assert_eq!(document.entity_count(), 2, "{}", text(&pasted));
        let id = of_class(&pasted, "func_door_rotating")[0];
        assert_eq!(objects::drawn_pivot(document, &to, id), Some(HINGE));
        let swing = edit::swing(document, &to, id).unwrap();
        assert_eq!(swing.axis * swing.degrees, DVec3::Z * degrees, "{name}");
        assert_eq!(document[id].get("targetname"), None);
    }
}

#[test]
fn one_made_inside_a_linked_group_is_a_door_of_its_own_in_each_copy() {
    let grouped = step(&new_map(&game("quake")), |edit| {
        add_box(edit, bounds([0.0; 3], [8.0; 3]), "wall".into())?;
        edit::group(edit, "room").map(drop)
    });
    let mut state = grouped.clone();
    let away = DVec3::Y * 512.0;
    for _ in 0..2 {
        state = step(&state, edit::duplicate_linked);
        state = step(&state, |edit| edit::transform(edit, &Transform::translation(away)));
    }
    let state = step(&state, |edit| {
        edit.container = of_class(&grouped, "func_group")[0];
        add_box(edit, bounds([0.0; 3], [64.0, 8.0, 112.0]), "door".into())?;
        let id = edit::make_hinged_door(edit)?;
        edit::place_hinge(edit, id, HINGE)
    });
    let document = &state.document;
    let mut hinges = Vec::new();
    for door in doors(&state) {
        assert_eq!((door.leaves.len(), door.pivots.len(), door.blocks.len()), (1, 1, 8));
        assert_eq!(door.openers(document).len(), 1);
        hinges.push(document[door.pivots[0]].origin());
    }
    assert_eq!(hinges, [HINGE, HINGE + away, HINGE + away * 2.0]);
}
