//! The player among things that no recording has: patches, liquids, damage and the void.

use glam::Vec3;
use jamb_sim::{Action, Cause, FULL_HEALTH, Input, LogKind, MoverState, Simulation};

use crate::fixture::{Run, brush, door, entity, level, world};

/// Stops a player who is swept along by a door.
fn wall_behind_door() -> String {
    world(&brush([-128, 56, 0], [128, 72, 128], "stone"))
}

#[test]
fn a_door_pushes_a_player_who_has_room() {
    let map = [world(""), door("quake3", "targetname=d")];
    let mut run = Run::new("quake3", &map, "0 place 48 30 24.125 0; 0 use 1");
    assert_eq!(run.degrees(850), 90.0);
    assert!(run.origin(850).x < 0.0 && run.times_of(LogKind::Blocked).is_empty());
}

#[test]
fn a_blocked_door_backs_off_or_crushes_by_its_games_rule() {
    let blocked = |game, keys: &str| {
        let map = [wall_behind_door(), door(game, &format!("targetname=d, {keys}"))];
        let mut run = Run::new(game, &map, "0 place 48 40 24.125 0; 0 use 1");
        run.0.seek(1000.0);
        let when = run.times_of(LogKind::Blocked)[0];
        let before = run.degrees(when - 50);
        (run.degrees(when + 100) - before, run.player(when + 100).health, run)
    };
    let (snapped, health, run) = blocked("quake3", "dmg=0");
    assert!(snapped > 30.0 && health == FULL_HEALTH, "the patch snaps wide open: {snapped}");
    assert!(!run.times_of(LogKind::Used(Cause::Blocked)).is_empty());
    for game in ["tremulous", "quake2"] {
        let (_, health, mut run) = blocked(game, "dmg=7");
        assert_eq!((health, run.degrees(2000)), (FULL_HEALTH - 7, 0.0), "{game}");
    }
    let (stalled, health, _) = blocked("quake3", "spawnflags=4, dmg=10");
    assert_eq!((stalled, health), (0.0, FULL_HEALTH - 30));
}

#[test]
fn a_one_shot_door_that_is_blocked_shuts_for_good() {
    let trigger = entity(
        "trigger_multiple",
        "target=d, wait=-1",
        &brush([0, 8, 0], [96, 56, 64], "common/trigger"),
    );
    let map = [wall_behind_door(), door("tremulous", "targetname=d"), trigger];
    let mut run = Run::new("tremulous", &map, "0 place 48 40 24.125 0");
    assert_eq!(run.mover(1, 20_000).state, Some(MoverState::Pos1));
    assert_eq!(run.times_of(LogKind::Fired { target: 1 }).len(), 1);
    assert!(run.times_of(LogKind::State(MoverState::Pos2)).is_empty());
}

#[test]
fn a_crusher_kills_a_mortal_player_who_respawns_at_the_start() {
    let start = entity("info_player_start", "origin=-200 -200 24, angle=90", "");
    let map = [wall_behind_door(), door("quake3", "targetname=d, spawnflags=4, dmg=50"), start];
    let mut run = Run::new("quake3", &map, "0 spawn 48 40 24.125 0; 0 use 1");
    let player = run.player(2000);
    assert_eq!(run.times_of(LogKind::Respawned { fell_out: false }).len(), 1);
    assert_eq!((player.origin.x, player.view.y, player.health), (-200.0, 90.0, FULL_HEALTH));
}

#[test]
fn a_bobbing_mover_kills_instead_of_stopping() {
    let map = [world(""), entity("func_bobbing", "", &brush([-32, -32, 64], [32, 32, 96], "a"))];
    let mut run = Run::new("quake3", &map, "0 spawn 0 0 24.125 0");
    assert_eq!(run.mover(1, 2000).pose.position.z, -32.0);
    assert!(!run.times_of(LogKind::Respawned { fell_out: false }).is_empty());
}

#[test]
fn falling_out_of_the_map_respawns() {
    let mut run = Run::new(
        "quake3",
        &[world("")],
        "0 spawn 400 0 24 0; 0 input 127 0 0 0 0; 1000 input 0 0 0 0 0",
    );
    assert_eq!(run.origin(4000).x, 400.0);
    assert_eq!(run.times_of(LogKind::Respawned { fell_out: true }).len(), 1);
}

#[test]
fn a_spectator_flies_through_walls_and_opens_nothing() {
    let map = [wall_behind_door(), door("quake3", "")];
    let mut run =
        Run::new("quake3", &map, "0 place 32 -200 60 90; 0 spectate on; 0 move 127 0 0 90 0");
    let origin = run.origin(1000);
    assert!(origin.y > 200.0 && origin.z == 60.0, "{origin}");
    assert_eq!(run.degrees(1000), 0.0);
}

#[test]
fn spawning_in_a_wall_finds_room_or_spectates() {
    let map = [world(&brush([0, -200, 0], [400, 200, 400], "stone"))];
    let beside = Run::new("quake3", &map, "0 spawn -4 0 25 0").player(500);
    assert!(beside.origin.x < -15.0 && beside.ground == Some(0));
    assert!(Run::new("quake3", &map, "0 spawn 200 0 200 0").player(500).is_spectator);
}

