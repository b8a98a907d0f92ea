//! FGD files, as TrenchBroom and Hammer write them.

use super::cursor::{Cursor, sections};
use super::infer::{declared_type, type_by_name};
use super::model_rule::ModelRule;
use super::numbers::{bounds, color, numbers};
use super::source::{Declaration, Source};
use super::{Choice, ClassKind, Flag, Key, KeyType};

const MARKS: &str = "()[]=:,@";

/// What was expected at the cursor and not found.
type Expected = &'static str;

/// True for a line that starts with `@include` or with any kind of `@...Class`.
pub fn starts_section(line: &str) -> bool {
    line.strip_prefix('@').is_some_and(|rest| {
        let word = rest.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        let word = word.to_ascii_lowercase();
        word == "include" || word.ends_with("class")
    })
}

pub fn read(source: &mut Source) {
    for mut cursor in sections(source.text, starts_section) {
        while cursor.peek().is_some() {
            let start = cursor.offset();
            if let Err(expected) = read_item(source, &mut cursor) {
                source.warn(start, format!("expected {expected}; skipped to the next @"));
                skip_to_next_item(&mut cursor);
            }
        }
    }
}

fn skip_to_next_item(cursor: &mut Cursor) {
    while cursor.peek() != Some('@') && cursor.skip_token() {}
}

fn read_item(source: &mut Source, cursor: &mut Cursor) -> Result<(), Expected> {
    let start = cursor.offset();
    if !cursor.eat('@') {
        return Err("@ and a kind of class");
    }
    let keyword = cursor.word(MARKS).ok_or("a kind of class after @")?;
    let kind = match keyword.to_ascii_lowercase().as_str() {
        "include" => {
            source.include(start, cursor.string().ok_or("a quoted file name")?.into());
            return Ok(());
        }
        "baseclass" => None,
        "solidclass" => Some(ClassKind::Brush),
        // Hammer's @NPCClass, @MoveClass and the rest are all placed as points.
        other if other.ends_with("class") => Some(ClassKind::Point),
        other => {
            if other != "main" {
                source.warn(start, format!("unknown section @{keyword}; skipped"));
            }
            skip_to_next_item(cursor);
            return Ok(());
        }
    };
    let mut class = Declaration { kind, is_base: kind.is_none(), ..Declaration::default() };
    while !cursor.eat('=') {
        read_attribute(source, cursor, &mut class)?;
    }
    class.name = cursor.word(MARKS).ok_or("the class's name after =")?.into();
    let mut description = Vec::new();
    while cursor.eat(':') {
        description.extend(joined_string(cursor));
    }
    class.help = description.join("\n");
    if cursor.eat('[') {
        let name = class.name.clone();
        read_list(source, cursor, &name, |source, cursor| {
            read_property(source, cursor, &mut class)
        });
    } else {
        source.warn(cursor.offset(), format!("{}: expected [ and the class's keys", class.name));
        skip_to_next_item(cursor);
    }
    source.declare(start, cursor.offset(), class);
    Ok(())
}

fn read_attribute(
    source: &mut Source,
    cursor: &mut Cursor,
    class: &mut Declaration,
) -> Result<(), Expected> {
    let start = cursor.offset();
    let name = cursor.word(MARKS).ok_or("an attribute, or = and the class's name")?;
    if cursor.peek() != Some('(') {
        return Ok(());
    }
    let inside = cursor.bracketed('(', ')').ok_or("a ) to close an attribute")?;
    match name.to_ascii_lowercase().as_str() {
        "base" => {
            let names = inside.split(|c: char| c == ',' || c.is_whitespace());
            class.parents.extend(names.filter(|name| !name.is_empty()).map(String::from));
        }
        "color" => {
            // TrenchBroom also takes components from 0 to 1.
            let is_fraction =
                numbers::<3>(inside).is_some_and(|all| all.iter().all(|&part| part <= 1.0));
            class.color = color(inside, if is_fraction { 1.0 } else { 255.0 });
            if class.color.is_none() {
                source.warn(start, "color() takes three numbers; skipped");
            }
        }
        "size" => {
            let centred =
                numbers(inside).map(|[x, y, z]| [-x, -y, -z, x, y, z].map(|side| side / 2.0));
            class.bounds = numbers(inside).or(centred).map(bounds);
            if class.bounds.is_none() {
                source.warn(start, "size() takes three or six numbers; skipped");
            }
        }
        attribute @ ("model" | "studio" | "studioprop" | "sprite" | "iconsprite") => {
            match ModelRule::parse(attribute, inside) {
                Some(rule) => class.model_rules.push(rule),
                None => {
                    source.warn(start, format!("{attribute}() has no valid expression; skipped"))
                }
            }
        }
        _ => {}
    }
    Ok(())
}

/// Reads entries up to the closing `]`. One that cannot be read costs its own line.
fn read_list(
    source: &mut Source,
    cursor: &mut Cursor,
    owner: &str,
    mut read_entry: impl FnMut(&mut Source, &mut Cursor) -> Result<(), Expected>,
) {
    while !cursor.eat(']') {
        let start = cursor.offset();
        if matches!(cursor.peek(), None | Some('@')) {
            return source
                .warn(start.saturating_sub(1), format!("{owner}: the list has no closing ]"));
        }
        let entry_start = *cursor;
        if let Err(expected) = read_entry(source, cursor) {
            source.warn(start, format!("{owner}: expected {expected}; line skipped"));
            *cursor = entry_start;
            skip_entry(cursor);
        }
    }
}

