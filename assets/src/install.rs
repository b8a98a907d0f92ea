//! Writes the built-in assets into a game folder, for the compiler and the game to find.
//!
//! No file is ever replaced, and the shader list is only added to.

use std::collections::HashSet;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use jamb_formats::image::Image;
use jamb_formats::shader;
use jamb_formats::text::{Stored, line_end_of};
use rayon::prelude::*;

use crate::art::{self, Tool};
use crate::definitions::Definitions;
use crate::files::{AssetError, Files, GameFile, file_name};
use crate::layout::MaterialStyle;
use crate::materials::key_of;
use crate::materials::scripts::{
    SHADER_LIST, listed_scripts, read_scripts, script_files, script_name,
};
use crate::profile::Profile;
use crate::sounds::{self, BuiltInSound};

const TEXTURE_SCRIPT: &str = "jamb";
/// Not `common`: a loose file of that name would hide the game's own.
const TOOL_SCRIPT: &str = "jamb_tools";
const DEFINITIONS: &str = "scripts/jamb.def";
const GAME_TOOL_SCRIPT: &str = "common";

/// What an installation did. It displays as a few lines for the user.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Installed {
    pub written: Vec<PathBuf>,
    /// Already there, and the same.
    pub unchanged: Vec<PathBuf>,
    /// Already there and different, so left alone.
    pub kept: Vec<PathBuf>,
    /// The names added to the shader list.
    pub listed: Vec<String>,
}

impl fmt::Display for Installed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (written, unchanged) = (self.written.len(), self.unchanged.len());
        write!(formatter, "Files written: {written}. Already up to date: {unchanged}.")?;
        if !self.listed.is_empty() {
            write!(formatter, "\nAdded to {SHADER_LIST}: {}.", self.listed.join(", "))?;
        }
        for path in &self.kept {
            let advice = "it differs from the built-in one; remove it to have that written";
            write!(formatter, "\nKept {}: {advice}.", path.display())?;
        }
        Ok(())
    }
}

/// Writes the textures, their shaders, the sounds, the game's entity definitions and the shader list.
/// Tools that the game already has, in `dir`, in a base folder beside it or in `game_dirs`,
/// stay the game's.
pub fn install_for_game(
    profile: &Profile,
    game_dirs: &[PathBuf],
    dir: &Path,
) -> Result<Installed, AssetError> {
    if profile.assets.style != MaterialStyle::Quake3Shader {
        let cause = format!(
            "the built-in assets are Quake III shaders, which {} cannot read",
            profile.title
        );
        return Err(AssetError::unusable(dir.display(), cause));
    }
    fs::create_dir_all(dir).map_err(|cause| cannot_write(dir, &cause))?;
    let files =
        Files::index(&profile.assets, &[game_dirs, &profile.assets.with_base_dirs(dir)].concat())?;
    let listed = listed_scripts(&files, &mut Vec::new());
    let mut game_scripts = script_files(&files, MaterialStyle::Quake3Shader, &mut Vec::new());
    // With no list the compiler reads every script, and making a list must not stop that.
    game_scripts.retain(|&file| {
        let name = script_name(file).to_lowercase();
        let is_read = listed.is_empty() || listed.contains(&name) || name == GAME_TOOL_SCRIPT;
        is_read && name != TEXTURE_SCRIPT && name != TOOL_SCRIPT
    });

    let mut installed = Installed::default();
    for (path, bytes) in contents(profile, &files, &tools_lacking(&game_scripts), dir)? {
        let target = place_in(dir, &path, &files);
        match write_new(&target, &bytes) {
            Ok(()) => installed.written.push(target),
            Err(_) if fs::read(&target).is_ok_and(|old| old == bytes) => {
                installed.unchanged.push(target)
            }
            Err(_) if target.is_file() => installed.kept.push(target),
            Err(cause) => return Err(cannot_write(&target, &cause)),
        }
    }

    let needed =
        game_scripts.iter().map(|&file| script_name(file)).chain([TEXTURE_SCRIPT, TOOL_SCRIPT]);
    installed.listed =
        needed.filter(|name| !listed.contains(&name.to_lowercase())).map(str::to_owned).collect();
    if !installed.listed.is_empty() {
        let list = place_in(dir, SHADER_LIST, &files);
        append_lines(&list, &installed.listed).map_err(|cause| cannot_write(&list, &cause))?;
    }
    Ok(installed)
}

