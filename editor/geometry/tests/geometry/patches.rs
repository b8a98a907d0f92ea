//! Stock patches, and the edits that must keep their shape or close it.

use glam::{DVec2, DVec3, dvec2, dvec3};
use jamb_geometry::*;
use proptest::prelude::*;

use crate::random::*;

const CURVED: [PatchShape; 5] = [
    PatchShape::Bevel,
    PatchShape::EndCap,
    PatchShape::Cylinder,
    PatchShape::Cone,
    PatchShape::Sphere,
];
const BOX: Aabb = Aabb { min: dvec3(-64.0, -64.0, -64.0), max: dvec3(64.0, 64.0, 64.0) };

fn stock(shape: PatchShape, axis: Axis) -> Patch {
    let mut patch = Patch::of_shape(shape, BOX, axis, "wall".into());
    patch.subdivisions = Some([8, 8]);
    patch.with_natural_texture(dvec2(64.0, 32.0))
}

/// Summed over all triangles: their areas along their normals, and the volume behind them.
fn leak_and_volume<'a>(patches: impl IntoIterator<Item = &'a Patch>) -> (DVec3, f64) {
    let (mut leak, mut volume) = (DVec3::ZERO, 0.0);
    for mesh in patches.into_iter().map(Patch::mesh) {
        for [a, b, c] in mesh.triangles().map(|it| it.map(|index| mesh.vertices[index].position)) {
            leak += (b - a).cross(c - a) / 2.0;
            volume += a.dot(b.cross(c)) / 6.0;
        }
    }
    (leak, volume)
}

#[test]
fn stock_shapes_fill_their_box_and_face_outward_even_when_mirrored() {
    for (shape, axis) in CURVED.into_iter().flat_map(|shape| Axis::ALL.map(|axis| (shape, axis))) {
        let patch = stock(shape, axis);
        assert_eq!(patch.bounds(), BOX);
        assert!(!patch.texture_frame(DVec2::ONE).unwrap().is_mirrored);
        for patch in [patch.transformed(&Transform::flip(Axis::X, DVec3::ZERO)), patch] {
            let faces_out = |it: &PatchVertex| it.normal.dot(it.position) > 0.0;
            assert!(patch.mesh().vertices.iter().all(faces_out), "{shape:?} {axis}");
        }
    }
}

#[test]
fn caps_close_a_shape_on_the_side_behind_it() {
    // Four parabolas enclose five sixths of their square, less what the chords cut off.
    let prism = 128.0_f64.powi(3) * 5.0 / 6.0;
    for (shape, count, expected) in
        [(PatchShape::Cylinder, 2, prism), (PatchShape::Cone, 1, prism / 3.0)]
    {
        let patch = stock(shape, Axis::Y);
        let caps: Vec<_> = patch.caps(None).into_iter().map(|(cap, _)| cap).collect();
        let (leak, volume) = leak_and_volume(caps.iter().chain([&patch]));
        assert_eq!(caps.len(), count);
        assert!(leak.length() < 1e-6 && (volume / expected - 1.0).abs() < 0.01, "{leak} {volume}");
    }
    for (shape, count, share) in
        [(PatchShape::EndCap, 4, 1.0 / 12.0), (PatchShape::Bevel, 2, 1.0 / 6.0)]
    {
        let caps = stock(shape, Axis::X).inverted().caps(None);
        assert_eq!(caps.len(), count);
        for (cap, facing) in caps {
            assert_eq!(facing * 64.0, cap.bounds().center() * DVec3::X);
            let area = leak_and_volume([&cap]).0.dot(facing);
            assert!((area / (share * 128.0 * 128.0) - 1.0).abs() < 0.04, "{shape:?} {area}");
        }
    }
    assert!(
        [PatchShape::Flat, PatchShape::Sphere]
            .iter()
            .all(|&it| stock(it, Axis::Z).caps(None).is_empty())
    );
}

