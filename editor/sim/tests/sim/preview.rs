//! What is said of doors, trains and jump pads without playing.

use glam::DVec3;
use jamb_sim::{Opener, Travel};

use crate::fixture::{Run, brush, door, door_at, entity, level, world};

#[test]
fn a_door_is_described_as_the_compiler_and_the_game_have_it() {
    let map = [
        world(""),
        door_at("quake3", 100, "team=t, spawnflags=8, speed=60, wait=0.3, origin=0 0 8"),
        door_at("quake3", 300, "team=t, targetname=d, wait=9"),
        entity("target_relay", "target=D", ""),
    ];
    let level = level("quake3", &map);
    let [first, second] = &level.hinged_doors().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((first.hinge, first.displacement), (DVec3::new(100.0, 0.0, 64.0), DVec3::Z * 8.0));
    assert_eq!((first.axis, first.degrees, first.duration_ms), (DVec3::Z, -90.0, 1500));
    assert_eq!((second.wait_seconds, &second.team[..]), (0.3, &[first.id, second.id][..]));
    assert_eq!(
        second.openers,
        [Opener::Approach, Opener::Shot, Opener::FiredBy(level.id_of(3).unwrap())]
    );
    let volume = first.trigger_volume.unwrap();
    assert_eq!((volume.min.y, volume.max.y, volume.max.x), (-126.0, 126.0, 366.0));
    let tip = DVec3::new(164.0, 0.0, 0.0);
    for open in [first.open_from_drawn, first.world_from_drawn(first.degrees)] {
        assert!(open.transform_point3(tip).abs_diff_eq(DVec3::new(100.0, -64.0, 8.0), 1e-9));
    }
    assert_eq!(level.use_events([first.id, second.id], 0).len(), 1);
}

#[test]
fn the_described_swing_is_the_simulated_one_about_every_axis() {
    let doors = [
        ("quake3", 32),
        ("quake3", 72),
        ("quake2", 130),
        ("halflife", 64),
        ("halflife", 128),
        ("et", 20),
    ];
    for (game, flags) in doors {
        let keys = format!("spawnflags={flags}, distance=70, degrees=70, angle=30, wait=9");
        let mut run = Run::new(game, &[world(""), door(game, &keys)], "0 use 1");
        let door = run.0.level().hinged_doors().next().unwrap();
        for time_ms in [0, 425, 2000] {
            let view = run.mover(1, time_ms);
            assert!(
                view.world_from_drawn.abs_diff_eq(door.world_from_drawn(view.degrees), 1e-3),
                "{game} {flags}"
            );
        }
        assert_eq!(run.degrees(2000), door.degrees, "{game} {flags}");
    }
}

#[test]
fn a_dark_mod_door_turns_about_its_origin_key() {
    let keys = "name=d, model=d, origin=16 0 0, rotate=0 270 0";
    let map = [world(""), entity("atdm:mover_door", keys, &brush([16, 0, 0], [80, 8, 96], "a"))];
    let door = level("darkmod", &map).hinged_doors().next().unwrap();
    assert_eq!((door.hinge.x, door.displacement, door.degrees), (16.0, DVec3::ZERO, -90.0));
    assert_eq!((door.duration_ms, &door.openers[..]), (1760, &[Opener::UseKey][..]));
}

#[test]
fn a_jump_pad_shows_where_the_player_lands() {
    let pad = entity(
        "trigger_push",
        "target=apex",
        &brush([-232, -32, 0], [-168, 32, 48], "common/trigger"),
    );
    let level = level(
        "quake3",
        &[world(""), pad, entity("target_position", "targetname=apex, origin=0 0 224", "")],
    );
    let Some(Travel::Flight { points, landing }) = level.travel(level.id_of(1).unwrap()) else {
        panic!()
    };
    let highest = points.iter().map(|point| point.z).fold(0.0, f64::max);
    // The pad goes on throwing the player until they have left it, so they overshoot the apex.
    assert!((200.0..260.0).contains(&highest), "{highest}");
    assert!(landing.unwrap().abs_diff_eq(DVec3::new(240.0, 0.0, 0.0), 25.0), "{landing:?}");
}

#[test]
fn sliders_and_trains_show_their_travel() {
    let block = brush([0, 0, 0], [32, 32, 100], "a");
    let corner = |keys| entity("path_corner", keys, "");
    let level = level(
        "quake3",
        &[
            world(""),
            entity("func_door", "angle=-1", &block),
            entity("func_train", "target=a", &block),
            corner("targetname=a, target=b, origin=1 2 3"),
            corner("targetname=b, target=a, origin=4 5 6"),
        ],
    );
    let travel = |entity| level.travel(level.id_of(entity).unwrap());
    let Some(Travel::Ends([_, open])) = travel(1) else { panic!() };
    assert_eq!(open.translation, DVec3::Z * 94.0);
    let Some(Travel::Path { corners, fault: None, .. }) = travel(2) else { panic!() };
    assert_eq!(corners, [DVec3::new(1.0, 2.0, 3.0), DVec3::new(4.0, 5.0, 6.0)]);
    assert_eq!(travel(3), None);
}
