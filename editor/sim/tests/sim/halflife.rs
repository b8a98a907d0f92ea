//! Half-Life's rules that need a player, or that no recording shows.

use jamb_assets::profile::{Engine, Profile};
use jamb_sim::{LogKind, MoverState, Opener, Refusal, Timeline};

use crate::fixture::{Run, brush, door, door_at, entity, level, point, solid, world};

const FROM_SOUTH: &str = "0 spawn 40 -100 37 90; 0 move 127 0 0 90 0";
const FROM_NORTH: &str = "0 spawn 40 100 37 270; 0 move 127 0 0 270 0";

fn run(keys: &str, events: &str) -> Run {
    Run::new("halflife", &[world(""), door("halflife", &format!("distance=90, {keys}"))], events)
}

#[test]
fn a_bumped_door_opens_away_unless_it_is_one_way() {
    for (keys, degrees) in [("", [90.0, -90.0]), ("spawnflags=16", [90.0, 90.0])] {
        assert_eq!([FROM_SOUTH, FROM_NORTH].map(|walk| run(keys, walk).degrees(1500)), degrees);
    }
    assert!(run("spawnflags=2", FROM_SOUTH).degrees(500) < 0.0, "reversed, it opens towards them");
}

#[test]
fn a_use_with_a_facing_swings_a_door_as_that_player_would() {
    let degrees = |yaw| run("", &format!("0 use 1 facing {yaw}")).degrees(1500);
    assert_eq!([90, 270].map(degrees), [90.0, -90.0]);
}

#[test]
fn the_use_key_reaches_64_units_within_a_cone_and_through_walls() {
    let map = [
        world(&brush([-128, -24, 0], [128, -16, 128], "a")),
        door("halflife", "distance=90, spawnflags=256, targetname=d"),
    ];
    let opens = |place| {
        Run::new("halflife", &map, &format!("0 place {place}; 0 use-key")).degrees(1000) == 90.0
    };
    let places = ["32 -69 37 90", "32 -72 37 90", "32 -60 37 50", "32 -60 37 40"];
    assert_eq!(places.map(opens), [true, false, true, false]);
}

#[test]
fn a_master_locks_a_door_against_a_touch_until_its_button_is_in() {
    let map = [
        world(""),
        door("halflife", "distance=90, master=m"),
        point("multisource", "targetname=m"),
        solid("func_button", "target=m, wait=-1", [200, 0, 0], [208, 8, 8]),
    ];
    let mut run = Run::new("halflife", &map, &format!("{FROM_SOUTH}; 1000 use 3"));
    assert_eq!([run.degrees(1000), run.degrees(2500)], [0.0, 90.0]);
    assert_eq!(run.times_of(LogKind::Refused(Refusal::MasterIsOff)).len(), 1);
}

#[test]
fn a_blocked_door_takes_its_namesakes_back_with_it() {
    let keys = "distance=90, wait=4, targetname=d, dmg=3";
    let wall = world(&brush([-128, 56, 0], [128, 72, 128], "a"));
    let map = [wall, door("halflife", keys), door_at("halflife", 200, keys)];
    let mut run = Run::new("halflife", &map, "0 place 40 39 36.1 0; 0 fire d");
    assert_eq!([1, 2].map(|it| run.mover(it, 2000).state), [Some(MoverState::Pos1); 2]);
    assert_eq!(run.player(2000).health, 97);
}

#[test]
fn a_manager_is_a_doors_opener_except_under_a_key_that_every_entity_has() {
    for (name, opens) in [("gate", true), ("button", false)] {
        let door = door("halflife", &format!("distance=90, targetname={name}"));
        let map = [world(""), door, point("multi_manager", &format!("{name}=0.5"))];
        let level = level("halflife", &map);
        let openers = level.hinged_doors().next().unwrap().openers;
        assert_eq!(openers.contains(&Opener::FiredBy(level.entities[2].id)), opens);
        assert_eq!(Run::new("halflife", &map, "0 use 2").degrees(2000) == 90.0, opens);
    }
}

#[test]
fn a_path_that_takes_no_time_is_stopped() {
    let map = [
        world(""),
        solid("func_train", "target=a", [0, 0, 0], [8, 8, 8]),
        point("path_corner", "targetname=a, target=a"),
    ];
    for game in ["halflife", "quake2"] {
        assert!(Run::new(game, &map, "").warnings()[0].contains("too long"), "{game}");
    }
}

#[test]
fn swinging_a_pair_of_leaves_opens_both_to_one_side() {
    let far_leaf =
        brush([64, -4, 0], [128, 4, 112], "wood") + &brush([124, -4, 52], [132, 4, 60], "ORIGIN");
    let map = [
        world(""),
        door("halflife", "distance=90"),
        entity("func_door_rotating", "distance=90", &far_leaf),
    ];
    let level = level("halflife", &map);
    let events = level.use_events(level.hinged_doors().map(|door| door.id), 0);
    let mut run = Run(Timeline::new(level, events));
    assert_eq!([1, 2].map(|leaf| run.mover(leaf, 1000).degrees), [90.0, -90.0]);
}

#[test]
fn names_match_in_their_letter_case_except_in_quake2() {
    for (game, opens) in [("halflife", false), ("quake", false), ("quake2", true)] {
        let map =
            [world(""), solid("func_door", "targetname=Gate, wait=-1", [0, 0, 0], [64, 8, 8])];
        let state = Run::new(game, &map, "0 fire gate").mover(1, 2000).state;
        assert_eq!(state == Some(MoverState::Pos2), opens, "{game}");
    }
}

#[test]
fn a_profile_that_calls_half_lifes_engine_quake_still_runs_as_half_life() {
    let folder = tempfile::tempdir().unwrap();
    let engine_of = |text: &str| {
        let path = folder.path().join("mod.toml");
        std::fs::write(&path, text).unwrap();
        Profile::load(&path).unwrap().engine
    };
    assert_eq!(engine_of("extends = 'halflife'\nengine = 'quake'"), Engine::HalfLife);
    assert_eq!(engine_of("extends = 'quake'"), Engine::Quake);
}

#[test]
fn a_train_keeps_its_angles_all_along_its_path() {
    let entities = [
        world(""),
        solid("func_train", "target=a, angles=0 90 0", [-32, -8, 0], [32, 8, 16]),
        point("path_corner", "targetname=a, target=b, origin=0 0 8"),
        point("path_corner", "targetname=b, target=a, origin=100 0 8"),
    ];
    let mut run = Run::new("halflife", &entities, "");
    assert_eq!([0, 700, 1500].map(|at| run.mover(1, at).pose.angles.y), [90.0; 3]);
}
