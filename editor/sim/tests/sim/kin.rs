//! The rules of the games built on Quake III that were read and not recorded.

use glam::Vec3;
use jamb_sim::{LogKind, MoverState, Opener, Refusal, Travel};

use crate::fixture::{Run, brush, door, door_at, entity, level, world};

const SOUTH: &str = "0 place 40 -30 24.125 90";

fn slider(keys: &str) -> String {
    entity("func_door", keys, &brush([0, -4, 0], [64, 4, 112], "wood"))
}

fn button(keys: &str) -> String {
    entity("func_button", keys, &brush([0, -4, 0], [64, 4, 112], "wood"))
}

fn point(class: &str, keys: &str) -> String {
    entity(class, keys, "")
}

/// A train, 32 high, on a triangle from 0 0 0 through 200 0 0 and 200 200 0.
fn railway(train: &str, second_corner: &str) -> Vec<String> {
    vec![
        world(""),
        entity(
            "func_train",
            &format!("target=a, {train}"),
            &brush([-16, -16, 0], [16, 16, 32], "a"),
        ),
        point("path_corner", "targetname=a, target=b, origin=0 0 0"),
        point("path_corner", &format!("targetname=b, target=c, origin=200 0 0, {second_corner}")),
        point("path_corner", "targetname=c, target=a, origin=200 200 0"),
    ]
}

fn position(run: &mut Run, entity: usize, time_ms: i32) -> Vec3 {
    run.mover(entity, time_ms).pose.position.round()
}

fn refusals(run: &Run, refusal: Refusal) -> usize {
    run.times_of(LogKind::Refused(refusal)).len()
}

#[test]
fn enemy_territory_locks_a_team_by_its_leader_but_not_for_an_invisible_user() {
    let events = format!("{SOUTH}; 0 use-key");
    let member = door("et", "team=t, key=0");
    let mut locked =
        Run::new("et", &[world(""), door_at("et", 128, "team=t, key=-1"), member], &events);
    assert_eq!(locked.mover(2, 500).degrees, 0.0);
    assert_eq!(refusals(&locked, Refusal::Locked), 1);
    let map = [world(""), door("et", "targetname=d"), point("func_invisible_user", "target=d")];
    assert_eq!(Run::new("et", &map, &events).degrees(1100), 90.0);
}

#[test]
fn a_crouching_player_opens_an_enemy_territory_door_at_half_speed_both_ways() {
    let events = format!("{SOUTH}; 0 move 0 0 -127 90 0; 500 use-key; 550 remove");
    let mut run = Run::new("et", &[world(""), door("et", "wait=1")], &events);
    assert_eq!([1550, 2550, 4550].map(|at| run.degrees(at)), [45.0, 90.0, 45.0]);
}

#[test]
fn an_enemy_territory_button_is_touched_only_with_its_flag() {
    let walk = format!("{SOUTH}; 0 move 127 0 0 90 0");
    for (keys, state) in
        [("angle=90", MoverState::Pos1), ("angle=90, spawnflags=8", MoverState::Pos2)]
    {
        let mut run = Run::new("et", &[world(""), button(keys)], &walk);
        assert_eq!(run.mover(1, 600).state, Some(state), "{keys}");
    }
}

#[test]
fn a_use_sends_a_train_back_along_its_leg() {
    for game in ["quake3", "et"] {
        let mut run = Run::new(game, &railway("", ""), "100 use 1");
        assert_eq!([100, 600].map(|at| position(&mut run, 1, at).x), [100.0, 50.0], "{game}");
    }
}

#[test]
fn each_game_has_its_own_answer_to_a_blocked_train() {
    let in_the_way = |game, train| {
        let mut map = railway(train, "");
        map[0] = world(&brush([180, -64, 0], [196, 64, 128], "stone"));
        let mut run = Run::new(game, &map, "0 place 160 0 24.125 0; 1500 remove");
        (position(&mut run, 1, 1400).x, position(&mut run, 1, 1800).x, run.player(1400).health)
    };
    let (_, later, health) = in_the_way("et", "");
    assert!(later > 0.0 && health == 98, "it hurts once and turns back");
    let (held, later, health) = in_the_way("et", "spawnflags=4");
    assert!(held < 128.0 && later > held && health == 100, "it waits without pushing");
    let (held, later, health) = in_the_way("tremulous", "spawnflags=2");
    assert!(held == later && health == 100, "it stops until it is used");
    assert_eq!(in_the_way("tremulous", "").2, 0);
}

#[test]
fn a_reaction_door_with_look_at_needs_the_players_aim() {
    for (yaw, degrees) in [(90, 90.0), (270, 0.0)] {
        let events = format!("0 place 40 -30 24.125 {yaw}; 0 use-key");
        let map = [world(""), door("reaction", "spawnflags=64")];
        assert_eq!(Run::new("reaction", &map, &events).degrees(1000), degrees);
    }
}

