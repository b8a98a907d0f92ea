//! QuArK's `//TX1` and `//TX2`: the texture is in the three points, through every edit.

use glam::{DVec2, DVec3};
use jamb_document::edit::{self, Edit, Outcome};
use jamb_document::*;
use jamb_formats::map::Dialect;
use jamb_geometry::{Adjustment, Axis, Brush, Transform};

use crate::fixtures::*;

const MAP: &str = include_str!("../../../../tests/cases/quark-alignment.map");

fn brush(document: &Document) -> &Brush {
    document[primitive(document, 0)].brush().unwrap()
}

fn edited_whole(change: impl FnOnce(&mut Edit<'_>) -> Outcome) -> State {
    edited(&game("quake"), &open(MAP), |edit| {
        edit.selection = Selection::all(&edit.document);
        change(edit)
    })
}

/// Each corner of each face has the same texel in both, once it is moved.
fn assert_same_look(one: &Brush, other: &Brush, moved: &Transform) {
    for (index, face) in one.visible_faces() {
        for corner in one.corners(index) {
            let expected = face.uv_map(DVec2::ONE).uv(corner);
            let found = other.faces()[index].uv_map(DVec2::ONE).uv(moved.point(corner));
            assert!(expected.distance(found) < 1e-3, "face {index}: {expected} became {found}");
        }
    }
}

#[test]
fn the_points_give_the_texture_vectors_that_qbsp_gives() {
    let vectors = |map: &str| brush(&open(map).document).faces()[3].uv_map(DVec2::ONE);
    let first = vectors(MAP);
    assert_eq!(first.gradients, [DVec3::new(-2.0, 0.0, 0.0), DVec3::new(0.0, 4.0, 0.0)]);
    assert_eq!(first.offset, DVec2::new(128.0, -128.0));
    let second = vectors(&MAP.replace("TX1", "TX2"));
    assert_eq!(second.gradients, [DVec3::new(0.0, -4.0, 0.0), DVec3::new(2.0, 0.0, 0.0)]);
}

#[test]
fn a_new_material_changes_nothing_else() {
    let painted = edited_whole(|edit| edit::apply_material(edit, "b".into()));
    assert_eq!(text(&painted), MAP.replace(" wall ", " b "));
}

#[test]
fn the_texture_follows_moves_turns_and_mirrors_into_the_saved_file() {
    let mirror = glam::DMat3::from_diagonal(DVec3::new(-1.0, 1.0, 1.0));
    for by in [
        Transform::translation(DVec3::new(24.0, -8.0, 3.5)),
        Transform::rotation(Axis::Z, 30.0, DVec3::NEG_ONE),
        Transform::rotation(Axis::X, 90.0, DVec3::ZERO),
        Transform::linear(mirror, DVec3::ONE),
    ] {
        let saved = text(&edited_whole(|edit| edit::transform(edit, &by)));
        assert_eq!(saved.matches(" //TX").count(), 6, "{saved}");
        assert_same_look(brush(&open(MAP).document), brush(&open(&saved).document), &by);
    }
}

#[test]
fn aligning_and_clipping_save_what_is_shown() {
    let cut = [[64.0, 16.0, 0.0], [64.0, 16.0, 64.0], [32.0, 32.0, 0.0]].map(DVec3::from);
    let aligned = edited_whole(|edit| edit::adjust_textures(edit, Adjustment::AlignToEdge));
    let clipped = edited_whole(|edit| edit::clip(edit, cut, edit::Keep::Back, "cut".into()));
    for state in [aligned, clipped] {
        assert_ne!(text(&state), MAP);
        let reopened = open(&text(&state)).document;
        assert_eq!(brush(&reopened).bounds(), brush(&state.document).bounds());
        assert_same_look(
            brush(&state.document),
            brush(&reopened),
            &Transform::translation(DVec3::ZERO),
        );
    }
}

#[test]
fn an_export_keeps_the_look_in_every_syntax() {
    let document = open(MAP).document;
    for dialect in [Dialect::Valve220, Dialect::Quake2, Dialect::Quake3] {
        let (converted, _) = document.converted(&game("quake"), dialect).unwrap();
        let saved = converted.to_text();
        assert_eq!(saved.contains("//TX"), dialect == Dialect::Quake2, "{saved}");
        assert_same_look(
            brush(&document),
            brush(&open(&saved).document),
            &Transform::translation(DVec3::ZERO),
        );
    }
}
