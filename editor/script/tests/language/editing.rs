//! What an editor gets: token classes, signatures and the places of names.

use jamb_script::{TokenClass, built_in_events, highlight};

use crate::bench::compile_text;

#[test]
fn tokens_are_classed_even_in_broken_text() {
    use TokenClass::*;
    let text = "#define A 1\nif $door.rotateOnce '0 9 0' /* é */ float \"open";
    let found: Vec<_> =
        highlight(text).into_iter().map(|(bytes, class)| (&text[bytes], class)).collect();
    let expected = [
        ("#define", Directive),
        ("A", Name),
        ("1", Number),
        ("if", Keyword),
        ("$door", Entity),
        (".", Punctuation),
        ("rotateOnce", Event),
        ("'0 9 0'", Vector),
        ("/* é */", Comment),
        ("float", Type),
        ("\"open", Invalid),
    ];
    assert_eq!(found, expected);
}

#[test]
fn events_print_their_signatures() {
    let event = built_in_events().iter().find(|event| event.name == "move").unwrap();
    assert_eq!(event.to_string(), "void move(float direction, float distance)");
}

#[test]
fn entity_uses_know_their_text_and_event() {
    let text = "void main() {\n$door.open();\nsys.trigger( $lamp ); }";
    let program = compile_text(text).program.unwrap();
    let uses: Vec<_> = (program.entity_uses.iter())
        .map(|used| {
            (
                &text[used.place.bytes()],
                used.place.line,
                used.event.map(|event| &*program.events[event].name),
            )
        })
        .collect();
    assert_eq!(uses, [("$door", 2, Some("open")), ("$lamp", 3, None)]);
}
