//! Flags, bytes, names and mixed syntaxes that are easily lost on the way through an edit.

use glam::DVec3;
use jamb_assets::Game;
use jamb_assets::profile::Profile;
use jamb_document::*;
use jamb_geometry::{Axis, Transform};

use crate::fixtures::*;

pub fn world(header: &str, brushes: &str) -> String {
    format!("{header}{{\n\"classname\" \"worldspawn\"\n{brushes}}}\n")
}

/// A 64-unit cube from `x`, with this text after each face's points.
pub fn cube(x: i32, surface: &str) -> String {
    let far = x + 64;
    let planes = [
        format!("( {x} 0 0 ) ( {x} 1 0 ) ( {x} 0 1 )"),
        format!("( {far} 0 0 ) ( {far} 0 1 ) ( {far} 1 0 )"),
        "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )".to_owned(),
        "( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 )".to_owned(),
        "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )".to_owned(),
        "( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 )".to_owned(),
    ];
    format!("{{\n{}}}\n", planes.map(|plane| format!("{plane} {surface}\n")).concat())
}

fn volumes(map: &str) -> Vec<f64> {
    let document = open(map).document;
    document.primitives().map(|(_, it)| it.brush().expect(map).volume().round()).collect()
}

#[test]
fn face_flags_outlast_a_turn_and_a_new_material_in_every_dialect_that_has_them() {
    for projection in ["0 0 0 1 1", "[ 1 0 0 0 ] [ 0 -0.6 -0.8 0 ] 0 1 1"] {
        for name in ["quake2", "quake3"] {
            let map = world("", &cube(0, &format!("a/b {projection} 134217728 4 300")));
            let after = edited(&game(name), &open(&map), |edit| {
                edit.selection = Selection::all(&edit.document);
                edit::transform(edit, &Transform::rotation(Axis::Z, 30.0, DVec3::ZERO))?;
                edit::apply_material(edit, "c/d".into())
            });
            assert_eq!(text(&after).matches(" 134217728 4 300\n").count(), 6, "{}", text(&after));
        }
    }
}

#[test]
fn quakes_own_glyphs_outlast_an_edit_of_another_key() {
    let before = b"{\n\"classname\" \"worldspawn\"\n\"message\" \"\x80\x90\xC1\xFF\"\n";
    let document = Document::from_bytes([&before[..], b"}\n"].concat()).unwrap();
    let state = State { document, selection: Selection::default() };
    let after = edited(&game("quake"), &state, |edit| edit::set_key(edit, "sounds", "2"));
    assert_eq!(after.document.to_bytes(), [&before[..], b"\"sounds\" \"2\"\n}\n"].concat());
}

#[test]
fn typed_backslashes_and_slashes_reopen_as_typed() {
    let game = game("quake3");
    for value in ["c:\\maps\\", "\\", "a\\nb", "http://host // x", "} {"] {
        let after = edited(&game, &new_map(&game), |edit| {
            edit::set_key(edit, "first", value)?;
            edit::set_key(edit, "second", "2")
        });
        let reopened = open(&text(&after)).document;
        let keys = ["first", "second"].map(|key| reopened[reopened.world()].get(key));
        assert_eq!(keys, [Some(value), Some("2")]);
    }
}

#[test]
fn awkward_material_names_reopen_as_applied() {
    for game in ["quake", "halflife", "quake3", "doom3"].map(game) {
        for name in ["{fence", "with space", "*lava", "+0button", "πέτρα", "128", "{", "/*a", "a;b"]
        {
            let after = edited(&game, &new_map(&game), |edit| {
                add_box(edit, bounds([0.0; 3], [8.0; 3]), name.into())
            });
            let reopened = open(&text(&after)).document;
            let must_quote = game.profile.name == "quake3" && ["πέτρα", "a;b"].contains(&name);
            assert!(!must_quote || text(&after).contains(&format!("\"{name}\"")));
            let mut materials = reopened[primitive(&reopened, 0)].shape().materials();
            assert!(materials.all(|it| it.as_str() == name), "{}", text(&after));
        }
    }
}

#[test]
fn a_quake_brush_in_a_doom3_map_can_still_be_read_after_an_edit() {
    let game = game("doom3");
    let own = edited(&game, &new_map(&game), |edit| {
        add_box(edit, bounds([0.0; 3], [8.0; 3]), "a".into())
    });
    let map =
        text(&own) + &world("", &cube(64, "a 0 0 0 1 1")).replace("worldspawn", "func_static");
    let after = edited(&game, &open(&map), |edit| {
        edit.selection = Selection::all(&edit.document);
        edit::apply_material(edit, "b".into())
    });
    assert_eq!(volumes(&text(&after)), [512.0, 262_144.0]);
}

