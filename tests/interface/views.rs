//! The mouse and the keys in the 3D view.

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use glam::DVec3;

use crate::desk::Desk;

fn corners(desk: &Desk) -> [[f64; 3]; 2] {
    let bounds = desk.app().editor().selection_bounds().unwrap();
    [bounds.min.to_array(), bounds.max.to_array()]
}

#[test]
fn dragging_draws_a_brush_then_moves_it_and_shift_pulls_a_face() {
    let mut desk = Desk::after(&["camera -100 -200 200 55 35"]);
    desk.drag([2.0, 2.0, 0.0], [62.0, 30.0, 0.0]);
    assert_eq!(corners(&desk), [[0.0; 3], [64.0, 32.0, 16.0]]);
    desk.drag([32.0, 16.0, 16.0], [64.0, 16.0, 16.0]);
    assert_eq!(corners(&desk), [[32.0, 0.0, 0.0], [96.0, 32.0, 16.0]]);
    let lift = [desk.at([64.0, 16.0, 16.0]), desk.at([64.0, 16.0, 64.0])];
    desk.pointer(PointerButton::Primary, Modifiers::SHIFT, &lift);
    assert_eq!(corners(&desk)[1], [96.0, 32.0, 64.0]);
    (0..3).for_each(|_| desk.press("Ctrl+Z"));
    assert_eq!(desk.app().editor().document().primitive_count(), 0);
}

#[test]
fn a_drag_that_arrives_in_one_frame_is_not_lost() {
    let mut desk = Desk::after(&["camera -100 -200 200 55 35"]);
    let (from, to) = (desk.at([2.0, 2.0, 0.0]), desk.at([62.0, 30.0, 0.0]));
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
    let burst =
        [Event::PointerMoved(from), press(from, true), Event::PointerMoved(to), press(to, false)];
    desk.harness.input_mut().events.extend(burst);
    desk.settle();
    assert_eq!(corners(&desk), [[0.0; 3], [64.0, 32.0, 16.0]]);
}

#[test]
fn the_right_button_looks_and_keys_fly_by_their_place() {
    let mut desk = Desk::after(&["camera 0 0 64 0 0"]);
    let middle = desk.control("3D view").rect().center();
    let path = [middle, middle + vec2(10.0, 0.0), middle + vec2(110.0, 0.0)];
    desk.pointer(PointerButton::Secondary, Modifiers::NONE, &path);
    let camera = desk.app().editor().views[0].camera;
    assert!(camera.forward().y < -0.3, "turned right: {camera:?}");

    // On a French keyboard the key in W's place is Z.
    let (key, physical_key, modifiers) = (Key::Z, Some(Key::W), Modifiers::NONE);
    let event = |pressed| Event::Key { key, physical_key, pressed, repeat: false, modifiers };
    desk.harness.event(event(true));
    desk.pass(0.5);
    desk.harness.event(event(false));
    desk.settle();
    let moved = desk.app().editor().views[0].camera.position - DVec3::new(0.0, 0.0, 64.0);
    assert!(moved.length() > 100.0 && moved.normalize().dot(camera.forward()) > 0.999, "{moved}");
}

#[test]
fn the_right_click_menu_makes_an_entity() {
    let mut desk = Desk::after(&["box 0 0 0 64 8 112"]);
    desk.pointer(PointerButton::Secondary, Modifiers::NONE, &[desk.at([32.0, 0.0, 56.0])]);
    desk.click("Make an entity");
    desk.click("func_door_rotating");
    assert_eq!(desk.key("classname"), Some("func_door_rotating"));
}

