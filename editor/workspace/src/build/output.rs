//! Makes sense of what q3map2 and ericw-tools print. They exit with 0 on a leak, and q3map2 on a
//! truncated map too, so their words are the only verdict.

use super::Event;

/// A longer line is cut into several.
const MAX_LINE_BYTES: usize = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Plain,
    Warning,
    Leak,
    /// The map ended in the middle of an entity, and the compiler went on without the rest.
    Truncated,
    Error,
}

/// One line of a compiler's output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    pub kind: LineKind,
    /// The entity that it names, counted from 0 in the exported map.
    pub entity: Option<usize>,
    /// The brush or patch that it names, counted from 0 within that entity.
    pub brush: Option<usize>,
}

/// Turns a stream of bytes into lines and progress.
#[derive(Default)]
pub(super) struct OutputReader {
    partial: Vec<u8>,
    follows_error_banner: bool,
    percent: Option<u8>,
}

impl OutputReader {
    pub fn read(&mut self, bytes: &[u8], emit: &mut impl FnMut(Event)) {
        for &byte in bytes {
            if matches!(byte, b'\n' | b'\r') || self.partial.len() == MAX_LINE_BYTES {
                self.end_line(emit);
            }
            if !matches!(byte, b'\n' | b'\r') {
                self.partial.push(byte);
            }
        }
        // Progress arrives with no line end.
        self.note_progress(&plain_text(&self.partial), emit);
    }

    pub fn end_line(&mut self, emit: &mut impl FnMut(Event)) {
        let text = plain_text(&std::mem::take(&mut self.partial));
        self.note_progress(&text, emit);
        // ericw-tools redraws one line for each percent.
        if text.is_empty() || bracketed_percent(&text).is_some_and(|percent| percent < 100) {
            return;
        }
        let is_banner = text.contains("** ERROR **");
        let kind =
            if is_banner || self.follows_error_banner { LineKind::Error } else { kind_of(&text) };
        self.follows_error_banner = is_banner;
        let entity = number_after(&text, "Entity ");
        // In a leak, q3map2's brush number means nothing.
        let brush = entity.and(number_after(&text, "Brush ")).filter(|_| kind != LineKind::Leak);
        emit(Event::Line(Line { text, kind, entity, brush }));
    }

    fn note_progress(&mut self, text: &str, emit: &mut impl FnMut(Event)) {
        if let Some(percent) = dotted_percent(text).or_else(|| bracketed_percent(text))
            && self.percent.replace(percent) != Some(percent)
        {
            emit(Event::Progress { percent });
        }
    }
}

/// Without colour codes, control characters and trailing blanks.
fn plain_text(bytes: &[u8]) -> String {
    let text = jamb_formats::text::decode(bytes);
    let mut pieces = text.split("\x1B[");
    let first = pieces.next().unwrap_or_default();
    let rest =
        pieces.map(|piece| piece.split_once(char::is_alphabetic).map_or("", |(_, after)| after));
    let characters = std::iter::once(first).chain(rest).flat_map(str::chars);
    characters.filter(|&c| c == '\t' || !c.is_control()).collect::<String>().trim_end().to_owned()
}

fn kind_of(text: &str) -> LineKind {
    const LEAK: [&str; 5] =
        ["** leaked **", "MAP LEAKED", ": Entity leaked", "Leak file written", "Reached occupant"];
    let has = |word| text.contains(word);
    if LEAK.into_iter().any(has) {
        LineKind::Leak
    } else if has("EOF without closing brace") {
        LineKind::Truncated
    } else if has("origin brush detected") {
        LineKind::Plain
    // Model loaders print harmless lines that start with ERROR.
    } else if has("WARNING")
        || text.starts_with("ERROR")
        || (text.starts_with("Entity ") && has(": "))
    {
        LineKind::Warning
    } else {
        LineKind::Plain
    }
}

fn number_after(text: &str, word: &str) -> Option<usize> {
    let (_, rest) = text.split_once(word)?;
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// q3map2's `0...1...2..`: forty marks in all.
fn dotted_percent(text: &str) -> Option<u8> {
    const FULL: &str = "0...1...2...3...4...5...6...7...8...9...";
    let marks = text
        .trim_start()
        .bytes()
        .zip(FULL.bytes())
        .take_while(|(got, wanted)| got == wanted)
        .count();
    (marks >= 3).then(|| (marks * 100 / FULL.len()) as u8)
}

/// ericw-tools' `[ 45%]`.
fn bracketed_percent(text: &str) -> Option<u8> {
    let (number, _) = text.strip_prefix('[')?.split_once("%]")?;
    number.trim().parse().ok().filter(|&percent| percent <= 100)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn events(chunks: &[&str]) -> Vec<Event> {
        let (mut reader, mut events) = (OutputReader::default(), Vec::new());
        chunks
            .iter()
            .for_each(|chunk| reader.read(chunk.as_bytes(), &mut |event| events.push(event)));
        events
    }

    #[test]
    fn lines_are_classified_and_name_their_objects() {
        let cases = [
            ("******* leaked *******", LineKind::Leak, None, None),
            ("Entity 7, Brush 0: Entity leaked", LineKind::Leak, Some(7), None),
            ("Entity 3 (light): Entity in solid", LineKind::Warning, Some(3), None),
            (
                "Entity 2 (func_door), Brush 1: origin brush detected",
                LineKind::Plain,
                Some(2),
                Some(1),
            ),
            ("Entity 0, Brush 41: duplicate plane", LineKind::Warning, Some(0), Some(41)),
            ("WARNING: ParseEntity: EOF without closing brace", LineKind::Truncated, None, None),
            ("ERROR: Unable to open file", LineKind::Warning, None, None),
            ("   12 total world brushes", LineKind::Plain, None, None),
        ];
        for (text, kind, entity, brush) in cases {
            let line = Line { text: text.into(), kind, entity, brush };
            assert_eq!(events(&["\x1B[33m", text, "\x1B[0m\r\n"]), [Event::Line(line)]);
        }
    }

    #[test]
    fn progress_shows_before_its_line_ends() {
        let progress = |percent| Event::Progress { percent };
        assert_eq!(events(&["0...", "1...2...3...4..."]), [progress(10), progress(50)]);
        assert_eq!(events(&["[ 45%]  est: 00:03\r[ 46%]"]), [progress(45), progress(46)]);
    }
}
