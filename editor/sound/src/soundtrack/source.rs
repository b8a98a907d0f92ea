//! One entity that can be heard, and its channels.

use std::sync::atomic::{AtomicU64, Ordering};

use glam::Vec3;
use jamb_assets::profile::{ClassSounds, Engine, SoundChoice};
use jamb_assets::sounds::BuiltInSound;
use jamb_sim::{LevelEntity, Pose};

use crate::emission::{Emission, Level, Repeat, ShaderKeys};
use crate::falloff::Falloff;

/// Of an entity's sounds on [`Channel::Any`], older ones are cut.
const MAX_OVERLAPPING: usize = 4;

static NEXT_ID: AtomicU64 = AtomicU64::new(1);

/// A sound takes the place of the last on its channel, but for those on `Any`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Channel {
    Any,
    Voice,
    /// Heard only while the entity moves.
    Motion,
    Loop,
    Script(i32),
}

pub(super) struct Started {
    pub channel: Channel,
    pub time_ms: i32,
    pub emission: Emission,
}

/// What lasts from one entry of the log to the next.
#[derive(Default)]
pub(super) struct SourceState {
    pub started: Vec<Started>,
    pub is_opening: bool,
    /// Of a speaker.
    pub is_on: bool,
    /// When a speaker that repeats is next due.
    pub due_ms: Option<i32>,
    /// With the time at which it was first seen there.
    pub last_pose: Option<(Pose, f64)>,
}

pub(super) struct Source<'a> {
    pub engine: Engine,
    pub entity: &'a LevelEntity,
    pub world: &'a LevelEntity,
    pub sounds: &'a ClassSounds,
    pub state: &'a mut SourceState,
    pub time_ms: i32,
}

impl Source<'_> {
    pub fn name(&self, choice: Option<&SoundChoice>) -> Option<String> {
        choice?.name(|key| match key.strip_prefix("worldspawn.") {
            Some(key) => self.world.value(key),
            None => self.entity.value(key),
        })
    }

    /// 0 when it is absent or no number.
    pub fn number(&self, key: &str) -> f32 {
        self.entity.number(key).filter(|number| number.is_finite()).unwrap_or(0.0)
    }

    pub fn has_flag(&self, mask: u32) -> bool {
        self.entity.keys.spawnflags() & mask != 0
    }

    /// For a sound that the game's code starts on this entity.
    pub fn level(&self) -> Level {
        let mut volume = self.sounds.volume.unwrap_or(1.0);
        let falloff = match self.engine {
            Engine::Quake => Falloff::quake(self.sounds.attenuation.unwrap_or(1.0)),
            Engine::HalfLife => {
                // Only the classes that have a volume of their own read the key.
                if self.sounds.volume.is_some() && self.number("volume") > 0.0 {
                    volume = self.number("volume").min(1.0);
                }
                Falloff::quake(self.sounds.attenuation.unwrap_or(0.8))
            }
            Engine::Quake2 => Falloff::quake2(self.sounds.attenuation.unwrap_or(1.0)),
            Engine::Quake3 => Falloff::QUAKE3,
            Engine::IdTech4 => return Level::Shader(self.shader_keys()),
        };
        Level::Linear { volume, falloff }
    }

    /// For one that the client keeps looping.
    pub fn loop_level(&self) -> Level {
        match self.engine {
            Engine::Quake2 => Level::Linear { volume: 1.0, falloff: Falloff::QUAKE2_LOOP },
            _ => self.level(),
        }
    }

    fn shader_keys(&self) -> ShaderKeys {
        ShaderKeys {
            min_distance: self.number("s_mindistance"),
            max_distance: self.number("s_maxdistance"),
            decibels: self.number("s_volume"),
            loops: self.number("s_looping") != 0.0,
            is_global: self.number("s_global") != 0.0,
            is_omnidirectional: self.number("s_omni") != 0.0,
        }
    }

    /// Starts a sound as the game's code does, and returns it for a caller that knows more.
    pub fn play(
        &mut self,
        channel: Channel,
        name: String,
        stand_in: &'static BuiltInSound,
    ) -> &mut Emission {
        let emission = Emission {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            name: name.into(),
            age_seconds: 0.0,
            place: Vec3::ZERO,
            stand_in,
            repeat: if self.engine == Engine::Quake3 { Repeat::Never } else { Repeat::IfMarked },
            level: self.level(),
            pitch: 1.0,
        };
        let started = &mut self.state.started;
        let room = if channel == Channel::Any { MAX_OVERLAPPING } else { 1 };
        if started.iter().filter(|it| it.channel == channel).count() == room
            && let Some(oldest) = started.iter().position(|it| it.channel == channel)
        {
            started.remove(oldest);
        }
        &mut started.push_mut(Started { channel, time_ms: self.time_ms, emission }).emission
    }

    /// Goes on with the loop if it is the same one.
    pub fn play_loop(&mut self, name: Option<String>, stand_in: &'static BuiltInSound) {
        let Some(name) = name else { return self.stop(Channel::Loop) };
        if self
            .state
            .started
            .iter()
            .any(|it| it.channel == Channel::Loop && *it.emission.name == name)
        {
            return;
        }
        let level = self.loop_level();
        let is_clients = matches!(self.engine, Engine::Quake2 | Engine::Quake3);
        let emission = self.play(Channel::Loop, name, stand_in);
        emission.level = level;
        emission.repeat = if is_clients { Repeat::Always } else { Repeat::IfMarked };
    }

    pub fn stop(&mut self, channel: Channel) {
        self.state.started.retain(|started| started.channel != channel);
    }
}
