//! Hulls, ready-made forms, clips and vertex edits.

use glam::{DVec2, DVec3};
use jamb_geometry::shapes::{ShapeKind, ShapeParams};
use jamb_geometry::*;
use proptest::prelude::*;

use crate::random::*;

const LEGACY: ProjectionKind = ProjectionKind::Legacy;
const MEASURES: ShapeParams =
    ShapeParams { sides: 8, axis: Axis::Z, thickness: 16.0, step_height: 16.0, heading: DVec3::X };

fn hull_of(points: &[DVec3]) -> Result<Brush, BrushError> {
    hull::around(points, &[], |plane| surface(LEGACY, plane.normal))
}

fn made(form: ShapeKind, size: [f64; 3], measures: ShapeParams) -> Vec<Brush> {
    let bounds = Aabb::new(DVec3::ZERO, size.into());
    form.brushes(bounds, measures, |normal| surface(LEGACY, normal)).unwrap()
}

fn volume(brushes: &[Brush]) -> f64 {
    brushes.iter().map(Brush::volume).sum()
}

/// A cube whose faces each have a material of their own.
fn painted_cube(kind: ProjectionKind) -> Brush {
    Brush::cuboid(Aabb::new(DVec3::ZERO, DVec3::splat(64.0)), |normal| Surface {
        material: (normal + 0.0).to_string().as_str().into(),
        ..surface(kind, normal)
    })
    .unwrap()
}

#[test]
fn a_hull_ignores_inner_points_and_refuses_flat_ones() {
    let lattice = (0..27).map(|it| DVec3::from([it % 3, it / 3 % 3, it / 9].map(f64::from)) * 8.0);
    let points: Vec<_> = lattice.collect();
    let cube = hull_of(&points).unwrap();
    assert_eq!((cube.faces().len(), cube.volume()), (6, 4096.0));
    for count in [0, 1, 3, 9] {
        assert_eq!(hull_of(&points[..count]), Err(BrushError::Empty));
    }
}

#[test]
fn forms_have_the_volumes_of_their_shapes() {
    let size = [256.0, 256.0, 128.0];
    let block = 256.0 * 256.0 * 128.0;
    assert_eq!(volume(&made(ShapeKind::Room, size, MEASURES)), 288.0 * 288.0 * 160.0 - block);
    assert!((volume(&made(ShapeKind::Wedge, size, MEASURES)) - block / 2.0).abs() < 1e-6);
    assert_eq!(volume(&made(ShapeKind::Stairs, size, MEASURES)), block * 9.0 / 16.0);
    let fine = ShapeParams { sides: 64, ..MEASURES };
    let disc = std::f64::consts::FRAC_PI_4;
    let band = disc * (1.0 - (224.0_f64 / 256.0).powi(2));
    // A sphere stops at 16 sides.
    let half_side = std::f64::consts::PI / 16.0;
    let shares = [
        (ShapeKind::Cylinder, disc),
        (ShapeKind::Cone, disc / 3.0),
        (ShapeKind::Sphere, 4.0 * half_side.tan() * half_side.cos().powi(2) * 2.0 / 3.0),
        (ShapeKind::Pipe, band),
        (ShapeKind::Arch, band),
        (ShapeKind::Vault, 1.0 - disc),
    ];
    for (form, share) in shares {
        let measured = volume(&made(form, size, fine)) / block;
        assert!((measured / share - 1.0).abs() < 0.02, "{form:?}: {measured}");
    }
}

#[test]
fn round_forms_of_usual_size_have_whole_corners_and_all_their_sides() {
    let column = &made(ShapeKind::Cylinder, [32.0, 32.0, 128.0], MEASURES)[0];
    assert_eq!(column.faces().len(), 10);
    let arch = made(ShapeKind::Arch, [128.0, 16.0, 160.0], MEASURES);
    assert_eq!(arch.len(), 10);
    assert!(arch.iter().chain([column]).flat_map(Brush::vertices).all(|it| it.round() == *it));
}

#[test]
fn a_moved_corner_splits_its_faces_and_leaves_the_others_as_they_were() {
    let (cube, corner) = (painted_cube(LEGACY), DVec3::splat(64.0));
    let raise = |it| Some(if it == corner { it + DVec3::Z * 32.0 } else { it });
    let peaked = cube.reshaped(raise, &[], TextureLock::Off).unwrap();
    assert_eq!(peaked.faces()[..5], cube.faces()[..5]);
    let tops: Vec<_> = peaked.faces()[5..].iter().map(|face| face.surface).collect();
    assert_eq!(tops, [cube.faces()[5].surface; 2]);

    let sink = |it| Some(if it == corner { DVec3::splat(16.0) } else { it });
    assert_eq!(cube.reshaped(sink, &[], TextureLock::Off).unwrap().vertices().len(), 7);
    let squash = |it: DVec3| Some(it.with_z(0.0));
    assert_eq!(cube.reshaped(squash, &[], TextureLock::Off), Err(BrushError::Empty));
}

