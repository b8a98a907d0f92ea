//! What fits and what can be jumped in Quake, Half-Life and Quake II.

use glam::Vec3;
use jamb_sim::{Action, Event, FULL_HEALTH, Input, LogKind, Timeline};

use crate::fixture::{Run, brush, entity, level, solid, world};

const GAMES: [&str; 3] = ["quake", "halflife", "quake2"];
const RUN: &str = "100 move 127 0 0 0 0";

/// From 200 west of whatever stands at X 0.
fn approach(game: &str, brushes: &str, events: &str) -> Run {
    Run::new(game, &[world(brushes)], &format!("0 spawn -200 0 40 0; {events}"))
}

fn feet(run: &mut Run, time_ms: i32) -> Vec3 {
    let player = run.player(time_ms);
    player.origin.with_z(player.world_box().min.z)
}

/// Asserts that `passes` holds for `limit` and not for the size next to it.
fn assert_limit(what: &str, limit: i32, beyond: i32, passes: impl Fn(i32) -> bool) {
    assert_eq!([limit, beyond].map(passes), [true, false], "{what}: {limit}, not {beyond}");
}

#[test]
fn the_lowest_ceiling_standing_and_crouched() {
    for (game, standing, crouched) in [("quake", 57, 57), ("halflife", 73, 37), ("quake2", 57, 29)]
    {
        for (up, limit) in [(0, standing), (-127, crouched)] {
            assert_limit(game, limit, limit - 1, |height| {
                let lintel = brush([0, -512, height], [64, 512, 256], "a");
                let events = format!("100 move 0 0 {up} 0 0; 600 move 127 0 {up} 0 0");
                (600..5000).step_by(100).any({
                    let mut run = approach(game, &lintel, &events);
                    move |time_ms| run.origin(time_ms).x > 80.0
                })
            });
        }
    }
}

#[test]
fn the_narrowest_gap_is_wider_than_the_body() {
    for game in GAMES {
        assert_limit(game, 17, 16, |half| {
            let posts = brush([0, half, 0], [64, 512, 256], "a")
                + &brush([0, -512, 0], [64, -half, 256], "a");
            approach(game, &posts, RUN).origin(1500).x > 80.0
        });
    }
}

#[test]
fn the_highest_step_is_18() {
    for game in GAMES {
        assert_limit(game, 18, 19, |height| {
            approach(game, &brush([0, -512, 0], [512, 512, height], "a"), RUN).origin(1500).x > 80.0
        });
    }
}

#[test]
fn the_highest_ledge_that_a_jump_reaches() {
    let jump = "1500 move 127 0 127 0 0";
    let crouch_jump = "1500 move 127 0 127 0 0; 1600 move 127 0 0 0 0 crouch-jump";
    // Quake II climbs a step in the air; Half-Life's crouch lifts the feet.
    for (game, events, limit) in [
        ("quake", jump, 43),
        ("quake", crouch_jump, 43),
        ("halflife", jump, 45),
        ("halflife", crouch_jump, 63),
        ("quake2", "450 move 127 0 127 0 0", 60),
    ] {
        let reaches = |&height: &i32| {
            let ledge = brush([0, -512, 0], [512, 512, height], "a");
            let mut run = approach(game, &ledge, &format!("{RUN}; {events}"));
            (0..2600).step_by(100).any(|time_ms| run.origin(time_ms).x > 32.0)
        };
        assert_eq!((40..70).rfind(reaches), Some(limit), "{game}: {events}");
    }
}

#[test]
fn running_and_crouched_speeds() {
    for (game, speeds) in [("quake", [320, 320]), ("halflife", [320, 107]), ("quake2", [300, 100])]
    {
        let speed = |up| {
            let mut run = approach(game, "", &format!("100 move 127 0 {up} 0 0"));
            run.player(1500).velocity.x.round() as i32
        };
        assert_eq!([0, -127].map(speed), speeds, "{game}");
    }
}

