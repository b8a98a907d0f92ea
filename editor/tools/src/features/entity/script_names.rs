//! Help with writing a map's script: completing names, and finding what a `$name` stands for.

use std::collections::BTreeMap;
use std::ops::Range;

use jamb_assets::Game;
use jamb_document::{Document, EntityId, links};
use jamb_script::{Event, Program, Receiver, TokenClass, built_in_events, highlight};
use jamb_sim::idtech4::answers;

/// What may replace the word before the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completions {
    /// The bytes of that word, which may be none.
    pub word: Range<usize>,
    /// Those that start with the word come before those that only hold it.
    pub choices: Vec<Completion>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub name: String,
    /// An event's signature, or an entity's class.
    pub detail: String,
}

/// The entity that the game finds under this name. Scripts mind its case.
pub fn entity_named(document: &Document, game: &Game, name: &str) -> Option<EntityId> {
    let mut entities = document.entities();
    let found = entities.find(|(_, entity)| links::name(game, entity) == Some(name));
    found.map(|(id, _)| id).or((name == "world").then(|| document.world()))
}

/// The bytes of each `$name` in `text`, with the bare name.
pub fn entity_mentions(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let tokens = highlight(text).into_iter().filter(|(_, class)| *class == TokenClass::Entity);
    tokens.map(|(bytes, _)| (bytes.clone(), &text[bytes.start + 1..bytes.end]))
}

/// Entities after `$`, and after a dot the events that its receiver answers. Elsewhere the script's
/// own words, but only `on_request`. `cursor` is a byte offset.
pub fn complete(
    text: &str,
    cursor: usize,
    on_request: bool,
    document: &Document,
    game: &Game,
    program: Option<&Program>,
) -> Option<Completions> {
    let before = text.get(..cursor)?;
    let (lead, word) = split_last_word(before);
    if is_in_prose(text, cursor) || word.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let all = if lead.ends_with('$') {
        entities(document, game)
    } else if let Some(receiver) = lead.strip_suffix('.') {
        events_for(receiver, document, game, program)
    } else if on_request {
        words(text, word, program)
    } else {
        return None;
    };
    let wanted = word.to_ascii_lowercase();
    let mut ranked: Vec<_> = (all.into_iter())
        .filter_map(|(name, detail)| {
            let is_inside = name.to_ascii_lowercase().find(&wanted)? > 0;
            Some(((name != word, is_inside), Completion { name, detail }))
        })
        .collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    let choices: Vec<_> = ranked.into_iter().map(|(_, choice)| choice).collect();
    let has_news = choices.iter().any(|choice| choice.name != word);
    has_news.then_some(Completions { word: lead.len()..cursor, choices })
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn split_last_word(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(is_name_character).len())
}

/// In a comment, a string or a number, where a dot means something else.
fn is_in_prose(text: &str, cursor: usize) -> bool {
    use TokenClass::{Comment, Invalid, Number, Text, Vector};
    highlight(text).into_iter().any(|(bytes, class)| {
        bytes.start < cursor
            && cursor <= bytes.end
            && matches!(class, Comment | Invalid | Number | Text | Vector)
    })
}

/// Names with their details.
type Choices = BTreeMap<String, String>;

fn entities(document: &Document, game: &Game) -> Choices {
    let named =
        document.entities().filter_map(|(_, it)| Some((links::name(game, it)?, it.class())));
    let all = [("player1", "the player"), ("world", "worldspawn")].into_iter().chain(named);
    let spellable = all.filter(|(name, _)| name.chars().all(is_name_character));
    spellable.map(|(name, class)| (name.to_owned(), class.to_owned())).collect()
}

/// `before_dot` ends with the receiver.
fn events_for(
    before_dot: &str,
    document: &Document,
    game: &Game,
    program: Option<&Program>,
) -> Choices {
    use Receiver::{Actor, Animated, Entity, Player, System};
    let (lead, receiver) = split_last_word(before_dot);
    let is_entity_name = lead.ends_with('$');
    let entity = if is_entity_name { entity_named(document, game, receiver) } else { None };
    let is_answered = |event: &&Event| match (entity, is_entity_name, receiver) {
        (Some(id), ..) => answers(&game.profile, document[id].class(), event),
        (_, true, "player1") => event.is_answered_by(&[Entity, Animated, Actor, Player]),
        (_, false, "sys") => event.is_answered_by(&[System]),
        _ => event.is_answered_by(&Receiver::ALL[1..]),
    };
    let events = program.map_or(built_in_events(), |program| &program.events);
    events.iter().filter(is_answered).map(|event| (event.name.clone(), event.to_string())).collect()
}

fn words(text: &str, typed: &str, program: Option<&Program>) -> Choices {
    use TokenClass::{Keyword, Name, Type};
    let tokens = highlight(text).into_iter().filter(|(_, it)| matches!(it, Keyword | Name | Type));
    let own = tokens.map(|(bytes, _)| &text[bytes]).filter(|word| *word != typed);
    let functions = program.into_iter().flat_map(Program::functions).filter(|it| !it.is_method);
    let functions = functions.map(|it| (it.short_name().to_owned(), it.signature()));
    own.map(|word| (word.to_owned(), String::new())).chain(functions).collect()
}
