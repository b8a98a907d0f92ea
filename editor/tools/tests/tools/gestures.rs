use glam::{DVec2, DVec3};
use jamb_tools::input::{Button, Modifiers, PointerEvent};

use crate::mapper::*;

const CUBE: &str = "box 0 0 0 64 64 64";

#[test]
fn dragging_on_the_ground_draws_a_box_one_step_high_and_alt_raises_it() {
    let mut mapper = Mapper::new("");
    mapper.drag([3, 3, 0], [60, 28, 0]);
    assert_eq!((mapper.boxes(), mapper.steps()), (vec![bounds([0, 0, 0], [64, 32, 16])], 1));

    mapper.run("undo");
    mapper.press_at([3, 3, 0]);
    mapper.point_at([60, 10, 0]);
    mapper.holding(Modifiers::ALT, |mapper| mapper.point_at([60, 10, 90]));
    mapper.release();
    assert_eq!(mapper.boxes(), [bounds([0, 0, 0], [64, 16, 96])]);
}

#[test]
fn a_box_drawn_on_another_rests_on_it_and_in_2d_takes_the_last_depth() {
    let mut mapper = Mapper::new("box 0 0 0 64 64 48; select none");
    mapper.drag([20, 20, 48], [40, 40, 48]);
    assert_eq!(mapper.boxes()[1], bounds([16, 16, 48], [48, 48, 64]));
    mapper.press_key("Escape");
    mapper.view = 1;
    mapper.drag([100, 100, 0], [150, 120, 0]);
    assert_eq!(mapper.boxes()[2], bounds([96, 96, 48], [160, 128, 64]));
}

#[test]
fn a_box_drawn_on_a_wall_spans_the_drag_and_stands_one_step_out() {
    let mut mapper = Mapper::new("box 0 0 0 128 64 96; select none");
    mapper.drag([20, 0, 20], [60, 0, 70]);
    assert_eq!(mapper.boxes()[1], bounds([16, -16, 16], [64, 0, 80]));
}

#[test]
fn the_camera_goes_inside_a_room_at_eye_level() {
    let mut mapper = Mapper::new("room 0 0 0 512 512 256; camera -900 256 900 0 45");
    mapper.press_key("Alt+U");
    let camera = mapper.workbench.editor.views[0].camera;
    assert_eq!((camera.position, camera.pitch), (DVec3::new(120.0, 256.0, 80.0), 10.0));
}

#[test]
fn a_flat_surface_stops_at_a_hatch_that_lies_in_it() {
    let mut mapper = Mapper::new(
        "box 0 0 0 64 64 16; box 0 64 0 64 128 16; box 64 0 0 128 64 16; make func_door; select none",
    );
    mapper.holding(Modifiers { alt: true, ..Modifiers::SHIFT }, |mapper| {
        mapper.click([32, 32, 16]);
        mapper.press_at([32, 32, 16]);
        mapper.release();
    });
    assert_eq!(mapper.workbench.editor.selection_bounds(), Some(bounds([0, 0, 16], [64, 128, 16])));
}

#[test]
fn clicks_select_toggle_and_take_faces_without_making_steps() {
    let mut mapper = Mapper::new("box 0 0 0 64 64 64; box 96 0 0 128 64 64; select none");
    mapper.click([32, 0, 32]);
    mapper.holding(Modifiers::CTRL, |mapper| mapper.click([110, 0, 32]));
    assert_eq!(mapper.workbench.editor.selection_bounds(), Some(bounds([0, 0, 0], [128, 64, 64])));
    mapper.holding(Modifiers::SHIFT, |mapper| mapper.click([32, 32, 64]));
    assert_eq!(mapper.workbench.editor.selection_bounds(), Some(bounds([0, 0, 64], [64, 64, 64])));
    mapper.click([-100, 300, 0]);
    assert!(mapper.workbench.editor.selection().is_empty());
    assert_eq!(mapper.steps(), 2);
}

#[test]
fn a_move_snaps_its_distance_and_escape_takes_it_back() {
    let mut mapper = Mapper::new("box 1 0 0 65 64 64");
    mapper.drag([32, 32, 64], [62, 50, 64]);
    assert_eq!((mapper.boxes(), mapper.steps()), (vec![bounds([33, 16, 0], [97, 80, 64])], 2));

    let before = mapper.text();
    mapper.press_at([64, 48, 64]);
    mapper.point_at([128, 48, 64]);
    assert_ne!(mapper.text(), before);
    assert!(mapper.refusal_of("undo").contains("finish the drag"));
    mapper.press_key("Escape");
    mapper.release();
    assert_eq!(
        (mapper.text(), mapper.steps(), mapper.workbench.editor.selection().is_empty()),
        (before, 2, false)
    );
}

#[test]
fn ctrl_drags_a_copy_and_shift_keeps_one_axis() {
    let mut mapper = Mapper::new(CUBE);
    mapper.modifiers = Modifiers::CTRL;
    mapper.press_at([32, 32, 64]);
    mapper.point_at([60, 40, 64]);
    mapper.holding(Modifiers::SHIFT, |mapper| mapper.point_at([160, 70, 64]));
    mapper.release();
    assert_eq!(
        (mapper.boxes(), mapper.steps()),
        (vec![bounds([0; 3], [64; 3]), bounds([128, 0, 0], [192, 64, 64])], 2)
    );
}

