//! Turns raw pointer events into hovers, clicks and drags, for the tool in use and the camera.

use glam::{DVec2, DVec3};
use jamb_document::Selection;
use jamb_geometry::Ray;
use jamb_view::camera::View;
use jamb_view::overlay::Overlay;

use crate::Editor;
use crate::features::pasting::{self, PasteAlong};
use crate::features::select_tool::SelectTool;
use crate::features::{grouping, navigation, playing, selecting, snapping};
use crate::tool::{Gesture, Hint};

/// A press that moves farther than this many points is a drag.
const DRAG_THRESHOLD: f64 = 4.0;
const DOUBLE_CLICK_SECONDS: f64 = 0.35;
/// How near, in points, the pointer must be to grab a handle or an edge.
pub const GRAB_RADIUS: f64 = 10.0;

/// Ctrl stands for Cmd on macOS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
}

impl Modifiers {
    pub const NONE: Self = Self { ctrl: false, alt: false, shift: false };
    pub const CTRL: Self = Self { ctrl: true, ..Self::NONE };
    pub const ALT: Self = Self { alt: true, ..Self::NONE };
    pub const SHIFT: Self = Self { shift: true, ..Self::NONE };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// Positions are in points from the view's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointerEvent {
    /// Also send one when only a modifier changed.
    Moved(DVec2),
    /// The mouse's own motion, which goes on when the pointer is held or at the screen's edge.
    Motion(DVec2),
    Pressed(Button),
    Released(Button),
    /// In notches; positive is away from the user.
    Wheel(f64),
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub view: View,
    pub position: DVec2,
    /// Zero unless this update is for a [`PointerEvent::Motion`].
    pub motion: DVec2,
    pub modifiers: Modifiers,
}

impl Pointer {
    pub fn ray(&self) -> Ray {
        self.view.ray(self.position)
    }

    /// Places all along the way here, so that a fast stroke does not jump over a thin brush.
    pub fn stroke_from(self, start: DVec2) -> impl Iterator<Item = Self> {
        const SAMPLE_POINTS: f64 = 4.0;
        let samples = (self.position.distance(start) / SAMPLE_POINTS).ceil().max(1.0);
        let position = move |sample| start.lerp(self.position, f64::from(sample) / samples);
        (0..=samples as u32).map(move |sample| Self { position: position(sample), ..self })
    }

    /// In points; infinite for a place behind the camera.
    pub fn distance_to(&self, world: DVec3) -> f64 {
        self.view.project(world).map_or(f64::INFINITY, |point| point.distance(self.position))
    }

    pub fn distance_to_segment(&self, ends: [DVec3; 2]) -> f64 {
        self.view.project_segment(ends).map_or(f64::INFINITY, |[from, to]| {
            let share =
                (self.position - from).dot(to - from) / from.distance_squared(to).max(f64::EPSILON);
            from.lerp(to, share.clamp(0.0, 1.0)).distance(self.position)
        })
    }
}

#[derive(Default)]
pub(crate) struct Input {
    pointer: Option<Pointer>,
    /// Where the pointer last was in a view, for commands from a menu that covers it.
    last_pointer: Option<Pointer>,
    press: Option<Press>,
    last_click: Option<(f64, DVec2)>,
    wants_context_menu: bool,
}

struct Press {
    button: Button,
    start: Pointer,
    has_dragged: bool,
    gesture: Option<Box<dyn Gesture>>,
    steers_camera: bool,
}

impl Press {
    fn steer_camera(&mut self, editor: &mut Editor) {
        self.gesture = Some(navigation::drag(editor, self.button, &self.start));
        (self.has_dragged, self.steers_camera) = (true, true);
    }
}