#[test]
fn a_running_jump_clears_a_gap_of_speed_times_flight_and_a_body() {
    // A flight lasts about two thirds of a second. Quake II's goes on until a step below the edge.
    for (game, clears, falls) in [("quake", 236, 248), ("halflife", 240, 252), ("quake2", 232, 256)]
    {
        assert_limit(game, clears, falls, |gap| {
            let ground = brush([-512, -64, 0], [0, 64, 256], "a")
                + &brush([gap, -64, 0], [1024, 64, 256], "a");
            let map = [world(&ground)];
            let start = format!("0 spawn -300 0 300 0; {RUN}");
            let mut run = Run::new(game, &map, &start);
            let past_edge = (100..2000).step_by(10).find(|&at| run.origin(at).x >= 16.0).unwrap();
            let take_off = past_edge - 10;
            let mut run = Run::new(game, &map, &format!("{start}; {take_off} move 127 0 127 0 0"));
            feet(&mut run, take_off + 1200).z >= 256.0
        });
    }
}

#[test]
fn a_half_life_ladder_is_climbed_by_walking_into_it_and_left_by_jumping() {
    let wall = world(&brush([0, -512, 0], [512, 512, 400], "a"));
    let map = [wall, solid("func_ladder", "", [-4, -16, 0], [0, 16, 400])];
    let start = format!("0 spawn -60 0 40 0; {RUN}");
    let mut run = Run::new("halflife", &map, &start);
    assert!((run.origin(1500).z - run.origin(500).z - 200.0).abs() < 1.0);
    assert!(feet(&mut run, 3200).z >= 400.0 && run.origin(3200).x > 16.0);

    let mut run =
        Run::new("halflife", &map, &format!("{start}; 1000 move 0 0 0 0 0; 2000 move 0 0 127 0 0"));
    assert_eq!(run.origin(1100), run.origin(2000));
    assert!((run.player(2100).velocity.x + 270.0).abs() < 1.0);
}

#[test]
fn a_quake2_ladder_is_climbed_by_looking_up_it() {
    let plain = brush([0, -512, 0], [512, 512, 400], "a");
    let ladder = plain.replace("1 1\n", "1 1 536870913 0 0\n");
    let height = |wall: &str, pitch| {
        let mut run = approach("quake2", wall, &format!("100 move 127 0 0 0 {pitch}"));
        run.origin(2000).z - run.origin(1000).z
    };
    assert!((190.0..=200.0).contains(&height(&ladder, -30)), "{}", height(&ladder, -30));
    assert_eq!([height(&ladder, 0), height(&plain, -30)], [0.0, 0.0]);
}

#[test]
fn a_fall_costs_what_it_does_in_each_game() {
    // From 400 units the player lands at 800 a second.
    for (game, damage) in [("quake", 5..=5), ("halflife", 47..=50), ("quake2", 15..=17)] {
        let legs = if game == "halflife" { 36 } else { 24 };
        let lost = |height: i32| {
            let events = format!("0 place 0 0 {} 0", height + legs);
            FULL_HEALTH - Run::new(game, &[world("")], &events).player(1500).health
        };
        assert!(damage.contains(&lost(400)) && lost(160) == 0, "{game}: {}", lost(400));
    }
}

#[test]
fn a_swimmer_leaps_out_on_to_a_low_bank() {
    let bank = brush([0, -512, 0], [512, 512, 208], "a");
    let pool = |material| brush([-512, -512, 0], [0, 512, 200], material);
    let q2_pool = pool("a").replace("1 1\n", "1 1 32 0 0\n");
    for (game, map) in [
        ("quake", vec![world(&(pool("*water") + &bank))]),
        ("quake2", vec![world(&(q2_pool + &bank))]),
        ("halflife", vec![world(&bank), entity("func_water", "skin=-3", &pool("a"))]),
    ] {
        let mut run = Run::new(game, &map, "0 place -200 0 100 0; 500 move 127 0 127 0 0");
        assert!((70.0..99.0).contains(&run.origin(500).z), "{game}: {}", run.origin(500));
        assert!(run.origin(3400).x > 16.0 && run.origin(3400).z > 208.0, "{game}");
    }
}

