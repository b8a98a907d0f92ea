//! Hands the frame's pointer events to the workbench in order, so that a quick drag is never lost.

use egui::{Event, MouseWheelUnit, Order, Pos2, Response, Sense, Ui};
use glam::DVec2;
use jamb_tools::input::{Modifiers, PointerEvent};

use super::look::MouseLook;
use crate::action::EditAction;
use crate::context::Context;
use crate::keys::{self, Keys};

/// How far a touchpad scrolls for one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 40.0;
/// A slower frame turns the view no farther.
const LONGEST_TURN_SECONDS: f32 = 0.1;

#[derive(Default)]
pub struct PointerRouter {
    position: Pos2,
    modifiers: Modifiers,
    pressed_at: Pos2,
    look: MouseLook,
    /// A drag has ended in this frame, and later motion is no part of it.
    is_release_queued: bool,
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
        let window = ui.ctx().content_rect();
        let (events, seconds) = ui.input(|input| (input.events.clone(), input.stable_dt));
        self.look.observe(&events, window);
        for event in events {
            self.handle(cx, targets, &event);
            let motion = self.look.motion(&event);
            self.send_motion(cx, targets, motion);
        }
        if let Some(motion) = self.look.edge_motion(window, seconds.min(LONGEST_TURN_SECONDS)) {
            self.send_motion(cx, targets, Some(motion));
            ui.ctx().request_repaint();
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
        if cx.workbench().preview.is_walking() && !self.look.is_grabbed() {
            self.pressed_at = self.position;
        }
        self.look.follow_grab(ui.ctx(), cx.workbench().wants_pointer_grab(), self.pressed_at);
    }

    fn handle(&mut self, cx: &mut Context, targets: &Targets, event: &Event) {
        match *event {
            Event::PointerMoved(position) => {
                self.position = position;
                self.send_position(cx, targets);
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
                if !cx.workbench().is_button_held() && !self.look.is_grabbed() {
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

    fn send_motion(&self, cx: &mut Context, targets: &Targets, motion: Option<egui::Vec2>) {
        if let Some(by) = motion
            && cx.workbench().wants_pointer_grab()
        {
            self.send(cx, targets, PointerEvent::Motion(DVec2::new(by.x.into(), by.y.into())));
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
