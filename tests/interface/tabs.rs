//! Several maps open at once.

use std::fs;
use std::sync::Arc;

use egui::{Event, OutputCommand};
use tempfile::TempDir;

use crate::desk::Desk;

fn map(message: &str) -> String {
    format!("{{\n\"classname\" \"worldspawn\"\n\"message\" \"{message}\"\n}}\n")
}

/// `a.map` and `b.map`, as `jamb a.map b.map` opens them.
fn two_maps() -> Desk {
    let folder = TempDir::new().unwrap();
    for name in ["a", "b"] {
        fs::write(folder.path().join(format!("{name}.map")), map(name)).unwrap();
    }
    Desk::start_with(folder, &["a.map", "b.map"], None, false)
}

fn names(desk: &Desk) -> Vec<String> {
    desk.app().sessions.all().iter().map(|session| session.map.name()).collect()
}

fn edit_both(desk: &mut Desk) {
    desk.run("set message bee");
    desk.click("Show a.map");
    desk.run("set message ay");
}

#[test]
fn each_map_has_its_own_history_selection_and_camera_and_all_share_the_grid_and_the_game() {
    let mut desk = two_maps();
    assert_eq!(names(&desk), ["a.map", "b.map"]);
    ["box 0 0 0 64 64 64", "camera 1 2 3", "grid 32"].iter().for_each(|line| desk.run(line));
    desk.press("Ctrl+Tab");
    desk.press("Ctrl+Z");
    let editor = desk.app().editor();
    assert_eq!(desk.text(), map("a"));
    assert!(editor.selection().is_empty());
    assert_ne!(editor.views[0].camera.position.to_array(), [1.0, 2.0, 3.0]);
    assert_eq!(editor.grid().step, 32.0);

    desk.click("Show b.map");
    let editor = desk.app().editor();
    assert_eq!(editor.selection().objects().len(), 1);
    assert_eq!(editor.views[0].camera.position.to_array(), [1.0, 2.0, 3.0]);
    desk.press("Ctrl+Z");
    assert_eq!(desk.text(), map("b"));
    let [a, b] = desk.app().sessions.all() else { panic!("two maps are open") };
    assert!(Arc::ptr_eq(a.map.game(), b.map.game()));
}

#[test]
fn a_file_has_one_tab_however_it_is_spelt_and_no_other_map_is_saved_over_it() {
    let mut desk = two_maps();
    desk.run(&format!("open '{}'", desk.path("home/../a.map").display()));
    assert_eq!((names(&desk).len(), desk.text()), (2, map("a")));
    desk.run(&format!("save as '{}'", desk.path("b.map").display()));
    desk.click("Replace");
    assert!(desk.last_message().contains("open in another tab"), "{}", desk.last_message());
    assert_eq!(fs::read_to_string(desk.path("b.map")).unwrap(), map("b"));
}

#[test]
fn text_typed_in_one_map_stays_there_when_a_key_shows_another() {
    let mut desk = two_maps();
    desk.type_into("message", "typed");
    desk.press("Ctrl+Tab");
    assert_eq!(desk.text(), map("a"));
    desk.press("Ctrl+Tab");
    assert_eq!(desk.text(), map("typed"));
}

#[test]
fn a_door_is_pasted_into_another_game_in_that_maps_dialect_and_undone_there_alone() {
    let mut desk = Desk::after(&["box 0 0 0 64 8 96", "hinge 0 0 48"]);
    let source = desk.text();
    desk.harness.state_mut().run_line("copy").unwrap();
    desk.harness.step();
    let copied = desk.harness.output().platform_output.commands.iter().find_map(|it| match it {
        OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    });
    desk.run("new for game halflife");
    desk.press("Ctrl+Alt+V");
    desk.harness.event(Event::Paste(copied.unwrap()));
    desk.settle();
    assert_eq!(desk.app().editor().document().entity_count(), 2);
    assert!(desk.text().contains("[ 1 0 0 "), "{}", desk.text());
    assert_eq!(desk.text().matches(" ORIGIN ").count(), 6);
    desk.press("Ctrl+Z");
    assert_eq!(desk.app().editor().document().entity_count(), 1);
    desk.press("Ctrl+Tab");
    assert_eq!(desk.text(), source);
}

#[test]
fn closing_a_tab_asks_about_that_map_alone() {
    let mut desk = two_maps();
    edit_both(&mut desk);
    desk.click("Close b.map");
    assert_eq!(desk.app().dialog_title().as_deref(), Some("Save b.map?"));
    desk.click("Don't save");
    assert_eq!((names(&desk), desk.text()), (vec!["a.map".to_owned()], map("ay")));
    assert_eq!(fs::read_to_string(desk.path("b.map")).unwrap(), map("b"));
    desk.app().map().autosave().flush();
    assert_eq!(fs::read_dir(desk.path("home/recovery")).unwrap().count(), 1);
}

#[test]
fn quitting_asks_once_about_every_unsaved_map() {
    let mut desk = two_maps();
    edit_both(&mut desk);
    desk.press("Ctrl+Q");
    assert_eq!(desk.app().dialog_title().as_deref(), Some("Save 2 maps?"));
    desk.control("• a.map\n• b.map");
    desk.click("Save all");
    let saved = ["a.map", "b.map"].map(|name| fs::read_to_string(desk.path(name)).unwrap());
    assert_eq!(saved, [map("ay"), map("bee")]);
}

#[test]
fn after_a_kill_every_unsaved_map_is_offered_back() {
    let mut desk = two_maps();
    edit_both(&mut desk);
    let mut desk = desk.after_a_crash(2);
    desk.click("Restore all");
    let mut restored: Vec<_> = desk.app().sessions.all()[1..]
        .iter()
        .map(|it| (it.map.name(), it.map.editor().document().to_bytes(), it.map.has_unsaved_work()))
        .collect();
    restored.sort();
    let unsaved = |name: &str, message| (name.to_owned(), map(message).into_bytes(), true);
    assert_eq!(restored, [unsaved("a.map", "ay"), unsaved("b.map", "bee")]);
}

#[test]
fn a_change_on_disk_to_a_map_in_the_background_is_offered_when_it_is_shown() {
    let mut desk = two_maps();
    fs::write(desk.path("a.map"), map("theirs")).unwrap();
    desk.settle();
    assert_eq!(desk.app().dialog_title(), None);
    desk.click("Show a.map");
    desk.click("Reload");
    assert_eq!((names(&desk).len(), desk.text()), (2, map("theirs")));
}

#[test]
fn maps_without_a_file_have_names_of_their_own() {
    let mut desk = Desk::after(&["box 0 0 0 8 8 8"]);
    desk.press("Ctrl+N");
    assert_eq!(names(&desk), ["untitled.map", "untitled_2.map"]);
}
