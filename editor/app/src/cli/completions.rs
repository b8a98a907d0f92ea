//! `jamb completions`: a script that lets a shell complete Jamb's arguments.

use std::io::{self, Write};

use anyhow::Result;

use super::common::Verdict;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  jamb completions bash > ~/.local/share/bash-completion/completions/jamb"
)]
pub struct Options {
    shell: clap_complete::Shell,
}

pub fn run(options: Options, mut command: clap::Command) -> Result<Verdict> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut command, "jamb", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Verdict::Passed)
}
