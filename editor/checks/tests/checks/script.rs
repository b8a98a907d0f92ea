//! A Doom 3 map against the script beside it.

use std::sync::Arc;

use jamb_assets::Game;
use jamb_checks::{Checker, Problem, Severity};
use jamb_document::Document;
use jamb_script::ScriptText;
use jamb_sim::idtech4::compile_scripts;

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
    let game = Arc::new(Game::built_in("doom3").unwrap());
    let script = ScriptText { name: "a.script".to_owned(), text: script.into() };
    let scripts = compile_scripts(&game.profile, &[], Some(script), &|_| None);
    let mut checker = Checker::new(game, Some(scripts));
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
