//! Half-Life's traps and their fixes.

use std::sync::Arc;

use jamb_sim::{Level, Timeline, parse_events};

use crate::fixture::*;

const DOUBLE_DOOR: &str = include_str!("../../../../tests/cases/halflife-double-door.map");
const WALK_UP: &str = include_str!("../../../../tests/cases/halflife-double-door.events");

fn with_door(keys: &[(&str, &str)], others: &str) -> Checked {
    let brushes = brush([64, 0, 0, 128, 8, 112], "wood") + &brush([60, 0, 52, 68, 8, 60], "ORIGIN");
    let door = entity("func_door_rotating", &[keys, &[("distance", "90")]].concat(), &brushes);
    check_as("halflife", room("", &(door + others)))
}

/// Whether each leaf has swung well to the north, away from the player who walks up.
fn open_away(checked: &Checked) -> Vec<bool> {
    let level = Arc::new(Level::compile(&checked.document, &checked.game));
    let mut timeline = Timeline::new(Arc::clone(&level), parse_events(WALK_UP, 5).unwrap());
    timeline.seek(2500.0);
    let moved = timeline.movers().into_iter().map(|leaf| {
        let middle = checked.document.primitive_bounds(leaf.id).unwrap().center();
        leaf.world_from_drawn.transform_point3(middle).y - middle.y > 16.0
    });
    moved.collect()
}

#[test]
fn a_double_door_with_a_reversed_leaf_is_mended_so_that_both_open_away() {
    let checked = check_as("halflife", DOUBLE_DOOR);
    assert_eq!(open_away(&checked), [true, false]);
    let fixed = checked.fixed("door-opens-into-player");
    assert_eq!(open_away(&fixed), [true, true]);
    assert!(!fixed.codes().iter().any(|code| code.starts_with("door-")), "{:?}", fixed.codes());
}

#[test]
fn each_trap_is_named_and_its_fix_ends_it() {
    let fan = entity("func_rotating", &[], &brush([-64, 0, 0, -32, 8, 8], "wood"));
    for (code, keys, others) in [
        ("door-stays-open", &[][..], ""),
        ("door-stays-open", &[("wait", "0")], ""),
        ("door-opens-into-player", &[("wait", "4"), ("spawnflags", "2")], ""),
        ("door-two-way-angles", &[("wait", "4"), ("angles", "0 20 0")], ""),
        ("door-shuts-once", &[("wait", "4"), ("spawnflags", "1")], ""),
        ("fan-no-speed", &[("wait", "4")], &fan),
    ] {
        assert!(!with_door(keys, others).fixed(code).codes().contains(&code), "{code}");
    }
    for keys in [[("wait", "-1"), ("spawnflags", "18")], [("wait", "0"), ("spawnflags", "32")]] {
        let codes = with_door(&keys, "").codes();
        assert!(!codes.iter().any(|code| code.starts_with("door-")), "{codes:?}");
    }
}

#[test]
fn logic_that_does_nothing_is_named() {
    let at = |class, key, value| entity(class, &[(key, value), ("origin", "0 0 64")], "");
    for (class, is_wrong) in [("trigger_relay", true), ("multisource", false)] {
        let codes = with_door(&[("master", "m")], &at(class, "targetname", "m")).codes();
        assert_eq!(codes.contains(&"master-not-multisource"), is_wrong);
    }
    for (name, is_wrong) in [("button", true), ("gate", false)] {
        let codes = with_door(&[("targetname", name)], &at("multi_manager", name, "1")).codes();
        assert_eq!(codes.contains(&"manager-drops-target"), is_wrong);
    }
}
