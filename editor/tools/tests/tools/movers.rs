//! The handles, routes and clashes of movers that are no hinged doors.

use std::sync::Arc;

use glam::DVec3;
use jamb_checks::Checker;
use jamb_document::EntityId;
use jamb_document::edit::Edit;
use jamb_sim::{Level, Motion, MoverSummary, Travel};
use jamb_tools::input::{Button, Modifiers, PointerEvent};
use jamb_view::overlay::Ink;

use crate::doors::labels;
use crate::mapper::*;

pub const GAMES: [&str; 13] = [
    "quake3",
    "openarena",
    "et",
    "reaction",
    "smokinguns",
    "padman",
    "tremulous",
    "unvanquished",
    "quake",
    "quake2",
    "halflife",
    "doom3",
    "darkmod",
];
const FLOOR: &str = "box -1024 -1024 -16 1024 1024 0; camera 100 -500 400 90 35";

fn level(mapper: &Mapper) -> Arc<Level> {
    Arc::new(Level::compile(mapper.workbench.editor.document(), mapper.workbench.editor.game()))
}

pub fn movers(mapper: &Mapper) -> Vec<MoverSummary> {
    let level = level(mapper);
    level.entities.iter().filter_map(|entity| level.mover_summary(entity.id)).collect()
}

fn amount(mapper: &Mapper) -> f64 {
    movers(mapper)[0].motion.amount().unwrap().round()
}

fn first_entity(mapper: &Mapper) -> EntityId {
    mapper.workbench.editor.document().entities().nth(1).unwrap().0
}

fn handles(mapper: &mut Mapper) -> Vec<DVec3> {
    mapper.wait(1.0);
    let handles = mapper.workbench.overlay().handles.into_iter();
    handles.filter(|handle| handle.ink == Ink::Handle).map(|handle| handle.position).collect()
}

/// Takes the handle of this index to where `to` puts it.
fn drag_handle(mapper: &mut Mapper, index: usize, to: impl Fn(DVec3) -> DVec3) {
    let from = handles(mapper)[index];
    let view = mapper.workbench.editor.views[mapper.view];
    let steps = mapper.steps();
    mapper.send(PointerEvent::Moved(view.project(from).unwrap()));
    mapper.send(PointerEvent::Pressed(Button::Left));
    mapper.send(PointerEvent::Moved(view.project(to(from)).unwrap()));
    mapper.release();
    assert_eq!((mapper.last_refusal(), mapper.steps()), (None, steps + 1));
}

/// Those of these games that have the class, each with one of it made of this box.
fn each_with(class: &str, corners: &str) -> impl Iterator<Item = (&'static str, Mapper)> {
    let mappers = GAMES.into_iter().map(|game| (game, Mapper::in_game(game, FLOOR)));
    let has_class = move |(_, mapper): &(_, Mapper)| {
        let game = mapper.workbench.editor.game();
        game.definitions.class(class).is_some() && !game.profile.server.lacks(class)
    };
    mappers.filter(has_class).map(move |(game, mut mapper)| {
        mapper.run(&format!("box {corners}; make {class}"));
        (game, mapper)
    })
}

#[test]
fn a_sliders_handle_sets_its_travel_and_reverses_it_past_its_rest() {
    for class in ["func_door", "func_button"] {
        for (game, mut mapper) in each_with(class, "0 0 0 64 8 96") {
            mapper.run("set target anything; mover distance 48");
            drag_handle(&mut mapper, 0, |it| it + DVec3::X * 80.0);
            assert_eq!(amount(&mapper), 128.0, "{game} {class}");
            drag_handle(&mut mapper, 0, |it| it - DVec3::X * 160.0);
            let Motion::Slide { direction, .. } = movers(&mapper)[0].motion else { panic!() };
            assert_eq!((direction, amount(&mapper)), (DVec3::NEG_X, 32.0), "{game} {class}");
            mapper.run("mover direction 0 0 1; mover distance 96; mover time 2");
            let mover = movers(&mapper).remove(0);
            assert!((mover.legs[0].offset() - DVec3::Z * 96.0).length() < 1.1, "{game} {class}");
            assert!((mover.seconds - 2.0).abs() < 0.02, "{game} {class}: {}", mover.seconds);
        }
    }
}

