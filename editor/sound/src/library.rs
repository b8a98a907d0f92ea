//! From the names of sounds to clips and voices. Files are read when they are first in earshot.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use jamb_assets::Game;
use jamb_assets::sounds::{self, BuiltInSound};
use jamb_formats::sound_shader::SoundShader;

use crate::clip::{Clip, ClipError};
use crate::emission::{Emission, Level, Moment, Repeat, ShaderKeys};
use crate::falloff::{Listener, shader_gains};
use crate::mixer::Voice;

/// The loudest are kept.
const MAX_VOICES: usize = 64;
/// Four bytes each. Past this, the clips that are not playing are dropped.
const MAX_KEPT_FRAMES: usize = 1 << 26;
/// Quieter than this is not played.
const LEAST_GAIN: f32 = 1.0 / 512.0;

#[derive(Clone)]
enum Loaded {
    Clip(Arc<Clip>),
    /// The game would play it, and Jamb cannot.
    Unplayable,
    /// The game would play nothing.
    Silent,
}

pub struct Library {
    game: Arc<Game>,
    has_sounds: bool,
    shaders: BTreeMap<String, SoundShader>,
    clips: HashMap<String, Loaded>,
    /// Each is told once.
    told: BTreeSet<String>,
    warnings: Vec<String>,
}

