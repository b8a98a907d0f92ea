//! `jamb desktop`: put Jamb in a Linux desktop's menu.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use jamb_workspace::save_atomically;

use super::Verdict;

const ENTRY: &str = include_str!("../../desktop/jamb.desktop");
const ICON: &str = include_str!("../../desktop/jamb.svg");

#[derive(clap::Args)]
pub struct Options {
    /// The folder of shared data, usually ~/.local/share
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(options: Options) -> Result<Verdict> {
    // A desktop's PATH seldom has the folder that cargo installs to.
    let program = std::env::current_exe().context("cannot tell where this program is")?;
    let entry = ENTRY.replace("Exec=jamb", &format!("Exec={}", quoted(&program.to_string_lossy())));
    for (folder, name, text) in [
        ("applications", "jamb.desktop", &*entry),
        ("icons/hicolor/scalable/apps", "jamb.svg", ICON),
    ] {
        let folder = options.output.join(folder);
        std::fs::create_dir_all(&folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
        save_atomically(&folder.join(name), |out| out.write_all(text.as_bytes()))
            .map_err(super::plain)?;
        writeln!(io::stdout(), "{}", folder.join(name).display())?;
    }
    Ok(Verdict::Passed)
}

/// An `Exec` argument is unescaped twice: as a string, and then as a quoted word.
fn quoted(path: &str) -> String {
    let escaped = path.chars().map(|character| match character {
        '\\' => r"\\\\".into(),
        '"' | '`' | '$' => format!(r"\\{character}"),
        '%' => "%%".into(),
        _ => character.to_string(),
    });
    format!("\"{}\"", String::from_iter(escaped))
}
