//! NetRadiant-custom's layers and DarkRadiant's selection groups.

use egui::{Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::Queryable;

use crate::desk::Desk;

fn row(desk: &Desk, name: &str) -> Pos2 {
    desk.harness.get_by_role_and_label(Role::TreeItem, name).rect().center()
}

fn drag_row(desk: &mut Desk, from: &str, to: &str) {
    let [from, to] = [from, to].map(|name| row(desk, name));
    desk.pointer(PointerButton::Primary, Modifiers::NONE, &[from, from.lerp(to, 0.5), to, to]);
}

fn row_menu(desk: &mut Desk, name: &str, item: &str) {
    desk.pointer(PointerButton::Secondary, Modifiers::NONE, &[row(desk, name)]);
    desk.click(item);
}

/// Each light has a name, and the layer that a marker before it names, if it has one.
fn layered(definitions: &[&str], lights: &[(&str, Option<u32>)]) -> String {
    let mut text = String::from_iter(definitions.iter().map(|it| format!("//@$& layerdef {it}\n")));
    text += "// entity 0\n{\n\"classname\" \"worldspawn\"\n}\n";
    for ((name, layer), number) in lights.iter().zip(1..) {
        text += &format!("// entity {number}\n");
        text.extend(layer.map(|layer| format!("//@$& layer {layer}\n")));
        text += &format!("{{\n\"classname\" \"light\"\n\"targetname\" \"{name}\"\n}}\n");
    }
    text
}

#[test]
fn netradiants_layers_are_edited_in_the_outliner_and_renumbered_in_the_file() {
    let layers = [r#""Base" -1 0 0 0"#, r#""Roof" -1 255 0 0 later"#, r#""Yard" -1 0 0 0"#];
    let text = layered(&layers, &[("a", Some(1)), ("b", None), ("c", Some(2))]);
    let mut desk = Desk::with_map(&text);
    desk.pointer(PointerButton::Primary, Modifiers::NONE, &[row(&desk, "Roof")]);
    assert_eq!(desk.selected_count(), 2);
    desk.click("Hide Roof");
    desk.press("Ctrl+A");
    assert_eq!(desk.selected_count(), 1);
    assert!(!desk.app().editor().history().is_modified(), "hiding is no part of the map");
    desk.click("Show Roof");
    desk.run("select none");

    drag_row(&mut desk, "Yard", "Base");
    drag_row(&mut desk, "a", "Base");
    row_menu(&mut desk, "Roof", "Rename");
    desk.type_text("Top floor");
    desk.press("Enter");
    let layers = [layers[0], r#""Yard" 0 0 0 0"#, r#""Top floor" -1 255 0 0 later"#];
    assert_eq!(desk.text(), layered(&layers, &[("a", None), ("b", Some(2)), ("c", Some(1))]));

    row_menu(&mut desk, "Yard", "Remove, keeping its contents");
    let layers = [layers[0], layers[2]];
    assert_eq!(desk.text(), layered(&layers, &[("a", None), ("b", Some(1)), ("c", Some(0))]));
    desk.click("New NetRadiant layer");
    desk.run("place light 0 0 0");
    assert!(desk.text().contains("// entity 4\n//@$& layer 2\n{"), "{}", desk.text());
    (0..6).for_each(|_| desk.press("Ctrl+Z"));
    assert_eq!(desk.text(), text);
}

#[test]
fn a_click_takes_the_outermost_selection_group_and_a_double_click_one_member() {
    let folder = tempfile::TempDir::new().unwrap();
    let light =
        |x| format!("{{\n\"classname\" \"light\"\n\"name\" \"l{x}\"\n\"origin\" \"{x} 0 0\"\n}}\n");
    let lights = String::from_iter([-96, -32, 32, 96].map(light));
    let map = format!("Version 2\n{{\n\"classname\" \"worldspawn\"\n}}\n{lights}");
    let records = "DarkRadiant Map Information File Version 2 { \
        SelectionGroups { SelectionGroup 7 { \"\" } SelectionGroup 2 { \"\" } } \
        SelectionGroupNodeMapping { Node { ( 1 ) ( 7 2 ) } Node { ( 2 ) ( 7 2 ) } Node { ( 3 ) ( 2 ) } } }";
    std::fs::write(folder.path().join("test.map"), map).unwrap();
    std::fs::write(folder.path().join("test.darkradiant"), records).unwrap();
    let mut desk = Desk::start(folder, Some("test.map"), None, false);
    desk.run("camera 0 -300 60 90 10");
    let mut count_after = |modifiers, x: f64, clicks| {
        desk.pass(1.0);
        let pos = desk.at([x, 0.0, 0.0]);
        let button = PointerButton::Primary;
        desk.harness.event(egui::Event::ModifiersChanged(modifiers));
        desk.harness.hover_at(pos);
        for pressed in [true, false].repeat(clicks) {
            desk.harness.event(egui::Event::PointerButton { pos, button, pressed, modifiers });
        }
        desk.settle();
        desk.selected_count()
    };
    assert_eq!(count_after(Modifiers::NONE, -96.0, 1), 3);
    assert_eq!(count_after(Modifiers::COMMAND, 96.0, 1), 4);
    assert_eq!(count_after(Modifiers::COMMAND, 32.0, 1), 1);
    assert_eq!(count_after(Modifiers::NONE, -32.0, 2), 1);
    assert_eq!(desk.key("name"), Some("l-32"));
}
