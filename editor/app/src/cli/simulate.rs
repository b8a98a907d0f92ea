//! `jamb simulate`: run a map's movers and print where they are in each frame.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use jamb_sim::{Event, LONGEST_RUN_MS, Level, LogKind, Simulation, idtech4};
use jamb_workspace::{GameRequest, Naming, OpenedMap, OutputGuard, compile_map_scripts};

use super::common::{Verdict, guard_for, open, plain, tell};
use crate::user_files::read_text;

#[derive(clap::Args)]
pub struct Options {
    /// The map to run
    map: PathBuf,
    /// The time of the last frame
    #[arg(long, value_name = "MS", value_parser = milliseconds())]
    until: i32,
    #[command(flatten)]
    run: RunOptions,
    /// Write the script's console lines here
    #[arg(long, value_name = "FILE")]
    console: Option<PathBuf>,
}

/// What decides a run besides the map.
#[derive(clap::Args)]
pub struct RunOptions {
    /// What happens when, such as a run saved in the editor
    #[arg(long, value_name = "FILE")]
    pub events: Option<PathBuf>,
    /// The id Tech 4 script; by default the one that the game would load
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// How a rotating door used in mid-swing turns back; by default as the map's side file says
    #[arg(long, value_parser = ["printed", "smooth"])]
    reversal: Option<String>,
}

pub fn milliseconds() -> clap::builder::RangedI64ValueParser<i32> {
    clap::value_parser!(i32).range(0..=i64::from(LONGEST_RUN_MS))
}

impl RunOptions {
    /// Guards the map, and whatever else a run of `level` has read.
    pub fn guard(&self, map: &Path, level: Option<&Level>) -> OutputGuard {
        let scripts = level.and_then(|level| level.scripts.as_ref());
        guard_for(map)
            .with_input(self.events.as_deref(), "the events file")
            .with_input(self.script.as_deref(), "the script")
            .with_scripts(scripts.map_or(&[], |scripts| scripts.sources.files()))
    }

    /// `None` when the script does not compile, which it has then said.
    pub fn prepare(
        &self,
        path: &Path,
        OpenedMap { document, game, side_file, .. }: &OpenedMap,
    ) -> Result<Option<(Arc<Level>, Vec<Event>)>> {
        let events = match &self.events {
            Some(file) => jamb_sim::parse_events(&read_text(file)?, document.entity_count())
                .map_err(|error| anyhow!("{}:{error}", file.display()))?,
            None => Vec::new(),
        };
        let reversal = self.reversal.as_deref().or(side_file.reversal.as_deref());
        let mut level =
            Level::compile(document, game).with_smooth_reversal(reversal == Some("smooth"));
        if game.profile.has_scripts() {
            let scripts = compile_map_scripts(game, document, Some(path), self.script.as_deref())?;
            scripts.problems.iter().for_each(tell);
            if scripts.program.is_none() {
                return Ok(None);
            }
            level = level.with_scripts(scripts);
        } else if self.script.is_some() {
            anyhow::bail!("{} runs no map scripts; try `--game doom3`", game.profile.title);
        }
        Ok(Some((Arc::new(level), events)))
    }
}

pub fn run(options: Options, request: &GameRequest) -> Result<Verdict> {
    let opened = open(&options.map, request)?;
    let run = options.run.prepare(&options.map, &opened)?;
    let level = run.as_ref().map(|(level, _)| &**level);
    let guard = options.run.guard(&options.map, level).with_game(&Arc::new(opened.game));
    let checked = options.console.as_deref().map(|path| guard.check(path, Naming::ByUser));
    let console_file = checked.transpose().map_err(plain)?;
    let Some((level, events)) = run else { return Ok(Verdict::Failed) };
    let fresh = Simulation::new(level.clone());
    let ignored = Vec::from_iter(fresh.unsimulated_classes().into_keys());
    if !ignored.is_empty() {
        tell(format_args!("note: these classes are not simulated: {}", ignored.join(", ")));
    }
    let (mut console, mut verdict) = (String::new(), Verdict::Passed);
    let mut out = BufWriter::new(io::stdout().lock());
    jamb_sim::write_trace(level.clone(), &events, options.until, &mut out, |entry| {
        if let Some(line) = idtech4::console_line(&entry).filter(|_| options.console.is_some()) {
            console.extend([&line, "\n"]);
        }
        if matches!(entry.kind, LogKind::Warning(_)) {
            tell(format_args!("warning at {} ms: {}", entry.time_ms, entry.describe(&level)));
        }
        if let LogKind::Error(message) = &entry.kind {
            tell(format_args!("error at {} ms: {message}", entry.time_ms));
            verdict = Verdict::Failed;
        }
    })?;
    out.flush()?;
    if let Some(file) = console_file {
        file.write(|out| out.write_all(console.as_bytes())).map_err(plain)?;
    }
    Ok(verdict)
}
