//! A game's sounds: where a name leads, id Tech 4's sound shaders, and the built-in ones.

mod built_in;

use std::collections::BTreeMap;

use jamb_formats::sound_shader::{self, SoundShader};

pub use self::built_in::{
    ALL, BUTTON, BuiltInSound, CHIME, CREAK, HUM, LOCKED, MOVE, SAMPLE_RATE, START, STOP,
};
use crate::Game;
use crate::files::{GameFile, split_extension, within_limits};
use crate::materials::scripts::{SCRIPT_LIMITS, read_text};

const FOLDER: &str = "sound/";
/// In the order that ioquake3 tries them when the named file is not there.
const EXTENSIONS: [&str; 4] = ["wav", "ogg", "opus", "mp3"];

/// The game path of a sound as a key or the game's code names it.
pub fn game_path(game: &Game, name: &str) -> String {
    if game.profile.engine.adds_sound_folder() {
        // A star asks Half-Life to stream the file.
        format!("{FOLDER}{}", name.trim_start_matches('*'))
    } else {
        name.to_owned()
    }
}

/// The file that the game plays for a name.
pub fn find<'a>(game: &'a Game, name: &str) -> Option<GameFile<'a>> {
    let path = game_path(game, name);
    let with = |extension| game.files.find(&format!("{}.{extension}", split_extension(&path).0));
    game.files.find(&path).or_else(|| EXTENSIONS.into_iter().find_map(with))
}

/// Whether the game's data has sounds of its own. Those that Jamb has installed do not count.
pub fn has_any(game: &Game) -> bool {
    game.files.under(FOLDER).any(|file| BuiltInSound::at_path(file.path()).is_none())
}

/// What a sound key can name: sound shaders, the game's files, and then the built-in sounds.
pub fn names(game: &Game) -> Vec<String> {
    let folder = if game.profile.engine.adds_sound_folder() { FOLDER } else { "" };
    let is_sound = |path: &&str| {
        EXTENSIONS.iter().any(|known| split_extension(path).1.eq_ignore_ascii_case(known))
    };
    let files = game.files.under(folder).map(GameFile::path).filter(is_sound).map(str::to_owned);
    let built_in = ALL.iter().map(|it| it.path()).filter(|path| game.files.find(path).is_none());
    let paths = files.chain(built_in).filter_map(|path| Some(path.get(folder.len()..)?.to_owned()));
    shaders(game).into_keys().chain(paths).collect()
}

/// By lower-case name. This reads every script, so keep the result.
pub fn shaders(game: &Game) -> BTreeMap<String, SoundShader> {
    let is_script =
        |file: &GameFile<'_>| split_extension(file.path()).1.eq_ignore_ascii_case("sndshd");
    let scripts = game.files.under(FOLDER).filter(is_script).collect();
    let mut shaders = BTreeMap::new();
    for script in within_limits(scripts, "sound shaders", SCRIPT_LIMITS, &mut Vec::new()) {
        for (name, shader) in sound_shader::parse(&read_text(script).unwrap_or_default()) {
            shaders.entry(name.to_lowercase()).or_insert(shader);
        }
    }
    shaders
}
