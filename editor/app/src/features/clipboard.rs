//! Cut, copy and paste through the system's clipboard.

use egui::{Event, ViewportCommand};
use jamb_tools::Outcome;
use jamb_tools::clipboard::Placing;

use super::Feature;
use crate::{App, Command};

pub(super) const FEATURE: Feature =
    Feature { commands: COMMANDS, update: receive, ..Feature::NONE };

const COMMANDS: &[Command] = &[
    Command::new("cut", "Cut", |app, _| {
        copy(app)?;
        app.editor.edit("Cut", jamb_document::edit::delete)
    })
    .help("Copies the selection, and removes it.")
    .menu("Edit")
    .keys(&["Ctrl+X"])
    .enabled_when(has_objects),
    Command::new("copy", "Copy", |app, _| copy(app).map(|()| app.say("Copied as .map text")))
        .help("Puts the selection on the clipboard as .map text, which other editors can paste.")
        .menu("Edit")
        .keys(&["Ctrl+C"])
        .enabled_when(has_objects),
    Command::new("paste", "Paste", |app, _| ask(app, Placing::AtPointer))
        .help("Pastes .map text of any dialect onto the surface under the pointer.")
        .menu("Edit")
        .keys(&["Ctrl+V"]),
    Command::new("paste in place", "Paste in place", |app, _| ask(app, Placing::InPlace))
        .help("Pastes .map text where it was copied from.")
        .menu("Edit")
        .keys(&["Ctrl+Alt+V"]),
];

/// The text comes within a few frames. An empty clipboard sends nothing at all.
const PATIENCE_FRAMES: u64 = 12;

/// A paste that waits for its text, and the frame that asked for it.
#[derive(Default)]
struct Waiting(Option<(Placing, u64)>);

fn has_objects(app: &App) -> bool {
    !app.editor.selection().objects().is_empty()
}

fn copy(app: &mut App) -> Outcome {
    app.editor.copy().map(|text| app.ctx.copy_text(text))
}

fn ask(app: &mut App, placing: Placing) -> Outcome {
    app.state_mut::<Waiting>().0 = Some((placing, app.ctx.cumulative_frame_nr()));
    app.ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
    app.ctx.request_repaint();
    Ok(())
}

fn receive(app: &mut App) {
    let Some((placing, since)) = app.state_mut::<Waiting>().0 else { return };
    let event = app.ctx.input_mut(|input| {
        input.events.extract_if(.., |event| matches!(event, Event::Paste(_))).next()
    });
    let outcome = match event {
        Some(Event::Paste(text)) => app.editor.paste(&text, placing),
        _ if app.ctx.cumulative_frame_nr() < since + PATIENCE_FRAMES => {
            return app.ctx.request_repaint();
        }
        _ => Err("the clipboard holds no text".into()),
    };
    app.state_mut::<Waiting>().0 = None;
    app.editor.report(outcome);
}
