//! Compiling the map and starting the game, and loading what a compiler leaves behind.

mod panel;
pub(crate) mod setup;

use std::path::{Path, PathBuf};
use std::time::Instant;

use jamb_document::export::Export;
use jamb_formats::compiled::{read_leak_trail, read_portals};
use jamb_tools::Outcome;
use jamb_tools::command::{Arguments, Scope};
use jamb_tools::exporting::Extent;
use jamb_tools::features::problems;
use jamb_workspace::build::{
    self, Build, BuildError, BuildPlan, BuildRequest, Event, Line, LineKind,
};

use super::{Feature, Panel, Place, panel_command};
use crate::shell::file_dialog::Wanted;
use crate::user_files::read_text;
use crate::{App, Command};

const TITLE: &str = "Build";
/// The oldest lines of a longer output are dropped.
const MOST_LINES: usize = 100_000;
/// Where a map that has no file yet gets its `.bsp`.
const UNSAVED_FOLDER: &str = "unsaved maps";

pub(super) const FEATURE: Feature = Feature {
    commands: COMMANDS,
    panels: &[Panel {
        title: TITLE,
        place: Place::Bottom,
        is_open_at_first: false,
        ui: panel::show,
    }],
    status: panel::status,
    map_opened: |app| *app.state_mut() = Builds::default(),
    closing: |app| *app.state_mut() = Builds::default(),
    update: collect,
    ..Feature::NONE
};

const COMMANDS: &[Command] = &[
    Command::new("build", "Build", |app, arguments| start(app, arguments, false))
        .help("Compiles the map as it is now, with this preset or the last one.")
        .usage("[PRESET]")
        .menu("Build")
        .keys(&["F7"])
        .scope(Scope::Everywhere)
        .enabled_when(|app| !is_running(app)),
    Command::new("build and run", "Build and run the game", |app, arguments| {
        start(app, arguments, true)
    })
    .help("Compiles the map, and starts the game on it.")
    .usage("[PRESET]")
    .menu("Build")
    .keys(&["Shift+F7"])
    .scope(Scope::Everywhere)
    .enabled_when(|app| !is_running(app)),
    Command::new("run game", "Run the game", |app, _| app.with_state(Builds::launch))
        .help("Starts the game on the map as it was last built.")
        .menu("Build")
        .enabled_when(|app| last_run(app).is_some_and(Run::has_built)),
    Command::new("cancel build", "Cancel the build", cancel)
        .help("Stops the compiler.")
        .menu("Build")
        .enabled_when(is_running),
    Command::new("build setup", "Presets and programs…", |app, _| {
        app.open_dialog(setup::Setup::new(app))
    })
    .help("Edits the build presets, and says where the compilers and the game are.")
    .menu("Build"),
    Command::new("load compiled", "Load a leak or portal file…", choose_compiled)
        .help("Draws a compiler's .lin, .pts or .prt file in the views.")
        .usage("[FILE]")
        .menu("Build"),
    Command::new("unload compiled", "Unload leak and portal files", |app, _| {
        app.editor.findings.forget_compiler_files();
        Ok(())
    })
    .help("Stops drawing a compiler's trail and portals.")
    .menu("Build")
    .enabled_when(|app| app.editor.findings.has_compiler_files()),
    panel_command!("panel build", TITLE),
];

#[derive(Default)]
pub struct Builds {
    extent: Extent,
    shows_only_trouble: bool,
    run: Option<Run>,
    /// Why the last build or the game could not be started.
    obstacle: Option<BuildError>,
}

/// One build, running or over.
struct Run {
    plan: BuildPlan,
    /// Leads from the compiler's numbers back to the map's objects.
    export: Export,
    build: Build,
    then_launches: bool,
    started: Instant,
    step: usize,
    percent: u8,
    /// With whether each is Jamb's own: a command, or how it ended.
    lines: Vec<(Line, bool)>,
    /// The places in `lines` of Jamb's own, and of warnings and worse.
    trouble: Vec<usize>,
    /// With the seconds that it took.
    outcome: Option<(build::Outcome, f32)>,
}

impl Run {
    fn has_built(&self) -> bool {
        matches!(self.outcome, Some((build::Outcome::Built { .. }, _)))
    }

    fn push(&mut self, line: Line, is_own: bool) {
        if self.lines.len() == MOST_LINES {
            let dropped = MOST_LINES / 2;
            self.lines.drain(..dropped);
            self.trouble = self.trouble.iter().filter_map(|at| at.checked_sub(dropped)).collect();
        }
        self.trouble.extend((is_own || line.kind != LineKind::Plain).then_some(self.lines.len()));
        self.lines.push((line, is_own));
    }

    fn say(&mut self, text: String) {
        self.push(Line { text, kind: LineKind::Plain, entity: None, brush: None }, true);
    }
}

fn last_run(app: &App) -> Option<&Run> {
    app.state::<Builds>()?.run.as_ref()
}

fn is_running(app: &App) -> bool {
    last_run(app).is_some_and(|run| run.outcome.is_none())
}

