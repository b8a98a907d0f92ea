//! Exports, judged by what the checks say of the bytes that come out.

use glam::DVec3;
use jamb_document::export::{Export, Part, Region};
use jamb_document::{Document, Selection};
use jamb_formats::map::Dialect;
use jamb_geometry::Aabb;

use crate::fixture::*;

const CRATE: [i32; 6] = [0, 0, 0, 64, 64, 64];

fn export(map: &Checked, part: Part, dialect: Option<Dialect>) -> Export {
    Export::new(&map.document, &map.game, &part, dialect).unwrap()
}

fn classes(document: &Document) -> Vec<&str> {
    document.entities().map(|(_, entity)| entity.class()).collect()
}

fn layered() -> Checked {
    let layer = |number, omitted, brushes: &str| {
        let keys = [("_tb_id", number), ("_tb_layer_omit_from_export", omitted)];
        entity("func_group", &[&[("_tb_type", "_tb_layer")], &keys[..]].concat(), brushes)
    };
    let light = |layer| entity("light", &[("origin", "0 0 99"), ("_tb_layer", layer)], "");
    let crates = brush(CRATE, STONE);
    let layers = [layer("1", "1", &crates), layer("2", "0", ""), layer("3", "0", &crates)];
    check(&room("", &(layers.concat() + &light("1") + &light("2"))))
}

#[test]
fn a_plain_map_is_exported_as_it_is_and_in_plain_bytes() {
    let text = format!("// made by hand\n{}", room("", ""));
    let utf16 = [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
    for stored in
        [text.clone().into_bytes(), text.replace('\n', "\r").into_bytes(), utf16.collect()]
    {
        assert_eq!(
            export(&check_as("quake3", stored), Part::Whole, None).to_bytes(),
            text.as_bytes()
        );
    }
}

#[test]
fn omitted_layers_and_editor_keys_are_dropped_and_numbers_lead_back() {
    let map = layered();
    let exported = export(&map, Part::Whole, None);
    let text = String::from_utf8(exported.to_bytes()).unwrap();
    assert!(!text.contains("_tb_"));
    let written = check(&text).document;
    assert_eq!(classes(&written), ["worldspawn", "info_player_deathmatch", "func_group", "light"]);
    let last_crate = map.document.primitives().last().unwrap().0.into();
    assert_eq!(exported.object(2, Some(0)), Some(last_crate));
    assert_eq!(exported.object(3, None), Some(map.document.entities().last().unwrap().0.into()));

    let for_doom = export(&map, Part::Whole, Some(Dialect::Doom3));
    assert!(!classes(&for_doom.document).contains(&"func_group"));
    assert_eq!(for_doom.object(0, Some(6)), Some(last_crate));
}

#[test]
fn a_selected_leaf_brings_its_hinge_and_nothing_else() {
    let leaf = brush(CRATE, STONE) + &brush([0, 0, 0, 8, 8, 8], "common/origin");
    let map = check(&room("", &entity("func_door_rotating", &[], &leaf)));
    let selection = Selection::of([map.document.primitives().nth(6).unwrap().0]);
    let written = export(&map, Part::Selection(selection), None).document;
    assert_eq!(classes(&written), ["worldspawn", "func_door_rotating"]);
    assert_eq!(written.primitive_count(), 2);
    let nothing = Part::Selection(Selection::default());
    assert!(Export::new(&map.document, &map.game, &nothing, None).is_err());
}

#[test]
fn a_region_is_sealed_and_has_a_start_in_the_open() {
    let lights = ["100 100 200", "-200 0 64"].map(|at| entity("light", &[("origin", at)], ""));
    let map = check(&room(&brush(CRATE, STONE), &lights.concat()));
    let bounds = Aabb::new(DVec3::new(-20.5, -20.0, -8.0), DVec3::splat(220.0));
    for (wanted, is_used) in [(DVec3::new(150.0, 150.0, 40.0), true), (DVec3::splat(32.0), false)] {
        let region = Region { bounds, start: Some((wanted, 90.0)) };
        let written = check_as("quake3", export(&map, Part::Region(region), None).to_bytes());
        assert_eq!(written.codes(), [""; 0]);
        assert_eq!(classes(&written.document), ["worldspawn", "light", "info_player_deathmatch"]);
        assert_eq!(written.document.entities().last().unwrap().1.origin() == wanted, is_used);
    }
}

#[test]
fn mixed_syntax_is_written_in_one() {
    let valve = brush(CRATE, STONE).replace("0 0 0 0.5", "[ 1 1 0 0 ] [ 0 1 1 0 ] 0 0.5");
    let exported = export(&check(&room(&valve, "")), Part::Whole, None);
    assert_eq!(check_as("quake3", exported.to_bytes()).codes(), [""; 0]);
}
