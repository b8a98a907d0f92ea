//! A run as a list of timed actions, and the text file that holds it.

use std::fmt::{self, Write};
use std::str::FromStr;

use glam::Vec3;
use jamb_formats::text::Diagnostic;

use crate::player::{Input, Side};

/// A day: far below where times would overflow.
pub const LONGEST_RUN_MS: i32 = 86_400_000;

/// Coordinates and angles beyond this are taken for mistakes.
const LARGEST_NUMBER: f32 = 1e7;

/// What is wrong with one line of an events file.
#[derive(Debug, thiserror::Error)]
enum EventError {
    #[error("expected {wanted}, but the line ends")]
    LineEnds { wanted: String },
    #[error("expected {wanted}, found `{found}`")]
    WrongWord { wanted: String, found: String },
    #[error("this quote is never closed")]
    OpenQuote,
    #[error("times must be in order, but {time_ms} follows {earliest_ms}")]
    OutOfOrder { time_ms: i32, earliest_ms: i32 },
    #[error(
        "unknown event `{0}`; the events are use, fire, shoot, place, spawn, \
         remove, move, input, aimed-shot, use-key, floor, side and spectate"
    )]
    Unknown(String),
    #[error("unexpected `{0}` after the event")]
    Trailing(String),
}

/// Something done to a running level. Entities are given by their number in the map.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Use(usize),
    /// The same, by a player who has walked up to it facing this way. A door may swing by that.
    UseFacing {
        entity: usize,
        yaw: f32,
    },
    /// Uses every entity of this name.
    Fire(String),
    Shoot(usize),
    /// Puts a player who cannot die exactly there.
    Place {
        origin: Vec3,
        yaw: f32,
    },
    /// Puts a player who can die at the nearest place with room to stand.
    Spawn {
        origin: Vec3,
        yaw: f32,
    },
    Remove,
    /// Holds an input with absolute angles.
    Move(Input),
    /// Holds an input and keeps the turn that movers and teleporters added, as a mouse does.
    Input(Input),
    AimedShot,
    UseKey,
    /// Chooses a floor on the panel of the elevator that the player is in, or is nearest.
    Floor(i32),
    Join(Side),
    Spectate(bool),
}

/// An action that applies after the step and the frame of its time.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub time_ms: i32,
    pub action: Action,
}

/// Reads an events file for a map of `entity_count` entities.
pub fn parse_events(text: &str, entity_count: usize) -> Result<Vec<Event>, Diagnostic> {
    let mut events: Vec<Event> = Vec::new();
    let mut offset = 0;
    for line in text.split_inclusive(['\n', '\r']) {
        let mut words = Words { rest: line, entity_count };
        if !words.is_done() {
            let earliest_ms = events.last().map_or(0, |event| event.time_ms);
            let event = words.event(earliest_ms);
            events.push(event.map_err(|cause| Diagnostic::at(text, offset, cause.to_string()))?);
        }
        offset += line.len();
    }
    Ok(events)
}

/// The time on a file's `# until MS` line.
pub fn stated_length_ms(text: &str) -> Option<i32> {
    text.lines().find_map(|line| line.strip_prefix("# until ")?.trim().parse().ok())
}

/// An events file that reads back as exactly these events.
pub fn write_events(title: &str, until_ms: i32, events: &[Event]) -> String {
    let mut text = format!("# {}\n# until {until_ms}\n", title.replace(['\n', '\r'], " "));
    for Event { time_ms, action } in events {
        writeln!(text, "{time_ms} {action}").expect("writing to a string cannot fail");
    }
    text
}

impl fmt::Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |at: &Vec3, yaw| format!("{} {} {} {yaw}", at.x, at.y, at.z);
        let held =
            |&Input { forward, right, up, jumps_crouched, is_walking, yaw, pitch }: &Input| {
                let both = if jumps_crouched { " crouch-jump" } else { "" };
                let walk = if is_walking { " walk" } else { "" };
                format!("{forward} {right} {up} {yaw} {pitch}{both}{walk}")
            };
        match self {
            Self::Use(entity) => write!(out, "use {entity}"),
            Self::UseFacing { entity, yaw } => write!(out, "use {entity} facing {yaw}"),
            Self::Fire(name) if name.is_empty() || name.contains(ends_word) => {
                write!(out, "fire \"{name}\"")
            }
            Self::Fire(name) => write!(out, "fire {name}"),
            Self::Shoot(entity) => write!(out, "shoot {entity}"),
            Self::Place { origin, yaw } => write!(out, "place {}", place(origin, yaw)),
            Self::Spawn { origin, yaw } => write!(out, "spawn {}", place(origin, yaw)),
            Self::Remove => write!(out, "remove"),
            Self::Move(input) => write!(out, "move {}", held(input)),
            Self::Input(input) => write!(out, "input {}", held(input)),
            Self::AimedShot => write!(out, "aimed-shot"),
            Self::UseKey => write!(out, "use-key"),
            Self::Floor(floor) => write!(out, "floor {floor}"),
            Self::Join(side) => write!(out, "side {}", side.name()),
            Self::Spectate(true) => write!(out, "spectate on"),
            Self::Spectate(false) => write!(out, "spectate off"),
        }
    }
}

fn ends_word(character: char) -> bool {
    character.is_whitespace() || character == '#'
}

/// What is left of a line.
struct Words<'a> {
    rest: &'a str,
    entity_count: usize,
}

