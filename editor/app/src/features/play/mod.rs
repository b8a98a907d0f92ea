//! Playing in the window: held keys and the pointer while walking, events files, and keeping the
//! map's `smooth` switch.

mod hud;

use std::path::Path;

use egui::{Event, Order, Sense};
use jamb_tools::Outcome;
use jamb_tools::command::Arguments;
use jamb_tools::preview::Controls;
use jamb_workspace::save_atomically;

use super::{Feature, timeline};
use crate::shell::file_dialog::Wanted;
use crate::shell::keys::{self, Hold, Keys};
use crate::{App, Command};

const EXTENSION: &str = "events";
/// Several hours of walking.
const LARGEST_FILE_BYTES: u64 = 64 << 20;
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

/// The switch is no edit, so it is written at once and does not wait for the map to be saved.
fn keep_reversal(app: &mut App) {
    let (is_smooth, side_file) = (app.editor.preview.has_smooth_reversal, &mut app.map.side_file);
    if is_smooth == (side_file.reversal.as_deref() == Some(SMOOTH)) {
        return;
    }
    side_file.reversal = is_smooth.then(|| SMOOTH.to_owned());
    if let Some(Err(error)) = app.map.path().map(|path| app.map.side_file.save(path)) {
        app.warn(error.to_string());
    }
}

fn save(app: &mut App, arguments: &mut Arguments) -> Outcome {
    let given = arguments.optional_word();
    arguments.end()?;
    let text =
        app.editor.run().ok_or("there is no run yet; swing a door or play the level")?.text();
    let write = move |app: &mut App, path: std::path::PathBuf| {
        save_atomically(&path, |out| out.write_all(text.as_bytes()))
            .map_err(|it| it.to_string())?;
        app.say(format!("Saved {}", path.display()));
        Ok(())
    };
    match given {
        Some(path) => write(app, path.into()),
        None => {
            let name = Path::new(&app.map.name()).with_extension(EXTENSION);
            app.choose_path("Save the run", Wanted::NewFile(name.display().to_string()), write)
        }
    }
}

fn load(app: &mut App, arguments: &mut Arguments) -> Outcome {
    let given = arguments.optional_word();
    arguments.end()?;
    match given {
        Some(path) => play_file(app, Path::new(&path)),
        None => app.choose_path("Load a run", Wanted::File(&[EXTENSION, "txt"]), |app, path| {
            play_file(app, &path)
        }),
    }
}

fn play_file(app: &mut App, path: &Path) -> Outcome {
    let text = read(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
    let (level, name) = (app.editor.level(), path.file_name().unwrap_or_default());
    app.editor.preview.load(level, &name.to_string_lossy(), &text)?;
    app.dock.show(timeline::TITLE);
    Ok(())
}

fn read(path: &Path) -> std::io::Result<String> {
    let about = std::fs::metadata(path)?;
    if !about.is_file() || about.len() > LARGEST_FILE_BYTES {
        return Err(std::io::Error::other("it is not an events file"));
    }
    Ok(jamb_formats::text::decode(std::fs::read(path)?).0)
}
