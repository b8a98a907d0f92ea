//! Radiant's XML definitions.
//!
//! An XML library refuses a whole file over one bare `&` or missing end tag, and hand-written
//! gamepacks have those. The format is two levels deep, so tags are scanned here instead.

use std::collections::HashMap;

use super::infer::declared_type;
use super::numbers::{bounds, color, numbers};
use super::source::{Declaration, MAX_FILE_BYTES, Source};
use super::{Choice, ClassKind, Flag, Key, KeyType};

struct Tag<'a> {
    offset: usize,
    /// With its slash, for an end tag.
    name: &'a str,
    attributes: &'a str,
    is_empty: bool,
    /// The text between this tag and the next.
    text_after: String,
}

impl Tag<'_> {
    fn attribute(&self, wanted: &str) -> Option<String> {
        let mut rest = self.attributes;
        loop {
            let (name, after) = rest.split_once('=')?;
            let after = after.trim_start();
            let (value, after) = match after.chars().next()? {
                quote @ ('"' | '\'') => after[1..].split_once(quote)?,
                _ => after.split_once(char::is_whitespace).unwrap_or((after, "")),
            };
            if name.split_whitespace().last() == Some(wanted) {
                return Some(unescape(value));
            }
            rest = after;
        }
    }

    fn starts_block(&self) -> bool {
        matches!(self.name, "point" | "group" | "list")
    }
}

/// The named lists of choices, which keys use as their type.
struct Lists {
    choices: HashMap<String, Vec<Choice>>,
    copied_bytes: usize,
}

impl Lists {
    /// Gives out once a small file has asked for an unreasonable amount of memory.
    fn copy(&mut self, name: &str) -> Option<Vec<Choice>> {
        let list = self.choices.get(name).filter(|_| self.copied_bytes < MAX_FILE_BYTES)?;
        let size = |choice: &Choice| size_of::<Choice>() + choice.value.len() + choice.label.len();
        self.copied_bytes += list.iter().map(size).sum::<usize>();
        Some(list.clone())
    }
}

pub fn read(source: &mut Source) {
    let tags = scan_tags(source);
    let mut lists = Lists { choices: HashMap::new(), copied_bytes: 0 };
    for block in tags.chunk_by(|_, next| !next.starts_block()) {
        let (opening, rest) = (&block[0], &block[1..]);
        if !opening.starts_block() {
            continue;
        }
        let closing = rest.iter().position(|tag| tag.name.strip_prefix('/') == Some(opening.name));
        let children = if opening.is_empty { &[] } else { &rest[..closing.unwrap_or(rest.len())] };
        if !opening.is_empty && closing.is_none() {
            source.warn(opening.offset, format!("<{}> has no end tag", opening.name));
        }
        let Some(name) = opening.attribute("name").filter(|name| !name.is_empty()) else {
            source.warn(opening.offset, format!("<{}> has no name; skipped", opening.name));
            continue;
        };
        if opening.name == "list" {
            let to_choice = |tag: &Tag| {
                Some(Choice { value: tag.attribute("value")?, label: tag.attribute("name")? })
            };
            lists.choices.insert(name, children.iter().filter_map(to_choice).collect());
        } else {
            let class = read_class(source, name, opening, children, &mut lists);
            source.declare(opening.offset, block[block.len() - 1].offset, class);
        }
    }
}