/// The one last used for this game, if it is still there, or else the first.
fn chosen_preset(app: &App) -> Option<String> {
    let profile = &app.editor.game().profile;
    let chosen = app.settings.games.get(&profile.name).and_then(|game| game.chosen_preset.as_ref());
    let presets = build::presets(profile, &app.settings);
    let kept =
        presets.iter().find(|it| chosen.is_some_and(|name| it.name.eq_ignore_ascii_case(name)));
    kept.or(presets.first()).map(|preset| preset.name.clone())
}

fn start(app: &mut App, arguments: &mut Arguments, then_launches: bool) -> Outcome {
    let preset = arguments.optional_word().or_else(|| chosen_preset(app));
    arguments.end()?;
    if is_running(app) {
        return Err("a build is running; wait for it, or cancel it".into());
    }
    app.dock.show(TITLE);
    let path = app.map.path().map_or_else(|| unsaved_path(app), |path| Ok(path.into()))?;
    let game = app.editor.game().clone();
    let extent = app.state_mut::<Builds>().extent;
    let (document, part) = extent.of(&app.editor)?;
    let request = BuildRequest {
        game: game.clone(),
        map_path: &path,
        part: &part,
        preset: preset.as_deref(),
        may_overwrite: false,
    };
    let plan = match BuildPlan::new(request, &app.settings, &app.home) {
        Ok(plan) => plan,
        Err(obstacle) => {
            app.state_mut::<Builds>().obstacle = Some(obstacle);
            return Err("the build could not be started".into());
        }
    };
    let export = Export::new(&document, &game, &part, None)?;
    app.settings.game_mut(&game.profile.name).chosen_preset = preset;
    app.editor.findings.forget_compiler_files();
    let mut run = Run {
        build: plan.start(export.to_bytes(), app.waker()),
        plan,
        export,
        then_launches,
        started: Instant::now(),
        step: 0,
        percent: 0,
        lines: Vec::new(),
        trouble: Vec::new(),
        outcome: None,
    };
    run.export.notes.clone().into_iter().for_each(|note| run.say(note));
    run.export.darkness_warning().into_iter().for_each(|warning| run.say(warning.into()));
    let builds = app.state_mut::<Builds>();
    (builds.run, builds.obstacle) = (Some(run), None);
    Ok(())
}

fn unsaved_path(app: &App) -> Outcome<PathBuf> {
    let folder = app.home.build_folder(UNSAVED_FOLDER);
    std::fs::create_dir_all(&folder).map_err(|cause| format!("{}: {cause}", folder.display()))?;
    Ok(folder.join(app.map.name()))
}

fn cancel(app: &mut App, _: &mut Arguments) -> Outcome {
    last_run(app).filter(|_| is_running(app)).ok_or("no build is running")?.build.cancel();
    Ok(())
}

impl Builds {
    fn launch(&mut self, app: &mut App) -> Outcome {
        let run = self.run.as_mut().filter(|run| run.has_built()).ok_or("build the map first")?;
        self.obstacle = run.plan.launch(&app.settings).map(|it| run.say(it.to_string())).err();
        if self.obstacle.is_some() {
            app.dock.show(TITLE);
            return Err("the game could not be started".into());
        }
        Ok(())
    }
}

fn collect(app: &mut App) {
    app.with_state(|builds: &mut Builds, app| {
        let Some(run) = builds.run.as_mut().filter(|run| run.outcome.is_none()) else { return };
        for event in Vec::from_iter(run.build.take_events()) {
            match event {
                Event::StepStarted { index, command } => {
                    (run.step, run.percent) = (index, 0);
                    run.say(command.to_string());
                }
                Event::Line(line) => run.push(line, false),
                Event::Progress { percent } => run.percent = percent,
                Event::StepEnded { index, status } => {
                    run.say(format!("{} ended with {status}", run.plan.commands()[index].name));
                }
                Event::Finished(outcome) => {
                    announce(app, &outcome);
                    run.outcome = Some((outcome, run.started.elapsed().as_secs_f32()));
                }
            }
        }
        if run.then_launches && run.has_built() {
            let outcome = builds.launch(app);
            app.editor.report(outcome);
        }
    });
}

fn announce(app: &mut App, outcome: &build::Outcome) {
    match outcome {
        build::Outcome::Built { .. } | build::Outcome::Cancelled => app.say(outcome.to_string()),
        _ => app.warn(outcome.to_string()),
    }
    // Jamb's own trail is better, since it knows where the hole is.
    if let build::Outcome::Leaked { trail } = outcome
        && app.editor.findings.leak().is_none()
    {
        problems::load_trail(&mut app.editor, trail);
    }
}

fn choose_compiled(app: &mut App, arguments: &mut Arguments) -> Outcome {
    let wanted = Wanted::File(&["lin", "pts", "prt"]);
    app.with_path(arguments, "Load a leak or portal file", wanted, |app, path| {
        load_compiled(app, &path)
    })
}

fn load_compiled(app: &mut App, path: &Path) -> Outcome {
    let text = read_text(path)?;
    let misread = |fault| format!("{}:{fault}", path.display());
    if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("prt")) {
        app.editor.findings.portals = read_portals(&text).map_err(misread)?;
        app.say(format!("Portals loaded: {}", app.editor.findings.portals.len()));
    } else {
        problems::load_trail(&mut app.editor, &read_leak_trail(&text).map_err(misread)?);
        app.say("Leak trail loaded");
    }
    Ok(())
}
