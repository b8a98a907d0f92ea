//! Works out a key's type and default from what a file says, however little that is.

use super::numbers::numbers;
use super::{Key, KeyType};

/// The type that a format's own word stands for. Every format's words are understood in all.
pub fn declared_type(word: &str) -> Option<KeyType> {
    Some(match word.to_ascii_lowercase().as_str() {
        "text" | "string" | "var" | "array" | "integer2" | "skin" | "gui" => KeyType::Text,
        "integer" | "int" | "flags" => KeyType::Integer,
        "number" | "float" | "real" => KeyType::Number,
        "boolean" | "bool" => KeyType::Boolean,
        "vector" | "real3" | "integer3" | "origin" => KeyType::Vector,
        "angle" => KeyType::Angle,
        "direction" => KeyType::Direction,
        "angles" => KeyType::Angles,
        "color" | "color1" => KeyType::Color,
        "color255" => KeyType::Color255,
        "choice" | "choices" => KeyType::Choice,
        "target" | "target_destination" => KeyType::Target,
        "targetname" | "target_source" => KeyType::TargetName,
        "model" | "studio" | "sprite" => KeyType::Model,
        "sound" | "snd" => KeyType::Sound,
        "material" | "mat" | "texture" | "decal" => KeyType::Material,
        _ => return None,
    })
}

/// The type that a key's name has in every game of the family.
pub fn type_by_name(key: &Key) -> Option<KeyType> {
    let name = key.name.to_ascii_lowercase();
    let stem = name.trim_start_matches('_').trim_end_matches(|c: char| c.is_ascii_digit());
    let default = key.default.as_deref().unwrap_or_default();
    let mentions = |word| key.help.to_ascii_lowercase().contains(word);
    Some(match stem {
        "targetname" => KeyType::TargetName,
        "target" | "killtarget" | "pathtarget" | "deathtarget" | "combattarget" => KeyType::Target,
        "model" if numbers::<1>(default).is_none() => KeyType::Model,
        "noise" | "music" if numbers::<1>(default).is_none() => KeyType::Sound,
        "color" if numbers::<1>(default).is_none() => match numbers::<3>(default) {
            Some(color) if color.iter().any(|&component| component > 1.0) => KeyType::Color255,
            _ => KeyType::Color,
        },
        "angle" => KeyType::Angle,
        "angles" => KeyType::Angles,
        "origin" => KeyType::Vector,
        "shader" | "targetshadername" | "targetshadernewname" => KeyType::Material,
        _ if stem.starts_with("snd_") => KeyType::Sound,
        _ if stem.starts_with("sound") && (mentions(".wav") || mentions("path")) => KeyType::Sound,
        _ => return None,
    })
}

/// The best guess for a key whose file names no type.
pub fn guess_type(key: &Key) -> KeyType {
    const NUMBERS: [&str; 10] =
        ["speed", "wait", "delay", "lip", "height", "distance", "dmg", "health", "light", "random"];
    const SWITCH_PHRASES: [&str; 3] = ["if set to 1,", "when set to 1,", "set to 1 to "];
    let is_known_number = NUMBERS.contains(&key.name.to_ascii_lowercase().as_str());
    let help = key.help.to_ascii_lowercase();
    if let Some(key_type) = type_by_name(key) {
        return key_type;
    }
    if key.choices.len() > 1 && !is_known_number {
        return KeyType::Choice;
    }
    if SWITCH_PHRASES.iter().any(|phrase| help.starts_with(phrase)) {
        return KeyType::Boolean;
    }
    match key.default.as_deref() {
        Some(default) if numbers::<1>(default).is_some() => KeyType::Number,
        Some(default) if numbers::<3>(default).is_some() => KeyType::Vector,
        None if is_known_number => KeyType::Number,
        _ => KeyType::Text,
    }
}

/// The default that a sentence states: `(3 default)`, `default is 3`, `(default: oak)` and the like.
pub fn default_in(help: &str) -> Option<String> {
    let lower = help.to_ascii_lowercase();
    // Each mention is searched round, so a text of nothing else must not get them all.
    lower.match_indices("def").take(32).find_map(|(at, _)| {
        let word =
            ["defaults", "default", "def:"].iter().find(|word| lower[at..].starts_with(*word))?;
        let (before, after) = (&help[..at], &help[at + word.trim_end_matches(':').len()..]);
        let number_before = before.strip_suffix(' ').and_then(|before| before.rsplit_once('('));
        match number_before {
            Some((_, number)) if numbers::<1>(number).is_some() => Some(number.trim().to_owned()),
            _ => default_after(after, before.ends_with('(')),
        }
    })
}

/// Splits `help (default: value)`, so that an inspector does not show the value twice.
pub fn split_closing_default(help: &str) -> Option<(&str, &str)> {
    let (help, default) = help.strip_suffix(')')?.rsplit_once("(default:")?;
    let is_value = !default.contains([',', ';', ')']);
    is_value.then(|| (help.trim_end(), default.trim().trim_matches('"')))
}

fn default_after(text: &str, is_in_brackets: bool) -> Option<String> {
    const FILLERS: [&str; 6] = ["value", "is", "to", "of", ":", "="];
    let mut words = text
        .trim_start_matches([':', '='])
        .split_whitespace()
        .skip_while(|word| FILLERS.contains(word));
    let mut found = Vec::new();
    for word in words.by_ref().take(4) {
        let number =
            word.trim_start_matches(['"', '\'']).trim_end_matches(['"', '\'', '.', ',', ';', ')']);
        if numbers::<1>(number).is_none() {
            break;
        }
        found.push(number);
        if !word.ends_with(number) {
            break;
        }
    }
    if !found.is_empty() {
        return Some(found.join(" "));
    }
    let (word, _) = text.strip_prefix(':')?.split_once(')')?;
    is_in_brackets.then(|| word.trim().trim_matches('"').to_owned())
}
