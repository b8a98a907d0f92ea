//! The command line: each subcommand is a file here with its `Options` and a `run`.

mod assets;
mod build;
mod check;
mod common;
mod completions;
mod defs;
mod desktop;
mod edit;
mod export;
mod info;
mod light;
mod model;
mod pack;
mod reference;
mod render;
mod simulate;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, CommandFactory, Parser, Subcommand};
use jamb_workspace::GameRequest;

use self::common::{Verdict, is_closed_pipe, tell};

const EXAMPLES: &str = "\
Examples:
  jamb                                   open the sample map
  jamb hall.map --game-dir ~/q3/baseq3   edit a map with a game's textures
  jamb info hall.map --json              list its doors and counts
  jamb render hall.map -o hall.png       draw it from the player start
  jamb edit -e 'box 0 0 0 64 8 112' -e 'hinge 0 0 56' -o door.map

Exit status: 0 done; 1 a check, build or script failed; 2 the job could not be done.";

/// A level editor for Quake-family maps that previews doors as the game moves them.
#[derive(Parser)]
#[command(name = "jamb", version, after_help = EXAMPLES)]
struct CommandLine {
    /// The maps to open in the editor, each in a tab; without any, the sample
    #[arg(value_name = "MAP")]
    maps: Vec<PathBuf>,
    #[command(subcommand)]
    job: Option<Job>,
    #[command(flatten)]
    game: GameOptions,
}

#[derive(Subcommand)]
enum Job {
    /// Say what is in a map
    Info(info::Options),
    /// Say what entity definition files declare
    Defs(defs::Options),
    /// Say what is in a model or a sprite
    Model(model::Options),
    /// List the problems in a map or a script
    Check(check::Options),
    /// Run editor commands on a map, then save it
    Edit(edit::Options),
    /// Write a map as a compiler should get it, in any dialect, or as glTF or OBJ
    Export(export::Options),
    /// Run the game's compiler on a map
    Build(build::Options),
    /// Gather a built map and the files that it needs into one archive for players
    Pack(pack::Options),
    /// Run a map's movers and print where they are in each frame
    Simulate(simulate::Options),
    /// Bake a map's lightmaps as the game's compiler does, or print the light at given points
    Light(light::Options),
    /// Draw a map into a PNG file
    Render(render::Options),
    /// Write the built-in textures, shaders and definitions into a game folder
    Assets(assets::Options),
    /// List the commands of `edit` and of the editor's palette
    Commands(reference::Options),
    /// Print the script that lets a shell complete these arguments
    Completions(completions::Options),
    /// Write a menu entry and an icon for a Linux desktop
    Desktop(desktop::Options),
}

#[derive(Args)]
#[command(next_help_heading = "Game")]
struct GameOptions {
    /// A built-in game such as quake3, quake2 or doom3, a game in TrenchBroom, or the path of a
    /// profile or a GameConfig.cfg
    #[arg(long, global = true, value_name = "NAME")]
    game: Option<String>,
    /// A folder of game data such as baseoa; repeatable, and later ones win
    #[arg(long, global = true, value_name = "DIR")]
    game_dir: Vec<PathBuf>,
    /// Entity definitions to load over the built-in ones; repeatable
    #[arg(long, global = true, value_name = "FILE")]
    defs: Vec<PathBuf>,
}

pub fn main() -> ExitCode {
    let CommandLine { maps, job, game } = CommandLine::parse();
    let request =
        GameRequest { game: game.game, game_dirs: game.game_dir, definition_files: game.defs };
    let verdict = match (job, maps.first()) {
        (None, _) => crate::launch::run(maps, request).map(|()| Verdict::Passed),
        (Some(_), Some(map)) => Err(anyhow::anyhow!("put {} after the subcommand", map.display())),
        (Some(job), None) => job.run(&request),
    };
    match verdict {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            tell(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}

impl Job {
    fn run(self, request: &GameRequest) -> Result<Verdict> {
        match self {
            Self::Info(options) => info::run(options, request),
            Self::Defs(options) => defs::run(options),
            Self::Model(options) => model::run(options),
            Self::Check(options) => check::run(options, request),
            Self::Export(options) => export::run(options, request),
            Self::Build(options) => build::run(options, request),
            Self::Pack(options) => pack::run(options, request),
            Self::Edit(options) => edit::run(options, request),
            Self::Simulate(options) => simulate::run(options, request),
            Self::Light(options) => light::run(options, request),
            Self::Render(options) => render::run(options, request),
            Self::Assets(options) => assets::run(options, request),
            Self::Completions(options) => completions::run(options, CommandLine::command()),
            Self::Desktop(options) => desktop::run(options),
            Self::Commands(options) => reference::run(options),
        }
    }
}
