//! Text as people save it: encodings, line ends, and places to point at in a message.

use std::borrow::Cow;
use std::fmt;

/// How a text file was stored. Decoding and encoding again gives the same bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding {
    charset: Charset,
    has_byte_order_mark: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Charset {
    #[default]
    Utf8,
    /// Stands for every 8-bit set, Quake's own glyphs included: one byte is one character.
    Latin1,
    Utf16 {
        big_endian: bool,
    },
}

impl Encoding {
    /// True when compilers cannot read the file as it is stored.
    pub fn is_utf16(self) -> bool {
        matches!(self.charset, Charset::Utf16 { .. })
    }

    /// The same character set, as a compiler reads it: bytes, with no mark in front.
    pub fn for_compilers(self) -> Self {
        let charset = if self.is_utf16() { Charset::Utf8 } else { self.charset };
        Self { charset, has_byte_order_mark: false }
    }

    /// The bytes that a file starts with, before any text.
    pub fn byte_order_mark(self) -> &'static [u8] {
        match (self.has_byte_order_mark, self.charset) {
            (false, _) => b"",
            (true, Charset::Utf16 { big_endian: true }) => b"\xFE\xFF",
            (true, Charset::Utf16 { big_endian: false }) => b"\xFF\xFE",
            (true, _) => b"\xEF\xBB\xBF",
        }
    }

    /// Encodes a piece of text, without the byte order mark.
    pub fn encode(self, text: &str) -> Cow<'_, [u8]> {
        match self.charset {
            Charset::Utf8 => Cow::Borrowed(text.as_bytes()),
            Charset::Latin1 if text.is_ascii() => Cow::Borrowed(text.as_bytes()),
            Charset::Latin1 => {
                let mut bytes = Vec::with_capacity(text.len());
                for character in text.chars() {
                    match u8::try_from(character) {
                        Ok(byte) => bytes.push(byte),
                        // Typed into an 8-bit file; UTF-8 at least loses nothing.
                        Err(_) => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
                    }
                }
                Cow::Owned(bytes)
            }
            Charset::Utf16 { big_endian } => {
                let to_bytes = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                text.encode_utf16().flat_map(to_bytes).collect()
            }
        }
    }
}

/// Decodes UTF-8 or UTF-16, and reads anything else as Latin-1, so it cannot fail.
pub fn decode(mut bytes: Vec<u8>) -> (String, Encoding) {
    if let Some(decoded) = decode_utf16(&bytes) {
        return decoded;
    }
    let has_byte_order_mark = bytes.starts_with(b"\xEF\xBB\xBF");
    if has_byte_order_mark {
        bytes.drain(..3);
    }
    let (text, charset) = match String::from_utf8(bytes) {
        Ok(text) => (text, Charset::Utf8),
        Err(error) => (error.as_bytes().iter().copied().map(char::from).collect(), Charset::Latin1),
    };
    (text, Encoding { charset, has_byte_order_mark })
}

fn decode_utf16(bytes: &[u8]) -> Option<(String, Encoding)> {
    // Junk at the start of 8-bit text can look like UTF-16, which has zeros all through.
    let has_many_zeros = || memchr::memchr_iter(0, bytes).count() * 8 >= bytes.len();
    let (big_endian, has_byte_order_mark) = match bytes {
        [0xFE, 0xFF, ..] => (true, true),
        [0xFF, 0xFE, ..] => (false, true),
        [0, 1..128, 0, 1..128, ..] if has_many_zeros() => (true, false),
        [1..128, 0, 1..128, 0, ..] if has_many_zeros() => (false, false),
        _ => return None,
    };
    let (pairs, []) = bytes[if has_byte_order_mark { 2 } else { 0 }..].as_chunks::<2>() else {
        return None;
    };
    let from_bytes = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let text = char::decode_utf16(pairs.iter().copied().map(from_bytes)).collect::<Result<_, _>>();
    Some((text.ok()?, Encoding { charset: Charset::Utf16 { big_endian }, has_byte_order_mark }))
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
    fn every_encoding_reads_the_same_and_writes_back_its_bytes() {
        let saved: [&[u8]; 6] = [
            b"ab\xC3\xA9",
            b"\xEF\xBB\xBFab\xC3\xA9",
            b"ab\xE9",
            b"\xFF\xFEa\0b\0\xE9\0",
            b"\xFE\xFF\0a\0b\0\xE9",
            b"a\0b\0\xE9\0",
        ];
        for bytes in saved {
            let (text, encoding) = decode(bytes.to_vec());
            assert_eq!(text, "abé");
            assert_eq!([encoding.byte_order_mark(), &encoding.encode(&text)].concat(), bytes);
        }
    }

    #[test]
    fn places_count_every_kind_of_line_end() {
        let place = Diagnostic::at("a\nb\r\nc\rxé!", 10, "");
        assert_eq!((place.line, place.column), (4, 3));
    }
}