#[test]
fn carving_with_a_brush_of_another_syntax_leaves_a_brush_that_can_be_read() {
    let matrix = cube(32, "( ( 1 0 0 ) ( 0 1 0 ) ) a/b 0 0 0");
    let map = world("", &format!("{}{{\nbrushDef\n{matrix}}}\n", cube(0, "a/b 0 0 0 1 1 0 0 0")));
    let after = edited(&game("quake3"), &open(&map), |edit| {
        edit.selection = Selection::of([primitive(&edit.document, 1)]);
        edit::subtract(edit)
    });
    assert_eq!(volumes(&text(&after)), [131_072.0]);
}

#[test]
fn junk_that_starts_like_utf16_does_not_hide_a_map_of_any_length() {
    for junk in ["\0@\0$\n", "\0@\0$ \n"] {
        assert_eq!(volumes(&world(junk, &cube(0, "a 0 0 0 1 1"))), [262_144.0]);
    }
}

fn clip_a_corner(edit: &mut edit::Edit<'_>) -> edit::Outcome {
    edit.selection = Selection::all(&edit.document);
    let points = [[64.0, 32.0, 0.0], [64.0, 32.0, 64.0], [32.0, 64.0, 0.0]].map(DVec3::from);
    edit::clip(edit, points, edit::Keep::Back, "cut".into())
}

#[test]
fn a_face_added_to_a_brush_that_closes_on_its_last_line_starts_a_line() {
    let map = world("", &cube(0, "a 0 0 0 1 1").replace("\n}", " }"));
    let after = edited(&game("quake"), &open(&map), clip_a_corner);
    assert!(text(&after).contains(" a 0 0 0 1 1\n( 64 32 0 )"), "{}", text(&after));
}

#[test]
fn a_cut_face_takes_its_brushs_contents_but_no_other_faces_light() {
    let map = world("", &cube(0, "e1u1/a 0 0 0 1 1 32 1 300"));
    let after = edited(&game("quake2"), &open(&map), clip_a_corner);
    assert!(text(&after).contains(" cut 0 0 0 1 1 32 0 0\n"), "{}", text(&after));
}

#[test]
fn making_detail_keeps_the_flags_that_a_face_had_from_its_texture() {
    let folder = tempfile::tempdir().unwrap();
    let (size, flags_contents_and_value) = ([1_u32, 1, 100], [1_u32, 32, 300]);
    let [size, meaning] =
        [size, flags_contents_and_value].map(|it| it.map(u32::to_le_bytes).concat());
    std::fs::create_dir_all(folder.path().join("textures/e1u1")).unwrap();
    let wal = [vec![0; 32], size, vec![0; 44], meaning, vec![0]].concat();
    std::fs::write(folder.path().join("textures/e1u1/a.wal"), wal).unwrap();
    let game = Game::load(Profile::built_in("quake2").unwrap(), &[folder.path().into()], &[]);
    let after = edited(&game.unwrap(), &open(&world("", &cube(0, "e1u1/a 0 0 0 1 1"))), |edit| {
        edit.selection = Selection::all(&edit.document);
        edit::set_detail(edit, true)
    });
    assert_eq!(text(&after), world("", &cube(0, "e1u1/a 0 0 0 1 1 134217760 1 300")));
}

#[test]
fn a_new_material_leaves_doom3s_rounded_planes_as_they_were_written() {
    let planes = [
        "0 0 1 -64",
        "0 0 -1 0",
        "-1 0 0 0",
        "0 -1 0 0",
        "0.7071067691 0.7071067691 0 -45.2548332214",
    ];
    let faces = planes.map(|it| format!("( {it} ) ( ( 1 0 0 ) ( 0 1 0 ) ) \"old\" 0 0 0\n"));
    let before = world("Version 2\n", &format!("{{\nbrushDef3\n{{\n{}}}\n}}\n", faces.concat()));
    let after = edited(&game("doom3"), &open(&before), |edit| {
        edit.selection = Selection::all(&edit.document);
        edit::apply_material(edit, "new".into())
    });
    assert_eq!(text(&after), before.replace("\"old\"", "\"new\""));
}