impl Editor {
    /// While a button is held, events go to the view where it went down, whatever `view` says.
    pub fn handle_pointer(&mut self, view: usize, event: PointerEvent, modifiers: Modifiers) {
        if playing::take_pointer(self, view, event) {
            return;
        }
        if self.input.press.is_none() && event != PointerEvent::Left {
            self.active_view = view;
        }
        let position = match event {
            PointerEvent::Moved(position) => Some(position),
            PointerEvent::Left if self.input.press.is_none() => None,
            _ => self.input.pointer.map(|pointer| pointer.position),
        };
        self.input.pointer = position.map(|position| Pointer {
            view: *self.view(),
            position,
            motion: DVec2::ZERO,
            modifiers,
        });
        let Some(pointer) = self.input.pointer else { return };
        self.input.last_pointer = Some(pointer);
        match event {
            PointerEvent::Moved(_) => self.continue_press(&pointer),
            PointerEvent::Motion(motion) => self.continue_press(&Pointer { motion, ..pointer }),
            PointerEvent::Pressed(button) => {
                self.input.press.get_or_insert(Press {
                    button,
                    start: pointer,
                    has_dragged: false,
                    gesture: None,
                    steers_camera: false,
                });
            }
            PointerEvent::Released(button) => self.release(button, &pointer),
            PointerEvent::Wheel(steps) => self.turn_wheel(steps, &pointer),
            PointerEvent::Left => {}
        }
    }

    fn continue_press(&mut self, pointer: &Pointer) {
        let Some(mut press) = self.input.press.take() else { return };
        if !press.has_dragged && pointer.position.distance(press.start.position) > DRAG_THRESHOLD {
            press.has_dragged = true;
            press.gesture = match press.button {
                Button::Left => {
                    self.call_tool(|tool, editor| tool.drag(editor, &press.start)).flatten()
                }
                button => PasteAlong::start(self, button, &press.start),
            };
            if press.gesture.is_none() && press.button != Button::Left {
                press.steer_camera(self);
            }
        }
        if let Some(gesture) =
            press.gesture.as_mut().filter(|it| it.grabs_pointer() || pointer.motion == DVec2::ZERO)
        {
            let outcome = gesture.update(self, pointer);
            self.report(outcome);
        }
        self.input.press = Some(press);
    }

    fn release(&mut self, button: Button, pointer: &Pointer) {
        let Some(press) = self.input.press.take_if(|press| press.button == button) else { return };
        if let Some(mut gesture) = press.gesture {
            let outcome = gesture.finish(self);
            match self.report(outcome) {
                Some(()) => drop(self.commit_draft(gesture.label())),
                None => self.cancel_draft(),
            }
        } else if !press.has_dragged && button == Button::Left {
            self.click(pointer);
        } else if !press.has_dragged && button == Button::Middle {
            let pasted = pasting::click(self, button, pointer);
            self.report(pasted.unwrap_or(Ok(())));
        } else if !press.has_dragged && button == Button::Right {
            self.input.wants_context_menu = true;
        }
    }

    fn click(&mut self, pointer: &Pointer) {
        let is_double =
            self.input.last_click.take().zip(self.now).is_some_and(|((then, position), now)| {
                now - then < DOUBLE_CLICK_SECONDS
                    && position.distance(pointer.position) <= DRAG_THRESHOLD
            });
        if !is_double {
            self.input.last_click = self.now.map(|now| (now, pointer.position));
        }
        let outcome = self.call_tool(|tool, editor| {
            if is_double { tool.double_click(editor, pointer) } else { tool.click(editor, pointer) }
        });
        self.report(outcome.unwrap_or(Ok(())));
    }

    fn turn_wheel(&mut self, steps: f64, pointer: &Pointer) {
        if let Some(mut press) = self.input.press.take() {
            // Turning the wheel makes it no click, and starts the camera's gesture without a move.
            if !press.has_dragged && press.button != Button::Left {
                press.steer_camera(self);
            }
            let was_taken =
                press.gesture.as_mut().is_some_and(|gesture| gesture.wheel(self, steps));
            self.input.press = Some(press);
            if was_taken {
                return;
            }
        }
        match pointer.modifiers {
            Modifiers { ctrl: true, alt: true, .. } => snapping::step_grid(self, steps.signum()),
            Modifiers { ctrl: true, .. } if !self.is_mid_drag() => {
                selecting::drill(self, pointer, steps > 0.0)
            }
            _ => navigation::wheel(self, pointer, steps),
        }
    }

