//! Turns key presses into commands, and keeps track of the keys that are held.

use std::collections::BTreeSet;

use egui::text_selection::LabelSelectionState;
use egui::{Event, FocusDirection, Key, ViewportCommand};
use jamb_tools::input::Modifiers;
use jamb_tools::keymap::{Chord, Preset};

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

/// What a key does for as long as it is held. Settings rebind it by its name, as they do a command.
#[derive(Clone, Copy)]
pub struct Hold {
    pub name: &'static str,
    pub label: &'static str,
    /// Radiant's keymap has both, and the default one only the first.
    usual: &'static [Key],
}

#[rustfmt::skip]
impl Hold {
    pub const FORWARD: Self = Self::new("hold forward", "Fly forward", &[Key::W, Key::ArrowUp]);
    pub const BACK: Self = Self::new("hold back", "Fly back", &[Key::S, Key::ArrowDown]);
    pub const LEFT: Self = Self::new("hold left", "Fly left", &[Key::A, Key::ArrowLeft]);
    pub const RIGHT: Self = Self::new("hold right", "Fly right", &[Key::D, Key::ArrowRight]);
    pub const UP: Self = Self::new("hold up", "Fly up", &[Key::Q, Key::PageUp]);
    pub const DOWN: Self = Self::new("hold down", "Fly down", &[Key::X, Key::PageDown]);
    pub const JUMP: Self = Self::new("hold jump", "Jump while playing", &[Key::Space]);
    pub const CROUCH: Self = Self::new("hold crouch", "Crouch while playing", &[Key::C]);
    // For a desktop that keeps Alt+drag, or another modifier, to itself.
    const ALT: Self = Self::new("hold alt", "Stand in for Alt with the mouse", &[]);
    const CTRL: Self = Self::new("hold ctrl", "Stand in for Ctrl with the mouse", &[]);
    const SHIFT: Self = Self::new("hold shift", "Stand in for Shift with the mouse", &[]);
    pub const ALL: [Self; 11] = [
        Self::FORWARD, Self::BACK, Self::LEFT, Self::RIGHT, Self::UP, Self::DOWN,
        Self::JUMP, Self::CROUCH, Self::ALT, Self::CTRL, Self::SHIFT,
    ];
}

impl Hold {
    const fn new(name: &'static str, label: &'static str, usual: &'static [Key]) -> Self {
        Self { name, label, usual }
    }

    /// By position on the keyboard.
    pub fn keys(self, app: &App) -> impl Iterator<Item = Key> {
        let own = app.settings.key_overrides.get(self.name);
        let count = if app.editor.navigation.preset == Preset::Radiant { 2 } else { 1 };
        let usual = self.usual.iter().take(if own.is_some() { 0 } else { count }).copied();
        own.into_iter().flatten().filter_map(|name| Key::from_name(name)).chain(usual)
    }

    pub fn is_held(self, app: &App) -> bool {
        app.state::<Keys>().is_some_and(|keys| self.keys(app).any(|key| keys.held.contains(&key)))
    }
}

pub fn with_stand_ins(app: &App, held: Modifiers) -> Modifiers {
    Modifiers {
        ctrl: held.ctrl || Hold::CTRL.is_held(app),
        alt: held.alt || Hold::ALT.is_held(app),
        shift: held.shift || Hold::SHIFT.is_held(app),
    }
}

pub fn is_modifier(key: Key) -> bool {
    ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name))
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
    app.with_state(|keys: &mut Keys, app| {
        if keys.is_typing || keys.is_covered || has_selected_label(&ctx) {
            events = events.drain(..).filter_map(|event| for_text(&ctx, keys, event)).collect();
        }
        events.retain(|event| !keys.take(app, event))
    });
    ctx.input_mut(|input| input.events = events);
}

fn has_selected_label(ctx: &egui::Context) -> bool {
    ctx.with_plugin(|labels: &mut LabelSelectionState| labels.has_selection()) == Some(true)
}

/// The window gets Ctrl+C, X and V as plain keys, so that chords with them can be bound. Text
/// expects them as clipboard events. A dialog that is listening for a key still gets the key.
fn for_text(ctx: &egui::Context, keys: &Keys, event: Event) -> Option<Event> {
    let Event::Key { key, pressed: true, modifiers, .. } = event else { return Some(event) };
    let is = |letter, own| key == own || (key == letter && modifiers.command_only());
    if is(Key::C, Key::Copy) && (keys.is_typing || has_selected_label(ctx)) {
        Some(Event::Copy)
    } else if is(Key::X, Key::Cut) && keys.is_typing {
        Some(Event::Cut)
    } else if is(Key::V, Key::Paste) && keys.is_typing {
        ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
        ctx.request_repaint();
        None
    } else {
        Some(event)
    }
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
        // Flying goes by position, so it wins over the letter that another layout puts there, and
        // over any letter while the mouse is looking around.
        let flies = (key != place || app.editor.wants_pointer_grab())
            && !(self.is_typing || held.ctrl || held.alt)
            && Hold::ALL.iter().any(|hold| hold.keys(app).any(|it| it == place));
        let Some(entry) = entry.filter(|_| !flies) else {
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
