//! What counts as a clash, and at which angle.

use glam::{DVec2, DVec3};
use jamb_checks::sweep::{Clash, Surroundings};
use jamb_document::{ObjectId, ObjectIndex};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::doors::{WOOD, door, origin};
use crate::fixture::*;

/// Of the first door.
fn clashes_in(game: &str, brushes: &str, entities: &str) -> Vec<Clash> {
    let checked = check_as(game, entity("worldspawn", &[], brushes) + entities);
    let index = ObjectIndex::new(&checked.document, &checked.game);
    Surroundings { document: &checked.document, game: &checked.game, index: &index }
        .clashes(&checked.doors()[0])
}

fn first_angle(brushes: &str, entities: &str) -> Option<f64> {
    clashes_in("quake3", brushes, entities).first().map(|clash| clash.degrees.round())
}

/// From x = 0 to 64 and y = -8 to 0.
fn leaf(hinge: [i32; 3], keys: &[(&str, &str)]) -> String {
    door(keys, &(brush([0, -8, 0, 64, 0, 112], WOOD) + &origin(hinge)))
}

fn plain() -> String {
    leaf([0, 0, 56], &[])
}

/// A floor, two jambs and a lintel that fit the leaf exactly, and reach this far before and behind it.
fn frame(reveal: i32) -> String {
    let (back, front) = (-8 - reveal, reveal);
    [
        [-256, -256, -16, 256, 256, 0],
        [-256, back, 0, 0, front, 128],
        [64, back, 0, 256, front, 128],
        [0, back, 112, 64, front, 128],
    ]
    .map(|corners| brush(corners, STONE))
    .concat()
}

#[test]
fn resting_flush_and_grazing_the_jamb_are_no_clash() {
    for reveal in [0, 4, 12] {
        for hinge in [[0, 0, 56], [0, -4, 56], [0, -8, 56], [4, -4, 56]] {
            for flags in ["0", "8"] {
                let door = leaf(hinge, &[("spawnflags", flags)]);
                assert_eq!(first_angle(&frame(reveal), &door), None, "{reveal} {hinge:?} {flags}");
            }
        }
    }
    // Lying flat against a long wall is flush, but being buried in it is not.
    assert_eq!(first_angle(&frame(128), &plain()), None);
    assert!(first_angle(&frame(128), &leaf([0, -8, 56], &[])).is_some());
    // Nor is a hinge so deep in the wall that more than the leaf's thickness follows it in.
    assert!(first_angle(&frame(12), &leaf([-14, -4, 56], &[])).is_some());
}

#[test]
fn low_thin_and_curved_things_are_hit_and_tool_volumes_are_not() {
    assert_eq!(first_angle(&brush([-64, 40, 0, 40, 128, 1], STONE), &plain()), Some(45.0), "a rug");
    assert_eq!(
        first_angle(&brush([30.0, 30.0, 50.0, 30.25, 30.25, 50.25], STONE), &plain()),
        Some(45.0)
    );
    for material in ["common/clip", "common/trigger", "common/hint", "jamb/water"] {
        assert_eq!(
            first_angle(&brush([0, 16, 0, 64, 64, 64], material), &plain()),
            None,
            "{material}"
        );
    }
    let column = |x| format!("( ( {x} 32 0 0 0 ) ( {x} 32 32 0 0 ) ( {x} 32 64 0 0 ) )\n");
    let patch = format!(
        "{{\npatchDef2\n{{\n{STONE}\n( 3 3 0 0 0 )\n(\n{})\n}}\n}}\n",
        [0, 16, 32].map(column).concat()
    );
    assert_eq!(first_angle(&patch, &plain()), Some(45.0));
    let statue = entity("func_static", &[], &brush([0, 32, 0, 32, 48, 64], STONE));
    assert_eq!(first_angle("", &(plain() + &statue)), Some(45.0));
}

#[test]
fn what_is_marked_lies_on_the_obstacle_and_within_the_leafs_reach() {
    let clashes = clashes_in("quake3", &brush([-128, 48, 0, 128, 64, 256], STONE), &plain());
    let corners = || clashes[0].surfaces.iter().flatten();
    assert!(corners().all(|it| it.y > 47.99 && it.z < 112.0 && it.truncate().length() < 64.5));
    assert!(corners().any(|it| it.x < 0.1) && corners().any(|it| it.x > 41.0));
}

#[test]
fn a_trapdoor_and_a_two_way_door_are_swept_as_they_turn() {
    let hatch =
        door(&[("spawnflags", "32")], &(brush([0, 0, -8, 64, 64, 0], WOOD) + &origin([32, 0, 0])));
    assert_eq!(first_angle(&brush([0, 0, 32, 64, 32, 48], STONE), &hatch), Some(45.0));
    let behind = brush([0, -48, 0, 32, -40, 64], STONE);
    assert_eq!(first_angle(&behind, &plain()), None);
    assert!(clashes_in("smokinguns", &behind, &plain())[0].degrees < 0.0);
}

#[test]
fn another_door_is_hit_where_it_swings_but_a_partner_is_not() {
    let partner =
        |keys| door(keys, &(brush([64, -8, 0, 128, 0, 112], WOOD) + &origin([128, 0, 56])));
    let teamed =
        leaf([0, 0, 56], &[("team", "a")]) + &partner(&[("team", "a"), ("spawnflags", "8")]);
    assert_eq!(first_angle("", &teamed), None);
    assert_eq!(first_angle("", &(plain() + &partner(&[("spawnflags", "8")]))), None);

    // Shut, it stands well clear; open, it reaches into the sweep.
    let facing = door(
        &[("spawnflags", "8")],
        &(brush([24, 100, 0, 88, 108, 112], WOOD) + &origin([24, 100, 56])),
    );
    let clashes = clashes_in("quake3", "", &(plain() + &facing));
    assert!(matches!(clashes[..], [Clash { obstacle: ObjectId::Entity(_), .. }]));
    // Its open corner is at 32 36, or half a unit farther once its free edge is bevelled.
    assert!((clashes[0].degrees - 36.55_f64.atan2(32.0).to_degrees()).abs() < 0.15);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    /// The leading face passes through the hinge, so it first meets the corner of least bearing.
    #[test]
    fn the_first_contact_is_at_the_bearing_of_the_nearest_corner(radius in 24.0..60.0, bearing in 25.0..85.0_f64, side in 0.5..16.0) {
        let DVec2 { x, y } = DVec2::from_angle(bearing.to_radians()) * radius;
        let clashes = clashes_in("quake3", &brush([x - side, y, 8.0, x, y + side, 40.0], STONE), &plain());
        prop_assert!((clashes[0].degrees - bearing).abs() < 0.15, "{}", clashes[0].degrees);
        prop_assert!(clashes[0].point.distance(DVec3::new(x, y, 24.0)) < 0.5);
    }
}
