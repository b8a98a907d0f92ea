//! The outliner, the entity and prefab browsers, and the menu of a right click.

use egui::{Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::Queryable;
use glam::DVec3;
use jamb_document::hierarchy;

use crate::desk::Desk;

const FLOOR: &[&str] = &["box -256 -256 -16 256 256 0", "select none"];

fn selected(desk: &Desk) -> usize {
    desk.app().editor().selection().objects().len()
}

fn drag_between(desk: &mut Desk, from: Pos2, to: Pos2) {
    desk.pointer(PointerButton::Primary, Modifiers::NONE, &[from, from.lerp(to, 0.5), to, to]);
}

fn row(desk: &Desk, name: &str) -> Pos2 {
    desk.harness.get_by_role_and_label(egui::Role::TreeItem, name).rect().center()
}

#[test]
fn a_class_dragged_into_the_view_rests_where_it_is_dropped() {
    let mut desk = Desk::after(FLOOR);
    desk.run("panel entities");
    desk.type_into("Search classes", "player_start");
    let (tile, before) = (desk.control("info_player_start").rect().center(), desk.text());
    let (floor, outside) =
        (desk.at([64.0, 32.0, 0.0]), desk.control("Search classes").rect().center());
    desk.pointer(PointerButton::Primary, Modifiers::NONE, &[tile, floor, floor, outside, outside]);
    assert_eq!(desk.text(), before, "one that is carried out of the view again is not placed");
    drag_between(&mut desk, tile, floor);
    assert_eq!(desk.key("origin"), Some("64 32 24"));
    desk.run("undo");
    assert_eq!(desk.text(), before);
}

#[test]
fn a_saved_prefab_comes_back_as_a_group_with_fresh_names() {
    let mut desk = Desk::after(FLOOR);
    for line in ["prefab place 'button door' 0 0 0", "prefab save My door", "select none"] {
        desk.run(line);
    }
    assert!(desk.path("home/prefabs/My door.map").is_file());
    let (tile, floor) = (desk.control("My door").rect().center(), desk.at([0.0, 128.0, 0.0]));
    drag_between(&mut desk, tile, floor);
    let editor = desk.app().editor();
    assert_eq!(hierarchy::containers(editor.document()).count(), 2);
    assert_eq!(editor.selection_bounds().unwrap().center().with_y(0.0), DVec3::Z * 64.0);
    let values = |key| Vec::from_iter(editor.document().entities().filter_map(|it| it.1.get(key)));
    assert_eq!(values("target"), ["func_door_rotating_1", "func_door_rotating_2"]);
    assert_eq!(values("targetname"), values("target"));
    assert!(desk.harness.state_mut().run_line("prefab save ../up").is_err());
}

#[test]
fn the_outliner_finds_selects_and_moves_things_between_layers() {
    let mut desk = Desk::after(&["place light 0 0 0", "set targetname lamp", "box 0 0 0 8 8 8"]);
    desk.press("Slash");
    desk.type_text("targetname=la");
    assert!(desk.has("1 found"));
    desk.press("Enter");
    assert_eq!(desk.key("targetname"), Some("lamp"));
    desk.type_into("Find", " ");
    desk.click("New layer");
    desk.click("Unfold Default layer");
    let (lamp, layer) = (row(&desk, "lamp"), row(&desk, "Layer 1"));
    drag_between(&mut desk, lamp, layer);
    assert_eq!(desk.key("_tb_layer"), Some("1"));
    desk.click("Hide Layer 1");
    desk.click("Omit Layer 1 from export");
    assert_eq!(selected(&desk), 0);
    desk.pointer(PointerButton::Secondary, Modifiers::NONE, &[row(&desk, "Layer 1")]);
    desk.click("Rename");
    desk.type_text("Lights");
    desk.press("Enter");
    for pair in ["name\" \"Lights", "layer_hidden\" \"1", "layer_omit_from_export\" \"1"] {
        assert!(desk.text().contains(&format!("\"_tb_{pair}\"")), "{pair}");
    }
}

#[test]
fn the_status_bar_counts_what_is_hidden_and_brings_it_back() {
    let mut desk = Desk::after(&["box 0 0 0 64 64 64"]);
    desk.press("H");
    desk.click_at([32.0, 32.0, 64.0]);
    assert_eq!(selected(&desk), 0);
    desk.click("1 hidden");
    desk.click_at([32.0, 32.0, 64.0]);
    assert_eq!(selected(&desk), 1);
}

#[test]
fn a_right_click_on_an_entity_moves_the_selected_brushes_into_it() {
    let mut desk = Desk::after(&["box 0 0 0 64 64 64", "make func_door", "box 96 0 0 128 8 8"]);
    desk.pointer(PointerButton::Secondary, Modifiers::NONE, &[desk.at([32.0, 32.0, 64.0])]);
    desk.click("Move the brushes into this func_door");
    assert_eq!(desk.key("classname"), Some("func_door"));
}

#[test]
fn darkradiants_layers_are_edited_in_the_outliner_and_saved_with_the_map() {
    let folder = tempfile::TempDir::new().unwrap();
    let light = |name| format!("{{\n\"classname\" \"light\"\n\"name\" \"{name}\"\n}}\n");
    let map =
        format!("Version 2\n{{\n\"classname\" \"worldspawn\"\n}}\n{}{}", light("a"), light("b"));
    let records = "DarkRadiant Map Information File Version 2 { Layers { Layer 1 { Lamps } \
                   Layer 2 { Hall } } NodeToLayerMapping { Node { 0 } Node { 1 } Node { 2 } } }";
    std::fs::write(folder.path().join("test.map"), map).unwrap();
    std::fs::write(folder.path().join("test.darkradiant"), records).unwrap();
    let mut desk = Desk::start(folder, Some("test.map"), None, false);

    desk.pointer(PointerButton::Primary, Modifiers::NONE, &[row(&desk, "Lamps")]);
    assert_eq!(desk.key("name"), Some("a"));
    desk.click("New set of the selection");
    let lamps = row(&desk, "Lamps");
    let hall = row(&desk, "Hall");
    drag_between(&mut desk, lamps, hall);
    desk.click("Hide Hall");
    assert_eq!(selected(&desk), 0, "the layer inside it is hidden too");
    desk.click("Show Hall");
    let light = row(&desk, "b");
    let default = row(&desk, "Default");
    drag_between(&mut desk, light, default);
    desk.pointer(PointerButton::Secondary, Modifiers::NONE, &[row(&desk, "Hall")]);
    desk.click("Rename");
    desk.type_text("House");
    desk.press("Enter");
    desk.run("save");

    let saved = std::fs::read_to_string(desk.path("test.darkradiant")).unwrap();
    let set = "{ \"Set1\" }  { ( 1 )  }";
    for part in ["Layer 2 { House }", "Layer 1 Parent { 2 }", "Node { 0 } // entity (b)", set] {
        assert!(saved.contains(part), "{part} in {saved}");
    }
}
