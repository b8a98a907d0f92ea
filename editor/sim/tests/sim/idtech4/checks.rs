//! Problems between a map and its script.

use jamb_assets::Game;
use jamb_sim::idtech4::{check_map, new_script};

use super::{compile, console, map, start};

#[test]
fn each_disagreement_is_found_with_a_way_out() {
    let game = Game::built_in("doom3").unwrap();
    let document =
        map("worldspawn world call=n::go() call2=go call3=main\nfunc_rotating fan bind=fna2\n\
        func_static fan2 bind=fan2\ntrigger_once t call=n::turn\ntarget_null o scriptobject=gone");
    let script = "namespace n { void go() {} void turn( float by ) {} }\nvoid main() {\n$fan.rotate( '9 0 0' );\n\
        $Fan.hide(); $Fan.show();\n$fan.hide(); $player1.hide(); sys.setSpawnArg( \"name\", \"late\" ); $late.hide(); }";
    let problems = check_map(&game.profile, &document, Some(&compile(&game, &document, script)));
    let found: Vec<_> = problems
        .iter()
        .map(|problem| (problem.code, problem.suggestion.as_deref().unwrap_or("")))
        .collect();
    let expected = [
        ("script-call-parentheses", "Did you mean n::go?"),
        ("script-missing-function", "Did you mean n::go?"),
        ("script-main-twice", "Remove the call3 key."),
        ("script-missing-bind", "Did you mean fan2?"),
        ("script-bind-loop", ""),
        ("script-call-parameters", ""),
        ("script-missing-object", ""),
        ("script-ignored-event", "It is an event of func_mover."),
        ("script-missing-entity", "Did you mean $fan?"),
    ];
    assert_eq!(found, expected);
    assert_eq!(problems[0].fix, Some(("call".to_owned(), "n::go".to_owned())));
    assert_eq!(
        (problems[7].line, problems[7].excerpt.as_deref()),
        (Some(3), Some("$fan.rotate( '9 0 0' );"))
    );
}

#[test]
fn a_new_script_runs_by_its_call_key() {
    let (script, call) = new_script("my map-2");
    let document = map(&format!("worldspawn world call={call}"));
    assert_eq!(console(&mut start("doom3", &document, &script), 99), "16 map_my_map_2 has started");
}
