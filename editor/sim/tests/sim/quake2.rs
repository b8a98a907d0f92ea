//! Quake II's plats, trains, acceleration and removal. They follow the game's source, unrecorded.

use jamb_sim::{LogKind, MoverState, Refusal};

use crate::fixture::{Run, door, level, point, solid, world};

fn block(class: &str, keys: &str) -> String {
    solid(class, keys, [1, 1, 1], [65, 65, 9])
}

/// How far entity 1 goes in each frame in which it moves.
fn strides(run: &mut Run) -> Vec<f32> {
    let places: Vec<_> = (0..30).map(|frame| run.mover(1, frame * 100).pose.position).collect();
    places.windows(2).map(|pair| pair[0].distance(pair[1])).filter(|it| *it != 0.0).collect()
}

fn corners(second: &str) -> [String; 3] {
    [
        point("path_corner", "targetname=a, target=b, origin=100 0 0"),
        point("path_corner", &format!("targetname=b, target=c, origin=200 0 0, {second}")),
        point("path_corner", "targetname=c, origin=300 0 0"),
    ]
}

fn train_run(keys: &str, second: &str, more: &[String], events: &str) -> Run {
    let train = block("func_train", &format!("targetname=t, target=a, {keys}"));
    Run::new("quake2", &[&[world(""), train], &corners(second)[..], more].concat(), events)
}

#[test]
fn a_plat_gains_and_loses_five_units_a_frame() {
    let map = [world(""), block("func_plat", "targetname=p, height=140")];
    let mut run = Run::new("quake2", &map, "0 use 1");
    assert_eq!(strides(&mut run), [5.0, 10.0, 15.0, 20.0, 20.0, 20.0, 20.0, 15.0, 10.0, 5.0]);
    assert_eq!(level("quake2", &map).movers[0].duration_ms, 1000);
}

#[test]
fn a_plat_whose_speed_equals_its_rates_crawls_at_a_tenth_of_it() {
    let map = [world(""), block("func_plat", "targetname=p, height=140, speed=50")];
    assert_eq!(strides(&mut Run::new("quake2", &map, "0 use 1"))[..3], [0.5; 3]);
}

#[test]
fn a_door_with_accel_takes_its_speed_for_each_frame() {
    let strides = |keys: &str| {
        let door = block("func_door", &format!("wait=-1, lip=-34, speed=20, {keys}"));
        strides(&mut Run::new("quake2", &[world(""), door], "0 use 1"))
    };
    assert_eq!(strides("accel=20")[..3], [2.0; 3]);
    assert_eq!(strides("accel=10, decel=10"), [10.0, 20.0, 20.0, 20.0, 20.0, 10.0]);
}

#[test]
fn only_a_toggle_train_stops_and_starts_again() {
    let events = "0 use 1; 500 use 1; 2000 use 1";
    let mut run = train_run("spawnflags=2", "", &[], events);
    assert_eq!([1900, 5000].map(|at| run.mover(1, at).pose.position.x), [140.0, 300.0]);
    let mut run = train_run("", "", &[], events);
    assert_eq!(run.mover(1, 2100).pose.position.x, 300.0);
    assert_eq!(run.times_of(LogKind::Refused(Refusal::AlreadyStarted)), [500, 2000]);
}

#[test]
fn a_corner_fires_its_pathtarget_or_teleports_the_train() {
    let door = [door("quake2", "targetname=d, wait=-1")];
    let mut run = train_run("", "pathtarget=d", &door, "0 use 1");
    let states = [1000, 2500].map(|at| run.mover(5, at).state.unwrap());
    assert_eq!(states, [MoverState::Pos1, MoverState::Pos2]);
    assert_eq!(train_run("", "spawnflags=1", &[], "0 use 1").mover(1, 0).pose.position.x, 200.0);
}

#[test]
fn an_elevator_sends_its_train_to_the_callers_corner() {
    let more = [
        point("trigger_elevator", "targetname=e, target=t"),
        point("trigger_relay", "target=e, pathtarget=c"),
    ];
    let mut run = train_run("", "wait=-1", &more, "0 use 1; 2000 use 6");
    assert_eq!([2000, 4000].map(|at| run.mover(1, at).pose.position.x), [200.0, 300.0]);
}

#[test]
fn killtarget_removes_and_target_still_fires() {
    let map = [
        world(""),
        door("quake2", "targetname=d"),
        block("func_wall", "targetname=w"),
        point("trigger_relay", "killtarget=w, target=d, delay=0.5"),
    ];
    let mut run = Run::new("quake2", &map, "0 use 3");
    assert_eq!([400, 500].map(|at| run.mover(2, at).is_visible), [true, false]);
    assert_eq!(run.degrees(2000), 90.0);
}

#[test]
fn a_timer_fires_until_it_is_used_again() {
    let map = [
        world(""),
        point("func_timer", "target=r, wait=0.5"),
        point("trigger_relay", "targetname=r"),
    ];
    let mut run = Run::new("quake2", &map, "0 use 1; 1200 use 1");
    run.0.seek(3000.0);
    assert_eq!(run.times_of(LogKind::Fired { target: 2 }), [0, 500, 1000]);
}

#[test]
fn a_teleporter_holds_the_player_at_its_exit_for_a_moment() {
    let map = [
        world(""),
        point("misc_teleporter", "origin=0 0 24, target=x"),
        point("misc_teleporter_dest", "origin=200 0 24, targetname=x"),
    ];
    let mut run = Run::new("quake2", &map, "0 place 0 0 24.125 0; 0 move 127 0 0 0 0");
    assert_eq!(run.origin(150).to_array(), [200.0, 0.0, 34.0]);
    assert!(run.origin(600).x > 220.0);
}
