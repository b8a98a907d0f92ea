//! Text from a file or a program, made fit to show.

/// Without escape sequences and other control characters, but for tabs and line feeds.
pub fn plain_text(text: &str) -> String {
    let stripped = anstream::adapter::strip_str(text).flat_map(str::chars);
    stripped.filter(|&it| matches!(it, '\t' | '\n') || !it.is_control()).collect()
}

/// With every character that would be unseen, or would move others, written as its code.
pub(crate) fn spelled_out(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '\\' | '\'' | '"' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}
