//! Turns key presses into commands, and keeps track of the keys that are held.

use std::collections::{BTreeSet, VecDeque};

use egui::text_selection::LabelSelectionState;
use egui::{Event, Key, PointerButton, ViewportCommand};
use jamb_tools::input::{Button, Modifiers, Preset};
use jamb_tools::keymap::Chord;
use jamb_workspace::Settings;

use crate::context::Context;
use crate::widgets;

/// Holding one of these repeats its command: nudges, undo and redo. No other key repeats.
const REPEATING: [Key; 8] = {
    use Key::*;
    [ArrowLeft, ArrowRight, ArrowUp, ArrowDown, PageUp, PageDown, Z, Y]
};

/// A command's dialog or field is laid out in the frame after its key, and has the keyboard in the next.
/// A dialog that closes keeps the keyboard for as long.
const FRAMES_TO_TAKE_EFFECT: u8 = 2;

#[derive(Default)]
pub struct Keys {
    /// As the last frame ended: egui has already dropped the focus when Esc arrives.
    is_typing: bool,
    /// Whether a dialog or a menu was open then.
    pub is_covered: bool,
    /// By position on the keyboard, whatever its layout. A key that ran a command is not here.
    pub held: BTreeSet<Key>,
    /// What was typed after a key that may move the keyboard elsewhere, until that has happened.
    waiting: VecDeque<Event>,
    frames_to_wait: u8,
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
    pub fn keys(self, settings: &Settings) -> Vec<Key> {
        if let Some(own) = settings.key_overrides.get(self.name) {
            return own.iter().filter_map(|name| Key::from_name(name)).collect();
        }
        let is_radiant = Preset::named(settings.keymap.as_deref()) == Preset::Radiant;
        self.usual.iter().take(if is_radiant { 2 } else { 1 }).copied().collect()
    }
}

pub fn is_modifier(key: Key) -> bool {
    ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name))
}

pub fn mouse_button(button: PointerButton) -> Button {
    match button {
        PointerButton::Primary => Button::Left,
        PointerButton::Secondary => Button::Right,
        PointerButton::Middle => Button::Middle,
        PointerButton::Extra1 => Button::Back,
        PointerButton::Extra2 => Button::Forward,
    }
}

pub fn modifiers(held: egui::Modifiers) -> Modifiers {
    Modifiers { ctrl: held.command, alt: held.alt, shift: held.shift }
}

fn has_selected_label(ctx: &egui::Context) -> bool {
    ctx.with_plugin(|labels: &mut LabelSelectionState| labels.has_selection()) == Some(true)
}

fn is_keyboard_event(event: &Event) -> bool {
    matches!(event, Event::Key { .. } | Event::Text(_) | Event::Ime(_))
}

impl Keys {
    pub fn is_held(&self, hold: Hold, settings: &Settings) -> bool {
        hold.keys(settings).iter().any(|key| self.held.contains(key))
    }

    pub fn with_stand_ins(&self, settings: &Settings, held: Modifiers) -> Modifiers {
        Modifiers {
            ctrl: held.ctrl || self.is_held(Hold::CTRL, settings),
            alt: held.alt || self.is_held(Hold::ALT, settings),
            shift: held.shift || self.is_held(Hold::SHIFT, settings),
        }
    }

    /// Whether keys are still to be acted on in a later frame.
    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Notes, at the end of a frame, where the next frame's keys will go.
    pub fn note_focus(&mut self, ctx: &egui::Context, has_dialog: bool) {
        self.is_covered = has_dialog || egui::Popup::is_any_open(ctx);
        self.is_typing = ctx.egui_wants_keyboard_input();
        if self.is_typing || self.is_covered {
            self.held.clear();
        }
    }

