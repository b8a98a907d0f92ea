//! Layouts, typed numbers, the clipboard, bookmarks, the history panel and Preferences.

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, vec2};
use glam::DVec3;
use jamb_tools::input::Preset;
use jamb_tools::keymap::{Keymap, RADIANT_KEYS};

use crate::desk::Desk;

const VIEWS: [&str; 4] = ["3D view", "Top view", "Front view", "Side view"];
const CUBE: &str = "box 0 0 0 64 64 64";

fn shown(desk: &Desk) -> Vec<usize> {
    (0..4).filter(|&view| desk.has(VIEWS[view])).collect()
}

fn corners(desk: &Desk) -> [[f64; 3]; 2] {
    let bounds = desk.app().editor().selection_bounds().unwrap();
    [bounds.min.to_array(), bounds.max.to_array()]
}

fn in_top_view(desk: &Desk, x: f64, y: f64) -> Pos2 {
    let point = desk.app().editor().views[1].project(DVec3::new(x, y, 0.0)).unwrap();
    desk.control("Top view").rect().min + vec2(point.x as f32, point.y as f32)
}

fn hold(desk: &mut Desk, key: Key, place: Key, pressed: bool) {
    let (physical_key, modifiers) = (Some(place), Modifiers::NONE);
    desk.harness.event(Event::Key { key, physical_key, pressed, repeat: false, modifiers });
    desk.settle();
}

#[test]
fn layouts_cycle_maximise_resize_and_are_remembered() {
    let mut desk = Desk::after(&[]);
    desk.press("Space");
    assert_eq!(shown(&desk), [1]);
    desk.click("Two panes");
    assert_eq!(shown(&desk), [0, 1]);
    desk.harness.hover_at(desk.control("Top view").rect().center());
    desk.press("Space");
    assert_eq!(shown(&desk), [0, 2]);
    desk.press("Ctrl+Space");
    assert_eq!(shown(&desk), [2]);
    desk.press("Ctrl+Alt+4");
    let bar = desk.control("Bar between the columns").rect().center_top() + vec2(0.0, 20.0);
    let width = desk.control("3D view").rect().width();
    desk.pointer(PointerButton::Primary, Modifiers::NONE, &[bar, bar - vec2(100.0, 0.0)]);
    let desk = desk.restart(None);
    assert_eq!(shown(&desk), [0, 1, 2, 3]);
    assert!((desk.control("3D view").rect().width() - (width - 100.0)).abs() < 2.0);
}

#[test]
fn a_drag_in_the_top_view_draws_the_chosen_shape_with_its_typed_options() {
    let mut desk = Desk::after(&["layout 2", "box 0 0 0 8 8 8", "frame", "delete"]);
    desk.click("Draw room");
    desk.fill("Height", "96");
    desk.fill("Thickness", "8");
    let path = [in_top_view(&desk, -30.0, -30.0), in_top_view(&desk, 30.0, 14.0)];
    desk.pointer(PointerButton::Primary, Modifiers::NONE, &path);
    assert_eq!(corners(&desk), [[-40.0, -40.0, 0.0], [40.0, 24.0, 112.0]]);
}

#[test]
fn typed_numbers_move_turn_scale_and_shear() {
    let mut desk = Desk::after(&["box 0 0 0 64 32 16"]);
    desk.fill("Corner Z", "16");
    desk.press("R");
    desk.fill("Degrees", "90");
    desk.fill("Centre X", "0");
    desk.fill("Centre Y", "0");
    desk.click("Turn about Z");
    assert_eq!(corners(&desk), [[-32.0, 0.0, 16.0], [0.0, 64.0, 32.0]]);
    desk.press("T");
    desk.fill("Size Y", "100");
    desk.press("G");
    desk.fill("Slide by X", "8");
    assert_eq!(corners(&desk), [[-32.0, 0.0, 16.0], [8.0, 100.0, 32.0]]);
    desk.fill("Slide by X", "far");
    assert!(desk.last_message().contains("not a number"));
}

