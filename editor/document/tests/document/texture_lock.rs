//! Texture lock, judged by the coordinates that a saved and reopened map gives each corner.

use glam::{DMat3, DVec2, DVec3};
use jamb_assets::Game;
use jamb_document::edit::{self, Edit};
use jamb_document::{Document, Selection, State};
use jamb_formats::map::Dialect;
use jamb_geometry::*;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

const SIZE: DVec2 = DVec2::splat(256.0);
/// In texels.
const CLOSE: f64 = 0.05;

/// A box with a 45° face, one that ties on all three axes, and one at no special slant.
fn gem(game: &Game, dialect: Dialect, rotation: f64) -> State {
    let mut state =
        State { document: Document::new(dialect, None), selection: Selection::default() };
    let edit = Edit::new(game, &state);
    let surface = |normal| {
        let plain = edit::new_surface(&edit, "jamb/wood_planks".into(), normal);
        let numbers =
            Alignment { shift: DVec2::new(7.0, -20.0), scale: DVec2::new(0.5, -0.25), rotation };
        Surface { projection: plain.projection.with_alignment(numbers, SIZE), ..plain }
    };
    let mut brush = Brush::cuboid(Aabb::new(DVec3::ZERO, DVec3::splat(128.0)), surface).unwrap();
    let cuts = [
        [[0, 0, 96], [0, 128, 96], [32, 0, 128]],
        [[128, 128, 64], [128, 64, 128], [64, 128, 128]],
        [[128, 0, 40], [128, 24, 0], [72, 0, 0]],
    ];
    for points in cuts.map(|points| points.map(|point| DVec3::from(point.map(f64::from)))) {
        let cut =
            Face::from_points(points, surface(Plane::from_points(points).unwrap().normal)).unwrap();
        let is_inward = cut.plane().distance_to(DVec3::splat(64.0)) > 0.0;
        let mut cut = if is_inward { cut.flipped() } else { cut };
        cut.surface = surface(cut.plane().normal);
        brush = csg::clip(&brush, &cut).unwrap().unwrap();
    }
    assert_eq!(brush.faces().len(), 9);
    state.selection = Selection::of([state.document.add_primitive(state.document.world(), brush)]);
    state
}

fn transforms() -> impl Strategy<Value = Transform> {
    let about = prop::array::uniform3(-512.0..512.0).prop_map(DVec3::from);
    let axis = prop::sample::select(&Axis::ALL[..]);
    (0..6_u8, axis, about, 0.25..4.0, 0.0..360.0).prop_map(
        |(kind, axis, about, factor, degrees): (u8, _, _, f64, _)| {
            let mut shear = DMat3::IDENTITY;
            *shear.col_mut(axis.index()) += axis.others()[0].unit() * (factor - 2.0);
            match kind {
                0 => Transform::translation(about),
                1 => Transform::rotation(axis, 90.0, about),
                2 => Transform::rotation(axis, degrees, about),
                3 => Transform::flip(axis, about),
                4 => Transform::scale(DVec3::ONE + axis.unit() * (factor - 1.0), about),
                _ => Transform::linear(shear, about),
            }
        },
    )
}

fn only_brush(document: &Document) -> Brush {
    document.primitives().next().unwrap().1.brush().unwrap().clone()
}

/// A legacy face can show a picture whose axes are square to each other, seen along its world axis.
fn legacy_can_show(map: UvMap, plane: Plane) -> bool {
    let plain = Projection::world_aligned(ProjectionKind::Legacy, plane.normal, 1.0, DVec2::ONE);
    let steps = plain.uv_map(plane.normal, DVec2::ONE).steps_on(plane).unwrap();
    let [u, v] =
        map.gradients.map(|gradient| DVec2::from(steps.map(|step| gradient.dot(step))).normalize());
    u.dot(v).abs() < 1e-7
}

#[test]
fn every_corner_keeps_its_coordinates_or_the_mapper_is_told_that_the_format_cannot() {
    let game = Game::built_in("quake3").unwrap();
    let dialects = [Dialect::Quake3, Dialect::Quake3Valve, Dialect::Quake3BrushDef, Dialect::Doom3];
    let config = ProptestConfig {
        cases: 512,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    };
    let cases =
        (prop::sample::select(dialects.to_vec()), prop_oneof![Just(0.0), 0.0..360.0], transforms());
    let outcome = TestRunner::new(config).run(&cases, |(dialect, rotation, transform)| {
        let state = gem(&game, dialect, rotation);
        let [(locked, notes), (unlocked, _)] = [TextureLock::On, TextureLock::Off].map(|lock| {
            let mut edit = Edit::new(&game, &state);
            edit.texture_lock = lock;
            edit::transform(&mut edit, &transform).unwrap();
            let (after, notes) = edit.finish().unwrap();
            (only_brush(&Document::from_bytes(after.document.to_bytes()).unwrap()), notes)
        });
        let (before, mut has_slipped) = (only_brush(&state.document), false);
        for (index, face) in before.visible_faces() {
            let (old, new) = (face.uv_map(SIZE), locked.faces()[index]);
            let slip =
                |corner| (old.uv(corner) - new.uv_map(SIZE).uv(transform.point(corner))) * SIZE;
            let is_kept = before.corners(index).all(|corner| slip(corner).length() < CLOSE);
            let can_be_kept = dialect != Dialect::Quake3
                || legacy_can_show(old.transformed(&transform), new.plane());
            prop_assert!(is_kept || !can_be_kept, "face {index}");
            has_slipped |= !is_kept;
            prop_assert_eq!(unlocked.faces()[index].surface.projection, face.surface.projection);
        }
        prop_assert_eq!(has_slipped, !notes.is_empty());
        Ok(())
    });
    outcome.unwrap();
}
