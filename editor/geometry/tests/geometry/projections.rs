//! The three forms of texture projection, texture lock, and conversion.

use glam::{DVec2, DVec3, dvec2, dvec3};
use jamb_geometry::*;
use proptest::prelude::*;

use crate::random::*;

const SIZE: DVec2 = dvec2(128.0, 64.0);
const LEGACY: Projection =
    Projection::Legacy { offset: dvec2(8.0, 4.0), rotation: 30.0, scale: dvec2(0.5, 2.0) };

fn assert_textures_followed(before: &Brush, transform: &Transform) {
    let after = before.transformed(transform, TextureLock::On).unwrap();
    for (index, face) in before.visible_faces() {
        for corner in before.corners(index) {
            let (old, new) = (
                face.uv_map(SIZE).uv(corner),
                after.faces()[index].uv_map(SIZE).uv(transform.point(corner)),
            );
            assert!(old.abs_diff_eq(new, 1e-6), "{old} became {new}");
        }
    }
}

#[test]
fn each_form_gives_the_coordinates_that_q3map2_compiles() {
    let axes = [dvec3(0.6, 0.8, 0.0), dvec3(1.6, -1.2, 0.0)];
    let valve =
        Projection::Valve { axes, offset: dvec2(8.0, 4.0), rotation: 77.0, scale: dvec2(0.5, 2.0) };
    let matrix = Projection::Matrix([dvec3(0.015625, 0.0078125, 0.25), dvec3(0.0, 0.03125, 0.5)]);
    for (projection, expected) in [
        (LEGACY, dvec2(0.62051, 0.07925)),
        (valve, dvec2(0.5625, 0.3125)),
        (matrix, dvec2(0.75, 1.5)),
    ] {
        assert!(
            projection
                .uv_map(DVec3::Z, SIZE)
                .uv(dvec3(32.0, 16.0, 64.0))
                .abs_diff_eq(expected, 1e-5)
        );
    }
}

#[test]
fn near_45_degrees_the_axis_is_chosen_as_the_compiler_chooses() {
    let plain = Projection::Legacy { offset: DVec2::ZERO, rotation: 0.0, scale: DVec2::ONE };
    let gradients = |normal: DVec3| plain.uv_map(normal.normalize(), DVec2::ONE).gradients;
    assert_eq!(gradients(dvec3(1.0001, 0.0, 1.0)), [DVec3::X, DVec3::NEG_Y]);
    assert_eq!(gradients(dvec3(1.001, 0.0, 1.0)), [DVec3::Y, DVec3::NEG_Z]);
    assert_eq!(gradients(dvec3(-1.0, 1.0, 0.0)), [DVec3::Y, DVec3::NEG_Z]);
}

#[test]
fn a_move_changes_only_the_offset() {
    let mut brush = cuboid([0.0; 3], [64.0; 3]);
    let odd =
        Projection::Legacy { offset: DVec2::ZERO, rotation: -180.0, scale: dvec2(-0.5, -0.25) };
    brush.surfaces_mut().for_each(|surface| surface.projection = odd);
    let moved =
        brush.transformed(&Transform::translation(dvec3(16.0, 0.0, 0.0)), TextureLock::On).unwrap();
    let expected = Projection::Legacy {
        offset: dvec2(-32.0, 0.0),
        rotation: -180.0,
        scale: dvec2(-0.5, -0.25),
    };
    assert_eq!(moved.faces()[5].surface.projection, expected);
    assert_eq!(moved.faces()[0].surface.projection, odd);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn free_projections_follow_any_transform(
        brush in prop_oneof![brush(ProjectionKind::Valve), brush(ProjectionKind::Matrix)],
        axis in axis(), degrees in 0.0..360.0, about in point(2048),
    ) {
        assert_textures_followed(&brush, &Transform::rotation(axis, degrees, about));
        assert_textures_followed(&brush, &Transform::flip(axis, about));
        assert_textures_followed(&brush, &Transform::scale(dvec3(2.0, 0.5, 1.25), about));
    }

    #[test]
    fn legacy_projections_follow_moves_quarter_turns_and_flips(mut brush in brush(ProjectionKind::Legacy), axis in axis(), about in point(2048)) {
        brush.surfaces_mut().for_each(|surface| surface.projection = LEGACY);
        assert_textures_followed(&brush, &Transform::translation(about));
        assert_textures_followed(&brush, &Transform::rotation(axis, 90.0, about));
        assert_textures_followed(&brush, &Transform::flip(axis, about));
    }

    #[test]
    fn converting_there_and_back_keeps_the_look(brush in brush(ProjectionKind::Legacy)) {
        for (index, face) in brush.visible_faces() {
            let mut projection = LEGACY;
            for kind in [ProjectionKind::Valve, ProjectionKind::Matrix, ProjectionKind::Valve, ProjectionKind::Legacy] {
                projection = projection.converted(kind, face.plane(), brush.face_center(index), SIZE);
                let [old, new] = [LEGACY, projection].map(|it| it.uv_map(face.plane().normal, SIZE));
                prop_assert!(brush.corners(index).all(|corner| old.uv(corner).abs_diff_eq(new.uv(corner), 1e-6)));
            }
        }
    }
}