#[test]
fn the_samples_doors_swing_on_one_key_and_then_the_window_rests() {
    let mut desk = Desk::sample();
    let before = desk.text();
    desk.press("O");
    desk.pass(0.5);
    let movers = desk.app().map().workbench.preview.movers();
    assert_eq!(movers.iter().filter(|mover| mover.degrees.abs() > 5.0).count(), 2);
    assert_eq!(desk.text(), before);
    desk.wait_until(|desk| !desk.app().map().workbench.preview.is_playing());
    desk.wait_until(|desk| !desk.harness.ctx.has_requested_repaint());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_view_shows_the_map_and_follows_a_swing() {
    let mut desk = Desk::start(tempfile::tempdir().unwrap(), None, None, true);
    // Light that arrives would change the picture too.
    desk.run("view textured");
    desk.wait_until(|desk| !desk.harness.ctx.has_requested_repaint());
    let view = desk.control("3D view").rect();
    let shut = desk.harness.render().unwrap();
    desk.press("O");
    desk.pass(0.6);
    let open = desk.harness.render().unwrap();
    let changed = shut.enumerate_pixels().filter(|&(x, y, pixel)| {
        view.contains(egui::pos2(x as f32, y as f32)) && open.get_pixel(x, y) != pixel
    });
    assert!(changed.count() > 5000);
}

#[test]
fn an_edit_of_very_many_objects_waits_until_a_progress_bar_is_on_screen() {
    let lights =
        (0..15_100).map(|x| format!("{{\n\"classname\" \"light\"\n\"origin\" \"{x} 0 0\"\n}}\n"));
    let mut desk = Desk::with_map(format!(
        "{{\n\"classname\" \"worldspawn\"\n}}\n{}",
        String::from_iter(lights)
    ));
    desk.harness.state_mut().run_line("select all").unwrap();
    desk.harness.state().queue_line("delete").unwrap();
    desk.harness.state().queue_line("place light 0 0 0").unwrap();
    desk.harness.run_steps(2);
    assert_eq!(desk.app().dialog_title().as_deref(), Some("Working on many objects"));
    assert_eq!(desk.app().editor().document().entity_count(), 15_101);
    desk.settle();
    assert_eq!(
        (desk.app().dialog_title(), desk.app().editor().document().entity_count()),
        (None, 2)
    );
}

#[test]
fn an_entity_is_placed_where_the_menu_was_opened() {
    let mut desk = Desk::after(&["box -256 -256 -16 256 256 0", "select none"]);
    desk.pointer(PointerButton::Secondary, Modifiers::NONE, &[desk.at([64.0, 32.0, 0.0])]);
    desk.harness.hover_at(desk.at([-64.0, 32.0, 0.0]));
    desk.click("Place a point entity");
    desk.click("light");
    assert!(desk.key("origin").unwrap().starts_with("64 32 "), "{:?}", desk.key("origin"));
}

#[test]
fn a_2d_view_first_opens_on_the_selection_and_then_stays_where_it_is() {
    let mut desk = Desk::after(&["box 2048 2048 512 3072 2560 768"]);
    desk.press("Ctrl+Alt+4");
    let views = desk.app().editor().views;
    for view in &views[1..] {
        for corner in corners(&desk) {
            let at = view.project(corner.into()).unwrap();
            assert!(at.min_element() > 0.0 && at.cmplt(view.size).all(), "{at} in {view:?}");
        }
    }
    desk.press("Ctrl+Alt+1");
    desk.run("box 0 0 0 64 64 64");
    desk.press("Ctrl+Alt+4");
    assert_eq!(desk.app().editor().views.map(|it| it.camera), views.map(|it| it.camera));
}

#[test]
fn the_camera_is_placed_and_aimed_in_the_2d_views() {
    let mut desk = Desk::after(&["layout 4", "camera 0 0 64 0 0"]);
    desk.press("Home");
    let pose = |desk: &Desk| {
        let camera = desk.app().editor().views[0].camera;
        (camera.position.round().to_array(), camera.yaw.round(), camera.pitch.round())
    };
    let drag = |desk: &mut Desk, view, from, to| {
        let path = [desk.in_view(view, from), desk.in_view(view, to)];
        desk.pointer(PointerButton::Primary, Modifiers::NONE, &path);
    };
    drag(&mut desk, 1, [0.0; 3], [50.0, -30.0, 0.0]);
    drag(&mut desk, 1, [90.0, -30.0, 0.0], [100.0, 20.0, 0.0]);
    assert_eq!(pose(&desk), ([50.0, -30.0, 64.0], 45.0, 0.0));
    desk.pointer(PointerButton::Middle, Modifiers::COMMAND, &[desk.in_view(2, [20.0, 0.0, 100.0])]);
    desk.pointer(PointerButton::Middle, Modifiers::SHIFT, &[desk.in_view(2, [-40.0, 0.0, 40.0])]);
    assert_eq!(pose(&desk), ([20.0, -30.0, 100.0], 135.0, 45.0));
    assert_eq!(desk.app().editor().document().primitive_count(), 0, "no drag drew a brush");

    desk.run("box 0 -48 0 32 -16 16");
    drag(&mut desk, 1, [20.0, -30.0, 0.0], [84.0, -30.0, 0.0]);
    assert_eq!((corners(&desk)[0][0], pose(&desk).0[0]), (64.0, 20.0), "the selection comes first");
}

#[test]
fn one_key_centres_every_view_on_the_selection_and_keeps_the_zoom() {
    let mut desk = Desk::after(&["layout 4", "box 2000 -900 500 2100 -700 600"]);
    let before = desk.app().editor().views.map(|view| view.camera);
    desk.press("Home");
    let views = desk.app().editor().views;
    for (view, old) in views.iter().zip(before) {
        let at = view.project(DVec3::new(2050.0, -800.0, 550.0)).unwrap();
        assert!(at.abs_diff_eq(view.size / 2.0, 1e-6) && view.camera.lens == old.lens, "{at}");
    }
    assert_eq!(views[0].camera.position, before[0].position);
}

#[test]
fn a_shape_is_remade_from_the_strip_in_the_step_that_drew_it() {
    let mut desk = Desk::after(&["camera -100 -200 200 55 35"]);
    let faces = |desk: &Desk| {
        let brushes = desk.app().editor().document().primitives().filter_map(|it| it.1.brush());
        Vec::from_iter(brushes.map(|brush| brush.faces().len()))
    };
    desk.press("Alt+5");
    desk.drag([2.0, 2.0, 0.0], [126.0, 126.0, 0.0]);
    assert_eq!(faces(&desk), [10]);
    desk.fill("Sides", "12");
    desk.fill("Height", "64");
    assert_eq!((faces(&desk), corners(&desk)), (vec![14], [[0.0; 3], [128.0, 128.0, 64.0]]));
    desk.fill("Sides", "2");
    assert_eq!(faces(&desk), [14], "a refusal leaves it, and it can still be remade");
    desk.click("Remake");
    desk.click("Stairs");
    desk.fill("Step", "8");
    assert_eq!(faces(&desk), [6; 8]);
    assert_eq!(desk.app().editor().history().applied(), 1);
    desk.press("PageUp");
    assert!(!desk.has("Remake"), "once moved, it is only brushes");
    (0..2).for_each(|_| desk.press("Ctrl+Z"));
    assert_eq!(faces(&desk), [0; 0]);
}

#[test]
fn the_tool_bar_stays_on_one_line_in_a_narrow_window() {
    let mut desk = Desk::after(&["grid 0.125"]);
    for width in [1024.0, 1100.0, 1280.0, 1920.0] {
        desk.harness.set_size(vec2(width, 700.0));
        desk.settle();
        let [first, last] = ["Undo", "Filters"].map(|name| desk.control(name).rect());
        assert!(
            (first.center().y - last.center().y).abs() < 2.0 && last.right() <= width,
            "{width}"
        );
    }
}
