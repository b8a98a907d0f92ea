//! Patterns for the names of classes and materials.

use crate::files::file_name;

/// A pattern with no slash is tried on the last part of the name.
pub(crate) fn matches_material(pattern: &str, name: &str) -> bool {
    matches_glob(pattern, if pattern.contains('/') { name } else { file_name(name) })
}

/// TrenchBroom's patterns, in any letter case: `?` is a character, `*` any characters, `%` a digit
/// and `%*` any digits. A backslash makes the next character plain.
pub(crate) fn matches_glob(pattern: &str, text: &str) -> bool {
    let text = Vec::from_iter(text.chars());
    // Whether the pattern so far fits the first so many characters.
    let mut fits = vec![false; text.len() + 1];
    fits[0] = true;
    let mut pattern = pattern.chars().peekable();
    while let Some(sign) = pattern.next() {
        let plain = if sign == '\\' { pattern.next().unwrap_or(sign) } else { sign };
        let takes = |index: usize| match sign {
            '*' | '?' => true,
            '%' => text[index].is_ascii_digit(),
            _ => text[index].eq_ignore_ascii_case(&plain),
        };
        if sign == '*' || (sign == '%' && pattern.next_if_eq(&'*').is_some()) {
            for index in 0..text.len() {
                fits[index + 1] |= fits[index] && takes(index);
            }
        } else {
            for index in (0..text.len()).rev() {
                fits[index + 1] = fits[index] && takes(index);
            }
            fits[0] = false;
        }
    }
    fits[text.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_follow_trenchbroom() {
        for (pattern, fitting, other) in [
            ("trigger*", "TRIGGER_once", "a_trigger"),
            ("*water*", "e1/water", "wate"),
            ("hint?", "hints", "hint"),
            ("\\**", "*lava1", "lava1"),
            ("sky%", "sky4", "skyx"),
            ("sky%*x", "skyx", "sky1ax"),
            ("*a*b", "aXbab", "aXba"),
            ("", "", "a"),
        ] {
            assert!(matches_glob(pattern, fitting), "{pattern} {fitting}");
            assert!(!matches_glob(pattern, other), "{pattern} {other}");
        }
    }
}
