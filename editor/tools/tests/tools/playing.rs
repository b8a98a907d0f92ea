//! Playing the level with keys and mouse, and what becomes of the recording.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3};
use jamb_assets::Game;
use jamb_assets::samples::MANOR;
use jamb_document::Document;
use jamb_sim::{Cause, LogKind, Simulation, parse_events, stated_length_ms};
use jamb_tools::input::{Button, PointerEvent};
use jamb_tools::keymap::Keymap;
use jamb_tools::preview::Controls;
use jamb_view::overlay::Ink;

use crate::mapper::*;

/// A floor, and a door across the way north from a camera that stands on it.
const PASSAGE: &str =
    "box -512 -512 -16 512 512 0; box 0 -4 0 64 4 112; hinge 0 0 56; camera 40 -300 51 90 0";

fn forward() -> Controls {
    Controls { forward: true, ..Controls::default() }
}

/// In frames of an uneven length, as a window has them.
fn hold(mapper: &mut Mapper, controls: Controls, seconds: f64) {
    const FRAME_SECONDS: f64 = 0.0167;
    for _ in 0..(seconds / FRAME_SECONDS).ceil() as usize {
        mapper.workbench.preview.hold(controls);
        mapper.wait(FRAME_SECONDS);
    }
}

fn origin(mapper: &Mapper) -> Vec3 {
    mapper.workbench.preview.player().unwrap().origin
}

fn log(mapper: &mut Mapper) -> Vec<String> {
    let run = mapper.workbench.run().unwrap();
    let line = |&index: &usize| run.timeline().log()[index].describe(run.timeline().level());
    run.log_lines(false).iter().map(line).collect()
}

fn has_happened(mapper: &Mapper, what: LogKind) -> bool {
    mapper.workbench.preview.timeline().unwrap().log().iter().any(|it| it.kind == what)
}

#[test]
fn the_manors_double_doors_open_for_a_walker_and_esc_leaves_all_as_it_was() {
    let mut mapper = Mapper::new("");
    let game = Arc::new(Game::built_in("quake3").unwrap());
    mapper.workbench =
        jamb_tools::Workbench::new(Document::from_bytes(MANOR).unwrap(), game, Default::default());
    mapper.run("select entity 5; tool hinge");
    let state = |mapper: &Mapper| {
        let editor = &mapper.workbench.editor;
        (editor.views, editor.selection().clone(), mapper.workbench.tools.active(), mapper.steps())
    };
    let before = state(&mapper);
    mapper.press_key("Shift+F5");
    hold(&mut mapper, forward(), 2.2);
    assert!(origin(&mapper).x > 620.0, "{}", origin(&mapper));
    let leaves = mapper.workbench.preview.movers();
    assert_eq!([leaves[0].degrees.abs(), leaves[1].degrees.abs()], [90.0; 2]);
    assert_eq!(log(&mut mapper)[0], "func_door_rotating 3 was set off by the player coming near");

    mapper.press_key("Escape");
    assert_eq!(state(&mapper), before);
    let preview = &mapper.workbench.preview;
    assert_eq!((preview.moment(), preview.viewpoint(), preview.is_playing()), (None, None, false));
    assert!(!mapper.workbench.wants_pointer_grab() && mapper.text() == MANOR);
}

#[test]
fn play_starts_with_the_cameras_view_and_the_mouse_turns_it() {
    let mut mapper = Mapper::new(&format!("{PASSAGE}; camera 40 -300 51 90 20; play"));
    let camera = |mapper: &Mapper| mapper.workbench.preview.viewpoint().unwrap().camera;
    assert!(camera(&mapper).position.distance(point([40, -300, 51])) < 1.0);
    assert_eq!([camera(&mapper).yaw, camera(&mapper).pitch].map(f64::round), [90.0, 20.0]);
    assert!(mapper.workbench.wants_pointer_grab());
    for motion in [DVec2::new(100.0, 5000.0), DVec2::new(0.0, -50.0)] {
        mapper.send(PointerEvent::Motion(motion));
        mapper.wait(0.02);
    }
    // Looking past straight down is not stored up.
    assert_eq!([camera(&mapper).yaw, camera(&mapper).pitch].map(f64::round), [70.0, 78.0]);
}

#[test]
fn editing_keys_do_nothing_while_playing() {
    let mut mapper = Mapper::new(&format!("{PASSAGE}; play"));
    let keymap = Keymap::new(&mapper.table, &Default::default()).0;
    let name = |mapper: &Mapper, chord: &str| {
        let entry =
            keymap.resolve(&mapper.table, &mapper.workbench, &chord.parse().unwrap(), false);
        entry.map(|entry| entry.about().name)
    };
    assert_eq!([name(&mapper, "Delete"), name(&mapper, "N")], [None, Some("play spectate")]);
    mapper.press_key("F5");
    assert_eq!(name(&mapper, "Delete"), Some("delete"));
    assert!(mapper.refusal_of("play use").contains("only while playing"));
    assert!(mapper.refusal_of("play from start").contains("no player start"));
}

