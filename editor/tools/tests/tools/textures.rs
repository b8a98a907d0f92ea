//! Aligning, pasting, replacing and caulking, and the UV editor's drags.

use glam::{DVec2, DVec3, dvec2};
use jamb_document::FaceId;
use jamb_document::surfaces;
use jamb_geometry::{Alignment, FaceFlags, FaceUvFrame, Surface};
use jamb_tools::features::texture::uv_editor::{Grip, UvEditor};
use jamb_tools::input::{Button, Modifiers, PointerEvent};

use crate::mapper::*;

/// A box's faces, in file order.
const WEST: usize = 0;
const EAST: usize = 1;
const SOUTH: usize = 2;
const TOP: usize = 5;
const ALT_SHIFT: Modifiers = Modifiers { shift: true, ..Modifiers::ALT };
/// Seen from the south west and above, with a plank picture on its south face.
const CRATE: &str =
    "box 0 0 0 96 64 48; select face 0 0 2; material jamb/wood_planks; camera -90 -140 130 50 30";

impl Mapper {
    fn face(&self, brush: usize, face: usize) -> FaceId {
        FaceId { brush: self.workbench.editor.document().primitives().nth(brush).unwrap().0, face }
    }

    fn surface(&self, brush: usize, face: usize) -> Surface {
        surfaces::surface(self.workbench.editor.document(), self.face(brush, face)).unwrap()
    }

    fn uv_frame(&self, brush: usize, face: usize) -> FaceUvFrame {
        surfaces::uv_frame(
            self.workbench.editor.document(),
            self.workbench.editor.game(),
            self.face(brush, face),
        )
        .unwrap()
    }

    fn numbers(&self, face: usize) -> Alignment {
        let uv_frame = self.uv_frame(0, face);
        uv_frame.projection.alignment(uv_frame.texture_size)
    }

    /// Whether two faces show the same texel at a place, give or take whole repeats.
    fn agree_at(&self, faces: [(usize, usize); 2], place: [i32; 3]) -> bool {
        let [a, b] = faces.map(|(brush, face)| self.uv_frame(brush, face));
        let repeats = (a.texels().uv(point(place)) - b.texels().uv(point(place))) / a.texture_size;
        repeats.abs_diff_eq(repeats.round(), 1e-6)
    }
}

#[test]
fn keys_move_the_picture_the_way_it_looks_on_screen() {
    for game in ["quake3", "halflife", "doom3"] {
        for setup in ["", "texture rotate 90", "texture scale -1 1", "texture rotate 200"] {
            for (face, camera) in
                [(SOUTH, "48 -200 30 90 0"), (EAST, "300 32 30 180 0"), (TOP, "48 250 90 270 5")]
            {
                let mut mapper = Mapper::in_game(
                    game,
                    &format!(
                        "box 0 0 0 96 64 48; select face 0 0 {face}; camera {camera}; grid 8; {setup}"
                    ),
                );
                for (key, on_screen, texels) in [
                    ("Right", DVec2::X, 8.0),
                    ("Shift+Up", DVec2::NEG_Y, 16.0),
                    ("Ctrl+Left", DVec2::NEG_X, 1.0),
                ] {
                    if face == TOP && setup.ends_with("200") {
                        continue;
                    }
                    let before = mapper.uv_frame(0, face);
                    mapper.press_key(key);
                    let change = before.texels().uv(before.center)
                        - mapper.uv_frame(0, face).texels().uv(before.center);
                    let [across, down] = before.frame().unwrap().steps;
                    let seen = |at: DVec3| mapper.workbench.editor.view().project(at).unwrap();
                    let moved = seen(before.center + across * change.x + down * change.y)
                        - seen(before.center);
                    assert!(moved.normalize().dot(on_screen) > 0.8, "{game} {setup} {face} {key}");
                    assert!((change.length() - texels).abs() < 1e-6);
                }
            }
        }
    }
}

