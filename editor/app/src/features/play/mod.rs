//! Playing in the window: held keys and the pointer while walking, events files, and keeping the
//! map's `smooth` switch.

mod hud;

use std::path::Path;

use egui::{Event, Order, Sense};
use jamb_tools::Outcome;
use jamb_tools::command::Arguments;
use jamb_tools::preview::Controls;
use jamb_workspace::Naming;

use super::{Feature, timeline};
use crate::shell::file_dialog::Wanted;
use crate::shell::keys::{self, Hold, Keys};
use crate::user_files::read_text;
use crate::{App, Command};

const EXTENSION: &str = "events";
/// The side file's word for the corrected door patch.
const SMOOTH: &str = "smooth";

pub(super) const FEATURE: Feature = Feature {
    commands: &[
        Command::new("run save", "Save the run", save)
            .help("Writes the run on the timeline as an events file, for `jamb simulate` and `jamb render`.")
            .usage("[FILE]")
            .menu("Play")
            .enabled_when(|app| app.editor.preview.run().is_some()),
        Command::new("run load", "Load a run", load)
            .help("Puts an events file on the timeline, and plays it against this map.")
            .usage("[FILE]")
            .menu("Play"),
    ],
    map_opened: |app| {
        app.editor.preview.has_smooth_reversal = app.map.side_file.reversal.as_deref() == Some(SMOOTH);
    },
    update: steer,
    frame_done: keep_reversal,
    over_view: hud::show,
    ..Feature::NONE
};

/// How the last frame found the walk.
#[derive(Default)]
struct Walk {
    was_walking: bool,
    was_showing: bool,
}

/// Whether held keys must leave the editor's camera alone, as in the frame that ends a walk.
pub(crate) fn has_keys(app: &App) -> bool {
    app.editor.preview.viewpoint().is_some() || app.state::<Walk>().is_some_and(|it| it.was_walking)
}

fn steer(app: &mut App) {
    let has_lost_focus = app.ctx.input(|input| input.events.contains(&Event::WindowFocused(false)));
    if has_lost_focus || !app.dialogs.is_empty() {
        app.editor.preview.rest();
    }
    let is_walking = app.editor.preview.is_walking();
    if std::mem::replace(&mut app.state_mut::<Walk>().was_walking, is_walking) && !is_walking {
        left_walk(app);
    }
    let preview = &app.editor.preview;
    let is_replay = !preview.is_in_walk() && preview.run().is_some_and(|run| run.has_player());
    let is_showing = preview.is_showing();
    if !std::mem::replace(&mut app.state_mut::<Walk>().was_showing, is_showing)
        && is_showing
        && is_replay
    {
        app.dock.show(timeline::TITLE);
    }
    if !is_walking {
        return;
    }
    // The frame after the walk has tidying up to do.
    app.ctx.request_repaint();
    let mut held = app.state_mut::<Keys>().held.clone();
    // A tap that began and ended within one frame still counts for that frame.
    app.ctx.input(|input| {
        held.extend(input.events.iter().filter_map(|event| match *event {
            Event::Key { key, physical_key, pressed: true, repeat: false, .. } => {
                Some(physical_key.unwrap_or(key))
            }
            _ => None,
        }));
    });
    let holds = [Hold::FORWARD, Hold::BACK, Hold::LEFT, Hold::RIGHT, Hold::JUMP, Hold::CROUCH];
    let [forward, back, left, right, jump, crouch] =
        holds.map(|hold| hold.keys(app).any(|key| held.contains(&key)));
    app.editor.preview.hold(Controls { forward, back, left, right, jump, crouch });
    // The hidden pointer roams the window, and a shot must not press whatever is under it.
    let screen = app.ctx.content_rect();
    let shield = egui::Area::new(egui::Id::unique("walk shield")).order(Order::Foreground);
    shield.fixed_pos(screen.min).show(&app.ctx, |ui| {
        ui.allocate_rect(screen, Sense::CLICK | Sense::DRAG).accessible_name("Playing the level");
    });
}

fn left_walk(app: &mut App) {
    // A key that is still down would fly the editor's camera away.
    app.state_mut::<Keys>().held.clear();
    if app.editor.preview.is_resting() {
        app.dock.show(timeline::TITLE);
    } else if let Some(run) = app.editor.preview.run().filter(|_| !app.editor.preview.is_showing())
    {
        let key = keys::shortcut(app, "preview play");
        app.say(format!("{} is recorded; {key} replays it on the timeline", run.title()));
    }
}

fn keep_reversal(app: &mut App) {
    let (is_smooth, side_file) = (app.editor.preview.has_smooth_reversal, &mut app.map.side_file);
    if is_smooth == (side_file.reversal.as_deref() == Some(SMOOTH)) {
        return;
    }
    side_file.reversal = is_smooth.then(|| SMOOTH.to_owned());
    app.save_side_file();
}

fn save(app: &mut App, arguments: &mut Arguments) -> Outcome {
    let text =
        app.editor.run().ok_or("there is no run yet; swing a door or play the level")?.text();
    let name = Path::new(&app.map.name()).with_extension(EXTENSION).display().to_string();
    app.with_path(arguments, "Save the run", Wanted::NewFile(name), move |app, path| {
        app.output_guard()
            .write(&path, Naming::ByUser, text.as_bytes())
            .map_err(|it| it.to_string())?;
        app.say(format!("Saved {}", path.display()));
        Ok(())
    })
}

fn load(app: &mut App, arguments: &mut Arguments) -> Outcome {
    app.with_path(arguments, "Load a run", Wanted::File(&[EXTENSION, "txt"]), |app, path| {
        let (level, name) = (app.editor.level(), path.file_name().unwrap_or_default());
        app.editor.preview.load(level, &name.to_string_lossy(), &read_text(&path)?)?;
        app.dock.show(timeline::TITLE);
        Ok(())
    })
}
