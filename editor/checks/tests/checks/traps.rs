//! The traps of the games built on Quake III, each with its fix.

use crate::doors::{WOOD, origin};
use crate::fixture::*;

fn pairs(text: &str) -> Vec<(&str, &str)> {
    text.split(", ").filter_map(|pair| pair.split_once('=')).collect()
}

/// A mover from x = 64 to 128, with its origin at the near end.
fn mover(class: &str, keys: &str) -> String {
    entity(class, &pairs(keys), &(brush([64, 0, 0, 128, 8, 112], WOOD) + &origin([64, 4, 56])))
}

fn door(keys: &str) -> String {
    mover("func_door_rotating", keys)
}

fn point(class: &str, keys: &str) -> String {
    entity(class, &pairs(&format!("origin=32 64 32, {keys}")), "")
}

/// `found` has the problem, saying these words, and its fix mends it. `sound` never has it.
#[track_caller]
fn trap(game: &str, code: &str, words: &str, found: &str, sound: &str) {
    let checked = check_as(game, room("", found));
    assert!(checked.the(code).message.contains(words), "{}", checked.the(code).message);
    assert!(!checked.fixed(code).codes().contains(&code));
    assert!(!check_as(game, room("", sound)).codes().contains(&code));
    assert!(!check_as("quake3", room("", found)).codes().contains(&code) || game == "quake3");
}

#[test]
fn enemy_territory_locks_a_door_against_its_own_button() {
    let button = mover("func_button", "target=a");
    for class in ["func_door", "func_door_rotating"] {
        let with = |keys| mover(class, keys) + &button;
        trap(
            "et",
            "door-locked",
            "func_button",
            &with("targetname=a"),
            &with("targetname=a, key=-1"),
        );
    }
    let locked = check_as("et", room("", &(door("targetname=a") + &button)));
    assert_eq!(locked.doors()[0].openers, []);
    assert_eq!(locked.fixed("door-locked").doors()[0].openers.len(), 2);
}

#[test]
fn reaction_stops_for_a_spent_button_that_is_fired_and_for_a_toggle_plat() {
    let spent = mover("func_button", "targetname=a, wait=-1");
    let fired = spent.clone() + &point("func_timer", "target=a");
    trap("reaction", "mover-stops-server", "fired again", &fired, &spent);
    let plat = |keys| mover("func_plat", keys);
    trap("reaction", "mover-stops-server", "top", &plat("spawnflags=8"), &plat(""));
}

#[test]
fn a_negative_key_turns_a_two_way_door_on_the_player() {
    let code = "door-opens-into-player";
    trap(
        "reaction",
        code,
        "speed",
        &door("spawnflags=128, speed=-90"),
        &door("spawnflags=128, distance=-90"),
    );
    trap(
        "smokinguns",
        code,
        "distance",
        &door("distance=-90"),
        &door("spawnflags=128, distance=-90"),
    );
}

#[test]
fn smokin_guns_doors_need_their_flags() {
    let game = "smokinguns";
    let by_button = |keys| door(keys) + &mover("func_button", "target=a");
    let trigger_only = by_button("targetname=a, spawnflags=16");
    trap(game, "door-ignores-firing", "func_button", &by_button("targetname=a"), &trigger_only);
    let by_timer = door("targetname=a, spawnflags=16")
        + &point("target_relay", "targetname=r, target=a")
        + &point("func_timer", "target=r");
    trap(game, "door-needs-one-way", "crashes", &by_timer, &trigger_only);
    let pair = |first, second| {
        door(&format!("team=t, spawnflags={first}"))
            + &door(&format!("team=t, spawnflags={second}"))
    };
    trap(game, "door-needs-one-way", "leaves part", &pair(0, 0), &pair(128, 0));
    trap(game, "door-member-ignores-axis", "about Z", &pair(160, 32), &pair(160, 0));
    trap(game, "door-opens-further", "swings it on", &door("spawnflags=1"), &pair(128, 1));
    trap("et", "door-needs-one-way", "upright", &door("spawnflags=4"), &door("spawnflags=36"));
}

#[test]
fn unvanquished_has_flags_and_relays_that_mislead() {
    let game = "unvanquished";
    trap(
        game,
        "door-toggle-unnamed",
        "never opens",
        &door("spawnflags=256"),
        &door("spawnflags=256, name=a"),
    );
    let far =
        entity("func_door", &pairs("spawnflags=128"), &brush([160, 160, 0, 224, 168, 112], WOOD));
    trap(game, "mover-use-key-fails", "166 units", &door("spawnflags=128"), &far);
    trap(game, "mover-use-key-fails", "name", &door("spawnflags=128, name=a"), &far);
    let mixed = door("group=g") + &mover("func_door", "group=g");
    trap(game, "mover-mixed-team", "mixes", &mixed, &(door("group=g") + &door("group=g")));
    let relay = |keys| point("ctrl_relay", keys) + &door("name=a");
    trap(
        game,
        "relay-ignores-target",
        "onAct",
        &relay("name=r, target=a"),
        &relay("name=r, onAct=a"),
    );
    let removed = check_as(game, room("", &mover("func_button", "")));
    assert!(removed.the("entity-removed").message.contains("nothing to fire"));
}

