//! The timeline's commands: running, scrubbing, adding events, and the preview's switches.

use jamb_assets::profile::Reversal;
use jamb_document::edit::{self, Outcome};
use jamb_sim::{Action, Event};

use crate::command::FeatureCommand;
use crate::core::{Editor, Notice};
use crate::preview::Preview;
use crate::tool::selection::has_objects;

#[derive(Clone, Debug)]
pub enum TimelineAction {
    PlayOrPause,
    /// Runs the level from its start, with no player in it.
    RunLevel,
    Seek {
        time_ms: f64,
    },
    Step {
        frames: i32,
    },
    /// The share of real time at which runs play.
    Speed(f64),
    /// Puts another of the preview's runs on the timeline, by its index.
    ChooseRun(usize),
    /// Plays an events file, which messages call `name`.
    Load {
        name: String,
        text: String,
    },
    UseSelected,
    ShootSelected,
    AddEvent(Event),
    /// Events go by their index on the timeline.
    MoveEvent {
        index: usize,
        time_ms: i32,
    },
    RemoveEvent(usize),
    ToggleLooping,
    ToggleFirstPerson,
    ToggleSmoothReversal,
}

type Command = FeatureCommand<TimelineAction, Preview>;
type MapCommand = FeatureCommand<TimelineAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("preview play", "Play or pause the timeline", |_| Ok(TimelineAction::PlayOrPause))
        .help(
            "Plays or pauses the run. With none yet, swings the selected movers, or runs the \
             level.",
        )
        .menu("Play")
        .keys(&["F8"]),
    Command::new("preview run", "Run the level by itself", |_| Ok(TimelineAction::RunLevel))
        .help("Runs the level and its script from the start, with no player in it.")
        .menu("Play")
        .keys(&["Shift+F8"]),
    Command::new("preview rewind", "Back to the start", |_| {
        Ok(TimelineAction::Seek { time_ms: 0.0 })
    })
    .help("Shows the first moment of the run.")
    .menu("Play/Timeline")
    .enabled_when(has_run),
    Command::new("preview back", "One frame back", |_| Ok(TimelineAction::Step { frames: -1 }))
        .help("Shows the game frame before this moment of the run.")
        .menu("Play/Timeline")
        .keys(&["Alt+Comma"])
        .enabled_when(has_run),
    Command::new("preview step", "One frame on", |_| Ok(TimelineAction::Step { frames: 1 }))
        .help("Shows the game frame after this moment of the run.")
        .menu("Play/Timeline")
        .keys(&["Alt+Period"])
        .enabled_when(has_run),
    Command::new("preview at", "Go to a time", |words| {
        Ok(TimelineAction::Seek { time_ms: words.number()? })
    })
    .help("Shows the run at this many milliseconds.")
    .usage("MS")
    .menu("Play/Timeline")
    .enabled_when(has_run),
    Command::new("preview speed", "Set the speed", |words| {
        Ok(TimelineAction::Speed(words.number()?))
    })
    .help("Plays runs at this share of real time: 0.25 is slow motion.")
    .usage("FACTOR")
    .menu("Play/Timeline"),
];

pub(crate) const EVENTS: &[MapCommand] = &[
    MapCommand::new("preview use", "Add a use here", |_| Ok(TimelineAction::UseSelected))
        .help("Uses the selected entities at this moment of the run, as a trigger would.")
        .menu("Play/Timeline")
        .enabled_when(has_objects),
    MapCommand::new("preview shoot", "Add a shot here", |_| Ok(TimelineAction::ShootSelected))
        .help("Shoots the selected entities at this moment of the run.")
        .menu("Play/Timeline")
        .enabled_when(has_objects),
];

pub(crate) const SWITCHES: &[Command] = &[
    Command::new("preview loop", "Loop", |_| Ok(TimelineAction::ToggleLooping))
        .help("Starts a run again when it ends.")
        .menu("Play")
        .checked_when(|preview| preview.is_looping),
    Command::new("preview eyes", "Watch in first person", |_| {
        Ok(TimelineAction::ToggleFirstPerson)
    })
    .help("Shows the run through the player's eyes or the script's camera, or from outside.")
    .menu("Play")
    .enabled_when(has_run)
    .checked_when(Preview::is_first_person),
];

pub(crate) const SMOOTH: &[MapCommand] =
    &[MapCommand::new("preview smooth", "Smooth reversal", |_| {
        Ok(TimelineAction::ToggleSmoothReversal)
    })
    .help(
        "Previews the corrected door patch for this map: a door used in mid-swing reverses \
             in place, where the printed patch snaps.",
    )
    .menu("Play")
    .enabled_when(has_snapping_doors)
    .checked_when(|editor| editor.has_smooth_reversal)];

