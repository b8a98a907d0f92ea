//! Cuts a shader or material file into `header { body }` blocks, recovering from lost braces.

use crate::text::{Diagnostic, count_line_ends};

const MAX_WARNINGS: usize = 20;
/// In one block. A token takes many times its length in memory.
const MAX_TOKENS: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Open,
    Close,
    Word,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub line: usize,
    pub offset: usize,
}

impl Token<'_> {
    /// Where it ends in the text that it is from, short of a closing quote.
    pub fn end(&self, text: &str) -> usize {
        self.offset + usize::from(text.as_bytes()[self.offset] == b'"') + self.text.len()
    }
}

pub(crate) struct Block<'a> {
    /// The word before the name, such as `table`, if any.
    pub keyword: Option<Token<'a>>,
    pub name: Token<'a>,
    /// Between the outer braces.
    pub body: Vec<Token<'a>>,
}

struct Tokens<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl Tokens<'_> {
    fn advance(&mut self, bytes: usize) {
        self.line += count_line_ends(&self.text.as_bytes()[self.offset..][..bytes]);
        self.offset += bytes;
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let rest = &self.text[self.offset..];
            let bytes = rest.as_bytes();
            let line_length = || memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
            let (length, token) = match bytes {
                [] => return None,
                [..=b' ', ..] => (bytes.iter().take_while(|&&byte| byte <= b' ').count(), None),
                [b'/', b'/', ..] => (line_length(), None),
                [b'/', b'*', ..] => (rest[2..].find("*/").map_or(rest.len(), |at| at + 4), None),
                [b'{', ..] => (1, Some((Kind::Open, "{"))),
                [b'}', ..] => (1, Some((Kind::Close, "}"))),
                [b'(' | b')' | b',', ..] => (1, Some((Kind::Word, &rest[..1]))),
                [b'"', quoted @ ..] => {
                    let end = memchr::memchr3(b'"', b'\n', b'\r', quoted).unwrap_or(quoted.len());
                    let closing = usize::from(quoted.get(end) == Some(&b'"'));
                    (1 + end + closing, Some((Kind::Word, &rest[1..1 + end])))
                }
                _ => {
                    let length = word_length(bytes);
                    (length, Some((Kind::Word, &rest[..length])))
                }
            };
            let (line, offset) = (self.line, self.offset);
            match token {
                Some((kind, text)) => {
                    self.offset += length;
                    return Some(Token { kind, text, line, offset });
                }
                None => self.advance(length),
            }
        }
    }
}

pub(crate) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    Tokens { text, offset: 0, line: 1 }
}

fn word_length(bytes: &[u8]) -> usize {
    let ends_word = |at: &usize| match bytes[*at..] {
        [..=b' ' | b'}' | b'(' | b')' | b',', ..] | [b'/', b'/' | b'*', ..] => true,
        // `textures/{fence` is one name.
        [b'{', ..] => bytes[at - 1] != b'/',
        _ => false,
    };
    (1..bytes.len()).find(ends_word).unwrap_or(bytes.len())
}

/// Calls `each` for every block, and returns what was wrong with the file's braces.
pub(crate) fn for_each<'a>(text: &'a str, mut each: impl FnMut(Block<'a>)) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut warn = |token: Token<'_>, message: &str| {
        if warnings.len() < MAX_WARNINGS {
            warnings.push(Diagnostic::at(text, token.offset, message));
        }
    };
    let unclosed = |block: &Block<'_>| format!("`{}` lacks a closing brace", block.name.text);
    let mut header: [Option<Token<'a>>; 2] = [None; 2];
    let mut open: Option<Block<'a>> = None;
    let mut depth = 0_usize;
    for token in tokens(text) {
        if token.kind == Kind::Open
            && let Some(mut block) = open.take_if(|block| ends_with_header(&block.body, depth))
        {
            header[1] = block.body.pop();
            warn(block.name, &unclosed(&block));
            each(block);
            depth = 0;
        }
        match (token.kind, depth) {
            (Kind::Word, 0) => header = [header[1], Some(token)],
            (Kind::Close, 0) => warn(token, "this `}` closes nothing"),
            (Kind::Open, 0) => {
                let [keyword, name] = std::mem::take(&mut header);
                open = name.map(|name| Block { keyword, name, body: Vec::with_capacity(64) });
                if open.is_none() {
                    warn(token, "this block has no name");
                }
                depth = 1;
            }
            (Kind::Close, 1) => {
                open.take().into_iter().for_each(&mut each);
                depth = 0;
            }
            (kind, _) => {
                depth = depth + usize::from(kind == Kind::Open) - usize::from(kind == Kind::Close);
                if let Some(block) = open.take_if(|block| block.body.len() == MAX_TOKENS) {
                    warn(block.name, &format!("this block has over {MAX_TOKENS} words; skipped"));
                }
                if let Some(block) = &mut open {
                    block.body.push(token);
                }
            }
        }
    }
    if let Some(block) = open {
        warn(block.name, &unclosed(&block));
        each(block);
    } else if let Some(word) = header[1] {
        warn(word, &format!("`{}` is not followed by a block", word.text));
    }
    warnings
}

/// Whether the `{` after `body` starts the next declaration rather than a stage. Stages do not
/// nest, and no directive begins with a path.
fn ends_with_header(body: &[Token<'_>], depth: usize) -> bool {
    let [.., before, last] = body else { return false };
    let takes_path = || {
        let word = before.text.to_ascii_lowercase();
        word == "qer_editorimage" || (word.ends_with("map") && word != "nolightmap")
    };
    let starts_line = before.line < last.line || before.text.eq_ignore_ascii_case("material");
    last.kind == Kind::Word
        && starts_line
        && (depth > 1 || (last.text.contains('/') && !takes_path()))
}

/// The runs of words between a body's braces, each with whether it is a stage.
pub(crate) fn sections<'a, 'b>(
    body: &'b [Token<'a>],
) -> impl Iterator<Item = (bool, &'b [Token<'a>])> {
    body.chunk_by(|_, next| next.kind == Kind::Word).map(|run| match run[0].kind {
        Kind::Word => (false, run),
        brace => (brace == Kind::Open, &run[1..]),
    })
}

/// Each word in lower case, with the words after it.
pub(crate) fn keywords<'a>(
    words: &'a [Token<'a>],
) -> impl Iterator<Item = (String, &'a [Token<'a>])> {
    words.iter().enumerate().map(|(at, word)| (word.text.to_ascii_lowercase(), &words[at + 1..]))
}

/// The first name in an image program such as `addnormals(a, heightmap(b, 4))`.
pub(crate) fn first_image(mut program: &[Token<'_>]) -> Option<String> {
    const MAX_NESTING: usize = 16;
    for _ in 0..MAX_NESTING {
        match program {
            [_, bracket, inner @ ..] if bracket.text == "(" => program = inner,
            _ => break,
        }
    }
    program.first().map(|name| name.text.to_owned())
}
