//! The inspector's fields and flags.

use egui::{Modifiers, PointerButton, vec2};

use crate::desk::Desk;

const DOOR: &[&str] = &["box 0 0 0 64 8 112", "hinge 0 0 56", "set distance 90"];

#[test]
fn a_flag_sets_the_bit_that_the_game_tests_and_leaves_the_others() {
    let mut desk = Desk::after(DOOR);
    let flags = |desk: &Desk| desk.key("spawnflags").map_or(0, |bits| bits.parse().unwrap());
    let class = desk.app().editor().game().definitions.class("func_door_rotating").unwrap();
    let reverse = class.flag("REVERSE").unwrap().mask;
    desk.run("set spawnflags 1024");
    desk.click("REVERSE");
    assert_eq!(flags(&desk), 1024 + reverse);
    desk.click("REVERSE");
    assert_eq!(flags(&desk), 1024);
}

#[test]
fn a_default_is_a_hint_that_is_never_written() {
    let mut desk = Desk::after(DOOR);
    let before = desk.text();
    desk.fill("wait", "");
    assert_eq!(desk.text(), before);
    desk.fill("wait", "1,5");
    assert_eq!(desk.key("wait"), Some("1.5"));
    desk.click("Remove wait");
    assert_eq!(desk.text(), before);
}

#[test]
fn keys_typed_in_a_field_never_reach_the_view_and_escape_gives_up() {
    let mut desk = Desk::after(DOOR);
    let before = desk.text();
    desk.type_into("speed", "77");
    ["Delete", "O", "Left", "Escape"].into_iter().for_each(|key| desk.press(key));
    assert_eq!(desk.text(), before);
    assert!(!desk.app().map().workbench.preview.is_showing());
    assert!(!desk.app().editor().selection().is_empty());
}

#[test]
fn clicking_elsewhere_commits_to_the_entity_that_was_being_edited() {
    let mut desk = Desk::after(&["box 96 0 0 160 8 112", "hinge 96 0 56", "select none"]);
    DOOR.iter().for_each(|line| desk.run(line));
    desk.type_into("speed", "77");
    desk.click_at([140.0, 0.0, 60.0]);
    assert_eq!(desk.key("speed"), None);
    desk.run("select entity 2");
    assert_eq!(desk.key("speed"), Some("77"));
}

#[test]
fn dragging_a_number_is_one_undo_step() {
    let mut desk = Desk::after(DOOR);
    desk.pass(1.0);
    let grip = desk.control("Drag to change distance").rect().center();
    let path = [grip, grip - vec2(0.0, 20.0), grip - vec2(0.0, 40.0)];
    desk.pointer(PointerButton::Primary, Modifiers::NONE, &path);
    assert_eq!(desk.key("distance"), Some("100"));
    desk.press("Ctrl+Z");
    assert_eq!(desk.key("distance"), Some("90"));
}

#[test]
fn a_free_key_is_added_and_the_users_own_def_then_describes_it() {
    let mut desk = Desk::after(&["place prop_lamp 0 0 0"]);
    desk.type_into("New key", "watts");
    desk.fill("Value", "60");
    assert_eq!(desk.key("watts"), Some("60"));
    let def = "/*QUAKED prop_lamp (1 1 0) (-8 -8 -8) (8 8 8) FLICKER\nA lamp.\n\"watts\" power (default 40)\n*/";
    std::fs::write(desk.path("own.def"), def).unwrap();
    desk.menu(&["File", "Load entity definitions…"]);
    desk.fill("Path", desk.path("own.def").to_str().unwrap());
    desk.wait_until(|desk| desk.has("FLICKER"));
    desk.click("FLICKER");
    assert_eq!(desk.key("spawnflags"), Some("1"));
}

