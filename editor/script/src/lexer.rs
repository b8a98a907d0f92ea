//! Splits one file into lexemes. It never fails: what is malformed becomes a lexeme that says why.

use std::ops::Range;

/// Longest first, so that the first match is the right one.
const PUNCTUATION: [&str; 52] = [
    ">>=", "<<=", "...", "##", "&&", "||", ">=", "<=", "==", "!=", "*=", "/=", "%=", "+=", "-=",
    "++", "--", "&=", "|=", "^=", ">>", "<<", "->", "::", ".*", "*", "/", "%", "+", "-", "=", "&",
    "|", "^", "~", "!", ">", "<", ".", ",", ";", ":", "?", "(", ")", "{", "}", "[", "]", "\\", "#",
    "$",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Name,
    Number(f32),
    /// Between double quotes.
    Text,
    /// Between single quotes.
    Vector,
    Punctuation,
    Comment,
    Invalid(&'static str),
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Lexeme {
    pub kind: Kind,
    pub bytes: Range<usize>,
    pub line: u32,
    /// True when only blanks and comments lie between a line end and this.
    pub starts_line: bool,
}

/// A position in a text, which the caller keeps.
#[derive(Clone, Debug)]
pub(crate) struct Lexer {
    offset: usize,
    line: u32,
    is_at_line_start: bool,
}

impl Lexer {
    pub fn new() -> Self {
        Self { offset: 0, line: 1, is_at_line_start: true }
    }

    pub fn next(&mut self, text: &str) -> Lexeme {
        let blanks =
            text.as_bytes()[self.offset..].iter().take_while(|byte| **byte <= b' ').count();
        self.skip(text, blanks);
        let (start, line, starts_line) = (self.offset, self.line, self.is_at_line_start);
        let (kind, length) = scan(&text[start..]);
        self.skip(text, length);
        if kind != Kind::Comment {
            self.is_at_line_start = false;
        }
        Lexeme { kind, bytes: start..start + length, line, starts_line }
    }

    fn skip(&mut self, text: &str, length: usize) {
        let skipped = &text.as_bytes()[self.offset..self.offset + length];
        let line_ends = skipped.iter().filter(|byte| **byte == b'\n').count();
        self.line += line_ends as u32;
        self.is_at_line_start |= line_ends > 0;
        self.offset += length;
    }
}

/// The kind and byte length of the lexeme that `rest` starts with.
fn scan(rest: &str) -> (Kind, usize) {
    let bytes = rest.as_bytes();
    match bytes {
        [] => (Kind::End, 0),
        [b'/', b'/', ..] => (Kind::Comment, rest.find('\n').unwrap_or(rest.len())),
        [b'/', b'*', ..] => (Kind::Comment, rest[2..].find("*/").map_or(rest.len(), |at| at + 4)),
        [b'"', ..] => quoted(bytes, Kind::Text),
        [b'\'', ..] => quoted(bytes, Kind::Vector),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number(rest),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (
            Kind::Name,
            bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count(),
        ),
        // The game compares signed characters, so everything outside ASCII passes for a blank.
        [0x80..=0xFF, ..] => {
            (Kind::Comment, bytes.iter().take_while(|byte| !byte.is_ascii()).count())
        }
        _ => match PUNCTUATION
            .iter()
            .find(|mark| mark.as_bytes()[0] == bytes[0] && rest.starts_with(**mark))
        {
            Some(mark) => (Kind::Punctuation, mark.len()),
            None => (Kind::Invalid("unknown punctuation"), 1),
        },
    }
}

fn quoted(bytes: &[u8], kind: Kind) -> (Kind, usize) {
    let mut at = 1;
    loop {
        match bytes[at..] {
            [] => return (Kind::Invalid("missing trailing quote"), at),
            [b'\n', ..] => return (Kind::Invalid("newline inside string"), at),
            [b'\\', escaped, ..] if escaped != b'\n' => at += 2,
            [byte, ..] if byte == bytes[0] => return (kind, at + 1),
            _ => at += 1,
        }
    }
}

fn number(rest: &str) -> (Kind, usize) {
    let bytes = rest.as_bytes();
    let run = |from: usize, accepts: &dyn Fn(u8) -> bool| {
        from + bytes[from..].iter().take_while(|byte| accepts(**byte)).count()
    };
    let digits = |from: usize, radix: u32| run(from, &|byte| char::from(byte).is_digit(radix));
    let integer = |from: usize, radix: u32| {
        let end = digits(from, radix);
        let value = (rest[from..end].chars().filter_map(|digit| digit.to_digit(radix)))
            .fold(0.0, |value, digit| value * f64::from(radix) + f64::from(digit));
        (Kind::Number(value as f32), run(end, &|byte| b"uUlL".contains(&byte)).min(end + 2))
    };
    match bytes {
        [b'0', b'x' | b'X', ..] => return integer(2, 16),
        [b'0', b'b' | b'B', ..] => return integer(2, 2),
        [b'0', second, ..] if *second != b'.' => return integer(1, 8),
        _ => {}
    }
    let whole = digits(0, 10);
    let mut end = if bytes.get(whole) == Some(&b'.') { digits(whole + 1, 10) } else { whole };
    match bytes[end..] {
        [b'e', b'+' | b'-', ..] => end = digits(end + 2, 10),
        [b'e', ..] => end = digits(end + 1, 10),
        _ if end == whole => return integer(0, 10),
        _ => {}
    }
    let value = fast_float2::parse_partial::<f64, _>(&rest[..end]).map_or(0.0, |(value, _)| value);
    (
        Kind::Number(value as f32),
        end + usize::from(matches!(bytes.get(end), Some(b'f' | b'F' | b'l' | b'L'))),
    )
}

/// The value of a string literal's inside, or `None` if it holds an escape that the game lacks.
pub(crate) fn unescape(inside: &str) -> Option<String> {
    let mut text = String::with_capacity(inside.len());
    let mut characters = inside.chars().peekable();
    while let Some(character) = characters.next() {
        if character != '\\' {
            text.push(character);
            continue;
        }
        // Unlike in C, a numeric escape is decimal.
        let radix = if characters.next_if_eq(&'x').is_some() { 16 } else { 10 };
        let mut code = None;
        while let Some(digit) = characters.peek().and_then(|next| next.to_digit(radix)) {
            code = Some((code.unwrap_or(0) * radix + digit).min(0xFF));
            characters.next();
        }
        text.push(match code {
            Some(0) => break,
            Some(code) => char::from(code as u8),
            None => match characters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'v' => '\x0B',
                'b' => '\x08',
                'f' => '\x0C',
                'a' => '\x07',
                same @ ('\\' | '\'' | '"' | '?') => same,
                _ => return None,
            },
        });
    }
    Some(text)
}

/// The three numbers of a vector literal's inside. The game ignores whatever follows them.
pub(crate) fn vector_components(inside: &str) -> Option<[f32; 3]> {
    let mut lexer = Lexer::new();
    let mut component = || {
        let first = lexer.next(inside);
        let (sign, lexeme) = if &inside[first.bytes.clone()] == "-" {
            (-1.0, lexer.next(inside))
        } else {
            (1.0, first)
        };
        if let Kind::Number(number) = lexeme.kind { Some(sign * number) } else { None }
    };
    Some([component()?, component()?, component()?])
}
