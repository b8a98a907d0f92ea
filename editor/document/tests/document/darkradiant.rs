//! DarkRadiant's layers, groups and sets, which its file lists by position.

use std::collections::BTreeMap;

use glam::DVec3;
use jamb_document::darkradiant::{self, Collection, Kind};
use jamb_document::edit::{Edit, Outcome};
use jamb_document::*;
use jamb_geometry::Transform;

use crate::fixtures::*;

const RECORDS: &str = "DarkRadiant Map Information File Version 2
{
\tMapProperties
\t{
\t\tKeyValue { \"Note\" \"a } b\" } 
\t}
\tLayerHierarchy { Layer 1 Parent { 2 } Layer 2 Parent { 1 } Layer 3 Parent { -1 } }
\tLayerProperties { FutureEntry { 1 { 2 } } }
\tLayers
\t{
\t\tLayer 0 { Default }
\t\tLayer 1 { Upper floor (east) }
\t\tLayer 2 { House }
\t\tLayer 3 { Lights }
\t}
\tNodeToLayerMapping
\t{
\t\tNode { 0 } // entity (world)
\t\tNode { 1 } Node { 2 1 } Node { 9 }
\t\tNode { 3 }
\t\tNode { 2 } Node { 2 } Node { 1 }
\t}
\tSelectionSets { SelectionSet 0 { \"The &quot;gate&quot;\" }  { (0 2) (2 4) (1) (7) } }
\tSelectionGroups { SelectionGroup 5 { \"\" } SelectionGroup 6 { \"All\" } }
\tSelectionGroupNodeMapping { Node { ( 0 0 ) ( 5 6 ) } Node { ( 0 1 ) ( 5 6 ) } Node { ( 2 ) ( 6 ) } }
}
";

/// Three world brushes, a light, and an entity of two brushes. Each brush has its own material.
fn map_with(records: &str) -> State {
    let cube = |material| CUBE.replace("base/top", material);
    let mut state = open(&format!(
        "{{\n\"classname\" \"worldspawn\"\n{}{}{}}}\n{{\n\"classname\" \"light\"\n\"origin\" \"0 0 0\"\n}}\n\
         {{\n\"classname\" \"func_static\"\n{}{}}}\n",
        cube("a"),
        cube("b"),
        cube("c"),
        cube("d"),
        cube("e"),
    ));
    assert_eq!(state.document.read_darkradiant(records.as_bytes()), Ok(None));
    state
}

fn records(state: &State) -> String {
    String::from_utf8(state.document.darkradiant_bytes().unwrap()).unwrap()
}

/// What each brush and light is in after saving and opening again, as `a: L1 G5 S0`.
fn reopened(state: &State) -> Vec<String> {
    let mut document = open(&text(state)).document;
    assert_eq!(document.read_darkradiant(records(state).as_bytes()), Ok(None));
    let line = |&id: &ObjectId| {
        let name = match id {
            ObjectId::Entity(id) => document[id].class().to_owned(),
            ObjectId::Primitive(id) => document[id].shape().materials().next().unwrap().to_string(),
        };
        let words = Kind::ALL.into_iter().zip(["L", "G", "S"]).flat_map(|(kind, letter)| {
            darkradiant::numbers_of(&document, kind, id).map(move |it| format!(" {letter}{it}"))
        });
        format!("{name}:{}", String::from_iter(words))
    };
    let mut lines = Vec::from_iter(Selection::all(&document).objects().iter().map(line));
    lines.sort();
    lines
}

const START: [&str; 6] =
    ["a: L1 G5 G6", "b: L1 L2 G5 G6", "c: L0 S0", "d: L2 G6", "e: L1 G6 S0", "light: L3 S0"];

fn with_brushes<T>(
    state: &State,
    numbers: &[usize],
    change: impl FnOnce(&mut Edit<'_>) -> Outcome<T>,
) -> State {
    edited(&game("quake3"), state, |edit| {
        edit.selection = Selection::of(numbers.iter().map(|&it| primitive(&edit.document, it)));
        change(edit)
    })
}

fn layer(number: u64) -> Collection {
    Collection { kind: Kind::Layer, number }
}

#[test]
fn the_file_keeps_its_bytes_until_what_it_says_changes() {
    for text in [RECORDS.to_owned(), RECORDS.replace('\n', "\r\n")] {
        let start = map_with(&text);
        assert_eq!(reopened(&start), START);
        let step = Transform::translation(DVec3::X);
        let moved = with_brushes(&start, &[0, 3], |edit| edit::transform(edit, &step));
        assert_eq!([records(&start), records(&moved)], [text.clone(), text.clone()]);

        let deleted = records(&with_brushes(&start, &[0], edit::delete));
        let untouched = &text[..text.find("NodeToLayerMapping").unwrap()];
        assert!(
            deleted.starts_with(untouched) && deleted.contains("&quot;gate&quot;"),
            "{deleted}"
        );
        assert_eq!(deleted.contains('\r'), text.contains('\r'));
    }
}

#[test]
fn deleting_any_one_brush_leaves_the_rest_where_they_were() {
    for number in 0..5 {
        let mut wanted = START.to_vec();
        wanted.remove(number);
        assert_eq!(reopened(&with_brushes(&map_with(RECORDS), &[number], edit::delete)), wanted);
    }
}

#[test]
fn a_brush_keeps_its_layers_in_another_entity() {
    let made =
        with_brushes(&map_with(RECORDS), &[0, 2], |edit| edit::make_entity(edit, "func_door"));
    assert_eq!(reopened(&made), START);
    assert!(records(&made).contains("Node { 1 } // entity (func_door)"));
    let dissolved =
        with_brushes(&map_with(RECORDS), &[3, 4], |edit| edit::make_entity(edit, "worldspawn"));
    assert_eq!(reopened(&dissolved), START);
}

#[test]
fn copies_keep_their_layers_and_a_whole_group_gives_a_new_one() {
    let copied = reopened(&with_brushes(&map_with(RECORDS), &[0, 1, 2], edit::duplicate));
    let added = Vec::from_iter(copied.iter().filter(|line| !START.contains(&line.as_str())));
    assert_eq!(added, ["a: L1 G7 G6", "b: L1 L2 G7 G6", "c: L0"]);
}

#[test]
fn new_objects_go_into_the_active_layer() {
    let state = with_brushes(&map_with(RECORDS), &[], |edit| {
        let new = edit::add_collection(edit, Kind::Layer, "Cellar")?;
        edit::set_active_layer(edit, new.number)?;
        edit::place_entity(edit, "info_null", DVec3::ZERO)?;
        add_box(edit, bounds([0.0; 3], [8.0; 3]), "f".into())
    });
    assert_eq!(reopened(&state)[5..7], ["f: L4", "info_null: L4"]);
    assert!(records(&state).contains("ActiveLayer { 4 }"));
}

#[test]
fn layers_nest_hide_and_dissolve() {
    let start = map_with(RECORDS);
    let parents = |state: &State| {
        let layers = &state.document.darkradiant().unwrap().layers;
        BTreeMap::from_iter(layers.iter().filter_map(|(&id, it)| Some((id, it.parent?))))
    };
    assert_eq!(parents(&start), BTreeMap::from([(1, 2)]), "a circle is broken");
    assert_eq!(layer(2).contents(&start.document).len(), 4);

    let hidden = with_brushes(&start, &[], |edit| {
        assert!(edit::nest_layer(edit, 2, Some(1)).is_err());
        edit::nest_layer(edit, 3, Some(1))?;
        edit::set_layer_hidden(edit, 1, true)
    });
    assert!(!hidden.document.is_same_revision(&start.document));
    assert!(records(&hidden).contains("HiddenLayers { 1 3 }"));
    let is_hidden =
        |it| darkradiant::is_hidden(&hidden.document, primitive(&hidden.document, it).into());
    assert_eq!([0, 1, 2].map(is_hidden), [true, false, false]);

    let removed = with_brushes(&hidden, &[], |edit| edit::remove_collection(edit, layer(1)));
    assert_eq!(parents(&removed), BTreeMap::from([(3, 2)]));
    assert_eq!(reopened(&removed)[..2], ["a: L0 G5 G6", "b: L2 G5 G6"]);
}

#[test]
fn the_selection_joins_and_leaves() {
    let state = with_brushes(&map_with(RECORDS), &[2, 3, 4], |edit| {
        edit::add_collection(edit, Kind::Group, "")?;
        edit::move_to_only_layer(edit, 3)?;
        edit::add_to_collection(edit, layer(0))?;
        let set = edit::collection_named(&edit.document, Kind::Set, "the \"gate\"")?;
        edit::take_from_collection(edit, set)
    });
    assert_eq!(reopened(&state)[2..5], ["c: L0 L3 G7", "d: L0 L3 G6 G7", "e: L0 L3 G6 G7"]);
    assert!(records(&state).contains("Node { ( 2 ) ( 6 7 ) }"), "an entity joins as one thing");
}

#[test]
fn a_name_that_would_break_the_file_is_refused() {
    with_brushes(&map_with(RECORDS), &[], |edit| {
        for name in ["", "a } b", "a // b", "\"", "two\nlines", "Upperfloor(East)"] {
            assert!(edit::rename_collection(edit, layer(3), name).is_err(), "{name}");
        }
        edit::rename_collection(edit, layer(3), "Lamps")
    });
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let document = map_with(RECORDS).document;
    for length in 0..RECORDS.trim_end().len() {
        assert!(
            document.clone().read_darkradiant(&RECORDS.as_bytes()[..length]).is_err(),
            "{length}"
        );
    }
}
