//! Damaged text, and text that a compiler would misread.

use crate::fixture::*;

#[test]
fn an_invalid_brush_is_named_by_line_and_number_and_can_be_deleted() {
    let checked = check(&room(&brush([0, 0, 64, 32, 32, 0], STONE), ""));
    let place = &checked.the("invalid-brush").place;
    assert_eq!((place.line, place.entity, place.brush), (Some(51), Some(0), Some(6)));
    assert_eq!(checked.fixed("invalid-brush").codes(), [""; 0]);
}

#[test]
fn a_value_that_the_compiler_would_misread_is_warned_of() {
    let with_value =
        |value| room("", &entity("light", &[("origin", "0 0 64"), ("note", value)], ""));
    for (value, said) in
        [("two\nlines", "line break"), (r#"a \"b\" c"#, "quote"), ("café", "drops")]
    {
        assert!(check(&with_value(value)).the("misread-text").message.contains(said), "{value}");
    }
    assert_eq!(check(&with_value(r"cafés // at c:\maps\")).codes(), [""; 0]);
    let utf16: Vec<_> =
        format!("\u{FEFF}{}", with_value("a")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(check_as("quake3", utf16).the("misread-text").message.contains("UTF-16"));
}

#[test]
fn a_space_in_a_materials_name_matters_where_names_cannot_be_quoted() {
    let map = entity("worldspawn", &[], &brush([0, 0, 0, 8, 8, 8], "\"old wall\""));
    assert!(!check(&map).codes().contains(&"misread-text"));
    let checked = check_as("quake", map.replace(" 0.5 0 0 0", " 0.5"));
    assert_eq!(checked.the("misread-text").subject.as_deref(), Some("old wall"));
}

#[test]
fn a_wall_with_a_flaw_still_seals_and_the_flaw_can_be_mended() {
    let sound = room("", "");
    let face = sound.lines().find(|line| line.starts_with('(')).unwrap();
    let degenerate = format!("( 0 0 0 ) ( 0 0 0 ) ( 0 0 0 ) {STONE} 0 0 0 1 1 0 0 0\n{face}");
    let not_a_number = face.replace(&format!("{STONE} 0 "), &format!("{STONE} nan "));
    for (flawed, code) in [(degenerate, "degenerate-face"), (not_a_number, "bad-number")] {
        let checked = check(&sound.replacen(face, &flawed, 1));
        assert_eq!(checked.codes(), [code]);
        assert_eq!(checked.fixed(code).codes(), [""; 0]);
    }
}