#[test]
fn an_inactive_reaction_door_fires_another_target_until_it_is_activated() {
    let map = [
        world(""),
        door("reaction", "inactive=1, activatename=on, targetinactive=x y"),
        point("target_activate", "target=on"),
        point("target_print", "targetname=y, message=Locked"),
    ];
    let mut run = Run::new("reaction", &map, "0 use 1; 1000 use 2; 2000 use 1");
    assert_eq!([1900, 3000].map(|at| run.degrees(at)), [0.0, 90.0]);
    assert_eq!(run.times_of(LogKind::Print("Locked".into())), [0]);
}

#[test]
fn firing_a_spent_reaction_button_stops_the_server() {
    let mut run =
        Run::new("reaction", &[world(""), button("angle=90, wait=-1")], "0 use 1; 2000 use 1");
    run.degrees(3000);
    let errors = run.0.log().iter().filter(|it| matches!(it.kind, LogKind::Error(_)));
    assert_eq!(errors.map(|it| it.time_ms).collect::<Vec<_>>(), [2050]);
}

#[test]
fn a_reaction_train_goes_where_pathtarget_says_and_turns_by_the_bend() {
    let mut map = railway("targetname=t", "wait=-1");
    map.push(point("target_relay", "target=t, pathtarget=c"));
    let mut run = Run::new("reaction", &map, "3000 use 5");
    assert_eq!(position(&mut run, 1, 2900), Vec3::new(200.0, 0.0, 0.0));
    assert_eq!(position(&mut run, 1, 4000), Vec3::new(200.0, 100.0, 0.0));
    let mut turning = Run::new("reaction", &railway("", "spawnflags=2"), "");
    assert_eq!(turning.degrees(3100), -135.0);
}

#[test]
fn a_reaction_mover_rides_on_its_parent_and_a_circle_of_them_is_reported() {
    let rider = entity("func_static", "moveparent=d", &brush([56, -4, 112], [64, 4, 120], "a"));
    let mut run =
        Run::new("reaction", &[world(""), door("reaction", "targetname=d"), rider], "0 use 1");
    let corner = run.mover(2, 1000).world_from_drawn.transform_point3([64.0, 0.0, 112.0].into());
    assert_eq!(corner.round().to_array(), [0.0, 64.0, 112.0]);
    let circle = [world(""), slider("alias=a, attachto=b"), slider("alias=b, attachto=a")];
    assert_eq!(Run::new("reaction", &circle, "").warnings().len(), 1);
}

#[test]
fn a_bobbing_mover_kills_only_in_some_games() {
    for (game, keys, dies) in [
        ("quake3", "", true),
        ("reaction", "", false),
        ("smokinguns", "", true),
        ("smokinguns", "dmg=0", false),
    ] {
        let map =
            [world(""), entity("func_bobbing", keys, &brush([-64, -64, 64], [64, 64, 80], "a"))];
        let mut run = Run::new(game, &map, "0 place 0 0 24.125 0");
        assert_eq!(run.player(2000).health == 0, dies, "{game} {keys}");
    }
}

#[test]
fn a_smokin_guns_door_never_pushes() {
    let events = "0 place 40 40 24.125 0; 0 use 1";
    let mut run =
        Run::new("smokinguns", &[world(""), door("smokinguns", "spawnflags=128")], events);
    assert_eq!(run.origin(2000).truncate().to_array(), [40.0, 40.0]);
    assert_eq!((run.degrees(2000), run.times_of(LogKind::Blocked).len()), (0.0, 1));
}

#[test]
fn smokin_guns_has_more_gravity_and_no_jump_pads() {
    assert_eq!(level("smokinguns", &[world("")]).gravity, 900.0);
    let pad = entity("trigger_push", "target=t", &brush([-32, -32, 0], [32, 32, 8], "a"));
    let map = [world(""), pad, point("target_position", "targetname=t, origin=0 0 200")];
    for (game, is_thrown) in [("quake3", true), ("smokinguns", false), ("et", false)] {
        assert_eq!(
            Run::new(game, &map, "0 place 0 0 24.125 0").origin(300).z > 50.0,
            is_thrown,
            "{game}"
        );
    }
}

#[test]
fn a_smokin_guns_train_can_wait_for_its_turn_or_only_turn() {
    // The first leg takes 2 s to travel and 4 s to turn.
    let at = |flags: u32, time_ms| {
        let map = railway(&format!("aspeed=30, spawnflags={flags}"), "angle=120");
        let pose = Run::new("smokinguns", &map, "").mover(1, time_ms).pose;
        (pose.position.x.round(), pose.angles.y.round())
    };
    assert_eq!(at(0, 100), (100.0, 30.0));
    assert_eq!(at(16, 100), (50.0, 30.0));
    assert_eq!(at(16 + 32, 600), (100.0, 60.0));
    assert_eq!(at(16 + 128, 100), (0.0, 30.0));
}