#[test]
fn half_the_gravity_doubles_a_jump_in_games_that_read_the_key() {
    let highest = |game| {
        let map = [world("").replacen('\n', "\n\"gravity\" \"400\"\n", 1)];
        let mut run = Run::new(game, &map, "0 place 0 0 24.125 0; 100 move 0 0 127 0 0");
        (0..150).map(|step| run.origin(step * 10).z - 24.125).fold(0.0, f32::max).round()
    };
    assert_eq!([highest("quake3"), highest("quake")], [91.0, 44.0]);
}

#[test]
fn a_patch_can_be_walked_over() {
    let column = |x, z| format!("( ( {x} -64 {z} 0 0 ) ( {x} 0 {z} 0 0 ) ( {x} 64 {z} 0 0 ) )\n");
    let grid = [column(0, 0), column(128, 96), column(256, 0)].concat();
    let hump = format!("{{\npatchDef2\n{{\nstone\n( 3 3 0 0 0 )\n(\n{grid})\n}}\n}}\n");
    let mut run = Run::new("quake3", &[world(&hump)], "0 place -64 0 24.125 0; 0 move 127 0 0 0 0");
    let highest = (0..150).map(|step| run.origin(step * 10).z).fold(0.0, f32::max);
    assert!(highest > 24.0 + 47.0, "{highest}");
    assert!(run.origin(1600).x > 300.0);
}

#[test]
fn a_swimmer_sinks_slowly_rises_and_climbs_out() {
    let pool = brush([-256, -256, 0], [128, 256, 200], "*water")
        + &brush([128, -256, 0], [512, 256, 208], "stone");
    let events = "0 place 0 0 150 0; 1000 move 127 0 127 0 0; 2500 move 127 0 0 0 0";
    let mut run = Run::new("quake", &[world(&pool)], events);
    assert!((80.0..130.0).contains(&run.origin(1000).z), "{}", run.origin(1000));
    assert!(run.origin(3300).x > 128.0 && run.origin(3300).z > 208.0, "{}", run.origin(3300));
}

#[test]
fn an_aimed_shot_opens_a_door_unless_a_wall_is_in_the_way() {
    let map = [wall_behind_door(), door("quake3", "health=1")];
    let shot_from =
        |place| Run::new("quake3", &map, &format!("0 place {place}; 0 aimed-shot")).degrees(900);
    assert_eq!(
        [shot_from("32 -400 24 90"), shot_from("32 -400 24 60"), shot_from("32 400 24 270")],
        [90.0, 0.0, 0.0]
    );
}

#[test]
fn input_keeps_the_turn_of_a_teleporter_and_move_does_not() {
    let pad = entity(
        "trigger_teleport",
        "target=t",
        &brush([-32, -32, 0], [32, 32, 64], "common/trigger"),
    );
    let map = [
        world(""),
        pad,
        entity("misc_teleporter_dest", "targetname=t, origin=200 0 24, angle=90", ""),
    ];
    let yaw_after = |event| {
        Run::new("quake3", &map, &format!("0 place 0 0 25 0; 100 {event} 0 0 0 45 0"))
            .player(200)
            .view
            .y
    };
    assert_eq!((yaw_after("input"), yaw_after("move")), (135.0, 45.0));
}

#[test]
fn random_walks_among_slanted_brushes_never_end_in_a_solid() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut clutter = String::new();
    for _ in 0..60 {
        let [x, y] = [(); 2].map(|()| random.i32(-480..400));
        let [a, b, c] = [(); 3].map(|()| random.i32(24..120));
        let cuboid = brush([x, y, 0], [x + 120, y + 120, 120], "stone");
        let cut = format!(
            "( {} {y} 0 ) ( {x} {y} {c} ) ( {x} {} 0 ) stone 0 0 0 1 1\n}}\n",
            x + a,
            y + b
        );
        clutter += &cuboid.replace("}\n", &cut);
    }
    let level = level("quake3", &[world(&clutter)]);
    let (mut simulation, mut highest) = (Simulation::new(level), 0.0_f32);
    simulation.apply(&Action::Spawn { origin: Vec3::new(0.0, 0.0, 200.0), yaw: 0.0 });
    for step in 1..20_000 {
        if step % 30 == 0 {
            let up = [0, 0, 127, -127][random.usize(..4)];
            let input =
                Input { forward: 127, right: 0, up, yaw: random.f32() * 360.0, ..Input::default() };
            simulation.apply(&Action::Input(input));
        }
        simulation.advance_to(step * 10);
        let player = simulation.world().player.as_ref().unwrap();
        assert!(!simulation.world().is_stuck(player), "step {step}: {}", player.origin);
        highest = highest.max(player.ground.map_or(0.0, |_| player.origin.z));
    }
    assert!(highest > 30.0, "the walk never stood on a slanted brush");
}