impl<'a> Words<'a> {
    fn is_done(&mut self) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.is_empty() || self.rest.starts_with('#')
    }

    fn word(&mut self, wanted: &str) -> Result<&'a str, EventError> {
        if self.is_done() {
            return Err(EventError::LineEnds { wanted: wanted.to_owned() });
        }
        let (word, rest) = match self.rest.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').ok_or(EventError::OpenQuote)?,
            None => self.rest.split_at(self.rest.find(ends_word).unwrap_or(self.rest.len())),
        };
        self.rest = rest;
        Ok(word)
    }

    fn parse<T: FromStr>(
        &mut self,
        wanted: &str,
        fits: impl Fn(&T) -> bool,
    ) -> Result<T, EventError> {
        let word = self.word(wanted)?;
        match word.parse() {
            Ok(value) if fits(&value) => Ok(value),
            _ => Err(EventError::WrongWord { wanted: wanted.to_owned(), found: word.to_owned() }),
        }
    }

    fn number(&mut self, wanted: &str) -> Result<f32, EventError> {
        self.parse(wanted, |number: &f32| number.abs() <= LARGEST_NUMBER)
    }

    fn entity(&mut self) -> Result<usize, EventError> {
        let count = self.entity_count;
        self.parse(&format!("an entity's number, below {count}"), |number| *number < count)
    }

    fn place(&mut self) -> Result<(Vec3, f32), EventError> {
        let origin = Vec3::new(self.number("X")?, self.number("Y")?, self.number("Z")?);
        Ok((origin, self.number("a yaw")?))
    }

    fn input(&mut self) -> Result<Input, EventError> {
        let mut axis = || self.parse("a whole number from -127 to 127", |value| *value >= -127);
        let (forward, right, up) = (axis()?, axis()?, axis()?);
        let (yaw, pitch) = (self.number("a yaw")?, self.number("a pitch")?);
        let jumps_crouched = self.takes("crouch-jump");
        Ok(Input { forward, right, up, jumps_crouched, is_walking: self.takes("walk"), yaw, pitch })
    }

    /// Whether the next word is this one, which is then passed.
    fn takes(&mut self, word: &str) -> bool {
        let is_next = !self.is_done() && self.rest.split(ends_word).next() == Some(word);
        if is_next {
            self.rest = &self.rest[word.len()..];
        }
        is_next
    }

    fn event(&mut self, earliest_ms: i32) -> Result<Event, EventError> {
        let wanted = "a time in whole milliseconds, within a day";
        let time_ms = self.parse(wanted, |time| (0..=LONGEST_RUN_MS).contains(time))?;
        if time_ms < earliest_ms {
            return Err(EventError::OutOfOrder { time_ms, earliest_ms });
        }
        let action = match self.word("an event")? {
            "use" => {
                let entity = self.entity()?;
                if self.takes("facing") {
                    Action::UseFacing { entity, yaw: self.number("a yaw")? }
                } else {
                    Action::Use(entity)
                }
            }
            "fire" => Action::Fire(self.word("a target name")?.to_owned()),
            "shoot" => Action::Shoot(self.entity()?),
            "place" => self.place().map(|(origin, yaw)| Action::Place { origin, yaw })?,
            "spawn" => self.place().map(|(origin, yaw)| Action::Spawn { origin, yaw })?,
            "remove" => Action::Remove,
            "move" => Action::Move(self.input()?),
            "input" => Action::Input(self.input()?),
            "aimed-shot" => Action::AimedShot,
            "use-key" => Action::UseKey,
            "floor" => Action::Floor(self.parse("a floor's number", |_| true)?),
            "side" => {
                let is_valid = |word: &String| word == "axis" || word == "allies";
                let is_axis = self.parse("`axis` or `allies`", is_valid)? == "axis";
                Action::Join(if is_axis { Side::Axis } else { Side::Allies })
            }
            "spectate" => {
                let is_valid = |word: &String| word == "on" || word == "off";
                Action::Spectate(self.parse("`on` or `off`", is_valid)? == "on")
            }
            other => return Err(EventError::Unknown(other.to_owned())),
        };
        if !self.is_done() {
            return Err(EventError::Trailing(self.rest.trim_end().to_owned()));
        }
        Ok(Event { time_ms, action })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_event_reads_back_as_written() {
        let text = "# A run\n# until 900\n0 spawn 1.5 -2 24.125 90\n0 place 0 0 0 0\n\
                    10 input 127 -127 0 33.333332 -0.1\n20 move 0 0 127 0 0\n30 aimed-shot\n\
                    30 use-key\n40 spectate on\n50 use 1\n50 shoot 2\n50 fire gate\n\
                    50 fire \"gate #2\"\n50 use 1 facing 90\n50 input 0 0 0 0 0 crouch-jump\n\
                    50 move 64 0 0 0 0 walk\n50 floor 2\n50 side axis\n60 remove\n";
        let events = parse_events(text, 3).unwrap();
        assert_eq!(write_events("A run", stated_length_ms(text).unwrap(), &events), text);
    }

    #[test]
    fn a_fault_names_its_line() {
        for (line, cause) in [
            ("50 use 3", "below 3, found `3`"),
            ("40 use 1", "in order"),
            ("50 jump", "unknown event `jump`"),
            ("50 move 128 0 0 0 0", "-127 to 127"),
            ("50 place 0 0 nan 0", "expected Z"),
            ("50 place 0 0 0 # yaw", "the line ends"),
            ("50 remove now", "unexpected `now`"),
            ("50 fire \"gate", "never closed"),
            ("soon use 1", "whole milliseconds"),
        ] {
            let error =
                parse_events(&format!("# title\r\n\r\n50 use 1\r\n{line}\r\n"), 3).unwrap_err();
            assert!(error.line == 4 && error.message.contains(cause), "{line}: {error}");
        }
    }
}
