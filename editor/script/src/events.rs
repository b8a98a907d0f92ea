//! Events, the engine's functions that scripts call, and the built-in table of their signatures.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use crate::types::Type;

/// A family of things that answer an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Receiver {
    /// `sys`.
    System,
    /// Every entity.
    Entity,
    Mover,
    Door,
    /// The Dark Mod's doors, levers and buttons.
    HingedDoor,
    Light,
    Trigger,
    /// Anything with a skeleton.
    Animated,
    /// The player and the AI.
    Actor,
    Player,
    Ai,
    Weapon,
    /// Cameras, projectiles, ragdolls, moveables and the like.
    Special,
}

impl Receiver {
    pub const ALL: [Self; 13] = [
        Self::System,
        Self::Entity,
        Self::Mover,
        Self::Door,
        Self::HingedDoor,
        Self::Light,
        Self::Trigger,
        Self::Animated,
        Self::Actor,
        Self::Player,
        Self::Ai,
        Self::Weapon,
        Self::Special,
    ];

    /// Who answers, in a mapper's words. The table's headings are these.
    pub fn title(self) -> &'static str {
        match self {
            Self::System => "sys",
            Self::Entity => "every entity",
            Self::Mover => "func_mover",
            Self::Door => "func_door",
            Self::HingedDoor => "atdm:mover_door",
            Self::Light => "lights",
            Self::Trigger => "triggers",
            Self::Animated => "animated models",
            Self::Actor => "the player and AI",
            Self::Player => "the player",
            Self::Ai => "AI",
            Self::Weapon => "weapons",
            Self::Special => "other classes",
        }
    }
}

/// Which games have an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edition {
    Base,
    /// Only later releases of Doom 3, so a script may use the name for something else.
    Expansion,
    DarkMod,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// May be empty.
    pub name: String,
    pub kind: Type,
    /// True for an entity that ends the calling thread when it is null.
    pub is_required: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Type,
    /// Empty for a mod's own event, which anything may answer.
    pub receivers: Vec<Receiver>,
    pub(crate) edition: Edition,
}

impl Event {
    pub(crate) fn has_signature(&self, result: Type, parameters: &[Type]) -> bool {
        self.result == result
            && self.parameters.iter().map(|parameter| &parameter.kind).eq(parameters)
    }

    /// True when one of `receivers` answers this event, or when nobody knows who does.
    pub fn is_answered_by(&self, receivers: &[Receiver]) -> bool {
        self.receivers.is_empty()
            || receivers.iter().any(|receiver| self.receivers.contains(receiver))
    }
}

/// The signature: `void move(float direction, float distance)`.
impl fmt::Display for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters: Vec<_> = (self.parameters.iter())
            .map(|parameter| {
                format!("{} {}", parameter.kind.keyword(), parameter.name).trim_end().to_owned()
            })
            .collect();
        write!(formatter, "{} {}({})", self.result.keyword(), self.name, parameters.join(", "))
    }
}

static BUILT_IN: LazyLock<Vec<Event>> =
    LazyLock::new(|| read_table(include_str!("../builtin/events.txt")));

/// Every event that Jamb knows without a game installed, sorted by name.
pub fn built_in_events() -> &'static [Event] {
    &BUILT_IN
}

pub(crate) fn built_in_event(name: &str) -> Option<&'static Event> {
    BUILT_IN
        .binary_search_by(|event| event.name.as_str().cmp(name))
        .ok()
        .map(|index| &BUILT_IN[index])
}

fn read_table(table: &str) -> Vec<Event> {
    let mut events = BTreeMap::new();
    let (mut receiver, mut edition) = (Receiver::System, Edition::Base);
    for line in table.lines().filter(|line| !line.starts_with('#')) {
        if let Some(heading) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            let (title, games) = heading.split_once(" | ").unwrap_or((heading, ""));
            receiver = Receiver::ALL
                .into_iter()
                .find(|known| known.title() == title)
                .expect("a heading names a receiver");
            edition = match games {
                "expansion" => Edition::Expansion,
                "Dark Mod" => Edition::DarkMod,
                _ => Edition::Base,
            };
            continue;
        }
        for entry in line.split(';').map(str::trim).filter(|entry| !entry.is_empty()) {
            let (name, signature) = entry.split_once('(').unwrap_or((entry, ")"));
            let event = events.entry(name).or_insert_with(|| read_event(name, signature, edition));
            event.receivers.push(receiver);
        }
    }
    events.into_values().collect()
}

fn read_event(name: &str, signature: &str, edition: Edition) -> Event {
    let kind = |letter: &str| match letter {
        "" => Type::Void,
        "f" => Type::Float,
        "v" => Type::Vector,
        "s" => Type::Text,
        "e" | "E" => Type::Entity,
        _ => panic!("the built-in event {name} has the unknown type '{letter}'"),
    };
    let (parameters, result) = signature.split_once(')').expect("a signature is closed");
    let parameters = (parameters.split(", ").filter(|parameter| !parameter.is_empty()))
        .map(|parameter| parameter.split_once(' ').unwrap_or((parameter, "")))
        .map(|(letter, name)| Parameter {
            name: name.to_owned(),
            kind: kind(letter),
            is_required: letter == "e",
        })
        .collect();
    Event {
        name: name.to_owned(),
        parameters,
        result: kind(result.trim()),
        receivers: Vec::new(),
        edition,
    }
}
