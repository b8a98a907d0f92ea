//! Writing a map's script in the window.

use std::fs;

use crate::desk::Desk;

fn compiled(desk: &mut Desk) {
    desk.settle();
    desk.wait_until(|desk| !desk.app().map().is_reloading());
    desk.settle();
}

fn script(desk: &Desk) -> &str {
    &desk.app().map().scripts.main().unwrap().text
}

/// `lift.map`, whose mover `lift` is selected, with a new script.
fn lift() -> Desk {
    let mut desk = Desk::after(&[
        "new for game doom3",
        "box 0 0 0 64 64 8",
        "make func_mover",
        "set name lift",
    ]);
    desk.run(&format!("save as '{}'", desk.path("lift.map").display()));
    desk.menu(&["Script", "Create script for this map"]);
    compiled(&mut desk);
    desk
}

fn replace_script(desk: &mut Desk, text: &str) {
    desk.click("Script text");
    desk.press("Ctrl+A");
    desk.type_text(text);
}

#[test]
fn a_new_script_is_written_called_and_heard_in_the_console() {
    let mut desk = lift();
    assert_eq!(fs::read_to_string(desk.path("lift.script")).unwrap(), script(&desk));
    assert!(desk.text().contains("\"call\" \"map_lift::main\""));
    desk.click("Save and run the script");
    desk.wait_until(|desk| desk.has("map_lift has started"));
}

#[test]
fn names_are_completed_lines_are_indented_and_saving_keeps_the_keyboard() {
    let mut desk = lift();
    replace_script(&mut desk, "void go() {");
    for (text, key) in
        [("", "Enter"), ("$li", "Tab"), (".rotateO", "Enter"), ("( '0 90 0' ); }", "Ctrl+S")]
    {
        desk.type_text(text);
        desk.press(key);
    }
    let expected = "void go() {\n\t$lift.rotateOnce( '0 90 0' ); }";
    assert_eq!(fs::read_to_string(desk.path("lift.script")).unwrap(), expected);
    desk.type_text(" // on");
    assert_eq!(script(&desk), format!("{expected} // on"));
    desk.press("Ctrl+Q");
    assert_eq!(desk.app().dialog_title().as_deref(), Some("Save lift.map?"));
}

#[test]
fn an_outside_save_replays_and_an_error_keeps_the_last_good_script() {
    let mut desk = lift();
    desk.click("Save and run the script");
    let write = |desk: &Desk, body: &str| {
        let text = format!("namespace map_lift {{\nvoid main() {{ {body} }}\n}}");
        fs::write(desk.path("lift.script"), text).unwrap();
    };
    write(&desk, "sys.println( \"second\" );");
    desk.wait_until(|desk| desk.has("second"));
    write(&desk, "$lift.Hide();");
    desk.wait_until(|desk| desk.last_message().contains("keeps the last good script"));
    desk.pass(1.0);
    desk.control("lift.script:2: Unknown value \"Hide\". Names are case-sensitive: write hide.");
    assert!(desk.has("second"));
    desk.wait_until(|desk| {
        let mut problems =
            desk.app().map().workbench.findings.report.iter().flat_map(|it| &it.problems);
        problems.any(|problem| problem.code == "unknown_value")
    });
}

#[test]
fn a_name_leads_to_its_entity_and_back() {
    let mut desk = lift();
    replace_script(&mut desk, "void go() { $lift.hide(); }");
    compiled(&mut desk);
    desk.press("Ctrl+Shift+P");
    desk.type_text("script find");
    desk.press("Enter");
    desk.type_text("$lift.show(); $lift");
    assert_eq!(script(&desk), "void go() { $lift.show(); $lift.hide(); }");

    replace_script(&mut desk, "$lift ");
    desk.run("select none");
    let name = desk.control("Script text").rect().min + egui::vec2(62.0, 15.0);
    desk.pointer(egui::PointerButton::Primary, egui::Modifiers::COMMAND, &[name]);
    assert_eq!(desk.key("name"), Some("lift"));
}

#[test]
fn a_call_key_offers_the_scripts_functions() {
    let mut desk = lift();
    replace_script(&mut desk, "namespace n { void go() {} void needs( float a ) {} }");
    compiled(&mut desk);
    desk.run("select none");
    desk.click("Choose call");
    assert!(!desk.has("n::needs"));
    desk.click("n::go");
    assert_eq!(desk.key("call"), Some("n::go"));
}

#[test]
fn the_vault_sample_opens_by_its_script_and_is_saved_with_it() {
    let mut desk = Desk::after(&[]);
    desk.menu(&["Help", "Open the vault sample"]);
    desk.wait_until(|desk| desk.app().map().workbench.preview.is_showing());
    assert!(!desk.app().map().has_unsaved_work());
    desk.run("preview at 1000");
    desk.control("sleeps until");
    desk.run(&format!("save as '{}'", desk.path("bank.map").display()));
    assert_eq!(
        fs::read_to_string(desk.path("bank.script")).unwrap(),
        jamb_assets::samples::VAULT_SCRIPT
    );
}

#[test]
fn a_script_follows_a_new_name_when_asked() {
    let mut desk = lift();
    replace_script(
        &mut desk,
        "void main() { $lift.hide(); $lifter.show(); $lift.show(); } // lift",
    );
    compiled(&mut desk);
    desk.fill("name", "car");
    desk.click("Follow the new name");
    assert_eq!(script(&desk), "void main() { $car.hide(); $lifter.show(); $car.show(); } // lift");
}

#[test]
fn the_script_panels_close_for_a_game_that_has_no_scripts() {
    let desk = lift();
    assert!(desk.has("Script console"));
    assert!(!desk.restart(None).has("Script console"));
}
