//! The doors of games that have no recordings with a player, worked by one.

use jamb_sim::{LogKind, MoverState, Refusal};

use crate::fixture::{Run, brush, door, door_at, entity, level, world};

const SOUTH: &str = "0 place 40 -60 24.125 90";
const NORTH: &str = "0 place 40 60 24.125 270";

fn run(game: &str, keys: &str, events: &str) -> Run {
    Run::new(game, &[world(""), door(game, keys)], events)
}

#[test]
fn the_use_key_opens_a_door_away_from_the_player() {
    for (game, keys) in [
        ("et", ""),
        ("smokinguns", ""),
        ("reaction", "spawnflags=128"),
        ("halflife", "spawnflags=256, distance=90, wait=4"),
    ] {
        let mut from_south = run(game, keys, "0 place 40 -40 24.125 90; 500 use-key");
        assert_eq!(from_south.degrees(450), 0.0, "{game} opened on approach");
        assert_eq!(from_south.degrees(1800), 90.0, "{game}");
        assert_eq!(
            run(game, keys, "0 place 40 40 24.125 270; 500 use-key").degrees(1800),
            -90.0,
            "{game}"
        );
    }
}

#[test]
fn a_one_way_door_ignores_where_the_player_stands() {
    let north = "0 place 40 40 24.125 270; 0 use-key; 0 remove";
    for (game, keys) in
        [("et", "spawnflags=32"), ("smokinguns", "spawnflags=128"), ("reaction", "")]
    {
        assert_eq!(run(game, keys, north).degrees(1500), 90.0, "{game}");
    }
}

#[test]
fn the_use_key_has_a_reach_and_does_nothing_in_quake3() {
    assert_eq!(run("et", "", "0 place 40 -200 24.125 90; 0 use-key").degrees(500), 0.0);
    let mut quake3 = run("quake3", "targetname=gate", &format!("{SOUTH}; 0 use-key"));
    assert_eq!(quake3.degrees(500), 0.0);
    assert_eq!(quake3.times_of(LogKind::Refused(Refusal::NeedsTrigger)), [0]);
}

#[test]
fn toggle_doors_wait_for_a_second_use() {
    let events = format!("{SOUTH}; 0 use-key; 9000 use-key");
    for (game, keys) in [
        ("smokinguns", ""),
        ("reaction", "spawnflags=8"),
        ("unvanquished", "spawnflags=256, name=d"),
    ] {
        let mut run = run(game, keys, "0 use 1; 9000 use 1");
        assert_eq!((run.degrees(8900), run.degrees(10_000)), (90.0, 0.0), "{game}");
    }
    let mut wolfenstein =
        run("et", "spawnflags=2", &format!("{events}; 9000 place 60 32 24 180; 9000 use-key"));
    assert_eq!(wolfenstein.degrees(11_000), 90.0);
    assert_eq!(wolfenstein.times_of(LogKind::Refused(Refusal::Busy)), [9000]);
}

#[test]
fn a_negative_wait_keeps_a_door_open_only_in_some_games() {
    for (game, degrees) in
        [("quake3", 0.0), ("et", 0.0), ("reaction", 90.0), ("halflife", 90.0), ("quake2", 90.0)]
    {
        assert_eq!(run(game, "wait=-1, distance=90", "0 use 1").degrees(4000), degrees, "{game}");
    }
}

#[test]
fn wolfenstein_speed_is_the_length_of_the_swing() {
    assert_eq!(run("et", "time=400, degrees=80", "0 use 1").degrees(250), 40.0);
}

#[test]
fn a_half_life_door_opens_to_a_touch_and_ignores_uses_in_mid_swing() {
    let walk = format!("{SOUTH}; 0 move 127 0 0 90 0");
    let mut touched = run("halflife", "distance=90, wait=4", &walk);
    assert_eq!((touched.degrees(100), touched.degrees(1500)), (0.0, 90.0));
    assert!(touched.origin(1500).y > 100.0);
    assert_eq!(run("halflife", "distance=90, targetname=a", &walk).degrees(1000), 0.0);
    assert_eq!(run("halflife", "distance=90", "0 use 1; 300 use 1").degrees(600), 60.0);
}

#[test]
fn a_half_life_door_that_starts_open_shuts_for_good() {
    let mut run = run("halflife", "distance=90, spawnflags=1", "0 use 1; 3000 use 1");
    assert_eq!([run.degrees(0), run.degrees(1000), run.degrees(3500)], [90.0, 0.0, 0.0]);
}

#[test]
fn a_quake2_door_opens_on_approach_with_its_area_portal() {
    let portal = entity("func_areaportal", "targetname=p", &brush([0, -1, 0], [64, 1, 112], "a"));
    let map = [world(""), door("quake2", "target=p"), portal];
    let mut run = Run::new("quake2", &map, &format!("{SOUTH}; 500 remove"));
    assert_eq!((run.degrees(1500), run.degrees(6000)), (90.0, 0.0));
    assert_eq!(run.times_of(LogKind::AreaPortal { is_open: true }), [10]);
    let shut = run.times_of(LogKind::State(MoverState::Pos1));
    assert_eq!(run.times_of(LogKind::AreaPortal { is_open: false }), shut);
}

