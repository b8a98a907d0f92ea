//! The material browser, the face inspector, the UV editor and the patch controls.

use egui::{Modifiers, PointerButton, Role, vec2};
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use crate::desk::Desk;

#[test]
fn the_inspector_changes_only_the_number_that_was_touched() {
    let mut desk = Desk::after(&[
        "box 0 0 0 64 64 64",
        "select face 0 0 2",
        "texture set shift-x 5",
        "select add face 0 0 3",
    ]);
    desk.press("Ctrl+3");
    desk.fill("Scale Y", "0,25");
    desk.click("Increase shift x");
    assert!(
        [" 21 0 0 0.5 0.25", " 16 0 0 0.5 0.25"].iter().all(|it| desk.text().contains(it)),
        "{}",
        desk.text()
    );
    desk.fill("Rotation", "steep");
    assert!(desk.last_message().contains("not a number"));
    desk.click("detail");
    assert_eq!(desk.text().matches(" 134217728 ").count(), 6);
    desk.fill("Repeats across", "2");
    desk.click("Both");
    let size = f64::from(desk.app().editor().game().materials.size("jamb/stone_blocks")[0]);
    assert_eq!(desk.text().matches(&format!(" 0 {} {} ", 32.0 / size, 64.0 / size)).count(), 2);
}

#[test]
fn a_drag_in_the_uv_editor_is_one_step() {
    let mut desk = Desk::after(&["box 0 0 0 96 64 48", "select face 0 0 2", "panel face"]);
    let (before, start) = (desk.text(), desk.control("Texture on the surface").rect().center());
    desk.pointer(
        PointerButton::Primary,
        Modifiers::NONE,
        &[start, start + vec2(20.0, 0.0), start + vec2(40.0, 0.0)],
    );
    assert_ne!(desk.text(), before);
    desk.press("Ctrl+Z");
    assert_eq!(desk.text(), before);
}

#[test]
fn ten_thousand_materials_are_filtered_and_only_those_in_view_are_drawn() {
    let folder = TempDir::new().unwrap();
    let shaders = (0..10_000).map(|it| format!("textures/set{}/wall_{it}\n{{\n}}\n", it / 100));
    std::fs::create_dir_all(folder.path().join("base/scripts")).unwrap();
    std::fs::write(folder.path().join("base/scripts/many.shader"), shaders.collect::<String>())
        .unwrap();
    let profile = folder.path().join("many.toml");
    let text = format!(
        "extends = 'quake3'\n[assets]\nbase_folders = ['base']\ninstall_folders = ['{}']",
        folder.path().display()
    );
    std::fs::write(&profile, text).unwrap();
    let mut desk = Desk::start(folder, None, profile.to_str(), false);
    let tiles = |desk: &Desk| desk.harness.query_all_by_label_contains("/wall_").count();

    desk.type_into("Search materials", "WALL");
    assert!((1..40).contains(&tiles(&desk)), "{}", tiles(&desk));
    desk.click("set1/");
    desk.type_into("Search materials", "77 wall");
    assert!(tiles(&desk) == 1 && desk.has("set1/wall_177"));
    desk.type_into("Search materials", "wall");
    desk.run("box 0 0 0 8 8 8 SET1/wall_150");
    desk.click("In use");
    assert!(tiles(&desk) == 1 && desk.has("SET1/wall_150"));
    desk.run("undo");
    assert!(desk.has("No material matches."));
}

#[test]
fn the_dialog_replaces_in_the_whole_map_or_says_why_not() {
    let mut desk = Desk::after(&["box 0 0 0 8 8 8", "box 8 0 0 16 8 8"]);
    desk.menu(&["Texture", "Find and replace material…"]);
    desk.click("Replace");
    assert!(desk.harness.query_by_label_contains("cannot be empty").is_some());
    desk.click("In the whole map");
    desk.fill("Replace with", "jamb/brick");
    assert_eq!((desk.text().matches("jamb/brick").count(), desk.app().dialog_title()), (12, None));
}

#[test]
fn a_selected_patch_has_spin_boxes_for_its_rows_and_columns() {
    let mut desk = Desk::after(&["box 0 0 0 64 64 8"]);
    assert!(desk.harness.query_by_role_and_label(Role::TextInput, "Rows").is_none());
    desk.press("Shift+P");
    desk.click("Add columns");
    desk.fill("Rows", "7");
    assert!(desk.text().contains("( 5 7 0 0 0 )"));
}

#[test]
fn a_patch_takes_the_numbers_of_a_face() {
    let mut desk = Desk::after(&["box 0 0 0 128 16 64", "patch flat", "patch natural"]);
    desk.press("Ctrl+3");
    let shown = |desk: &Desk| {
        ["Shift X", "Shift Y", "Scale X", "Scale Y", "Rotation"]
            .map(|name| desk.harness.get_by_role_and_label(Role::TextInput, name).value().unwrap())
    };
    assert_eq!(shown(&desk), ["0", "0", "0.5", "0.5", "0"]);
    let natural = desk.text();
    for (name, value) in [("Scale X", "0.25"), ("Rotation", "30"), ("Shift Y", "12")] {
        desk.fill(name, value);
    }
    desk.click("Increase scale y");
    assert_eq!(shown(&desk), ["0", "12", "0.25", "0.625", "30"]);
    assert_ne!(desk.text(), natural);
}

#[test]
fn folders_unfold_and_favourites_are_kept() {
    let folder = TempDir::new().unwrap();
    let names = ["town/roof/slate", "town/roof/thatch", "town/cobbles", "wild/moss"];
    let shaders = String::from_iter(names.map(|name| format!("textures/{name}\n{{\n}}\n")));
    for (name, text) in
        [("scripts/a.shader", &*shaders), ("maps/a.map", "{\n\"classname\" \"worldspawn\"\n}\n")]
    {
        let path = folder.path().join("baseq3").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let mut desk = Desk::start(folder, Some("baseq3/maps/a.map"), None, false);
    let listed = |desk: &Desk| names.map(|name| desk.has(name));
    desk.click("town/");
    assert_eq!((listed(&desk), desk.has("town/roof/")), ([true, true, true, false], false));
    desk.click("Unfold town/");
    desk.click("town/roof/");
    assert_eq!(listed(&desk), [true, true, false, false]);
    desk.control("town/roof/thatch").hover();
    desk.settle();
    desk.click("Favourite");

    let mut desk = desk.restart(Some("baseq3/maps/a.map"));
    desk.click("Favourites");
    assert_eq!(listed(&desk), [false, true, false, false]);
    assert!(desk.has("town/") && !desk.has("wild/"), "the tree has only folders with a match");
}