#[test]
fn with_uv_lock_corners_keep_their_texels() {
    let lean = |it: DVec3| it + DVec3::new(16.0, 8.0, 32.0) * f64::from(it.z > 0.0);
    for kind in [ProjectionKind::Valve, ProjectionKind::Matrix] {
        let cube = painted_cube(kind);
        let leaning = cube.reshaped(|it| Some(lean(it)), &[], TextureLock::On).unwrap();
        for (index, face) in cube.visible_faces() {
            let [before, after] = [face, &leaning.faces()[index]].map(|it| it.uv_map(DVec2::ONE));
            assert!(
                cube.corners(index).all(|it| before.uv(it).distance(after.uv(lean(it))) < 1e-6)
            );
        }
    }
}

#[test]
fn a_cut_that_grazes_a_corner_is_watertight_or_refused() {
    let cone = &made(ShapeKind::Cone, [64.0; 3], MEASURES)[0];
    let mut refused = 0;
    for step in 0..400 {
        let normal = DVec2::from_angle(f64::from(step)).extend(0.1).normalize();
        let near_apex = DVec3::new(32.0, 32.0, 64.0) - normal * f64::from(step) * 5e-6;
        let cut = Face::from_plane(Plane::through(near_apex, normal), surface(LEGACY, normal));
        match csg::clip(cone, &cut) {
            Ok(piece) => assert!(piece.unwrap().is_watertight(), "step {step}"),
            Err(cause) => refused += usize::from(cause == BrushError::Ragged),
        }
    }
    assert!(refused > 0, "no cut came near enough to test anything");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_hull_holds_its_points_and_has_no_other_corners(points in prop::collection::vec(point(200), 4..40)) {
        let hull = hull_of(&points).unwrap();
        assert_closed_and_convex(&hull);
        prop_assert!(points.iter().all(|&point| hull.contains_point(point)));
        prop_assert!(hull.vertices().iter().all(|it| points.iter().any(|point| point.distance(*it) < 1e-3)));
    }

    #[test]
    fn clipping_conserves_volume_and_the_hull_of_the_halves_is_the_brush(brush in brush(LEGACY), points in [point(6), point(48), point(48)]) {
        let cut = Face::from_points(points, surface(LEGACY, DVec3::Z)).unwrap();
        let halves = [cut, cut.flipped()].map(|cut| csg::clip(&brush, &cut).unwrap());
        let halves: Vec<_> = halves.into_iter().flatten().collect();
        halves.iter().for_each(assert_closed_and_convex);
        prop_assert!((volume(&halves) / brush.volume() - 1.0).abs() < 1e-9);
        let corners: Vec<_> = halves.iter().flat_map(Brush::vertices).copied().collect();
        prop_assert_eq!(hull::around(&corners, brush.faces(), |_| cut.surface), Ok(brush));
    }

    #[test]
    fn moving_a_vertex_stays_convex_and_keeps_the_faces_that_it_spares(brush in brush(LEGACY), pick: prop::sample::Index, offset in point(40)) {
        let vertex = *pick.get(brush.vertices());
        let moved = |it| Some(if it == vertex { it + offset } else { it });
        let result = brush.reshaped(moved, &[], TextureLock::Off).unwrap();
        assert_closed_and_convex(&result);
        for (index, face) in brush.visible_faces() {
            let is_spared = !brush.corners(index).any(|it| it == vertex) && face.plane().distance_to(vertex + offset) < 0.0;
            prop_assert!(!is_spared || result.faces().contains(face));
        }
    }

    #[test]
    fn every_form_fills_its_box_with_sound_brushes_that_do_not_overlap(
        form in prop::sample::select(&ShapeKind::ALL[..]), corner in point(4096), size in point(300), sides in 3..20_usize, axis in axis(),
        heading in prop::sample::select(vec![DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y]),
    ) {
        let bounds = Aabb::new(corner, corner + size.abs() + 40.0);
        let measures = ShapeParams { sides, axis, heading, thickness: 8.0, ..MEASURES };
        let brushes = form.brushes(bounds, measures, |normal| surface(LEGACY, normal)).unwrap();
        let filled = Aabb::enclosing(brushes.iter().map(Brush::bounds)).unwrap();
        let expected = if form == ShapeKind::Room { bounds.grown(8.0) } else { bounds };
        prop_assert!(filled.max.abs_diff_eq(expected.max, 1e-3) && expected.grown(1e-3).contains(filled));
        prop_assert!(form == ShapeKind::Vault || filled.min.abs_diff_eq(expected.min, 1e-3));
        for (index, brush) in brushes.iter().enumerate() {
            assert_closed_and_convex(brush);
            prop_assert!(brushes[..index].iter().all(|other| csg::intersect(brush, other) == Ok(None)));
        }
    }
}
