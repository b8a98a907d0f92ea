//! Rules that no recording shows, and maps that would hang the game.

use glam::Vec3;
use jamb_sim::{LogKind, Refusal, Sound};

use crate::fixture::{Run, brush, door, door_at, entity, world};

fn relay(name: usize, target: usize) -> String {
    entity("target_relay", &format!("targetname=r{name}, target=r{target}"), "")
}

fn block(class: &str, keys: &str) -> String {
    entity(class, keys, &brush([0, 0, 0], [32, 32, 32], "stone"))
}

#[test]
fn a_loop_of_targets_is_stopped_and_reported_once() {
    let mut run =
        Run::new("quake3", &[world(""), relay(0, 1), relay(1, 0)], "0 fire r0; 50 fire R0");
    run.0.seek(100.0);
    let [warning] = &run.warnings()[..] else { panic!("{:?}", run.warnings()) };
    assert!(
        warning.ends_with(r#"target_relay 1 "r0" > target_relay 2 "r1" > target_relay 1 "r0""#)
    );
}

#[test]
fn a_loop_through_a_door_ends_when_the_door_is_under_way() {
    let map = [
        world(""),
        door("quake2", "targetname=d, target=r"),
        entity("trigger_relay", "targetname=r, target=d", ""),
        block("func_rotating", "targetname=d"),
    ];
    // The relay fires twice, which starts the rotator and stops it again.
    let mut run = Run::new("quake2", &map, "0 fire r");
    assert_eq!((run.degrees(2000), run.mover(3, 2000).degrees), (90.0, 0.0));
    assert_eq!(run.warnings(), [""; 0]);
}

#[test]
fn the_game_has_nothing_of_an_omitted_layer() {
    let layer = "_tb_type=_tb_layer, _tb_id=1, _tb_layer_omit_from_export=1";
    let map = [
        world(""),
        door("quake3", "targetname=d"),
        entity("func_group", layer, ""),
        entity("trigger_always", "_tb_layer=1, target=d", ""),
        entity("info_player_start", "_tb_layer=1", ""),
        door_at("quake3", 128, "_tb_layer=1, team=t"),
        door_at("quake3", 256, "team=t"),
    ];
    let mut run = Run::new("quake3", &map, "0 use 6");
    assert_eq!((run.degrees(1000), run.mover(6, 1000).degrees.round()), (0.0, 90.0));
    assert_eq!(Vec::from_iter(run.0.movers().iter().map(|it| it.entity)), [1, 6]);
    assert_eq!(run.0.level().player_start(), None);
    assert!(run.0.simulation().unsimulated_classes().is_empty());
}

#[test]
fn chains_that_double_or_go_on_and_on_are_stopped() {
    for copies in [1, 2] {
        let relays = (0..3000).map(|index| relay(index / copies, index / copies + 1));
        let map: Vec<_> = [world("")].into_iter().chain(relays).collect();
        assert!(Run::new("quake3", &map, "0 use 1").warnings()[0].contains("too long"));
    }
    let echo = entity("trigger_relay", "targetname=a, target=a, delay=0.1", "");
    let mut run = Run::new("quake2", &[world(""), echo.clone(), echo.clone(), echo], "0 use 1");
    run.0.seek(2000.0);
    assert!(run.warnings()[0].contains("too many delayed"));
}

#[test]
fn a_door_logs_its_sounds_its_portal_and_what_it_fires() {
    let print = entity("target_print", "targetname=p, message=Welcome", "");
    let portal = brush([0, -1, 0], [64, 1, 112], "common/areaportal");
    let map = [world(&portal), door("quake3", "target=p"), print, door_at("quake3", 128, "")];
    // The second door holds no portal.
    let mut run = Run::new("quake3", &map, "0 use 1; 6000 use 3");
    run.0.seek(5000.0);
    assert_eq!(run.times_of(LogKind::Sound(Sound::Start)), [0, 2800]);
    assert_eq!(run.times_of(LogKind::Sound(Sound::End)), [800, 3550]);
    assert_eq!(run.times_of(LogKind::AreaPortal { is_open: true }), [0]);
    assert_eq!(run.times_of(LogKind::AreaPortal { is_open: false }), [3550]);
    assert_eq!(run.times_of(LogKind::Print("Welcome".into())), [800]);
    run.0.seek(7000.0);
    assert_eq!(run.times_of(LogKind::Sound(Sound::Start)).len(), 3);
    assert_eq!(run.times_of(LogKind::AreaPortal { is_open: true }), [0]);
}

#[test]
fn walking_into_a_named_door_says_once_why_it_stays_shut() {
    let map = [world(""), door("quake3", "targetname=gate")];
    let mut run = Run::new("quake3", &map, "0 place 32 -60 24.125 90; 0 move 127 0 0 90 0");
    run.0.seek(2000.0);
    assert_eq!(run.times_of(LogKind::Refused(Refusal::NeedsTrigger)).len(), 1);
}

#[test]
fn a_train_whose_path_is_broken_stays_at_the_origin_and_says_why() {
    for (last_target, cause) in [("none", "does not close"), ("b", "hangs the game")] {
        let corner = |name, next| {
            entity("path_corner", &format!("targetname={name}, target={next}, origin=9 9 9"), "")
        };
        let map = [
            world(""),
            block("func_train", "target=a"),
            corner("a", "b"),
            corner("b", "c"),
            corner("c", last_target),
        ];
        let mut run = Run::new("quake3", &map, "");
        assert_eq!(run.mover(1, 1000).pose.position, Vec3::ZERO);
        assert!(run.warnings()[0].contains(cause));
    }
}

#[test]
fn pads_and_teleporters_that_cannot_work_say_why() {
    let map = [
        world(""),
        block("trigger_push", "target=low"),
        block("trigger_teleport", "target=low"),
        entity("target_teleporter", "targetname=low, origin=200 0 0", ""),
    ];
    let mut run = Run::new("quake3", &map, "0 place 16 16 25 0");
    run.0.seek(100.0);
    let [pad, teleporter] = &run.warnings()[..] else { panic!("{:?}", run.warnings()) };
    assert!(pad.contains("must be above") && teleporter.contains("no room"));
}

#[test]
fn a_used_rotator_jumps_to_the_origin_and_turns_on() {
    let mut run =
        Run::new("quake3", &[world(""), block("func_rotating", "origin=100 0 0")], "500 use 1");
    assert_eq!(run.mover(1, 450).pose.position.x, 100.0);
    assert_eq!((run.mover(1, 1000).pose.position.x, run.degrees(1000)), (0.0, 200.0));
}

#[test]
fn classes_that_do_nothing_here_are_listed() {
    let classes =
        ["light", "target_relay", "target_laser", "info_null", "weapon_bfg", "target_laser"];
    let map: Vec<_> =
        [world("")].into_iter().chain(classes.map(|class| entity(class, "", ""))).collect();
    let run = Run::new("quake3", &map, "");
    let listed: Vec<_> = run.0.simulation().unsimulated_classes().into_iter().collect();
    assert_eq!(listed, [("target_laser", vec![3, 6]), ("weapon_bfg", vec![5])]);
}

#[test]
fn absurd_keys_never_panic_or_hang() {
    let classes = [
        "func_door_rotating",
        "func_door",
        "func_plat",
        "func_button",
        "func_train",
        "func_rotating",
        "func_bobbing",
        "func_pendulum",
        "trigger_multiple",
        "trigger_push",
        "trigger_teleport",
        "trigger_hurt",
        "target_delay",
        "trigger_relay",
        "path_corner",
        "func_door_secret",
        "func_platrot",
        "func_rot_button",
        "func_rotate_door",
        "func_rotate_entity",
        "func_movewall",
        "rotate_object",
        "func_timer",
        "multi_manager",
        "multisource",
        "trigger_counter",
    ];
    let keys = [
        "speed",
        "wait",
        "distance",
        "lip",
        "accel",
        "rotation",
        "killtarget",
        "master",
        "height",
        "phase",
        "delay",
        "dmg",
        "spawnflags",
        "angle",
        "origin",
        "health",
        "team",
        "target",
        "targetname",
        "target",
        "targetname",
    ];
    let values = ["0", "-1", "1", "3e38", "-3e38", "1e-30", "junk", "255", "-0.001"];
    let mut random = fastrand::Rng::with_seed(3);
    for game in ["quake3", "quake", "quake2", "halflife", "et"].repeat(15) {
        let mut map = vec![world("")];
        for _ in 0..24 {
            let pair =
                |_| format!("{}={},", random.choice(keys).unwrap(), random.choice(values).unwrap());
            let pairs: String = (0..6).map(pair).collect();
            map.push(block(random.choice(classes).unwrap(), &pairs));
        }
        let uses: String = (0..96).map(|it| format!("{} use {};", it * 30, it % 24 + 1)).collect();
        let mut run =
            Run::new(game, &map, &format!("0 spawn -20 16 24 0; 0 input 127 0 0 0 0; {uses}"));
        run.0.seek(3033.3);
        assert!(run.0.eye().is_some() && run.0.simulation().time_ms() == 3033);
    }
}