#[test]
fn turning_flipping_fitting_and_resetting_by_key() {
    let mut mapper = Mapper::new(CRATE);
    let (plain, steps) = (mapper.text(), mapper.steps());
    ["PageUp", "Shift+PageUp", "Ctrl+PageDown"].into_iter().for_each(|key| mapper.press_key(key));
    assert_eq!((mapper.numbers(SOUTH).rotation, mapper.steps()), (104.0, steps + 1));
    mapper.press_key("Shift+R");
    assert_eq!(mapper.text(), plain);
    mapper.press_key("Shift+F");
    mapper.press_key("Ctrl+F");
    let size = mapper.uv_frame(0, SOUTH).texture_size;
    assert_eq!(
        mapper.numbers(SOUTH),
        Alignment { shift: DVec2::ZERO, scale: dvec2(-96.0, 48.0) / size, rotation: 0.0 }
    );
    assert!(mapper.refusal_of("texture set scale-x 0").contains("cannot be zero"));
    assert!(mapper.refusal_of("texture shear 0.5 0").contains("cannot shear"));
}

#[test]
fn fitting_together_spreads_one_picture_over_several_faces() {
    let mut mapper = Mapper::new(
        "box 0 0 0 32 8 64; box 32 0 0 128 8 64; select face 0 0 2; select add face 0 1 2; texture fit together",
    );
    assert!(mapper.agree_at([(0, SOUTH), (1, SOUTH)], [32, 0, 20]));
    assert_eq!(
        mapper.numbers(SOUTH).scale * mapper.uv_frame(0, SOUTH).texture_size,
        dvec2(128.0, 64.0)
    );
    mapper.run("texture fit 2 1");
    assert_eq!(
        mapper.numbers(SOUTH).scale * mapper.uv_frame(0, SOUTH).texture_size,
        dvec2(16.0, 64.0)
    );
}

#[test]
fn alt_clicks_paste_projected_wrapped_or_by_name() {
    for game in ["quake3", "halflife", "doom3"] {
        let mut mapper = Mapper::in_game(
            game,
            &format!("{CRATE}; texture shift 5 9; texture rotate 30; select none"),
        );
        mapper.holding(Modifiers::SHIFT, |it| it.click([48, 0, 24]));
        let plain = mapper.numbers(WEST);
        mapper.holding(Modifiers { ctrl: true, ..Modifiers::ALT }, |it| it.click([0, 32, 24]));
        assert_eq!(
            (mapper.surface(0, WEST).material.as_str(), mapper.numbers(WEST)),
            ("jamb/wood_planks", plain)
        );
        mapper.holding(ALT_SHIFT, |it| it.click([0, 32, 24]));
        assert!(
            [0, 48].iter().all(|&z| mapper.agree_at([(0, SOUTH), (0, WEST)], [0, 0, z])),
            "{game}"
        );
        mapper.holding(Modifiers::ALT, |it| it.click([48, 32, 48]));
        assert!(
            mapper.uv_frame(0, TOP).frame().is_some()
                && mapper.surface(0, TOP).material == "jamb/wood_planks"
        );
        assert_eq!(
            Vec::from_iter(mapper.workbench.editor.selection().faces()),
            [&mapper.face(0, SOUTH)]
        );
    }
}

#[test]
fn a_drag_wraps_along_a_run_and_a_double_click_covers_a_brush_in_one_step_each() {
    let mut mapper = Mapper::new(&format!(
        "{CRATE}; texture scale 1.3 1; box 0 64 0 96 128 48; select face 0 0 2"
    ));
    let steps = mapper.steps();
    mapper.holding(ALT_SHIFT, |it| it.drag([20, 0, 24], [0, 100, 24]));
    assert!(
        mapper.agree_at([(0, SOUTH), (0, WEST)], [0, 0, 7])
            && mapper.agree_at([(0, WEST), (1, WEST)], [0, 64, 7])
    );
    assert_eq!(
        (mapper.surface(1, WEST).material.as_str(), mapper.steps()),
        ("jamb/wood_planks", steps + 1)
    );
    mapper.holding(Modifiers::ALT, |it| {
        it.click([48, 100, 48]);
        it.press_at([48, 100, 48]);
        it.release();
    });
    assert!((0..6).all(|face| mapper.surface(1, face).material == "jamb/wood_planks"));
    assert_eq!(mapper.steps(), steps + 2);
}

