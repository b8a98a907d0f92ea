//! `jamb build`: run the game's compiler on a map, and then perhaps the game.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use jamb_assets::Game;
use jamb_job::no_wake;
use jamb_workspace::build::{BuildError, BuildPlan, BuildRequest, Event, MAX_BOTS, Outcome};
use jamb_workspace::{GameRequest, Home, OpenedMap, Settings, load_game, load_map_wads};

use super::common::{Verdict, not_written, open, plain, tell};
use super::export::{Exported, PartOptions};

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
    /// Make the bots' .aas whatever the preset, and with --run add this many
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_BOTS)))]
    bots: Option<u8>,
    /// Agree to the programs that came with the map, as they are now. The answer is kept
    #[arg(long)]
    trust: bool,
    /// Replace a compiled map even if Jamb did not write it
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    part: PartOptions,
}

fn parse_program(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, path) = text.split_once('=').ok_or("write it as NAME=PATH")?;
    Ok((name.into(), path.into()))
}

/// The compiler only warns of a texture that it cannot find, and then builds a wrong map. So one
/// that needs more than the data beside it gets the folders that the window would use.
fn add_installed_game(
    opened: &mut OpenedMap,
    map: &Path,
    request: &GameRequest,
    settings: &Settings,
) -> Result<()> {
    let primitives = opened.document.primitives();
    let names = BTreeSet::from_iter(primitives.flat_map(|(_, it)| it.shape().materials()));
    let missing =
        |game: &Game| names.iter().filter(|it| game.materials.get(it).is_missing()).count();
    if missing(&opened.game) == 0 {
        return Ok(());
    }
    let (profile, mut warnings) = (opened.game.profile.clone(), Vec::new());
    let game =
        load_game(profile, Some(map), request, Some(settings), &mut warnings).map_err(plain)?;
    load_map_wads(&game, &opened.document, Some(map));
    warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    if missing(&game) < missing(&opened.game) {
        let folders =
            Vec::from_iter(game.files.game_dirs().iter().map(|it| it.display().to_string()));
        tell(format_args!("using the game's data in {}", folders.join(", ")));
        opened.game = game;
    }
    Ok(())
}

pub fn run(options: Options, request: &GameRequest) -> Result<Verdict> {
    let home = Home::locate();
    let (mut settings, warning) = Settings::load(&home);
    if let Some(warning) = warning {
        tell(format_args!("warning: {warning}"));
    }
    settings.programs.extend(options.program);
    let mut opened = open(&options.map, request)?;
    if request.game_dirs.is_empty() {
        add_installed_game(&mut opened, &options.map, request, &settings)?;
    }
    let Exported { export, part, game } = options.part.export(opened, None)?;
    // A folder that the user has named is theirs, and the game may load its code.
    settings.game_mut(&game.profile.name).game_dirs.extend_from_slice(&request.game_dirs);
    let request = BuildRequest {
        game,
        map_path: &options.map,
        part: &part,
        preset: options.preset.as_deref(),
        may_overwrite: options.overwrite,
        bots: options.bots.unwrap_or(0),
    };
    let plan =
        with_consent(options.trust, &home, || BuildPlan::new(request.clone(), &settings, &home))?;
    if let Some(warning) = export.darkness_warning() {
        tell(format_args!("warning: {warning}"));
    }
    let build = plan.start(export.to_bytes(), no_wake());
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
                    tell(with_consent(options.trust, &home, || plan.launch(&settings))?);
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

/// With `--trust`, says what is trusted and tries again. Without, a refusal names that flag.
fn with_consent<T>(
    trusts: bool,
    home: &Home,
    attempt: impl Fn() -> Result<T, BuildError>,
) -> Result<T> {
    let result = match attempt() {
        Err(BuildError::Untrusted(request)) if trusts => {
            for action in request.actions() {
                tell(format_args!("trusted to {action}"));
            }
            request.grant(home).map_err(plain)?;
            attempt()
        }
        result => result,
    };
    match result {
        Ok(value) => Ok(value),
        Err(BuildError::Untrusted(request)) => bail!("{request}\nIf you agree, give --trust."),
        Err(BuildError::Output(error)) => Err(not_written(error)),
        Err(error) => Err(plain(error)),
    }
}
