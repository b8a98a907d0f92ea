//! The timeline's transport and tracks, and scripts running on it.

use std::sync::Arc;

use glam::Vec4;
use jamb_assets::Game;
use jamb_assets::samples::{VAULT, VAULT_SCRIPT};
use jamb_document::Document;
use jamb_script::ScriptText;
use jamb_sim::idtech4::{called_functions, compile_scripts};
use jamb_sim::{Cue, LogKind, MoverState};
use jamb_tools::input::{Button, PointerEvent};
use jamb_tools::preview::{Track, Unit};

use crate::mapper::*;

/// It sets off at 50 ms, and turns 6° a frame until 800 ms.
const DOOR: &str = "box 0 0 0 64 8 96; hinge 0 0 48; swing";

fn degrees(mapper: &Mapper) -> f64 {
    mapper.workbench.preview.movers()[0].degrees.round()
}

fn give_script(mapper: &mut Mapper, text: &str) {
    let script = ScriptText { name: "map.script".into(), text: text.into() };
    let editor = &mapper.workbench.editor;
    let compiled = compile_scripts(
        &editor.game().profile,
        &called_functions(editor.document()),
        Some(script),
        &|_| None,
    );
    assert_eq!(compiled.error(), None);
    mapper.workbench.preview.set_scripts(Some(compiled));
}

#[test]
fn it_steps_both_ways_plays_slowly_and_loops() {
    let mut mapper = Mapper::new(&format!("{DOOR}; preview at 425"));
    assert_eq!(degrees(&mapper), 45.0);
    for (key, wanted) in [("Alt+Period", 48.0), ("Alt+Period", 54.0), ("Alt+Comma", 48.0)] {
        mapper.press_key(key);
        mapper.wait(1.0);
        assert_eq!(degrees(&mapper), wanted);
    }
    mapper.run("preview speed 0.1; preview play");
    mapper.wait(1.0);
    assert_eq!(degrees(&mapper), 60.0);
    mapper.run("preview speed 1; preview loop");
    let length_ms = mapper.workbench.run().unwrap().length_ms();
    mapper.wait(f64::from(length_ms) / 1000.0);
    assert_eq!((degrees(&mapper), mapper.workbench.preview.is_playing()), (60.0, true));
    assert!(mapper.refusal_of("preview speed 0").contains("from 0.01"));
    assert!(Mapper::new("").refusal_of("preview step").contains("no run yet"));
}

#[test]
fn a_track_has_the_four_states_and_the_angle() {
    let mut mapper = Mapper::new(DOOR);
    mapper.wait(10.0);
    assert!(!mapper.workbench.preview.is_showing());
    mapper.run("set distance 60");
    let run = mapper.workbench.run().unwrap();
    assert_eq!(run.tracks(), (vec![Track::Entity(1)], 0..1));
    let starts: Vec<_> =
        run.spans(1).into_iter().map(|(span, state)| (span.start, state)).collect();
    use MoverState::*;
    assert_eq!(starts, [(0, ToPos2), (550, Pos2), (2550, ToPos1), (3050, Pos1)]);
    assert!(run.length_ms() > 3050, "the last state needs room to show");
    run.plot(&[1]);
    let (curve, unit) = run.curve(1).unwrap();
    assert_eq!((unit, curve.lowest, curve.highest), (Unit::Degrees, 0.0, 60.0));
    assert_eq!([300.0, 1500.0, 2675.0].map(|at| curve.at(at).round()), [30.0, 60.0, 45.0]);
}

#[test]
fn a_use_in_mid_swing_snaps_unless_the_map_is_smooth() {
    let mut mapper = Mapper::new(&format!("{DOOR}; preview at 400; preview use; preview at 450"));
    assert_eq!(degrees(&mapper), 84.0);
    let run = mapper.workbench.run().unwrap();
    run.plot(&[1]);
    assert_eq!([399.9, 400.0].map(|at| run.curve(1).unwrap().0.at(at).round()), [42.0, 90.0]);
    mapper.run("preview smooth");
    mapper.wait(0.0);
    assert_eq!(degrees(&mapper), 36.0);
    assert_eq!(mapper.workbench.preview.move_event(1, 300), Some(1));
    assert_eq!(degrees(&mapper), 12.0);
    mapper.workbench.preview.remove_event(1);
    assert_eq!(degrees(&mapper), 48.0);
    assert!(Mapper::in_game("quake2", "").refusal_of("preview smooth").contains("no door of"));
}

