//! Checks a typed value against what the game will make of it.

use jamb_assets::definitions::KeyType;
use jamb_assets::profile::KeyMeaning;
use jamb_assets::sounds::{self, BuiltInSound};
use jamb_assets::{ClassKeys, Game};

use crate::edit::Outcome;
use crate::{Document, Entity, EntityId, InvalidText, links};

const SOUND_FOLDER: &str = "sound/";

/// A value that can be stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checked {
    /// As it should be written, so with a point for a decimal comma.
    pub value: String,
    /// Why it may not do what was meant.
    pub doubt: Option<String>,
}

/// What a key holds, by its definition or else by a name that means the same in every class.
pub fn key_type(game: &Game, entity: &Entity, key: &str) -> KeyType {
    let declared = game.definitions.class(entity.class()).and_then(|class| class.key(key));
    match (declared, key.to_ascii_lowercase().as_str()) {
        _ if links::is_name_key(game, key) => KeyType::TargetName,
        _ if links::is_target_key(game, entity, key) => KeyType::Target,
        (Some(_), _) if links::is_team_key(game, key) => KeyType::Text,
        // The profile knows better: it is a class, or a name in another map.
        (Some(declared), _) if declared.key_type == KeyType::Target => KeyType::Text,
        (Some(declared), _) => declared.key_type,
        (None, "origin") => KeyType::Vector,
        (None, "angles") => KeyType::Angles,
        (None, "angle") => KeyType::Angle,
        (None, "model") if names_a_model(game, entity) => KeyType::Model,
        (None, "spawnflags") => KeyType::Integer,
        (None, _) => KeyType::Text,
    }
}

/// On a brush entity, `model` is its own name or its number in a compiled map.
fn names_a_model(game: &Game, entity: &Entity) -> bool {
    entity
        .get("model")
        .is_none_or(|it| !it.starts_with('*') && Some(it) != links::name(game, entity))
}

/// Whether a key chooses among the skins of an entity's model.
pub fn is_skin_key(key: &str) -> bool {
    key.eq_ignore_ascii_case("skin") || key.eq_ignore_ascii_case("_skin")
}

/// What the game's data offers for a model, sound or material key, as such a key writes it.
pub fn files_for(game: &Game, key_type: KeyType) -> Vec<String> {
    match key_type {
        KeyType::Model => game.models.paths(),
        KeyType::Material => game.materials.names(),
        KeyType::Sound => sounds::names(game),
        _ => Vec::new(),
    }
}

/// Refuses a value that the game cannot parse. An empty one passes: it stands for no key.
pub fn check(
    document: &Document,
    game: &Game,
    id: EntityId,
    key: &str,
    text: &str,
) -> Outcome<Checked> {
    InvalidText::check(text)?;
    let (entity, mut value) = (&document[id], text.to_owned());
    let key_type = key_type(game, entity, key);
    let is_single_number = matches!(
        key_type,
        KeyType::Integer | KeyType::Number | KeyType::Boolean | KeyType::Angle | KeyType::Direction
    );
    let doubt = match key_type {
        _ if text.is_empty() => None,
        _ if is_single_number => {
            value = text.trim().replacen(',', ".", 1);
            doubt_about_number(key_type, number(&value)?)
        }
        KeyType::Vector | KeyType::Angles | KeyType::Color | KeyType::Color255 => {
            check_numbers(key_type, text)?
        }
        KeyType::TargetName if game.profile.links.unique_names => {
            if links::named(document, game, text).any(|other| other != id) {
                return Err(format!("another entity is named {text}, and names must differ").into());
            }
            None
        }
        _ => doubt_about_name(document, game, entity, key, text),
    };
    Ok(Checked { value, doubt })
}

fn number(word: &str) -> Outcome<f64> {
    let number = word.parse::<f64>().ok().filter(|number| (*number as f32).is_finite());
    number.ok_or_else(|| format!("the game reads a number here, and `{word}` is not one").into())
}

fn doubt_about_number(key_type: KeyType, number: f64) -> Option<String> {
    match key_type {
        KeyType::Integer if number.fract() != 0.0 => {
            Some(format!("this takes a whole number, so the game may read {}", number.trunc()))
        }
        KeyType::Boolean if number != 0.0 && number != 1.0 => Some("this takes 0 or 1".into()),
        _ => None,
    }
}

fn check_numbers(key_type: KeyType, text: &str) -> Outcome<Option<String>> {
    let numbers = text.split_whitespace().map(number).collect::<Outcome<Vec<_>>>()?;
    // Such a colour may be a brightness alone, or be followed by one.
    let is_complete = match numbers.len() {
        1 | 4 => key_type == KeyType::Color255,
        count => count == 3,
    };
    if !is_complete {
        return Err("the game reads three numbers here, with spaces between them".into());
    }
    let is_colour = matches!(key_type, KeyType::Color | KeyType::Color255);
    let is_negative = numbers.iter().take(3).any(|&number| number < 0.0);
    Ok((is_colour && is_negative).then(|| "a colour has no negative parts".into()))
}

fn doubt_about_name(
    document: &Document,
    game: &Game,
    entity: &Entity,
    key: &str,
    text: &str,
) -> Option<String> {
    let declared = game.definitions.class(entity.class()).and_then(|class| class.key(key));
    // A name without an extension is a declaration or the entity's own brushes, and `*` a player's.
    let is_absent_file = || {
        let is_at = |folder| game.files.find(&format!("{folder}{text}")).is_some();
        text.contains('.') && !text.starts_with('*') && !is_at("") && !is_at(SOUND_FOLDER)
    };
    match key_type(game, entity, key) {
        KeyType::Choice => declared
            .filter(|it| it.choices.iter().all(|choice| choice.value != text))
            .map(|_| format!("`{text}` is not among the choices")),
        KeyType::Target => {
            let rules = &game.profile.links;
            let may_be_class = ClassKeys::new(game, entity.class()).meaning(key)
                == KeyMeaning::ReferenceOrClass
                && document.entities().any(|(_, other)| other.class() == text);
            let is_known = |name| {
                may_be_class
                    || rules.is_game_name(name)
                    || links::named(document, game, name).next().is_some()
            };
            let (_, missing) = rules.names_in(text).find(|&(_, name)| !is_known(name))?;
            Some(format!("no entity is named {missing}"))
        }
        KeyType::Sound if BuiltInSound::at_path(&sounds::game_path(game, text)).is_some() => None,
        KeyType::Model | KeyType::Sound if is_absent_file() => {
            Some(format!("the game's data has no {text}"))
        }
        KeyType::Material if game.materials.get(text).is_missing() => {
            Some(format!("the game's data has no material {text}"))
        }
        _ => None,
    }
}
