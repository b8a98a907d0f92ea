//! `jamb edit`: run editor commands on a map, then save it.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use jamb_tools::command::CommandTable;
use jamb_tools::{Editor, Notice, Refusal};
use jamb_workspace::{GameRequest, save_atomically};

use super::{Verdict, plain, tell};
use crate::open_map::new_map;
use crate::user_files::read_text;

#[derive(clap::Args)]
pub struct Options {
    /// The map to start from; without one, an empty map
    map: Option<PathBuf>,
    /// A command, as `jamb commands` lists them; repeatable
    #[arg(short = 'e', long = "execute", value_name = "COMMAND")]
    lines: Vec<String>,
    /// A file with one command a line, run after those of -e
    #[arg(long, value_name = "FILE")]
    commands: Option<PathBuf>,
    /// Where to save. Nothing is written if a command is refused
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

pub fn run(options: Options, request: &GameRequest) -> Result<Verdict> {
    let mut lines: Vec<_> =
        options.lines.into_iter().map(|line| (format!("`{line}`"), line)).collect();
    if let Some(path) = &options.commands {
        let place = |index: usize| format!("{}:{}", path.display(), index + 1);
        let text = read_text(path)?;
        lines.extend(text.lines().enumerate().map(|(index, line)| (place(index), line.into())));
    }
    let opened = match &options.map {
        Some(path) => super::open(path, request)?,
        None => new_map(request, None).map_err(plain)?,
    };
    let mut editor = Editor::new(opened.document, Arc::new(opened.game));
    // A script must not miss what happens to be hidden.
    editor.change_visibility(|visibility| visibility.shows_hidden_layers = true);
    let table = CommandTable::<Editor>::new(&[]);
    for (place, line) in lines {
        if let Err(Refusal(reason)) = table.run(&mut editor, &line) {
            bail!("{place}: {reason}");
        }
        for notice in editor.take_notices() {
            match notice {
                Notice::Done(_) => {}
                Notice::Warning(text) => tell(format_args!("warning: {place}: {text}")),
                Notice::Refused(reason) => bail!("{place}: {reason}"),
            }
        }
    }
    save_atomically(&options.output, |out| editor.document().write_to(out)).map_err(plain)?;
    Ok(Verdict::Passed)
}
