//! Mouse bindings, through pointer events: both presets, rebinding, conflicts and hints.

use std::collections::BTreeMap;

use glam::DVec2;
use jamb_tools::input::{Button, Modifiers, MouseAction, MouseBindings, PointerEvent, Preset};

use crate::mapper::{Mapper, bounds};

const TWO_BOXES: &str = "box 0 0 0 64 64 64; box 128 0 0 192 64 64; select none";

fn bindings(preset: Preset, overrides: &[(&str, &[&str])]) -> (MouseBindings, Vec<String>) {
    let texts = |texts: &[&str]| texts.iter().map(|it| it.to_string()).collect();
    let overrides = overrides.iter().map(|(name, own)| (name.to_string(), texts(own)));
    MouseBindings::new(preset, &BTreeMap::from_iter(overrides))
}

fn with_bindings(preset: Preset, overrides: &[(&str, &[&str])]) -> Mapper {
    let mapper = Mapper::new(TWO_BOXES);
    let (mouse, problems) = bindings(preset, overrides);
    assert_eq!(problems, [""; 0]);
    mapper.workbench.editor.preferences.update(|it| it.mouse = mouse);
    mapper
}

fn click_with(mapper: &mut Mapper, button: Button, world: [i32; 3]) {
    mapper.wait(1.0);
    mapper.point_at(world);
    mapper.send(PointerEvent::Pressed(button));
    mapper.send(PointerEvent::Released(button));
}

fn drag_with(mapper: &mut Mapper, button: Button, from: [i32; 3], to: [i32; 3]) {
    let end = mapper.on_screen(to);
    mapper.point_at(from);
    mapper.send(PointerEvent::Pressed(button));
    mapper.send(PointerEvent::Moved(end));
    mapper.send(PointerEvent::Motion(DVec2::new(50.0, 0.0)));
    mapper.send(PointerEvent::Released(button));
}

/// Whether a motion of the mouse turns the 3D camera now.
fn turns_camera(mapper: &mut Mapper) -> bool {
    let before = mapper.workbench.editor.views[0].camera.yaw;
    mapper.send(PointerEvent::Motion(DVec2::new(50.0, 0.0)));
    mapper.workbench.editor.views[0].camera.yaw != before
}

fn hint(mapper: &Mapper, effect: &str) -> Option<String> {
    mapper.workbench.hints().into_iter().find(|hint| hint.1 == effect).map(|hint| hint.0)
}

#[test]
fn in_radiants_preset_a_right_click_switches_mouse_look_on_and_off() {
    let mut mapper = with_bindings(Preset::Radiant, &[]);
    assert_eq!(hint(&mapper, "mouse look").as_deref(), Some("Right click"));
    click_with(&mut mapper, Button::Right, [32, 32, 64]);
    assert!(turns_camera(&mut mapper) && mapper.workbench.wants_pointer_grab());
    assert_eq!(mapper.workbench.captured_view(), Some(0));
    assert_eq!(hint(&mapper, "stop looking").as_deref(), Some("Right click"));

    mapper.send(PointerEvent::Left);
    assert!(turns_camera(&mut mapper), "a hidden pointer may drift out of the view");

    mapper.send(PointerEvent::Pressed(Button::Right));
    mapper.send(PointerEvent::Released(Button::Right));
    assert!(!turns_camera(&mut mapper) && !mapper.workbench.wants_pointer_grab());
    assert!(!mapper.workbench.take_context_menu_request());
}

#[test]
fn escape_or_a_left_click_ends_mouse_look_and_does_nothing_else() {
    let mut mapper = with_bindings(Preset::Radiant, &[]);
    mapper.run("select brush 0 1");
    let selection = mapper.workbench.editor.selection().clone();
    click_with(&mut mapper, Button::Right, [32, 32, 64]);
    mapper.press_key("Escape");
    assert!(!turns_camera(&mut mapper));

    click_with(&mut mapper, Button::Right, [32, 32, 64]);
    click_with(&mut mapper, Button::Left, [32, 32, 64]);
    assert!(!turns_camera(&mut mapper));
    assert_eq!(*mapper.workbench.editor.selection(), selection);
}

