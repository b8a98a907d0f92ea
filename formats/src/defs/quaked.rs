//! QUAKED comments: a header line, an optional TrenchBroom block, then prose.

use std::collections::HashSet;
use std::fmt::Write;

use super::cursor::Cursor;
use super::model_rule::ModelRule;
use super::numbers::{bounds, color, numbers};
use super::source::{Declaration, Source};
use super::{Choice, ClassKind, EntityClass, Flag, Key, KeyType, prose};

pub const OPENER: &str = "/*QUAKED";

pub fn read(source: &mut Source) {
    let text = source.text;
    let mut openers = text.match_indices(OPENER).map(|(at, _)| at).peekable();
    let mut previous_end = 0;
    let parents: HashSet<_> =
        text.split("base(").skip(1).filter_map(|rest| Cursor::new(rest, 0).string()).collect();
    while let Some(start) = openers.next() {
        let before = text.get(previous_end..start).unwrap_or_default();
        let is_commented_out = before.rsplit('\n').next().is_some_and(|line| line.contains("//"));
        let body_start = start + OPENER.len();
        previous_end = body_start;
        if is_commented_out {
            continue;
        }
        let limit = openers.peek().copied().unwrap_or(text.len());
        let end = text[body_start..limit].find("*/").map_or(limit, |length| body_start + length);
        if end == limit {
            source.warn(start, "this QUAKED comment has no closing */");
        }
        previous_end = end;
        match read_class(source, body_start, end) {
            Some(mut class) => {
                // A bare name is a base to TrenchBroom and a class to Radiant; its use decides.
                class.is_base = class.kind.is_none() && parents.contains(class.name.as_str());
                source.declare(start, end, class);
            }
            None => source.warn(start, "QUAKED is not followed by a class name; skipped"),
        }
    }
}

fn read_class(source: &mut Source, start: usize, end: usize) -> Option<Declaration> {
    let text = &source.text[..end];
    let header_end = text[start..].find('\n').map_or(end, |length| start + length);
    let mut header = Cursor::new(&text[..header_end], start);
    let mut class = Declaration { name: header.word("()")?.into(), ..Declaration::default() };
    read_header(source, header, &mut class);

    let mut prose_start = header_end;
    let mut body = Cursor::new(text, header_end);
    let mut block = None;
    if text[header_end..].trim_start().starts_with('{') {
        block = body.bracketed('{', '}');
        match block {
            Some(inside) => prose_start += text[header_end..].find('{')? + inside.len() + 2,
            None => {
                source.warn(header_end + 1, format!("{}: the {{ block is not closed", class.name))
            }
        }
    }
    prose::read(&text[prose_start..], &mut class);
    if block.is_some_and(|inside| read_block(inside, &mut class).is_none()) {
        let message = "cannot read all of the { block; expected base(), model() or choice";
        source.warn(header_end + 1, format!("{}: {message}", class.name));
    }
    Some(class)
}

fn read_header(source: &mut Source, mut header: Cursor, class: &mut Declaration) {
    let at = header.offset();
    let mut warn = |message: &str| source.warn(at, format!("{}: {message}", class.name));
    if header.peek().is_none() {
        return;
    }
    class.color = header.bracketed('(', ')').and_then(|text| color(text, 1.0));
    if class.color.is_none() {
        warn("the colour should be three numbers in brackets");
    }
    class.kind = Some(if header.peek() == Some('(') { ClassKind::Point } else { ClassKind::Brush });
    if class.kind == Some(ClassKind::Point) {
        let corners = [(); 2].map(|()| header.bracketed('(', ')').unwrap_or_default());
        class.bounds = numbers(&corners.join(" ")).map(bounds);
        if class.bounds.is_none() {
            warn("the box should be two corners of three numbers, each in brackets");
        }
    } else if !header.eat('?') && header.peek().is_some() {
        warn("no ? before the flags; the first is read as bit 1, but Radiant would drop it");
    }

    // Radiant makes a word of each of these characters, and every word takes a bit.
    const MARKS: &str = ":'(){}\"";
    for bit in 0..u32::BITS {
        match header.word(MARKS) {
            Some(name) if is_placeholder(name) => {}
            Some(name) => {
                class.flags.push(Flag { name: name.into(), mask: 1 << bit, ..Flag::default() })
            }
            None if header.skip_token() => {}
            None => return,
        }
    }
    if header.peek().is_some() {
        warn("spawnflags has 32 bits; the flags after those are skipped");
    }
}

