//! Speakers, by each engine's flags and keys.

use jamb_assets::profile::Engine;
use jamb_assets::sounds::{CHIME, HUM};

use super::source::{Channel, Source};
use crate::emission::{Level, Repeat};
use crate::falloff::Falloff;

/// Quake II's and Quake III's `target_speaker`.
const LOOPED_ON: u32 = 1;
const LOOPED_OFF: u32 = 2;
/// Quake III's.
const GLOBAL: u32 = 4;
const ON_ACTIVATOR: u32 = 8;
/// Half-Life's `ambient_generic`.
const STARTS_SILENT: u32 = 16;
const PLAYS_ONCE: u32 = 32;
/// The attenuation of its everywhere, small, medium and large flags. The first that is set wins.
const RADII: [(u32, f32); 4] = [(1, 0.0), (2, 2.0), (4, 1.25), (8, 0.8)];

/// Quake III plays a speaker's loop at 90, and other sounds at 127.
const QUAKE3_LOOP_VOLUME: f32 = 90.0 / 127.0;
const SHORTEST_REPEAT_MS: i32 = 100;

impl Source<'_> {
    /// In id Tech 4 any entity can carry a sound.
    fn speaker_sound(&self) -> Option<String> {
        let own =
            || self.entity.value("s_shader").filter(|name| !name.is_empty()).map(str::to_owned);
        if self.engine == Engine::IdTech4 { own() } else { self.name(self.sounds.speaker.as_ref()) }
    }

    pub fn is_speaker(&self) -> bool {
        self.sounds.speaker.is_some()
    }

    pub fn spawn_speaker(&mut self) {
        let starts_on = match self.engine {
            Engine::Quake | Engine::Quake2 | Engine::Quake3 => self.has_flag(LOOPED_ON),
            Engine::HalfLife => !self.has_flag(STARTS_SILENT | PLAYS_ONCE),
            Engine::IdTech4 => self.number("s_waitfortrigger") == 0.0,
        };
        if starts_on {
            self.use_speaker();
        }
        // Quake III's client repeats it only if `random` is set too, whatever `wait` is.
        if self.engine == Engine::Quake3 && self.is_speaker() && self.number("random").abs() >= 0.1
        {
            self.state.due_ms = Some(0);
        }
    }

    pub fn use_speaker(&mut self) {
        let Some(name) = self.speaker_sound() else { return };
        let toggles = match self.engine {
            Engine::Quake | Engine::Quake2 | Engine::Quake3 => {
                self.has_flag(LOOPED_ON | LOOPED_OFF)
            }
            Engine::HalfLife => !self.has_flag(PLAYS_ONCE),
            Engine::IdTech4 => return self.use_idtech4_speaker(name),
        };
        if !toggles {
            return self.play_once(name, true);
        }
        self.state.is_on ^= true;
        if !self.state.is_on {
            return self.stop(Channel::Loop);
        }
        let (level, repeat) = match self.engine {
            Engine::Quake3 => (
                Level::Linear { volume: QUAKE3_LOOP_VOLUME, falloff: Falloff::QUAKE3 },
                Repeat::Always,
            ),
            Engine::HalfLife => (self.ambient_level(), Repeat::IfMarked),
            _ => (self.loop_level(), Repeat::Always),
        };
        let pitch = self.pitch();
        let emission = self.play(Channel::Loop, name, &HUM);
        emission.level = level;
        emission.repeat = repeat;
        emission.pitch = pitch;
    }

    fn use_idtech4_speaker(&mut self, name: String) {
        self.state.is_on ^= true;
        let is_on = self.state.is_on;
        if self.is_speaker() && self.number("wait") > 0.0 {
            self.state.due_ms = is_on.then_some(self.time_ms);
            return;
        }
        let stand_in = if self.number("s_looping") == 0.0 { &CHIME } else { &HUM };
        let emission = self.play(Channel::Voice, name, stand_in);
        if !is_on {
            emission.repeat = Repeat::SilentIfMarked;
        }
    }

    /// Plays what a repeating speaker is due to, up to `now_ms`. `seed` tells speakers apart.
    pub fn repeat_until(&mut self, now_ms: i32, seed: u64) {
        while let Some(due_ms) = self.state.due_ms.filter(|&due_ms| due_ms <= now_ms) {
            self.time_ms = due_ms;
            if let Some(name) = self.speaker_sound() {
                self.play_once(name, false);
            }
            let spread = fastrand::Rng::with_seed(seed << 32 | due_ms as u64).f32() * 2.0 - 1.0;
            let seconds = self.number("wait") + self.number("random") * spread;
            self.state.due_ms =
                due_ms.checked_add(((seconds * 1000.0) as i32).max(SHORTEST_REPEAT_MS));
        }
    }

    fn play_once(&mut self, name: String, was_fired: bool) {
        let (channel, level) = match self.engine {
            Engine::Quake3 if was_fired && self.has_flag(GLOBAL | ON_ACTIVATOR) => {
                (Channel::Any, Level::Linear { volume: 1.0, falloff: Falloff::NONE })
            }
            Engine::Quake3 if was_fired => (Channel::Any, self.level()),
            Engine::Quake2 => {
                let or_one = |key| Some(self.number(key)).filter(|&it| it != 0.0).unwrap_or(1.0);
                let falloff = Falloff::quake2(or_one("attenuation").max(0.0));
                (
                    Channel::Voice,
                    Level::Linear { volume: or_one("volume").clamp(0.0, 1.0), falloff },
                )
            }
            Engine::HalfLife => (Channel::Voice, self.ambient_level()),
            Engine::Quake | Engine::Quake3 | Engine::IdTech4 => (Channel::Voice, self.level()),
        };
        let pitch = self.pitch();
        let emission = self.play(channel, name, &CHIME);
        emission.level = level;
        emission.pitch = pitch;
    }

    fn ambient_level(&self) -> Level {
        let radius = RADII.iter().find(|&&(mask, _)| self.has_flag(mask));
        let falloff = Falloff::quake(radius.map_or(1.25, |&(_, attenuation)| attenuation));
        Level::Linear { volume: (self.number("health") / 10.0).clamp(0.0, 1.0), falloff }
    }

    fn pitch(&self) -> f32 {
        let percent = self.number("pitch");
        if self.engine == Engine::HalfLife && percent >= 1.0 {
            percent.min(255.0) / 100.0
        } else {
            1.0
        }
    }
}
