//! `jamb desktop`: put Jamb in a Linux desktop's menu.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use jamb_workspace::{Home, Naming, OutputGuard};

use super::common::{Verdict, not_written, plain};

const ENTRY: &str = include_str!("../../desktop/jamb.desktop");
const ICON: &str = include_str!("../../desktop/jamb.svg");

#[derive(clap::Args)]
pub struct Options {
    /// The folder of shared data, usually ~/.local/share
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Replace an entry or an icon that Jamb did not write
    #[arg(long)]
    overwrite: bool,
}

pub fn run(options: Options) -> Result<Verdict> {
    // A desktop's PATH seldom has the folder that cargo installs to.
    let program = std::env::current_exe().context("cannot tell where this program is")?;
    let entry = ENTRY.replace("Exec=jamb", &format!("Exec={}", quoted(&program.to_string_lossy())));
    let guard = OutputGuard::new(&Home::locate()).overwriting(options.overwrite);
    let mut files = Vec::new();
    for (name, text) in
        [("applications/jamb.desktop", &*entry), ("icons/hicolor/scalable/apps/jamb.svg", ICON)]
    {
        let path = options.output.join(name);
        let is_same = std::fs::read(&path).is_ok_and(|old| old == text.as_bytes());
        let guard = if is_same { guard.clone().overwriting(true) } else { guard.clone() };
        files.push((guard.check(&path, Naming::After(&path)).map_err(not_written)?, text));
    }
    for (file, text) in files {
        let folder = file.path().with_file_name("");
        std::fs::create_dir_all(&folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
        file.write(|out| out.write_all(text.as_bytes())).map_err(plain)?;
        writeln!(io::stdout(), "{}", file.path().display())?;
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