#[test]
fn a_half_life_pusher_is_a_drift_and_an_upward_one_must_beat_gravity() {
    let pushed = |keys| {
        let map = [world(""), solid("trigger_push", keys, [-64, -64, 0], [400, 64, 900])];
        Run::new("halflife", &map, "0 place 0 0 40 0").origin(1000)
    };
    assert!((pushed("speed=150").x - 150.0).abs() < 4.0);
    assert!(pushed("angle=-1, speed=700").z < 37.0 && pushed("angle=-1, speed=1200").z > 200.0);
    assert_eq!(pushed("speed=150, spawnflags=2").x, 0.0);
}

#[test]
fn a_quake_pusher_sets_ten_times_its_speed_and_needs_an_angle() {
    for game in ["quake", "quake2"] {
        let velocity = |keys| {
            let map = [world(""), solid("trigger_push", keys, [-64, -64, 0], [64, 64, 64])];
            Run::new(game, &map, "0 place 0 0 25 0").player(10).velocity.round()
        };
        assert_eq!(velocity("angle=360, speed=50"), Vec3::X * 500.0, "{game}");
        assert_eq!(velocity("speed=50"), Vec3::ZERO, "{game}");
    }
}

#[test]
fn a_conveyor_carries_a_player_who_stands_still() {
    let map = [world(""), solid("func_conveyor", "angle=90", [-64, -64, 0], [64, 500, 8])];
    let mut run = Run::new("halflife", &map, "0 spawn 0 0 50 0; 1000 use 1");
    assert!((run.origin(1000).y - 100.0).abs() < 3.0 && run.origin(2000).y.abs() < 3.0);
}

#[test]
fn random_walks_among_slanted_brushes_never_end_in_one_or_stick() {
    let ramp = "{\n( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1\n( 256 0 0 ) ( 256 0 1 ) ( 256 1 0 ) a 0 0 0 1 1\n\
                ( 0 -99 0 ) ( 0 -99 1 ) ( 7 -98 0 ) a 0 0 0 1 1\n( 0 99 0 ) ( 3 100 0 ) ( 0 99 1 ) a 0 0 0 1 1\n\
                ( 0 0 0 ) ( 0 1 0 ) ( 7 0 4 ) a 0 0 0 1 1\n}\n";
    let walls = [
        ([-512, -512], [-500, 512]),
        ([500, -512], [512, 512]),
        ([-512, -512], [512, -500]),
        ([-512, 500], [512, 512]),
    ];
    let walls = walls.map(|([x0, y0], [x1, y1])| brush([x0, y0, 0], [x1, y1, 900], "a")).concat();
    let map = [world(&(walls + ramp))];
    let mut random = fastrand::Rng::with_seed(7);
    for game in GAMES {
        let mut climber = Run::new(game, &map, &format!("0 spawn -100 0 40 0; {RUN}"));
        assert!(feet(&mut climber, 1200).z > 100.0, "{game}: {}", feet(&mut climber, 1200));
        let spawn = Action::Spawn { origin: Vec3::new(-100.0, 0.0, 40.0), yaw: 0.0 };
        let mut events = vec![Event { time_ms: 0, action: spawn }];
        for turn in 0..150 {
            let up = random.choice([0, 0, 127, -127]).unwrap();
            let input = Input { forward: 127, up, yaw: random.f32() * 360.0, ..Input::default() };
            events.push(Event { time_ms: turn * 400, action: Action::Move(input) });
        }
        let mut run = Run(Timeline::new(level(game, &map), events));
        for time_ms in (0..60_000).step_by(10) {
            let player = run.player(time_ms);
            assert!(!run.0.simulation().world().is_stuck(&player), "{game} at {time_ms}");
        }
        assert!(run.times_of(LogKind::Respawned { fell_out: true }).is_empty(), "{game}");

        // Along the ramp's slanted side, pressing into it.
        let mut run = Run::new(game, &map, "0 spawn 100 -110 40 0; 100 move 127 0 0 30 0");
        assert!(run.origin(1100).x > 300.0, "{game}: {}", run.origin(1100));
    }
}
