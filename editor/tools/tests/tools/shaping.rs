use jamb_geometry::{Brush, FaceFlags};
use jamb_tools::input::{Modifiers, PointerEvent};

use crate::mapper::*;

const CUBE: &str = "box 0 0 0 64 64 64";
const CUBE_VOLUME: f64 = 64.0 * 64.0 * 64.0;
const CTRL_SHIFT: Modifiers = Modifiers { ctrl: true, ..Modifiers::SHIFT };
const ALT_SHIFT: Modifiers = Modifiers { alt: true, ..Modifiers::SHIFT };

impl Mapper {
    fn brushes(&self) -> Vec<&Brush> {
        self.workbench.editor.document().primitives().filter_map(|(_, it)| it.brush()).collect()
    }

    fn volumes(&self) -> Vec<f64> {
        self.brushes().iter().map(|brush| brush.volume().round()).collect()
    }

    fn has_vertex(&self, at: [i32; 3]) -> Vec<bool> {
        self.brushes().iter().map(|brush| brush.vertices().contains(&point(at))).collect()
    }
}

#[test]
fn one_drag_makes_a_room_around_it_and_the_next_in_2d_shares_its_floor() {
    let mut mapper = Mapper::new("");
    mapper.press_key("Alt+2");
    mapper.drag([3, 3, 0], [250, 125, 0]);
    assert_eq!((mapper.boxes().len(), mapper.steps()), (6, 1));
    assert_eq!(mapper.workbench.editor.selection_bounds(), Some(bounds([-16; 3], [272, 144, 208])));
    mapper.press_key("Escape");
    mapper.view = 1;
    mapper.drag([290, 3, 0], [380, 60, 0]);
    assert_eq!(
        mapper.workbench.editor.selection_bounds(),
        Some(bounds([272, -16, -16], [400, 80, 208]))
    );
    mapper.press_key("Alt+1");
    mapper.drag([290, 3, 0], [300, 12, 0]);
    assert_eq!(
        mapper.workbench.editor.selection_bounds(),
        Some(bounds([288, 0, 0], [304, 16, 192]))
    );
}

#[test]
fn stairs_rise_the_way_of_the_drag_unless_told() {
    let mut mapper = Mapper::new("shape stairs height 64");
    mapper.drag([125, 3, 0], [3, 60, 0]);
    assert_eq!(mapper.boxes()[0], bounds([96, 0, 0], [128, 64, 16]));
    assert_eq!(mapper.boxes()[3], bounds([0, 0, 0], [32, 64, 64]));
    mapper.run("undo; shape stairs step 32 towards +y; draw 0 0 0 128 64 64");
    assert_eq!(mapper.boxes(), [bounds([0; 3], [128, 32, 32]), bounds([0, 32, 0], [128, 64, 64])]);
    // A front view shows the profile, however deep the shape is.
    mapper.run("select all; delete; box 0 0 0 8 256 8; delete; shape stairs towards drag");
    mapper.view = 2;
    mapper.drag([3, 0, 3], [60, 0, 60]);
    assert_eq!(mapper.boxes()[0], bounds([0; 3], [32, 256, 32]));
    assert!(mapper.refusal_of("shape cone sides 2").contains("from 3 to 64"));
    mapper.run("shape pipe");
    assert!(mapper.refusal_of("draw 0 0 0 32 32 32").contains("too small for a thickness of 16"));
}

#[test]
fn a_hull_comes_from_a_lifted_rectangle_and_a_clicked_point() {
    let mut mapper = Mapper::new("box -64 -64 -16 256 256 0; tool hull");
    mapper.drag([2, 2, 0], [62, 62, 0]);
    assert!(mapper.refusal_of("hull").contains("not in one plane"));
    mapper.holding(Modifiers::SHIFT, |mapper| mapper.drag([32, 32, 0], [32, 32, 62]));
    mapper.click([128, 30, 0]);
    mapper.press_key("Enter");
    assert_eq!((mapper.volumes()[1], mapper.steps()), ((CUBE_VOLUME * 4.0 / 3.0).round(), 2));
}