/// P28.
#[test]
fn many_entities_change_only_in_the_key_or_flag_that_was_touched() {
    let lines = ["place light 0 0 0", "place light 32 0 0", "set spawnflags 256", "set light 50"];
    let mut desk = Desk::after(&lines);
    desk.run("select all");
    desk.click("LINEAR");
    desk.fill("scale", "2");
    let lights = desk.app().editor().document().entities().skip(1);
    let values = lights
        .map(|(_, it)| ["spawnflags", "light", "scale"].map(|key| it.get(key).unwrap_or("-")));
    assert_eq!(Vec::from_iter(values), [["1", "-", "2"], ["257", "50", "2"]]);
}

#[test]
fn a_value_that_the_game_cannot_parse_is_refused_with_the_reason() {
    let mut desk = Desk::after(&["place misc_model 0 0 0"]);
    let before = desk.text();
    for field in ["modelscale", "angles yaw"] {
        desk.type_into(field, "lots");
        assert!(desk.has("The game reads a number here, and `lots` is not one"), "{field}");
        desk.press("Enter");
        assert_eq!(desk.text(), before);
        assert!(desk.last_message().contains("was not changed"));
    }
}

#[test]
fn a_target_is_clicked_in_the_view_and_follows_a_new_name_when_asked() {
    let mut desk = Desk::after(&["place target_relay 64 0 0", "place light -64 0 0"]);
    desk.click("Pick the target in a view");
    desk.click_at([64.0, 0.0, 0.0]);
    assert_eq!(desk.key("target"), Some("target_relay_1"));
    desk.click_at([64.0, 0.0, 0.0]);
    desk.fill("targetname", "first try");
    desk.fill("targetname", "spot");
    desk.click("Follow the new name");
    desk.run("select entity 2");
    assert_eq!(desk.key("target"), Some("spot"));
}

/// P6.
#[test]
fn a_repeated_key_shows_which_one_the_game_reads() {
    let mut desk =
        Desk::with_map("{\n\"classname\" \"worldspawn\"\n\"gravty\" \"1\"\n\"gravty\" \"2\"\n}\n");
    let read = desk.key("gravty").unwrap().to_owned();
    desk.click("Remove the ignored gravty");
    desk.fill("Name of gravty", "gravity");
    assert_eq!(
        desk.text(),
        format!("{{\n\"classname\" \"worldspawn\"\n\"gravity\" \"{read}\"\n}}\n")
    );
}

#[test]
fn a_sound_is_chosen_from_the_games_data() {
    let folder = tempfile::TempDir::new().unwrap();
    for file in ["maps/a.map", "sound/door/creak.wav", "sound/door/notes.txt", "sound/bell.ogg"] {
        let path = folder.path().join("baseq3").join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, "{\n\"classname\" \"worldspawn\"\n}\n").unwrap();
    }
    let mut desk = Desk::start(folder, Some("baseq3/maps/a.map"), None, false);
    desk.run("place target_speaker 0 0 0");
    desk.click("Browse for noise");
    desk.type_text("door");
    assert!(desk.has("1 of 10"));
    desk.click("sound/door/creak.wav");
    assert_eq!(desk.key("noise"), Some("sound/door/creak.wav"));
}

#[test]
fn set_a_key_goes_to_the_inspector_and_needs_no_mouse() {
    let mut desk = Desk::after(&["place light 0 0 0", "panel face"]);
    desk.menu(&["Entity", "Set a key"]);
    assert_eq!(desk.app().dialog_title(), None);
    for (key, value) in [("style", "5"), ("style", "7"), ("_own", "two words")] {
        desk.type_text(key);
        desk.press("Enter");
        desk.type_text(value);
        desk.press("Enter");
        assert_eq!(desk.key(key), Some(value));
        desk.press("N");
    }
    desk.type_text("targ");
    desk.pass(1.0);
    desk.click("Use the key target");
    desk.type_text("lamp");
    desk.press("Enter");
    assert_eq!(desk.key("target"), Some("lamp"));
    desk.menu(&["Entity", "Remove a key", "_own"]);
    assert_eq!(desk.key("_own"), None);
}
