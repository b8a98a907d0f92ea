//! What a panel, a dialog or a view is given: the map in front, and a queue for its actions.

use egui::Color32;
use jamb_document::Document;
use jamb_scene::Colour;
use jamb_tools::command::About;
use jamb_tools::keymap::{Chord, Keymap};
use jamb_tools::{Editor, Notice, Outcome, Workbench};
use jamb_workspace::{Home, Settings};

use crate::action::{Action, ActionQueue, WindowAction};
use crate::commands::{Entry, Table, WindowState};
use crate::map::OpenMap;
use crate::panel_id::PanelId;
use crate::theme::{self, Theme};
use crate::thumbnails::Thumbnails;

/// Through `&Context`, which is all that most panels get, nothing can be changed but by an action.
/// `&mut Context` is for drags, for the text of a script, and for dialogs that edit the settings.
pub struct Context<'a> {
    pub map: &'a mut OpenMap,
    pub settings: &'a mut Settings,
    pub home: &'a Home,
    pub theme: &'static Theme,
    pub commands: &'a Table,
    pub keymap: &'a Keymap,
    pub thumbnails: &'a Thumbnails,
    /// Those that are open, with their tab in front.
    pub shown_panels: Vec<PanelId>,
    pub map_count: usize,
    pub actions: &'a ActionQueue,
}

impl Context<'_> {
    pub fn workbench(&self) -> &Workbench {
        &self.map.workbench
    }

    pub fn editor(&self) -> &Editor {
        self.map.editor()
    }

    pub fn document(&self) -> &Document {
        self.editor().document()
    }

    pub fn queue(&self, action: impl Into<Action>) {
        self.actions.push(action);
    }

    /// For an edit that was typed into a field. See [`ActionQueue::push_typed`].
    pub fn commit(&self, action: impl Into<Action>) {
        self.actions.push_typed(action);
    }

    /// Tells the mapper of a refusal.
    pub fn report<T>(&self, outcome: Outcome<T>) -> Option<T> {
        self.actions.report(outcome)
    }

    pub fn warn(&self, text: impl Into<String>) {
        self.queue(Action::Notify(Notice::Warning(text.into())));
    }

    fn window_state(&self) -> WindowState<'_> {
        WindowState {
            map: self.map,
            settings: self.settings,
            shown_panels: &self.shown_panels,
            map_count: self.map_count,
        }
    }

    pub fn is_enabled(&self, command: Entry) -> bool {
        command.is_enabled(self.workbench(), |predicate| predicate(&self.window_state()))
    }

    /// `None` unless it is a switch.
    pub fn is_checked(&self, command: Entry) -> Option<bool> {
        command.is_checked(self.workbench(), |predicate| predicate(&self.window_state()))
    }

    /// Queues a command as its menu item or key does: one that needs arguments asks for them.
    pub fn invoke(&self, command: Entry) {
        let About { name, .. } = command.about();
        if command.about().needs_arguments() {
            self.queue(WindowAction::Palette(format!("{name} ")));
        } else if let Some(action) = self.report(command.parse(Vec::new())) {
            self.queue(action);
        }
    }

    /// A command's first chord, as menus and tooltips show it.
    pub fn shortcut(&self, command: &str) -> String {
        let chord = self.keymap.chords_of(command).next();
        chord.map(Chord::to_string).unwrap_or_default().replace("Escape", "Esc")
    }

    pub fn class_colour(&self, class: &str) -> Color32 {
        let class = self.map.game().definitions.class(class);
        class.map_or(self.theme.weak_text, |class| theme::colour(Colour::from_unit(class.color)))
    }
}
