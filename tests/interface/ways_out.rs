//! Every way out keeps the work, and keys go where the mapper meant them to.

use std::fs;

use egui::{Event, Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};

use crate::desk::Desk;

const MAP: &str = "{\n\"classname\" \"worldspawn\"\n\"message\" \"old\"\n}\n";

/// Asks as the desktop does, and returns the commands of that frame.
fn ask_to_close(desk: &mut Desk) -> Vec<ViewportCommand> {
    let viewport = desk.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    viewport.events.push(ViewportEvent::Close);
    desk.harness.step();
    let commands = desk.harness.output().viewport_output[&ViewportId::ROOT].commands.clone();
    desk.settle();
    commands
}

#[test]
fn closing_the_window_with_nothing_unsaved_asks_nothing() {
    let mut desk = Desk::with_map(MAP);
    assert!(ask_to_close(&mut desk).contains(&ViewportCommand::Close));
}

#[test]
fn text_that_is_still_being_typed_holds_up_closing_and_is_saved() {
    let mut desk = Desk::with_map(MAP);
    desk.type_into("message", "new");
    assert!(!ask_to_close(&mut desk).contains(&ViewportCommand::Close));
    assert_eq!(desk.app().dialog_title().as_deref(), Some("Save test.map?"));
    desk.click("Save");
    assert_eq!(fs::read_to_string(desk.path("test.map")).unwrap(), MAP.replace("old", "new"));
}

#[test]
fn a_new_key_that_is_still_being_typed_is_saved_and_holds_up_closing() {
    let mut desk = Desk::with_map(MAP);
    desk.type_into("New key", "author");
    desk.type_into("Value", "me");
    desk.press("Ctrl+S");
    assert!(fs::read_to_string(desk.path("test.map")).unwrap().contains("\"author\" \"me\""));

    desk.type_into("Value", "2026");
    desk.type_into("New key", "year");
    desk.press("Ctrl+W");
    assert_eq!(desk.app().dialog_title().as_deref(), Some("Save test.map?"));
    assert_eq!(desk.key("year"), Some("2026"));
}

#[test]
fn a_number_that_is_still_being_typed_is_saved() {
    let mut desk = Desk::with_map(MAP);
    desk.run("place light 0 0 0");
    desk.type_into("Origin X", "100");
    desk.press("Ctrl+S");
    assert_eq!(desk.key("origin"), Some("100 0 0"));
    assert_eq!(fs::read_to_string(desk.path("test.map")).unwrap(), desk.text());
}

#[test]
fn escape_gives_up_a_new_key() {
    let mut desk = Desk::with_map(MAP);
    desk.type_into("New key", "author");
    desk.type_into("Value", "me");
    desk.press("Escape");
    assert_eq!(desk.text(), MAP);
}

#[test]
fn typed_text_that_is_refused_holds_up_closing_and_says_why() {
    let mut desk = Desk::with_map(MAP);
    desk.type_into("message", "a \"quote\"");
    desk.press("Ctrl+W");
    assert_eq!(desk.app().map().name(), "test.map");
    assert!(desk.last_message().contains("message was not changed"), "{}", desk.last_message());
}

#[test]
fn a_wheel_that_selects_first_commits_what_is_typed() {
    let mut desk = Desk::with_map(MAP);
    desk.type_into("message", "new");
    desk.harness.event(Event::MouseWheel {
        unit: egui::MouseWheelUnit::Line,
        delta: egui::Vec2::Y,
        modifiers: Modifiers::COMMAND,
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
    });
    desk.settle();
    assert_eq!(desk.text(), MAP.replace("old", "new"));
}

fn tap(key: Key, modifiers: Modifiers) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: Some(key),
        pressed,
        repeat: false,
        modifiers,
    })
}

/// As a keyboard sends them: each key, with its letter.
fn typing(text: &str) -> Vec<Event> {
    let letter = |letter: char| {
        let [down, up] = tap(Key::from_name(&letter.to_string()).unwrap(), Modifiers::NONE);
        [down, Event::Text(letter.into()), up]
    };
    text.chars().flat_map(letter).collect()
}

#[test]
fn keys_typed_straight_after_the_palettes_shortcut_go_into_the_palette() {
    let mut events = Vec::from(tap(Key::P, Modifiers::COMMAND | Modifiers::SHIFT));
    events.extend(typing("hollow 4"));
    events.extend(tap(Key::Enter, Modifiers::NONE));
    events.extend(typing("h"));
    // All within one slow frame, then spread over more and more quick ones.
    for events_in_a_frame in [events.len(), 7, 3, 1] {
        let mut desk = Desk::after(&["box 0 0 0 64 64 64"]);
        for chunk in events.chunks(events_in_a_frame) {
            desk.harness.input_mut().events.extend_from_slice(chunk);
            desk.harness.step();
        }
        desk.settle();
        let editor = desk.app().editor();
        assert_eq!(desk.app().dialog_title(), None);
        assert_eq!(editor.document().primitive_count(), 6, "{events_in_a_frame} a frame");
        // The H after Enter is a shortcut again.
        assert_eq!(editor.visibility().hidden.len(), 6, "{events_in_a_frame} a frame");
    }
}
