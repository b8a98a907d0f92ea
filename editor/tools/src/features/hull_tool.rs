//! The hull tool: place points on faces, and Enter wraps a brush around them.

use glam::DVec3;
use jamb_document::edit;
use jamb_geometry::tolerance::{SAME_VERTEX, tidy_point};
use jamb_geometry::{Axis, Plane, Projection, Surface, hull, polygon};
use jamb_view::overlay::{Ink, Overlay};

use super::pushing::NormalDrag;
use crate::command::{Arguments, Command, Scope};
use crate::handles::Spot;
use crate::input::Pointer;
use crate::tool::{Gesture, Hint, Tool};
use crate::{Editor, Outcome};

const NAME: &str = "hull";

pub(super) const TOOL: Command =
    Command::new("tool hull", "Hull tool", |editor, _| editor.toggle_tool(HullTool::default()))
        .help("Makes a brush around points that you place on faces.")
        .menu("Tools")
        .keys(&["B"])
        .checked_when(|editor| editor.tool_name() == NAME);

pub(super) const COMMANDS: &[Command] = &[Command::new("hull", "Make the hull", make)
    .help("Adds the smallest brush around these points, or else those of the hull tool.")
    .usage("[X Y Z]...")
    .menu("Brush")
    .keys(&["Enter"])
    .scope(Scope::Tool(NAME))
    .enabled_when(|editor| editor.tool::<HullTool>().is_some_and(|tool| tool.points.len() > 3))];

fn make(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let (mut points, material) = (Vec::new(), editor.material);
    while !arguments.is_empty() {
        points.push(arguments.vector()?);
    }
    if let Some(tool) = editor.tool::<HullTool>().filter(|_| points.is_empty()) {
        points.clone_from(&tool.points);
    }
    editor.edit("Add hull", |edit| edit::add_hull(edit, &points, material))?;
    editor.with_tool(|tool: &mut HullTool, _| tool.points.clear());
    Ok(())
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
    points.iter().for_each(|&point| overlay.handle(point, Ink::Handle));
    let projection = Projection::Matrix([DVec3::X, DVec3::Y]);
    let surface = Surface { material: editor.material, projection, flags: None };
    if let Ok(brush) = hull::around(points, &[], |_| surface) {
        (0..brush.faces().len()).for_each(|it| overlay.polygon(brush.corners(it), Ink::Handle));
    } else if let Some(plane) = polygon::plane_points(points).and_then(Plane::from_points) {
        // A flat outline is the base of a pyramid over it.
        let pyramid = [points, &[points[0] - plane.normal * 64.0]].concat();
        for brush in hull::around(&pyramid, &[], |_| surface).iter() {
            let base = brush.visible_faces().find(|(_, it)| it.plane().coincides_with(plane));
            base.into_iter().for_each(|(it, _)| overlay.polygon(brush.corners(it), Ink::Handle));
        }
    } else {
        overlay.path(points, Ink::Handle, 2.0);
    }
}

impl Tool for HullTool {
    fn name(&self) -> &'static str {
        NAME
    }

    fn hover(&mut self, editor: &mut Editor, pointer: Option<&Pointer>) {
        self.hovered = pointer.map(|pointer| Spot::under(editor, pointer).point);
    }

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        self.add([Spot::under(editor, pointer).point]);
        Ok(())
    }

    fn double_click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        if let Some(id) = editor.hit(pointer).and_then(|hit| hit.face) {
            self.add(editor.document()[id.brush].brush().iter().flat_map(|it| it.corners(id.face)));
        }
        Ok(())
    }

    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture>> {
        self.hovered = None;
        let source = match self.plane().filter(|_| pointer.modifiers.shift) {
            Some(plane) => {
                let ray = pointer.ray();
                let grabbed = ray.hit_plane(plane).map_or(self.points[0], |it| ray.at(it));
                let drag = NormalDrag::along(grabbed, plane.normal, self.points.clone(), pointer);
                Source::Lift(drag, self.points.clone())
            }
            None => Source::Rectangle(Spot::under(editor, pointer)),
        };
        Some(Box::new(AddPoints { source, points: Vec::new() }))
    }

    fn escape(&mut self) -> bool {
        !std::mem::take(&mut self.points).is_empty()
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        if !editor.is_button_held() {
            draw_hull(editor, &self.points, overlay);
        }
        self.hovered.into_iter().for_each(|point| overlay.hovered_point(point));
    }

    fn hints(&self, _: &Editor) -> Vec<Hint> {
        let mut hints = vec![
            ("Click", "add a point"),
            ("Drag", "add a rectangle"),
            ("Double click", "add a face's corners"),
        ];
        match self.plane() {
            Some(_) => hints.push(("Shift+drag", "lift the polygon")),
            None if self.points.len() > 3 => hints.push(("Enter", "make the brush")),
            None => {}
        }
        hints
    }
}

enum Source {
    Rectangle(Spot),
    Lift(NormalDrag, Vec<DVec3>),
}

struct AddPoints {
    source: Source,
    points: Vec<DVec3>,
}

impl Gesture for AddPoints {
    fn label(&self) -> &'static str {
        "Add hull points"
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        match &self.source {
            Source::Lift(drag, base) => {
                let Some(distance) = drag.distance(editor.grid, pointer) else { return Ok(()) };
                self.points =
                    base.iter().map(|it| tidy_point(it + drag.normal * distance)).collect();
            }
            Source::Rectangle(Spot { point: start, normal }) => {
                let (ray, plane) = (pointer.ray(), Plane::through(*start, *normal));
                let Some(end) = ray.hit_plane(plane).map(|it| ray.at(it)) else { return Ok(()) };
                let [u, v] = Axis::nearest(*normal).others().map(|it| it.unit() * (end - start));
                let corners = [DVec3::ZERO, u, u + v, v];
                self.points = corners.map(|it| editor.grid.snap_on_plane(start + it, plane)).into();
            }
        }
        Ok(())
    }

    fn finish(&mut self, editor: &mut Editor) -> Outcome {
        editor.with_tool(|tool: &mut HullTool, _| tool.add(self.points.drain(..)));
        Ok(())
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        let placed = editor.tool::<HullTool>().map_or(&[][..], |tool| &tool.points);
        draw_hull(editor, &[placed, &self.points].concat(), overlay);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![("Esc", "cancel")]
    }
}
