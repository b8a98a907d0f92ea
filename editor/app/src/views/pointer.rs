//! Hands the frame's pointer events to the editor in order, so that a quick drag is never lost.

use egui::{CursorGrab, Event, MouseWheelUnit, PointerButton, Pos2, Response, Ui, ViewportCommand};
use glam::DVec2;
use jamb_tools::input::{Button, Modifiers, PointerEvent};

use crate::App;
use crate::shell::keys;

/// How far a touchpad scrolls for one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 40.0;

#[derive(Default)]
pub struct Routing {
    position: Pos2,
    /// Whether `position` is where the pointer is, so that a step can be measured from it.
    is_in_window: bool,
    modifiers: Modifiers,
    pressed_at: Pos2,
    is_grabbed: bool,
    /// Tablets and remote desktops give positions only.
    has_raw_motion: bool,
}

pub fn route(app: &mut App, ui: &Ui, panes: &[(usize, Response)]) {
    let mut routing = std::mem::take(&mut app.views.routing);
    for event in ui.input(|input| input.events.clone()) {
        routing.handle(app, panes, &event);
    }
    // The camera may have flown under a drag.
    if app.editor.is_drafting() && !app.state_mut::<keys::Keys>().held.is_empty() {
        routing.send_position(app, panes);
    }
    // The first hover indexes the whole map, which need not hold up its first picture.
    if crate::features::first_frame::is_shown(app) {
        app.editor.update_hover();
    }
    // A walk is started by a key, and the pointer should come back where it was then.
    if app.editor.preview.is_walking() && !routing.is_grabbed {
        routing.pressed_at = routing.position;
    }
    routing.follow_grab(ui.ctx(), app.editor.wants_pointer_grab());
    app.views.routing = routing;
}

impl Routing {
    fn handle(&mut self, app: &mut App, panes: &[(usize, Response)], event: &Event) {
        let motion = |by: egui::Vec2| PointerEvent::Motion(DVec2::new(by.x.into(), by.y.into()));
        match *event {
            Event::PointerMoved(position) => {
                let step = position - std::mem::replace(&mut self.position, position);
                self.send_position(app, panes);
                let was_in_window = std::mem::replace(&mut self.is_in_window, true);
                if was_in_window && !self.has_raw_motion && app.editor.wants_pointer_grab() {
                    self.send(app, panes, motion(step));
                }
            }
            Event::MouseMoved(step) => {
                self.has_raw_motion = true;
                if app.editor.wants_pointer_grab() {
                    self.send(app, panes, motion(step));
                }
            }
            Event::ModifiersChanged(held) => {
                self.modifiers = keys::modifiers(held);
                self.send_position(app, panes);
            }
            Event::PointerButton { pos, button, pressed, modifiers } => {
                let button = match button {
                    PointerButton::Primary => Button::Left,
                    PointerButton::Secondary => Button::Right,
                    PointerButton::Middle => Button::Middle,
                    _ => return,
                };
                (self.position, self.modifiers) = (pos, keys::modifiers(modifiers));
                if !pressed && app.editor.sketched().is_some() && app.is_handling_many_objects() {
                    let (view, held) = (app.editor.active_view, self.modifiers);
                    return app.behind_a_bar("Placing the selection", move |app| {
                        app.editor.handle_pointer(view, PointerEvent::Released(button), held);
                        Ok(())
                    });
                }
                if !pressed {
                    return self.send(app, panes, PointerEvent::Released(button));
                }
                if !app.editor.is_button_held() && !self.is_grabbed {
                    self.pressed_at = pos;
                }
                // A click that closes a menu does nothing else.
                if !app.state_mut::<keys::Keys>().is_covered {
                    self.send_position(app, panes);
                    self.send(app, panes, PointerEvent::Pressed(button));
                }
            }
            Event::MouseWheel { unit, delta, modifiers, .. } => {
                self.modifiers = keys::modifiers(modifiers);
                let scale = if unit == MouseWheelUnit::Point { POINTS_PER_NOTCH } else { 1.0 };
                if delta.y != 0.0 {
                    self.send(app, panes, PointerEvent::Wheel((delta.y / scale).into()));
                }
            }
            Event::PointerGone => {
                self.is_in_window = false;
                app.editor.handle_pointer(0, PointerEvent::Left, self.modifiers);
            }
            // The release will go to another window.
            Event::WindowFocused(false) => drop(app.editor.cancel_gesture()),
            _ => {}
        }
    }

    /// The view that holds the drag, or else the one under the pointer with nothing over it.
    fn pane<'a>(&self, app: &App, panes: &'a [(usize, Response)]) -> Option<&'a (usize, Response)> {
        panes.iter().find(|(view, response)| {
            if app.editor.preview.is_walking() {
                *view == 0
            } else if app.editor.is_button_held() {
                *view == app.editor.active_view
            } else {
                response.rect.contains(self.position)
                    && (response.hovered() || response.is_pointer_button_down_on())
            }
        })
    }

    fn send(&self, app: &mut App, panes: &[(usize, Response)], event: PointerEvent) {
        if let Some(&(view, _)) = self.pane(app, panes) {
            app.editor.handle_pointer(view, event, keys::with_stand_ins(app, self.modifiers));
        }
    }

    fn send_position(&self, app: &mut App, panes: &[(usize, Response)]) {
        // A menu's command acts where the menu was opened.
        if app.state_mut::<keys::Keys>().is_covered {
            return;
        }
        let (view, event) = match self.pane(app, panes) {
            Some((view, response)) => {
                let inside = self.position - response.rect.min;
                (*view, PointerEvent::Moved(DVec2::new(inside.x.into(), inside.y.into())))
            }
            None => (app.editor.active_view, PointerEvent::Left),
        };
        app.editor.handle_pointer(view, event, keys::with_stand_ins(app, self.modifiers));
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
