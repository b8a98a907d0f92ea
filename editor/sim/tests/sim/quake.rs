//! Quake's rules that need a player, or that no recording shows.

use jamb_sim::{FULL_HEALTH, LogKind, MoverState, Refusal, Travel};

use crate::fixture::{Run, level, point, solid, world};

const WALK_EAST: &str = "0 spawn -200 0 25 0; 0 move 127 0 0 0 0";

/// A leaf across the way east, from `y` to 64 north of it. It rises.
fn leaf(y: i32, keys: &str) -> String {
    solid("func_door", &format!("angle=-1, {keys}"), [0, y, 0], [8, y + 64, 128])
}

fn errors(run: &mut Run) -> Vec<String> {
    run.0.seek(3000.0);
    let errors = run.0.log().iter().filter(|it| matches!(it.kind, LogKind::Error(_)));
    errors.map(|error| error.describe(run.0.level())).collect()
}

#[test]
fn a_chain_has_one_field_unless_any_of_its_doors_has_a_name_or_does_not_link() {
    let state = |first, second| {
        let map = [world(""), leaf(-32, first), leaf(32, second)];
        Run::new("quake", &map, WALK_EAST).mover(2, 1000).state.unwrap()
    };
    assert_eq!(state("", ""), MoverState::ToPos2);
    assert_eq!(state("", "targetname=d"), MoverState::Pos1);
    assert_eq!(state("health=1", ""), MoverState::Pos1);

    let mut alone = Run::new("quake", &[world(""), leaf(-32, "spawnflags=4")], WALK_EAST);
    assert_eq!(alone.mover(1, 1000).state, Some(MoverState::Pos1));
}

#[test]
fn a_key_door_takes_its_own_key_and_stays_open() {
    let run = |class| {
        let map = [world(""), leaf(-32, "spawnflags=8"), point(class, "origin=-100 0 200")];
        Run::new("quake", &map, &format!("{WALK_EAST}; 2000 remove"))
    };
    assert_eq!(run("item_key2").mover(1, 9000).state, Some(MoverState::Pos2));
    let mut wrong_key = run("item_key1");
    assert_eq!(wrong_key.mover(1, 1900).state, Some(MoverState::Pos1));
    assert_eq!(wrong_key.times_of(LogKind::Refused(Refusal::NeedsGoldKey)).len(), 1);
}

#[test]
fn a_named_door_shows_its_message_until_it_is_used() {
    let map = [world(""), leaf(-32, "targetname=d, message=Elsewhere, speed=1")];
    let mut run = Run::new("quake", &map, &format!("{WALK_EAST}; 3000 fire d"));
    run.0.seek(8000.0);
    assert_eq!(run.times_of(LogKind::Print("Elsewhere".into())).len(), 2);
}

#[test]
fn a_touched_button_fires_and_a_blocked_door_hurts_and_turns_back() {
    let button = solid("func_button", "target=d", [-100, -16, 0], [-92, 16, 64]);
    let map = [world(""), leaf(-32, "targetname=d"), button];
    assert_eq!(Run::new("quake", &map, WALK_EAST).mover(1, 900).state, Some(MoverState::ToPos2));

    let mut run = Run::new("quake", &map, "0 fire d; 2000 place 4 0 25 0");
    assert_eq!(
        (run.player(5500).health, run.times_of(LogKind::Blocked).len()),
        (FULL_HEALTH - 2, 1)
    );
    assert_eq!(run.mover(1, 5500).state, Some(MoverState::Pos2));
}

#[test]
fn a_trigger_with_an_angle_needs_the_player_to_face_that_way() {
    let fires = |angle| {
        let keys = format!("target=d, angle={angle}");
        let map = [
            world(""),
            leaf(100, "targetname=d"),
            solid("trigger_once", &keys, [-64, -64, 0], [0, 64, 64]),
        ];
        Run::new("quake", &map, WALK_EAST).mover(1, 1000).state != Some(MoverState::Pos1)
    };
    assert_eq!([0, 360, 180].map(fires), [true, true, false]);
}

#[test]
fn what_stops_the_game_is_an_error() {
    let hub = solid("func_door", "", [0, 32, 0], [8, 100, 128]);
    let mut crossed = Run::new("quake", &[world(""), leaf(-32, ""), leaf(100, ""), hub], "");
    assert!(errors(&mut crossed)[0].contains("func_door 2: its chain touches func_door 3"));

    let map = [
        world(""),
        solid("func_train", "target=a", [0, 0, 0], [8, 8, 8]),
        point("path_corner", "targetname=a, target=b"),
        point("path_corner", "targetname=b, origin=64 0 0"),
    ];
    assert!(errors(&mut Run::new("quake", &map, ""))[0].contains("has no target"));
}

#[test]
fn a_door_that_is_not_in_normal_skill_is_not_there_and_links_to_nothing() {
    let map = [world(""), leaf(-32, "spawnflags=512, targetname=d"), leaf(-32, "")];
    let mut run = Run::new("quake", &map, WALK_EAST);
    assert!(!run.mover(1, 0).is_visible && run.origin(2000).x > 100.0);
}

#[test]
fn a_hipnotic_door_is_solid_by_its_blocks_and_reverses_on_a_player() {
    let map = [
        world(""),
        solid("rotate_object", "targetname=leaf, target=pivot", [-4, -32, 0], [4, 32, 112]),
        point("info_rotate", "targetname=pivot, origin=0 -32 0"),
        point(
            "func_rotate_door",
            "targetname=d, target=leaf, origin=0 -32 0, angles=0 -90 0, speed=1",
        ),
        solid("func_movewall", "targetname=leaf", [-4, 8, 0], [4, 32, 112]),
        solid("func_wall", "", [70, 10, 0], [200, 200, 112]),
    ];
    let mut run =
        Run::new("quake", &map, &format!("{WALK_EAST}; 1000 move 0 0 0 0 0; 1000 fire d"));
    assert!((run.origin(1000).x + 20.0).abs() < 0.1);
    assert_eq!(run.mover(1, 2100).pose.angles.y, -90.0);
    assert!(!run.mover(4, 2100).is_visible);

    let mut run = Run::new("quake", &map, "0 place 53 20 25 0; 0 fire d");
    assert_eq!((run.mover(1, 2000).state, run.player(2000).health), (Some(MoverState::Pos1), 98));
}

#[test]
fn the_drawn_ends_are_where_the_engine_goes() {
    for (game, class, keys) in [
        ("quake", "func_door", "angle=135, wait=-1"),
        ("quake", "func_door_secret", "angle=90, spawnflags=3"),
        ("quake", "func_button", "angle=-2, wait=-1"),
        ("halflife", "func_door", "angle=135, spawnflags=1"),
        ("halflife", "func_rot_button", "distance=45, wait=-1, spawnflags=66"),
    ] {
        let map = [world(""), solid(class, keys, [0, 0, 0], [96, 16, 64])];
        let level = level(game, &map);
        let Some(Travel::Ends(ends)) = level.travel(level.entities[1].id) else {
            panic!("{class}")
        };
        let mut run = Run::new(game, &map, "0 use 1");
        for (end, time_ms) in ends.into_iter().zip([0, 5000]) {
            assert!(
                run.mover(1, time_ms).world_from_drawn.abs_diff_eq(end, 0.001),
                "{game} {class}"
            );
        }
        let arrival = run.times_of(LogKind::State(MoverState::Pos2))[0];
        // Each of a secret door's three stretches can end a frame late.
        assert!((0..=31).contains(&(arrival - level.movers[0].duration_ms)), "{game} {class}");
    }
}
