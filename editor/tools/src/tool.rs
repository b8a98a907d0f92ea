//! A tool decides what a click does and which gesture a drag starts. A gesture is one drag.

use std::any::Any;

use jamb_view::camera::View;
use jamb_view::overlay::Overlay;

use crate::features::select_tool::SelectTool;
use crate::input::Pointer;
use crate::{Editor, Outcome};

/// One line of "what the mouse will do" for the status bar: the input, then its effect.
pub type Hint = (&'static str, &'static str);

/// Its methods get the editor with the tool taken out. Commands and gestures reach it through
/// [`Editor::with_tool`].
pub trait Tool: Any {
    /// As [`crate::command::Scope::Tool`] names it.
    fn name(&self) -> &'static str;

    /// What the mapper knows it as, where one tool has several modes.
    fn title(&self) -> &'static str {
        self.name()
    }

    /// The pointer has moved, or the map has changed under it. `None` when it is outside the views.
    fn hover(&mut self, _editor: &mut Editor, _pointer: Option<&Pointer>) {}

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome;

    /// The second click of a pair, in place of [`Self::click`].
    fn double_click(&mut self, _editor: &mut Editor, _pointer: &Pointer) -> Outcome {
        Ok(())
    }

    /// `pointer` is where the button went down.
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture>>;

    /// Drops whatever the tool has gathered. False when there was nothing, so Esc leaves the tool.
    fn escape(&mut self) -> bool {
        false
    }

    fn draw(&self, _editor: &Editor, _overlay: &mut Overlay) {}

    /// For marks that differ between views, such as a gizmo of fixed size on screen.
    fn draw_in_view(&self, _editor: &Editor, _view: &View, _overlay: &mut Overlay) {}

    fn hints(&self, editor: &Editor) -> Vec<Hint>;
}

/// One that edits calls [`Editor::draft`] on every update; the draft is committed under its label
/// when the button comes up, and dropped on Esc.
pub trait Gesture {
    fn label(&self) -> &'static str;

    /// Also called when only a modifier changed. A refusal is shown, and the drag goes on.
    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome;

    /// Runs before the draft is committed.
    fn finish(&mut self, _editor: &mut Editor) -> Outcome {
        Ok(())
    }

    /// Puts back whatever it changed outside the draft.
    fn cancel(&mut self, _editor: &mut Editor) {}

    /// Returns whether it took the wheel.
    fn wheel(&mut self, _editor: &mut Editor, _steps: f64) -> bool {
        false
    }

    /// Whether the pointer should be hidden and held, so that only its motion counts.
    fn grabs_pointer(&self) -> bool {
        false
    }

    fn draw(&self, _editor: &Editor, _overlay: &mut Overlay) {}

    fn hints(&self) -> Vec<Hint> {
        Vec::new()
    }
}

/// Empty only while the tool itself is being called.
pub(crate) struct ToolSlot {
    tool: Option<Box<dyn Tool>>,
    name: &'static str,
}

impl Default for ToolSlot {
    fn default() -> Self {
        Self::holding(Box::<SelectTool>::default())
    }
}

impl ToolSlot {
    fn holding(tool: Box<dyn Tool>) -> Self {
        Self { name: tool.name(), tool: Some(tool) }
    }

    pub fn get(&self) -> Option<&dyn Tool> {
        self.tool.as_deref()
    }
}

impl Editor {
    pub fn tool_name(&self) -> &'static str {
        self.tool.name
    }

    pub fn tool_title(&self) -> &'static str {
        self.tool.get().map_or(self.tool.name, Tool::title)
    }

    pub fn set_tool(&mut self, tool: impl Tool) {
        self.tool = ToolSlot::holding(Box::new(tool));
    }

    /// Takes up a tool, or puts it down if it is the one in use.
    pub fn toggle_tool(&mut self, tool: impl Tool) -> Outcome {
        if self.tool_name() == tool.name() {
            self.set_tool(SelectTool::default())
        } else {
            self.set_tool(tool)
        }
        Ok(())
    }

    /// The tool in use, if it is of this type.
    pub fn tool<T: Tool>(&self) -> Option<&T> {
        (self.tool.get()? as &dyn Any).downcast_ref()
    }

    /// Calls `action` if the tool in use is of this type.
    pub fn with_tool<T: Tool, R>(
        &mut self,
        action: impl FnOnce(&mut T, &mut Self) -> R,
    ) -> Option<R> {
        self.call_tool(|tool, editor| Some(action((tool as &mut dyn Any).downcast_mut()?, editor)))
            .flatten()
    }

    pub(crate) fn call_tool<R>(
        &mut self,
        action: impl FnOnce(&mut dyn Tool, &mut Self) -> R,
    ) -> Option<R> {
        let mut tool = self.tool.tool.take()?;
        let result = action(tool.as_mut(), self);
        // The action may have chosen another tool.
        self.tool.tool.get_or_insert(tool);
        Some(result)
    }
}
