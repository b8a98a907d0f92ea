//! Small controls that know nothing of maps or commands, each with a name for screen readers.

mod buttons;
mod fields;
pub mod menu;
mod text;

pub use buttons::{dialog_buttons, icon_button, list_row, primary_button, section, square_button};
pub use fields::{
    bar_with_search, field_id, focus_and_select, leave_field, search_field, text_field,
    to_thousandths, typed_text,
};
pub use text::{sentence, take_key};