#[test]
fn a_smokin_guns_trains_stops_are_drawn_where_it_will_be() {
    let map = railway("origin=0 0 64, spawnflags=256", "angle=90, wait=5");
    let level = level("smokinguns", &map);
    let Some(Travel::Path { stops, .. }) = level.travel(level.entities[1].id) else { panic!() };
    let waiting = Run::new("smokinguns", &map, "").mover(1, 3000);
    assert_eq!((waiting.pose.position.z, waiting.degrees), (64.0, 90.0));
    assert!(stops[1].abs_diff_eq(waiting.world_from_drawn, 0.01));
}

#[test]
fn a_padman_train_faces_along_each_leg() {
    let mut run = Run::new("padman", &railway("spawnflags=8", ""), "");
    assert_eq!([0, 2000, 4000].map(|at| run.degrees(at)), [0.0, 90.0, 225.0]);
}

#[test]
fn tremulous_ignores_approach_while_a_door_closes_and_unvanquished_does_not() {
    for (game, state) in [("tremulous", MoverState::ToPos1), ("unvanquished", MoverState::ToPos2)] {
        let map = [world(""), door(game, "wait=0.2")];
        let mut run = Run::new(game, &map, "0 use 1; 1300 place 40 -50 24.125 90");
        assert_eq!(run.mover(1, 1400).state, Some(state), "{game}");
    }
}

#[test]
fn a_name_keeps_a_tremulous_player_from_touching_or_shooting() {
    let walk = format!("{SOUTH}; 0 move 127 0 0 90 0");
    let mut touched = Run::new("tremulous", &[world(""), button("targetname=b")], &walk);
    assert_eq!(touched.mover(1, 500).state, Some(MoverState::Pos1));
    for (game, degrees) in [("tremulous", 0.0), ("unvanquished", 90.0)] {
        let map = [world(""), door(game, "targetname=d, health=1")];
        assert_eq!(Run::new(game, &map, "0 shoot 1").degrees(1000), degrees, "{game}");
    }
}

#[test]
fn a_tremulous_plat_may_ignore_its_rider() {
    for (flags, is_up) in [(0, true), (1, false)] {
        let plat = entity(
            "func_plat",
            &format!("height=96, spawnflags={flags}"),
            &brush([-64, -64, 96], [64, 64, 104], "a"),
        );
        let mut run = Run::new("tremulous", &[world(""), plat], "0 place 0 0 32.125 0");
        assert_eq!(run.mover(1, 1800).state == Some(MoverState::Pos2), is_up);
    }
}

#[test]
fn unvanquished_calls_can_disable_enable_and_free() {
    let game = "unvanquished";
    let map = [
        world(""),
        door(game, "name=d, wait=0.1"),
        point("ctrl_relay", "name=r, onAct=d"),
        point("ctrl_relay", "name=off, onAct=r:disable"),
        point("target_relay", "name=flip, onUse=r:toggle, target=d"),
        point("ctrl_relay", "name=gone, onAct=d:free"),
    ];
    let events = "0 fire off; 0 fire r; 1000 fire flip; 2000 fire r; 5000 fire gone";
    let mut run = Run::new(game, &map, events);
    assert_eq!([900, 1900, 2850].map(|at| run.degrees(at)), [0.0, 0.0, 90.0]);
    assert!(!run.mover(1, 5000).is_visible);
}

#[test]
fn unvanquisheds_use_key_fails_near_the_origin_and_on_a_name() {
    let press = |keys, y| {
        let events = format!("0 place 60 {y} 24.125 90; 0 use-key");
        Run::new("unvanquished", &[world(""), door("unvanquished", keys)], &events).degrees(800)
    };
    assert_eq!(press("spawnflags=128", -60), 0.0);
    assert_eq!(press("spawnflags=128", -165), 90.0);
    assert_eq!(press("spawnflags=128, name=d", -165), 0.0);
}

#[test]
fn the_door_card_swings_each_leaf_as_the_simulation_does() {
    let flags = [0, 1, 2, 4, 8, 16, 32, 64, 128, 129, 160, 192];
    for game in ["et", "reaction", "smokinguns", "unvanquished", "tremulous", "padman"] {
        for (first, second) in flags.iter().flat_map(|&first| [(first, first), (first, 0)]) {
            let keys =
                |flags| format!("team=t, wait=9, distance=200, degrees=200, spawnflags={flags}");
            let map = [world(""), door(game, &keys(first)), door_at(game, 128, &keys(second))];
            let mut run = Run::new(game, &map, "0 use 1");
            for door in level(game, &map).hinged_doors() {
                let ends = [door.closed_from_drawn, door.world_from_drawn(door.degrees)];
                let [rest, used] = if door.starts_open { [ends[1], ends[0]] } else { ends };
                let mut is_at = |time_ms, wanted| {
                    run.mover(door.entity, time_ms).world_from_drawn.abs_diff_eq(wanted, 0.01)
                };
                let case = format!("{game}, flags {first} and {second}, leaf {}", door.entity);
                assert!(is_at(0, rest), "{case}");
                // A leaf that is slower than its leader never arrives.
                assert!(
                    door.freezes_after_ms.is_some() || is_at(door.duration_ms + 50, used),
                    "{case}"
                );
            }
        }
    }
}

