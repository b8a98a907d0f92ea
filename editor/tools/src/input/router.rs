//! Turns raw pointer events into clicks and drags.

use glam::DVec2;
use jamb_view::camera::View;

use super::event::{Button, Modifiers, PointerEvent};
use super::pointer::Pointer;

/// A press that moves farther than this many points is a drag.
const DRAG_THRESHOLD: f64 = 4.0;
const DOUBLE_CLICK_SECONDS: f64 = 0.35;

/// A button that is down, and where it went down.
#[derive(Clone, Copy)]
pub(crate) struct Press {
    pub button: Button,
    pub start: Pointer,
}

/// What an event amounts to.
pub(crate) enum Intent {
    Click {
        button: Button,
        is_double: bool,
    },
    /// `began` is set for the first step of a drag.
    Drag {
        began: Option<Press>,
    },
    EndDrag,
    /// `began` is set when the wheel turns a press into a drag without a move.
    Wheel {
        steps: f64,
        began: Option<Press>,
    },
}

#[derive(Default)]
pub(crate) struct Router {
    pointer: Option<Pointer>,
    press: Option<Press>,
    is_dragging: bool,
    last_click: Option<(Button, f64, DVec2)>,
}

impl Router {
    /// `None` while it is outside the views.
    pub fn pointer(&self) -> Option<Pointer> {
        self.pointer
    }

    pub fn is_button_held(&self) -> bool {
        self.press.is_some()
    }

    /// Forgets the button that is down, so that its release does nothing.
    pub fn cancel(&mut self) {
        self.press = None;
        self.is_dragging = false;
    }

    /// `now` is in seconds. Without it no click is a double click.
    pub fn handle(
        &mut self,
        view: View,
        event: PointerEvent,
        modifiers: Modifiers,
        now: Option<f64>,
    ) -> Option<(Intent, Pointer)> {
        let position = match event {
            PointerEvent::Moved(position) => Some(position),
            PointerEvent::Left if self.press.is_none() => None,
            _ => self.pointer.map(|pointer| pointer.position),
        };
        self.pointer =
            position.map(|position| Pointer { view, position, motion: DVec2::ZERO, modifiers });
        let pointer = self.pointer?;
        match event {
            PointerEvent::Moved(_) => Some((self.drag(&pointer)?, pointer)),
            PointerEvent::Motion(motion) => {
                Some((self.drag(&pointer)?, Pointer { motion, ..pointer }))
            }
            PointerEvent::Pressed(button) => {
                self.press.get_or_insert(Press { button, start: pointer });
                None
            }
            PointerEvent::Released(button) => Some((self.release(button, &pointer, now)?, pointer)),
            PointerEvent::Wheel(steps) => {
                let began = self.press.filter(|it| it.button != Button::Left && !self.is_dragging);
                self.is_dragging |= began.is_some();
                Some((Intent::Wheel { steps, began }, pointer))
            }
            PointerEvent::Left => None,
        }
    }

    fn drag(&mut self, pointer: &Pointer) -> Option<Intent> {
        let press = self.press?;
        if self.is_dragging {
            return Some(Intent::Drag { began: None });
        }
        self.is_dragging = pointer.position.distance(press.start.position) > DRAG_THRESHOLD;
        self.is_dragging.then_some(Intent::Drag { began: Some(press) })
    }

    fn release(&mut self, button: Button, pointer: &Pointer, now: Option<f64>) -> Option<Intent> {
        self.press.take_if(|press| press.button == button)?;
        if std::mem::take(&mut self.is_dragging) {
            return Some(Intent::EndDrag);
        }
        let is_double =
            self.last_click.take().zip(now).is_some_and(|((last, then, position), now)| {
                last == button
                    && now - then < DOUBLE_CLICK_SECONDS
                    && position.distance(pointer.position) <= DRAG_THRESHOLD
            });
        if !is_double {
            self.last_click = now.map(|now| (button, now, pointer.position));
        }
        Some(Intent::Click { button, is_double })
    }
}