#[test]
fn a_click_shoots_e_uses_and_n_flies_through() {
    let mut shooter = Mapper::new(&format!("{PASSAGE}; set health 1; play"));
    shooter.send(PointerEvent::Pressed(Button::Left));
    assert!(has_happened(&shooter, LogKind::Used(Cause::Shot)));

    let mut user = Mapper::in_game("et", &format!("{PASSAGE}; camera 40 -60 51 90 0; play"));
    user.press_key("E");
    assert!(has_happened(&user, LogKind::Used(Cause::UseKey)));

    let mut ghost = Mapper::new(&format!("{PASSAGE}; set targetname gate; play"));
    hold(&mut ghost, forward(), 1.5);
    assert!(origin(&ghost).y < 0.0);
    assert!(log(&mut ghost)[0].ends_with("and nothing targets it"), "{:?}", log(&mut ghost));
    ghost.press_key("N");
    hold(&mut ghost, forward(), 0.5);
    assert!(origin(&ghost).y > 50.0);
}

#[test]
fn an_edit_replays_the_same_run_and_the_saved_file_gives_the_same_end() {
    let mut mapper = Mapper::new(&format!("{PASSAGE}; set speed 400; play"));
    hold(&mut mapper, Controls { jump: true, ..forward() }, 0.3);
    mapper.send(PointerEvent::Motion(DVec2::new(3.3, 7.0)));
    hold(&mut mapper, forward(), 1.3);
    let end = origin(&mapper);
    assert!(end.y > 30.0, "{end}");
    mapper.press_key("Escape");

    let text = mapper.workbench.run().unwrap().text();
    let mut simulation = Simulation::new(mapper.workbench.level());
    for event in parse_events(&text, 2).unwrap() {
        simulation.advance_to(event.time_ms);
        simulation.apply(&event.action);
    }
    simulation.advance_to(stated_length_ms(&text).unwrap());
    assert_eq!(simulation.world().player.as_ref().unwrap().origin, end);

    mapper.run("preview at 99999; set targetname gate");
    mapper.wait(0.0);
    assert!(origin(&mapper).y < 0.0 && mapper.workbench.preview.viewpoint().is_none());
    mapper.run("undo");
    mapper.wait(0.0);
    assert_eq!(origin(&mapper), end);

    let level = mapper.workbench.level();
    let fault =
        mapper.workbench.preview.load(level.clone(), "a.events", "0 use 1\n5 use 9").unwrap_err();
    assert!(fault.0.starts_with("a.events:2:"), "{fault}");
    mapper.workbench.preview.load(level, "a.events", &text).unwrap();
    mapper.wait(60.0);
    assert_eq!((origin(&mapper), mapper.workbench.preview.runs().len()), (end, 2));
}

#[test]
fn only_an_edit_of_the_world_builds_its_solids_again() {
    let mut mapper = Mapper::new(&format!("{PASSAGE}; play"));
    hold(&mut mapper, forward(), 0.2);
    mapper.run("play stop; set speed 10");
    assert!(mapper.workbench.level().world_shape.is_built());
    mapper.run("select brush 0 0; translate 0 0 -8");
    assert!(!mapper.workbench.level().world_shape.is_built());
    mapper.run("preview at 200");
    assert!(origin(&mapper).z < 20.0, "{}", origin(&mapper));
}

#[test]
fn a_walk_can_rest_be_watched_from_outside_and_be_taken_over() {
    let mut mapper = Mapper::new(&format!("{PASSAGE}; play"));
    hold(&mut mapper, forward(), 0.5);
    mapper.press_key("Tab");
    let rested = origin(&mapper);
    mapper.wait(5.0);
    assert!(origin(&mapper) == rested && !mapper.workbench.wants_pointer_grab());
    mapper.send(PointerEvent::Pressed(Button::Left));
    hold(&mut mapper, forward(), 0.5);
    mapper.run("play stop; preview at 300");

    let (at, overlay) = (origin(&mapper).as_dvec3(), mapper.workbench.overlay());
    let has_corner =
        |corner: DVec3| overlay.lines.iter().any(|line| line.ends[0].distance(corner) < 0.01);
    assert!(has_corner(at + point([-15, -15, -24])));
    assert!(
        overlay.lines.iter().any(|line| line.ink == Ink::Guide && line.ends[1].y > at.y + 100.0)
    );

    mapper.press_key("Ctrl+F5");
    hold(&mut mapper, Controls { back: true, ..Controls::default() }, 0.5);
    assert!(f64::from(origin(&mapper).y) < at.y);
    assert!((800..850).contains(&mapper.workbench.run().unwrap().length_ms()));
}

#[test]
fn a_layer_that_is_omitted_from_export_is_not_in_the_way() {
    let wall = "layer new Notes; box -128 -200 0 128 -192 128";
    let reached = |lines: &str| {
        let mut mapper = Mapper::new(&format!("{PASSAGE}; {lines}; play"));
        hold(&mut mapper, forward(), 0.7);
        origin(&mapper).y > -192.0
    };
    assert_eq!([reached(wall), reached(&format!("{wall}; layer omit Notes"))], [false, true]);
}

