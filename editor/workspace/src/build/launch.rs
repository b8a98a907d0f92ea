//! Starting the game on a compiled map.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Stdio;

use jamb_assets::files::Files;
use jamb_job::{Job, no_wake};

use super::bots::bot_names;
use super::command::Role;
use super::folder::OwnFolder;
use super::prepare::write_named_sounds;
use super::programs::launch_step;
use super::{BuildError, BuildPlan, CommandLine};
use crate::{Naming, Settings};

/// What Quake reads from the top of a game folder and never writes. A link to any other file
/// there, such as a saved game, would let it write into the game's folder.
const READ_ONLY_EXTENSIONS: [&str; 5] = ["dat", "rc", "wad", "lmp", "pak"];
const READ_ONLY_NAMES: [&str; 2] = ["default.cfg", "autoexec.cfg"];
/// From 1 to 5.
const BOT_SKILL: &str = "2";

impl BuildPlan {
    /// Starts the game on the compiled map and leaves it running. Returns what was run.
    pub fn launch(&self, settings: &Settings) -> Result<CommandLine, BuildError> {
        let profile = &self.paths.game.profile;
        let step = launch_step(profile, settings)
            .ok_or_else(|| BuildError::NoLaunch(profile.title.clone()))?;
        let mut advice = format!("It is the program that runs {}.", profile.title);
        let others = profile.build.launches().map(|it| it.program.as_str());
        let others: Vec<_> = others.filter(|&it| it != step.program).collect();
        if !others.is_empty() {
            advice += &format!(" Jamb can also start the game with {}.", others.join(" or "));
        }
        let steps = std::slice::from_ref(&step);
        let bots = self.bot_arguments()?;
        let approved = self.approve(steps, Role::Engine, &bots, settings, &advice)?.remove(0);
        if step.copies_map_to_game {
            self.copy_to_game()?;
        }
        if step
            .arguments
            .iter()
            .chain(step.environment.values())
            .any(|it| it.contains("{play_root}"))
        {
            self.fill_play_folder()?;
        }
        let spawned = approved.command().stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut child = spawned.map_err(BuildError::at(&approved.line().program))?;
        // Nothing waits for the job, and the game outlives it.
        Job::<_>::spawn("waiting for the game", &no_wake(), move |_| child.wait());
        Ok(approved.line().clone())
    }

    /// `bot_minplayers` would need no names, but adds only one bot in ten seconds.
    fn bot_arguments(&self) -> Result<Vec<OsString>, BuildError> {
        if self.bots == 0 {
            return Ok(Vec::new());
        }
        let files =
            Files::index(&self.paths.game.profile.assets, &self.paths.dirs_with_installs())?;
        let names = bot_names(&files);
        if names.is_empty() {
            return Err(BuildError::NoBotList);
        }
        let joining = names.iter().cycle().take(self.bots.into());
        let added = joining.flat_map(|name| ["+addbot", name, BOT_SKILL]);
        Ok(["+set", "bot_enable", "1"].into_iter().chain(added).map(OsString::from).collect())
    }

    fn copy_to_game(&self) -> Result<(), BuildError> {
        if self.paths.engine_dirs().is_empty() {
            return Err(BuildError::NoGameFolder);
        }
        let Some(folder) = self.paths.game_maps_folder() else { return Ok(()) };
        let target = folder.join(self.paths.file_name("bsp"));
        let output = self.guard.check(&target, Naming::After(&self.paths.map_path))?;
        let source = self.work_file("bsp");
        let mut built = File::open(&source).map_err(BuildError::at(&source))?;
        fs::create_dir_all(&folder).map_err(BuildError::at(&folder))?;
        Ok(output.write(|out| io::copy(&mut built, out).map(drop))?)
    }

    /// For an engine with one base folder: a tree of links to the game's files, with the map in it.
    fn fill_play_folder(&self) -> Result<(), BuildError> {
        let paths = &self.paths;
        let busy = || BuildError::at(&paths.play_root)(io::ErrorKind::ResourceBusy.into());
        let mut folder = OwnFolder::try_open(&paths.play_root)?.ok_or_else(busy)?;
        folder.clear()?;
        for extension in self.results() {
            let name = paths.file_name(extension);
            if let Ok(bytes) = fs::read(paths.work_file(extension)) {
                folder.write(&format!("{}/maps/{}", paths.mod_name, name.display()), &bytes)?;
                write_named_sounds(&mut folder, &paths.mod_name, &bytes)?;
            }
        }
        // With no kind of archive, an archive is listed as a file.
        let mut layout = paths.game.profile.assets.clone();
        layout.archives.clear();
        // An older build's light or entities would be loaded with this map.
        let own_files = format!("maps/{}.", paths.name.display()).to_lowercase();
        for dir in paths.engine_dirs().iter().rev() {
            let name = dir.file_name().unwrap_or_default().display();
            let files = Files::index(&layout, std::slice::from_ref(dir))?;
            for file in files.under("") {
                let path = file.path().to_lowercase();
                if is_read_only(&path)
                    && !path.starts_with(&own_files)
                    && let Some(source) = file.disk_path()
                    && let Some(link) = folder.claim(&format!("{name}/{}", file.path()))?
                {
                    make_link(source, &link).map_err(BuildError::at(&link))?;
                }
            }
        }
        Ok(())
    }
}

fn is_read_only(path: &str) -> bool {
    let extension = path.rsplit('.').next().unwrap_or_default();
    if path.contains('/') {
        return extension != "sav";
    }
    READ_ONLY_EXTENSIONS.contains(&extension) || READ_ONLY_NAMES.contains(&path)
}

#[cfg(unix)]
fn make_link(source: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(source, link)
}

/// A symbolic link needs a privilege there, and a hard link needs the same disk.
#[cfg(not(unix))]
fn make_link(source: &Path, link: &Path) -> io::Result<()> {
    fs::hard_link(source, link).or_else(|_| fs::copy(source, link).map(drop))
}