#[test]
fn a_wolfenstein_team_flips_together() {
    let map = [world(""), door("et", "team=t"), door_at("et", 128, "team=t, spawnflags=16")];
    let mut run = Run::new("et", &map, &format!("{NORTH}; 0 use-key"));
    assert_eq!([1, 2].map(|entity| run.mover(entity, 1500).degrees), [-90.0, 90.0]);
}

#[test]
fn a_plat_lifts_the_player_and_a_named_one_waits_at_the_top() {
    let plat = |keys| entity("func_plat", keys, &brush([-64, -64, 96], [64, 64, 104], "a"));
    for game in ["quake", "quake2", "halflife"] {
        let events = "0 spawn 0 0 45 0; 5000 remove";
        let mut run = Run::new(game, &[world(""), plat("height=96")], events);
        let feet = run.player(4900).world_box().min.z;
        assert!((104.0..104.2).contains(&feet), "{game}: {feet}");
        assert_eq!(run.mover(1, 7500).pose.position.z.round(), -96.0, "{game}");

        let mut named = Run::new(game, &[world(""), plat("height=96, targetname=p")], "5000 use 1");
        assert_eq!(
            [4900, 6500].map(|at| named.mover(1, at).pose.position.z.round()),
            [0.0, -96.0],
            "{game}"
        );
    }
}

#[test]
fn a_named_train_waits_at_its_first_corner_and_stops_at_the_end_of_the_line() {
    let map = [
        world(""),
        entity("func_train", "targetname=t, target=a", &brush([1, 1, 1], [65, 65, 9], "a")),
        entity("path_corner", "targetname=a, target=b, origin=100 0 64", ""),
        entity("path_corner", "targetname=b, target=c, origin=200 0 64, wait=2", ""),
        entity("path_corner", "targetname=c, target=a, wait=-1, origin=300 0 64", ""),
    ];
    // Half-Life puts the train's centre on the path, Quake its lowest corner, and Quake II the
    // lowest corner of a box that is a unit larger.
    for (game, offset) in [("quake", 1.0), ("quake2", 0.0), ("halflife", 33.0)] {
        let mut run = Run::new(game, &map, "1000 use 1");
        let places = [900, 3000, 9000].map(|at| run.mover(1, at).pose.position.x + offset);
        assert_eq!(places, [100.0, 200.0, 300.0], "{game}");
    }
}

#[test]
fn a_blocked_reaction_door_backs_off_unless_it_ignores_uses_in_mid_swing() {
    let wall = world(&brush([-128, 56, 0], [128, 72, 128], "stone"));
    for (flags, backs_off) in [(0, true), (4, false)] {
        let map = [wall.clone(), door("reaction", &format!("targetname=d, spawnflags={flags}"))];
        let mut run = Run::new("reaction", &map, "0 place 40 40 24.125 0; 0 use 1");
        let degrees = run.degrees(2000);
        assert!(!run.times_of(LogKind::Blocked).is_empty());
        assert_eq!(degrees == 0.0, backs_off, "{flags}: {degrees}");
    }
}

#[test]
fn a_teleporters_exit_on_the_floor_leaves_room_to_stand() {
    let map = [
        world(""),
        entity("trigger_teleport", "target=exit", &brush([0, 0, 0], [32, 32, 32], "a")),
        entity("info_teleport_destination", "targetname=exit, origin=200 0 0", ""),
    ];
    for (game, height) in [("quake", 27.0), ("halflife", 37.0)] {
        let mut run = Run::new(game, &map, "0 place 16 16 37 0");
        assert_eq!(run.origin(10).to_array(), [200.0, 0.0, height], "{game}");
        assert_eq!(run.warnings(), [""; 0]);
    }
}

#[test]
fn openarena_does_not_spawn_a_rotating_door() {
    let mut run = run("openarena", "", &format!("{SOUTH}; 0 move 127 0 0 90 0"));
    assert!(run.origin(1000).y > 100.0 && run.0.movers().is_empty());
    assert_eq!(run.0.simulation().unsimulated_classes()["func_door_rotating"], [1]);
}

#[test]
fn of_angle_and_angles_the_later_counts() {
    for (game, keys, expected) in [
        ("quake3", "angles=10 20 30, angle=90", [0.0, 90.0, 0.0]),
        ("quake3", "angle=90, angles=10 20 30", [10.0, 20.0, 30.0]),
        ("quake", "angles=10 20 30, angle=-1", [0.0, -1.0, 0.0]),
        ("halflife", "angles=10 20 30, angle=90", [10.0, 90.0, 30.0]),
        ("halflife", "angle=90, angles=10 20 30", [10.0, 20.0, 30.0]),
    ] {
        let door = entity("func_door", keys, &brush([0, 0, 0], [64, 8, 112], "wood"));
        let level = level(game, &[world(""), door]);
        assert_eq!(level.entities[1].angles().to_array(), expected, "{game}: {keys}");
    }
}