#[test]
fn cut_and_paste_go_through_the_system_clipboard() {
    let mut desk = Desk::after(&[CUBE]);
    let (key, modifiers) = (Key::X, Modifiers::COMMAND);
    let cut = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    desk.harness.input_mut().events.push(cut);
    desk.harness.step();
    let commands = desk.harness.output().platform_output.commands.clone();
    let [OutputCommand::CopyText(text)] = &commands[..] else { panic!("{commands:?}") };
    assert_eq!(desk.app().editor().document().primitive_count(), 0);
    desk.press("Ctrl+Alt+V");
    desk.harness.event(Event::Paste(text.clone()));
    desk.settle();
    assert_eq!(corners(&desk), [[0.0; 3], [64.0; 3]]);
    desk.press("Ctrl+V");
    desk.pass(1.0);
    assert!(desk.last_message().contains("holds no text"));
}

#[test]
fn bookmarks_and_the_camera_box_come_back_with_the_map() {
    let mut desk = Desk::with_map("{\n\"classname\" \"worldspawn\"\n}\n");
    desk.run("camera 10 20 30 40 50");
    desk.press("Ctrl+Shift+B");
    desk.run("camera box -100 -100 -100 100 100 100");
    let mut desk = desk.restart(Some("test.map"));
    desk.run("camera 500 0 0 0 0");
    assert_eq!(desk.app().editor().views[0].camera.position.x, 68.0);
    desk.press("Shift+B");
    let camera = desk.app().editor().views[0].camera;
    assert_eq!((camera.position.to_array(), camera.yaw), ([10.0, 20.0, 30.0], 40.0));
    desk.run("bookmark remove view 1");
    desk.run("camera box off");
    assert!(!desk.path("test.jamb.toml").exists());
}

#[test]
fn a_click_in_the_history_goes_back_or_forward_to_that_step() {
    let mut desk = Desk::after(&[CUBE, "translate 8 0 0", "scale 2 2 2", "panel history"]);
    let last = desk.text();
    desk.click("Draw brush");
    assert_eq!(corners(&desk), [[0.0; 3], [64.0; 3]]);
    desk.click("Scale");
    assert_eq!(desk.text(), last);
}

#[test]
fn a_key_is_rebound_with_its_clash_shown_and_stays_so() {
    let mut desk = Desk::after(&[]);
    desk.press("Ctrl+,");
    desk.click("Keys");
    desk.type_into("Find a command or a key", "tool ruler");
    desk.click("Add a key for Ruler");
    desk.press("C");
    assert!(desk.has("C is the key of both Clip tool and Ruler."));
    desk.click("Remove C from Ruler");
    desk.click("Add a key for Ruler");
    desk.press("Ctrl+Alt+M");
    let mut desk = desk.restart(None);
    desk.press("Ctrl+Alt+M");
    assert_eq!(desk.app().map().workbench.tools.active().name(), "ruler");
}

#[test]
fn the_radiant_keymap_names_real_commands_and_keys_and_has_no_clash() {
    let table = jamb::command_table();
    for (name, keys) in RADIANT_KEYS {
        assert!(table.find(name).is_some(), "{name}");
        assert!(keys.iter().all(|it| Key::from_name(it.rsplit('+').next().unwrap()).is_some()));
    }
    let (keymap, problems) = Keymap::new(&table, &Preset::Radiant.overrides(&table));
    assert_eq!((keymap.clashes(&table), problems), (vec![], vec![]));

    let mut desk = Desk::after(&[CUBE, "preferences keys"]);
    desk.click("Radiant");
    desk.click("Close");
    desk.press("Space");
    desk.press("X");
    let editor = desk.app().editor();
    assert_eq!(
        (editor.document().primitive_count(), desk.app().map().workbench.tools.active().name()),
        (2, "clip")
    );
}

#[test]
fn a_key_can_stand_in_for_alt_and_flying_wins_over_a_foreign_letter() {
    let mut desk = Desk::after(&[CUBE, "camera -100 -200 200 55 35", "preferences keys"]);
    desk.click("Add a key for Stand in for Alt with the mouse");
    desk.press("Z");
    desk.click("Close");
    hold(&mut desk, Key::Z, Key::Z, true);
    desk.drag([32.0, 32.0, 64.0], [32.0, 32.0, 96.0]);
    hold(&mut desk, Key::Z, Key::Z, false);
    assert_eq!(corners(&desk)[0], [0.0, 0.0, 32.0]);

    // On a Dvorak keyboard the key in D's place is E, which is the edge tool's letter.
    hold(&mut desk, Key::E, Key::D, true);
    assert!(desk.app().editor().views[0].camera.position.x > -100.0);
    assert_eq!(desk.app().map().workbench.tools.active().name(), "select");
}
