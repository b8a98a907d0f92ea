//! The game's files against the built-in tables, and where scripts are looked for.

use std::cell::RefCell;

use jamb_script::{Conventions, ProblemKind, Request, ScriptText, compile};

use crate::bench::{Bench, compile_text, compile_with, console};

const GAME: [(&str, &str); 4] = [
    ("script/doom_defs.script", "#ifndef DEFS\n#define DEFS\n#define UP 42\n#endif"),
    (
        "script/doom_events.script",
        "scriptEvent void println( string text );\nscriptEvent float modThing( float a );",
    ),
    (
        "script/doom_main.script",
        "#include \"script/doom_events.script\"\n#define PRIVATE 1\n#include \"script/map_a.script\"",
    ),
    ("script/map_a.script", "namespace map_a { void main() { $lift; } }"),
];

#[test]
fn the_games_files_replace_the_built_in_tables() {
    let with_game = |text| compile_with(&Conventions::default(), text, &[], &GAME);
    let compilation =
        with_game("void main() { float speed = UP; sys.println( speed + sys.modThing( 1 ) ); }");
    assert_eq!(compilation.problems, []);
    assert_eq!(Bench::new(&compilation).run(1).lines, ["modThing/1", "42"]);
    assert!(with_game("float f() { return PRIVATE; }").error().is_some());
    let undeclared = with_game("void main() { sys.wait( 1 ); }");
    assert!(undeclared.problems[0].to_string().contains("scriptEvent void wait(float seconds);"));
}

#[test]
fn call_keys_reach_the_main_files_includes_and_then_the_namespaces_file() {
    let files =
        [GAME.as_slice(), &[("script/map_b.script", "namespace map_b { void go() {} }")]].concat();
    let calls = ["map_a::main".to_owned(), "map_b::go".to_owned(), "map_c::none".to_owned()];
    let program = compile_with(&Conventions::default(), "", &calls, &files).program.unwrap();
    assert_eq!(
        program.callable_functions().map(|function| &function.name).collect::<Vec<_>>(),
        ["map_a::main", "map_b::go"]
    );
    assert_eq!(program.entity_uses[0].name, "lift");
    assert_eq!(program.main(), None);
}

#[test]
fn a_script_that_the_main_file_includes_is_compiled_once_from_the_text_in_hand() {
    let files = [
        ("script/doom_main.script", "#include \"maps/test.script\""),
        ("maps/test.script", "stale"),
    ];
    assert_eq!(compile_with(&Conventions::default(), "void f() {}", &[], &files).problems, []);
}

#[test]
fn scripts_may_take_the_names_of_built_in_helpers() {
    assert_eq!(
        console(
            "float abs( float n ) { return 7; } float setGravity; void main() { P( abs( 1 ) ); }"
        ),
        "7"
    );
}

#[test]
fn a_mods_event_is_accepted_and_handed_to_the_host() {
    let compilation =
        compile_text("scriptEvent void glow( float a );\nvoid main() { $thing.glow( 1 ); }");
    assert_eq!(compilation.problems[0].kind, ProblemKind::UnknownEvent);
    assert_eq!(Bench::new(&compilation).run(1).lines, ["glow/1"]);
}

#[test]
fn an_engine_that_declares_its_own_events_may_have_unlisted_ones() {
    let dark_mod = Conventions { prefix: "tdm".to_owned(), engine_declares_events: true };
    let text = "void main() { vector v = $thing.getEyePos( 1, \"x\" ) * 2; $thing.ToggleOpen(); sys.println( v ); }";
    let compilation = compile_with(&dark_mod, text, &[], &[]);
    assert_eq!(
        compilation.problems.iter().map(|problem| problem.kind).collect::<Vec<_>>(),
        [ProblemKind::UnknownEvent]
    );
    assert_eq!(Bench::new(&compilation).run(1).lines, ["getEyePos/2", "0 0 0"]);
    assert!(compile_with(&dark_mod, "void main() { sys.Wait( 1 ); }", &[], &[]).error().is_some());
    assert!(compile_text("void main() { $thing.ToggleOpen(); }").error().is_some());
}

#[test]
fn such_a_games_macros_are_guessed_only_while_its_files_are_absent() {
    let dark_mod = Conventions { prefix: "tdm".to_owned(), engine_declares_events: true };
    let text = "object o { void f(); }; void o::f() { ResponseAdd( STIM_TRIGGER ); }";
    let kinds = |files| {
        let problems = compile_with(&dark_mod, text, &[], files).problems;
        problems.iter().map(|problem| problem.kind).collect::<Vec<_>>()
    };
    assert_eq!(kinds(&[]), [ProblemKind::UnknownEvent, ProblemKind::UnknownMacro]);
    assert_eq!(kinds(&[("script/tdm_defs.script", "")])[0], ProblemKind::UnknownValue);
}

#[test]
fn an_include_cannot_leave_the_game_folder() {
    for path in ["../x.script", "/x.script", "maps/../../x.script", "C:/x.script", "..\\\\x.script"]
    {
        let asked = RefCell::new(Vec::new());
        let read = |path: &str| {
            asked.borrow_mut().push(path.to_owned());
            None
        };
        let script =
            Some(ScriptText { name: "a".to_owned(), text: format!("#include \"{path}\"").into() });
        let compilation = compile(Request {
            conventions: &Conventions::default(),
            script,
            calls: &[],
            read: &read,
        });
        assert!(compilation.problems[0].message.contains("not found"));
        assert!(asked.borrow().iter().all(|asked| asked.starts_with("script/doom_")), "{path}");
    }
}

#[test]
fn without_the_main_file_a_namespace_is_sought_in_the_file_of_its_name() {
    let files = [("script/shared.script", "namespace shared { void go() {} }")];
    for include in ["", "#include \"script/shared.script\"\n"] {
        let text = format!("{include}void main() {{ shared::go(); }}");
        assert_eq!(compile_with(&Conventions::default(), &text, &[], &files).problems, []);
    }
    let files = [GAME.as_slice(), &files].concat();
    let text = "void main() { shared::go(); }";
    assert!(compile_with(&Conventions::default(), text, &[], &files).error().is_some());
}