#[test]
fn a_named_button_cannot_be_pressed_in_tremulous() {
    let button = mover("func_button", "targetname=a");
    trap(
        "tremulous",
        "button-named",
        "cannot be pressed",
        &button,
        &(button.clone() + &point("func_timer", "target=a")),
    );
}

#[test]
fn a_train_needs_a_path_that_its_game_can_run() {
    let path = |last: &str| {
        let corners = ["targetname=a, target=b", "targetname=b, target=c", last];
        mover("func_train", "target=a") + &corners.map(|keys| point("path_corner", keys)).concat()
    };
    let closed = path("targetname=c, target=a");
    let looped = path("targetname=c, target=b");
    trap("quake3", "train-path", "does not close", &path("targetname=c"), &closed);
    trap("quake3", "train-path", "hangs", &looped, &closed);
    assert!(!check_as("et", room("", &looped)).codes().contains(&"train-path"));
}

#[test]
fn a_slower_leaf_freezes_only_where_it_follows_its_leader() {
    let team = door("team=t, speed=200") + &door("team=t, speed=50");
    for (game, freezes) in [("tremulous", true), ("reaction", false), ("unvanquished", false)] {
        assert_eq!(
            check_as(game, room("", &team)).codes().contains(&"door-team-freezes"),
            freezes,
            "{game}"
        );
    }
}

const TEAMED_LEAVES: &str = include_str!("../../../../tests/cases/d3/maps/tdm_doortool_double.map");

#[test]
fn a_visportal_pairs_dark_mod_doors_and_a_team_does_not() {
    assert_eq!(check_as("darkmod", TEAMED_LEAVES).doors()[0].team.len(), 2);
    let checked = check_as("darkmod", TEAMED_LEAVES.replace("editor/visportal", "common/nodraw"));
    assert!(checked.the("door-no-team").message.contains("visportal"));
    let fixed = checked.fixed("door-no-team");
    assert!(!fixed.codes().contains(&"door-no-team"));
    assert_eq!(fixed.doors()[0].team.len(), 2);
}

#[test]
fn a_dark_mod_door_needs_its_portal_within_it_and_handles_on_both_leaves() {
    let leaf = |name, origin, more: &str| {
        let keys = format!("name={name}, origin={origin}, mins=0 -2 0, maxs=64 2 96, {more}");
        entity("atdm:mover_door", &pairs(&keys), "")
    };
    let portal = brush([0, 63, 0, 128, 65, 96], "textures/editor/visportal");
    let portal = portal.replacen("editor/visportal", "common/nodraw", 2);
    let codes = |entities: &str| check_as("darkmod", room(&portal, entities)).codes();
    assert!(codes(&leaf("a", "0 72 0", "")).contains(&"door-misses-portal"));
    assert!(!codes(&leaf("a", "0 64 0", "")).contains(&"door-misses-portal"));
    assert!(!codes(&leaf("a", "0 160 0", "")).contains(&"door-misses-portal"));

    let fixed = |entities: &str, code| {
        let fixed = check_as("darkmod", room(&portal, entities)).fixed(code);
        assert!(!fixed.codes().contains(&code), "{entities}");
        fixed.doors().iter().map(|door| (door.hinge.y, door.team.len())).collect::<Vec<_>>()
    };
    assert_eq!(fixed(&leaf("a", "0 72 0", ""), "door-misses-portal"), [(72.0, 1)]);
    let uneven = leaf("a", "0 64 0", "") + &leaf("b", "128 72 0", "angle=180");
    assert_eq!(fixed(&uneven, "door-misses-portal"), [(64.0, 2), (63.0, 2)]);

    let handle = |keys| point("atdm:mover_door_handle", &format!("size=2 2 2, {keys}"));
    let one = leaf("a", "0 64 0", "door_handle=h")
        + &leaf("b", "128 64 0", "angle=180")
        + &handle("name=h");
    assert_eq!(fixed(&one, "door-peer-stays-shut"), [(64.0, 2); 2]);
    assert!(!codes(&(one + &handle("name=i, bind=b"))).contains(&"door-peer-stays-shut"));
}

#[test]
fn a_door_without_brushes_clashes_and_a_missing_definition_is_named_once() {
    let leaf =
        entity("atdm:door_oak", &pairs("name=a, origin=64 0 0, mins=0 -2 0, maxs=64 2 96"), "");
    let checked = check_as("darkmod", room(&brush([80, 32, 0, 96, 48, 32], WOOD), &leaf));
    assert!(checked.codes().contains(&"door-clash"));
    assert!(checked.the("missing-door-definitions").message.contains("atdm:door_oak"));
    assert!(!checked.codes().contains(&"unknown-class"));
}
