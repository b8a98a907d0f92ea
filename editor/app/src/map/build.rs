//! Compiling the map and starting the game, and loading what a compiler leaves behind.

use std::path::Path;
use std::time::Instant;

use jamb_document::export::Export;
use jamb_formats::compiled::{read_leak_trail, read_portals};
use jamb_job::Wake;
use jamb_tools::features::export::Extent;
use jamb_tools::features::problems::load_trail;
use jamb_tools::{Editor, Notice, Outcome, Workbench};
use jamb_workspace::Settings;
use jamb_workspace::build::{self, Build, BuildError, BuildPlan, Event, Line, LineKind};

use crate::user_files::read_text;

/// The oldest lines of a longer output are dropped.
const MOST_LINES: usize = 100_000;

#[derive(Default)]
pub struct Builds {
    pub extent: Extent,
    pub run: Option<BuildRun>,
    /// Why the last build or the game could not be started.
    pub obstacle: Option<BuildError>,
}

/// One build, running or over.
pub struct BuildRun {
    pub plan: BuildPlan,
    /// Leads from the compiler's numbers back to the map's objects.
    pub export: Export,
    pub step: usize,
    pub percent: u8,
    /// With whether each is Jamb's own: a command, or how it ended.
    pub lines: Vec<(Line, bool)>,
    /// The places in `lines` of Jamb's own, and of warnings and worse.
    pub trouble: Vec<usize>,
    /// With the seconds that it took.
    pub outcome: Option<(build::Outcome, f32)>,
    build: Build,
    then_launches: bool,
    started: Instant,
}

impl BuildRun {
    pub fn has_built(&self) -> bool {
        matches!(self.outcome, Some((build::Outcome::Built { .. }, _)))
    }

    fn push(&mut self, line: Line, is_own: bool) {
        if self.lines.len() == MOST_LINES {
            let dropped = MOST_LINES / 2;
            self.lines.drain(..dropped);
            self.trouble = self.trouble.iter().filter_map(|at| at.checked_sub(dropped)).collect();
        }
        if is_own || line.kind != LineKind::Plain {
            self.trouble.push(self.lines.len());
        }
        self.lines.push((line, is_own));
    }

    fn say(&mut self, text: String) {
        self.push(Line { text, kind: LineKind::Plain, entity: None, brush: None }, true);
    }
}

/// The one last used for this game, if it is still there, or else the first.
pub fn chosen_preset(editor: &Editor, settings: &Settings) -> Option<String> {
    let profile = &editor.game().profile;
    let chosen = settings.games.get(&profile.name).and_then(|game| game.chosen_preset.as_ref());
    let presets = build::presets(profile, settings);
    let kept =
        presets.iter().find(|it| chosen.is_some_and(|name| it.name.eq_ignore_ascii_case(name)));
    kept.or(presets.first()).map(|preset| preset.name.clone())
}

/// How many join when the game starts. A game without bots has none, whatever the settings say.
pub fn chosen_bots(editor: &Editor, settings: &Settings) -> u8 {
    let profile = &editor.game().profile;
    match settings.games.get(&profile.name) {
        Some(game) if !profile.build.bot_steps.is_empty() => game.bots.min(build::MAX_BOTS),
        _ => 0,
    }
}

impl Builds {
    pub fn running(&self) -> Option<&BuildRun> {
        self.run.as_ref().filter(|run| run.outcome.is_none())
    }

    pub fn is_running(&self) -> bool {
        self.running().is_some()
    }

    pub fn has_built(&self) -> bool {
        self.run.as_ref().is_some_and(BuildRun::has_built)
    }

    pub fn start(&mut self, plan: BuildPlan, export: Export, then_launches: bool, wake: Wake) {
        let mut notes = export.notes.clone();
        notes.extend(export.darkness_warning().map(String::from));
        let run = self.run.insert(BuildRun {
            build: plan.start(export.to_bytes(), wake),
            plan,
            export,
            then_launches,
            started: Instant::now(),
            step: 0,
            percent: 0,
            lines: Vec::new(),
            trouble: Vec::new(),
            outcome: None,
        });
        for note in notes {
            run.say(note);
        }
        self.obstacle = None;
    }

    pub fn cancel(&self) -> Outcome {
        self.running().ok_or("no build is running")?.build.cancel();
        Ok(())
    }

    /// Refused while nothing is built. The inner result is the game's.
    pub fn launch(
        &mut self,
        settings: &Settings,
        may_overwrite: bool,
    ) -> Outcome<Result<(), BuildError>> {
        let run = self.run.as_mut().filter(|run| run.has_built()).ok_or("build the map first")?;
        self.obstacle = None;
        let launched = run.plan.clone().overwriting(may_overwrite).launch(settings);
        Ok(launched.map(|command| run.say(command.to_string())))
    }

    /// Takes in the compiler's output. Returns true when it is time to start the game.
    pub fn collect(&mut self, workbench: &mut Workbench) -> bool {
        let Some(run) = self.run.as_mut().filter(|run| run.outcome.is_none()) else { return false };
        for event in Vec::from_iter(run.build.take_events()) {
            match event {
                Event::StepStarted { index, command } => {
                    run.step = index;
                    run.percent = 0;
                    run.say(command.to_string());
                }
                Event::Line(line) => run.push(line, false),
                Event::Progress { percent } => run.percent = percent,
                Event::StepEnded { index, status } => {
                    run.say(format!("{} ended with {status}", run.plan.commands()[index].name));
                }
                Event::Finished(outcome) => {
                    announce(workbench, &outcome);
                    run.outcome = Some((outcome, run.started.elapsed().as_secs_f32()));
                }
            }
        }
        run.then_launches && run.has_built()
    }
}

fn announce(workbench: &mut Workbench, outcome: &build::Outcome) {
    workbench.editor.notify(match outcome {
        build::Outcome::Built { .. } | build::Outcome::Cancelled => {
            Notice::Done(outcome.to_string())
        }
        _ => Notice::Warning(outcome.to_string()),
    });
    // Jamb's own trail is better, since it knows where the hole is.
    if let build::Outcome::Leaked { trail } = outcome
        && workbench.findings.leak().is_none()
    {
        load_trail(&workbench.editor, &mut workbench.findings, trail);
    }
}

/// Draws a compiler's leak or portal file in the views.
pub fn load_compiled(workbench: &mut Workbench, path: &Path) -> Outcome {
    let text = read_text(path)?;
    let misread = |fault| format!("{}:{fault}", path.display());
    let message = if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("prt")) {
        workbench.findings.portals = read_portals(&text).map_err(misread)?;
        format!("Portals loaded: {}", workbench.findings.portals.len())
    } else {
        load_trail(
            &workbench.editor,
            &mut workbench.findings,
            &read_leak_trail(&text).map_err(misread)?,
        );
        "Leak trail loaded".into()
    };
    workbench.editor.notify(Notice::Done(message));
    Ok(())
}