fn read_class(
    source: &mut Source,
    name: String,
    opening: &Tag,
    children: &[Tag],
    lists: &mut Lists,
) -> Declaration {
    let mut warn = |tag: &Tag, message: &str| source.warn(tag.offset, format!("{name}: {message}"));
    let mut class = Declaration {
        kind: Some(if opening.name == "point" { ClassKind::Point } else { ClassKind::Brush }),
        color: opening.attribute("color").and_then(|text| color(&text, 1.0)),
        bounds: opening.attribute("box").and_then(|text| numbers(&text)).map(bounds),
        model: opening.attribute("model").filter(|path| !path.is_empty()),
        ..Declaration::default()
    };
    if class.color.is_none() && opening.attribute("color").is_some() {
        warn(opening, "color should be three numbers");
    }
    if class.bounds.is_none() && opening.attribute("box").is_some() {
        warn(opening, "box should be six numbers");
    }
    let mut help = if opening.is_empty { String::new() } else { opening.text_after.clone() };
    for tag in children {
        let is_end = tag.name.starts_with('/');
        if is_end || tag.is_empty {
            help += &tag.text_after;
        }
        if is_end {
            continue;
        }
        let Some(key) = tag.attribute("key") else {
            warn(tag, &format!("<{}> has no key; skipped", tag.name));
            continue;
        };
        let own_help = if tag.is_empty { String::new() } else { tag.text_after.trim().to_owned() };
        if tag.name == "flag" {
            match tag.attribute("bit").and_then(|bit| 1_u32.checked_shl(bit.trim().parse().ok()?)) {
                Some(mask) => {
                    class.flags.push(Flag { name: key, mask, help: own_help, ..Flag::default() })
                }
                None => warn(tag, &format!("flag {key} needs a bit from 0 to 31; skipped")),
            }
            continue;
        }
        let choices = lists.copy(tag.name);
        let key_type =
            choices.as_ref().map(|_| KeyType::Choice).or_else(|| declared_type(tag.name));
        if key_type.is_none() {
            warn(tag, &format!("{key} has the unknown type <{}>; read as text", tag.name));
        }
        class.keys.push(Key {
            label: tag.attribute("name").unwrap_or_else(|| key.clone()),
            name: key,
            key_type: key_type.unwrap_or_default(),
            default: tag.attribute("value").filter(|value| !value.is_empty()),
            help: own_help,
            choices: choices.unwrap_or_default(),
        });
    }
    // The banners headed the keys, which are no longer part of this text.
    let lines =
        help.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("---"));
    Declaration { name, help: lines.collect::<Vec<_>>().join("\n"), ..class }
}

fn scan_tags<'a>(source: &mut Source<'a>) -> Vec<Tag<'a>> {
    let text = source.text;
    let mut tags: Vec<Tag> = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let offset = text.len() - rest.len();
        let mut plain = String::new();
        if let Some(comment) = rest.strip_prefix("<!--") {
            rest = comment.split_once("-->").map_or_else(
                || {
                    source.warn(offset, "this comment has no closing -->");
                    ""
                },
                |(_, after)| after,
            );
        } else if let Some((data, after)) =
            rest.strip_prefix("<![CDATA[").map(|data| data.split_once("]]>").unwrap_or((data, "")))
        {
            (plain, rest) = (data.into(), after);
        } else if let Some((inside, after)) = split_tag(rest) {
            let is_empty = inside.ends_with('/');
            let inside = inside.strip_suffix('/').unwrap_or(inside);
            let (name, attributes) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
            tags.push(Tag { offset, name, attributes, is_empty, text_after: String::new() });
            rest = after;
        } else {
            if rest.strip_prefix('<').is_some_and(|name| name.starts_with(char::is_alphabetic)) {
                source.warn(offset, "this tag has no closing >; skipped");
            }
            let next =
                rest.bytes().skip(1).position(|byte| byte == b'<').map_or(rest.len(), |at| at + 1);
            (plain, rest) = (unescape(&rest[..next]), &rest[next..]);
        }
        if let Some(tag) = tags.last_mut() {
            tag.text_after += &plain;
        }
    }
    tags
}

/// The inside of the tag that starts `text`, and what follows it. No tag holds a `<`.
fn split_tag(text: &str) -> Option<(&str, &str)> {
    let body = text
        .strip_prefix('<')
        .filter(|body| body.starts_with(|c: char| c.is_alphabetic() || c == '/'))?;
    let candidate = body.split('<').next()?;
    let mut is_quoted = false;
    let outside_quotes = candidate.bytes().position(|byte| {
        is_quoted ^= byte == b'"';
        byte == b'>' && !is_quoted
    });
    let end = outside_quotes.or_else(|| candidate.find('>'))?;
    Some((&body[..end], &body[end + 1..]))
}

fn unescape(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once(';').and_then(|(name, after)| {
            let character = match name {
                "amp" => '&',
                "lt" => '<',
                "gt" => '>',
                "quot" => '"',
                "apos" => '\'',
                _ => char::from_u32(match name.strip_prefix("#x") {
                    Some(digits) => u32::from_str_radix(digits, 16).ok()?,
                    None => name.strip_prefix('#')?.parse().ok()?,
                })?,
            };
            Some((character, after))
        });
        let (character, after) = known.unwrap_or(('&', piece));
        plain.push(character);
        plain.push_str(after);
    }
    plain
}
