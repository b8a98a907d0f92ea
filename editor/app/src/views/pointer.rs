//! Hands the frame's pointer events to the workbench in order, so that a quick drag is never lost.

use egui::{CursorGrab, Event, MouseWheelUnit, Order, Pos2, Response, Sense, Ui, ViewportCommand};
use glam::DVec2;
use jamb_tools::input::{Modifiers, PointerEvent};

use crate::action::EditAction;
use crate::context::Context;
use crate::keys::{self, Keys};

/// How far a touchpad scrolls for one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 40.0;

#[derive(Default)]
pub struct PointerRouter {
    position: Pos2,
    /// Whether `position` is where the pointer is, so that a step can be measured from it.
    is_in_window: bool,
    modifiers: Modifiers,
    pressed_at: Pos2,
    is_grabbed: bool,
    /// A drag has ended in this frame, and later motion is no part of it.
    is_release_queued: bool,
    /// Tablets and remote desktops give positions only.
    has_raw_motion: bool,
}

/// The views on screen by index, and what else decides where an event goes.
struct Targets<'a> {
    panes: &'a [(usize, Response)],
    keys: &'a Keys,
}

impl PointerRouter {
    pub fn route(&mut self, cx: &mut Context, ui: &Ui, keys: &Keys, panes: &[(usize, Response)]) {
        self.is_release_queued = false;
        let targets = &Targets { panes, keys };
        if cx.workbench().is_mouse_looking() {
            // A dialog needs the pointer, and a view that has left the screen cannot be clicked.
            if keys.is_covered || self.pane(cx, targets).is_none() {
                cx.map.workbench.cancel_gesture();
            } else {
                shield_window(ui.ctx(), "Looking around");
            }
        }
        for event in ui.input(|input| input.events.clone()) {
            self.handle(cx, targets, &event);
        }
        // The camera may have flown under a drag.
        if cx.editor().is_drafting() && !keys.held.is_empty() {
            self.send_position(cx, targets);
        }
        // The first hover indexes the whole map, which need not hold up its first frame.
        if cx.map.is_on_screen {
            cx.map.workbench.update_hover();
        }
        // A walk is started by a key, and the pointer should come back where it was then.
        if cx.workbench().preview.is_walking() && !self.is_grabbed {
            self.pressed_at = self.position;
        }
        self.follow_grab(ui.ctx(), cx.workbench().wants_pointer_grab());
    }

    fn handle(&mut self, cx: &mut Context, targets: &Targets, event: &Event) {
        let motion = |by: egui::Vec2| PointerEvent::Motion(DVec2::new(by.x.into(), by.y.into()));
        match *event {
            Event::PointerMoved(position) => {
                let step = position - std::mem::replace(&mut self.position, position);
                self.send_position(cx, targets);
                let was_in_window = std::mem::replace(&mut self.is_in_window, true);
                if was_in_window && !self.has_raw_motion && cx.workbench().wants_pointer_grab() {
                    self.send(cx, targets, motion(step));
                }
            }
            Event::MouseMoved(step) => {
                self.has_raw_motion = true;
                if cx.workbench().wants_pointer_grab() {
                    self.send(cx, targets, motion(step));
                }
            }
            Event::ModifiersChanged(held) => {
                self.modifiers = keys::modifiers(held);
                self.send_position(cx, targets);
            }
            Event::PointerButton { pos, button, pressed, modifiers } => {
                let button = keys::mouse_button(button);
                self.position = pos;
                self.modifiers = keys::modifiers(modifiers);
                if !pressed && cx.editor().sketched().is_some() {
                    self.is_release_queued = true;
                    return cx.queue(EditAction::ReleasePointer(button, self.modifiers));
                }
                if !pressed {
                    return self.send(cx, targets, PointerEvent::Released(button));
                }
                if !cx.workbench().is_button_held() && !self.is_grabbed {
                    self.pressed_at = pos;
                }
                // A click that closes a menu does nothing else.
                if !targets.keys.is_covered {
                    self.send_position(cx, targets);
                    self.send(cx, targets, PointerEvent::Pressed(button));
                }
            }
            Event::MouseWheel { unit, delta, modifiers, .. } => {
                self.modifiers = keys::modifiers(modifiers);
                let scale = if unit == MouseWheelUnit::Point { POINTS_PER_NOTCH } else { 1.0 };
                if delta.y != 0.0 {
                    self.send(cx, targets, PointerEvent::Wheel((delta.y / scale).into()));
                }
            }
            Event::PointerGone => {
                self.is_in_window = false;
                cx.map.workbench.handle_pointer(0, PointerEvent::Left, self.modifiers);
            }
            // The release will go to another window.
            Event::WindowFocused(false) => drop(cx.map.workbench.cancel_gesture()),
            _ => {}
        }
    }

    /// The view that holds the drag, or else the one under the pointer with nothing over it.
    fn pane<'a>(&self, cx: &Context, targets: &Targets<'a>) -> Option<&'a (usize, Response)> {
        targets.panes.iter().find(|(view, response)| {
            if let Some(captured) = cx.workbench().captured_view() {
                *view == captured
            } else {
                response.rect.contains(self.position)
                    && (response.hovered() || response.is_pointer_button_down_on())
            }
        })
    }

    fn send(&self, cx: &mut Context, targets: &Targets, event: PointerEvent) {
        if let Some(&(view, _)) = self.pane(cx, targets) {
            cx.map.workbench.handle_pointer(
                view,
                event,
                targets.keys.with_stand_ins(cx.settings, self.modifiers),
            );
        }
    }

    fn send_position(&self, cx: &mut Context, targets: &Targets) {
        // A menu's command acts where the menu was opened.
        if targets.keys.is_covered || self.is_release_queued {
            return;
        }
        let (view, event) = match self.pane(cx, targets) {
            Some((view, response)) => {
                let inside = self.position - response.rect.min;
                (*view, PointerEvent::Moved(DVec2::new(inside.x.into(), inside.y.into())))
            }
            None => (cx.editor().active_view, PointerEvent::Left),
        };
        cx.map.workbench.handle_pointer(
            view,
            event,
            targets.keys.with_stand_ins(cx.settings, self.modifiers),
        );
    }

    fn follow_grab(&mut self, ctx: &egui::Context, wants_grab: bool) {
        if wants_grab {
            ctx.set_cursor_icon(egui::CursorIcon::None);
        }
        if wants_grab == std::mem::replace(&mut self.is_grabbed, wants_grab) {
            return;
        }
        // X11 cannot lock the pointer, and macOS cannot confine it.
        let hold =
            if cfg!(target_os = "macos") { CursorGrab::Locked } else { CursorGrab::Confined };
        let grab = if wants_grab { hold } else { CursorGrab::None };
        ctx.send_viewport_cmd(ViewportCommand::CursorGrab(grab));
        if !wants_grab && self.has_raw_motion {
            ctx.send_viewport_cmd(ViewportCommand::CursorPosition(self.pressed_at));
        }
    }
}

/// A hidden pointer roams the window, and a click must not press whatever is under it.
pub(super) fn shield_window(ctx: &egui::Context, name: &str) {
    let screen = ctx.content_rect();
    let shield = egui::Area::new(egui::Id::unique("pointer shield")).order(Order::Foreground);
    shield.fixed_pos(screen.min).show(ctx, |ui| {
        ui.allocate_rect(screen, Sense::CLICK | Sense::DRAG).accessible_name(name);
    });
}
