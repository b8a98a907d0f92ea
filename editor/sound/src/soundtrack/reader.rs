//! Follows a run's log, and hands each entry to the entity that it is about.

use std::collections::BTreeMap;
use std::sync::Arc;

use jamb_assets::Game;
use jamb_assets::profile::{ClassSounds, Engine};
use jamb_assets::sounds::{self, CHIME, START};
use jamb_sim::{Level, LogEntry, LogKind, Sound, Timeline};

use super::movers::built_in_sounds;
use super::source::{Channel, Source, SourceState};
use crate::emission::Emission;

/// Longer than any engine's frame, between which a pose stands still.
const STILL_AFTER_MS: f64 = 250.0;

/// It reads on from where it was. Make a new one when the past of the run may have changed.
pub struct Soundtrack {
    level: Arc<Level>,
    /// By entity number.
    sources: BTreeMap<usize, (ClassSounds, SourceState)>,
    entries_read: usize,
    time_ms: f64,
}

impl Soundtrack {
    pub fn new(game: &Game, level: Arc<Level>) -> Self {
        let engine = level.profile.engine;
        // There the sounds are in the game's definitions, which are missing too.
        let lacks_names = engine == Engine::IdTech4 && !sounds::has_any(game);
        let mut sources = BTreeMap::new();
        for (number, entity) in level.entities.iter().enumerate() {
            let ancestors = match game.definitions.class(&entity.class) {
                Some(class) if engine == Engine::IdTech4 => &class.ancestors[..],
                _ => &[],
            };
            let mut classes = [&entity.class, &entity.spawn_class].into_iter().chain(ancestors);
            let listed = classes.find_map(|class| level.profile.sounds.get(&class.to_lowercase()));
            let sounds = match (listed, level.mover_of(number)) {
                // The game does not spawn it.
                _ if entity.spawn_class.is_empty() && entity.has_model => continue,
                (_, Some(mover)) if lacks_names && mover.has_two_ends() => {
                    built_in_sounds(mover.kind())
                }
                (Some(listed), _) => listed.clone(),
                (None, _) if engine == Engine::IdTech4 && entity.value("s_shader").is_some() => {
                    ClassSounds::default()
                }
                (None, Some(mover)) if engine != Engine::IdTech4 => built_in_sounds(mover.kind()),
                (None, _) => continue,
            };
            sources.insert(number, (sounds, SourceState::default()));
        }
        let mut soundtrack = Self { level, sources, entries_read: 0, time_ms: 0.0 };
        soundtrack.each_source(|_, source| {
            source.spawn_mover();
            source.spawn_speaker();
        });
        soundtrack
    }

    /// Whether `timeline` can be a later moment of the run that has been read so far.
    pub fn can_follow(&self, timeline: &Timeline) -> bool {
        Arc::ptr_eq(&self.level, timeline.level())
            && timeline.time_ms() >= self.time_ms
            && past(timeline).len() >= self.entries_read
    }

    /// What is sounding at the timeline's present. `speed` is the share of real time at which it plays.
    pub fn follow(&mut self, timeline: &Timeline, speed: f64) -> Vec<Emission> {
        let entries = past(timeline);
        for entry in entries.iter().skip(self.entries_read) {
            self.read(entry);
        }
        self.entries_read = entries.len();
        self.time_ms = timeline.time_ms();
        let now_ms = self.time_ms;
        self.each_source(|number, source| source.repeat_until(now_ms as i32, number as u64));

        for body in &timeline.simulation().world().bodies {
            if let Some((_, state)) = self.sources.get_mut(&body.entity) {
                state.last_pose = match state.last_pose {
                    None => Some((body.pose(), f64::NEG_INFINITY)),
                    Some((pose, _)) if pose != body.pose() => Some((body.pose(), now_ms)),
                    unchanged => unchanged,
                };
            }
        }
        let mut emissions = Vec::new();
        for (&number, (_, state)) in &self.sources {
            let entity = &self.level.entities[number];
            let origin = state.last_pose.map_or(entity.origin, |(pose, _)| pose.position);
            let is_at_origin = !entity.has_model || self.level.profile.engine == Engine::IdTech4;
            let place = if is_at_origin { origin } else { origin + entity.local_bounds.centre() };
            let moved_ms = state.last_pose.map_or(f64::NEG_INFINITY, |(_, time_ms)| time_ms);
            for started in &state.started {
                let started_ms = f64::from(started.time_ms);
                let has_just_set_off = started.time_ms > 0 && now_ms - started_ms < STILL_AFTER_MS;
                if started.channel != Channel::Motion
                    || has_just_set_off
                    || now_ms - moved_ms < STILL_AFTER_MS
                {
                    let age_seconds = (now_ms - started_ms).max(0.0) / 1000.0 / speed;
                    emissions.push(Emission { age_seconds, place, ..started.emission.clone() });
                }
            }
        }
        emissions
    }

    fn each_source(&mut self, mut visit: impl FnMut(usize, &mut Source<'_>)) {
        for (&number, (sounds, state)) in &mut self.sources {
            visit(number, &mut source(&self.level, number, sounds, state, 0));
        }
    }

    fn read(&mut self, entry: &LogEntry) {
        let level = &*self.level;
        let Some(number) = entry.entity.filter(|&number| number < level.entities.len()) else {
            return;
        };
        if matches!(entry.kind, LogKind::Sound(_)) {
            self.sources.entry(number).or_default();
        }
        let Some((sounds, state)) = self.sources.get_mut(&number) else { return };
        let mut source = source(level, number, sounds, state, entry.time_ms);
        source.repeat_until(entry.time_ms, number as u64);
        source.time_ms = entry.time_ms;
        let mover = level.mover_of(number);
        let kind = mover.map(|mover| mover.kind());
        match &entry.kind {
            LogKind::State(state) => {
                let is_leader =
                    mover.is_none_or(|mover| level.movers[mover.leader].entity == number);
                source.change_state(*state, kind, is_leader);
            }
            LogKind::Sound(Sound::Start) => source.set_off(kind),
            LogKind::Sound(Sound::End) => source.arrive(),
            LogKind::Sound(Sound::Named(_)) if source.is_speaker() => source.use_speaker(),
            // A mover that has been given built-in sounds plays those alone.
            LogKind::Sound(Sound::Named(name)) if source.sounds.start.is_none() => {
                source.play(Channel::Any, name.clone(), &START);
            }
            LogKind::Sound(Sound::Scripted { name, channel }) if !name.is_empty() => {
                let channel = if *channel == 0 { Channel::Any } else { Channel::Script(*channel) };
                source.play(channel, name.clone(), &CHIME);
            }
            LogKind::Sound(Sound::Stopped { channel: 0 }) => source.state.started.clear(),
            LogKind::Sound(Sound::Stopped { channel }) => source.stop(Channel::Script(*channel)),
            LogKind::Refused(refusal) => source.refuse(*refusal),
            LogKind::Used(_) => source.accept_use(),
            _ => {}
        }
    }
}

fn past(timeline: &Timeline) -> &[LogEntry] {
    timeline.recent_log(i32::MAX)
}

fn source<'a>(
    level: &'a Level,
    number: usize,
    sounds: &'a ClassSounds,
    state: &'a mut SourceState,
    time_ms: i32,
) -> Source<'a> {
    let engine = level.profile.engine;
    Source {
        engine,
        entity: &level.entities[number],
        world: &level.entities[0],
        sounds,
        state,
        time_ms,
    }
}
