//! Fills the build folder: the exported map, and what the compiler needs to see what Jamb shows.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::Path;

use jamb_assets::build::GameDirOrder;
use jamb_assets::files::GameFile;
use jamb_assets::install::{install_for_game, installed_paths};
use jamb_assets::layout::{MaterialStyle, WadOrder};
use jamb_assets::materials::scripts::{SHADER_LIST, shader_list};
use jamb_assets::sounds;
use jamb_formats::file::read_limited;
use jamb_formats::image::ImageKind;

use super::BuildError;
use super::command::{BuildPaths, CommandLine};
use super::folder::OwnFolder;
use crate::compiler_input::CompilerInput;
use crate::digest;

/// The extension of a file with the digest of the exported map, which tells a build from a stale one.
pub(super) const SOURCE_DIGEST: &str = "sha256";
/// What an earlier build of the map left, which must not pass for this one's.
const WORK_FILES: [&str; 10] =
    [SOURCE_DIGEST, "map", "bsp", "aas", "lit", "prt", "lin", "pts", "err", "rad"];
/// What q3map2 reads from a game's data, besides images.
const COMPILER_EXTENSIONS: [&str; 12] =
    ["shader", "skin", "md3", "md5mesh", "mdc", "ase", "obj", "mtl", "lwo", "iqm", "3ds", "ms3d"];
const MAX_COPIED_BYTES: u64 = 2 << 30;
const MAX_LIGHT_LIST_BYTES: u64 = 16 << 20;

pub(super) fn prepare(
    folder: &mut OwnFolder,
    paths: &BuildPaths,
    commands: &[&CommandLine],
    exported_map: &[u8],
) -> Result<(), BuildError> {
    let mut users_own = paths.game_dirs.iter().chain([&paths.map_path]);
    if let Some(path) = users_own.find(|path| folder.contains(path)) {
        return Err(BuildError::InBuildFolder(path.clone()));
    }
    if !folder.clear()? {
        remove_unlisted_assets(folder, paths)?;
    }
    let maps = folder.make_folder(&format!("{}/maps", paths.work_name))?;
    for extension in WORK_FILES {
        folder.remove(maps.join(paths.file_name(extension)))?;
    }
    let map = maps.join(paths.file_name("map"));
    // That option is ericw-tools', which read the WADs in the opposite order to Half-Life's own.
    let is_ericw = commands.iter().any(|line| line.arguments.contains(&"-hlbsp".into()));
    let input = CompilerInput::new(
        exported_map,
        &paths.game,
        &map,
        is_ericw.then_some(WadOrder::LastWins),
    )?;
    fs::write(&map, input.map).map_err(BuildError::at(&map))?;
    let record = maps.join(paths.file_name(SOURCE_DIGEST));
    fs::write(&record, digest::of_parts([exported_map])).map_err(BuildError::at(&record))?;
    if let Some((path, wad)) = input.wad {
        folder.remove(&path)?;
        fs::write(&path, wad).map_err(BuildError::at(&path))?;
    }
    match paths.game.profile.assets.style {
        MaterialStyle::Quake3Shader => {
            copy_hidden_winners(folder, paths)?;
            install_built_in_assets(folder, paths)
        }
        MaterialStyle::Wad => {
            copy_light_lists(folder, paths)?;
            write_named_sounds(folder, &paths.work_name, exported_map)
        }
        MaterialStyle::Quake2Wal => write_named_sounds(folder, &paths.work_name, exported_map),
        MaterialStyle::Doom3Material | MaterialStyle::Image => Ok(()),
    }
}

/// Writes the built-in sounds that a map names, in its source or compiled, into `game_dir`.
pub(super) fn write_named_sounds(
    folder: &mut OwnFolder,
    game_dir: &str,
    map: &[u8],
) -> Result<(), BuildError> {
    let text = String::from_utf8_lossy(map);
    for sound in sounds::ALL {
        let path = sound.path();
        if text.contains(path.trim_start_matches("sound/")) {
            folder.write(&format!("{game_dir}/{path}"), &sound.to_wav())?;
        }
    }
    Ok(())
}

