//! Turns key presses into commands, and keeps track of the keys that are held.

use std::collections::BTreeSet;

use egui::{Event, FocusDirection, Key};
use jamb_tools::input::Modifiers;
use jamb_tools::keymap::Chord;

use crate::App;
use crate::features::palette;

/// Holding one of these repeats its command: nudges, undo and redo. No other key repeats.
const REPEATING: [Key; 8] = {
    use Key::*;
    [ArrowLeft, ArrowRight, ArrowUp, ArrowDown, PageUp, PageDown, Z, Y]
};

#[derive(Default)]
pub struct Keys {
    /// As the last frame ended: egui has already dropped the focus when Esc arrives.
    is_typing: bool,
    /// Whether a dialog or a menu was open then.
    pub is_covered: bool,
    /// By position on the keyboard, whatever its layout. A key that ran a command is not here.
    pub held: BTreeSet<Key>,
}

pub fn modifiers(held: egui::Modifiers) -> Modifiers {
    Modifiers { ctrl: held.command, alt: held.alt, shift: held.shift }
}

pub fn note_focus(app: &mut App) {
    let is_covered = !app.dialogs.is_empty() || egui::Popup::is_any_open(&app.ctx);
    let is_typing = app.ctx.egui_wants_keyboard_input();
    let keys = app.state_mut::<Keys>();
    (keys.is_typing, keys.is_covered) = (is_typing, is_covered);
    if is_typing || is_covered {
        keys.held.clear();
    }
}

/// Takes the events that it acts on out of the frame's input.
pub fn handle(app: &mut App) {
    let ctx = app.ctx.clone();
    let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
    app.with_state(|keys: &mut Keys, app| events.retain(|event| !keys.take(app, event)));
    ctx.input_mut(|input| input.events = events);
}

impl Keys {
    fn take(&mut self, app: &mut App, event: &Event) -> bool {
        match *event {
            Event::Key { key, physical_key, pressed: false, .. } => {
                self.held.remove(&physical_key.unwrap_or(key));
                false
            }
            Event::Key { key, physical_key, repeat, modifiers: held, .. } if !self.is_covered => {
                self.press(app, key, physical_key.unwrap_or(key), modifiers(held), repeat)
            }
            // The letter of a chord must not land in a field that its command has focused.
            Event::Text(_) => !self.is_typing && !self.is_covered,
            Event::WindowFocused(false) => {
                self.held.clear();
                false
            }
            _ => false,
        }
    }

    fn press(
        &mut self,
        app: &mut App,
        key: Key,
        place: Key,
        held: Modifiers,
        repeat: bool,
    ) -> bool {
        let mut chords = vec![(key, held)];
        // Shift+1 arrives as `!`, and on many layouts `+` needs Shift.
        if key != place && !(Key::A..=Key::Z).contains(&key) {
            chords.extend([(place, held), (key, Modifiers { shift: false, ..held })]);
        }
        let entry = chords.into_iter().find_map(|(key, modifiers)| {
            let chord = Chord { modifiers, key: key.name().into() };
            app.keymap.resolve(&app.commands, app, &chord, self.is_typing)
        });
        let Some(entry) = entry else {
            if !self.is_typing && !held.ctrl && !repeat {
                self.held.insert(place);
            }
            return false;
        };
        // Leaving a field commits it, before the command runs.
        app.ctx.memory_mut(|memory| {
            memory.move_focus(FocusDirection::None);
            memory.stop_text_input();
        });
        if !repeat || REPEATING.contains(&key) {
            palette::invoke(app, entry.about());
        }
        true
    }
}

/// A command's first chord, as menus and tooltips show it.
pub fn shortcut(app: &App, command: &str) -> String {
    let chord = app.keymap.chords_of(command).next();
    chord.map(Chord::to_string).unwrap_or_default().replace("Escape", "Esc")
}