/// Skips the rest of the line and any list that it opens, but not a `]` that ends the outer list.
fn skip_entry(cursor: &mut Cursor) {
    let line = cursor.line();
    let line_end = cursor.offset() + line.len();
    if line.matches('"').count() % 2 == 1 && !line.trim_end().ends_with('[') {
        cursor.skip_line();
    }
    while (cursor.offset() < line_end || cursor.peek() == Some('[')) && cursor.peek() != Some(']') {
        let has_skipped = cursor.bracketed('[', ']').or_else(|| cursor.word(MARKS)).is_some();
        if !has_skipped && !cursor.skip_token() {
            return;
        }
    }
}

fn read_property(
    source: &mut Source,
    cursor: &mut Cursor,
    class: &mut Declaration,
) -> Result<(), Expected> {
    let name = cursor.word(MARKS).or_else(|| cursor.string()).ok_or("a key's name")?;
    if matches!(name, "input" | "output") && cursor.peek() != Some('(') {
        cursor.word(MARKS);
        cursor.bracketed('(', ')');
        return read_fields(cursor).map(drop);
    }
    let type_word = cursor.eat('(').then(|| cursor.word(MARKS)).flatten();
    let type_word =
        type_word.filter(|_| cursor.eat(')')).ok_or("a type in brackets after the key")?;
    let mut ahead = *cursor;
    while ahead.word(MARKS).is_some_and(|word| matches!(word, "readonly" | "report")) {
        *cursor = ahead;
    }
    let [label, default, help] = read_fields(cursor)?;
    let mut items = Vec::new();
    if cursor.eat('=') {
        if !cursor.eat('[') {
            return Err("[ after =");
        }
        read_list(source, cursor, name, |_, cursor| {
            let start = cursor.offset();
            let value = cursor.word(MARKS).or_else(|| cursor.string()).ok_or("a value")?.to_owned();
            let [label, state, help] = read_fields(cursor)?;
            items.push((start, value, label.ok_or("a label after the value")?, state, help));
            Ok(())
        });
    }

    if name.eq_ignore_ascii_case("spawnflags") && type_word.eq_ignore_ascii_case("flags") {
        for (start, value, name, state, help) in items {
            let is_on_by_default = state.is_some_and(|state| state != "0");
            match value.parse() {
                Ok(0) => {}
                Ok(mask) => class.flags.push(Flag {
                    name,
                    mask,
                    help: help.unwrap_or_default(),
                    is_on_by_default,
                }),
                Err(_) => source.warn(
                    start,
                    format!("{}: flag {value} is not a 32-bit mask; skipped", class.name),
                ),
            }
        }
        return Ok(());
    }
    let mut key = Key {
        name: name.into(),
        label: label.filter(|label| !label.is_empty()).unwrap_or_else(|| name.into()),
        key_type: declared_type(type_word).unwrap_or_default(),
        default: default.filter(|default| !default.is_empty()),
        help: help.unwrap_or_default(),
        choices: Vec::new(),
    };
    match (key.key_type, type_by_name(&key)) {
        (KeyType::Text, Some(named))
        | (KeyType::Integer | KeyType::Number, Some(named @ KeyType::Angle)) => {
            key.key_type = named
        }
        // Hammer's `angle` type is all three angles.
        (KeyType::Angle, Some(KeyType::Angles)) => key.key_type = KeyType::Angles,
        (KeyType::Choice, _) => key
            .choices
            .extend(items.into_iter().map(|(_, value, label, ..)| Choice { value, label })),
        _ => {}
    }
    class.keys.push(key);
    Ok(())
}

/// Up to three fields, each after a colon and each possibly empty.
fn read_fields(cursor: &mut Cursor) -> Result<[Option<String>; 3], Expected> {
    let mut fields = [None, None, None];
    let mut count = 0;
    while cursor.eat(':') {
        // A bare word on the next line starts the next entry.
        let mut line = Cursor::new(cursor.line(), 0);
        let field = if cursor.peek() == Some('"') {
            let text =
                joined_string(cursor).filter(|_| !cursor.line().starts_with(char::is_alphanumeric));
            Some(text.ok_or("a closing quote")?)
        } else {
            line.word(MARKS).and_then(|_| cursor.word(MARKS)).map(String::from)
        };
        if let Some(slot) = fields.get_mut(count) {
            *slot = field;
        }
        count += 1;
    }
    Ok(fields)
}

/// `"a" + "b"`, with escapes undone. The cursor stays just after the last quote.
fn joined_string(cursor: &mut Cursor) -> Option<String> {
    let mut text = cursor.string()?.to_owned();
    let mut ahead = *cursor;
    while ahead.eat('+') {
        text += ahead.string().unwrap_or_default();
        *cursor = ahead;
    }
    Some(text.replace("\\\"", "\"").replace("\\n", "\n"))
}
