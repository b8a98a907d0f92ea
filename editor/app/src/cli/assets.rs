//! `jamb assets`: write the built-in assets into a game folder.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::Verdict;

#[derive(clap::Args)]
pub struct Options {
    /// A game's or a mod's folder, such as baseq3. Files that are there are never overwritten
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(options: Options) -> Result<Verdict> {
    let installed = jamb_assets::install_built_in_assets(&options.output).map_err(super::plain)?;
    writeln!(io::stdout(), "{installed}")?;
    Ok(Verdict::Passed)
}
