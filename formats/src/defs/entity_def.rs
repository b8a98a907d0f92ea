//! Doom 3 `entityDef` declarations: pairs of strings, of which the `editor_` ones describe the rest.

use std::collections::{BTreeMap, HashMap};

use super::cursor::{Cursor, sections, without_block_comments};
use super::infer::{declared_type, guess_type};
use super::numbers::{bounds, color, numbers};
use super::source::{Declaration, Source};
use super::{ClassKind, Key, KeyType};

pub fn starts_with_word(line: &str, word: &str) -> bool {
    line.split_whitespace().next().is_some_and(|first| first.eq_ignore_ascii_case(word))
}

/// True for the declarations that fill some of a game's `.def` files by themselves.
pub fn starts_other_declaration(line: &str) -> bool {
    ["model", "export", "mapDef"].iter().any(|word| starts_with_word(line, word))
}

/// Whether the text begins `NAME { "`, as an entityDef does that leaves that word out.
pub fn starts_bare_declaration(text: &str) -> bool {
    let text = without_block_comments(text);
    let mut cursor = Cursor::new(&text, 0);
    cursor.word("{}").is_some() && cursor.eat('{') && cursor.peek() == Some('"')
}

pub fn read(source: &mut Source) {
    let text = without_block_comments(source.text);
    for mut cursor in sections(&text, |line| starts_with_word(line, "entityDef")) {
        while cursor.peek().is_some() {
            let start = cursor.offset();
            let kind = cursor.word("{}");
            let name = cursor.word("{}").or_else(|| cursor.string());
            let is_bare = name.is_none()
                && !kind.is_some_and(|kind| {
                    starts_other_declaration(kind) || starts_with_word(kind, "entityDef")
                });
            if let Some(name) = kind
                && is_bare
                && cursor.eat('{')
            {
                // A declaration that names no type has that of its folder.
                let class = read_pairs(source, &mut cursor, name);
                source.declare(start, cursor.offset(), class);
            } else if !kind.is_some_and(|kind| kind.eq_ignore_ascii_case("entityDef")) {
                if cursor.bracketed('{', '}').is_none() {
                    source
                        .warn(start, "expected a declaration such as entityDef NAME { }; skipped");
                    break;
                }
            } else if let Some(name) = name.filter(|_| cursor.eat('{')) {
                let class = read_pairs(source, &mut cursor, name);
                source.declare(start, cursor.offset(), class);
            } else {
                source.warn(start, "expected a name and { after entityDef; skipped");
                break;
            }
        }
    }
}

fn read_pairs(source: &mut Source, cursor: &mut Cursor, name: &str) -> Declaration {
    let mut class = Declaration { name: name.into(), ..Declaration::default() };
    while !cursor.eat('}') {
        let start = cursor.offset();
        if cursor.peek().is_none() {
            source.warn(start.saturating_sub(1), format!("{name}: no closing }}"));
            break;
        }
        let line_start = *cursor;
        let Some((key, value)) = read_pair(cursor) else {
            source.warn(start, format!("{name}: expected \"key\" \"value\"; line skipped"));
            *cursor = line_start;
            let closes_class = cursor.line().trim_end().ends_with('}');
            cursor.skip_line();
            if closes_class { break } else { continue }
        };
        let lower_key = key.to_ascii_lowercase();
        let is_geometry = matches!(&*lower_key, "editor_color" | "editor_mins" | "editor_maxs");
        if lower_key.starts_with("inherit") {
            class.parents.push(value);
        } else if let Some(color) = hex_color(&value).filter(|_| lower_key == "editor_color") {
            class.pairs.push((key.into(), color));
        } else if is_geometry && value != "?" && numbers::<3>(&value).is_none() {
            source.warn(start, format!("{name}: {key} should be three numbers; skipped"));
        } else {
            class.pairs.push((key.into(), value));
        }
    }
    class
}

