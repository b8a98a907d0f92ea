//! Cuts a shader's words into directives.

use crate::material::blocks::Token;

/// One line: a keyword and its arguments.
pub(super) struct Directive<'a>(pub &'a [Token<'a>]);

impl<'a> Directive<'a> {
    /// The keyword is word 0. A missing word is empty.
    pub fn word(&self, index: usize) -> &'a str {
        self.0.get(index).map_or("", |token| token.text)
    }

    pub fn lower(&self, index: usize) -> String {
        self.word(index).to_ascii_lowercase()
    }

    /// The numbers from word `start` on, without brackets. As in the game, junk and missing ones are 0.
    pub fn numbers<const N: usize>(&self, start: usize) -> [f32; N] {
        let words = self.0.iter().skip(start).map(|token| token.text);
        let mut numbers = words.filter(|word| !matches!(*word, "(" | ")" | ",")).map(|word| {
            let number = fast_float2::parse_partial::<f32, _>(word).map_or(0.0, |(it, _)| it);
            if number.is_finite() { number } else { 0.0 }
        });
        std::array::from_fn(|_| numbers.next().unwrap_or(0.0))
    }

    /// `$lightmap`, `*white` and `-` name no file.
    pub fn path(&self, index: usize) -> Option<String> {
        let word = self.word(index);
        (!matches!(word, "" | "-") && !word.starts_with(['$', '*'])).then(|| word.to_owned())
    }
}

/// Directives end with their line, but the engine also takes the usual ones side by side.
pub(super) fn directives<'a>(words: &'a [Token<'a>]) -> impl Iterator<Item = Directive<'a>> {
    const RUN_ON: [&str; 10] = [
        "surfaceparm",
        "cull",
        "blendfunc",
        "alphafunc",
        "tcgen",
        "alphagen",
        "rgbgen",
        "tcmod",
        "depthwrite",
        "depthfunc",
    ];
    let runs_on = |word: &str| RUN_ON.iter().any(|keyword| word.eq_ignore_ascii_case(keyword));
    words.chunk_by(move |word, next| word.line == next.line && !runs_on(next.text)).map(Directive)
}
