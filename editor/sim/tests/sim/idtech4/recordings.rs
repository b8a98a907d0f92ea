//! Every recording of the real engine: console lines, poses and compile errors.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use jamb_assets::Game;
use jamb_document::Document;
use jamb_script::Severity;
use jamb_sim::idtech4::{ScriptProblem, called_functions, compile_scripts, console_line};
use jamb_sim::{Level, write_trace};

const TOLERANCE: f64 = 0.02;
const SPLINE_TOLERANCE: f64 = 0.2;
const LENGTH_WITHOUT_POSES_MS: i32 = 8000;

fn rows_agree(got: &str, wanted: &str, tolerance: f64) -> bool {
    let [got, wanted] = [got, wanted].map(|row| row.split(',').collect::<Vec<_>>());
    let is_close = |column: usize| {
        let error = got[column].parse::<f64>().unwrap() - wanted[column].parse::<f64>().unwrap();
        (if column < 6 { error } else { (error + 180.0).rem_euclid(360.0) - 180.0 }).abs()
            <= tolerance
    };
    got == wanted || got[..3] == wanted[..3] && (3..9).all(is_close)
}

fn check_case(game: &Game, name: &str) {
    let case = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/traces/idtech4").join(name);
    let recorded =
        |extension: &str| fs::read_to_string(case.join("case").with_extension(extension)).ok();
    let read = |path: &str| {
        let text = fs::read_to_string(case.join(path.strip_prefix("maps/")?)).ok()?;
        Some(jamb_script::ScriptText { name: path.to_owned(), text: text.into() })
    };
    let compile =
        |calls: &[String]| compile_scripts(&game.profile, calls, read("maps/case.script"), &read);
    if let Some(wanted) = recorded("err") {
        let problems: Vec<_> = compile(&[]).problems.iter().map(ScriptProblem::from).collect();
        let error = problems.iter().find(|problem| problem.severity == Severity::Error).unwrap();
        return assert_eq!(format!("{}\t{}", error.line.unwrap(), error.code), wanted.trim());
    }
    let document = recorded("map")
        .map_or_else(|| super::map("worldspawn world"), |map| Document::from_bytes(map).unwrap());
    let scripts = compile(&called_functions(&document));
    let level = Arc::new(Level::compile(&document, game).with_scripts(scripts));
    let last_time = |poses: String| poses.lines().last()?.split(',').next()?.parse().ok();
    let until_ms = recorded("csv").and_then(last_time).unwrap_or(LENGTH_WITHOUT_POSES_MS);
    let (mut csv, mut console) = (Vec::new(), Vec::new());
    write_trace(level, &[], until_ms, &mut csv, |entry| console.extend(console_line(&entry)))
        .unwrap();
    assert_eq!(console, recorded("out").unwrap_or_default().lines().collect::<Vec<_>>());
    if let Some(wanted) = recorded("csv") {
        let (got, tolerance) = (
            String::from_utf8(csv).unwrap(),
            if name.contains("spline") { SPLINE_TOLERANCE } else { TOLERANCE },
        );
        for (got, wanted) in got.lines().zip(wanted.lines()) {
            assert!(rows_agree(got, wanted, tolerance), "got {got}, wanted {wanted}");
        }
        assert_eq!(got.lines().count(), wanted.lines().count());
    }
}

macro_rules! cases {
    ($($name:ident)*) => {
        $(#[test]
        fn $name() {
            check_case(&Game::built_in("doom3").unwrap(), stringify!($name));
        })*

        #[test]
        fn every_recording_is_listed() {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/traces/idtech4");
            let count = fs::read_dir(folder).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir()).count();
            assert_eq!(count, [$(stringify!($name)),*].len());
        }
    };
}

cases! {
    entity_names err_empty_block err_event_clash err_parameter_type err_semicolon err_wrong_case
    lang_control lang_format lang_precedence lang_preprocessor lang_startup
    mover_bind mover_door mover_periodic mover_rotate mover_speed mover_spline mover_time
    object_inherit thread_kill thread_order thread_runaway trigger_calls
}
