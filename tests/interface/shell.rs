//! Menus, the palette, keys and panels.

use std::collections::{BTreeMap, BTreeSet};

use jamb::command_table;
use jamb_tools::keymap::{Chord, Keymap};

use crate::desk::Desk;

#[test]
fn names_are_unique_and_every_default_key_is_real_and_clashes_with_none() {
    let table = command_table();
    let mut names = BTreeSet::new();
    for about in table.entries().map(|entry| entry.about()) {
        assert!(names.insert(about.name), "two commands are called {}", about.name);
        for chord in about.keys.iter().map(|chord| chord.parse::<Chord>().unwrap()) {
            let name = egui::Key::from_name(&chord.key).map(egui::Key::name);
            assert_eq!(name, Some(chord.key.as_str()), "in {}", about.name);
        }
    }
    assert_eq!(Keymap::new(&table, &BTreeMap::new()).0.clashes(&table), []);
}

/// The harness fails on any control without a name, and on any character that the fonts lack.
#[test]
fn every_menu_and_panel_can_be_shown() {
    let mut desk = Desk::sample();
    let table = command_table();
    let abouts = || table.entries().map(|entry| entry.about());
    let plain = abouts().filter(|about| !about.menu.is_empty() && !about.menu.contains('/'));
    for (menu, about) in BTreeMap::from_iter(plain.map(|about| (about.menu, about))) {
        desk.menu(&[menu]);
        assert!(desk.has(about.label) || desk.has(&format!("{}…", about.label)), "{about:?}");
        desk.press("Escape");
    }
    for entry in table.entries().filter(|entry| entry.about().name.starts_with("panel ")) {
        let name = entry.about().name;
        let was_showing = desk.harness.state_mut().is_checked(name).unwrap();
        desk.run(name);
        assert_eq!(desk.harness.state_mut().is_checked(name), Some(!was_showing), "{name}");
    }
}

#[test]
fn the_palette_finds_a_command_by_its_words_and_takes_arguments() {
    let mut desk = Desk::after(&["box 0 0 0 64 64 64"]);
    desk.press("Ctrl+Shift+P");
    desk.type_text("move by");
    desk.press("Enter");
    desk.type_text("16 0 up");
    desk.press("Enter");
    assert!(desk.has("`up` is not a number; write `translate X Y Z`"));
    desk.fill("Type a command", "translate 16 0 0");
    assert_eq!(desk.app().dialog_title(), None);
    assert_eq!(desk.app().editor().selection_bounds().unwrap().min.x, 16.0);
}

#[test]
fn a_refused_key_says_why() {
    let mut desk = Desk::after(&[]);
    desk.press("O");
    assert!(desk.last_message().contains("Refused"), "{}", desk.last_message());
}

#[test]
fn a_click_on_a_material_paints_the_selection() {
    let mut desk = Desk::after(&["box 0 0 0 64 64 64"]);
    desk.type_into("Search materials", "common/caulk");
    desk.click("common/caulk");
    assert_eq!(desk.text().matches("common/caulk").count(), 6);
}

#[test]
fn the_theme_and_the_open_panels_are_remembered() {
    let mut desk = Desk::after(&[]);
    desk.menu(&["Window", "Light theme"]);
    desk.menu(&["Window", "Materials"]);
    assert_eq!(desk.harness.ctx.theme(), egui::Theme::Light);
    assert!(!desk.has("Search materials"));
    let desk = desk.restart(None);
    assert!(!desk.has("Search materials"));
    assert!(desk.has("REVERSE"));
    assert_eq!(desk.app().settings.theme, "light");
}

#[test]
fn the_welcome_leads_to_a_sample_and_goes_at_the_first_edit() {
    let mut desk = Desk::sample();
    desk.click("Scripted vault, for Doom 3");
    assert_eq!(desk.app().editor().game().profile.name, "doom3");
    desk.menu(&["Help", "Welcome"]);
    assert!(desk.has("Welcome to Jamb"));
    desk.run("box 0 0 0 16 16 16");
    assert!(!desk.has("Welcome to Jamb"));
}

#[test]
fn the_shortcut_sheet_is_searched_by_what_a_key_does() {
    let mut desk = Desk::after(&[]);
    desk.press("F1");
    desk.type_text("palette");
    assert!(desk.has("Ctrl+Shift+P") && !desk.has("Ctrl+Z"));
}

#[test]
fn the_tab_in_front_has_a_button_that_closes_it() {
    let mut desk = Desk::after(&["panel entity", "panel face"]);
    assert!(desk.has("Search materials"));
    desk.click("Close");
    assert!(!desk.has("Search materials"));
}