#[test]
fn an_open_door_is_picked_where_it_is_shown() {
    let mut mapper = Mapper::new(&format!("{DOOR}; preview at 1500; camera 100 -100 48 135 0"));
    mapper.click([48, 0, 48]);
    assert!(mapper.workbench.editor.selection().is_empty());
    mapper.click([0, 48, 48]);
    assert!(!mapper.workbench.editor.selection().is_empty());
}

#[test]
fn a_shot_can_be_added_with_no_run_yet() {
    let door = "box 0 0 0 64 8 96; hinge 0 0 48; set health 1";
    assert_eq!(degrees(&Mapper::new(&format!("{door}; preview shoot; preview at 425"))), 45.0);
}

#[test]
fn the_vaults_script_swings_its_door_and_lights_its_lamp() {
    let mut mapper = Mapper::new("");
    let game = Arc::new(Game::built_in("doom3").unwrap());
    mapper.workbench =
        jamb_tools::Workbench::new(Document::from_bytes(VAULT).unwrap(), game, Default::default());
    give_script(&mut mapper, VAULT_SCRIPT);
    mapper.run("preview run; preview at 400");
    assert_eq!(mapper.workbench.preview.moment().unwrap().lights, []);
    mapper.run("preview at 9000");
    assert_eq!(
        (degrees(&mapper), mapper.workbench.preview.moment().unwrap().lights.len()),
        (100.0, 1)
    );

    give_script(&mut mapper, &VAULT_SCRIPT.replace("0 100 0", "0 70 0"));
    mapper.wait(0.0);
    assert_eq!(degrees(&mapper), 70.0);
    let run = mapper.workbench.run().unwrap();
    run.plot(&[3]);
    let wheel = run.curve(3).unwrap().0;
    assert!(wheel.highest - wheel.lowest > 80.0, "{wheel:?}");
}

#[test]
fn a_script_takes_the_view_fades_it_and_hides_things() {
    let mut mapper = Mapper::in_game(
        "doom3",
        "box 0 0 0 64 64 64; make func_static; set name crate; \
         place func_cameraview 100 200 300; set name eye; set angle 45",
    );
    let script = "void main() { sys.wait(1); sys.setCamera($eye); $crate.hide(); sys.fadeOut('1 0 0', 1); \
                  sys.wait(14); $crate.startSound(\"snd_a\", 0, 0); sys.firstPerson(); }";
    give_script(&mut mapper, script);
    mapper.run("preview run");
    mapper.wait(0.5);
    assert_eq!(mapper.workbench.preview.viewpoint(), None);
    mapper.wait(2.0);
    let (preview, hidden) = (
        &mapper.workbench.preview,
        mapper.workbench.editor.document().entities().nth(1).unwrap().0,
    );
    let (camera, moment) = (preview.viewpoint().unwrap().camera, preview.moment().unwrap());
    assert_eq!((camera.position, camera.yaw.round()), (point([100, 200, 300]), 45.0));
    assert_eq!((moment.fade, moment.hidden), (Vec4::new(1.0, 0.0, 0.0, 1.0), [hidden].into()));

    let run = mapper.workbench.run().unwrap();
    assert!(run.length_ms() > 15_000);
    let marks: Vec<_> = run.log_of(Some(1)).map(|it| it.kind.clone()).collect();
    assert!(
        matches!(marks[..], [LogKind::Cue(Cue::Hide), LogKind::Note(_), LogKind::Sound(_)]),
        "{marks:?}"
    );
    mapper.send(PointerEvent::Pressed(Button::Left));
    assert_eq!(mapper.workbench.preview.viewpoint(), None, "a click takes the view back");
}
