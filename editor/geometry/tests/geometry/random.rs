//! Random shapes, and the checks that every brush must pass.

use glam::{DVec2, DVec3};
use jamb_geometry::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

pub fn surface(kind: ProjectionKind, normal: DVec3) -> Surface {
    let projection = Projection::world_aligned(kind, normal, 0.5, DVec2::new(128.0, 64.0));
    Surface { material: "wall".into(), projection, flags: None }
}

pub fn cuboid(min: [f64; 3], max: [f64; 3]) -> Brush {
    Brush::cuboid(Aabb::new(min.into(), max.into()), |normal| {
        surface(ProjectionKind::Legacy, normal)
    })
    .unwrap()
}

/// Off the grid, with three decimals as editors write them.
pub fn point(reach: i32) -> impl Strategy<Value = DVec3> {
    let coordinate = (-reach * 1000..reach * 1000).prop_map(|it| f64::from(it) / 1000.0);
    [coordinate.clone(), coordinate.clone(), coordinate].prop_map(DVec3::from)
}

pub fn axis() -> impl Strategy<Value = Axis> {
    prop::sample::select(&Axis::ALL[..])
}

/// A box around the origin with a few corners cut off at random.
pub fn brush(kind: ProjectionKind) -> impl Strategy<Value = Brush> {
    (point(64), point(64), prop::collection::vec([point(48), point(48), point(48)], 0..5)).prop_map(
        move |(low, high, cuts)| {
            let bounds = Aabb::new(-low.abs() - 8.0, high.abs() + 8.0);
            let mut brush = Brush::cuboid(bounds, |normal| surface(kind, normal)).unwrap();
            for points in cuts {
                let Some(plane) = Plane::from_points(points) else { continue };
                let cut = Face::from_points(points, surface(kind, plane.normal)).unwrap();
                let cut = if plane.distance < 0.0 { cut.flipped() } else { cut };
                brush = csg::clip(&brush, &cut).unwrap().unwrap();
            }
            brush
        },
    )
}

pub fn assert_closed_and_convex(brush: &Brush) {
    let faces = brush.visible_faces().count();
    assert_eq!(brush.vertices().len() + faces, brush.edges().count() + 2, "Euler's formula");
    let leak: DVec3 =
        (0..brush.faces().len()).map(|face| polygon::area_vector(brush.corners(face))).sum();
    assert!(leak.length() < 1e-6, "faces leave a gap of {leak}");
    assert!(brush.faces().iter().all(|face| brush.reach(face.plane()).1 < tolerance::SAME_VERTEX));
    assert!(brush.volume() > 0.0);
}
