//! `jamb build`: run the game's compiler on a map, and then perhaps the game.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use jamb_workspace::build::{BuildPlan, Event, Outcome};
use jamb_workspace::{GameRequest, Home, Settings};

use super::export::PartOptions;
use super::{Verdict, plain, tell};

#[derive(clap::Args)]
pub struct Options {
    /// The map to compile; the .bsp is written beside it
    map: PathBuf,
    /// One of the game's or your own, such as fast, normal or final; without it, the first
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Where a program is, in place of Preferences and PATH: q3map2=/opt/q3map2; repeatable
    #[arg(long, value_name = "NAME=PATH", value_parser = parse_program)]
    program: Vec<(String, PathBuf)>,
    /// Start the game on the map afterwards
    #[arg(long)]
    run: bool,
    #[command(flatten)]
    part: PartOptions,
}

fn parse_program(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, path) = text.split_once('=').ok_or("write it as NAME=PATH")?;
    Ok((name.into(), path.into()))
}

pub fn run(options: Options, request: &GameRequest) -> Result<Verdict> {
    let home = Home::locate();
    let (mut settings, warning) = Settings::load(&home);
    warning.into_iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    settings.programs.extend(options.program);
    let (export, editor) = options.part.export(super::open(&options.map, request)?, None)?;
    let (game, preset) = (editor.game().clone(), options.preset.as_deref());
    let plan = BuildPlan::new(game, &options.map, preset, &settings, &home).map_err(plain)?;
    export.darkness_warning().into_iter().for_each(|it| tell(format_args!("warning: {it}")));
    let build = plan.start(export.to_bytes(), Arc::new(|| {}));
    for event in build.wait_for_events() {
        match event {
            Event::StepStarted { command, .. } => tell(format_args!("{}: {command}", command.name)),
            Event::Line(line) => tell(line.text),
            Event::Progress { .. } => {}
            Event::StepEnded { index, status } => {
                tell(format_args!("{} ended with {status}", plan.commands()[index].name));
            }
            Event::Finished(Outcome::Built { bsp }) => {
                writeln!(io::stdout(), "{}", bsp.display())?;
                if options.run {
                    tell(plan.launch(&settings).map_err(plain)?);
                }
                return Ok(Verdict::Passed);
            }
            Event::Finished(outcome @ Outcome::Leaked { .. }) => {
                tell(format_args!("error: {outcome}; `jamb check` says where"));
            }
            Event::Finished(outcome) => tell(format_args!("error: {outcome}")),
        }
    }
    Ok(Verdict::Failed)
}