#[test]
fn two_clip_points_cut_straight_down_and_the_kept_side_cycles() {
    for view in [0, 1] {
        let mut kept = Vec::new();
        for cycles in 0..3 {
            let mut mapper = Mapper::new("box 0 0 0 64 64 64; tool clip");
            mapper.view = view;
            mapper.drag([17, 14, 64], [15, 100, 64]);
            (0..cycles).for_each(|_| mapper.press_key("Ctrl+Enter"));
            mapper.press_key("Enter");
            kept.push(mapper.volumes().iter().map(|it| it / CUBE_VOLUME).collect::<Vec<_>>());
        }
        assert_eq!(kept, [vec![0.25], vec![0.25, 0.75], vec![0.75]]);
    }
}

#[test]
fn three_clip_points_cut_a_corner_and_escape_backs_out_in_steps() {
    let mut mapper = Mapper::new("box 0 0 0 64 64 64; tool clip");
    [[32, 1, 64], [1, 32, 64], [1, 0, 32]].into_iter().for_each(|at| mapper.click(at));
    mapper.press_key("Shift+Enter");
    assert!(mapper.volumes().contains(&(32.0_f64.powi(3) / 6.0).round()));
    mapper.click([48, 48, 64]);
    for tool in ["clip", "select"] {
        mapper.press_key("Escape");
        assert_eq!(mapper.workbench.tools.active().name(), tool);
    }
}

#[test]
fn a_shared_vertex_moves_in_both_brushes_and_a_flat_result_is_held_off() {
    let mut mapper = Mapper::new("box 0 0 0 64 64 64; box 64 0 0 128 64 64; select all");
    mapper.press_key("V");
    mapper.holding(Modifiers::ALT, |mapper| mapper.drag([64, 0, 64], [64, 0, 97]));
    assert_eq!((mapper.has_vertex([64, 0, 96]), mapper.steps()), (vec![true; 2], 3));
    mapper.press_key("PageUp");
    assert_eq!(mapper.has_vertex([64, 0, 112]), [true; 2]);
    mapper.run("undo");
    mapper.workbench.update_hover();
    mapper.press_key("PageDown");
    assert_eq!(mapper.has_vertex([64, 0, 80]), [true; 2]);

    let mut mapper = Mapper::new("box 0 0 0 64 64 64; tool face");
    mapper.modifiers = Modifiers::ALT;
    mapper.press_at([32, 32, 64]);
    mapper.point_at([32, 32, 16]);
    mapper.point_at([32, 32, 0]);
    mapper.release();
    assert_eq!(mapper.volumes(), [CUBE_VOLUME / 4.0]);
    assert!(mapper.last_refusal().unwrap().contains("invalid brush"));
}

#[test]
fn vertices_are_added_welded_lassoed_and_removed() {
    let mut mapper = Mapper::new("box 0 0 0 64 64 64; tool vertex");
    mapper.holding(Modifiers::SHIFT, |mapper| mapper.drag([32, 32, 64], [32, 32, 96]));
    assert_eq!(mapper.brushes()[0].faces().len(), 9);
    mapper.holding(ALT_SHIFT, |mapper| mapper.click([0, 0, 64]));
    assert_eq!(mapper.volumes(), [CUBE_VOLUME]);
    mapper.view = 2;
    mapper.drag([-30, 0, 90], [30, 0, 40]);
    mapper.press_key("Delete");
    assert_eq!(mapper.volumes(), [CUBE_VOLUME / 2.0]);
    mapper.drag([-30, 0, 90], [100, 0, 40]);
    assert!(mapper.refusal_of("vertex remove").contains("invalid brush"));
}

#[test]
fn in_2d_a_corner_takes_the_vertices_behind_it_and_an_edge_makes_a_wedge() {
    let mut mapper = Mapper::new("box 0 0 0 64 64 64; tool vertex");
    mapper.view = 1;
    mapper.drag([64, 64, 0], [96, 64, 0]);
    assert_eq!((mapper.brushes()[0].faces().len(), mapper.volumes()[0]), (6, CUBE_VOLUME * 1.25));
    mapper.run("undo; tool edge; vertex pick 32 0 64; vertex move 0 0 -64");
    assert_eq!((mapper.brushes()[0].faces().len(), mapper.volumes()[0]), (5, CUBE_VOLUME / 2.0));
}

