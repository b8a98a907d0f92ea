//! No edit damages the map, and damage that it came with is seen.

use glam::DVec3;
use jamb_document::edit::{self, Edit, Outcome};
use jamb_document::*;
use jamb_formats::map::Dialect;
use jamb_geometry::Projection;

use crate::awkward::{cube, world};
use crate::fixtures::*;

const VALVE: &str = "mars/sand [ 1 0 0 0 ] [ 0 -0.6 -0.8 0 ] 0 1 1";

fn refusal(map: &str, change: impl FnOnce(&mut Edit<'_>) -> Outcome) -> String {
    let (game, state) = (game("quake3"), open(map));
    let mut edit = Edit::new(&game, &state);
    edit.selection = Selection::all(&state.document);
    change(&mut edit).and_then(|()| edit.finish()).unwrap_err().0
}

#[test]
fn no_edit_writes_a_number_that_is_not_finite() {
    let map = world("", &cube(0, "a 0 0 0 1 1")) + "{\n\"classname\" \"light\"\n}\n";
    for rotation in [f64::NAN, f64::INFINITY, 1e300] {
        let said = refusal(&map, |edit| {
            let id = primitive(&edit.document, 0);
            let mut brush = edit.document[id].brush().unwrap().clone();
            brush.surfaces_mut().next().unwrap().projection =
                Projection::Legacy { offset: [0.0; 2].into(), rotation, scale: [1.0; 2].into() };
            edit.document.set_shape(id, brush);
            Ok(())
        });
        assert!(said.contains("too large"), "{said}");
    }
    let said = refusal(&map, |edit| edit::place_entity(edit, "light", DVec3::NAN).map(drop));
    assert!(said.contains("too large"), "{said}");
    edited(&game("quake3"), &open(&map), |edit| edit::set_key(edit, "message", "Infinity"));
}

#[test]
fn no_edit_makes_a_second_worldspawn() {
    let map = world("", "") + "{\n\"a\" \"WorldSpawn\"\n}\n";
    for said in [
        refusal(&map, |edit| edit::set_key(edit, "classname", "worldspawn")),
        refusal(&map, |edit| edit::rename_key(edit, "a", "classname")),
    ] {
        assert!(said.contains("one worldspawn"), "{said}");
    }
    let two_worlds = open(&world("", &cube(0, "a 0 0 0 1 1")).repeat(2)).document;
    let pasted =
        edited(&game("quake3"), &open(&world("", "")), |edit| edit::paste(edit, &two_worlds));
    assert_eq!((pasted.document.entity_count(), pasted.document.primitive_count()), (1, 2));
}

#[test]
fn a_valve_map_without_quake3s_numbers_gets_none() {
    let game = game("quake3");
    let flagged = open(&world("", &cube(256, "a/b 0 0 0 1 1 0 0 0"))).document;
    for map in [
        world("", &cube(0, VALVE)),
        world("// Format: Valve\n", &cube(0, VALVE)),
        world("// Format: Valve\n", ""),
    ] {
        let mut state = open(&map);
        state.document.adopt_game_dialect(Dialect::Quake3);
        let after = edited(&game, &state, |edit| {
            edit::paste(edit, &flagged)?;
            add_box(edit, bounds([0.0; 3], [8.0; 3]), "a/b".into())?;
            edit.selection = Selection::all(&edit.document);
            edit::apply_material(edit, "c/d".into())
        });
        let saved = text(&after);
        let endings = saved.lines().filter_map(|line| line.rsplit_once(']'));
        assert!(endings.into_iter().all(|(_, it)| it.split_whitespace().count() == 3), "{saved}");
    }
    let said =
        refusal(&world("// Format: Valve\n", &cube(0, VALVE)), |edit| edit::set_detail(edit, true));
    assert!(said.contains("no detail flag"), "{said}");
}

#[test]
fn zeros_where_text_was_lost_are_damage() {
    let map = world("", &cube(0, "a 0 0 0 1 1")) + &"\0".repeat(512);
    let state = open(&map);
    assert_eq!(Vec::from_iter(state.document.damage().iter().map(|it| it.line)), [12]);
    assert_eq!(text(&state), map);
    assert!(Document::from_bytes(vec![0; 512]).is_err());
}

#[test]
fn a_flaw_that_compilers_pass_over_keeps_the_shape_and_is_gone_after_an_edit() {
    let sound = cube(0, "a 0 0 0 1 1");
    let mut cases = vec![(
        sound.replace('}', "( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) a 0 0 0 1 1\n}"),
        Flaw::DegenerateFace,
    )];
    for spelling in ["nan", "-nan(ind)", "-1.#IND00", "inf", "1e999"] {
        cases.push((sound.replacen("a 0 0 0", &format!("a 0 0 {spelling}"), 1), Flaw::NotANumber));
    }
    for (flawed, flaw) in cases {
        let mut state = open(&world("", &flawed));
        let id = primitive(&state.document, 0);
        assert_eq!(state.document[id].brush().expect(&flawed).volume(), 262_144.0);
        assert_eq!((state.document[id].flaw(), text(&state)), (Some(flaw), world("", &flawed)));
        state.document.outdate_text(id);
        assert_eq!((state.document[id].flaw(), text(&state)), (None, world("", &sound)));
    }
}

#[test]
fn a_bridge_stays_in_its_entity_and_a_merge_keeps_the_common_material() {
    let leaves = cube(0, "oak 0 0 0 1 1") + &cube(128, "oak 0 0 0 1 1");
    let state = open(&format!("{}{{\n\"classname\" \"func_door\"\n{leaves}}}\n", world("", "")));
    let [near, far] = [0, 1].map(|number| primitive(&state.document, number));
    let faces = [FaceId { brush: near, face: 1 }, FaceId { brush: far, face: 0 }];
    for (selection, brushes) in [(Selection::of_faces(faces), 3), (Selection::of([near, far]), 1)] {
        let after = edited(&game("quake"), &state, |edit| {
            edit.selection = selection;
            if brushes == 1 {
                let raised = edit.document[far].brush().unwrap().with_face_pushed(5, 32.0)?;
                edit.document.set_shape(far, raised);
            }
            edit::merge(edit, "other".into())
        });
        assert_eq!(after.document.primitives_of(entity(&after.document, 1)).count(), brushes);
        assert!(!text(&after).contains("other"), "{}", text(&after));
    }
}

#[test]
fn a_quake_map_with_folders_in_its_names_stays_a_quake_map() {
    for (surface, dialect) in [("a/b 0 0 0 1 1", Dialect::Quake), (VALVE, Dialect::Valve220)] {
        let mut document = open(&world("", &cube(0, surface))).document;
        document.adopt_game_dialect(Dialect::Quake);
        assert_eq!(document.dialect(), dialect);
    }
}

#[test]
fn thousands_of_brushes_side_by_side_merge_into_one() {
    let after = edited(&game("quake"), &new_map(&game("quake")), |edit| {
        for n in 0..4000 {
            let corner = [f64::from(n % 50) * 8.0, f64::from(n / 50) * 8.0, 0.0];
            add_box(edit, bounds(corner, corner.map(|it| it + 8.0)), "a".into())?;
        }
        edit.selection = Selection::all(&edit.document);
        edit::merge(edit, "a".into())
    });
    let merged = after.document.primitives().map(|(_, it)| it.bounds().unwrap());
    assert_eq!(Vec::from_iter(merged), [bounds([0.0; 3], [400.0, 640.0, 8.0])]);
}
