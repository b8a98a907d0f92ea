//! Game set-up, changes on disk, and recovery.

use std::fs;

use jamb_assets::materials::Image;
use jamb_workspace::Settings;

use crate::desk::Desk;

fn map(message: &str) -> String {
    format!("{{\n\"classname\" \"worldspawn\"\n\"message\" \"{message}\"\n}}\n")
}

fn put(desk: &Desk, name: &str, content: impl AsRef<[u8]>) {
    fs::create_dir_all(desk.path(name).parent().unwrap()).unwrap();
    fs::write(desk.path(name), content).unwrap();
}

fn picture(side: u32) -> Vec<u8> {
    Image::from_fn(side, side, |_, _| [255; 4]).to_tga().unwrap()
}

fn wait_for_dialog(desk: &mut Desk, title: &str) {
    desk.wait_until(|desk| desk.app().dialog_title().as_deref() == Some(title));
    desk.settle();
}

#[test]
fn the_set_up_takes_a_whole_install_and_its_textures_and_definitions_then_reload() {
    let mut desk = Desk::with_map(map(""));
    put(&desk, "игра/baseq2/textures/my/wall.tga", picture(8));
    put(&desk, "my.fgd", "@PointClass = peg []");
    desk.menu(&["File", "Game set-up…"]);
    desk.click("Quake II");
    for (button, path) in [("Add a folder…", "игра"), ("Add a .def, .ent or .fgd…", "my.fgd")]
    {
        desk.click(button);
        desk.fill("Path", desk.path(path).to_str().unwrap());
    }
    desk.click("Apply");
    desk.wait_until(|desk| desk.app().editor().game().profile.name == "quake2");

    let mut desk = desk.restart(Some("test.map"));
    let game = desk.app().editor().game().clone();
    assert_eq!((&*game.profile.name, game.materials.size("my/wall")), ("quake2", [8, 8]));
    assert_eq!(fs::read_to_string(desk.path("test.map")).unwrap(), map(""));

    put(&desk, "игра/baseq2/textures/my/wall.tga", picture(32));
    desk.wait_until(|desk| desk.app().editor().game().materials.size("my/wall") == [32, 32]);
    put(&desk, "my.fgd", "@PointClass = nail []");
    desk.wait_until(|desk| desk.app().editor().game().definitions.class("nail").is_some());
}

#[test]
fn a_new_map_keeps_the_game_that_was_chosen_for_it() {
    let mut desk = Desk::after(&[]);
    desk.press("Ctrl+Shift+N");
    desk.click("World of Padman");
    desk.click("Create");
    desk.run(&format!("save as '{}'", desk.path("a.map").display()));
    let mut desk = desk.restart(Some("a.map"));
    assert_eq!(desk.app().editor().game().profile.name, "padman");
    desk.press("Ctrl+N");
    assert_eq!(desk.app().editor().game().profile.name, "padman");
}

#[test]
fn an_outside_change_is_offered_and_never_overwritten_unasked() {
    let mut desk = Desk::with_map(map("first"));
    put(&desk, "test.map", map("second"));
    wait_for_dialog(&mut desk, "test.map has changed on disk");
    desk.click("Reload");
    assert_eq!((desk.text(), desk.app().map().has_unsaved_work()), (map("second"), false));

    desk.run("set message mine");
    put(&desk, "test.map", map("theirs"));
    wait_for_dialog(&mut desk, "test.map has changed on disk");
    desk.press("Enter");
    desk.press("Ctrl+S");
    assert_eq!(fs::read_to_string(desk.path("test.map")).unwrap(), map("theirs"));
    desk.click("Overwrite");
    assert_eq!(fs::read_to_string(desk.path("test.map")).unwrap(), map("mine"));
}

#[test]
fn a_failed_save_leaves_the_file_whole_and_the_map_unsaved() {
    let mut desk = Desk::with_map(map("old"));
    let mut permissions = fs::metadata(desk.path("test.map")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("test.map"), permissions).unwrap();
    desk.run("set message new");
    desk.press("Ctrl+S");
    assert_eq!(desk.app().dialog_title().as_deref(), Some("The map was not saved"));
    assert_eq!(fs::read_to_string(desk.path("test.map")).unwrap(), map("old"));
    assert!(desk.app().map().has_unsaved_work());
}

#[test]
fn recovered_work_survives_a_second_crash_and_spares_a_file_that_changed_since() {
    let mut desk = Desk::with_map(map("saved"));
    desk.run("set message unsaved");
    let mut desk = desk.after_a_crash(1);
    desk.click("Restore");
    let mut desk = desk.after_a_crash(1);
    put(&desk, "test.map", map("later"));
    desk.click("Restore");
    assert_eq!((desk.text(), desk.app().map().name()), (map("unsaved"), "test.map".into()));
    desk.press("Ctrl+S");
    assert_eq!(fs::read_to_string(desk.path("test.map")).unwrap(), map("later"));
}

#[test]
fn an_unnamed_map_comes_back_with_its_game_and_its_script_until_it_is_given_up() {
    let mut desk = Desk::after(&["new for game darkmod", "script create"]);
    let script = desk.app().map().scripts.main().unwrap().text.clone();
    desk = desk.after_a_crash(1);
    desk.click("Restore");
    assert_eq!(desk.app().editor().game().profile.name, "darkmod");
    assert_eq!(desk.app().map().scripts.main().unwrap().text, script);

    desk.press("Ctrl+Q");
    desk.click("Don't save");
    let desk = desk.restart(None);
    assert_eq!(fs::read_dir(desk.path("home/recovery")).unwrap().count(), 0);
}

#[test]
fn damaged_maps_and_settings_are_explained() {
    let desk = Desk::with_map(map("a").replace("\"a\"", "\"a"));
    assert_eq!(desk.app().dialog_title().as_deref(), Some("Part of test.map could not be read"));
    desk.control("Line 3, column 1: expected a key and its value");

    let Desk { harness, folder } = desk;
    drop(harness);
    fs::write(folder.path().join("home/settings.toml"), "theme = [").unwrap();
    let desk = Desk::start(folder, None, Some("quake3"), false);
    desk.control("settings.toml.1.bak");
    assert_eq!(desk.app().settings.theme, Settings::default().theme);
}

#[test]
fn a_map_whose_textures_are_missing_points_to_the_set_up() {
    let mut desk = Desk::after(&["new for game reaction", "box 0 0 0 64 64 64 own/wall"]);
    assert!(!desk.has("Set up the game…"));
    desk.run(&format!("save as '{}'", desk.path("a.map").display()));
    let mut desk = desk.restart(Some("a.map"));
    desk.click("Set up the game…");
    assert_eq!(desk.app().dialog_title().as_deref(), Some("Game set-up"));
}

#[test]
fn a_click_counts_however_long_its_frames_take() {
    let mut desk = Desk::after(&["game"]);
    let (pos, button) = (desk.control("Cancel").rect().center(), egui::PointerButton::Primary);
    desk.harness.hover_at(pos);
    for pressed in [true, false] {
        let modifiers = egui::Modifiers::NONE;
        desk.harness.event(egui::Event::PointerButton { pos, button, pressed, modifiers });
        desk.pass(1.0);
    }
    assert_eq!(desk.app().dialog_title(), None);
}
