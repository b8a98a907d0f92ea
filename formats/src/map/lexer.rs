//! A cursor over map text. It has no token type, because what a word is depends on its place.

use std::ops::Range;

pub(super) struct Lexer<'a> {
    pub text: &'a str,
    pub at: usize,
}

pub(super) fn is_space(byte: u8) -> bool {
    byte <= b' '
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

fn ends_word(byte: u8) -> bool {
    is_space(byte) || matches!(byte, b'(' | b')' | b'{' | b'}' | b'[' | b']' | b'"' | b';' | b'/')
}

fn starts_line_comment(rest: &[u8]) -> bool {
    matches!(rest, [b'/', b'/', ..] | [b';' | b'#', ..])
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// The rest of this line, without its line end.
    pub fn rest_of_line(&self) -> &'a [u8] {
        let rest = self.rest();
        &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())]
    }

    fn skip_while(&mut self, keep_going: impl Fn(u8) -> bool) {
        let rest = self.rest();
        self.at += rest.iter().position(|&byte| !keep_going(byte)).unwrap_or(rest.len());
    }

    /// Skips space and comments, and returns the byte that follows.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        // Nearly every word of a map follows one space.
        let skipped = usize::from(self.rest().first() == Some(&b' '));
        match self.rest().get(skipped) {
            Some(&byte) if !is_space(byte) && !matches!(byte, b'/' | b';' | b'#') => {
                self.at += skipped;
                Some(byte)
            }
            _ => self.peek_past_comments(),
        }
    }

    fn peek_past_comments(&mut self) -> Option<u8> {
        loop {
            self.skip_while(is_space);
            match self.rest() {
                rest if starts_line_comment(rest) => self.at += self.rest_of_line().len(),
                [b'/', b'*', inside @ ..] => {
                    self.at +=
                        2 + memchr::memmem::find(inside, b"*/").map_or(inside.len(), |n| n + 2);
                }
                rest => return rest.first().copied(),
            }
        }
    }

    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    /// Takes the rest of the line if only a comment is on it, and returns the new position.
    ///
    /// This is what makes an item own whole lines, so removing it leaves no stray ones.
    pub fn finish_line(&mut self) -> usize {
        let start = self.at;
        self.skip_while(|byte| is_space(byte) && !is_line_end(byte));
        if starts_line_comment(self.rest()) {
            self.at += self.rest_of_line().len();
        }
        match self.rest() {
            [b'\r', b'\n', ..] => self.at += 2,
            [b'\r' | b'\n', ..] => self.at += 1,
            [] => {}
            _ => self.at = start,
        }
        self.at
    }

    /// A keyword or number: it ends at space, a bracket, a quote or a comment.
    pub fn word(&mut self) -> &'a str {
        self.peek();
        let start = self.at;
        self.skip_while(|byte| !ends_word(byte));
        &self.text[start..self.at]
    }

    /// A finite number, as a whole word. The cursor stays if there is none.
    pub fn number(&mut self) -> Option<f64> {
        let start = self.at;
        self.peek();
        let rest = self.rest();
        match fast_float2::parse_partial::<f64, _>(rest) {
            Ok((number, length))
                if number.is_finite() && rest.get(length).is_none_or(|&byte| ends_word(byte)) =>
            {
                self.at += length;
                Some(number)
            }
            _ => {
                self.at = start;
                None
            }
        }
    }

    /// Moves past what C libraries print for NaN or infinity, such as `-nan(ind)` or `1.#INF00`.
    pub fn eat_non_finite(&mut self) -> bool {
        self.peek();
        let rest = self.rest();
        let word = rest.split(|&byte| ends_word(byte)).next().unwrap_or_default();
        let unsigned = word.strip_prefix(b"-").or(word.strip_prefix(b"+")).unwrap_or(word);
        let is_non_finite = unsigned.starts_with(b"1.#")
            || fast_float2::parse::<f64, _>(word).is_ok_and(|number| !number.is_finite());
        if is_non_finite {
            self.at += word.len();
            let payloads = [&b"(ind)"[..], b"(snan)"];
            let payload = payloads.into_iter().find(|it| self.rest().starts_with(it));
            self.at += payload.map_or(0, <[u8]>::len);
        }
        is_non_finite
    }

    /// A material name, which may start with anything. Returns it and its range with any quotes.
    pub fn name(&mut self) -> (&'a str, Range<usize>) {
        self.skip_while(|byte| is_space(byte) && !is_line_end(byte));
        if self.rest().first().copied().is_some_and(is_line_end) || self.rest().starts_with(b"//") {
            self.peek();
        }
        let start = self.at;
        if self.rest().first() == Some(&b'"')
            && let Some(name) = self.quoted(false)
        {
            return (name, start..self.at);
        }
        self.skip_while(|byte| !is_space(byte));
        (&self.text[start..self.at], start..self.at)
    }

    /// The text between the quote under the cursor and its partner, with backslashes as written.
    /// Returns `None`, without moving, when the quote is not closed.
    pub fn quoted(&mut self, may_have_escapes: bool) -> Option<&'a str> {
        let start = self.at + 1;
        let mut after = Lexer { text: self.text, at: start };
        loop {
            after.at += memchr::memchr(b'"', after.rest())? + 1;
            let inside = &self.text[start..after.at - 1];
            if may_have_escapes && inside.ends_with('\\') && after.continues_a_string() {
                continue;
            }
            // A line break in a value is legal, but this "closing" quote opens the next key.
            let runs_into_a_word =
                after.rest().first().is_some_and(|&byte| !is_space(byte) && byte != b'}');
            if runs_into_a_word && inside.contains(['\n', '\r']) {
                return None;
            }
            self.at = after.at;
            return Some(inside);
        }
    }

    /// Whether the `\"` just passed is an escape, as some editors write, or a path's last backslash.
    fn continues_a_string(&self) -> bool {
        /// Keeps a file that is one long line from being scanned again for each backslash.
        const LOOK_AHEAD_BYTES: usize = 4096;
        let near = &self.rest()[..self.rest().len().min(LOOK_AHEAD_BYTES)];
        let line = &near[..memchr::memchr2(b'\n', b'\r', near).unwrap_or(near.len())];
        let quotes = memchr::memchr_iter(b'"', line).count();
        let next = line.trim_ascii_start();
        let another_pair_follows =
            next.len() < line.len() && next.starts_with(b"\"") && quotes >= 4;
        quotes > 0 && !another_pair_follows && !next.starts_with(b"}") && !next.starts_with(b"//")
    }

    /// What is under the cursor, for a message.
    pub fn describe_next(&mut self) -> String {
        if self.peek().is_none() {
            return "the end".to_owned();
        }
        let visible = self.text[self.at..].chars().take_while(|character| *character > ' ');
        format!("`{}`", visible.take(24).collect::<String>())
    }
}