/// Every game path that [`install_for_game`] may write.
pub fn installed_paths() -> Vec<String> {
    let images =
        art::TEXTURES.iter().map(art::Texture::path).chain(art::TOOLS.iter().map(Tool::path));
    let scripts = [TEXTURE_SCRIPT, TOOL_SCRIPT].map(|name| format!("scripts/{name}.shader"));
    let others = [DEFINITIONS, SHADER_LIST].map(str::to_owned);
    let sounds = sounds::ALL.map(BuiltInSound::path);
    images.map(|path| path + ".tga").chain(sounds).chain(scripts).chain(others).collect()
}

/// The file that is installed at a game path, if it is a texture or a sound.
pub fn built_in_file(path: &str) -> Option<Vec<u8>> {
    let path = path.to_lowercase();
    match path.strip_suffix(".tga") {
        Some(stem) => art::Texture::at_path(stem)?.paint().to_tga().ok(),
        None if path.ends_with(".wav") => Some(BuiltInSound::at_path(&path)?.to_wav()),
        None => None,
    }
}

/// The shaders of the built-in textures, as one script.
pub fn built_in_shaders() -> &'static str {
    art::SHADERS
}

fn tools_lacking(game_scripts: &[GameFile<'_>]) -> Vec<&'static Tool> {
    let mut lacking: Vec<_> = art::TOOLS.iter().collect();
    for (_, text) in read_scripts(game_scripts, &mut Vec::new()) {
        let (shaders, _) = shader::index(&text);
        let declared: HashSet<_> = shaders.iter().map(|shader| key_of(&shader.name)).collect();
        lacking.retain(|tool| !declared.contains(&tool.path()));
    }
    lacking
}

/// Each file's game path and bytes.
fn contents(
    profile: &Profile,
    files: &Files,
    tools: &[&Tool],
    dir: &Path,
) -> Result<Vec<(String, Vec<u8>)>, AssetError> {
    let paint = |texture: &art::Texture| (texture.path(), texture.paint());
    let mut images: Vec<(String, Image)> = art::TEXTURES.par_iter().map(paint).collect();
    for (tool, path) in tools.iter().map(|tool| (tool, tool.path())) {
        // A loose TGA would hide the game's picture, wherever that is and whatever its format.
        let own = format!("{path}.tga");
        let is_games =
            |file: GameFile<'_>| file.container() != dir || !file.path().eq_ignore_ascii_case(&own);
        if !files.under(&format!("{path}.")).any(is_games) {
            images.push((path.clone(), art::label(file_name(&path), tool.colour)));
        }
    }
    let mut contents = Vec::new();
    for (path, image) in images {
        let bytes = image.to_tga().map_err(|cause| AssetError::unusable(&path, cause))?;
        contents.push((path + ".tga", bytes));
    }
    contents.extend(sounds::ALL.map(|sound| (sound.path(), sound.to_wav())));
    let mut tool_shaders = "// Jamb's tool materials, for those that the game lacks.\n".to_owned();
    tool_shaders.extend(tools.iter().map(|tool| format!("\n{}", tool.shader())));
    contents.extend([
        (format!("scripts/{TEXTURE_SCRIPT}.shader"), art::SHADERS.into()),
        (format!("scripts/{TOOL_SCRIPT}.shader"), tool_shaders.into()),
        (DEFINITIONS.to_owned(), Definitions::built_in(profile).to_quaked().into()),
    ]);
    Ok(contents)
}

/// Where a game path is in `dir`, in the spelling of the file that is already there, if any.
fn place_in(dir: &Path, path: &str, files: &Files) -> PathBuf {
    let existing = files.copies(path).find(|file| file.container() == dir);
    existing.and_then(GameFile::disk_path).map_or_else(|| dir.join(path), Path::to_owned)
}

/// Fails if the file exists, and leaves no half-written one to pass for the user's.
fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let written = File::create_new(path)?.write_all(bytes);
    written.or_else(|cause| fs::remove_file(path).and(Err(cause)))
}

fn append_lines(path: &Path, lines: &[String]) -> io::Result<()> {
    let mut file = File::options().append(true).create(true).open(path)?;
    let Stored { text: old, encoding } =
        Stored::read(&fs::read(path)?).map_err(io::Error::other)?;
    let line_end = line_end_of(&old);
    let gap = if old.is_empty() || old.ends_with(['\n', '\r']) { "" } else { line_end };
    file.write_all(&encoding.encode(&format!("{gap}{}{line_end}", lines.join(line_end))))
}

fn cannot_write(path: &Path, cause: &io::Error) -> AssetError {
    AssetError::unusable(path.display(), format!("cannot write there: {cause}"))
}
