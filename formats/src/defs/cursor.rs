//! Steps through text that has `//` comments, quoted strings and brackets.

/// A place in a text. Every step first skips blanks and comments.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    /// Reads `text[at..]`; offsets count from the start of `text`.
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    /// Where the next token starts.
    pub fn offset(&mut self) -> usize {
        self.rest();
        self.at
    }

    /// The text from the next token on.
    pub fn rest(&mut self) -> &'a str {
        loop {
            let rest = self.text[self.at..].trim_start();
            self.at = self.text.len() - rest.len();
            let comment_length = match rest.as_bytes() {
                [b'/', b'/', ..] => rest.find('\n'),
                [b'/', b'*', ..] => rest[2..].find("*/").map(|end| end + 4),
                _ => return rest,
            };
            self.at += comment_length.unwrap_or(rest.len());
        }
    }

    /// What is left of the present line, blanks and comments included.
    pub fn line(&self) -> &'a str {
        // Callers ask once a token, which must not cost the whole of a file that is one line.
        const LOOKAHEAD_BYTES: usize = 2048;
        let end = self.text.floor_char_boundary(self.at + LOOKAHEAD_BYTES);
        self.text[self.at..end].split('\n').next().unwrap_or_default()
    }

    pub fn skip_line(&mut self) {
        self.at += self.text[self.at..].find('\n').unwrap_or(self.text.len() - self.at);
    }

    pub fn peek(&mut self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.at += wanted.len_utf8();
        }
        found
    }

    pub fn eat_text(&mut self, wanted: &str) -> bool {
        let found = self.rest().starts_with(wanted);
        if found {
            self.at += wanted.len();
        }
        found
    }

    /// A run of characters up to a blank, a quote, a comment or one of `stops`.
    pub fn word(&mut self, stops: &str) -> Option<&'a str> {
        let rest = self.rest();
        let ends = |&(at, c): &(usize, char)| {
            c.is_whitespace() || c == '"' || stops.contains(c) || rest[at..].starts_with("//")
        };
        let length = rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at);
        self.at += length;
        (length > 0).then(|| &rest[..length])
    }

    /// The inside of a quoted string. Stays put if there is none, or it is not closed.
    pub fn string(&mut self) -> Option<&'a str> {
        let inside = self.rest().strip_prefix('"')?;
        // A path may end in a backslash, so `\"` closes the string where a string could end.
        let closes = |&at: &usize| {
            let after = inside[at + 1..].trim_start_matches([' ', '\t']);
            !inside[..at].ends_with('\\') || after.starts_with(['\n', ':']) || after.is_empty()
        };
        let closing = memchr::memchr_iter(b'"', inside.as_bytes()).find(closes);
        let length = closing.or_else(|| inside.rfind('"'))?;
        self.at += length + 2;
        Some(&inside[..length])
    }

    /// Steps over one string, or else one character. False at the end of the text.
    pub fn skip_token(&mut self) -> bool {
        self.string().is_some() || self.peek().is_some_and(|next| self.eat(next))
    }

    /// The inside of the brackets that open here. If they never close, the text is used up.
    pub fn bracketed(&mut self, open: char, close: char) -> Option<&'a str> {
        if !self.eat(open) {
            return None;
        }
        let (start, mut depth) = (self.at, 1);
        while depth > 0 {
            if self.eat(open) {
                depth += 1;
            } else if self.eat(close) {
                depth -= 1;
            } else if !self.skip_token() {
                return None;
            }
        }
        Some(&self.text[start..self.at - 1])
    }
}

/// Cuts `text` before each line that `starts_section`, so that damage cannot spread past it.
pub fn sections(text: &str, starts_section: impl Fn(&str) -> bool) -> Vec<Cursor<'_>> {
    let mut cursors = Vec::new();
    let (mut start, mut end) = (0, 0);
    for line in text.split_inclusive('\n') {
        if starts_section(line.trim_start()) {
            cursors.push(Cursor::new(&text[..end], start));
            start = end;
        }
        end += line.len();
    }
    cursors.push(Cursor::new(text, start));
    cursors
}

/// `text` with the inside of every `/* */` comment blanked, and every offset unchanged.
pub fn without_block_comments(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = rest.find(['"', '/']) {
        plain.push_str(&rest[..at]);
        rest = &rest[at..];
        let (length, is_comment) = match rest.as_bytes() {
            [b'/', b'*', ..] => (rest[2..].find("*/").map(|end| end + 4), true),
            [b'/', b'/', ..] => (rest.find('\n'), false),
            [b'"', ..] => (rest[1..].find(['"', '\n']).map(|end| end + 2), false),
            _ => (Some(1), false),
        };
        let (piece, after) = rest.split_at(length.unwrap_or(rest.len()));
        if is_comment {
            plain.extend(piece.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        } else {
            plain.push_str(piece);
        }
        rest = after;
    }
    plain + rest
}
