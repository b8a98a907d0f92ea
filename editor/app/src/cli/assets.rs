//! `jamb assets`: write the built-in assets into a game folder.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use jamb_assets::install::install_for_game;
use jamb_assets::profile::Profile;
use jamb_workspace::GameRequest;

use super::common::{Verdict, plain};
use crate::map::DEFAULT_GAME;

#[derive(clap::Args)]
pub struct Options {
    /// A game's or a mod's folder, such as baseq3. Files that are there are never overwritten
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(options: Options, request: &GameRequest) -> Result<Verdict> {
    let profile = Profile::load(request.game.as_deref().unwrap_or(DEFAULT_GAME))?;
    let installed =
        install_for_game(&profile, &request.game_dirs, &options.output).map_err(plain)?;
    writeln!(io::stdout(), "{installed}")?;
    Ok(Verdict::Passed)
}