#[test]
fn a_lift_goes_down_to_its_handle_or_to_the_floor() {
    for (game, mut mapper) in each_with("func_plat", "0 0 184 128 128 192") {
        mapper.run("mover floor");
        assert_eq!(amount(&mapper), 184.0, "{game}: a thin one rests on the floor");
        drag_handle(&mut mapper, 0, |it| it.with_z(64.0));
        assert_eq!(amount(&mapper), 128.0, "{game}");
        drag_handle(&mut mapper, 0, |it| it.with_z(-32.0));
        assert!(labels(&mapper).contains(&"Hits after 184 units".to_owned()), "{game}");
        mapper.run("delete; box 0 0 0 128 128 192; make func_plat; mover floor");
        mapper.wait(1.0);
        assert_eq!(amount(&mapper), 184.0, "{game}: a thick one leaves a step");
        assert!(!labels(&mapper).concat().contains("Hits"), "{game}");
    }
    let mut mapper = Mapper::new("box 0 0 0 64 64 8; make func_plat");
    assert!(mapper.refusal_of("mover floor").contains("no floor"));
}

#[test]
fn a_bobbers_handles_set_its_reach_whatever_its_time() {
    for (game, mut mapper) in each_with("func_bobbing", "0 0 200 64 64 216") {
        mapper.run("mover distance 32");
        drag_handle(&mut mapper, 1, |it| it - DVec3::Z * 48.0);
        mapper.run("mover time 3; mover direction 1 0 0");
        let mover = movers(&mapper).remove(0);
        assert_eq!(
            (mover.legs[0].offset().round(), mover.seconds),
            (DVec3::X * 80.0, 3.0),
            "{game}"
        );
    }
}

#[test]
fn a_rotator_gets_a_pivot_and_its_handles_set_its_speed_and_move_the_pivot() {
    for (game, mut mapper) in each_with("func_rotating", "0 0 64 128 128 80") {
        mapper.run("mover distance 45");
        let hub = DVec3::new(64.0, 64.0, 72.0);
        let turned = |degrees: f64| {
            move |it| hub + glam::DQuat::from_rotation_z(degrees.to_radians()) * (it - hub)
        };
        drag_handle(&mut mapper, 0, turned(75.0));
        assert_eq!(amount(&mapper), 120.0, "{game}");
        drag_handle(&mut mapper, 0, turned(-150.0));
        assert_eq!((amount(&mapper), movers(&mapper)[0].seconds), (-30.0, 12.0), "{game}");
        drag_handle(&mut mapper, 1, |it| it + DVec3::X * 64.0);
        let Motion::Spin { pivot, .. } = movers(&mapper)[0].motion else { panic!() };
        assert_eq!(pivot, hub + DVec3::X * 64.0, "{game}");
    }
}

#[test]
fn a_pendulum_hangs_from_its_top_and_its_handle_sets_its_swing() {
    for (game, mut mapper) in each_with("func_pendulum", "-8 -8 64 8 8 256") {
        mapper.run("camera 500 0 160 180 0; mover direction 1 0 0; mover distance 20");
        let hub = DVec3::Z * 256.0;
        drag_handle(&mut mapper, 0, |it| {
            hub + glam::DQuat::from_rotation_x(25_f64.to_radians()) * (it - hub)
        });
        assert_eq!(amount(&mapper), 45.0, "{game}");
    }
}