#[test]
fn a_trigger_prints_on_the_screen_and_its_link_pulses() {
    let mut mapper = Mapper::new(&format!(
        "{PASSAGE}; place target_print 0 200 64; set targetname say; set message Halt; \
         box 0 -320 0 64 -280 64 common/trigger; make trigger_multiple; set target say; set wait -1; play"
    ));
    let pulses = |mapper: &Mapper| mapper.workbench.first_person().unwrap().1.lines;
    mapper.wait(0.1);
    assert_eq!(mapper.workbench.preview.message(), Some("Halt"));
    assert_eq!(pulses(&mapper)[0].ends, [point([32, -300, 32]), point([0, 200, 64])]);
    mapper.wait(3.0);
    assert_eq!((mapper.workbench.preview.message(), pulses(&mapper)), (None, vec![]));
}

#[test]
fn the_barrier_shows_when_the_player_comes_near_it() {
    let mut mapper = Mapper::new(PASSAGE);
    let start = mapper.workbench.editor.camera_bounds().max.y - 250.0;
    mapper.run(&format!("camera 0 {start} 200 90 0; play; play spectate"));
    let cells = |mapper: &Mapper| mapper.workbench.first_person().unwrap().1.fills.len();
    assert_eq!(cells(&mapper), 0);
    hold(&mut mapper, forward(), 0.5);
    assert!(cells(&mapper) > 0);
}

#[test]
fn a_selected_mover_or_pad_shows_its_travel() {
    let shown = |lines: &str| {
        let mut mapper = Mapper::new(&format!("box -512 -512 -16 512 512 0; {lines}"));
        mapper.wait(0.0);
        let overlay = mapper.workbench.overlay();
        let lines = overlay.lines.iter().filter(|line| line.ink == Ink::Travel);
        let reach = jamb_geometry::Aabb::from_points(lines.flat_map(|line| line.ends));
        (reach.max.round(), overlay.labels.into_iter().map(|label| label.text).collect::<String>())
    };
    let (reach, text) = shown("box 0 0 0 64 8 96; make func_door; set angle -1; set speed 45");
    assert_eq!((reach.z, text.contains("90 units in 2 s")), (186.0, true), "{text}");

    let pad = "box -16 -16 0 16 16 8 common/trigger; make trigger_push; set target up; \
               place target_position 128 0 200; set targetname up";
    let (reach, text) = shown(pad);
    assert!(
        (250.0..300.0).contains(&reach.x) && text.contains("lands after 1.4"),
        "{reach} {text}"
    );
    assert!(shown(&format!("{pad}; translate 400 0 0")).1.contains("never lands"));

    let train = "box 0 0 0 32 32 8; make func_train; set target a; \
                 place path_corner 0 0 0; set targetname a; set target b; place path_corner 200 0 0; set targetname b";
    assert!(shown(train).1.contains("does not close"));
    let (reach, text) = shown(&format!("{train}; set target a"));
    assert_eq!((reach.x, text.contains("does not close")), (232.0, false));
}

#[test]
fn the_use_key_is_hinted_only_where_something_answers_to_it() {
    for (game, is_hinted) in [("quake3", false), ("et", true), ("darkmod", true)] {
        let hints = Mapper::in_game(game, &format!("{PASSAGE}; play")).workbench.hints();
        assert!(hints.contains(&("Space".into(), "jump")));
        assert_eq!(hints.contains(&("E".into(), "use")), is_hinted, "{game}");
    }
}

#[test]
fn crouching_is_hinted_only_where_the_game_has_it() {
    for (game, is_hinted) in [("quake", false), ("halflife", true)] {
        let hints = Mapper::in_game(game, "box -256 -256 -16 256 256 0; play").workbench.hints();
        assert_eq!(hints.contains(&("C".into(), "crouch")), is_hinted, "{game}");
    }
}

#[test]
fn number_keys_choose_an_elevators_floor() {
    let lift = "box -64 -64 0 64 64 16; make func_elevator; set floorPos_1 '0 0 8'; set floorPos_3 '0 0 264'";
    let mut mapper = Mapper::in_game("doom3", &format!("{lift}; camera 0 0 80 0 0; play"));
    assert!(mapper.workbench.hints().contains(&("1 to 9".into(), "choose a floor")));
    hold(&mut mapper, Controls::default(), 1.5);
    mapper.press_key("3");
    hold(&mut mapper, Controls::default(), 1.5);
    assert_eq!(mapper.workbench.preview.player().unwrap().origin.z.round(), 296.0);
}

#[test]
fn a_walk_starts_on_the_side_of_its_start_and_a_key_changes_that() {
    let mut mapper = Mapper::in_game(
        "et",
        "box -512 -512 -16 512 512 0; place team_CTF_redspawn 0 0 32; play from start",
    );
    let side = |mapper: &Mapper| mapper.workbench.preview.player().unwrap().side.name();
    assert_eq!(side(&mapper), "axis");
    mapper.press_key("T");
    hold(&mut mapper, Controls { walk: true, ..forward() }, 1.0);
    let speed = mapper.workbench.preview.player().unwrap().velocity.length().round();
    assert_eq!((side(&mapper), speed), ("allies", 161.0));
}
