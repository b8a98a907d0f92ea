//! Area portals that fail or smear (pitfall D8).

use crate::fixture::*;
use crate::leaks::pierced_wall;

const PORTAL: [i32; 6] = [6, -32, 0, 10, 32, 96];
const LEAF: [i32; 6] = [4, -32, 0, 12, 32, 96];

/// Two rooms with a doorway between them.
fn two_rooms(brushes: &str, entities: &str) -> String {
    room(&(pierced_wall(0.0, [-32.0, 0.0, 32.0, 96.0]) + brushes), entities)
}

fn portal(corners: [i32; 6]) -> String {
    brush(corners, "common/areaportal")
}

fn door(brushes: &str) -> String {
    entity("func_door", &[], &(brush(LEAF, STONE) + brushes))
}

#[test]
fn a_portal_inside_a_shut_door_between_two_areas_is_sound() {
    assert_eq!(check(&two_rooms(&portal(PORTAL), &door(""))).codes(), [""; 0]);
}

#[test]
fn a_portal_with_a_way_round_it_separates_nothing() {
    let short = two_rooms(&portal([6, -32, 0, 10, 32, 80]), &door(""));
    assert!(check(&short).the("area-portal").message.contains("separates nothing"));
    let detail_wall =
        pierced_wall(0.0, [-32.0, 0.0, 32.0, 96.0]).replace("0.5 0 0 0", "0.5 134217728 0 0");
    check(&room(&(detail_wall + &portal(PORTAL)), &door(""))).the("area-portal");
}

#[test]
fn a_portal_needs_a_door_that_hides_it() {
    let thick = two_rooms(&portal([0, -32, 0, 16, 32, 96]), &door(""));
    assert!(check(&thick).the("area-portal-door").message.contains("sticks out"));
    let alone = two_rooms(&portal(PORTAL), "");
    assert!(check(&alone).the("area-portal-door").message.contains("No door"));
}

#[test]
fn a_portal_in_the_door_entity_is_moved_to_the_world() {
    let checked = check(&two_rooms("", &door(&portal(PORTAL))));
    assert_eq!(checked.fixed("area-portal-owner").codes(), [""; 0]);
}

#[test]
fn in_quake2_the_door_must_target_the_portal() {
    let portal = entity("func_areaportal", &[], &brush(PORTAL, STONE));
    let checked = check_as("quake2", two_rooms("", &(door("") + &portal)));
    assert_eq!(checked.fixed("area-portal-owner").codes(), [""; 0]);
}
