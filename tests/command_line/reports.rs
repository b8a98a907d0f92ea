//! `jamb info`, `defs`, `assets` and `commands`, and what is said when there is no display.

use serde_json::json;

use crate::shell::Shell;

#[test]
fn info_counts_and_measures() {
    let shell = Shell::new();
    shell.ok("edit --game quake2 -e 'box 0 0 0 16 32 64' -e 'place light 8 8 80' -o box.map");
    let wanted = json!({"dialect": "quake2", "game": "quake2", "entities": 2, "brushes": 1,
        "patches": 0, "volume": 32768.0, "doors": []});
    assert_eq!(shell.json("info box.map"), wanted);
    assert_eq!(shell.ok("info manor.map").matches("func_door_rotating").count(), 5);
}

#[test]
fn damage_is_named_by_file_and_line() {
    let shell = Shell::new();
    shell.write("cut.map", "{\n\"classname\" \"worldspawn\"\n{\n( 0 0 0 ) ( 1");
    let errors = shell.run("info cut.map").errors;
    assert!(errors.contains("cut.map:4:"), "{errors}");
}

#[test]
fn the_installed_definitions_read_back() {
    let shell = Shell::new();
    shell.refuses("assets -o game --game doom3", "Doom 3 cannot read");
    let said = shell.ok("assets -o game");
    assert!(shell.read("game/scripts/shaderlist.txt").contains("jamb"), "{said}");
    let mut files = std::fs::read_dir(shell.path("game/scripts")).unwrap().flatten();
    let def = files.find(|file| file.path().extension().unwrap() == "def").unwrap().file_name();
    let report = shell.json(&format!("defs game/scripts/{}", def.display()));
    let mut classes = report["classes"].as_array().unwrap().iter();
    let door = classes.find(|class| class["name"] == "func_door_rotating").unwrap();
    assert_eq!(door["kind"], "brush");
    assert!(door["flags"].as_array().unwrap().contains(&json!({"name": "START_OPEN", "mask": 1})));
    assert!(door["keys"].as_array().unwrap().contains(&json!({"name": "speed", "type": "number"})));
    assert_eq!(report["warnings"], json!([]));
}

#[test]
fn the_manuals_command_reference_is_current() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/commands.md");
    assert!(
        Shell::new().ok("commands --markdown") == std::fs::read_to_string(page).unwrap(),
        "run `cargo run -- commands --markdown > docs/commands.md`"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_editor_says_what_is_missing() {
    Shell::new().refuses("manor.map", "no display could be opened");
}

#[test]
fn completions_and_the_desktop_entry_name_this_program() {
    let shell = Shell::new();
    assert!(shell.ok("completions bash").contains("--game-dir"));
    shell.ok("desktop -o share");
    let entry = shell.read("share/applications/jamb.desktop");
    assert!(entry.lines().any(|line| line.starts_with("Exec=\"") && line.ends_with("\" %f")));
    assert!(shell.read("share/icons/hicolor/scalable/apps/jamb.svg").starts_with("<svg"));
}
