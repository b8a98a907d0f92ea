//! Carries out actions. This is the only place where one part of the window changes another.

mod build;
mod edit;
mod exports;
mod files;
mod game;
mod scripts;
mod tabs;
mod view;
mod window;

use jamb_tools::{Cost, Editor, Outcome};

pub use self::build::follow_build;
pub use self::game::follow_disk;
use crate::action::{Action, EditAction};
use crate::app::App;
use crate::dialogs::progress::SlowEdit;

/// Editing this many objects takes about a tenth of a second.
const MANY_OBJECTS: usize = 15_000;
/// So does searching this many.
const MANY_TO_SEARCH: usize = 50_000;

/// Stops while a dialog that cannot be closed is at work, so that actions keep their order.
pub fn run_queued(app: &mut App) {
    while app.dialogs.last().is_none_or(|dialog| dialog.can_be_escaped())
        && let Some(action) = app.actions.pop()
    {
        run(app, action);
    }
}

/// Applies it, and shows any refusal.
pub fn run(app: &mut App, action: Action) {
    let outcome = apply(app, action);
    app.map_mut().workbench.editor.report(outcome);
}

/// An edit that would be felt first gets a progress bar, and is carried out in a later frame.
pub fn apply(app: &mut App, action: Action) -> Outcome {
    let (cost, title) = match &action {
        Action::Tools(action) => (action.cost(), "Working on many objects"),
        Action::Edit(EditAction::ReleasePointer(..)) => (Cost::Selection, "Placing the selection"),
        _ => return apply_now(app, action),
    };
    if !is_felt(cost, app.editor()) {
        return apply_now(app, action);
    }
    app.open_dialog(SlowEdit::new(title, action));
    Ok(())
}

fn is_felt(cost: Cost, editor: &Editor) -> bool {
    let selected = editor.selection().objects().len();
    let has_many = selected.max(editor.history().objects_in_nearest_steps()) > MANY_OBJECTS;
    match cost {
        Cost::Instant => false,
        Cost::Selection => has_many,
        Cost::Map => has_many || editor.document().primitive_count() > MANY_TO_SEARCH,
    }
}

fn apply_now(app: &mut App, action: Action) -> Outcome {
    app.ctx.request_repaint();
    if action.must_wait_for_drag() {
        app.map().workbench.require_no_drag()?;
    }
    match action {
        Action::Tools(action) => app.map_mut().workbench.apply(action),
        Action::Announced(action) => apply_now(app, *action),
        Action::File(action) => files::apply(app, action),
        Action::Export(action) => exports::apply(app, action),
        Action::Game(action) => game::apply(app, action),
        Action::Edit(action) => edit::apply(app, action),
        Action::View(action) => view::apply(app, action),
        Action::Build(action) => build::apply(app, action),
        Action::Script(action) => scripts::apply(app, action),
        Action::Window(action) => window::apply(app, action),
        Action::Notify(notice) => {
            app.map_mut().workbench.editor.notify(notice);
            Ok(())
        }
    }
}

impl App {
    /// Queues a command line, as if it were typed into the palette.
    pub fn queue_line(&self, line: &str) -> Outcome {
        if let Some(action) = self.commands.parse(line)? {
            self.actions.push(action);
        }
        Ok(())
    }

    /// Carries out a command line at once, with no progress bar.
    pub fn run_line(&mut self, line: &str) -> Outcome {
        self.commands.parse(line)?.map_or(Ok(()), |action| apply_now(self, action))
    }
}