#[test]
fn the_middle_button_picks_up_and_pastes_without_selecting() {
    let mut mapper =
        Mapper::new(&format!("{CRATE}; texture shift 5 9; select none; material jamb/plaster"));
    for (modifiers, place) in [(Modifiers::NONE, [48, 0, 24]), (Modifiers::CTRL, [0, 32, 24])] {
        mapper.holding(modifiers, |it| {
            it.point_at(place);
            it.send(PointerEvent::Pressed(Button::Middle));
            it.send(PointerEvent::Released(Button::Middle));
        });
    }
    assert!(
        mapper.workbench.editor.material == "jamb/wood_planks"
            && mapper.workbench.editor.selection().is_empty()
    );
    assert!(mapper.agree_at([(0, SOUTH), (0, WEST)], [0, 0, 7]));
}

#[test]
fn a_paste_carries_surface_flags_and_leaves_contents_alone() {
    let mut mapper = Mapper::in_game(
        "quake2",
        "box 0 0 0 64 64 64; box 64 0 0 128 64 64; select face 0 1 2; face flag ladder on; select face 0 0 2; face flag detail on; face flag light on; texture copy; select face 0 1 2; texture paste",
    );
    assert_eq!(
        mapper.surface(1, SOUTH).flags,
        Some(FaceFlags { contents: 0x2000_0000, flags: 1, value: 0.0 })
    );
    assert_eq!(
        mapper.surface(0, TOP).flags,
        Some(FaceFlags { contents: FaceFlags::DETAIL, flags: 0, value: 0.0 })
    );
    mapper.run("select add face 0 0 5; face flag slick on");
    assert_eq!(
        [(1, SOUTH), (0, TOP)].map(|(brush, face)| mapper
            .surface(brush, face)
            .flags
            .unwrap()
            .flags),
        [3, 2]
    );
    assert!(mapper.refusal_of("face flag wet on").contains("ladder"));
}

#[test]
fn replacing_ignores_case_and_keeps_to_the_selection() {
    let mut mapper = Mapper::new(
        "box 0 0 0 8 8 8 a/OLD; box 8 0 0 16 8 8 a/old; box 0 0 8 8 8 16 a/old; patch cylinder",
    );
    mapper.run("material replace a/old a/round; select none; material replace A/old a/new");
    assert_eq!(["a/round", "a/new"].map(|name| mapper.text().matches(name).count()), [1, 12]);
    mapper.run("select material faces a/new");
    assert_eq!(mapper.workbench.editor.selection().faces().len(), 12);
    assert!(mapper.refusal_of("material replace a/round a/new").contains("nothing selected has"));
}

#[test]
fn only_faces_that_opaque_brushes_of_the_same_body_cover_wholly_are_caulked() {
    let caulked = |neighbours: &str| {
        let mapper =
            Mapper::new(&format!("box 0 0 0 64 64 64; {neighbours}; select brush 0 0; caulk"));
        Vec::from_iter((0..6).filter(|&face| mapper.surface(0, face).material == "common/caulk"))
    };
    assert_eq!(caulked("box 64 0 0 96 32 64; box 64 32 -8 96 80 64"), [EAST]);
    assert_eq!(caulked("box -8 -8 32 72 72 80"), [TOP]);
    let uncovering = [
        "box 64 0 0 96 63 64",
        "box 65 0 0 96 64 64",
        "box 0 0 0 64 64 64",
        "box 64 0 0 96 64 64 common/clip",
        "box 64 0 0 96 64 64 common/caulk",
        "box 64 0 0 96 64 64; make func_door",
    ];
    for neighbours in uncovering {
        assert!(caulked(neighbours).is_empty(), "{neighbours}");
    }
}

