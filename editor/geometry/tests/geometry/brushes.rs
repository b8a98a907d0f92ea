//! Building, carving and turning brushes, and finding them by place.

use glam::{DVec2, DVec3};
use jamb_geometry::*;
use proptest::prelude::*;

use crate::random::*;

const LEGACY: ProjectionKind = ProjectionKind::Legacy;

fn planes(brush: &Brush) -> Vec<Plane> {
    brush.faces().iter().map(Face::plane).collect()
}

#[test]
fn a_box_has_exact_corners_and_outward_faces() {
    let brush = cuboid([0.0, -16.0, 8.0], [64.0, 16.0, 24.5]);
    assert_eq!(
        brush.bounds(),
        Aabb::new(DVec3::new(0.0, -16.0, 8.0), DVec3::new(64.0, 16.0, 24.5))
    );
    assert_eq!(brush.volume(), 64.0 * 32.0 * 16.5);
    for (index, face) in brush.visible_faces() {
        assert_eq!(
            polygon::area_vector(brush.corners(index)).normalize().round(),
            face.plane().normal
        );
    }
}

#[test]
fn open_flat_and_inside_out_brushes_are_refused() {
    let faces = cuboid([0.0; 3], [16.0; 3]).faces().to_vec();
    assert_eq!(Brush::new(faces[1..].to_vec()), Err(BrushError::Unbounded));
    assert_eq!(Brush::new(faces.iter().map(Face::flipped).collect()), Err(BrushError::Empty));
    assert_eq!(Brush::new(faces).unwrap().with_face_pushed(1, -16.0), Err(BrushError::Empty));
}

#[test]
fn a_repeated_plane_is_kept_but_counts_once() {
    let mut faces = cuboid([0.0; 3], [16.0; 3]).faces().to_vec();
    faces.push(faces[2]);
    let brush = Brush::new(faces).unwrap();
    assert_eq!(
        (brush.faces().len(), brush.visible_faces().count(), brush.volume()),
        (7, 6, 4096.0)
    );
}

#[test]
fn a_doorway_leaves_two_jambs_and_a_lintel() {
    let wall = cuboid([0.0; 3], [256.0, 16.0, 128.0]);
    let pieces =
        csg::subtract(&wall, &cuboid([96.0, -8.0, 0.0], [160.0, 24.0, 96.0])).unwrap().unwrap();
    let sizes: Vec<_> = pieces.iter().map(|piece| piece.bounds().size().to_array()).collect();
    assert_eq!(sizes, [[96.0, 16.0, 128.0], [96.0, 16.0, 128.0], [64.0, 16.0, 32.0]]);
    assert_eq!(csg::subtract(&wall, &cuboid([0.0, 16.0, 0.0], [64.0; 3])), Ok(None));
}

#[test]
fn hollow_walls_do_not_overlap_and_must_leave_room() {
    let block = cuboid([0.0; 3], [128.0; 3]);
    let volume: f64 = csg::hollow(&block, 16.0).unwrap().iter().map(Brush::volume).sum();
    assert_eq!(volume, 128_f64.powi(3) - 96_f64.powi(3));
    assert_eq!(csg::hollow(&block, 64.0), Err(BrushError::Empty));
}

#[test]
fn a_mirrored_patch_keeps_its_front() {
    let point = |index: i32| ControlPoint {
        position: DVec3::new(f64::from(index / 3), f64::from(index % 3), 0.0),
        uv: DVec2::ZERO,
    };
    let patch = Patch::new("curve".into(), 3, (0..9).map(point).collect()).unwrap();
    for patch in [patch.transformed(&Transform::flip(Axis::X, DVec3::ZERO)), patch] {
        let mesh = patch.mesh();
        assert!(mesh.vertices.iter().all(|vertex| vertex.normal.abs_diff_eq(DVec3::Z, 1e-12)));
        assert!(
            mesh.triangles()
                .all(|corners| polygon::area_vector(corners.map(|it| mesh.vertices[it].position))
                    .z
                    > 0.0)
        );
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn subtracting_conserves_volume(brush in brush(LEGACY), cutter in brush(LEGACY), offset in point(24)) {
        let cutter = cutter.transformed(&Transform::translation(offset), TextureLock::On).unwrap();
        let Some(pieces) = csg::subtract(&brush, &cutter).unwrap() else { return Ok(()) };
        pieces.iter().for_each(assert_closed_and_convex);
        let shared = csg::intersect(&brush, &cutter).unwrap().unwrap().volume();
        let total = shared + pieces.iter().map(Brush::volume).sum::<f64>();
        // The two results may each pass over a different sliver.
        let sliver = tolerance::THINNEST_PIECE * brush.bounds().size().max_element().powi(2);
        prop_assert!((total - brush.volume()).abs() < sliver, "{total} of {}", brush.volume());
    }

    #[test]
    fn quarter_turns_and_flips_restore_the_exact_planes(brush in brush(LEGACY), axis in axis(), about in point(4096)) {
        for (transform, times) in [(Transform::rotation(axis, 90.0, about), 4), (Transform::flip(axis, about), 2)] {
            let moved = (0..times).fold(brush.clone(), |it, _| it.transformed(&transform, TextureLock::On).unwrap());
            prop_assert_eq!(planes(&moved), planes(&brush));
        }
    }

    #[test]
    fn any_turn_keeps_the_solid(brush in brush(LEGACY), axis in axis(), degrees in 0.0..360.0, about in point(4096)) {
        let turned = brush.transformed(&Transform::rotation(axis, degrees, about), TextureLock::On).unwrap();
        assert_closed_and_convex(&turned);
        prop_assert!((turned.volume() / brush.volume() - 1.0).abs() < 1e-7);
    }

    #[test]
    fn the_index_finds_what_a_scan_finds(corners in prop::collection::vec((point(9000), point(700)), 1..60), probe in point(5000)) {
        let boxes: Vec<_> = corners.iter().map(|&(corner, size)| Aabb::new(corner, corner + size)).collect();
        let mut index = SpatialIndex::default();
        boxes.iter().enumerate().for_each(|(key, &bounds)| index.insert(key, bounds));
        index.remove(0, boxes[0]);
        let region = Aabb::around(probe, DVec3::splat(5000.0));
        let mut found = index.touching(region);
        found.sort_unstable();
        prop_assert_eq!(found, (1..boxes.len()).filter(|&key| boxes[key].intersects(region)).collect::<Vec<_>>());
    }
}
