//! Finds a map's scripts on disk and in the game's archives, as the game does.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use jamb_assets::Game;
use jamb_document::Document;
use jamb_formats::text::{decode, with_line_feeds};
use jamb_script::{Compilation, ScriptText};
use jamb_sim::idtech4::{called_functions, compile_scripts};

/// A hundred times the stock game's largest script.
const MAX_SCRIPT_BYTES: u64 = 16 << 20;

/// Where the map's same-name script is, or would be.
pub fn script_path(map_path: &Path) -> PathBuf {
    map_path.with_extension("script")
}

/// What a script on disk is known by. On Windows a path may part its folders with either slash.
pub(super) fn script_name(path: &Path) -> String {
    PathBuf::from_iter(path.components()).display().to_string()
}

/// The text has LF for every line end. An error names the file.
fn read_script(path: &Path) -> io::Result<ScriptText> {
    Ok(script_text(script_name(path), read_script_bytes(path)?))
}

fn script_text(name: String, bytes: Vec<u8>) -> ScriptText {
    ScriptText { name, text: with_line_feeds(&decode(&bytes)).into() }
}

/// The file as it is stored. An error names it.
pub fn read_script_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let read = || {
        if !std::fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_SCRIPT_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_SCRIPT_BYTES {
            Err(io::Error::other("it is too large for a script"))
        } else {
            Ok(bytes)
        }
    };
    read().map_err(|cause| {
        io::Error::new(cause.kind(), format!("cannot read {}: {cause}", path.display()))
    })
}

/// Compiles what the game would for a map. `script` replaces the same-name file, which need not exist.
pub fn compile_map_scripts(
    game: &Game,
    document: &Document,
    map_path: Option<&Path>,
    script: Option<&Path>,
) -> io::Result<Compilation> {
    let path = script.map(Path::to_owned).or(map_path.map(script_path));
    let text = match path.as_deref().map(read_script).transpose() {
        Err(error) if script.is_none() && error.kind() == io::ErrorKind::NotFound => None,
        text => text?,
    };
    Ok(compile_drafts(game, &called_functions(document), path.as_deref(), text, &[]))
}

/// Compiles a script file without its map. An error names the file.
pub fn compile_script_file(game: &Game, path: &Path) -> io::Result<Compilation> {
    Ok(compile_drafts(game, &[], Some(path), Some(read_script(path)?), &[]))
}

/// Compiles `script`, which may be unsaved text, with `drafts` in place of the files that have their
/// names. `path` is where it lies or would lie: that folder stands for `maps/`, and the mod folder
/// above it is searched before the game's data.
pub fn compile_drafts(
    game: &Game,
    calls: &[String],
    path: Option<&Path>,
    script: Option<ScriptText>,
    drafts: &[ScriptText],
) -> Compilation {
    let path = path.and_then(|path| std::path::absolute(path).ok());
    let folder = path.as_deref().and_then(Path::parent);
    let is_game_subfolder = |folder: &&Path| {
        folder.file_name().is_some_and(|name| {
            name.eq_ignore_ascii_case("maps") || name.eq_ignore_ascii_case("script")
        })
    };
    let mod_folder = folder.and_then(|folder| folder.ancestors().find(is_game_subfolder)?.parent());
    let read = |wanted: &str| {
        let beside = wanted
            .strip_prefix("maps/")
            .zip(folder)
            .map(|(rest, folder)| folder.join(rest.trim_start_matches('/')));
        let mut candidates = beside.into_iter().chain(mod_folder.map(|folder| folder.join(wanted)));
        let on_disk = candidates.find_map(|candidate| match &script {
            Some(script) if path.as_ref() == Some(&candidate) => Some(script.clone()),
            _ => read_script(&candidate).ok(),
        });
        on_disk.or_else(|| {
            let file = game.files.find(wanted)?;
            let name = file.disk_path().map_or_else(|| file.path().to_owned(), script_name);
            Some(script_text(name, file.read_start(MAX_SCRIPT_BYTES).ok()?))
        })
    };
    let read = |wanted: &str| {
        let file = read(wanted)?;
        Some(drafts.iter().find(|draft| draft.name == file.name).cloned().unwrap_or(file))
    };
    compile_scripts(&game.profile, calls, script.clone(), &read)
}