impl Library {
    pub fn new(game: Arc<Game>) -> Self {
        Self {
            has_sounds: sounds::has_any(&game),
            shaders: sounds::shaders(&game),
            clips: HashMap::new(),
            told: BTreeSet::new(),
            warnings: Vec::new(),
            game,
        }
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// Sounds that were missing or could not be played, since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Those that can be heard.
    pub fn voices(&mut self, moment: &Moment) -> Vec<Voice> {
        let mut voices = Vec::from_iter(
            moment.emissions.iter().filter_map(|it| self.voice(it, moment.listener)),
        );
        let loudness = |voice: &Voice| voice.gains[0] + voice.gains[1];
        voices.sort_by(|a, b| loudness(b).total_cmp(&loudness(a)));
        voices.truncate(MAX_VOICES);
        voices
    }

    /// The sound of this name itself, with no stand-in.
    pub fn sample(&mut self, name: &str) -> Option<Arc<Clip>> {
        let file = self.shader(name).files.first()?.clone();
        self.told.clear();
        self.clips.remove(&file);
        match self.load(&file) {
            Loaded::Clip(clip) => Some(clip),
            Loaded::Unplayable | Loaded::Silent => None,
        }
    }

    /// A name that no script declares is a file's.
    fn shader(&self, name: &str) -> SoundShader {
        let declared = self.shaders.get(&name.to_lowercase()).cloned();
        declared
            .unwrap_or_else(|| SoundShader { files: vec![name.into()], ..SoundShader::default() })
    }

    fn voice(&mut self, emission: &Emission, listener: Listener) -> Option<Voice> {
        let is_audible = |gains: [f32; 2]| gains.iter().any(|&gain| gain >= LEAST_GAIN);
        let (clip, gains, marked_start) = match emission.level {
            Level::Linear { volume, falloff } => {
                let gains = falloff.gains(listener, emission.place).map(|gain| gain * volume);
                if !is_audible(gains) {
                    return None;
                }
                let clip = self.clip(&emission.name, emission.stand_in)?;
                let marked_start = clip.loop_start;
                (clip, gains, marked_start)
            }
            Level::Shader(keys) => {
                let mut shader = with_keys(self.shader(&emission.name), keys);
                if shader.files.is_empty()
                    || !is_audible(shader_gains(&shader, listener, emission.place))
                {
                    return None;
                }
                let choice = fastrand::Rng::with_seed(emission.id).usize(..shader.files.len());
                let clip = self.clip(&shader.files[choice], emission.stand_in)?;
                shader.is_omnidirectional |= clip.is_stereo;
                let is_marked = shader.loops || (!self.has_sounds && emission.stand_in.loops);
                (clip, shader_gains(&shader, listener, emission.place), is_marked.then_some(0))
            }
        };
        let loop_start = match emission.repeat {
            Repeat::Never => None,
            Repeat::Always => Some(0),
            Repeat::SilentIfMarked if marked_start.is_some() => return None,
            Repeat::IfMarked | Repeat::SilentIfMarked => marked_start,
        };
        let Emission { id, age_seconds, pitch, .. } = *emission;
        // The mixer may have started it a little late.
        let has_ended = age_seconds > clip.seconds() / f64::from(pitch) + 0.25;
        (loop_start.is_some() || !has_ended).then_some(Voice {
            id,
            clip,
            age_seconds,
            loop_start,
            gains,
            pitch,
        })
    }

    fn clip(&mut self, name: &str, stand_in: &BuiltInSound) -> Option<Arc<Clip>> {
        match self.load(name) {
            Loaded::Clip(clip) => Some(clip),
            Loaded::Silent => None,
            Loaded::Unplayable => {
                let key = format!("\0{}", stand_in.path());
                let made = || Loaded::Clip(Clip::built_in(stand_in).into());
                match self.clips.entry(key).or_insert_with(made) {
                    Loaded::Clip(clip) => Some(clip.clone()),
                    Loaded::Unplayable | Loaded::Silent => None,
                }
            }
        }
    }

    fn load(&mut self, name: &str) -> Loaded {
        if let Some(known) = self.clips.get(name) {
            return known.clone();
        }
        self.make_room();
        let loaded = self.read(name);
        self.clips.insert(name.into(), loaded.clone());
        loaded
    }

    fn make_room(&mut self) {
        let frames =
            |loaded: &Loaded| if let Loaded::Clip(clip) = loaded { clip.frames.len() } else { 0 };
        if self.clips.values().map(frames).sum::<usize>() > MAX_KEPT_FRAMES {
            self.clips
                .retain(|_, it| !matches!(it, Loaded::Clip(clip) if Arc::strong_count(clip) == 1));
        }
    }

    fn read(&mut self, name: &str) -> Loaded {
        let game = self.game.clone();
        let Some(file) = sounds::find(&game, name) else {
            let paths = [sounds::game_path(&game, name), name.to_owned()];
            if let Some(built_in) = paths.iter().find_map(|path| BuiltInSound::at_path(path)) {
                return Loaded::Clip(Clip::built_in(built_in).into());
            }
            // These are a player's own sounds, and Half-Life's sentences.
            if name.starts_with(['*', '!']) {
                return Loaded::Silent;
            }
            if !self.has_sounds {
                return Loaded::Unplayable;
            }
            self.warn(format!("the game's data has no sound {name}"));
            return Loaded::Silent;
        };
        let problem = match file.read().map(|bytes| Clip::decode(&bytes)) {
            Ok(Ok(clip)) => return Loaded::Clip(clip.into()),
            Ok(Err(ClipError::Empty)) => return Loaded::Silent,
            Ok(Err(cause)) => format!("{file} cannot be played: {cause}"),
            Err(error) => error.to_string(),
        };
        self.warn(problem);
        Loaded::Unplayable
    }

    fn warn(&mut self, warning: String) {
        if self.told.insert(warning.clone()) {
            self.warnings.push(warning);
        }
    }
}

fn with_keys(shader: SoundShader, keys: ShaderKeys) -> SoundShader {
    let or = |own: f32, shaders: f32| if own == 0.0 { shaders } else { own };
    SoundShader {
        min_distance: or(keys.min_distance, shader.min_distance),
        max_distance: or(keys.max_distance, shader.max_distance),
        decibels: or(keys.decibels, shader.decibels),
        loops: keys.loops || shader.loops,
        is_global: keys.is_global || shader.is_global,
        is_omnidirectional: keys.is_omnidirectional || shader.is_omnidirectional,
        files: shader.files,
    }
}