/// Takes hold of whatever is at `from` in a UV editor, and drags it to `to`. Both are in units
/// right of and above the south face's bottom left corner.
fn drag_uv(mapper: &mut Mapper, modifiers: Modifiers, from: [f64; 2], to: [f64; 2]) -> Grip {
    let mut panel = UvEditor::default();
    let drawing = panel.show(&mapper.workbench.editor, dvec2(600.0, 600.0)).unwrap();
    let zoom = drawing.edges.iter().map(|[a, b]| a.distance(*b)).fold(0.0, f64::max) / 96.0;
    let [from, to] = [from, to].map(|[right, up]| drawing.pivot + dvec2(right, -up) * zoom);
    let grip = panel.grip(&drawing, from, modifiers);
    panel.press(&mapper.workbench.editor, grip, from);
    panel.drag_to(&mut mapper.workbench.editor, to, modifiers);
    panel.release(&mut mapper.workbench.editor);
    grip
}

#[test]
fn the_uv_editor_shifts_scales_turns_and_shears_under_the_pointer() {
    let start = || Mapper::in_game("halflife", &format!("{CRATE}; texture fit 2 2"));
    let texel = |mapper: &Mapper, place| {
        mapper
            .uv_frame(0, SOUTH)
            .texels()
            .uv(point(place))
            .rem_euclid(mapper.uv_frame(0, SOUTH).texture_size)
    };
    let cases = [
        (Modifiers::NONE, [30, 36], [42, 30]),
        (Modifiers::NONE, [48, 36], [72, 36]),
        (Modifiers::CTRL, [30, 10], [-10, 30]),
        (Modifiers::ALT, [48, 36], [66, 36]),
    ];
    let grips = cases.map(|(modifiers, from, to)| {
        let mut mapper = start();
        let grip = drag_uv(&mut mapper, modifiers, from.map(f64::from), to.map(f64::from));
        let gap = (texel(&start(), [from[0], 0, from[1]]) - texel(&mapper, [to[0], 0, to[1]]))
            / mapper.uv_frame(0, SOUTH).texture_size;
        assert!(gap.abs_diff_eq(gap.round(), 1e-4), "{grip:?} {gap}");
        assert_eq!(mapper.steps(), start().steps() + 1);
        grip
    });
    let line = |shears| Grip::TileLine { axis: 0, repeat: 1.0, shears };
    assert_eq!(grips, [Grip::Texture, line(false), Grip::Ring, line(true)]);
}

#[test]
fn uv_lock_says_when_the_format_cannot_follow_a_vertex_edit() {
    for (game, offset, warns) in
        [("quake3", "16 0 0", true), ("quake3", "0 0 16", false), ("halflife", "16 0 0", false)]
    {
        let picks = "vertex pick 0 0 64 64 0 64 0 64 64 64 64 64";
        let mut mapper = Mapper::in_game(
            game,
            &format!("box 0 0 0 64 64 64; uv lock on; {picks}; vertex move {offset}"),
        );
        assert_eq!(
            format!("{:?}", mapper.workbench.editor.take_notices()).contains("cannot shear"),
            warns,
            "{game} {offset}"
        );
    }
}

#[test]
fn a_linked_group_is_not_caulked_since_its_copies_may_be_in_the_open() {
    let mapper = Mapper::new(
        "box 64 0 0 96 64 64; box 0 0 0 64 64 64; group; duplicate linked; translate 0 256 0; select none; caulk",
    );
    assert_eq!(mapper.surface(0, WEST).material, "common/caulk");
    assert_eq!(mapper.text().matches("common/caulk").count(), 1);
}