impl TimelineAction {
    pub(crate) fn apply(self, editor: &mut Editor, preview: &mut Preview) -> Outcome {
        match self {
            Self::PlayOrPause => play_or_pause(editor, preview)?,
            Self::RunLevel => run_level(editor, preview),
            Self::Seek { time_ms } => {
                need_run(editor, preview)?;
                preview.seek(time_ms);
            }
            Self::Step { frames } => {
                need_run(editor, preview)?;
                preview.step(frames);
            }
            Self::Speed(speed) if SPEED_RANGE.contains(&speed) => preview.speed = speed,
            Self::Speed(_) => {
                let (slowest, fastest) = SPEED_RANGE.into_inner();
                return Err(format!("the speed must be from {slowest} to {fastest}").into());
            }
            Self::ChooseRun(index) => preview.choose(index),
            Self::Load { name, text } => {
                let level = preview.level(editor);
                preview.load(level, &name, &text)?;
            }
            Self::UseSelected => add_events(editor, preview, Action::Use)?,
            Self::ShootSelected => add_events(editor, preview, Action::Shoot)?,
            Self::AddEvent(event) => preview.add_events([event]),
            Self::MoveEvent { index, time_ms } => {
                preview.move_event(index, time_ms).ok_or("that event is gone")?;
            }
            Self::RemoveEvent(index) => {
                preview.remove_event(index).ok_or("that event is gone")?;
            }
            Self::ToggleLooping => preview.is_looping ^= true,
            Self::ToggleFirstPerson => toggle_first_person(editor, preview)?,
            Self::ToggleSmoothReversal => toggle_smooth_reversal(editor)?,
        }
        Ok(())
    }
}

const SPEED_RANGE: std::ops::RangeInclusive<f64> = 0.01..=16.0;

fn has_run(preview: &Preview) -> bool {
    preview.run().is_some()
}

/// Brings the run up to date with the map.
fn need_run(editor: &Editor, preview: &mut Preview) -> Outcome {
    preview
        .updated_run(editor)
        .map(drop)
        .ok_or("there is no run yet; swing a door or play the level".into())
}

fn run_level(editor: &Editor, preview: &mut Preview) {
    let level = preview.level(editor);
    preview.run_level(level);
}

fn play_or_pause(editor: &Editor, preview: &mut Preview) -> Outcome {
    if preview.updated_run(editor).is_some() {
        if preview.is_playing() {
            preview.pause()
        } else {
            preview.play()
        }
        return Ok(());
    }
    let movers = edit::selected_movers(editor.document(), editor.game(), editor.selection());
    if movers.is_empty() {
        run_level(editor, preview);
        return Ok(());
    }
    preview.swing(editor, movers)
}

/// A team is used once, through its leader, since a second use would turn it back.
fn add_events(editor: &Editor, preview: &mut Preview, action: fn(usize) -> Action) -> Outcome {
    let level = preview.level(editor);
    let owners = editor.selection().owners(editor.document()).into_iter();
    let owners = owners.filter(|&id| !editor.document().is_world_or_group(id));
    let leader =
        |number| level.mover_of(number).map_or(number, |it| level.movers[it.leader].entity);
    let mut entities: Vec<_> = owners.filter_map(|id| level.number_of(id)).collect();
    entities.sort_by_key(|&number| leader(number));
    entities.dedup_by_key(|number| leader(*number));
    if entities.is_empty() {
        return Err("select a door, a button or a trigger first".into());
    }
    if preview.updated_run(editor).is_none() {
        preview.run_level(level.clone());
    }
    let time_ms = preview.run().map_or(0, |run| run.timeline().simulation().time_ms());
    preview.add_events(entities.into_iter().map(|entity| {
        let action = match action(entity) {
            Action::Use(entity) => Action::Use(leader(entity)),
            shot => shot,
        };
        Event { time_ms, action }
    }));
    Ok(())
}

fn toggle_first_person(editor: &mut Editor, preview: &mut Preview) -> Outcome {
    need_run(editor, preview)?;
    preview.set_first_person(!preview.is_first_person());
    if preview.is_first_person() && preview.viewpoint().is_none() {
        editor.notify(Notice::Done(
            "At this moment there is no player or camera to look through".into(),
        ));
    }
    Ok(())
}

fn has_snapping_doors(editor: &Editor) -> bool {
    editor.game().profile.movers.values().any(|class| class.rules.reversal == Reversal::Snap)
}

fn toggle_smooth_reversal(editor: &mut Editor) -> Outcome {
    if !has_snapping_doors(editor) && !editor.has_smooth_reversal {
        return Err(format!("no door of {} snaps in mid-swing", editor.game().profile.title).into());
    }
    editor.has_smooth_reversal ^= true;
    Ok(())
}