/// Version 0.1.0 installed the built-in assets and kept no list of them.
fn remove_unlisted_assets(folder: &OwnFolder, paths: &BuildPaths) -> Result<(), BuildError> {
    for game_dir in fs::read_dir(&paths.build_root).into_iter().flatten().flatten() {
        let game_dir = game_dir.path();
        if game_dir.join("scripts/jamb_tools.shader").is_file() {
            installed_paths().iter().try_for_each(|path| folder.remove(game_dir.join(path)))?;
        }
    }
    Ok(())
}

/// Afresh each time: what the game lacked at the last build would hide what it has now.
fn install_built_in_assets(folder: &mut OwnFolder, paths: &BuildPaths) -> Result<(), BuildError> {
    let (game, work_name) = (&paths.game, &paths.work_name);
    // q3map2 joins the lists in the order that it finds them, and this one is found first.
    let listed = shader_list(&game.files, &mut Vec::new());
    if !listed.is_empty() {
        folder
            .write(&format!("{work_name}/{SHADER_LIST}"), (listed.join("\n") + "\n").as_bytes())?;
    }
    let list = paths.work_dir().join(SHADER_LIST);
    if list.is_symlink() {
        return Err(BuildError::OutsideBuildFolder(list));
    }
    for path in installed_paths() {
        folder.claim(&format!("{work_name}/{path}"))?;
    }
    install_for_game(&game.profile, game.files.game_dirs(), &paths.work_dir())?;
    Ok(())
}

/// q3map2 searches every folder's loose files, in the order given, before any archive, and then
/// the archives from the last given. No order of folders makes that the engine's, so each file
/// that it could take from the wrong place is copied to the build folder, where it looks first.
fn copy_hidden_winners(folder: &mut OwnFolder, paths: &BuildPaths) -> Result<(), BuildError> {
    let files = &paths.game.files;
    let last_archive_wins = paths.game.profile.build.game_dir_order == GameDirOrder::WinnerLast;
    let mut copied_bytes = 0;
    for winner in files.under("").filter(|&file| is_read_by_compiler(file)) {
        let hides_winner = |loser: &GameFile<'_>| match (winner.disk_path(), loser.disk_path()) {
            (_, Some(_)) => true,
            (Some(_), None) => false,
            (None, None) => {
                !last_archive_wins && winner.container().parent() != loser.container().parent()
            }
        };
        // On Linux a loose file answers only to its own spelling.
        let losers = files.copies(winner.path()).skip(1).filter(hides_winner);
        for spelling in BTreeSet::from_iter(losers.map(GameFile::path)) {
            copied_bytes += winner.unpacked_bytes();
            if copied_bytes > MAX_COPIED_BYTES {
                let cause = io::Error::other("it replaces more than 2 GiB of loose files");
                return Err(BuildError::Io { path: winner.container().into(), cause });
            }
            folder.write(&format!("{}/{spelling}", paths.work_name), &winner.read()?)?;
        }
    }
    Ok(())
}

fn is_read_by_compiler(file: GameFile<'_>) -> bool {
    let extension = Path::new(file.path()).extension().unwrap_or_default().to_string_lossy();
    ImageKind::from_extension(&extension).is_some()
        || COMPILER_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Half-Life's compilers take the textures that give light from files beside the map.
fn copy_light_lists(folder: &mut OwnFolder, paths: &BuildPaths) -> Result<(), BuildError> {
    let lists = [
        (paths.map_path.with_file_name("lights.rad"), "lights.rad".into()),
        (paths.map_path.with_extension("rad"), paths.file_name("rad")),
    ];
    for (source, name) in lists.into_iter().filter(|(source, _)| source.is_file()) {
        let bytes = read_limited(&source, MAX_LIGHT_LIST_BYTES).map_err(BuildError::at(&source))?;
        folder.write(&format!("{}/maps/{}", paths.work_name, name.display()), &bytes)?;
    }
    Ok(())
}
