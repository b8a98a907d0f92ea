//! The ruler: measures between two points, and changes nothing.

use glam::DVec3;
use jamb_document::edit::Outcome;
use jamb_geometry::Axis;
use jamb_view::overlay::{Ink, Overlay, format_rounded};

use crate::command::{ToolCommand, tool_command};
use crate::core::Editor;
use crate::input::Pointer;
use crate::tool::handles::SurfacePoint;
use crate::tool::{Gesture, Hint, Tool};

pub(crate) const TOOL: ToolCommand = tool_command!(Ruler, "tool ruler", "Ruler")
    .help("Measures the distance between two corners or grid points.")
    .keys(&["M"]);

#[derive(Default)]
pub struct Ruler {
    start: Option<DVec3>,
    /// Until it is set, the pointer is the end.
    end: Option<DVec3>,
    hovered: Option<DVec3>,
}

impl Ruler {
    fn ends(&self) -> Option<[DVec3; 2]> {
        Some([self.start?, self.end.or(self.hovered)?])
    }

    /// A 2D view measures in its own plane.
    fn end_under(&self, editor: &mut Editor, pointer: &Pointer) -> DVec3 {
        let mut point = SurfacePoint::under(editor, pointer).point;
        if let Some((axis, start)) = pointer.view.camera.flat_axis().zip(self.start) {
            point[axis.index()] = start[axis.index()];
        }
        point
    }

    /// The length, the offset and the slope, in words.
    pub fn reading(&self) -> Option<String> {
        let [start, end] = self.ends()?;
        let offset = end - start;
        let slope = offset.z.atan2(offset.truncate().length()).to_degrees();
        let offset_text = offset.to_array().map(|it| format_rounded(it, 2)).join(" ");
        let [length, slope] = [offset.length(), slope].map(|it| format_rounded(it, 2));
        Some(format!("Length {length}, offset {offset_text}, slope {slope}°"))
    }
}

impl Tool for Ruler {
    fn hover(&mut self, editor: &mut Editor, pointer: Option<&Pointer>) {
        self.hovered = pointer.map(|pointer| self.end_under(editor, pointer));
    }

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        if self.start.is_some() && self.end.is_none() {
            self.end = Some(self.end_under(editor, pointer));
        } else {
            self.start = Some(SurfacePoint::under(editor, pointer).point);
            self.end = None;
        }
        Ok(())
    }

    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture<Self>>> {
        *self = Self { start: Some(SurfacePoint::under(editor, pointer).point), ..Self::default() };
        Some(Box::new(Measure))
    }

    fn escape(&mut self) -> bool {
        std::mem::take(self).start.is_some()
    }

    fn draw(&self, _: &Editor, overlay: &mut Overlay) {
        if let Some(point) = self.hovered {
            overlay.hovered_point(point);
        }
        let Some([start, end]) = self.ends() else { return };
        let mut mark = |ends: [DVec3; 2], ink, width| {
            let length = format_rounded(ends[0].distance(ends[1]), 2);
            overlay.line(ends, ink, width);
            overlay.label(ends[0].midpoint(ends[1]), length, ink);
        };
        mark([start, end], Ink::Handle, 3.0);
        let mut from = start;
        let is_slanted = Axis::along(end - start).is_none();
        for axis in
            Axis::ALL.into_iter().filter(|it| is_slanted && (end - start)[it.index()] != 0.0)
        {
            let to = from + (end - start) * axis.unit();
            mark([std::mem::replace(&mut from, to), to], Ink::Axis(axis), 1.5);
        }
        for point in [start, end] {
            overlay.handle(point, Ink::Handle);
        }
    }

    fn hints(&self, _: &Editor) -> Vec<Hint> {
        vec![Hint::Fixed("Drag, or click twice", "measure"), Hint::Fixed("Esc", "clear")]
    }
}

struct Measure;

impl Gesture<Ruler> for Measure {
    fn label(&self) -> &'static str {
        "Measure"
    }

    fn update(&mut self, tool: &mut Ruler, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        tool.end = Some(tool.end_under(editor, pointer));
        Ok(())
    }
}
