//! Keys and sentences.

use egui::Key;

/// Whether a key was pressed in this frame. No one else will then see it.
pub fn take_key(ctx: &egui::Context, key: Key) -> bool {
    ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, key))
}

/// Refusals are written to follow a colon; on their own they start with a capital, unless their
/// first word is a name such as `func_door` or `hall.map`.
pub fn sentence(text: &str) -> String {
    let first_word = text.split([' ', ',']).next().unwrap_or_default();
    let mut sentence = text.to_owned();
    if !first_word.is_empty() && first_word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        sentence[..1].make_ascii_uppercase();
    }
    sentence
}
