//! Problems between a map and its script, and finding the script.

use std::fs;

use jamb_assets::Game;
use jamb_sim::idtech4::{check_map, check_script, compile_map_scripts, new_script};

use super::{compile, console, map, start};

#[test]
fn each_disagreement_is_found_with_a_way_out() {
    let game = Game::built_in("doom3").unwrap();
    let document =
        map("worldspawn world call=n::go() call2=go call3=main\nfunc_rotating fan bind=fna2\n\
        func_static fan2 bind=fan2\ntrigger_once t call=n::turn\ntarget_null o scriptobject=gone");
    let script = "namespace n { void go() {} void turn( float by ) {} }\nvoid main() {\n$fan.rotate( '9 0 0' );\n\
        $Fan.hide(); $Fan.show();\n$fan.hide(); $player1.hide(); sys.setSpawnArg( \"name\", \"late\" ); $late.hide(); }";
    let problems = check_map(&game.profile, &document, &compile(&game, &document, script));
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
fn scripts_are_found_beside_the_map_and_in_its_mod_folder() {
    let (game, folder) = (Game::built_in("doom3").unwrap(), tempfile::tempdir().unwrap());
    let write = |path: &str, text: &str| {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    };
    let document = map("worldspawn world call=far::go");
    let far = write("script/far.script", "namespace far { void go() {} }");
    let functions = |map: &str| {
        let compilation =
            compile_map_scripts(&game, &document, Some(&folder.path().join(map)), None).unwrap();
        compilation
            .program
            .unwrap()
            .callable_functions()
            .map(|function| function.name.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(functions("maps/game/a.map"), ["far::go"]);
    write("maps/game/a.script", "#include \"maps/game/b.script\"\nvoid own() {}");
    write("maps/game/b.script", "void shared() {}");
    assert_eq!(functions("maps/game/a.map"), ["shared", "own", "far::go"]);

    write("script/doom_main.script", "#include \"script/far.script\"");
    assert_eq!(check_script(&game, &far).unwrap(), []);
    let absent =
        compile_map_scripts(&game, &document, None, Some(&folder.path().join("none.script")));
    assert!(absent.unwrap_err().to_string().contains("none.script"));
}

#[test]
fn a_new_script_runs_by_its_call_key() {
    let (script, call) = new_script("my map-2");
    let document = map(&format!("worldspawn world call={call}"));
    assert_eq!(console(&mut start("doom3", &document, &script), 99), "16 map_my_map_2 has started");
}
