//! What programs print.

use jamb_script::ThreadState;

use crate::bench::{Bench, compile_text, console};

#[test]
fn expressions_give_the_games_values() {
    for (expression, printed) in [
        ("'-0.001 0 10'", "-0 0 10"),
        ("-zero", "0"),
        ("3000000000", "3000000000.000000"),
        ("\")\" + \"int\"", ")int"),
        ("\"a\\x41\\65\"", "aAA"),
        (
            "sys.strMid( \"abcdef\", 2, 99 ) + sys.strRight( \"xyz\", 2 ) + sys.strLeft( \"q\", -1 )",
            "cdefyz",
        ),
        ("sys.strToFloat( \"-2.5cm\" )", "-2.500000"),
        ("sys.angToRight( '0 90 0' ) * '1 0 0'", "1"),
        ("sys.VecToAngles( '0 -1 1' )", "-45 270 0"),
        ("sys.random( 32768 ) + \" \" + sys.random( 32768 )", "1 3534"),
        (
            "anglemod360( '-90 360 725' ) + \" \" + anglemod180( '180 -181 0' )",
            "270 0 5 -180 179 0",
        ),
        ("abs( -3 )", "3"),
    ] {
        assert_eq!(
            console(&format!("void main() {{ float zero; P( {expression} ); }}")),
            printed,
            "{expression}"
        );
    }
}

#[test]
fn zero_divisors_warn_and_minus_zero_is_true() {
    let text = "void main() { float z, a = 5; a %= z; P( a ); if ( -z ) { P( \"true\" ); } }";
    assert_eq!(console(text), "WARNING: Divide by zero|0|true");
}

#[test]
fn returns_convert_as_oddly_as_in_the_game() {
    let text =
        "boolean b() { return 7; } float f() { return b(); } void main() { P( b() ); P( f() ); }";
    assert_eq!(console(text), "true|0");
}

#[test]
fn arguments_are_copied_left_to_right_even_across_a_wait() {
    let text = "float g = 1; float slow() { sys.waitFrame(); g = 5; return 2; }
        void tell( float a, float b, float c ) { P( a + \" \" + b + \" \" + c ); }
        void main() { tell( g, slow(), g ); thread ( tell( 7, 8, 9 ) ); }";
    assert_eq!(console(text), "1 2 5|7 8 9");
}

#[test]
fn fields_alias_their_members_and_destroy_reaches_the_ancestor_after_a_return() {
    let text = "object base { vector v; float n; void destroy(); }; object gadget : base { void destroy(); };
        void base::destroy() { P( v + \" \" + n ); }
        void gadget::destroy() { n++; if ( n ) { return; } P( \"no\" ); }
        void main() { gadget it = $thing; it.v_y = 3; it.n++; it.remove(); P( it.v_y ); }";
    assert_eq!(console(text), "0 3 0 1|0");
}

#[test]
fn a_signal_diverts_its_thread_once() {
    let text = "void handler() { P( \"signal\" ); }
        void listen() { sys.onSignal( SIG_TRIGGER, $thing, \"handler\" ); sys.wait( 1 ); P( \"no\" ); }
        void main() { thread listen(); sys.trigger( $thing ); P( \"after\" ); sys.trigger( $thing ); }";
    assert_eq!(console(text), "signal|after");
    let own = "void handler() { sys.waitFrame(); P( \"signal\" ); }
        void main() { sys.onSignal( SIG_TRIGGER, $thing, \"handler\" ); sys.trigger( $thing ); P( \"no\" ); }";
    assert_eq!(console(own), "signal");
}

#[test]
fn threads_are_named_with_their_namespace() {
    let text = "namespace n { void tick() { sys.wait( 0.1 ); P( \"tick\" ); } }
        void main() { thread n::tick(); sys.killthread( \"tick\" ); sys.wait( 0.2 );
            thread n::tick(); sys.killthread( \"n::t\" ); }";
    assert_eq!(console(text), "tick");
}

#[test]
fn cvars_are_a_private_table_and_an_error_stops_every_thread() {
    let text = "void later() { sys.waitFrame(); P( \"no\" ); }
        void main() { thread later(); sys.setcvar( \"g_x\", 2 ); P( sys.getcvar( \"G_X\" ) + sys.getcvar( \"y\" ) );
            sys.error( \"stop\" ); P( \"no\" ); }";
    assert_eq!(console(text), "2|ERROR: stop");
}

#[test]
fn a_clone_runs_on_alone_and_lists_its_threads() {
    let text =
        "void main() {\nwhile ( 1 ) {\nsys.println( sys.random( 9 ) );\nsys.wait( 0.1 ); } }";
    let original = Bench::new(&compile_text(text)).run(1);
    let threads: Vec<_> = original
        .machine
        .threads()
        .map(|thread| (thread.name, thread.state, thread.place.line))
        .collect();
    assert_eq!(threads, [("main".into(), ThreadState::SleepingUntil(116), 4)]);
    let lines = original.clone().run(50).lines;
    assert_eq!(lines.len(), 8);
    assert_eq!(original.run(50).lines, lines);
}

#[test]
fn conditionals_nest_and_skip_anything() {
    let text = "#define A 2\nvoid main() {\n#if A == 1\n#if ?\ndon't\n#endif\n#elif ( A << 1 ) == 4 && !defined B\n\
        P( 1 );\n#elif 1\nP( 2 );\n#else\nP( 3 );\n#endif\n}";
    assert_eq!(console(text), "1");
}
