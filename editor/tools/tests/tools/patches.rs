//! Making and editing patches by command and by mouse.

use glam::DVec3;
use jamb_document::{Document, surfaces};
use jamb_geometry::Patch;
use jamb_tools::input::Modifiers;

use crate::mapper::*;

fn patches(document: &Document) -> Vec<Patch> {
    document.primitives().filter_map(|(_, it)| it.patch().cloned()).collect()
}

fn positions(mapper: &Mapper) -> Vec<DVec3> {
    patches(mapper.workbench.editor.document())[0].points().iter().map(|it| it.position).collect()
}

#[test]
fn every_shape_and_edit_survives_a_save() {
    for game in ["quake3", "doom3"] {
        for (shape, count) in [
            ("flat", 6),
            ("bevel; patch cap", 3),
            ("endcap x; patch cap outer", 5),
            ("cylinder", 4),
            ("cone; patch cap", 2),
            ("sphere", 2),
        ] {
            let mut mapper = Mapper::in_game(
                game,
                &format!("box 0 0 0 128 96 64; patch {shape}; patch add rows"),
            );
            if !shape.contains(';') {
                mapper.press_key("Alt+T");
            }
            let made = patches(mapper.workbench.editor.document());
            assert_eq!((made.len(), mapper.boxes().len()), (count, count), "{shape}");
            assert_eq!(patches(&Document::from_bytes(mapper.text()).unwrap()), made);
        }
    }
}

#[test]
fn what_the_game_cannot_take_is_refused() {
    assert!(
        Mapper::in_game("quake2", "box 0 0 0 8 8 8")
            .refusal_of("patch cone")
            .contains("no patches")
    );
    assert!(Mapper::new("").refusal_of("patch cone").contains("select a brush"));
    let mut mapper = Mapper::new("box 0 0 0 64 64 8; patch flat; patch size 31 3");
    for (line, reason) in [
        ("patch add columns", "3 to 31"),
        ("patch remove rows", "3 to 31"),
        ("patch size 4 3", "odd"),
        ("patch cap", "no open, curved end"),
        ("patch subdivisions 2 2", "no fixed"),
        ("texture align", "needs a brush face"),
    ] {
        assert!(mapper.refusal_of(line).contains(reason), "{line}");
    }
    let mapper = Mapper::in_game("doom3", "box 0 0 0 64 64 8; patch flat; patch subdivisions 3 4");
    assert!(mapper.text().contains("patchDef3") && mapper.text().contains("( 3 3 3 4 0 0 0 )"));
}

#[test]
fn an_arch_and_a_patched_face_carry_on_the_brush_s_picture() {
    for line in ["select brush 0 0; patch arch", "patch faces"] {
        let mut mapper = Mapper::new("box 0 0 96 128 16 160; select face 0 0 2; texture rotate 30");
        let face = *mapper.workbench.editor.selection().faces().first().unwrap();
        let uv_frame = surfaces::uv_frame(
            mapper.workbench.editor.document(),
            mapper.workbench.editor.game(),
            face,
        )
        .unwrap();
        mapper.run(line);
        let mut in_front = patches(mapper.workbench.editor.document());
        in_front.retain(|patch| patch.bounds().max.y == 0.0);
        assert!(!in_front.is_empty());
        for vertex in in_front.iter().flat_map(|patch| patch.mesh().vertices) {
            assert!(
                (vertex.uv * uv_frame.texture_size)
                    .abs_diff_eq(uv_frame.texels().uv(vertex.position), 0.01)
            );
            assert!(vertex.normal.abs_diff_eq(DVec3::NEG_Y, 1e-6));
        }
    }
}

#[test]
fn a_mirrored_door_s_patch_follows_it_and_still_faces_outward() {
    let mut mapper = Mapper::new(
        "box 0 0 0 64 16 96; patch cylinder; make func_door_rotating; hinge 0 0 48; flip x about 0 0 0; translate 0 0 8",
    );
    let patch = &patches(mapper.workbench.editor.document())[0];
    assert_eq!(patch.bounds(), bounds([-64, 0, 8], [0, 16, 104]));
    assert!(
        patch
            .mesh()
            .vertices
            .iter()
            .all(|it| it.normal.dot(it.position - patch.bounds().center()) > 0.0)
    );
    mapper.press_key("Shift+I");
    assert_eq!(patches(mapper.workbench.editor.document())[0], patch.inverted());
}

#[test]
fn control_points_drag_with_those_that_lie_on_them() {
    let mut mapper =
        Mapper::new("box -64 -64 0 64 64 128; patch cylinder; camera 250 -120 260 150 35");
    let before = positions(&mapper);
    mapper.press_key("P");
    mapper.drag([64, 0, 128], [96, 16, 128]);
    let moved: Vec<_> = positions(&mapper).into_iter().filter(|it| !before.contains(it)).collect();
    assert_eq!((moved, mapper.steps()), (vec![point([96, 16, 128]); 2], 3));
    mapper.run("undo");
    mapper.holding(Modifiers::CTRL, |it| it.click([0, -64, 128]));
    mapper.press_key("PageUp");
    assert_eq!(positions(&mapper).iter().filter(|it| it.z == 144.0).count(), 3);
    mapper.run("patch add rows");
    assert!(mapper.refusal_of("patch nudge up").contains("pick a control point"));
}

#[test]
fn a_lasso_or_a_double_click_picks_a_line_of_points() {
    let mut mapper = Mapper::new("box 0 0 0 128 128 16; patch flat");
    mapper.press_key("V");
    mapper.view = 1;
    mapper.drag([40, -30, 0], [90, 160, 0]);
    mapper.press_key("PageUp");
    assert!(positions(&mapper).iter().all(|it| (it.z == 32.0) == (it.x == 64.0)));
    mapper.click([0, 128, 0]);
    mapper.press_at([0, 128, 0]);
    mapper.release();
    mapper.drag([0, 128, 0], [0, 160, 0]);
    assert_eq!(positions(&mapper).iter().filter(|it| it.y == 160.0).count(), 3);
}
