//! Each kind of error at its line, suggestions, and warnings.

use jamb_script::Severity;

use crate::bench::compile_text;

fn in_main(body: &str) -> String {
    format!("void main() {{ float a, b; boolean flag; vector v; string s; {body} }}")
}

#[test]
fn errors_have_the_games_kind_and_line() {
    let cases = [
        ("void f() {\n g();\n}\nvoid g() {}", 2, "unknown_value", "declared later, on line 4"),
        ("namespace n { float x; }\nvoid f() { x = 1; }", 2, "unknown_value", "n::x"),
        ("namespace n { float x; }\nvoid f() { n::y = 1; }", 2, "unknown_value", "\"n::y\""),
        ("void f() { sys.Wait( 1 ); }", 1, "unknown_value", "write wait"),
        ("void f() { $a.rotateOnec( '0 0 0' ); }", 1, "unknown_value", "mean rotateOnce"),
        ("void f() { door.open(); }", 1, "unknown_value", "$door"),
        ("namespace n {\nfloat speed;\n}", 2, "redeclaration_type", "event"),
        ("void f( float time )\n{ ; }", 2, "redeclaration_type", "event"),
        ("void f( float a );\nvoid f( vector a ) {}", 2, "redeclaration_type", "signature"),
        ("float g;\nvoid f() {\nfloat g; }", 3, "redeclared", "g redeclared"),
        ("void main() {}\nnamespace n { void main() {} }", 2, "redeclared", "main redeclared"),
        ("void f( float a, float a ) {}", 1, "redeclared", "more than once"),
        ("vector v;\nfloat v_x;", 2, "redeclared", "v_x"),
        ("void f() {\nfor ( ;; ) { ; } }", 2, "not_a_name", "while"),
        ("void f() {\nfloat a;\n\n", 2, "not_a_name", "'' is not a name"),
        ("void f() {\nsys.wait( 1,\n2 ); }", 2, "parameter_count", "too many"),
        ("void f() {\nsys.wait(\n); }", 3, "parameter_count", "float seconds"),
        ("boolean b = true;", 1, "type_mismatch", "wrong immediate"),
        ("string f() {\nreturn 1; }", 2, "type_mismatch", "return value"),
        ("object o { float n; void f(); };\nvoid o::f() { n += 1; }", 2, "type_mismatch", "plain"),
        ("object o { float n; };\nvoid f( o it ) { it.m = 1; }", 2, "other", "not a member of o"),
        ("object o { float n; };\nvoid f( o it ) { f( $a ); }", 2, "parameter_type", "parm 1"),
        ("float f( float n );", 1, "other", "was not defined"),
        ("\nstring s = \"a\nb\";", 2, "other", "newline inside string"),
        ("\n#include \"maps/none.script\"", 2, "other", "not found"),
        ("#if 0\n#elif 1\n#error \"stop\"\n#endif", 3, "other", "stop"),
        ("scriptEvent void wait( string s );", 1, "other", "float seconds"),
        ("#define BAD nothing\nvoid f() {\nBAD; }", 3, "unknown_value", "nothing"),
    ];
    let bodies = [
        ("a = int( a + 1 );", "expected_token"),
        ("++a;", "not_a_name"),
        ("a = flag == true;", "type_mismatch"),
        ("s = \"x\" + flag;", "type_mismatch"),
        ("s += \"x\";", "type_mismatch"),
        ("v = v / 2;", "type_mismatch"),
        ("float c = \"x\";", "type_mismatch"),
        ("a = s && b;", "type_mismatch"),
        ("sys.println( $a );", "parameter_type"),
        ("wait( 1 );", "bad_call"),
        ("sys.hide();", "bad_call"),
        ("thread sys.wait( 1 );", "bad_call"),
        ("a = 1 / 0;", "other"),
        ("a = a ? 1 : 2;", "other"),
        ("v = '1, 2, 3';", "other"),
        ("break;", "other"),
    ];
    let bodies = bodies.map(|(body, code)| (in_main(body), 1, code, ""));
    for (text, line, code, said) in
        cases.map(|case| (case.0.to_owned(), case.1, case.2, case.3)).into_iter().chain(bodies)
    {
        let compilation = compile_text(&text);
        let error = compilation.error().unwrap_or_else(|| panic!("accepted: {text}"));
        assert_eq!((error.line(), error.kind.code()), (line, code), "{error}");
        assert!(error.to_string().contains(said), "{error}");
        assert!(compilation.program.is_none());
    }
}

#[test]
fn surprises_are_warned_of_and_their_plain_forms_are_not() {
    for (odd, plain, code) in [
        (
            "a = -a + b;",
            "a = ( -a ) + b; a = -( a + b ); a = -2 + b; a = -a * b;",
            "script-precedence",
        ),
        ("a = !a == 1;", "if ( !a && b ) { ; }", "script-precedence"),
        ("a = a && b;", "a = ( a && b ); float c = a && b;", "script-precedence"),
        ("if ( a || b && a ) { ; }", "if ( a && b || a ) { ; }", "script-precedence"),
        ("sys.wait( 0 );", "sys.wait( 0.001 ); sys.wait( a );", "script-never-wakes"),
        ("if ( v ) { ; }", "if ( !v ) { ; }", "script-oddity"),
        ("do { continue; } while ( a );", "while ( a ) { continue; }", "script-oddity"),
        ("a = 010;", "a = 07 + 0.10;", "script-oddity"),
    ] {
        let problems = compile_text(&in_main(odd)).problems;
        let found: Vec<_> =
            problems.iter().map(|problem| (problem.severity(), problem.kind.code())).collect();
        assert_eq!(found, [(Severity::Warning, code)], "{odd}");
        assert_eq!(compile_text(&in_main(plain)).problems, [], "{plain}");
    }
}
