//! `jamb commands`: the reference of commands and keys, made from the command table.

use std::io::{self, Write};

use anyhow::Result;

use super::common::Verdict;
use crate::commands::{Entry, command_table};
use crate::controls::menus;

const INTRODUCTION: &str = "\
# Commands and keys

Every command can be typed into the palette (Ctrl+Shift+P). All but those marked *window* also run
in `jamb edit`. Arguments in square brackets may be left out. Ctrl is Cmd on macOS.

`jamb commands --markdown` writes this page, and a test keeps it current.";

#[derive(clap::Args)]
pub struct Options {
    /// Print the manual's page, with keys and the window's own commands
    #[arg(long)]
    markdown: bool,
}

pub fn run(options: Options) -> Result<Verdict> {
    let (table, out) = (command_table(), &mut io::stdout().lock());
    if options.markdown {
        writeln!(out, "{INTRODUCTION}")?;
    }
    for menu in menus::titles(&table).into_iter().chain([""]) {
        let title = if menu.is_empty() { "Typed only" } else { menu };
        let mut entries = table
            .entries()
            .filter(|entry| menus::title_of(entry.about()) == menu)
            .filter(|entry| options.markdown || matches!(entry, Entry::Editor(_)))
            .peekable();
        if entries.peek().is_none() {
        } else if options.markdown {
            writeln!(out, "\n## {title}\n\n| Command | Keys | Effect |\n|---|---|---|")?;
            entries.try_for_each(|entry| writeln!(out, "{}", row(entry)))?;
        } else {
            writeln!(out, "{title}")?;
            entries.try_for_each(|it| writeln!(out, "  {:<34} {}", form(it), effect(it)))?;
        }
    }
    Ok(Verdict::Passed)
}

fn form(entry: Entry) -> String {
    format!("{} {}", entry.about().name, entry.about().usage).trim_end().to_owned()
}

fn effect(entry: Entry) -> &'static str {
    let about = entry.about();
    if about.help.is_empty() { about.label } else { about.help }
}

fn row(entry: Entry) -> String {
    let mark = if matches!(entry, Entry::Host(_)) { " *window*" } else { "" };
    let cells =
        [format!("`{}`{mark}", form(entry)), entry.about().keys.join(", "), effect(entry).into()];
    format!("| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
}
