//! Which sound a class plays, and when: the profile's `[sounds]` table.

use serde::Deserialize;

use super::keys::read_number;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClassSounds {
    /// On setting off either way, unless `open` or `close` says otherwise.
    pub start: Option<SoundChoice>,
    pub open: Option<SoundChoice>,
    pub close: Option<SoundChoice>,
    /// On arriving at either end, unless `opened` or `closed` says otherwise.
    pub stop: Option<SoundChoice>,
    pub opened: Option<SoundChoice>,
    pub closed: Option<SoundChoice>,
    /// Loops from setting off to arriving, and on the way back too unless `moving_back` does.
    pub moving: Option<SoundChoice>,
    pub moving_back: Option<SoundChoice>,
    /// Loops from the start of the map until it first sets off.
    pub idle: Option<SoundChoice>,
    /// Loops whenever it turns.
    pub turning: Option<SoundChoice>,
    pub locked: Option<SoundChoice>,
    pub unlocked: Option<SoundChoice>,
    /// Makes it a speaker, with its engine's flags and keys.
    pub speaker: Option<SoundChoice>,
    /// From 0 to 1, where the engine reads no key for it or the key is absent.
    pub volume: Option<f32>,
    /// The `ATTN_` number of Quake, Quake II and Half-Life.
    pub attenuation: Option<f32>,
}

/// An empty name is silence.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a sound's name, or a table of key, by, list and default"
)]
pub enum SoundChoice {
    Fixed(String),
    Chosen {
        /// Holds a name, which wins over the rest.
        key: Option<String>,
        /// Holds a number. `worldspawn.KEY` is the world's key.
        by: Option<String>,
        /// By that number, from 0.
        #[serde(default)]
        list: Vec<String>,
        /// For a number that is not in the list. `{n}` in it is the number.
        #[serde(default)]
        default: String,
    },
}

impl SoundChoice {
    pub fn name<'a>(&self, keys: impl Fn(&str) -> Option<&'a str>) -> Option<String> {
        let name = match self {
            Self::Fixed(name) => name.clone(),
            Self::Chosen { key, by, list, default } => {
                let number = by.as_deref().and_then(&keys).map_or(0.0, read_number) as i64;
                let listed = usize::try_from(number).ok().and_then(|index| list.get(index));
                match key.as_deref().and_then(&keys) {
                    Some(own) => own.to_owned(),
                    None => listed.unwrap_or(default).replace("{n}", &number.to_string()),
                }
            }
        };
        (!name.is_empty()).then_some(name)
    }
}