    /// Lets the tool see what is under the pointer. Call it once after a frame's input.
    pub fn update_hover(&mut self) {
        self.update_door_guides();
        if self.input.press.is_none() {
            let pointer =
                self.input.pointer.map(|pointer| Pointer { view: *self.view(), ..pointer });
            self.call_tool(|tool, editor| tool.hover(editor, pointer.as_ref()));
        }
    }

    /// Where the pointer is or last was in the active view; its middle if it has been in none.
    pub fn pointer(&self) -> Pointer {
        let view = *self.view();
        let middle = Pointer {
            view,
            position: view.size / 2.0,
            motion: DVec2::ZERO,
            modifiers: Modifiers::NONE,
        };
        self.input.last_pointer.map_or(middle, |pointer| Pointer { view, ..pointer })
    }

    pub fn is_button_held(&self) -> bool {
        self.input.press.is_some()
    }

    /// Whether the map and the selection must hold still: a drag keeps hold of objects even while
    /// it has nothing to show.
    pub(crate) fn is_mid_drag(&self) -> bool {
        let holds_objects = |press: &Press| press.gesture.is_some() && !press.steers_camera;
        self.is_drafting() || self.input.press.as_ref().is_some_and(holds_objects)
    }

    pub fn wants_pointer_grab(&self) -> bool {
        self.preview.is_walking() || self.gesture().is_some_and(Gesture::grabs_pointer)
    }

    /// Whether the right button was clicked since the last call.
    pub fn take_context_menu_request(&mut self) -> bool {
        std::mem::take(&mut self.input.wants_context_menu)
    }

    fn gesture(&self) -> Option<&dyn Gesture> {
        self.input.press.as_ref()?.gesture.as_deref()
    }

    /// Ends any drag without its result. Returns whether there was one.
    pub fn cancel_gesture(&mut self) -> bool {
        let was_dragging = self.gesture().is_some() || self.is_drafting();
        self.cancel_draft();
        if let Some(mut gesture) = self.input.press.take().and_then(|press| press.gesture) {
            gesture.cancel(self);
        }
        was_dragging
    }

    /// Backs out one step: the drag, the tool's points, the tool, the swing, the selection, the
    /// open group.
    pub fn escape(&mut self) {
        if self.preview.is_resting() && !self.is_button_held() {
            self.preview.stop();
        } else if self.cancel_gesture() || self.call_tool(|tool, _| tool.escape()) == Some(true) {
        } else if self.tool::<SelectTool>().is_none() {
            self.set_tool(SelectTool::default());
        } else if self.preview.is_showing() {
            self.preview.stop();
        } else if self.selection().is_empty() && grouping::close(self).is_ok() {
        } else {
            self.select(Selection::default());
        }
    }

    /// What the tool and any drag want drawn.
    pub fn overlay(&self) -> Overlay {
        let mut overlay = Overlay::default();
        self.preview.draw(&mut overlay);
        grouping::draw(self, &mut overlay);
        self.doors.draw(&mut overlay);
        self.findings.draw(self, &mut overlay);
        self.tool.get().into_iter().for_each(|tool| tool.draw(self, &mut overlay));
        self.gesture().into_iter().for_each(|gesture| gesture.draw(self, &mut overlay));
        overlay
    }

    /// Adds what only the view of this index shows.
    pub fn add_view_marks(&self, view: usize, overlay: &mut Overlay) {
        let view = &self.views[view];
        self.tool.get().into_iter().for_each(|tool| tool.draw_in_view(self, view, overlay));
        crate::view_marks::draw(self, view, overlay);
    }

    pub fn hints(&self) -> Vec<Hint> {
        if self.preview.is_walking() {
            return playing::hints(self);
        }
        self.gesture()
            .map(Gesture::hints)
            .or_else(|| Some(self.tool.get()?.hints(self)))
            .unwrap_or_default()
    }
}
