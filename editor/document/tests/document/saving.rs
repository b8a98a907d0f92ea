//! A save changes only the text of what was edited.

use glam::DVec3;
use jamb_document::edit::{self, Edit};
use jamb_document::*;
use jamb_geometry::{TextureLock, Transform};

use crate::fixtures::*;

#[test]
fn a_map_reads_the_same_and_saves_unchanged_however_it_was_stored() {
    let clean = quirky_map();
    let utf16 = |text: &str| {
        [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
    };
    let stored: [Vec<u8>; 6] = [
        clean.clone().into(),
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.replace(") (", ")\t(").into(),
        format!("\u{FEFF}{clean}").into(),
        utf16(&clean.replace('\n', "\r\n")),
    ];
    for bytes in stored {
        let document = Document::from_bytes(bytes.clone()).unwrap();
        assert_eq!(document.to_bytes(), bytes);
        assert_eq!(
            (document.entity_count(), document.primitive_count(), document.damage()),
            (2, 2, &[][..])
        );
        assert_eq!(document[document.world()].get("message"), Some("café // not a comment"));
        let cube = &document[primitive(&document, 0)];
        assert_eq!((cube.brush().unwrap().volume(), cube.line()), (262_144.0, Some(7)));
        assert!(cube.shape().materials().eq([
            "base/top",
            "{fence",
            "with space",
            "*water",
            "128",
            "base/side"
        ]));
    }
}

#[test]
fn values_are_read_whole_with_their_backslashes() {
    let document = open(&quirky_map()).document;
    let light = &document[entity(&document, 1)];
    assert_eq!(
        ["path", "say", "poem", "LIGHT"].map(|key| light.get(key).unwrap()),
        ["c:\\maps\\", "a \\\"b\\\" c", "two\nlines", "1"]
    );
}

#[test]
fn a_new_brush_adds_only_its_own_lines_with_the_files_line_ends() {
    let before = quirky_map().replace('\n', "\r\n");
    let after = edited(&game("quake3"), &open(&before), |edit| {
        add_box(edit, bounds([0.0; 3], [8.0; 3]), "a/b".into())
    });
    let (removed, added) = difference(&before, &text(&after));
    assert_eq!(
        (removed.as_str(), added.matches("\r\n").count(), added.matches('\n').count()),
        ("", 9, 9)
    );
    assert!(
        added.starts_with(
            "// brush 2\r\n{\r\n( 0 0 0 ) ( 0 8 0 ) ( 0 0 8 ) a/b 0 0 0 0.5 0.5 0 0 0\r\n"
        ),
        "{added}"
    );
}

#[test]
fn a_changed_face_keeps_the_spelling_of_everything_else() {
    let before = quirky_map();
    let after = edited(&game("quake3"), &open(&before), |edit| {
        edit.selection =
            Selection::of_faces([FaceId { brush: primitive(&edit.document, 0), face: 0 }]);
        edit::apply_material(edit, "other/top".into())
    });
    assert_eq!(text(&after), before.replace("base/top", "other/top"));
}

#[test]
fn moving_there_and_back_restores_the_text() {
    let (game, before) = (game("quake3"), quirky_map().replace("8.0 8 8", "8 8 8"));
    let moved = |state: &State, x: f64| {
        edited(&game, state, |edit| {
            edit.selection = Selection::all(&edit.document);
            edit::transform(edit, &Transform::translation(DVec3::new(x, 0.0, 0.0)))
        })
    };
    let there = moved(&open(&before), 0.3);
    assert!(
        text(&there)
            .contains("( 0.3 0 64 ) ( 0.3 1 64 ) ( 1.3 0 64 ) base/top -0.6 0 0 0.5 0.5 0 0 0")
    );
    assert_eq!(text(&moved(&there, -0.3)), before);
}

#[test]
fn a_key_edit_changes_one_value_and_keeps_its_twin() {
    let before = quirky_map();
    let after = edited(&game("quake3"), &open(&before), |edit| {
        edit::set_key(edit, "Message", "tea")?;
        edit::set_key(edit, "music", "a\\n")?;
        edit.selection = Selection::of([entity(&edit.document, 1)]);
        edit::set_key(edit, "light", "300")
    });
    let expected = before
        .replace("café // not a comment\"\n", "tea\"\n\"music\" \"a\\n\"\n")
        .replace("\"light\" \"1\"", "\"light\" \"300\"");
    assert_eq!(text(&after), expected);
}

#[test]
fn text_that_the_game_cannot_parse_is_refused() {
    let (game, state) = (game("quake3"), open(&quirky_map()));
    for (key, value) in
        [("message", "say \"hi\""), ("message", "two\nlines"), ("", "x"), ("classname", "light")]
    {
        assert!(edit::set_key(&mut Edit::new(&game, &state), key, value).is_err(), "{key} {value}");
    }
}

#[test]
fn deleting_takes_an_objects_comments_and_nothing_else() {
    let before = quirky_map();
    let after = edited(&game("quake3"), &open(&before), |edit| {
        edit.selection = Selection::of([primitive(&edit.document, 0)]);
        edit::delete(edit)
    });
    assert_eq!(text(&after), before.replace(&format!("// brush 7\n{CUBE}"), ""));
}

#[test]
fn ticking_a_flag_on_many_keeps_their_other_bits() {
    let map = "{\n\"classname\" \"worldspawn\"\n}\n{\n\"classname\" \"light\"\n}\n{\n\"classname\" \"light\"\n\"spawnflags\" \"256\"\n}\n";
    let after = edited(&game("quake3"), &open(map), |edit| {
        edit.selection = Selection::all(&edit.document);
        edit::set_flags(edit, 1, true)
    });
    assert_eq!(
        after.document.entities().map(|(_, it)| it.spawnflags()).collect::<Vec<_>>(),
        [0, 1, 257]
    );
}

#[test]
fn an_edit_may_not_leave_the_world() {
    let (game, state) = (game("quake3"), open(&quirky_map()));
    let mut edit = Edit::new(&game, &state);
    (edit.selection, edit.texture_lock) = (Selection::all(&state.document), TextureLock::Off);
    edit::transform(&mut edit, &Transform::translation(DVec3::X * 65_500.0)).unwrap();
    assert!(edit.finish().unwrap_err().0.contains("leave the world"));
}

#[test]
fn selecting_is_no_step_and_undo_restores_both_map_and_selection() {
    let (game, before) = (game("quake3"), quirky_map());
    let mut history = History::new(open(&before).document);
    let cube = Selection::of([primitive(&history.current().document, 0)]);
    history.select(cube.clone());
    assert!(history.commit("Delete", edited(&game, history.current(), edit::delete)));
    history.set_saved(Some(history.current().document.clone()));

    assert_eq!(history.undo(), Some("Delete"));
    assert_eq!(
        (text(history.current()), &history.current().selection, history.is_modified()),
        (before, &cube, true)
    );
    history.select(Selection::default());
    assert_eq!(history.redo(), Some("Delete"));
    assert!(!history.is_modified());
}
