//! Hands each action to its feature, with the state that it works on.

use jamb_document::Selection;
use jamb_document::edit::Outcome;

use super::action::Action;
use super::state::Workbench;
use crate::features::brush::clip_tool::ClipAction;
use crate::features::brush::draw::ShapeAction;
use crate::features::door::door_tool::DoorToolAction;
use crate::features::entity::link::{self, LinkAction};
use crate::features::organise::groups;
use crate::tool::ToolKind;
use crate::tool::selection::{has_patches, selected_brushes};

impl Workbench {
    /// The one way in for commands and panels. A refused action changes nothing in the map.
    pub fn apply(&mut self, action: impl Into<Action>) -> Outcome {
        let action = action.into();
        if !action.works_mid_drag() {
            self.require_no_drag()?;
        }
        let outcome = self.dispatch(action);
        self.follow_preview();
        outcome
    }

    fn dispatch(&mut self, action: Action) -> Outcome {
        let Self { editor, tools, preview, findings, .. } = self;
        match action {
            Action::Escape => self.escape(),
            Action::ToggleTool(kind) => self.toggle_tool(kind),
            Action::History(action) => action.apply(editor),
            Action::Grid(action) => action.apply(editor),
            Action::Camera(action) => action.apply(editor),
            Action::Problem(action) => action.apply(editor, findings),
            Action::Select(action) => action.apply(editor),
            Action::Similar(action) => action.apply(editor),
            Action::Region(action) => action.apply(editor),
            Action::Outline(action) => action.apply(editor),
            Action::Group(action) => action.apply(editor),
            Action::Layer(action) => action.apply(editor),
            Action::DarkRadiant(action) => action.apply(editor),
            Action::NetRadiant(action) => action.apply(editor),
            Action::Hide(action) => action.apply(editor),
            Action::Filter(action) => action.apply(editor),
            Action::Shape(action) => {
                // So that the very next drag draws.
                let draws_next = matches!(action, ShapeAction::Choose { .. });
                action.apply(editor)?;
                if draws_next {
                    tools.take_up(ToolKind::Select);
                }
                Ok(())
            }
            Action::Csg(action) => action.apply(editor),
            Action::Push(action) => action.apply(editor),
            Action::Clip(ClipAction::NextSide | ClipAction::RemovePoint)
                if tools.active() != ToolKind::Clip =>
            {
                Err("take up the clip tool first".into())
            }
            Action::Clip(action) => action.apply(editor, &mut tools.clip),
            Action::Hull(action) => action.apply(editor, &mut tools.hull),
            Action::Vertex(action) => {
                action.apply(editor, &mut tools.vertex)?;
                // Handles that were picked by their coordinates need their tool.
                if tools.vertex.has_picks() && tools.active().name() != ToolKind::Vertex.name() {
                    let picked = std::mem::take(&mut tools.vertex);
                    tools.take_up(ToolKind::Vertex);
                    tools.vertex = picked;
                }
                Ok(())
            }
            Action::Move(action) => action.apply(editor, &mut tools.vertex),
            Action::Rotate(action) => {
                let is_in_use = tools.active() == ToolKind::Rotate;
                action.apply(editor, is_in_use.then_some(&mut tools.rotate))
            }
            Action::Scale(action) => action.apply(editor),
            Action::Repeat(action) => action.apply(editor),
            Action::Align(action) => action.apply(editor),
            Action::Paste(action) => action.apply(editor),
            Action::Material(action) => action.apply(editor),
            Action::Wad(action) => action.apply(editor),
            Action::Patch(action) => action.apply(editor),
            Action::PatchPoint(action) => action.apply(editor, &tools.patch),
            Action::Entity(action) => action.apply(editor),
            Action::Key(action) => action.apply(editor),
            Action::Link(LinkAction::Link { key }) if link::needs_target(editor) => {
                self.toggle_tool(ToolKind::Target)?;
                self.tools.target.key = key;
                Ok(())
            }
            Action::PickTarget { key } => {
                tools.take_up(ToolKind::Target);
                tools.target.key = Some(key);
                Ok(())
            }
            Action::Link(action) => action.apply(editor),
            Action::Bind(action) => action.apply(editor),
            Action::Door(action) => action.apply(editor, preview),
            Action::DoorTool(action) => {
                if matches!(action, DoorToolAction::Kind(_) | DoorToolAction::Slides(_))
                    && tools.active() != ToolKind::Door
                {
                    tools.take_up(ToolKind::Door);
                }
                action.apply(editor, &mut tools.door)
            }
            Action::DoorGuide(action) => action.apply(editor),
            Action::Mover(action) => action.apply(editor),
            Action::Route(action) => {
                let level = preview.level(editor);
                action.apply(editor, level)
            }
            Action::Walk(action) => {
                action.apply(editor, preview)?;
                if self.preview.is_walking() {
                    self.cancel_gesture();
                }
                Ok(())
            }
            Action::Timeline(action) => action.apply(editor, preview),
            Action::Clipboard(action) => action.apply(editor),
            Action::Prefab(action) => action.apply(editor),
        }
    }

    fn toggle_tool(&mut self, mut kind: ToolKind) -> Outcome {
        // A patch's vertices are its control points.
        let has_only_patches =
            has_patches(&self.editor) && selected_brushes(&self.editor).next().is_none();
        if kind == ToolKind::Vertex && self.tools.active() != kind && has_only_patches {
            kind = ToolKind::Patch;
        }
        self.tools.take_up(if self.tools.active() == kind { ToolKind::Select } else { kind });
        Ok(())
    }

    fn escape(&mut self) -> Outcome {
        if self.preview.is_resting() && self.captured_view().is_none() {
            self.preview.stop();
            return Ok(());
        }
        if self.cancel_gesture() {
            return Ok(());
        }
        if self.tools.get_mut().escape() {
            return Ok(());
        }
        if self.tools.active() != ToolKind::Select {
            self.tools.take_up(ToolKind::Select);
        } else if self.preview.is_showing() {
            self.preview.stop();
        } else if self.editor.selection().is_empty()
            && self.editor.visibility().open_group.is_some()
        {
            groups::close(&mut self.editor)?;
        } else {
            self.editor.select(Selection::default());
        }
        Ok(())
    }
}
