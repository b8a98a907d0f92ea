//! The words of a command line, and reading them as values.

use std::collections::VecDeque;

use glam::DVec3;
use jamb_document::edit::Outcome;
use jamb_geometry::Axis;

/// Splits at spaces. Single or double quotes keep a word together, a backslash is a plain
/// character, and a `#` that starts a word starts a comment.
pub fn split_words(line: &str) -> Outcome<Vec<String>> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() && !rest.starts_with('#') {
        let (word, after) = match rest.chars().next() {
            Some(quote @ ('"' | '\'')) => unquote(&rest[1..], quote)?,
            _ => {
                let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
                (word.to_owned(), after)
            }
        };
        words.push(word);
        rest = after.trim_start();
    }
    Ok(words)
}

/// The word up to its closing quote, and what follows. A doubled quote stands for itself.
fn unquote(mut rest: &str, quote: char) -> Outcome<(String, &str)> {
    let mut word = String::new();
    loop {
        let (part, after) = rest.split_once(quote).ok_or("a quote is not closed")?;
        word.push_str(part);
        let Some(more) = after.strip_prefix(quote) else { return Ok((word, after)) };
        word.push(quote);
        rest = more;
    }
}

/// A word as [`split_words`] would read it back.
pub fn quote(word: &str) -> String {
    if word.is_empty() || word.starts_with(['#', '\'', '"']) || word.contains(char::is_whitespace) {
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        word.to_owned()
    }
}

/// A finite number, with a decimal point or a decimal comma.
pub fn parse_number(text: &str) -> Option<f64> {
    text.trim().replacen(',', ".", 1).parse().ok().filter(|number: &f64| number.is_finite())
}

/// The words after a command's name. Each reader takes some from the front.
#[derive(Default)]
pub struct Arguments {
    words: VecDeque<String>,
    /// The whole form of the command, for messages.
    usage: String,
}

impl Arguments {
    pub(crate) fn new(words: impl IntoIterator<Item = String>, usage: String) -> Self {
        Self { words: words.into_iter().collect(), usage }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn word(&mut self) -> Outcome<String> {
        self.words
            .pop_front()
            .ok_or_else(|| format!("too few arguments; write `{}`", self.usage).into())
    }

    pub fn optional_word(&mut self) -> Option<String> {
        self.words.pop_front()
    }

    /// All the words that are left, of which there must be one, with a space between each.
    pub fn rest(&mut self) -> Outcome<String> {
        let first = self.word()?;
        Ok(self.words.drain(..).fold(first, |text, word| format!("{text} {word}")))
    }

    /// Takes the next word if it is this one.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        self.words.pop_front_if(|word| word.eq_ignore_ascii_case(keyword)).is_some()
    }

    /// Whether the next word is a number.
    pub fn has_number(&self) -> bool {
        self.words.front().is_some_and(|word| parse_number(word).is_some())
    }

    pub fn number(&mut self) -> Outcome<f64> {
        let word = self.word()?;
        parse_number(&word)
            .ok_or_else(|| format!("`{word}` is not a number; write `{}`", self.usage).into())
    }

    /// A whole number from 0.
    pub fn count(&mut self) -> Outcome<usize> {
        let word = self.word()?;
        word.parse().map_err(|_| {
            format!("`{word}` is not a whole number from 0; write `{}`", self.usage).into()
        })
    }

    /// The next word as `on` or `off`; `None` without one, which stands for the opposite of now.
    pub fn switch(&mut self) -> Option<bool> {
        self.choice([("on", true), ("off", false)])
    }

    /// Takes the next word if it is one of these, and returns what it stands for.
    pub fn choice<T>(&mut self, choices: impl IntoIterator<Item = (&'static str, T)>) -> Option<T> {
        choices.into_iter().find(|(word, _)| self.keyword(word)).map(|(_, value)| value)
    }

    /// Reads with `read` unless no words are left.
    pub fn optional<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        if self.is_empty() { Ok(None) } else { read(self).map(Some) }
    }

    /// All the words that are left, three to a point.
    pub fn vectors(&mut self) -> Outcome<Vec<DVec3>> {
        let mut vectors = Vec::new();
        while !self.is_empty() {
            vectors.push(self.vector()?);
        }
        Ok(vectors)
    }

    pub fn vector(&mut self) -> Outcome<DVec3> {
        Ok(DVec3::new(self.number()?, self.number()?, self.number()?))
    }

    pub fn axis(&mut self) -> Outcome<Axis> {
        Ok(self.word()?.parse::<Axis>()?)
    }

    /// The point after an optional `about`.
    pub fn about(&mut self) -> Outcome<Option<DVec3>> {
        self.keyword("about").then(|| self.vector()).transpose()
    }

    /// Refuses any word that is left.
    pub fn end(&mut self) -> Outcome {
        self.words.front().map_or(Ok(()), |word| {
            Err(format!("`{word}` is one word too many; write `{}`", self.usage).into())
        })
    }
}
