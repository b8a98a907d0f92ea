//! Runaway and damaged scripts stop with a message; nothing panics or hangs.

use jamb_script::{Conventions, highlight};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use crate::bench::{Bench, compile_text, compile_with, console};

#[test]
fn endless_compiles_stop() {
    let doubling: String =
        (0..40).map(|step| format!("#define M{} M{step} M{step}\n", step + 1)).collect();
    let deep = |open: &str| format!("void f() {{ float a; {}", open.repeat(5000));
    for (text, said) in [
        (deep("("), "too deeply"),
        (deep("{"), "too deeply"),
        (deep("!"), "too deeply"),
        (deep("a = "), "too deeply"),
        (deep("if ( a ) "), "too deeply"),
        (deep("abs( "), "too deeply"),
        (deep("thread "), "too deeply"),
        ("namespace n { ".repeat(5000), "too deeply"),
        (format!("#if {}", "(".repeat(5000)), "too deeply"),
        (format!("#define F( x ) x\n{}", "F( ".repeat(5000)), "too deeply"),
        (format!("#define M0 ;\n{doubling}M40"), "without end"),
        ("#define A B\n#define B A\nA".to_owned(), "without end"),
        (format!("#define D( x ) x##x\n{} a {}", "D( ".repeat(40), ")".repeat(40)), "too long"),
        ("#include \"maps/other.script\"".to_owned(), "cycle"),
    ] {
        let files = [("maps/other.script", "#include \"maps/test.script\"")];
        let compilation = compile_with(&Conventions::default(), &text, &[], &files);
        assert!(compilation.error().unwrap().message.contains(said), "{}", compilation.problems[0]);
    }
}

#[test]
fn a_long_else_if_chain_is_not_nesting() {
    let chain: String =
        (0..500).map(|case| format!("if ( a == {case} ) {{ P( {case} ); }} else ")).collect();
    assert_eq!(console(&format!("void main() {{ float a = 499; {chain}; }}")), "499");
}

#[test]
fn endless_runs_stop() {
    for (text, error) in [
        ("void main() { main(); }", "call stack overflow"),
        ("void main() { thread main(); }", "call stack overflow"),
        (
            "void f() { sys.wait( 0 ); } void main() { while ( 1 ) { thread f(); } }",
            "more than 16384 threads",
        ),
        (
            "void f() { float i; while ( i < 1000000 ) { i++; } } void main() { while ( 1 ) { thread f(); } }",
            "runaway loop error",
        ),
        (
            "void main() { sys.onSignal( SIG_TRIGGER, $thing, \"main\" ); sys.trigger( $thing ); }",
            "call stack overflow",
        ),
    ] {
        assert_eq!(console(text), format!("ERROR: {error}"), "{text}");
    }
}

const SEED_SCRIPT: &str = r#"#define TWICE( x ) x; x
#if defined( UP ) && 2 > 1
object base { float count; vector place; void init(); float next( float by ); };
object gadget : base { void init(); void destroy(); };
#endif
void base::init() { place_x = 0x10; }
float base::next( float by ) { count++; return count * by; }
void gadget::init() { sys.onSignal( SIG_TRIGGER, self, "n::tell" ); waitFrame(); }
void gadget::destroy() { return; }
namespace n { string label = "é\n"; void tell() { sys.print( label + '1 2 3' ); } }
void main() { gadget it = $thing; float i; boolean done;
    for ( i = 0; i < 3; i++ ) { TWICE( thread it.next( -i % 2 ) ); sys.waitFrame(); }
    do { done = !done; $thing.callFunction( "init" ); } while ( done );
    if ( i > 3 ) { ; } else { sys.trigger( it ); } it.remove(); }"#;

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

    #[test]
    fn mutated_scripts_compile_and_run_or_point_at_a_line(edits in prop::collection::vec((any::<Index>(), any::<Index>(), 0..4), 0..4)) {
        let tokens = highlight(SEED_SCRIPT);
        let starts: Vec<_> = tokens.iter().map(|(bytes, _)| bytes.start).chain([SEED_SCRIPT.len()]).collect();
        let originals: Vec<_> = starts.windows(2).map(|pair| &SEED_SCRIPT[pair[0]..pair[1]]).collect();
        let mut pieces: Vec<String> = originals.iter().map(|piece| piece.to_string()).collect();
        for (at, source, operation) in &edits {
            let (at, source) = (at.index(pieces.len()), *source.get(&originals));
            match operation {
                0 => pieces[at].clear(),
                1 => pieces[at] = source.to_owned(),
                2 => pieces[at].push_str(source),
                _ => pieces[at] = pieces[at].chars().skip(1).collect(),
            }
        }
        let text = pieces.concat();
        prop_assert!(highlight(&text).iter().all(|(bytes, _)| text.get(bytes.clone()).is_some()));
        let compilation = compile_text(&text);
        prop_assert!(!edits.is_empty() || compilation.program.is_some());
        for problem in &compilation.problems {
            prop_assert!((1..=text.split('\n').count()).contains(&problem.line()), "{problem}");
        }
        if compilation.program.is_some() {
            let bench = Bench::new(&compilation);
            prop_assert_eq!(bench.clone().run(8).lines, bench.run(8).lines);
        }
    }
}