#[test]
fn thickening_makes_a_closed_wall_of_that_thickness() {
    for (shape, rim_count) in [
        (PatchShape::Flat, 4),
        (PatchShape::Bevel, 4),
        (PatchShape::Cylinder, 2),
        (PatchShape::Sphere, 0),
    ] {
        let front = stock(shape, Axis::Z);
        let (back, rims) = front.thickened(8.0);
        let (leak, volume) = leak_and_volume(rims.iter().chain([&front, &back]));
        assert_eq!(rims.len(), rim_count);
        assert!(leak.length() < 1e-6 && volume > 0.0, "{shape:?} {leak} {volume}");
        assert_eq!(back.bounds().max.y, if shape == PatchShape::Flat { 64.0 } else { 56.0 });
    }
}

#[test]
fn a_natural_texture_is_upright_and_as_long_as_the_curve() {
    let patch = stock(PatchShape::Cylinder, Axis::Z);
    let mesh = patch.mesh();
    let ring: Vec<_> = mesh.vertices.iter().step_by(mesh.rows).collect();
    let length: f64 = ring.windows(2).map(|it| it[0].position.distance(it[1].position)).sum();
    assert!((patch.point(8, 0).uv.x * 64.0 / length - 1.0).abs() < 0.005);
    assert_eq!([0, 2].map(|row| patch.point(0, row).uv.y), [4.0, 0.0]);
}

#[test]
fn a_picture_on_a_patch_turns_anticlockwise_mirrored_or_not() {
    let (plain, size) = (stock(PatchShape::Flat, Axis::Z), dvec2(128.0, 64.0));
    for patch in [plain.adjusted(Adjustment::flip(0), size).unwrap(), plain] {
        let turned =
            patch.adjusted(Adjustment::Rotate { degrees: 90.0, about: None }, size).unwrap();
        let [before, after] = [patch, turned].map(|it| it.texture_frame(size).unwrap().steps[0]);
        assert!(DVec3::Z.cross(before).abs_diff_eq(after, 1e-6));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_patch_reads_back_the_texture_numbers_that_it_was_given(
        shape in prop::sample::select(CURVED.to_vec()),
        axis in axis(),
        shift in -200.0..200.0_f64,
        scale in 0.1..4.0_f64,
        rotation in -170.0..170.0_f64,
    ) {
        use AlignmentField::*;
        let size = dvec2(128.0, 64.0);
        let mut patch = stock(shape, axis);
        let wanted = [(Rotation, rotation), (Scale(0), scale), (Shift(1), shift)];
        for (field, value) in wanted {
            patch = patch.adjusted(Adjustment::Set(field, value), size).unwrap();
        }
        for (field, value) in wanted.into_iter().chain([(Shift(0), 0.0), (Scale(1), 0.5)]) {
            let read = patch.alignment(size).unwrap().field(field);
            prop_assert!((read - value).abs() < 1e-3, "{field:?}: {read} for {value}");
        }
    }

    #[test]
    fn more_rows_keep_the_surface_and_fewer_bring_the_grid_back(
        moves in prop::collection::vec(point(32), 9),
    ) {
        let mut patch = stock(PatchShape::Bevel, Axis::Z);
        patch.points_mut().iter_mut().zip(moves).for_each(|(point, by)| point.position += by);
        let mut finer = patch.resized([5, 5]);
        finer.subdivisions = Some([4, 4]);
        for (old, new) in patch.mesh().vertices.iter().zip(finer.mesh().vertices) {
            prop_assert!(old.position.abs_diff_eq(new.position, 1e-6) && old.uv.abs_diff_eq(new.uv, 1e-6));
        }
        for (old, new) in patch.points().iter().zip(patch.resized([9, 7]).resized([3, 3]).points()) {
            prop_assert!(old.position.abs_diff_eq(new.position, 1e-5));
        }
    }

    #[test]
    fn patches_cover_any_face_exactly(brush in brush(ProjectionKind::Legacy)) {
        for (face, _) in brush.visible_faces() {
            let patches = Patch::covering(&Vec::from_iter(brush.corners(face)), "wall".into());
            let area = polygon::area_vector(brush.corners(face));
            prop_assert!(leak_and_volume(&patches).0.abs_diff_eq(area, 1e-4));
        }
    }
}
