//! Text that can be written back to the very bytes it was read from.
//!
//! Quake's glyphs and the old 8-bit sets are not UTF-8, and a save must not lose them. Nothing
//! guesses what such a byte means: it rides along in the text as a private-use character.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE};

use super::Diagnostic;

/// A kept byte is this code point plus its value.
const KEPT_BYTES: u32 = 0x10_FF00;

/// Whether the character holds the place of a byte that is not UTF-8.
pub fn is_kept_byte(character: char) -> bool {
    u32::from(character) >= KEPT_BYTES
}

/// A file's text, and how to encode it again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stored {
    pub text: String,
    pub encoding: Encoding,
}

impl Stored {
    /// Fails only for damaged UTF-16, which could not be written back.
    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (text, charset, is_lossy) = UTF_8.decode(bytes);
        let has_byte_order_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
        let encoding = Encoding { charset, has_byte_order_mark };
        if encoding.is_utf16() && is_lossy {
            let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
            return Err(Diagnostic::at(&text, at, "this UTF-16 text is damaged or cut short"));
        }
        let text = if encoding.is_utf16() || text.is_ascii() {
            text.into_owned()
        } else {
            with_kept_bytes(&text, &bytes[encoding.byte_order_mark().len()..])
        };
        Ok(Self { text, encoding })
    }

    /// As [`Self::read`], without a copy of a file that is plain ASCII.
    pub fn take(bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        match String::from_utf8(bytes) {
            Ok(text) if text.is_ascii() => Ok(Self { text, encoding: Encoding::default() }),
            Ok(text) => Self::read(text.as_bytes()),
            Err(error) => Self::read(error.as_bytes()),
        }
    }
}

/// Walks decoded text beside its bytes, and keeps those that saving would otherwise change.
fn with_kept_bytes(text: &str, mut bytes: &[u8]) -> String {
    let mut kept = String::with_capacity(text.len());
    for character in text.chars() {
        let is_replacement =
            character == char::REPLACEMENT_CHARACTER && !bytes.starts_with("\u{FFFD}".as_bytes());
        let length = if is_replacement {
            bytes.utf8_chunks().next().map_or(0, |chunk| chunk.invalid().len())
        } else {
            character.len_utf8()
        };
        let (own, rest) = bytes.split_at(length);
        if is_replacement || is_kept_byte(character) {
            kept.extend(
                own.iter().filter_map(|&byte| char::from_u32(KEPT_BYTES + u32::from(byte))),
            );
        } else {
            kept.push(character);
        }
        bytes = rest;
    }
    kept
}

/// How a text file was stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    charset: &'static encoding_rs::Encoding,
    has_byte_order_mark: bool,
}

/// UTF-8 with no mark in front, which is also what compilers read.
impl Default for Encoding {
    fn default() -> Self {
        Self { charset: UTF_8, has_byte_order_mark: false }
    }
}

impl Encoding {
    /// True when compilers cannot read the file as it is stored.
    pub fn is_utf16(self) -> bool {
        self.charset != UTF_8
    }

    /// The bytes that a file starts with, before any text.
    pub fn byte_order_mark(self) -> Cow<'static, [u8]> {
        self.encode(if self.has_byte_order_mark { "\u{FEFF}" } else { "" })
    }

    /// Encodes a piece of text, without the byte order mark.
    pub fn encode(self, text: &str) -> Cow<'_, [u8]> {
        if self.is_utf16() {
            // `encoding_rs` has no encoder for UTF-16.
            let to_bytes =
                if self.charset == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
            return text.encode_utf16().flat_map(to_bytes).collect();
        }
        if text.is_ascii() {
            return Cow::Borrowed(text.as_bytes());
        }
        let mut bytes = Vec::with_capacity(text.len());
        for character in text.chars() {
            if is_kept_byte(character) {
                bytes.push((u32::from(character) - KEPT_BYTES) as u8);
            } else {
                bytes.extend(character.encode_utf8(&mut [0; 4]).bytes());
            }
        }
        Cow::Owned(bytes)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn written(Stored { text, encoding }: &Stored) -> Vec<u8> {
        [encoding.byte_order_mark(), encoding.encode(text)].concat()
    }

    #[test]
    fn every_unicode_form_reads_the_same_and_writes_back_its_bytes() {
        let saved: [&[u8]; 4] = [
            b"ab\xC3\xA9",
            b"\xEF\xBB\xBFab\xC3\xA9",
            b"\xFF\xFEa\0b\0\xE9\0",
            b"\xFE\xFF\0a\0b\0\xE9",
        ];
        for bytes in saved {
            let stored = Stored::read(bytes).unwrap();
            assert_eq!(stored.text, "abé");
            assert_eq!(written(&stored), bytes);
        }
    }

    #[test]
    fn one_stray_byte_does_not_change_how_the_rest_is_read() {
        let text = Stored::read(b"caf\xC3\xA9 \xE9").unwrap().text;
        assert_eq!(text.strip_suffix(is_kept_byte), Some("café "));
    }

    #[test]
    fn utf16_that_is_cut_short_is_refused_with_its_line() {
        assert_eq!(Stored::read(b"\xFF\xFEa\0\n\0b").unwrap_err().line, 2);
    }

    proptest! {
        #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_bytes_are_written_back(pieces in prop::collection::vec(prop::sample::select(vec![
            &b"a"[..], b"\xC3", b"\xA9", b"\xE2\x82", b"\xF4\x8F\xBF", b"\xED\xA0", b"\xFF",
            b"\xEF\xBF\xBD", b"\xEF\xBB\xBF",
        ]), 0..10)) {
            let bytes = pieces.concat();
            prop_assert_eq!(written(&Stored::take(bytes.clone()).unwrap()), bytes);
        }
    }
}
