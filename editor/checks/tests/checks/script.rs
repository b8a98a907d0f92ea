//! A Doom 3 map against the script beside it.

use std::sync::Arc;

use jamb_assets::Game;
use jamb_checks::{Checker, Problem, Severity, check_script_file};
use jamb_document::Document;

use crate::fixture::*;

fn map(call: &str, bind: &str) -> String {
    let entities = [
        entity("worldspawn", &[("call", call)], ""),
        entity("light", &[("name", "lamp"), ("bind", bind)], ""),
        entity("target_null", &[("name", "hook")], ""),
    ];
    format!("Version 2\n{}", entities.concat())
}

fn script_problems(map: &str, script: &str) -> Vec<Problem> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.script"), script).unwrap();
    let game = Arc::new(Game::built_in("doom3").unwrap());
    let mut checker = Checker::new(game, Some(folder.path().join("a.map")));
    let mut problems = checker.check(&Document::from_bytes(map).unwrap()).problems;
    problems.retain(|it| it.code.starts_with("script-") || it.place.file.is_some());
    problems
}

#[test]
fn a_problem_in_the_script_has_its_file_line_excerpt_and_suggestion() {
    for (line, code, suggestion) in [
        ("$lamp.off();", "unknown_value", "write Off"),
        ("float speed;", "redeclaration_type", "belongs to the event"),
        ("$lmap.Off();", "script-missing-entity", "Did you mean $lamp?"),
        ("$hook.Off();", "script-ignored-event", "an event of lights"),
    ] {
        let script = format!("void go() {{\n\t{line}\n}}\n");
        let [problem] = &script_problems(&map("go", "hook"), &script)[..] else { panic!("{line}") };
        assert_eq!((problem.code, problem.place.line), (code, Some(2)));
        assert!(problem.place.file.as_ref().unwrap().ends_with("a.script"));
        let detail = problem.detail.as_ref().unwrap();
        assert!(detail.starts_with(line) && detail.contains(suggestion), "{detail}");
    }
    assert!(script_problems(&map("go", "hook"), "void go() { $lamp.Off(); }").is_empty());
}

#[test]
fn a_mistyped_bind_and_a_call_with_parentheses_can_be_fixed() {
    let checked = check_as("doom3", map("go()", "hoko"));
    assert_eq!(checked.the("script-call-parentheses").severity, Severity::Error);
    let fixed = checked.fixed("script-call-parentheses").fixed("script-missing-bind");
    assert_eq!(fixed.document.to_bytes(), map("go", "hook").as_bytes());
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let (folder, game) = (tempfile::tempdir().unwrap(), Game::built_in("doom3").unwrap());
    let path = folder.path().join("Кафе.SCRIPT");
    let clean = "// café\n#define LONG 1 + \\\n2\nvoid go() {\n\tsys.wait( LONG + oops );\n}";
    let utf16 = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    let stored: [Vec<u8>; 5] = [
        clean.into(),
        clean.replace('\n', "\r").into(),
        format!("\u{FEFF}{clean}").into(),
        clean.chars().map(|character| character as u8).collect(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for bytes in stored {
        std::fs::write(&path, bytes).unwrap();
        let problems = check_script_file(&game, &path).unwrap();
        assert_eq!((problems[0].code, problems[0].place.line), ("unknown_value", Some(5)));
    }
}
