//! Playing in the window, and working the timeline and the event log with the mouse.

use egui::{Event, Key, Modifiers, PointerButton, Pos2};

use crate::desk::Desk;

const DOOR: [&str; 2] = ["box 0 0 0 64 8 96", "hinge 0 0 48"];
const TRACK: &str = "Track of func_door_rotating 1";

fn degrees(desk: &Desk) -> f64 {
    desk.app().map().workbench.preview.movers()[0].degrees.round()
}

/// Near the foot of the door's track, where events are.
fn on_track(desk: &Desk, time_ms: f32) -> Pos2 {
    let lane = desk.control(TRACK).rect().shrink2(egui::vec2(8.0, 0.0));
    let length_ms = desk.app().map().workbench.preview.run().unwrap().length_ms() as f32;
    egui::pos2(lane.left() + lane.width() * time_ms / length_ms, lane.bottom() - 4.0)
}

fn event_times(desk: &Desk) -> Vec<i32> {
    desk.app()
        .map()
        .workbench
        .preview
        .run()
        .unwrap()
        .timeline()
        .events()
        .iter()
        .map(|it| it.time_ms)
        .collect()
}

#[test]
fn keys_walk_clicks_shoot_and_the_log_selects_what_opened() {
    let mut desk = Desk::sample();
    desk.run("select none");
    let (views, text) = (desk.app().editor().views, desk.text());
    desk.press("F5");
    desk.harness.key_down(Key::W);
    desk.pass(2.0);
    let player = desk.app().map().workbench.preview.player().unwrap().origin;
    assert!(player.x > 600.0, "{player}");

    let menu = desk.control("File").rect().center();
    desk.pointer(PointerButton::Primary, Modifiers::NONE, &[menu]);
    assert!(!egui::Popup::is_any_open(&desk.harness.ctx), "a shot opened a menu");
    desk.press("Escape");
    assert_eq!((desk.app().editor().views, desk.text()), (views, text), "W is still down");
    assert!(desk.app().map().workbench.preview.run().unwrap().text().contains("aimed-shot"));
    desk.harness.key_up(Key::W);

    desk.press("F8");
    desk.click("door_rotating 3 was set off by the player coming near");
    assert_eq!(
        (desk.key("team"), desk.app().map().workbench.preview.is_playing()),
        (Some("entrance"), false)
    );
}

#[test]
fn losing_the_focus_pauses_a_walk() {
    let mut desk = Desk::sample();
    desk.press("F5");
    desk.harness.event(Event::WindowFocused(false));
    desk.settle();
    assert!(
        desk.app().map().workbench.preview.is_resting()
            && !desk.app().map().workbench.wants_pointer_grab()
    );
}

#[test]
fn a_track_is_scrubbed_and_a_use_is_added_moved_and_removed() {
    let mut desk = Desk::after(&DOOR);
    desk.run("panel timeline");
    desk.press("F8");
    desk.pointer(
        PointerButton::Primary,
        Modifiers::NONE,
        &[on_track(&desk, 2000.0), on_track(&desk, 425.0)],
    );
    assert_eq!((degrees(&desk), desk.app().map().workbench.preview.is_playing()), (45.0, false));
    desk.click("One frame on");
    assert_eq!(degrees(&desk), 48.0);

    desk.pointer(PointerButton::Secondary, Modifiers::NONE, &[on_track(&desk, 400.0)]);
    desk.click("Use it at 0.40 s");
    assert_eq!(degrees(&desk), 84.0);
    desk.click("Smooth reversal");
    assert_eq!(degrees(&desk), 36.0);

    desk.pointer(
        PointerButton::Primary,
        Modifiers::NONE,
        &[on_track(&desk, 400.0), on_track(&desk, 300.0)],
    );
    assert_eq!(event_times(&desk), [0, 300]);
    desk.pointer(PointerButton::Secondary, Modifiers::NONE, &[on_track(&desk, 300.0)]);
    desk.click("Remove this event");
    assert_eq!(event_times(&desk), [0]);
}

#[test]
fn the_smooth_switch_stays_with_its_map_and_runs_are_saved_and_loaded() {
    let mut desk = Desk::with_map(Desk::after(&DOOR).text());
    desk.menu(&["Play", "Smooth reversal"]);
    desk.run("select entity 1");
    desk.run("swing");
    desk.run("preview at 400");
    desk.run("preview use");
    let file = desk.path("a.events").display().to_string();
    desk.run(&format!("run save '{file}'"));

    let mut desk = desk.restart(Some("test.map"));
    desk.run(&format!("run load '{file}'"));
    desk.run("preview at 450");
    assert!(degrees(&desk) == 36.0 && desk.has(TRACK));
    let refusal = desk.harness.state_mut().run_line(&format!("run load '{file}x'")).unwrap_err();
    assert!(refusal.0.contains("cannot read"), "{refusal}");
}

#[test]
fn the_timeline_zooms_about_the_pointer_and_names_what_is_not_simulated() {
    let mut desk =
        Desk::after(&[DOOR[0], DOOR[1], "place shooter_rocket 0 64 0", "select entity 1"]);
    desk.run("panel timeline");
    desk.press("F8");
    let (start, click) = (on_track(&desk, 0.0), on_track(&desk, 800.0));
    desk.harness.hover_at(start);
    desk.harness.event(Event::Zoom(2.0));
    desk.settle();
    desk.pointer(PointerButton::Primary, Modifiers::NONE, &[click]);
    assert_eq!(desk.app().map().workbench.preview.timeline().unwrap().time_ms(), 400.0);

    desk.click("Not simulated: 1");
    desk.click("shooter_rocket");
    assert_eq!(desk.key("classname"), Some("shooter_rocket"));
}
