//! Every tool's state, and which tool is in use.

use jamb_document::edit::Outcome;
use jamb_view::overlay::Overlay;

use crate::core::Editor;
use crate::features::brush::clip_tool::ClipTool;
use crate::features::brush::hull_tool::HullTool;
use crate::features::brush::vertex_tool::{Part, VertexTool};
use crate::features::door::door_tool::DoorTool;
use crate::features::door::hinge_tool::HingeTool;
use crate::features::entity::link::TargetPicker;
use crate::features::mover::route_tool::RouteTool;
use crate::features::patch::point_tool::PatchTool;
use crate::features::ruler::Ruler;
use crate::features::select::regions::MarqueeTool;
use crate::features::select::select_tool::SelectTool;
use crate::features::transform::rotate_tool::RotateTool;
use crate::features::transform::scale::BoxTool;
use crate::input::Pointer;
use crate::tool::{Gesture, Hint, Tool, ToolKind};

macro_rules! tools {
    ($($field:ident: $tool:ty = $kinds:pat,)*) => {
        /// A tool that is not in use holds nothing.
        #[derive(Default)]
        pub struct Tools {
            active: ToolKind,
            $(pub $field: $tool,)*
        }

        impl Tools {
            pub(super) fn get(&self) -> &dyn Tool {
                match self.active {
                    $($kinds => &self.$field,)*
                }
            }

            pub(super) fn get_mut(&mut self) -> &mut dyn Tool {
                match self.active {
                    $($kinds => &mut self.$field,)*
                }
            }

            pub(super) fn drag(&mut self, editor: &mut Editor, start: &Pointer) -> Option<AnyGesture> {
                match self.active {
                    $($kinds => Some(bind(self.$field.drag(editor, start)?, |it| &mut it.$field)),)*
                }
            }
        }
    };
}

tools! {
    select: SelectTool = ToolKind::Select,
    marquee: MarqueeTool = ToolKind::Marquee,
    ruler: Ruler = ToolKind::Ruler,
    rotate: RotateTool = ToolKind::Rotate,
    scale: BoxTool = ToolKind::Scale | ToolKind::Shear,
    clip: ClipTool = ToolKind::Clip,
    hull: HullTool = ToolKind::Hull,
    vertex: VertexTool = ToolKind::Vertex | ToolKind::Edge | ToolKind::Face,
    patch: PatchTool = ToolKind::Patch,
    hinge: HingeTool = ToolKind::Hinge,
    door: DoorTool = ToolKind::Door,
    route: RouteTool = ToolKind::Route,
    target: TargetPicker = ToolKind::Target,
}

impl Tools {
    pub fn active(&self) -> ToolKind {
        self.active
    }

    pub(super) fn active_ref(&self) -> &ToolKind {
        &self.active
    }

    /// Drops what the last tool had gathered.
    pub(super) fn take_up(&mut self, kind: ToolKind) {
        *self = Self { active: kind, ..Self::default() };
        match kind {
            ToolKind::Shear => self.scale.shears = true,
            ToolKind::Edge => self.vertex.part = Part::Edge,
            ToolKind::Face => self.vertex.part = Part::Face,
            _ => {}
        }
    }
}

pub(super) type AnyGesture = Box<dyn Gesture<Tools>>;

/// Pairs a gesture with the field of the tool that started it.
pub(super) fn bind<T: 'static>(
    gesture: Box<dyn Gesture<T>>,
    tool: fn(&mut Tools) -> &mut T,
) -> AnyGesture {
    Box::new(Bound { gesture, tool })
}

struct Bound<T> {
    gesture: Box<dyn Gesture<T>>,
    tool: fn(&mut Tools) -> &mut T,
}

impl<T> Gesture<Tools> for Bound<T> {
    fn label(&self) -> &'static str {
        self.gesture.label()
    }

    fn update(&mut self, tools: &mut Tools, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        self.gesture.update((self.tool)(tools), editor, pointer)
    }

    fn finish(&mut self, tools: &mut Tools, editor: &mut Editor) -> Outcome {
        self.gesture.finish((self.tool)(tools), editor)
    }

    fn cancel(&mut self, tools: &mut Tools, editor: &mut Editor) {
        self.gesture.cancel((self.tool)(tools), editor);
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        self.gesture.draw(editor, overlay);
    }

    fn hints(&self) -> Vec<Hint> {
        self.gesture.hints()
    }
}