#[test]
fn ctrl_puts_a_vertex_on_the_grid_and_snapping_puts_them_all() {
    let mut mapper = Mapper::new("box 3 3 0 61.4 66 64; tool vertex");
    mapper.holding(Modifiers::CTRL, |mapper| mapper.drag([3, 3, 64], [-14, -14, 64]));
    assert_eq!(mapper.has_vertex([-16, -16, 64]), [true]);
    mapper.run("undo; snap integers");
    assert_eq!(mapper.boxes(), [bounds([3, 3, 0], [61, 66, 64])]);
    mapper.run("snap grid");
    assert_eq!(mapper.boxes(), [bounds([0; 3], [64; 3])]);
}

#[test]
fn a_face_extrudes_splits_and_moves_freely() {
    let mut mapper = Mapper::new(CUBE);
    mapper.holding(CTRL_SHIFT, |mapper| mapper.drag([32, 32, 64], [32, 32, 96]));
    assert_eq!(mapper.boxes(), [bounds([0; 3], [64; 3]), bounds([0, 0, 64], [64, 64, 96])]);
    mapper.run("undo");
    mapper.holding(CTRL_SHIFT, |mapper| mapper.drag([32, 32, 64], [32, 32, 48]));
    assert_eq!(mapper.boxes(), [bounds([0; 3], [64, 64, 48]), bounds([0, 0, 48], [64; 3])]);
    mapper.run("undo");
    mapper.holding(ALT_SHIFT, |mapper| mapper.drag([32, 32, 64], [64, 48, 64]));
    assert_eq!(
        (mapper.has_vertex([96, 80, 64]), mapper.volumes()),
        (vec![true], vec![CUBE_VOLUME])
    );
    mapper.run("select face 0 0 5; stamp 16");
    assert_eq!(mapper.boxes()[1], bounds([32, 16, 64], [96, 80, 80]));
}

#[test]
fn a_ring_turns_in_steps_about_a_centre_that_can_be_moved() {
    let mut mapper = Mapper::new("box 0 0 0 64 32 16; tool rotate");
    mapper.view = 1;
    mapper.drag([32, 16, 0], [1, 1, 0]);
    mapper.drag([84, 0, 0], [5, 84, 0]);
    assert_eq!((mapper.boxes(), mapper.steps()), (vec![bounds([-32, 0, 0], [0, 64, 16])], 2));
    mapper.run("repeat 3");
    assert_eq!(mapper.boxes(), [bounds([0; 3], [64, 32, 16])]);
}

#[test]
fn the_box_scales_by_side_and_corner_and_shears() {
    let mut mapper = Mapper::new("box 0 0 0 64 64 64; tool scale");
    mapper.drag([20, 40, 64], [20, 40, 110]);
    assert_eq!(mapper.boxes(), [bounds([0; 3], [64, 64, 112])]);
    mapper.view = 1;
    mapper.holding(Modifiers::ALT, |mapper| mapper.drag([64, 64, 0], [80, 96, 0]));
    assert_eq!(mapper.boxes(), [bounds([-16, -32, 0], [80, 96, 112])]);
    mapper.run("undo; undo");
    mapper.holding(Modifiers::SHIFT, |mapper| mapper.drag([64, 16, 0], [128, 16, 0]));
    assert_eq!(mapper.boxes(), [bounds([0, -32, 0], [128, 96, 64])]);

    mapper.run("undo; tool shear");
    mapper.view = 2;
    mapper.drag([32, 0, 64], [64, 0, 80]);
    let dragged = mapper.text();
    assert_eq!(mapper.has_vertex([96, 0, 64]), [true]);
    mapper.run("undo; shear z 32 0 0");
    assert_eq!(mapper.text(), dragged);
    mapper.run("undo; resize 10 20 30; scale 2 1 1 about 0 0 0");
    assert_eq!(mapper.boxes(), [bounds([0; 3], [20, 20, 30])]);
}

#[test]
fn every_drag_is_taken_back_by_escape() {
    for tool in ["vertex", "edge", "face", "scale", "shear", "rotate"] {
        let mut mapper = Mapper::new(&format!("box 0 0 0 64 64 64; tool {tool}"));
        let before = mapper.text();
        mapper.view = 1;
        let grip = match tool {
            "vertex" => [64, 64, 0],
            "rotate" => [116, 32, 0],
            _ => [64, 32, 0],
        };
        mapper.press_at(grip);
        mapper.point_at([100, 100, 0]);
        assert_ne!(mapper.text(), before, "{tool}");
        mapper.press_key("Escape");
        mapper.release();
        assert_eq!((mapper.text(), mapper.steps()), (before, 1), "{tool}");
    }
}