#[test]
fn in_radiants_preset_the_right_button_also_pans_opens_the_menu_and_drags_a_marquee() {
    let mut mapper = with_bindings(Preset::Radiant, &[]);
    mapper.holding(Modifiers::CTRL, |it| click_with(it, Button::Right, [32, 32, 64]));
    assert!(mapper.workbench.take_context_menu_request() && !turns_camera(&mut mapper));

    let before = mapper.workbench.editor.views[0].camera;
    drag_with(&mut mapper, Button::Right, [0, 0, 64], [64, 0, 64]);
    let after = mapper.workbench.editor.views[0].camera;
    assert!(after.yaw == before.yaw && after.position != before.position);

    mapper.view = 1;
    click_with(&mut mapper, Button::Right, [32, 32, 64]);
    assert!(mapper.workbench.take_context_menu_request(), "a 2D view has no mouse look");
    mapper.holding(Modifiers::SHIFT, |it| drag_with(it, Button::Right, [100, -9, 0], [150, 9, 0]));
    assert_eq!(
        mapper.workbench.editor.selection_bounds(),
        Some(bounds([128, 0, 0], [192, 64, 64]))
    );
}

#[test]
fn a_rebound_action_moves_to_its_new_button_and_its_hint_follows() {
    let mut mapper = with_bindings(Preset::Jamb, &[("duplicate", &["Back"]), ("push", &[])]);
    mapper.view = 1;
    mapper.run("select brush 0 0");
    assert_eq!(hint(&mapper, "copy").as_deref(), Some("Back drag"));
    assert_eq!(hint(&mapper, "push a face"), None);

    drag_with(&mut mapper, Button::Back, [32, 32, 0], [32, 160, 0]);
    assert_eq!(mapper.boxes()[2], bounds([0, 128, 0], [64, 192, 64]));
    mapper.holding(Modifiers::CTRL, |it| it.drag([32, 160, 0], [32, 288, 0]));
    mapper.holding(Modifiers::SHIFT, |it| it.drag([60, 160, 0], [124, 160, 0]));
    assert_eq!(mapper.boxes()[2..], [bounds([64, 128, 0], [128, 192, 64])], "moved, not pushed");
}

#[test]
fn looking_and_the_wheel_can_be_rebound_in_any_tool() {
    let overrides: [(&str, &[&str]); 2] = [("look", &["Forward"]), ("grid size", &["Shift+Wheel"])];
    let mut mapper = with_bindings(Preset::Jamb, &overrides);
    mapper.run("tool clip");
    let yaw = |mapper: &Mapper| mapper.workbench.editor.views[0].camera.yaw;
    let before = yaw(&mapper);
    drag_with(&mut mapper, Button::Right, [0, 0, 64], [64, 0, 64]);
    assert_eq!(yaw(&mapper), before);
    drag_with(&mut mapper, Button::Forward, [0, 0, 64], [64, 0, 64]);
    assert_eq!(yaw(&mapper), before - 10.0);

    mapper.holding(Modifiers::SHIFT, |it| it.send(PointerEvent::Wheel(1.0)));
    assert_eq!(mapper.workbench.editor.grid().step, 32.0);
}

#[test]
fn a_binding_conflicts_only_where_one_action_would_hide_another() {
    for preset in Preset::ALL {
        let (mouse, problems) = bindings(preset, &[]);
        assert_eq!((mouse.conflicts(), problems), (vec![], vec![]));
    }
    let conflicts = |name, text| {
        let conflicts = bindings(Preset::Jamb, &[(name, &[text])]).0.conflicts();
        Vec::from_iter(conflicts.into_iter().map(|(_, actions)| actions))
    };
    assert_eq!(conflicts("orbit", "Right"), [[MouseAction::Look, MouseAction::Orbit]]);
    assert_eq!(conflicts("look", "Left"), [[MouseAction::Look, MouseAction::UseTool]]);
    assert_eq!(conflicts("drill", "Wheel"), [[MouseAction::Zoom, MouseAction::Drill]]);
    assert!(conflicts("menu", "Shift+Middle").is_empty(), "a click and a drag can share");
    assert!(conflicts("push", "Right").is_empty(), "away from a face it still looks around");
}

#[test]
fn a_binding_that_cannot_be_read_is_reported_and_the_rest_work() {
    let overrides: [(&str, &[&str]); 3] =
        [("look", &["Hyper+Right", "shift + middle"]), ("pan", &["Wheel"]), ("zoom", &["Thumb"])];
    let (mouse, problems) = bindings(Preset::Jamb, &overrides);
    assert_eq!(mouse.describe(MouseAction::Look).as_deref(), Some("Shift+middle drag"));
    assert_eq!(problems.len(), 3);
    for (problem, culprit) in problems.iter().zip(["`Hyper`", "`Wheel`", "`Thumb`"]) {
        assert!(problem.contains(culprit), "{problem}");
    }
}
