//! The hull tool: place points on faces, and Enter wraps a brush around them.

use glam::DVec3;
use jamb_document::edit::{self, Outcome};
use jamb_geometry::tolerance::{SAME_VERTEX, tidy_point};
use jamb_geometry::{Axis, Plane, Projection, Surface, hull, polygon};
use jamb_view::overlay::{Ink, Overlay};

use crate::command::{FeatureCommand, Scope, ToolCommand, tool_command};
use crate::core::Editor;
use crate::input::Pointer;
use crate::tool::drag::NormalDrag;
use crate::tool::handles::SurfacePoint;
use crate::tool::{Gesture, Hint, Tool, ToolKind};

/// Adds the smallest brush around these points, or with none around the tool's.
#[derive(Clone, Debug)]
pub struct HullAction {
    pub points: Vec<DVec3>,
}

type Command = FeatureCommand<HullAction, HullTool>;

pub(crate) const TOOL: ToolCommand = tool_command!(Hull, "tool hull", "Hull tool")
    .help("Makes a brush around points that you place on faces.")
    .keys(&["B"]);

pub(crate) const COMMANDS: &[Command] =
    &[Command::new("hull", "Make the hull", |words| Ok(HullAction { points: words.vectors()? }))
        .help("Adds the smallest brush around these points, or else those of the hull tool.")
        .usage("[X Y Z]...")
        .menu("Brush")
        .keys(&["Enter"])
        .scope(Scope::Tool(ToolKind::Hull.name()))
        .enabled_when(|tool| tool.points.len() > 3)];

impl HullAction {
    pub(crate) fn apply(self, editor: &mut Editor, tool: &mut HullTool) -> Outcome {
        let points = if self.points.is_empty() { &tool.points } else { &self.points };
        let material = editor.material;
        editor.edit("Add hull", |edit| edit::add_hull(edit, points, material))?;
        tool.points.clear();
        Ok(())
    }
}

#[derive(Default)]
pub struct HullTool {
    points: Vec<DVec3>,
    hovered: Option<DVec3>,
}

impl HullTool {
    fn add(&mut self, points: impl IntoIterator<Item = DVec3>) {
        for point in points {
            if !self.points.iter().any(|it| it.abs_diff_eq(point, SAME_VERTEX)) {
                self.points.push(point);
            }
        }
    }

    /// The plane of the points, while they make a flat polygon.
    fn plane(&self) -> Option<Plane> {
        let plane = Plane::from_points(polygon::plane_points(&self.points)?)?;
        self.points.iter().all(|&it| plane.distance_to(it).abs() < SAME_VERTEX).then_some(plane)
    }
}

fn draw_hull(editor: &Editor, points: &[DVec3], overlay: &mut Overlay) {
    for &point in points {
        overlay.handle(point, Ink::Handle);
    }
    let projection = Projection::Matrix([DVec3::X, DVec3::Y]);
    let surface = Surface { material: editor.material, projection, flags: None };
    if let Ok(brush) = hull::around(points, &[], |_| surface) {
        (0..brush.faces().len()).for_each(|it| overlay.polygon(brush.corners(it), Ink::Handle));
    } else if let Some(plane) = polygon::plane_points(points).and_then(Plane::from_points) {
        // A flat outline is the base of a pyramid over it.
        let pyramid = [points, &[points[0] - plane.normal * 64.0]].concat();
        for brush in hull::around(&pyramid, &[], |_| surface).iter() {
            let base = brush.visible_faces().find(|(_, it)| it.plane().coincides_with(plane));
            if let Some((face, _)) = base {
                overlay.polygon(brush.corners(face), Ink::Handle);
            }
        }
    } else {
        overlay.path(points, Ink::Handle, 2.0);
    }
}

impl Tool for HullTool {
    fn hover(&mut self, editor: &mut Editor, pointer: Option<&Pointer>) {
        self.hovered = pointer.map(|pointer| SurfacePoint::under(editor, pointer).point);
    }

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        self.add([SurfacePoint::under(editor, pointer).point]);
        Ok(())
    }

    fn double_click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        if let Some(id) = editor.hit(pointer).and_then(|hit| hit.face) {
            self.add(editor.document()[id.brush].brush().iter().flat_map(|it| it.corners(id.face)));
        }
        Ok(())
    }

    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture<Self>>> {
        self.hovered = None;
        let source = match self.plane() {
            Some(plane) if pointer.modifiers.shift => {
                let ray = pointer.ray();
                let grabbed = ray.hit_plane(plane).map_or(self.points[0], |it| ray.at(it));
                let drag = NormalDrag::along(grabbed, plane.normal, self.points.clone(), pointer);
                Source::Lift(drag, self.points.clone())
            }
            _ => Source::Rectangle(SurfacePoint::under(editor, pointer)),
        };
        Some(Box::new(AddPoints {
            source,
            placed: std::mem::take(&mut self.points),
            points: Vec::new(),
        }))
    }

    fn escape(&mut self) -> bool {
        !std::mem::take(&mut self.points).is_empty()
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        if !self.points.is_empty() {
            draw_hull(editor, &self.points, overlay);
        }
        if let Some(point) = self.hovered {
            overlay.hovered_point(point);
        }
    }

    fn hints(&self, _: &Editor) -> Vec<Hint> {
        let mut hints = vec![
            Hint::Fixed("Click", "add a point"),
            Hint::Fixed("Drag", "add a rectangle"),
            Hint::Fixed("Double click", "add a face's corners"),
        ];
        if self.plane().is_some() {
            hints.push(Hint::Fixed("Shift+drag", "lift the polygon"));
        } else if self.points.len() > 3 {
            hints.push(Hint::Fixed("Enter", "make the brush"));
        }
        hints
    }
}

enum Source {
    Rectangle(SurfacePoint),
    Lift(NormalDrag, Vec<DVec3>),
}

struct AddPoints {
    source: Source,
    /// The tool's own points, which the drag holds and draws until it ends.
    placed: Vec<DVec3>,
    points: Vec<DVec3>,
}

impl Gesture<HullTool> for AddPoints {
    fn label(&self) -> &'static str {
        "Add hull points"
    }

    fn update(&mut self, _: &mut HullTool, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        match &self.source {
            Source::Lift(drag, base) => {
                let Some(distance) = drag.distance(editor.grid(), pointer) else { return Ok(()) };
                self.points =
                    base.iter().map(|it| tidy_point(it + drag.normal * distance)).collect();
            }
            Source::Rectangle(SurfacePoint { point: start, normal }) => {
                let ray = pointer.ray();
                let plane = Plane::through(*start, *normal);
                let Some(end) = ray.hit_plane(plane).map(|it| ray.at(it)) else { return Ok(()) };
                let [u, v] = Axis::nearest(*normal).others().map(|it| it.unit() * (end - start));
                let corners = [DVec3::ZERO, u, u + v, v];
                self.points =
                    corners.map(|it| editor.grid().snap_on_plane(start + it, plane)).into();
            }
        }
        Ok(())
    }

    fn finish(&mut self, tool: &mut HullTool, _: &mut Editor) -> Outcome {
        tool.add(self.placed.drain(..).chain(self.points.drain(..)));
        Ok(())
    }

    fn cancel(&mut self, tool: &mut HullTool, _: &mut Editor) {
        tool.points = std::mem::take(&mut self.placed);
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        draw_hull(editor, &[&self.placed[..], &self.points].concat(), overlay);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![Hint::Fixed("Esc", "cancel")]
    }
}
