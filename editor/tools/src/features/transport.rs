//! The timeline's commands: running, scrubbing, adding events, and the preview's switches.

use jamb_assets::profile::Reversal;
use jamb_document::edit;
use jamb_sim::{Action, Event};

use crate::command::{Arguments, Command};
use crate::{Editor, Notice, Outcome};

pub(super) const COMMANDS: &[Command] = &[
    Command::new("preview play", "Play or pause the timeline", play_or_pause)
        .help("Plays or pauses the run. With none yet, swings the selected movers, or runs the level.")
        .menu("Play")
        .keys(&["F8"]),
    Command::new("preview run", "Run the level by itself", run_level)
        .help("Runs the level and its script from the start, with no player in it.")
        .menu("Play")
        .keys(&["Shift+F8"]),
    Command::new("preview rewind", "Back to the start", |editor, _| seek(editor, 0.0))
        .help("Shows the first moment of the run.")
        .menu("Play/Timeline")
        .enabled_when(has_run),
    Command::new("preview back", "One frame back", |editor, _| step(editor, -1))
        .help("Shows the game frame before this moment of the run.")
        .menu("Play/Timeline")
        .keys(&["Alt+Comma"])
        .enabled_when(has_run),
    Command::new("preview step", "One frame on", |editor, _| step(editor, 1))
        .help("Shows the game frame after this moment of the run.")
        .menu("Play/Timeline")
        .keys(&["Alt+Period"])
        .enabled_when(has_run),
    Command::new("preview at", "Go to a time", go_to_time)
        .help("Shows the run at this many milliseconds.")
        .usage("MS")
        .menu("Play/Timeline")
        .enabled_when(has_run),
    Command::new("preview speed", "Set the speed", set_speed)
        .help("Plays runs at this share of real time: 0.25 is slow motion.")
        .usage("FACTOR")
        .menu("Play/Timeline"),
];

pub(super) const EVENTS: &[Command] = &[
    Command::new("preview use", "Add a use here", |editor, _| add_events(editor, Action::Use))
        .help("Uses the selected entities at this moment of the run, as a trigger would.")
        .menu("Play/Timeline")
        .enabled_when(super::has_objects),
    Command::new("preview shoot", "Add a shot here", |editor, _| add_events(editor, Action::Shoot))
        .help("Shoots the selected entities at this moment of the run.")
        .menu("Play/Timeline")
        .enabled_when(super::has_objects),
];

pub(super) const SWITCHES: &[Command] = &[
    Command::new("preview loop", "Loop", toggle_looping)
        .help("Starts a run again when it ends.")
        .menu("Play")
        .checked_when(|editor| editor.preview.is_looping),
    Command::new("preview eyes", "Watch in first person", toggle_first_person)
        .help("Shows the run through the player's eyes or the script's camera, or from outside.")
        .menu("Play")
        .enabled_when(has_run)
        .checked_when(|editor| editor.preview.is_first_person()),
    Command::new("preview smooth", "Smooth reversal", toggle_smooth_reversal)
        .help("Previews the corrected door patch for this map: a door used in mid-swing reverses in place, where the printed patch snaps.")
        .menu("Play")
        .enabled_when(has_snapping_doors)
        .checked_when(|editor| editor.preview.has_smooth_reversal),
];

const SPEED_RANGE: std::ops::RangeInclusive<f64> = 0.01..=16.0;

fn has_run(editor: &Editor) -> bool {
    editor.preview.run().is_some()
}

/// Brings the run up to date with the map.
fn need_run(editor: &mut Editor) -> Outcome {
    editor.run().map(drop).ok_or("there is no run yet; swing a door or play the level".into())
}

fn play_or_pause(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let (document, game) = (editor.document().clone(), editor.game().clone());
    let movers = edit::selected_movers(&document, &game, editor.selection());
    match (editor.run().is_some(), editor.preview.is_playing()) {
        (true, true) => editor.preview.pause(),
        (true, false) => editor.preview.play(),
        _ if movers.is_empty() => return run_level(editor, arguments),
        _ => return editor.preview.swing(&document, &game, movers),
    }
    Ok(())
}

fn run_level(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    let level = editor.level();
    editor.preview.run_level(level);
    Ok(())
}

fn seek(editor: &mut Editor, time_ms: f64) -> Outcome {
    need_run(editor).map(|()| editor.preview.seek(time_ms))
}

fn step(editor: &mut Editor, frames: i32) -> Outcome {
    need_run(editor).map(|()| editor.preview.step(frames))
}

fn go_to_time(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let time_ms = arguments.number()?;
    arguments.end()?;
    seek(editor, time_ms)
}

fn set_speed(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let speed = arguments.number()?;
    arguments.end()?;
    if !SPEED_RANGE.contains(&speed) {
        let (slowest, fastest) = SPEED_RANGE.into_inner();
        return Err(format!("the speed must be from {slowest} to {fastest}").into());
    }
    editor.preview.speed = speed;
    Ok(())
}

/// A team is used once, through its leader, since a second use would turn it back.
fn add_events(editor: &mut Editor, action: fn(usize) -> Action) -> Outcome {
    let level = editor.level();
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
    if editor.run().is_none() {
        editor.preview.run_level(level.clone());
    }
    let time_ms = editor.preview.run().map_or(0, |run| run.timeline().simulation().time_ms());
    editor.preview.add_events(entities.into_iter().map(|entity| {
        let action = match action(entity) {
            Action::Use(entity) => Action::Use(leader(entity)),
            shot => shot,
        };
        Event { time_ms, action }
    }));
    Ok(())
}

fn toggle_looping(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    editor.preview.is_looping ^= true;
    Ok(())
}

fn toggle_first_person(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    need_run(editor)?;
    editor.preview.set_first_person(!editor.preview.is_first_person());
    if editor.preview.is_first_person() && editor.preview.viewpoint().is_none() {
        editor.notify(Notice::Done(
            "At this moment there is no player or camera to look through".into(),
        ));
    }
    Ok(())
}

fn has_snapping_doors(editor: &Editor) -> bool {
    editor.game().profile.movers.values().any(|class| class.rules.reversal == Reversal::Snap)
}

fn toggle_smooth_reversal(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    if !has_snapping_doors(editor) && !editor.preview.has_smooth_reversal {
        return Err(format!("no door of {} snaps in mid-swing", editor.game().profile.title).into());
    }
    editor.preview.has_smooth_reversal ^= true;
    Ok(())
}
