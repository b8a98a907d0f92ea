//! Hands clicks, drags and the wheel to whatever their bindings name.

use glam::DVec2;
use jamb_document::edit::Outcome;

use super::state::{Drag, Workbench};
use super::tools::bind;
use crate::features::camera::marker::MarkerGrip;
use crate::features::camera::navigate::{self, CameraDrag};
use crate::features::grid;
use crate::features::play::walk;
use crate::features::select::choose;
use crate::features::texture::paste::{self, Stroke};
use crate::input::{Button, Intent, Modifiers, MouseAction, Pointer, PointerEvent, Press, Trigger};
use crate::tool::ToolKind;

impl Workbench {
    /// While [`Self::captured_view`] names a view, events go there, whatever `view` says.
    pub fn handle_pointer(&mut self, view: usize, event: PointerEvent, modifiers: Modifiers) {
        let is_button_held = self.is_button_held();
        if walk::take_pointer(&mut self.preview, &mut self.editor, view, event, is_button_held) {
            return;
        }
        if self.is_mouse_looking {
            return self.look_around(event);
        }
        if !is_button_held && event != PointerEvent::Left {
            self.editor.active_view = view;
        }
        let routed = self.router.handle(*self.editor.view(), event, modifiers, self.editor.now);
        self.editor.last_pointer = self.router.pointer().or(self.editor.last_pointer);
        let Some((intent, pointer)) = routed else { return };
        match intent {
            Intent::Click { button, is_double } => self.click(button, is_double, &pointer),
            Intent::Drag { began } => {
                if let Some(press) = began {
                    self.drag = self.begin_drag(&press);
                }
                self.continue_drag(&pointer);
            }
            Intent::EndDrag => self.end_drag(),
            Intent::Wheel { steps, began } => {
                if let Some(press) = began {
                    self.drag = self.begin_drag(&press);
                }
                self.turn_wheel(steps, &pointer);
            }
        }
    }

    fn look_around(&mut self, event: PointerEvent) {
        match event {
            PointerEvent::Motion(motion) => navigate::look(&mut self.editor, motion),
            PointerEvent::Wheel(steps) => CameraDrag::Look.wheel(&mut self.editor, steps),
            PointerEvent::Pressed(_) => self.is_mouse_looking = false,
            _ => {}
        }
    }

    fn bound_to(&self, trigger: Trigger, button: Button, pointer: &Pointer) -> Vec<MouseAction> {
        self.editor.preferences.get().mouse.resolve(trigger, button, pointer.modifiers)
    }

    fn click(&mut self, button: Button, is_double: bool, pointer: &Pointer) {
        let mut actions = self.bound_to(Trigger::Click, button, pointer).into_iter();
        if let Some(outcome) = actions.find_map(|action| self.click_as(action, is_double, pointer))
        {
            self.editor.report(outcome);
        }
    }

    /// `None` where the action does not apply.
    fn click_as(
        &mut self,
        action: MouseAction,
        is_double: bool,
        pointer: &Pointer,
    ) -> Option<Outcome> {
        let editor = &mut self.editor;
        match action {
            MouseAction::UseTool => return Some(self.click_with_tool(is_double, pointer)),
            MouseAction::ContextMenu => self.wants_context_menu = true,
            MouseAction::MouseLook if pointer.view.camera.flat_axis().is_none() => {
                self.is_mouse_looking = true
            }
            MouseAction::PlaceCamera | MouseAction::AimCamera => {
                MarkerGrip::of_action(action, pointer)?.follow(editor, pointer)
            }
            MouseAction::PickTexture => paste::pick_up_under(editor, pointer),
            _ if self.tools.active() == ToolKind::Select => {
                return self.tools.select.click_as(action, is_double, editor, pointer);
            }
            _ => return Some(Stroke::of_picked(editor, action, pointer)?.click(editor).map(drop)),
        }
        Some(Ok(()))
    }

    fn click_with_tool(&mut self, is_double: bool, pointer: &Pointer) -> Outcome {
        self.update_guides();
        let tool = self.tools.get_mut();
        if is_double {
            tool.double_click(&mut self.editor, pointer)?;
        } else {
            tool.click(&mut self.editor, pointer)?;
        }
        if tool.is_done() {
            self.tools.take_up(ToolKind::Select);
        }
        Ok(())
    }

    fn begin_drag(&mut self, press: &Press) -> Option<Drag> {
        let mut actions = self.bound_to(Trigger::Drag, press.button, &press.start).into_iter();
        actions.find_map(|action| self.drag_as(action, &press.start))
    }