#[test]
fn repeat_does_the_whole_run_again_as_one_step() {
    let mut mapper = Mapper::new("box 0 0 0 32 64 16; duplicate; translate 32 0 0; nudge up");
    mapper.run("repeat 2");
    assert_eq!((mapper.boxes()[3], mapper.steps()), (bounds([96, 0, 48], [128, 64, 64]), 5));
    mapper.run("select brush 0 0; translate 0 8 0; repeat");
    assert_eq!((mapper.boxes()[0], mapper.boxes().len()), (bounds([0, 16, 0], [32, 80, 16]), 4));
}

#[test]
fn merging_keeps_each_side_its_material_and_intersecting_needs_shared_space() {
    let mut mapper = Mapper::new("box 0 0 0 64 64 64 a; box 96 0 0 128 64 64 b; select all");
    assert!(mapper.refusal_of("intersect").contains("share no space"));
    mapper.run("merge");
    let ends: Vec<_> = mapper.brushes()[0].faces().iter().map(|it| &*it.surface.material).collect();
    assert_eq!(ends, ["a", "a", "a", "a", "a", "b"]);
    mapper.run("box 100 32 32 200 200 200; select all; intersect");
    assert_eq!(mapper.boxes(), [bounds([100, 32, 32], [128, 64, 64])]);
}

#[test]
fn detail_marks_every_face_survives_a_clip_and_needs_a_format_that_has_it() {
    let mut mapper = Mapper::new("box 0 0 0 64 64 64; detail; clip 32 0 0 32 0 64 32 64 0 both");
    let bit = FaceFlags::DETAIL.to_string();
    assert_eq!(mapper.text().matches(&bit).count(), 12);
    mapper.run("structural");
    assert!(!mapper.text().contains(&bit));
    assert!(Mapper::in_game("quake", CUBE).refusal_of("detail").contains("func_detail"));
}

#[test]
fn the_ruler_measures_between_corners_and_changes_nothing() {
    let mut mapper = Mapper::new("box 0 0 0 30 64 40; tool ruler");
    mapper.drag([1, 0, 1], [29, 0, 39]);
    mapper.send(PointerEvent::Left);
    let reading = mapper.workbench.tools.ruler.reading().unwrap();
    assert_eq!((&*reading, mapper.steps()), ("Length 50, offset 30 0 40, slope 53.13°", 1));
}

#[test]
fn a_double_click_clips_by_a_face_and_the_cut_looks_like_it() {
    let mut mapper =
        Mapper::new("box 0 0 0 64 64 64 a; box 96 0 0 128 64 32 b; select all; tool clip");
    mapper.click([110, 32, 32]);
    mapper.press_at([110, 32, 32]);
    mapper.release();
    mapper.press_key("Enter");
    assert_eq!(mapper.boxes()[0], bounds([0; 3], [64, 64, 32]));
    assert_eq!(&*mapper.brushes()[0].faces()[5].surface.material, "b");
}

#[test]
fn escape_puts_back_a_dragged_clip_point_and_the_centre_of_a_turn() {
    for (tool, handle) in [("clip", [16, 16, 64]), ("rotate", [32, 32, 32])] {
        let mut mapper = Mapper::new(&format!("box 0 0 0 64 64 64; tool {tool}"));
        if tool == "clip" {
            mapper.drag(handle, [16, 48, 64]);
        }
        let handles = |mapper: &Mapper| {
            let mut overlay = mapper.workbench.overlay();
            mapper.workbench.add_view_marks(0, &mut overlay);
            let mut places = Vec::from_iter(overlay.handles.iter().map(|handle| handle.position));
            // The mark under the pointer doubles a point.
            places.dedup();
            places
        };
        let before = handles(&mapper);
        mapper.press_at(handle);
        mapper.point_at([handle[0] + 32, handle[1], handle[2]]);
        assert_ne!(handles(&mapper), before, "{tool}");
        mapper.press_key("Escape");
        assert_eq!(handles(&mapper), before, "{tool}");
    }
}
