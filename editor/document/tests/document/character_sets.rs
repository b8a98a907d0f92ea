//! Bytes that are not UTF-8: they outlast every edit, and never mix with typed text in one value.

use jamb_document::edit::{self, Edit};
use jamb_document::*;

use crate::fixtures::*;

const GOLD: &[u8] = b"\"message\" \"\xC7\xEF\xEC\xE4 key\"\n";

fn with_glyphs() -> State {
    let start = b"// caf\xE9\n{\n\"classname\" \"worldspawn\"\n}\n{\n\"classname\" \"light\"\n";
    let document = Document::from_bytes([start, GOLD, b"}\n"].concat()).unwrap();
    State { selection: Selection::all(&document), document }
}

fn count(state: &State, wanted: &[u8]) -> usize {
    state.document.to_bytes().windows(wanted.len()).filter(|&it| it == wanted).count()
}

#[test]
fn glyphs_outlast_duplicating_and_the_clipboard() {
    let after = edited(&game("quake"), &with_glyphs(), |edit| {
        edit::duplicate(edit)?;
        let copied = edit::copy(edit)?.to_text();
        edit::paste(edit, &Document::from_text(copied).unwrap())
    });
    assert_eq!((count(&after, GOLD), count(&after, b"// caf\xE9\n")), (3, 1));
}

#[test]
fn a_typed_value_is_all_utf8_and_the_rest_of_the_file_keeps_its_bytes() {
    let after = edited(&game("quake"), &with_glyphs(), |edit| edit::set_key(edit, "a", "Zażółć"));
    assert_eq!((count(&after, "\"Zażółć\"".as_bytes()), count(&after, GOLD)), (1, 1));
}

#[test]
fn a_value_with_glyphs_takes_more_ascii_and_nothing_else() {
    let (game, state) = (game("quake"), with_glyphs());
    let old = state.document[entity(&state.document, 1)].get("message").unwrap();
    let after = edited(&game, &state, |edit| edit::set_key(edit, "message", &format!("{old}s")));
    assert_eq!(count(&after, b"\"\xC7\xEF\xEC\xE4 keys\""), 1);

    let refusal = |value: &str| edit::set_key(&mut Edit::new(&game, &state), "message", value);
    assert_eq!(refusal(&format!("{old}ż")), Err(InvalidText::TwoCharacterSets.into()));
    assert_eq!(refusal("caf\u{FFFD}"), Err(InvalidText::Unreadable.into()));
}