#[test]
fn the_door_card_lists_only_what_opens_a_door_in_its_game() {
    let openers = |game, keys| {
        let map = [world(""), door(game, keys), button("target=d")];
        let door = level(game, &map).hinged_doors().next().unwrap();
        let word = |opener: &Opener| match opener {
            Opener::FiredBy(_) => "Fired".to_owned(),
            other => format!("{other:?}"),
        };
        door.openers.iter().map(word).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(openers("et", "targetname=d"), "");
    assert_eq!(openers("et", "targetname=d, key=0, health=5"), "UseKey Fired");
    assert_eq!(openers("smokinguns", "targetname=d"), "UseKey");
    assert_eq!(openers("smokinguns", "targetname=d, spawnflags=16"), "Fired");
    assert_eq!(openers("reaction", "alias=d"), "UseKey Fired");
    assert_eq!(openers("unvanquished", "name=d"), "Fired");
    assert_eq!(openers("unvanquished", "spawnflags=256"), "");
}

#[test]
fn enemy_territorys_allowteams_keeps_the_other_side_out() {
    let opens = |allowed: &str, side: &str| {
        let entities = [world(""), door("et", &format!("allowteams={allowed}"))];
        Run::new("et", &entities, &format!("{SOUTH}; 0 side {side}; 100 use-key")).degrees(1500)
            != 0.0
    };
    let cases = [
        ("axis", "axis"),
        ("axis", "allies"),
        ("Allies cvops", "allies"),
        ("cvops", "axis"),
        ("nobody", "axis"),
    ];
    assert_eq!(cases.map(|(allowed, side)| opens(allowed, side)), [true, false, true, false, true]);

    let trigger = entity(
        "trigger_multiple",
        "spawnflags=1, target=d",
        &brush([0, -64, 0], [64, -16, 64], "a"),
    );
    let entities = [world(""), door("et", "targetname=d, key=0"), trigger];
    let degrees =
        |side| Run::new("et", &entities, &format!("{SOUTH}; 0 side {side}")).degrees(1500);
    assert_eq!(["axis", "allies"].map(degrees), [90.0, 0.0]);
}

#[test]
fn enemy_territorys_walk_key_opens_a_door_and_what_it_fires_at_half_speed() {
    let entities =
        [world(""), door("et", "target=far"), door_at("et", 200, "targetname=far, key=0")];
    for (walk, degrees) in [("", 90.0), ("walk", 45.0)] {
        let mut run =
            Run::new("et", &entities, &format!("{SOUTH}; 0 move 0 0 0 90 0 {walk}; 100 use-key"));
        assert_eq!([1, 2].map(|door| run.mover(door, 1150).degrees.abs().round()), [degrees; 2]);
    }
}

#[test]
fn reactions_health_takes_as_many_shots_as_it_has_room_for() {
    let shots = format!("{SOUTH}; 100 aimed-shot; 200 aimed-shot; 300 aimed-shot");
    let opens_at = |health| {
        let mut run = Run::new(
            "reaction",
            &[world(""), slider(&format!("health={health}, speed=1"))],
            &shots,
        );
        run.mover(1, 1000);
        run.times_of(LogKind::State(MoverState::ToPos2))
    };
    assert_eq!([90, 91, 270, 271].map(opens_at), [vec![100], vec![200], vec![300], vec![]]);
}

#[test]
fn unvanquisheds_delay_puts_off_an_act_and_for_a_mover_loses_it() {
    let opens_at = |call: &str| {
        let entities = [
            world(""),
            slider("name=door, delay=1"),
            point("ctrl_relay", "name=slow, delay=2, onAct=door"),
            point("ctrl_relay", &format!("name=first, onAct={call}")),
        ];
        let mut run = Run::new("unvanquished", &entities, "0 use 3");
        run.mover(1, 3000);
        (run.times_of(LogKind::State(MoverState::ToPos2)), run.warnings().len())
    };
    let calls = ["slow", "slow:act", "door", "door:act"];
    assert_eq!(calls.map(opens_at), [(vec![0], 0), (vec![2000], 0), (vec![0], 0), (vec![], 1)]);
}