fn is_placeholder(word: &str) -> bool {
    word.chars().all(|it| matches!(it, '-' | '.'))
        || matches!(word, "x" | "?")
        || word.to_ascii_lowercase().starts_with("unused")
}

/// `base("other"); model(...); choice "key" ( (0, "a") (1, "b") );`
fn read_block(inside: &str, class: &mut Declaration) -> Option<()> {
    let mut block = Cursor::new(inside, 0);
    while block.peek().is_some() {
        match block.word("(;")? {
            "base" => {
                class.parents.push(Cursor::new(block.bracketed('(', ')')?, 0).string()?.into())
            }
            "model" => {
                class.model_rules.push(ModelRule::parse("model", block.bracketed('(', ')')?)?)
            }
            "choice" => {
                let name = block.string()?;
                let mut list = Cursor::new(block.bracketed('(', ')')?, 0);
                let mut choices = Vec::new();
                while let Some(item) = list.bracketed('(', ')') {
                    let (value, label) = item.split_once(',')?;
                    let label = label.trim().trim_matches('"').into();
                    choices.push(Choice { value: value.trim().into(), label });
                }
                let described = class.keys.iter().position(|key| key.name == name);
                let described = described.map(|index| class.keys.remove(index)).unwrap_or_default();
                let (name, label) = (name.into(), name.into());
                class.keys.push(Key {
                    name,
                    label,
                    key_type: KeyType::Choice,
                    choices,
                    ..described
                });
            }
            _ => drop(block.bracketed('(', ')')?),
        }
        block.eat(';');
    }
    Some(())
}

/// The classes as a flat `.def` file that Radiant, TrenchBroom and Jamb all read alike.
pub fn write_quaked(classes: &[EntityClass]) -> String {
    let mut file = String::new();
    for class in classes {
        let mut text = String::new();
        write_class(class, &mut text).expect("a String takes any text");
        file += &format!("{OPENER} {}*/\n\n", text.replace("*/", "* /"));
    }
    file
}

fn write_class(class: &EntityClass, text: &mut String) -> std::fmt::Result {
    let [red, green, blue] = class.color;
    write!(text, "{} ({red} {green} {blue})", class.name)?;
    match class.kind {
        ClassKind::Brush => text.push_str(" ?"),
        ClassKind::Point => {
            class.bounds.iter().try_for_each(|[x, y, z]| write!(text, " ({x} {y} {z})"))?
        }
    }
    let as_word = |flag: &Flag| flag.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let highest_mask = class.flags.iter().map(|flag| flag.mask).max().unwrap_or(0);
    for bit in 0..u32::BITS - highest_mask.leading_zeros() {
        let flag = class.flags.iter().find(|flag| flag.mask == 1 << bit);
        write!(text, " {}", flag.map_or("-".into(), as_word))?;
    }
    writeln!(text, "\n-------- DESCRIPTION --------\n{}", class.help)?;
    if !class.keys.is_empty() {
        text.push_str("-------- KEYS --------\n");
    }
    for key in &class.keys {
        write!(text, "{} ({}) : {}", key.name, key.key_type.name(), key.help)?;
        match &key.default {
            Some(default) => writeln!(text, " (default: {default})")?,
            None => text.push('\n'),
        }
        key.choices
            .iter()
            .try_for_each(|choice| writeln!(text, "{} : {}", choice.value, choice.label))?;
    }
    if !class.flags.is_empty() {
        text.push_str("-------- SPAWNFLAGS --------\n");
    }
    class.flags.iter().try_for_each(|flag| writeln!(text, "{} : {}", as_word(flag), flag.help))?;
    if let Some(model) = &class.model {
        writeln!(text, "-------- MODEL --------\nmodel=\"{model}\"")?;
    }
    Ok(())
}
