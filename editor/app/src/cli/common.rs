//! What the subcommands share: opening a map, messages, and the verdict.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use jamb_workspace::{GameRequest, Home, OpenedMap, OutputGuard, SaveError, plain_text};

/// How a job that could be done turned out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed,
}

/// Whether the reader, such as `head`, has had enough.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// A message on standard error, which unlike `eprintln!` survives a closed one. It may quote a
/// file, whose text must not command the terminal.
pub fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{}", plain_text(&message.to_string()));
}

/// Standard output, for a report that quotes a file and so must carry no escape sequence.
pub fn report_output() -> impl Write {
    anstream::StripStream::new(io::stdout().lock())
}

/// Opens a map, and says what was skipped or is damaged.
pub fn open(path: &Path, request: &GameRequest) -> Result<OpenedMap> {
    let opened = jamb_workspace::open_map(path, request, None).map_err(plain)?;
    for warning in crate::map::warnings(&opened, &path.display().to_string()) {
        tell(format_args!("warning: {warning}"));
    }
    Ok(opened)
}

/// For an error whose message already holds its cause, which would else be printed twice.
pub fn plain(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow::anyhow!("{error}")
}

/// The guard of a job that reads `map` and writes something else.
pub fn guard_for(map: &Path) -> OutputGuard {
    OutputGuard::new(&Home::locate()).with_map(Some(map))
}

/// Names the flag that would allow what the guard has refused.
pub fn not_written(error: SaveError) -> anyhow::Error {
    if error.allows_overwriting() {
        return anyhow::anyhow!("{error}; move it, or give --overwrite to replace it");
    }
    plain(error)
}

pub fn print_json(value: &serde_json::Value) -> Result<()> {
    Ok(writeln!(io::stdout(), "{value:#}")?)
}