    /// `None` where the action does not apply.
    fn drag_as(&mut self, action: MouseAction, start: &Pointer) -> Option<Drag> {
        if action == MouseAction::UseTool
            && let Some(grip) = self.marker_under(start)
        {
            // The selection and its handles come first, but no brush is drawn from the camera.
            let has_selection = self.editor.selection_bounds().is_some();
            let edit = if has_selection { self.tools.drag(&mut self.editor, start) } else { None };
            return Some(edit.map_or(Drag::Camera(CameraDrag::Marker(grip)), Drag::Gesture));
        }
        if action == MouseAction::UseTool
            && self.tools.active() == ToolKind::Select
            && let Some(drag) = self.movers.drag(start)
        {
            return Some(Drag::Gesture(Box::new(drag)));
        }
        let editor = &mut self.editor;
        Some(match action {
            MouseAction::PlaceCamera | MouseAction::AimCamera => {
                Drag::Camera(CameraDrag::Marker(MarkerGrip::of_action(action, start)?))
            }
            MouseAction::UseTool => Drag::Gesture(self.tools.drag(editor, start)?),
            MouseAction::Look | MouseAction::Orbit | MouseAction::Pan => {
                Drag::Camera(CameraDrag::start(editor, action, start)?)
            }
            _ if self.tools.active() == ToolKind::Select => {
                Drag::Gesture(bind(self.tools.select.drag_as(action, editor, start)?, |it| {
                    &mut it.select
                }))
            }
            _ => Drag::Gesture(Box::new(Stroke::of_picked(editor, action, start)?)),
        })
    }

    fn continue_drag(&mut self, pointer: &Pointer) {
        match &mut self.drag {
            Some(Drag::Camera(drag)) => drag.update(&mut self.editor, pointer),
            Some(Drag::Gesture(gesture)) if pointer.motion == DVec2::ZERO => {
                let outcome = gesture.update(&mut self.tools, &mut self.editor, pointer);
                self.editor.report(outcome);
            }
            _ => {}
        }
    }

    fn end_drag(&mut self) {
        let Some(Drag::Gesture(mut gesture)) = self.drag.take() else { return };
        let outcome = gesture.finish(&mut self.tools, &mut self.editor);
        if self.editor.report(outcome).is_some() {
            self.editor.commit_draft(gesture.label());
        } else {
            self.editor.cancel_draft();
        }
    }

    fn turn_wheel(&mut self, steps: f64, pointer: &Pointer) {
        if let Some(Drag::Camera(drag)) = &self.drag {
            return drag.wheel(&mut self.editor, steps);
        }
        for action in self.bound_to(Trigger::Wheel, Button::Wheel, pointer) {
            match action {
                MouseAction::GridSize => grid::step_by(&self.editor, steps.signum()),
                MouseAction::Drill if !self.is_mid_drag() => {
                    choose::drill(&mut self.editor, pointer, steps > 0.0)
                }
                MouseAction::Zoom => navigate::wheel(&mut self.editor, pointer, steps),
                _ => continue,
            }
            return;
        }
    }

    /// Lets the tool see what is under the pointer. Call it once after a frame's input.
    pub fn update_hover(&mut self) {
        self.update_guides();
        if self.captured_view().is_none() {
            let view = *self.editor.view();
            let pointer = self.router.pointer().map(|pointer| Pointer { view, ..pointer });
            self.tools.get_mut().hover(&mut self.editor, pointer.as_ref());
            let can_grab = self.tools.active() == ToolKind::Select;
            self.movers.hover(if can_grab { pointer.as_ref() } else { None });
        }
    }

    pub fn is_button_held(&self) -> bool {
        self.router.is_button_held()
    }

    /// Whether the mouse turns the 3D camera with no button held.
    pub fn is_mouse_looking(&self) -> bool {
        self.is_mouse_looking
    }

    /// The view that gets pointer events wherever the pointer is: that of a drag, a walk or mouse
    /// look.
    pub fn captured_view(&self) -> Option<usize> {
        if self.preview.is_walking() {
            return Some(0);
        }
        (self.is_button_held() || self.is_mouse_looking).then_some(self.editor.active_view)
    }

    /// Whether the map and the selection must hold still: a gesture keeps hold of objects even
    /// while it has nothing to show.
    fn is_mid_drag(&self) -> bool {
        self.editor.is_drafting() || matches!(self.drag, Some(Drag::Gesture(_)))
    }

    pub fn require_no_drag(&self) -> Outcome {
        if self.is_mid_drag() {
            return Err("finish the drag first, or cancel it with Esc".into());
        }
        Ok(())
    }

    /// Whether the pointer should be hidden and held, so that only its motion counts.
    pub fn wants_pointer_grab(&self) -> bool {
        let turns_camera = matches!(&self.drag, Some(Drag::Camera(drag)) if drag.grabs_pointer());
        turns_camera || self.is_mouse_looking || self.preview.is_walking()
    }

    /// Whether the entity menu was asked for since the last call.
    pub fn take_context_menu_request(&mut self) -> bool {
        std::mem::take(&mut self.wants_context_menu)
    }

    /// Ends any drag without its result, and mouse look. Returns whether there was either.
    pub fn cancel_gesture(&mut self) -> bool {
        let was_active = self.drag.is_some() || self.editor.is_drafting() || self.is_mouse_looking;
        self.is_mouse_looking = false;
        self.router.cancel();
        self.editor.cancel_draft();
        if let Some(Drag::Gesture(mut gesture)) = self.drag.take() {
            gesture.cancel(&mut self.tools, &mut self.editor);
        }
        was_active
    }
}
