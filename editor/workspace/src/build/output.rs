//! Makes sense of what q3map2, ericw-tools and the Half-Life compilers print. All can exit with 0
//! on a leak, and q3map2 on a truncated map too, so their words are the only verdict.

use glam::DVec3;
use jamb_formats::text::decode;

use crate::terminal::plain_text;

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

/// How a line without an entity's number points at an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mention {
    MapLine(usize),
    Place(DVec3),
}

#[derive(Debug, PartialEq)]
pub(super) enum Printed {
    Line(Line, Option<Mention>),
    Percent(u8),
}

/// Turns a stream of bytes into lines and progress.
#[derive(Default)]
pub(super) struct OutputReader {
    partial: Vec<u8>,
    /// The kind of the banner that the last line was.
    banner: Option<LineKind>,
    percent: Option<u8>,
}

impl OutputReader {
    pub fn read(&mut self, bytes: &[u8], emit: &mut impl FnMut(Printed)) {
        for &byte in bytes {
            if matches!(byte, b'\n' | b'\r') || self.partial.len() == MAX_LINE_BYTES {
                self.end_line(emit);
            }
            if !matches!(byte, b'\n' | b'\r') {
                self.partial.push(byte);
            }
        }
        // Progress arrives with no line end.
        self.note_progress(&self.partial_text(), emit);
    }

    fn partial_text(&self) -> String {
        plain_text(&decode(&self.partial)).trim_end().to_owned()
    }

    pub fn end_line(&mut self, emit: &mut impl FnMut(Printed)) {
        let text = self.partial_text();
        self.partial.clear();
        self.note_progress(&text, emit);
        // ericw-tools redraws one line for each percent.
        if text.is_empty() || bracketed_percent(&text).is_some_and(|percent| percent < 100) {
            return;
        }
        let banner = banner_kind(&text);
        let kind = match std::mem::replace(&mut self.banner, banner).or(banner) {
            // ericw-tools 2 reports a leak as an error too.
            _ if text.contains("because -leaktest") => LineKind::Leak,
            Some(kind) => kind,
            None => kind_of(&text),
        };
        let entity = number_after(&text, "Entity ");
        let mut brush = None;
        // In a leak, q3map2's brush number means nothing.
        if entity.is_some() && kind != LineKind::Leak {
            brush = number_after(&text, "Brush ");
        }
        let mention = match kind {
            _ if entity.is_some() => None,
            LineKind::Plain => None,
            LineKind::Leak => place_in(&text).map(Mention::Place),
            _ => map_line_in(&text).map(Mention::MapLine),
        };
        emit(Printed::Line(Line { text, kind, entity, brush }, mention));
    }

    fn note_progress(&mut self, text: &str, emit: &mut impl FnMut(Printed)) {
        if let Some(percent) =
            dotted_percent(text).or_else(|| bracketed_percent(text)).or_else(|| last_percent(text))
            && self.percent.replace(percent) != Some(percent)
        {
            emit(Printed::Percent(percent));
        }
    }
}

/// A line whose substance is in the next one.
pub(super) fn banner_kind(text: &str) -> Option<LineKind> {
    if text.contains("** ERROR **") {
        Some(LineKind::Error)
    } else if text.contains("=== LEAK in hull") {
        Some(LineKind::Leak)
    } else {
        None
    }
}

fn kind_of(text: &str) -> LineKind {
    const LEAK: [&str; 7] = [
        "** leaked **",
        "MAP LEAKED",
        ": Entity leaked",
        "Leak file written",
        "Reached occupant",
        "Leak pointfile generated",
        "Stopped by leak",
    ];
    let has = |word| text.contains(word);
    if LEAK.into_iter().any(has) {
        LineKind::Leak
    } else if has("EOF without closing brace") {
        LineKind::Truncated
    } else if has("origin brush detected") {
        LineKind::Plain
    } else if text.starts_with("Error: ") {
        LineKind::Error
    // q3map2's model loaders print harmless lines that start with ERROR.
    } else if has("WARNING")
        || has("Warning: ")
        || text.starts_with("ERROR")
        || text.starts_with("^ brush at line")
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

/// ericw-tools' `line 12: …`, `on line 12` and `a.map[line 12]`. q3map2 counts lines of shader
/// scripts in the same words, but then names the script.
fn map_line_in(text: &str) -> Option<usize> {
    if text.contains(".shader") {
        return None;
    }
    number_after(text, "line ")
}

/// The last `(x y z)` or `(x, y, z)`.
fn place_in(text: &str) -> Option<DVec3> {
    let (numbers, _) = text.rsplit_once('(')?.1.split_once(')')?;
    let words = numbers.split([' ', ',']).filter(|word| !word.is_empty());
    let numbers = words.map(|word| word.parse().ok()).collect::<Option<Vec<f64>>>()?;
    Some(DVec3::from_array(numbers.try_into().ok()?))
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

/// The Half-Life compilers' `10%...20%...`.
fn last_percent(text: &str) -> Option<u8> {
    let number = text.strip_suffix("%...")?.rsplit(|c: char| !c.is_ascii_digit()).next()?;
    number.parse().ok().filter(|&percent| percent <= 100)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(chunks: &[&str]) -> Vec<Printed> {
        let mut reader = OutputReader::default();
        let mut printed = Vec::new();
        for chunk in chunks {
            reader.read(chunk.as_bytes(), &mut |it| printed.push(it));
        }
        printed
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
            ("Error: Entity 1, Brush 2: mixed face contents", LineKind::Error, Some(1), Some(2)),
            ("   12 total world brushes", LineKind::Plain, None, None),
        ];
        for (text, kind, entity, brush) in cases {
            let line = Line { text: text.into(), kind, entity, brush };
            let chunks = ["\x1B]0;a title\x07\x1B[33m", text, "\x1B[0m\r\n"];
            assert_eq!(printed(&chunks), [Printed::Line(line, None)]);
        }
    }

    #[test]
    fn progress_shows_before_its_line_ends() {
        let percents = |list: [u8; 2]| list.map(Printed::Percent);
        assert_eq!(printed(&["0...", "1...2...3...4..."]), percents([10, 50]));
        assert_eq!(printed(&["[ 45%]  est: 00:03\r[ 46%]"]), percents([45, 46]));
        assert_eq!(printed(&["10%...", "20%...30%..."]), percents([10, 30]));
    }
}
