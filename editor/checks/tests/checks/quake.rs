//! Quake's traps, each with a run that shows what its fix changes.

use std::sync::Arc;

use jamb_checks::Severity;
use jamb_sim::{Level, MoverState, Timeline, parse_events};

use crate::fixture::*;

type Keys<'a> = &'a [(&'a str, &'a str)];

fn door(x: i32, keys: Keys<'_>) -> String {
    entity("func_door", keys, &brush([x, 0, 0, x + 64, 8, 112], "wood"))
}

fn checked(entities: &[String]) -> Checked {
    check_as("quake", room("", &entities.concat()))
}

/// Each mover's state a second after the event; `None` for one that has been removed.
fn states_after(checked: &Checked, event: &str) -> Vec<Option<MoverState>> {
    let level = Arc::new(Level::compile(&checked.document, &checked.game));
    let mut timeline = Timeline::new(level, parse_events(event, usize::MAX).unwrap());
    timeline.seek(1000.0);
    timeline.movers().iter().map(|mover| mover.state).collect()
}

const SHUT: Option<MoverState> = Some(MoverState::Pos1);
const OPEN: Option<MoverState> = Some(MoverState::Pos2);

#[test]
fn a_killtarget_and_a_target_are_split_so_that_both_work() {
    let keys = [("targetname", "r"), ("target", "a"), ("killtarget", "b"), ("origin", "0 0 200")];
    let before = checked(&[
        door(-128, &[("targetname", "a")]),
        door(64, &[("targetname", "b")]),
        entity("trigger_relay", &keys, ""),
    ]);
    assert_eq!(states_after(&before, "0 fire r"), [SHUT, None]);
    let after = before.fixed("killtarget-blocks-target");
    assert_eq!(states_after(&after, "0 fire r"), [OPEN, None]);
    assert_eq!(states_after(&after, "0 fire a"), [OPEN, SHUT]);
    assert!(!after.codes().contains(&"killtarget-blocks-target"));

    let same = entity("trigger_relay", &[("target", "b"), ("killtarget", "b")], "");
    let codes = checked(&[door(64, &[("targetname", "b")]), same]).codes();
    assert!(!codes.contains(&"killtarget-blocks-target"));
}

#[test]
fn doors_of_different_names_that_touch_are_unlinked() {
    let before = checked(&[door(0, &[("targetname", "a")]), door(64, &[("targetname", "b")])]);
    assert_eq!(
        [states_after(&before, "0 fire a"), states_after(&before, "0 fire b")],
        [[SHUT; 2], [OPEN; 2]]
    );
    let after = before.fixed("doors-linked");
    assert_eq!(
        [states_after(&after, "0 fire a"), states_after(&after, "0 fire b")],
        [[OPEN, SHUT], [SHUT, OPEN]]
    );

    let automatic_first = checked(&[door(0, &[]), door(64, &[("targetname", "b")])]);
    assert!(automatic_first.the("doors-linked").fix.is_none());
    let pair = checked(&[door(0, &[("angle", "180")]), door(64, &[("targetname", "b")])]);
    assert!(!pair.codes().contains(&"doors-linked"));
    let three = checked(&[door(-64, &[]), door(0, &[]), door(64, &[("targetname", "b")])]);
    assert!(!three.codes().contains(&"doors-linked"));
}

#[test]
fn chains_that_cross_are_an_error() {
    let crossed = checked(&[door(-64, &[]), door(64, &[]), door(0, &[])]);
    assert_eq!(crossed.the("doors-cross-linked").severity, Severity::Error);
    assert!(
        !checked(&[door(-64, &[]), door(0, &[]), door(64, &[])])
            .codes()
            .contains(&"doors-cross-linked")
    );
}

#[test]
fn a_toggling_pair_keeps_its_name_once() {
    let keys = [("targetname", "a"), ("spawnflags", "32")];
    let before = checked(&[door(0, &keys), door(64, &keys)]);
    assert_eq!(states_after(&before, "0 fire a"), [SHUT; 2]);
    assert_eq!(states_after(&before.fixed("door-toggles-twice"), "0 fire a"), [OPEN; 2]);
}

#[test]
fn a_door_that_does_not_link_needs_a_name() {
    let before = checked(&[door(0, &[("spawnflags", "4")])]);
    let walk_up = "0 place 32 -40 25 90";
    assert_eq!(states_after(&before, walk_up), [SHUT]);
    assert_eq!(states_after(&before.fixed("door-unlinked-unnamed"), walk_up), [OPEN]);
}
