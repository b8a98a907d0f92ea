//! Damaged text, and text that a compiler would misread.

use crate::fixture::*;

#[test]
fn an_invalid_brush_is_named_by_line_and_number_and_can_be_deleted() {
    let checked = check(&room(&brush([0, 0, 64, 32, 32, 0], STONE), ""));
    let place = &checked.the("invalid-brush").place;
    assert_eq!((place.line, place.entity, place.brush), (Some(51), Some(0), Some(6)));
    assert_eq!(checked.fixed("invalid-brush").codes(), [""; 0]);
}
