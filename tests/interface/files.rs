//! Opening, saving and closing.

use std::fs;

use egui::{ViewportCommand, ViewportEvent, ViewportId};

use crate::desk::Desk;

const MAP: &str = "// mine\r\n{\r\n\"classname\"   \"worldspawn\"\r\n\"message\" \"old\"\r\n}";

#[test]
fn saving_while_typing_keeps_what_was_typed_and_changes_nothing_else() {
    let mut desk = Desk::with_map(MAP);
    desk.type_into("message", "new");
    desk.press("Ctrl+S");
    assert_eq!(fs::read_to_string(desk.path("test.map")).unwrap(), MAP.replace("old", "new"));
    assert!(!desk.app().editor().history().is_modified());
}

#[test]
fn an_unnamed_map_asks_for_a_name_and_is_then_among_the_recent_files() {
    let mut desk = Desk::after(&["box 0 0 0 64 64 64"]);
    desk.press("Ctrl+S");
    desk.fill("Path", desk.path("room").to_str().unwrap());
    let saved = fs::read_to_string(desk.path("room.map")).unwrap();
    assert_eq!(saved, desk.text());
    let mut desk = desk.restart(None);
    desk.menu(&["File", "Open recent", "room.map"]);
    assert_eq!(desk.text(), saved);
}

#[test]
fn save_as_asks_before_it_replaces_a_file() {
    let mut desk = Desk::with_map(MAP);
    fs::write(desk.path("other.map"), "precious").unwrap();
    desk.press("Ctrl+Shift+S");
    desk.fill("Path", "other");
    desk.click("Cancel");
    assert_eq!(fs::read_to_string(desk.path("other.map")).unwrap(), "precious");
}

#[test]
fn closing_a_map_asks_about_unsaved_work() {
    let mut desk = Desk::with_map(MAP);
    desk.run("set message edited");
    desk.press("Ctrl+W");
    desk.click("Cancel");
    assert!(desk.text().contains("edited"));
    desk.press("Ctrl+W");
    desk.click("Save");
    assert!(fs::read_to_string(desk.path("test.map")).unwrap().contains("edited"));
    assert_eq!(desk.app().map().name(), "untitled.map");
}

#[test]
fn closing_the_window_with_unsaved_work_is_held_up() {
    let mut desk = Desk::after(&["box 0 0 0 64 64 64"]);
    let viewport = desk.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    viewport.events.push(ViewportEvent::Close);
    desk.harness.step();
    let output = &desk.harness.output().viewport_output[&ViewportId::ROOT];
    assert!(output.commands.contains(&ViewportCommand::CancelClose));
    desk.settle();
    assert_eq!(desk.app().dialog_title().as_deref(), Some("Save untitled.map?"));
}

#[test]
fn a_file_that_is_no_map_is_refused_and_the_open_map_stays() {
    let mut desk = Desk::with_map(MAP);
    fs::write(desk.path("photo.map"), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").unwrap();
    desk.press("Ctrl+O");
    desk.click("photo.map");
    desk.click("Open");
    assert_eq!(desk.app().dialog_title().as_deref(), Some("photo.map was not opened"));
    assert_eq!(desk.text(), MAP);
}

#[test]
fn a_dropped_map_is_opened_beside_unsaved_work() {
    #[derive(Debug)]
    struct Dropped(std::path::PathBuf);
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &std::path::Path {
            &self.0
        }
        fn bytes(&self) -> Result<Vec<u8>, String> {
            fs::read(&self.0).map_err(|cause| cause.to_string())
        }
    }
    let mut desk = Desk::after(&["box 0 0 0 64 64 64"]);
    let path = desk.path("dropped.map");
    fs::write(&path, MAP).unwrap();
    desk.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path)));
    desk.settle();
    assert!(desk.app().sessions.all()[0].map.has_unsaved_work());
    assert_eq!((desk.app().map().name().as_str(), desk.text().as_str()), ("dropped.map", MAP));
}

#[test]
fn a_typed_path_replaces_no_file_unasked_and_never_the_map() {
    let mut desk = Desk::with_map(MAP);
    ["box 0 0 0 64 8 96", "hinge 0 0 48", "swing"].iter().for_each(|line| desk.run(line));
    desk.run(&format!("run save '{}'", desk.path("test.map").display()));
    desk.click("Replace");
    assert!(desk.last_message().contains("it is the map itself"), "{}", desk.last_message());
    assert_eq!(fs::read_to_string(desk.path("test.map")).unwrap(), MAP);

    desk.run(&format!("save as '{}'", desk.path("copy").display()));
    assert_eq!(fs::read_to_string(desk.path("copy.map")).unwrap(), desk.text());
}

#[test]
fn the_save_browser_makes_a_folder_or_says_why_not() {
    let mut desk = Desk::with_map(MAP);
    desk.press("Ctrl+Shift+S");
    desk.click("New folder");
    desk.type_text("test.map");
    desk.press("Enter");
    desk.control("test.map: ");
    desk.click("New folder");
    desk.type_text("drafts");
    desk.press("Enter");
    desk.fill("Path", "copy");
    assert_eq!(fs::read_to_string(desk.path("drafts/copy.map")).unwrap(), MAP);
}
