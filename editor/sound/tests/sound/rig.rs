//! A map, a game folder of test sounds, and a listener.

use std::sync::Arc;

use glam::Vec3;
use jamb_assets::Game;
use jamb_assets::profile::Profile;
use jamb_document::Document;
use jamb_sim::{Level, Timeline, parse_events};
use jamb_sound::{Emission, Library, Listener, Mixer, Moment, Soundtrack};
use tempfile::TempDir;

pub const RATE: u32 = 8000;
/// Every sample of [`steady_wav`].
pub const LEVEL: f32 = 0.5;

pub fn riff(chunks: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let mut body = b"WAVE".to_vec();
    for (name, bytes) in chunks {
        body.extend([&name[..], &(bytes.len() as u32).to_le_bytes(), bytes].concat());
        body.resize(body.len().next_multiple_of(2), 0);
    }
    [&b"RIFF"[..], &(body.len() as u32).to_le_bytes(), &body].concat()
}

pub fn format(channels: u32, bits: u32) -> Vec<u8> {
    let frame_bytes = channels * bits / 8;
    [channels << 16 | 1, RATE, RATE * frame_bytes, bits << 16 | frame_bytes]
        .map(u32::to_le_bytes)
        .concat()
}

/// A fifth of a second at one level, so that a mix shows its gains.
pub fn steady_wav(has_cue: bool) -> Vec<u8> {
    let mut chunks = vec![(b"fmt ", format(1, 16)), (b"data", [0, 0x40].repeat(RATE as usize / 5))];
    if has_cue {
        chunks.push((b"cue ", [1, 1, 0, 0, 0, 0, 0].map(u32::to_le_bytes).concat()));
    }
    riff(&chunks)
}

/// A cube of side 64 about 0 0 0.
const CUBE: &str = "{
( -32 0 0 ) ( -32 1 0 ) ( -32 0 1 ) a 0 0 0 1 1
( 32 0 0 ) ( 32 0 1 ) ( 32 1 0 ) a 0 0 0 1 1
( 0 -32 0 ) ( 0 -32 1 ) ( 1 -32 0 ) a 0 0 0 1 1
( 0 32 0 ) ( 1 32 0 ) ( 0 32 1 ) a 0 0 0 1 1
( 0 0 -32 ) ( 1 0 -32 ) ( 0 1 -32 ) a 0 0 0 1 1
( 0 0 32 ) ( 0 1 32 ) ( 1 0 32 ) a 0 0 0 1 1
}
";

pub struct Rig {
    pub library: Library,
    pub mixer: Mixer,
    pub listener: Listener,
    pub timeline: Timeline,
    soundtrack: Soundtrack,
    _folder: TempDir,
}

impl Rig {
    /// The entity is `CLASS key=value …`, named `it`. A `func_` class gets a brush.
    /// `events` are separated by semicolons.
    pub fn new(game: &str, files: &[(&str, &[u8])], entity: &str, events: &str) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.with_file_name("")).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
        let game =
            Game::load(Profile::built_in(game).unwrap(), &[folder.path().into()], &[]).unwrap();
        let name_key = &game.profile.links.name_key;
        let mut text = "{\n\"classname\" \"worldspawn\"\n}\n".to_owned();
        for entity in entity.split(';').map(str::trim) {
            text += "{\n";
            let name =
                if entity.contains("name=") { String::new() } else { format!("{name_key}=it") };
            for pair in format!("classname={entity} {name}").split_whitespace() {
                text += &format!("\"{}\"\n", pair.replace('=', "\" \""));
            }
            text += if entity.starts_with("func_") { CUBE } else { "" };
            text += "}\n";
        }
        let document = Document::from_bytes(text).unwrap();
        let level = Arc::new(Level::compile(&document, &game));
        let events = parse_events(&events.replace(';', "\n"), level.entities.len()).unwrap();
        Self {
            soundtrack: Soundtrack::new(&game, level.clone()),
            timeline: Timeline::new(level, events),
            library: Library::new(Arc::new(game)),
            mixer: Mixer::default(),
            listener: Listener { position: Vec3::ZERO, right: Vec3::X },
            _folder: folder,
        }
    }

    fn emissions(&mut self, time_ms: i32) -> Vec<Emission> {
        self.timeline.seek(time_ms.into());
        self.soundtrack.follow(&self.timeline, 1.0)
    }

    /// The sounds that start in the first `until_ms`, in order.
    pub fn names(&mut self, until_ms: i32) -> String {
        let mut started: Vec<(i64, String)> = Vec::new();
        for time_ms in (0..=until_ms).step_by(50) {
            for emission in self.emissions(time_ms) {
                let start_ms = (f64::from(time_ms) - emission.age_seconds * 1000.0).round() as i64;
                let start = (start_ms, emission.name.to_string());
                if !started.contains(&start) {
                    started.push(start);
                }
            }
        }
        Vec::from_iter(started.into_iter().map(|(_, name)| name)).join(" ")
    }

    /// Plays on to that time in frames of 50 ms. Returns the last frame of the mix, as gains in hundredths.
    pub fn gains_at(&mut self, until_ms: i32) -> [i32; 2] {
        let mut frames = [[0.0; 2]; RATE as usize / 20];
        for time_ms in (self.timeline.time_ms() as i32 + 50..=until_ms).step_by(50) {
            let moment = Moment { emissions: self.emissions(time_ms), listener: self.listener };
            self.mixer.set_voices(self.library.voices(&moment));
            self.mixer.render(&mut frames, RATE);
        }
        frames[frames.len() - 1].map(|sample| (sample / LEVEL * 100.0).round() as i32)
    }
}
