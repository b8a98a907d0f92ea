//! Mouse bindings in the window: the Mouse page, its settings, and mouse look.

use egui::{Event, Modifiers, PointerButton, vec2};

use crate::desk::Desk;

fn yaw(desk: &Desk) -> f64 {
    desk.app().editor().views[0].camera.yaw
}

fn open_mouse_page(desk: &mut Desk) {
    desk.press("Ctrl+Comma");
    desk.click("Mouse");
}

/// Whether the 3D camera turns when the mouse moves with `button` held, or with none.
fn looks_with(desk: &mut Desk, button: Option<PointerButton>) -> bool {
    let before = yaw(desk);
    let start = desk.control("3D view").rect().center();
    let places = [start, start + vec2(20.0, 0.0), start + vec2(60.0, 0.0)];
    match button {
        Some(button) => desk.pointer(button, Modifiers::NONE, &places),
        None => {
            for place in places {
                desk.harness.event(Event::PointerMoved(place));
            }
            desk.settle();
        }
    }
    yaw(desk) != before
}

#[test]
fn a_button_is_bound_with_its_conflict_shown_and_stays_so() {
    let mut desk = Desk::after(&[]);
    open_mouse_page(&mut desk);
    desk.click("Add a binding for Look around");
    let target = desk.control("Hold any keys, and press the button here").rect().center();
    desk.pointer(PointerButton::Primary, Modifiers::NONE, &[target]);
    assert!(
        desk.has("Drag is both “Look around” and “Select, draw, move, or use the tool in hand”.")
    );
    desk.click("Remove Drag from Look around");

    desk.click("Remove Right drag from Look around");
    desk.click("Add a binding for Look around");
    let target = desk.control("Hold any keys, and press the button here").rect().center();
    desk.pointer(PointerButton::Extra1, Modifiers::NONE, &[target]);
    desk.click("Close");

    let mut desk = desk.restart(None);
    desk.run("select none");
    assert!(looks_with(&mut desk, Some(PointerButton::Extra1)));
    assert!(!looks_with(&mut desk, Some(PointerButton::Secondary)));
    assert!(desk.app().map().workbench.hints().contains(&("Back drag".into(), "look")));
    desk.press("F1");
    desk.type_text("look around");
    assert!(desk.has("Back drag") && !desk.has("Right drag"));
}

fn in_mouse_look() -> Desk {
    let mut desk = Desk::after(&[]);
    open_mouse_page(&mut desk);
    desk.click("Radiant");
    desk.click("Close");
    right_click(&mut desk);
    desk
}

fn right_click(desk: &mut Desk) {
    let middle = desk.control("3D view").rect().center();
    desk.pointer(PointerButton::Secondary, Modifiers::NONE, &[middle]);
}

#[test]
fn in_radiants_preset_a_right_click_switches_mouse_look() {
    let mut desk = in_mouse_look();
    assert!(looks_with(&mut desk, None));
    right_click(&mut desk);
    assert!(!looks_with(&mut desk, None));
}

#[test]
fn mouse_look_presses_no_button_and_gives_the_pointer_to_a_dialog() {
    let mut desk = in_mouse_look();
    let button = desk.control("Clip tool").rect().center();
    desk.pointer(PointerButton::Primary, Modifiers::NONE, &[button]);
    assert_eq!(desk.app().map().workbench.tools.active().name(), "select");
    assert!(!looks_with(&mut desk, None));

    right_click(&mut desk);
    assert!(desk.app().map().workbench.wants_pointer_grab());
    desk.press("Ctrl+Comma");
    assert!(!desk.app().map().workbench.wants_pointer_grab());
}

#[test]
fn a_user_of_the_released_radiant_keymap_keeps_its_mouse() {
    let folder = tempfile::tempdir().unwrap();
    let home = jamb_workspace::Home::at(folder.path().join("home"));
    std::fs::create_dir_all(home.settings_file().parent().unwrap()).unwrap();
    std::fs::write(home.settings_file(), "version = 1\nkeymap = \"radiant\"\n").unwrap();
    std::fs::write(folder.path().join("test.map"), "{ \"classname\" \"worldspawn\" }").unwrap();
    let mut desk = Desk::start(folder, Some("test.map"), None, false);
    assert!(looks_with(&mut desk, Some(PointerButton::Secondary)));

    desk.run("box 0 0 0 64 64 64");
    desk.run("frame");
    let on_box = desk.at([32.0, 32.0, 32.0]);
    desk.pointer(PointerButton::Primary, Modifiers::COMMAND, &[on_box]);
    assert_eq!(desk.app().editor().selection().faces().len(), 1);
}

/// Looks with the right button while the pointer goes to each X, with what `raw` makes of the place
/// and the step as its raw motion. Returns how far the view turned to the right.
fn look(desk: &mut Desk, xs: &[f32], raw: fn(egui::Pos2, egui::Vec2) -> Option<egui::Vec2>) -> f64 {
    use egui::{Event, Modifiers, PointerButton, pos2};
    let yaw = |desk: &Desk| desk.app().editor().views[0].camera.yaw;
    let before = yaw(desk);
    let start = desk.control("3D view").rect().center();
    let mut last = start;
    let mut go = |desk: &mut Desk, to: egui::Pos2| {
        let events = &mut desk.harness.input_mut().events;
        events.push(Event::PointerMoved(to));
        events.extend(raw(to, to - last).map(Event::MouseMoved));
        desk.harness.step();
        last = to;
    };
    for left in [12.0, 8.0, 4.0, 0.0] {
        go(desk, start - egui::vec2(left, 0.0));
    }
    let (button, modifiers) = (PointerButton::Secondary, Modifiers::NONE);
    desk.harness.event(Event::PointerButton { pos: start, button, pressed: true, modifiers });
    desk.harness.step();
    let mut pos = start;
    for x in xs {
        pos = pos2((start.x + x).min(1439.0), start.y);
        go(desk, pos);
    }
    desk.harness.event(Event::PointerButton { pos, button, pressed: false, modifiers });
    desk.settle();
    (before - yaw(desk) + 180.0).rem_euclid(360.0) - 180.0
}

#[test]
fn a_mouse_a_tablet_and_a_remote_desktop_all_turn_the_view_alike_one_after_another() {
    let mut desk = Desk::after(&["camera 0 0 64 0 0"]);
    let path = [10.0, 20.0, 40.0, 70.0, 100.0];
    let by_mouse = look(&mut desk, &path, |_, step| Some(step));
    assert!(by_mouse > 10.0, "{by_mouse}");
    for raw in [
        (|_, _| None) as fn(egui::Pos2, egui::Vec2) -> _,
        |place, _| Some(place.to_vec2()),
        |place, _| Some(place.to_vec2() * 22.0),
    ] {
        assert!((look(&mut desk, &path, raw) - by_mouse).abs() < 0.01);
    }
    // Raw motion is what counts for a mouse, whatever the desktop's acceleration does to the pointer.
    let by_fine_mouse = look(&mut desk, &path, |_, step| Some(step * 2.0));
    assert!((by_fine_mouse - 2.0 * by_mouse).abs() < 0.01, "{by_fine_mouse}");
}

#[test]
fn a_tablet_that_rests_on_the_windows_side_turns_on() {
    let turned = |frames: usize| {
        let path = [vec![10.0, 20.0], vec![9000.0; frames]].concat();
        look(&mut Desk::after(&["camera 0 0 64 0 0"]), &path, |place, _| {
            Some(place.to_vec2() * 22.0)
        })
    };
    assert!((turned(5) - turned(1)).rem_euclid(360.0) > 10.0);
}