#[test]
fn clicks_lay_a_closed_path_that_starts_where_the_train_is_drawn() {
    for (game, mut mapper) in each_with("func_train", "-32 -32 0 32 32 16") {
        mapper.run("tool route");
        mapper.click([256, 0, 0]);
        mapper.click([256, 192, 0]);
        let stops = |mapper: &Mapper| {
            let Some(Travel::Path { stops, loops_to: Some(0), fault: None, .. }) =
                level(mapper).travel(first_entity(mapper))
            else {
                panic!("{game}");
            };
            Vec::from_iter(stops.iter().map(|stop| stop.translation.round().as_ivec3().to_array()))
        };
        assert_eq!(stops(&mapper), [[0, 0, 0], [256, 0, 0], [256, 192, 0]], "{game}");

        mapper.press_key("Escape");
        drag_handle(&mut mapper, 2, |it| it + DVec3::Y * 64.0);
        mapper.run("select entity 2; tool route");
        mapper.click([128, -128, 0]);
        assert_eq!(
            stops(&mapper),
            [[0, 0, 0], [128, -128, 0], [256, 0, 0], [256, 256, 0]],
            "{game}"
        );
    }
}

#[test]
fn shift_puts_a_corner_on_the_surface() {
    let mut mapper = Mapper::new(&format!(
        "{FLOOR}; box 192 0 0 320 128 96; box -32 -32 0 32 32 16; make func_train; tool route"
    ));
    mapper.holding(Modifiers { shift: true, ..Modifiers::NONE }, |mapper| {
        mapper.click([256, 64, 96])
    });
    assert_eq!(movers(&mapper)[0].legs[0].offset(), DVec3::new(256.0, 64.0, 96.0));
}

#[test]
fn a_jump_pad_lands_the_player_where_its_handle_is_dragged() {
    for (game, mut mapper) in each_with("trigger_push", "-32 -32 0 32 32 16") {
        mapper.run("box 256 128 0 512 384 96; select entity 1; route to -200 0 0");
        let flight = |mapper: &Mapper| match level(mapper).travel(first_entity(mapper)) {
            Some(Travel::Flight { points, landing: Some(feet) }) => {
                (feet, points.iter().map(|it| it.z).fold(0.0, f64::max))
            }
            other => panic!("{game}: {other:?}"),
        };
        assert!(
            flight(&mapper).0.distance(point([-200, 0, 0])) < 8.0,
            "{game}: {:?}",
            flight(&mapper)
        );
        drag_handle(&mut mapper, 1, |it| it.with_z(256.0));
        drag_handle(&mut mapper, 0, |_| point([384, 256, 96]));
        let (feet, peak) = flight(&mapper);
        assert!(feet.distance(point([384, 256, 96])) < 8.0, "{game}: {feet}");
        assert!((peak - 256.0).abs() < 8.0, "{game}: {peak}");
    }
}

#[test]
fn a_teleporter_comes_with_a_destination_that_a_click_and_its_handles_place() {
    let quake2 = Mapper::in_game("quake2", &format!("{FLOOR}; place misc_teleporter 0 0 24"));
    for (game, mut mapper) in
        each_with("trigger_teleport", "-32 -32 0 32 32 96").chain([("quake2", quake2)])
    {
        let arrival = |mapper: &Mapper| {
            let level = level(mapper);
            let Some(Travel::Teleport { destination, yaw }) = level.travel(first_entity(mapper))
            else {
                panic!("{game}");
            };
            let feet = destination.z + f64::from(level.hull().standing.min.z);
            assert!((1.0..=10.0).contains(&feet), "{game}: {feet}");
            (destination.x, destination.y, yaw)
        };
        assert_eq!(
            (arrival(&mapper), mapper.workbench.editor.take_notices()),
            ((0.0, 256.0, 90.0), vec![]),
            "{game}"
        );
        mapper.run("tool route");
        mapper.click([320, 64, 0]);
        drag_handle(&mut mapper, 0, |_| point([-256, 128, 0]));
        drag_handle(&mut mapper, 1, |it| it + DVec3::new(-64.0, -64.0, 0.0));
        assert_eq!(arrival(&mapper), (-256.0, 128.0, 180.0), "{game}");
    }
}

