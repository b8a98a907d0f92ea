//! Every recording of a real game, row by row.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use jamb_assets::Game;
use jamb_document::Document;
use jamb_sim::{Level, parse_events, stated_length_ms, write_trace};

const MOVER_TOLERANCE: f64 = 0.01;
const PLAYER_POSITION_TOLERANCE: f64 = 0.1;
const PLAYER_ANGLE_TOLERANCE: f64 = 0.02;

fn simulate(case: &Path, game: &Game, is_smooth: bool) -> String {
    let document = Document::open(&case.join("case.map")).unwrap();
    let level = Level::compile(&document, game).with_smooth_reversal(is_smooth);
    let text = fs::read_to_string(case.join("case.events")).unwrap();
    let events = parse_events(&text, level.entities.len()).unwrap();
    let mut csv = Vec::new();
    write_trace(Arc::new(level), &events, stated_length_ms(&text).unwrap(), &mut csv, drop)
        .unwrap();
    String::from_utf8(csv).unwrap()
}

fn rows_agree(got: &str, wanted: &str) -> bool {
    let [got, wanted] = [got, wanted].map(|row| row.split(',').collect::<Vec<_>>());
    let is_close = |column: usize| {
        let error = got[column].parse::<f64>().unwrap() - wanted[column].parse::<f64>().unwrap();
        match (wanted[1], column) {
            ("player", ..6) => error.abs() <= PLAYER_POSITION_TOLERANCE,
            ("player", _) => {
                ((error + 180.0).rem_euclid(360.0) - 180.0).abs() <= PLAYER_ANGLE_TOLERANCE
            }
            _ => error.abs() <= MOVER_TOLERANCE,
        }
    };
    got == wanted || got[..3] == wanted[..3] && !got.contains(&"-0.000") && (3..9).all(is_close)
}

fn check_recordings(game_name: &str, case_count: usize) {
    let game = Game::built_in(game_name).unwrap();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/traces").join(game_name);
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let cases: Vec<_> = entries.filter(|path| path.is_dir()).collect();
    assert!(cases.len() >= case_count, "recordings are missing");
    let mut failures = Vec::new();
    for case in &cases {
        let printed = fs::read_to_string(case.join("case.csv")).unwrap();
        let smooth = fs::read_to_string(case.join("case.smooth.csv")).unwrap_or(printed.clone());
        // Only Quake III was recorded with both variants of the patch.
        let variants = [(false, printed), (true, smooth)];
        for (is_smooth, wanted) in &variants[..if game_name == "quake3" { 2 } else { 1 }] {
            let got = simulate(case, &game, *is_smooth);
            let name = format!("{:?}, smooth: {is_smooth}", case.file_name().unwrap());
            match got.lines().zip(wanted.lines()).find(|(got, wanted)| !rows_agree(got, wanted)) {
                Some((got, wanted)) => {
                    failures.push(format!("{name}\n  got    {got}\n  wanted {wanted}"))
                }
                None => assert_eq!(got.lines().count(), wanted.lines().count(), "{name}"),
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn quake3() {
    check_recordings("quake3", 39);
}

#[test]
fn quake2() {
    check_recordings("quake2", 11);
}

#[test]
fn quake() {
    check_recordings("quake", 14);
}

#[test]
fn halflife() {
    check_recordings("halflife", 19);
}

#[test]
fn padman() {
    check_recordings("padman", 2);
}

#[test]
fn tremulous() {
    check_recordings("tremulous", 2);
}

#[test]
fn et() {
    check_recordings("et", 8);
}

#[test]
fn reaction() {
    check_recordings("reaction", 8);
}

#[test]
fn smokinguns() {
    check_recordings("smokinguns", 8);
}

#[test]
fn unvanquished() {
    check_recordings("unvanquished", 7);
}