#[test]
fn shift_drags_a_face_and_holds_the_last_valid_shape() {
    let mut mapper = Mapper::new(CUBE);
    mapper.holding(Modifiers::SHIFT, |mapper| {
        mapper.drag([32, 32, 64], [32, 32, 98]);
        assert_eq!(mapper.boxes(), [bounds([0; 3], [64, 64, 96])]);
        mapper.press_at([32, 32, 96]);
        mapper.point_at([32, 32, 30]);
        mapper.point_at([32, 32, -40]);
        mapper.release();
    });
    assert_eq!(mapper.boxes(), [bounds([0; 3], [64, 64, 32])]);
    assert!(mapper.last_refusal().unwrap().contains("invalid brush"));
}

#[test]
fn beside_the_outline_shift_drags_the_hidden_face_also_in_2d() {
    for view in [0, 1] {
        let mut mapper = Mapper::new(CUBE);
        mapper.view = view;
        mapper.holding(Modifiers::SHIFT, |mapper| mapper.drag([68, 4, 32], [100, 4, 32]));
        assert_eq!(mapper.boxes(), [bounds([0; 3], [96, 64, 64])]);
    }
}

#[test]
fn an_entity_is_placed_resting_on_the_surface_under_the_pointer() {
    let mut mapper = Mapper::new(CUBE);
    mapper.point_at([30, 35, 64]);
    mapper.run("place info_player_start");
    assert_eq!(mapper.entity(1).get("origin"), Some("32 32 88"));
}

#[test]
fn the_right_button_looks_and_the_middle_one_pans_what_it_grabbed() {
    let mut mapper = Mapper::new(CUBE);
    let (start, grabbed) = (mapper.workbench.editor.view().camera, mapper.on_screen([32, 32, 64]));
    mapper.point_at([32, 32, 64]);
    mapper.send(PointerEvent::Pressed(Button::Middle));
    mapper.send(PointerEvent::Moved(grabbed + 50.0));
    mapper.send(PointerEvent::Released(Button::Middle));
    assert!(mapper.on_screen([32, 32, 64]).abs_diff_eq(grabbed + 50.0, 1e-6));

    mapper.send(PointerEvent::Pressed(Button::Right));
    mapper.send(PointerEvent::Moved(grabbed));
    mapper.send(PointerEvent::Motion(DVec2::new(50.0, 25.0)));
    assert!(mapper.workbench.wants_pointer_grab());
    mapper.send(PointerEvent::Released(Button::Right));
    let camera = mapper.workbench.editor.view().camera;
    assert_eq!((camera.yaw, camera.pitch), (start.yaw - 10.0, start.pitch + 5.0));
    assert!(!mapper.workbench.take_context_menu_request());

    jamb_tools::features::camera::navigate::fly(&mut mapper.workbench.editor, DVec3::X, false, 0.5);
    assert!(
        mapper
            .workbench
            .editor
            .view()
            .camera
            .position
            .abs_diff_eq(camera.position + camera.forward() * 200.0, 1e-9)
    );
}

#[test]
fn a_large_selection_is_only_drawn_moved_until_it_is_let_go() {
    let mut mapper = Mapper::new(CUBE);
    (0..10).for_each(|_| mapper.run("select all; duplicate"));
    mapper.run("select all");
    let (before, steps) = (mapper.workbench.editor.document().clone(), mapper.steps());
    for is_cancelled in [true, false] {
        mapper.press_at([32, 32, 64]);
        mapper.point_at([96, 32, 64]);
        assert!(mapper.workbench.editor.document().is_same_revision(&before));
        assert_eq!(mapper.workbench.editor.sketched().unwrap().translation, DVec3::X * 64.0);
        if is_cancelled {
            mapper.press_key("Escape");
        }
        mapper.release();
        assert_eq!(mapper.workbench.editor.sketched(), None);
    }
    assert_eq!(mapper.boxes(), vec![bounds([64, 0, 0], [128, 64, 64]); 1024]);
    assert_eq!(mapper.steps(), steps + 1);
}

#[test]
fn the_depth_in_2d_comes_from_a_doors_leaf_and_never_from_a_cancelled_drag() {
    let mut mapper = Mapper::new("box 0 0 0 64 8 96; hinge 0 0 0; select entity 1");
    assert!(mapper.workbench.editor.selection_bounds().unwrap().min.z < 0.0);
    mapper.run("select none");
    mapper.press_at([-60, -60, 0]);
    mapper.point_at([-20, -20, 0]);
    mapper.press_key("Escape");
    mapper.release();

    mapper.view = 1;
    mapper.drag([100, 100, 0], [150, 120, 0]);
    assert_eq!(
        mapper.workbench.editor.selection_bounds(),
        Some(bounds([96, 96, 0], [160, 128, 96]))
    );
}

#[test]
fn undo_waits_for_a_drag_that_has_nothing_to_show_yet_but_not_for_the_camera() {
    let mut mapper = Mapper::new(CUBE);
    mapper.holding(Modifiers::SHIFT, |mapper| {
        mapper.press_at([32, 32, 64]);
        mapper.point_at([32, 32, -40]);
        assert!(!mapper.workbench.editor.is_drafting());
        assert!(mapper.refusal_of("undo").contains("finish the drag"));
        mapper.release();
    });

    mapper.send(PointerEvent::Pressed(Button::Right));
    mapper.point_at([32, 32, 64]);
    mapper.run("undo");
    assert!(mapper.workbench.wants_pointer_grab() && mapper.boxes().is_empty());
}
