//! Text as people save it: encodings, line ends, and places to point at in a message.

mod stored;

use std::fmt;

pub use stored::{Encoding, Stored, is_kept_byte};

/// Reads UTF-8, or the UTF-16 that a byte order mark names. Other bytes become U+FFFD.
///
/// For a file that will be written again, see [`Stored`].
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// The first line end in `text`: LF, CRLF or CR. LF when there is none.
pub fn line_end_of(text: &str) -> &'static str {
    match memchr::memchr2(b'\n', b'\r', text.as_bytes()).map(|at| &text.as_bytes()[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}

/// The text with LF for every CRLF and lone CR.
pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// How many lines end in `text`. LF, CRLF and a lone CR each end one.
pub fn count_line_ends(text: &[u8]) -> usize {
    let lone_returns =
        memchr::memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n')).count();
    memchr::memchr_iter(b'\n', text).count() + lone_returns
}

/// Something wrong at a place in a text file. Whoever knows the file's name adds it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Counts from 1.
    pub line: usize,
    /// Counts characters from 1.
    pub column: usize,
    pub message: String,
}

impl Diagnostic {
    /// Points at a byte offset. This scans the text before it, so cap how many a file may get.
    pub fn at(text: &str, offset: usize, message: impl Into<String>) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind(['\n', '\r']).map_or(0, |at| at + 1);
        Self {
            line: count_line_ends(before.as_bytes()) + 1,
            column: before[line_start..].chars().count() + 1,
            message: message.into(),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for Diagnostic {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_count_every_kind_of_line_end() {
        let place = Diagnostic::at("a\nb\r\nc\rxé!", 10, "");
        assert_eq!((place.line, place.column), (4, 3));
    }
}