    /// Queues the commands of this frame's keys, and takes those keys out of its input.
    pub fn handle(&mut self, cx: &Context, ctx: &egui::Context) {
        let mut events = Vec::from(std::mem::take(&mut self.waiting));
        ctx.input_mut(|input| events.append(&mut input.events));
        let mut is_waiting = self.frames_to_wait > 0;
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        let mut passed = Vec::new();
        let mut events = events.into_iter().peekable();
        while let Some(event) = events.next() {
            let is_release = matches!(event, Event::Key { pressed: false, .. });
            if is_waiting && is_keyboard_event(&event) && (self.has_waiting() || !is_release) {
                self.waiting.push_back(event);
                continue;
            }
            let Some(event) = self.as_text_expects(ctx, event) else { continue };
            let is_new_press = matches!(event, Event::Key { pressed: true, repeat: false, .. });
            let is_taken = self.take(cx, ctx, &event);
            if is_new_press && (is_taken || self.ends_dialog(&event)) {
                // The key's own letter must not land in a field that its command focuses.
                events.next_if(|next| is_taken && matches!(next, Event::Text(_)));
                is_waiting = true;
                self.frames_to_wait = FRAMES_TO_TAKE_EFFECT;
            }
            if !is_taken {
                passed.push(event);
            }
        }
        ctx.input_mut(|input| input.events = passed);
        if self.has_waiting() || self.frames_to_wait > 0 {
            ctx.request_repaint();
        }
    }

    fn ends_dialog(&self, event: &Event) -> bool {
        self.is_covered && matches!(event, Event::Key { key: Key::Enter | Key::Escape, .. })
    }

    /// The window gets Ctrl+C, X and V as plain keys, so that chords with them can be bound. Text
    /// expects them as clipboard events. A dialog that is listening for a key still gets the key.
    fn as_text_expects(&self, ctx: &egui::Context, event: Event) -> Option<Event> {
        let Event::Key { key, pressed: true, modifiers, .. } = event else { return Some(event) };
        let is = |letter, own| key == own || (key == letter && modifiers.command_only());
        if is(Key::C, Key::Copy) && (self.is_typing || has_selected_label(ctx)) {
            Some(Event::Copy)
        } else if is(Key::X, Key::Cut) && self.is_typing {
            Some(Event::Cut)
        } else if is(Key::V, Key::Paste) && self.is_typing {
            ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
            ctx.request_repaint();
            None
        } else {
            Some(event)
        }
    }

    /// Returns whether the event is used up.
    fn take(&mut self, cx: &Context, ctx: &egui::Context, event: &Event) -> bool {
        match *event {
            Event::Key { key, physical_key, pressed: false, .. } => {
                self.held.remove(&physical_key.unwrap_or(key));
                false
            }
            Event::Key { key, physical_key, repeat, modifiers: held, .. } if !self.is_covered => {
                let is_command =
                    self.press(cx, key, physical_key.unwrap_or(key), modifiers(held), repeat);
                if is_command {
                    widgets::leave_field(ctx);
                }
                is_command
            }
            Event::Text(_) => !self.is_typing && !self.is_covered,
            Event::WindowFocused(false) => {
                self.held.clear();
                false
            }
            _ => false,
        }
    }

    /// Returns whether the key is a command's.
    fn press(&mut self, cx: &Context, key: Key, place: Key, held: Modifiers, repeat: bool) -> bool {
        let mut chords = vec![(key, held)];
        // Shift+1 arrives as `!`, and on many layouts `+` needs Shift.
        if key != place && !(Key::A..=Key::Z).contains(&key) {
            chords.extend([(place, held), (key, Modifiers { shift: false, ..held })]);
        }
        let command = chords.into_iter().find_map(|(key, modifiers)| {
            let chord = Chord { modifiers, key: key.name().into() };
            cx.keymap.resolve(cx.commands, cx.workbench(), &chord, self.is_typing)
        });
        // Flying goes by position, so it wins over the letter that another layout puts there, and
        // over any letter while the mouse is looking around.
        let flies = (key != place || cx.workbench().wants_pointer_grab())
            && !(self.is_typing || held.ctrl || held.alt)
            && Hold::ALL.iter().any(|hold| hold.keys(cx.settings).contains(&place));
        match command {
            Some(command) if !flies => {
                if !repeat || REPEATING.contains(&key) {
                    cx.invoke(command);
                }
                true
            }
            _ => {
                if !self.is_typing && !held.ctrl && !repeat {
                    self.held.insert(place);
                }
                false
            }
        }
    }
}