#[test]
fn a_new_trigger_gets_the_games_trigger_texture() {
    for (game, mapper) in each_with("trigger_multiple", "0 0 0 64 64 64") {
        let material = &mapper.workbench.editor.game().profile.tool_materials.trigger;
        let text = mapper.text();
        let faces = text.lines().filter(|line| line.trim_start().starts_with('('));
        assert_eq!(faces.filter(|face| face.contains(&**material)).count(), 6, "{game}");
    }
    assert!(!Mapper::new("box 0 0 0 64 64 64; make func_door").text().contains("trigger"));
}

fn clash_in(lines: &str) -> Option<jamb_checks::Problem> {
    let mapper = Mapper::new(&format!("{FLOOR}; {lines}"));
    let editor = &mapper.workbench.editor;
    let problems = Checker::new(editor.game().clone(), None).check(editor.document()).problems;
    problems.into_iter().find(|problem| problem.code == "mover-clash")
}

#[test]
fn a_mover_may_go_into_its_mounting_but_not_into_what_stands_in_the_open() {
    let door = "box 0 0 0 64 8 96; make func_door; set angle 0";
    let fan = "box -64 -4 64 64 4 80; make func_rotating";
    let pendulum = "box -8 -8 64 8 8 256; make func_pendulum";
    let train = "box -32 -32 0 32 32 16; make func_train; route to 256 0 0; route to 256 256 0";
    for (lines, expected) in [
        (format!("box 64 -8 0 80 16 128; box 80 -8 0 256 16 128; {door}"), None),
        (format!("box 66 -8 0 80 16 128; box 96 -8 0 256 16 128; {door}"), None),
        (
            format!("box 64 -8 0 96 0 128; box 64 8 0 96 16 128; box 96 -8 0 112 16 128; {door}"),
            None,
        ),
        (format!("box 104 -8 0 136 16 32; {door}"), Some("runs into a brush after 40 units")),
        (format!("box -4 -4 0 4 4 128; {fan}"), None),
        (format!("box -8 48 0 8 128 128; {fan}"), Some("runs into a brush at 7")),
        (format!("box -64 -64 256 64 64 272; {pendulum}"), None),
        (format!("box -64 -128 0 64 -80 128; {pendulum}"), Some("runs into a brush at 2")),
        (train.to_owned(), None),
        (format!("box 240 120 0 272 136 64; {train}"), Some("runs into a brush after corner 2")),
        ("box 0 0 16 64 64 32; make func_bobbing".to_owned(), Some("after 16 units")),
    ] {
        let message = clash_in(&lines).map(|problem| problem.message);
        let fits = message.as_ref().zip(expected).is_some_and(|(it, part)| it.contains(part));
        assert!(fits || message.is_none() && expected.is_none(), "{lines}: {message:?}");
    }
}

#[test]
fn a_clash_outside_a_sealed_map_and_a_lifts_own_rail_are_not_listed() {
    let room = "room -128 -128 0 128 128 128; place info_player_start 0 0 32";
    let outside = "box 256 0 0 320 8 96; make func_door; box 360 -8 0 392 16 32";
    assert!(clash_in(outside).is_some());
    assert!(clash_in(&format!("{room}; {outside}")).is_none());
    let lift = "box 0 0 120 64 64 128; make func_plat; set height 120";
    assert!(clash_in(&format!("box 60 24 0 72 40 124; {lift}")).is_none());
    assert!(clash_in(&format!("box 60 24 0 72 40 64; {lift}")).is_some());
}

#[test]
fn the_fix_stops_a_mover_short_and_a_dragged_obstacle_shows_its_clash() {
    let lines = "box 0 0 0 64 8 96; make func_door; box 104 -8 0 136 16 32";
    let mut mapper = Mapper::new(&format!("{FLOOR}; {lines}"));
    mapper.wait(1.0);
    assert_eq!(labels(&mapper), ["Hits after 40 units"]);
    let problem = clash_in(lines).unwrap();
    mapper.workbench.editor.edit("Fix", |edit: &mut Edit<'_>| problem.apply_fix(edit)).unwrap();
    mapper.wait(1.0);
    assert_eq!((amount(&mapper), labels(&mapper)), (40.0, vec![]));
}
