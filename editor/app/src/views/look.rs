//! Mouse look from any pointer: raw motion from a mouse, and places from a tablet, a virtual machine
//! or a remote desktop.
//!
//! The window system does not say which it has. Under X11 and Windows the second kind even reports
//! its places as if they were raw motion, so the two are told apart by how the pointer moves.

use egui::{CursorGrab, Event, Pos2, Rect, Vec2, ViewportCommand};

/// Raw motion that is this many times the pointer's step, and this many counts more, is a place.
const PLACE_RATIO: f32 = 20.0;
const PLACE_MARGIN: f32 = 200.0;
/// A mouse's raw motion can come a frame apart from its step, but not in this many frames running.
const FRAMES_WITHOUT_RAW: u32 = 3;
/// In points. A pointer that is held inside the window stops here.
const EDGE_WIDTH: f32 = 6.0;
/// In points a second: how a pointer that rests on a side keeps turning the view.
const EDGE_SPEED: f32 = 600.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Pointer {
    /// It gives no raw motion.
    #[default]
    Silent,
    Relative,
    /// Its raw motion is its place.
    Absolute,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Grab {
    #[default]
    Free,
    Held,
    /// For the one frame that puts the pointer back.
    Returning,
}

#[derive(Default)]
pub(super) struct MouseLook {
    pointer: Pointer,
    silent_frames: u32,
    /// `None` outside the window.
    position: Option<Pos2>,
    grab: Grab,
}

impl MouseLook {
    pub fn is_grabbed(&self) -> bool {
        self.grab == Grab::Held
    }

    /// Learns the kind of pointer from a frame's events, before they are handled.
    pub fn observe(&mut self, events: &[Event], window: Rect) {
        let mut position = self.position;
        let mut stepped = 0.0;
        let mut raw = Vec::new();
        for event in events {
            match *event {
                Event::PointerMoved(to) => {
                    stepped += position.replace(to).map_or(0.0, |from| from.distance(to));
                }
                Event::PointerGone => position = None,
                Event::MouseMoved(motion) => raw.push(motion),
                _ => {}
            }
        }
        if raw.is_empty() {
            self.silent_frames += u32::from(stepped > 0.0);
            if self.silent_frames >= FRAMES_WITHOUT_RAW && self.pointer == Pointer::Relative {
                self.pointer = Pointer::Silent;
            }
            return;
        }
        self.silent_frames = 0;
        let is_free = position.is_some_and(|it| window.shrink(EDGE_WIDTH).contains(it))
            && !(self.is_grabbed() && hold() == CursorGrab::Locked);
        let is_place = |motion: &Vec2| motion.length() > PLACE_RATIO * stepped + PLACE_MARGIN;
        if raw.iter().any(|motion| motion.min_elem() < 0.0) {
            self.pointer = Pointer::Relative;
        } else if is_free && stepped > 0.0 && raw.iter().all(is_place) {
            self.pointer = Pointer::Absolute;
        } else if self.pointer == Pointer::Silent
            && !raw.iter().any(|it| it.length() > PLACE_MARGIN)
        {
            self.pointer = Pointer::Relative;
        }
    }

    /// What an event adds to the look. Every event must come here, in order.
    pub fn motion(&mut self, event: &Event) -> Option<Vec2> {
        match *event {
            Event::PointerMoved(to) => {
                let from = self.position.replace(to)?;
                (self.pointer != Pointer::Relative).then_some(to - from)
            }
            Event::MouseMoved(motion) if self.pointer == Pointer::Relative => Some(motion),
            Event::PointerGone => {
                self.position = None;
                None
            }
            _ => None,
        }
    }

    /// A pointer that gives places cannot go past the window's sides, so there it turns the view on.
    pub fn edge_motion(&self, window: Rect, seconds: f32) -> Option<Vec2> {
        let x = self.position?.x;
        let side =
            f32::from(x > window.right() - EDGE_WIDTH) - f32::from(x < window.left() + EDGE_WIDTH);
        let turns = self.is_grabbed() && self.pointer != Pointer::Relative && side != 0.0;
        turns.then_some(Vec2::X * side * EDGE_SPEED * seconds)
    }

    /// Hides and holds the pointer, or lets it go and puts a mouse's back at `home`.
    pub fn follow_grab(&mut self, ctx: &egui::Context, wants_grab: bool, home: Pos2) {
        let send = |command| ctx.send_viewport_cmd(command);
        if wants_grab {
            ctx.set_cursor_icon(egui::CursorIcon::None);
            if !self.is_grabbed() {
                let can_hold = self.pointer == Pointer::Relative || hold() != CursorGrab::Locked;
                send(ViewportCommand::CursorGrab(if can_hold { hold() } else { CursorGrab::None }));
            }
            self.grab = Grab::Held;
        } else if self.is_grabbed() && self.pointer == Pointer::Relative {
            // Wayland moves only a locked pointer, and only with a frame. The others move a free one.
            send(ViewportCommand::CursorGrab(CursorGrab::Locked));
            send(ViewportCommand::CursorPosition(home));
            ctx.request_repaint();
            self.grab = Grab::Returning;
        } else if self.grab != Grab::Free {
            send(ViewportCommand::CursorGrab(CursorGrab::None));
            if self.grab == Grab::Returning && !cfg!(target_os = "linux") {
                send(ViewportCommand::CursorPosition(home));
            }
            self.grab = Grab::Free;
        }
    }
}

/// X11 cannot lock the pointer, and macOS cannot confine it. A locked one reports no places.
fn hold() -> CursorGrab {
    if cfg!(target_os = "macos") { CursorGrab::Locked } else { CursorGrab::Confined }
}