/// Some gamepacks write `rrggbb` for the three numbers.
fn hex_color(text: &str) -> Option<String> {
    let packed = u32::from_str_radix(text, 16).ok().filter(|_| text.len() == 6)?;
    let [_, red, green, blue] = packed.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
    Some(format!("{red} {green} {blue}"))
}

fn read_pair<'a>(cursor: &mut Cursor<'a>) -> Option<(&'a str, String)> {
    // The game allows no line break in a string, so one means that a quote is missing.
    let one_line = |cursor: &mut Cursor<'a>| cursor.string().filter(|text| !text.contains('\n'));
    let key = one_line(cursor)?;
    let is_on_key_line = Cursor::new(cursor.line(), 0).peek().is_some();
    let mut value = one_line(cursor)?.to_owned();
    // A value may stand alone on the next line; with a string after it, it is the next key.
    if !is_on_key_line && cursor.line().trim_start().starts_with('"') {
        return None;
    }
    while cursor.eat('\\') {
        value += one_line(cursor)?;
    }
    Some((key, value))
}

/// What the pairs of a class and its ancestors, nearest first, say about it.
pub fn interpret(lineage: &[&Declaration]) -> Declaration {
    let mut values: HashMap<String, &str> = HashMap::new();
    // Within one declaration the last of a repeated key counts.
    for (key, value) in lineage.iter().flat_map(|class| class.pairs.iter().rev()) {
        values.entry(key.to_ascii_lowercase()).or_insert(value);
    }
    let value_of = |key: &str| values.get(&key.to_ascii_lowercase()).copied();
    let corners = value_of("editor_mins").zip(value_of("editor_maxs"));
    let bounds = corners.and_then(|(low, high)| numbers(&format!("{low} {high}"))).map(bounds);
    let model = value_of("model").filter(|path| !path.is_empty());
    let is_point = bounds.is_some() || (corners.is_none() && model.is_some());
    let own = lineage[0];
    let mut class = Declaration {
        kind: (is_point || corners.is_some()).then_some(if is_point {
            ClassKind::Point
        } else {
            ClassKind::Brush
        }),
        color: value_of("editor_color").and_then(|text| color(text, 1.0)),
        bounds,
        model: model.map(String::from),
        skin: value_of("skin").map(String::from),
        help: lineage
            .iter()
            .map(|class| usage(class))
            .find(|help| !help.is_empty())
            .unwrap_or_default(),
        is_hidden: own
            .pairs
            .iter()
            .any(|(key, value)| key == "editor_visibility" && value == "hidden"),
        ..Declaration::default()
    };
    for (key, value) in lineage.iter().flat_map(|class| &class.pairs) {
        let Some((word, name)) = key.strip_prefix("editor_").and_then(|rest| rest.split_once(' '))
        else {
            continue;
        };
        let name = name.trim();
        if word.eq_ignore_ascii_case("setKeyValue") {
            class.initial_keys.push((name.into(), value.clone()));
        } else if !word.starts_with("copy") && name != "inherit" {
            let mut key = Key {
                name: name.into(),
                label: name.into(),
                default: value_of(name).filter(|value| !value.is_empty()).map(String::from),
                help: value.clone(),
                ..Key::default()
            };
            let declared =
                declared_type(word).filter(|&key_type| key_type != KeyType::Text || word != "var");
            key.key_type = declared.unwrap_or_else(|| guess_type(&key));
            class.keys.push(key);
        }
    }
    class
}

/// The pairs that reach the game, of a class and its ancestors, nearest first.
pub fn values(lineage: &[&Declaration]) -> BTreeMap<String, String> {
    let mut values = BTreeMap::new();
    for (key, value) in lineage.iter().flat_map(|class| class.pairs.iter().rev()) {
        if !key.starts_with("editor_") {
            values.entry(key.to_ascii_lowercase()).or_insert_with(|| value.clone());
        }
    }
    values
}

fn usage(class: &Declaration) -> String {
    let lines = class.pairs.iter().filter(|(key, _)| key.starts_with("editor_usage"));
    lines.map(|(_, line)| line.as_str()).collect::<Vec<_>>().join("\n")
}
