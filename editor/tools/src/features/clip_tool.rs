//! The clip tool: two or three points make a plane, and Enter cuts the selected brushes with it.

use glam::DVec3;
use jamb_document::edit::{self, Keep};
use jamb_document::format_vector;
use jamb_geometry::{Axis, Face, Plane, csg};
use jamb_view::overlay::{Ink, Overlay};

use super::select_tool::selected_point_under;
use super::{has_primitives, selected_brushes, selecting};
use crate::command::{Arguments, Command, Scope};
use crate::handles::{self, Spot};
use crate::input::Pointer;
use crate::tool::{Gesture, Hint, Tool};
use crate::{Editor, Outcome};

const NAME: &str = "clip";
/// The preview is cut afresh for every frame.
const MOST_BRUSHES_PREVIEWED: usize = 256;

pub(super) const TOOL: Command =
    Command::new("tool clip", "Clip tool", |editor, _| editor.toggle_tool(ClipTool::default()))
        .help("Cuts the selected brushes with a plane through two or three points.")
        .menu("Tools")
        .keys(&["C"])
        .checked_when(|editor| editor.tool_name() == NAME);

pub(super) const COMMANDS: &[Command] = &[
    Command::new("clip apply", "Clip", |editor, _| apply(editor, None))
        .help("Cuts the selected brushes with the clip tool's plane.")
        .menu("Brush/Clip")
        .keys(&["Enter"])
        .scope(Scope::Tool(NAME))
        .enabled_when(has_plane),
    Command::new("clip split", "Split", |editor, _| apply(editor, Some(Keep::Both)))
        .help("Cuts with the clip tool's plane, and keeps both sides.")
        .menu("Brush/Clip")
        .keys(&["Shift+Enter"])
        .scope(Scope::Tool(NAME))
        .enabled_when(has_plane),
    Command::new("clip side", "Keep another side", |editor, _| {
        in_tool(editor, |tool| {
            tool.keep = match tool.keep {
                Keep::Back => Keep::Both,
                Keep::Both => Keep::Front,
                Keep::Front => Keep::Back,
            }
        })
    })
    .help("Goes round keeping one side of the cut, both, and the other.")
    .menu("Brush/Clip")
    .keys(&["Ctrl+Enter", "Tab"])
    .mid_drag()
    .scope(Scope::Tool(NAME))
    .enabled_when(has_plane),
    Command::new("clip back", "Remove the last clip point", |editor, _| {
        in_tool(editor, |tool| tool.spots.truncate(tool.spots.len().saturating_sub(1)))
    })
    .help("Takes back the clip point that was placed last.")
    .keys(&["Delete", "Backspace"])
    .scope(Scope::Tool(NAME)),
    Command::new("clip", "Clip through three points", clip_typed)
        .help("Keeps what is behind the plane, from whose front the points run clockwise.")
        .usage("X Y Z X Y Z X Y Z [front|both]")
        .menu("Brush/Clip")
        .enabled_when(has_primitives),
];

fn has_plane(editor: &Editor) -> bool {
    editor.tool::<ClipTool>().and_then(ClipTool::points).is_some()
}

fn in_tool(editor: &mut Editor, change: impl FnOnce(&mut ClipTool)) -> Outcome {
    editor.with_tool(|tool, _| change(tool)).ok_or("take up the clip tool first".into())
}

fn apply(editor: &mut Editor, keep: Option<Keep>) -> Outcome {
    let plan = editor.tool::<ClipTool>().and_then(|tool| Some((tool.points()?, tool.keep)));
    let (points, chosen) = plan.ok_or("place two or three points with the clip tool first")?;
    cut(editor, points, keep.unwrap_or(chosen))?;
    in_tool(editor, |tool| tool.spots.clear())
}

fn clip_typed(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let points = [arguments.vector()?, arguments.vector()?, arguments.vector()?];
    let sides = [("front", Keep::Front), ("both", Keep::Both)];
    let keep = sides.into_iter().find(|(word, _)| arguments.keyword(word));
    arguments.end()?;
    cut(editor, points, keep.map_or(Keep::Back, |(_, keep)| keep))
}

fn cut(editor: &mut Editor, points: [DVec3; 3], keep: Keep) -> Outcome {
    let (label, material) = (if keep == Keep::Both { "Split" } else { "Clip" }, editor.material);
    editor.edit(label, |edit| edit::clip(edit, points, keep, material))
}

#[derive(Default)]
pub struct ClipTool {
    spots: Vec<Spot>,
    keep: Keep,
    /// Where a click would put a point, or the point that a drag would take.
    hovered: Option<DVec3>,
}

impl ClipTool {
    /// Two points cut straight into the face or the 2D view that they lie on.
    fn points(&self) -> Option<[DVec3; 3]> {
        let spans_a_plane = |points: &[DVec3; 3]| Plane::from_points(*points).is_some();
        match self.spots[..] {
            [a, b] => [a, b]
                .map(|it| [a.point, b.point, a.point - Axis::nearest(it.normal).unit() * 64.0])
                .into_iter()
                .find(spans_a_plane),
            [a, b, c] => Some([a.point, b.point, c.point]).filter(spans_a_plane),
            _ => None,
        }
    }

    fn spot_index_under(&self, pointer: &Pointer) -> Option<usize> {
        handles::under(pointer, self.spots.iter().map(|it| it.point).zip(0..)).first().copied()
    }

    fn add(&mut self, spot: Spot) {
        if self.spots.len() == 3 {
            self.spots.clear();
        }
        self.spots.push(spot);
    }

    fn draw_cut(&self, editor: &Editor, points: [DVec3; 3], overlay: &mut Overlay) {
        let mut sides = [(Keep::Front, Vec::new()), (Keep::Back, Vec::new())];
        for (_, brush) in selected_brushes(editor).take(MOST_BRUSHES_PREVIEWED) {
            let Some(cut) = Face::from_points(points, brush.faces()[0].surface) else { return };
            for (cut, (unwanted, corners)) in [cut, cut.flipped()].into_iter().zip(&mut sides) {
                let piece =
                    csg::clip(brush, &cut).ok().flatten().filter(|_| self.keep != *unwanted);
                let Some(piece) = piece else { continue };
                corners.extend_from_slice(piece.vertices());
                for (index, face) in piece.visible_faces() {
                    let opacity = if face.plane() == cut.plane() { 0.45 } else { 0.2 };
                    overlay.tinted(piece.corners(index), Ink::Clip, opacity);
                }
            }
        }
        for (_, corners) in sides.iter().filter(|(_, corners)| !corners.is_empty()) {
            overlay.label(corners.iter().sum::<DVec3>() / corners.len() as f64, "keep", Ink::Clip);
        }
    }
}

impl Tool for ClipTool {
    fn name(&self) -> &'static str {
        NAME
    }

    fn hover(&mut self, editor: &mut Editor, pointer: Option<&Pointer>) {
        self.hovered = pointer.filter(|_| has_primitives(editor)).map(|pointer| {
            self.spot_index_under(pointer)
                .map_or_else(|| Spot::under(editor, pointer).point, |it| self.spots[it].point)
        });
    }

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        if !has_primitives(editor) || pointer.modifiers.ctrl {
            selecting::click(editor, pointer);
        } else if self.spot_index_under(pointer).is_none() {
            self.add(Spot::under(editor, pointer));
        }
        Ok(())
    }

    fn double_click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        if let Some(id) = editor.hit(pointer).and_then(|hit| hit.face)
            && let Some(brush) = editor.document()[id.brush].brush()
        {
            let normal = brush.faces()[id.face].plane().normal;
            self.spots = brush.plane_points(id.face).map(|point| Spot { point, normal }).into();
        }
        Ok(())
    }

    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture>> {
        self.hovered = None;
        let before = self.spots.clone();
        let index = self.spot_index_under(pointer).or_else(|| {
            let start = has_primitives(editor).then(|| Spot::under(editor, pointer))?;
            self.spots = vec![start; 2];
            Some(1)
        })?;
        Some(Box::new(DragPoint { index, before }))
    }

    fn escape(&mut self) -> bool {
        !std::mem::take(&mut self.spots).is_empty()
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        let points: Vec<_> = self.spots.iter().map(|spot| spot.point).collect();
        self.points().into_iter().for_each(|points| self.draw_cut(editor, points, overlay));
        overlay.path(&points, Ink::Clip, 2.0);
        points.into_iter().for_each(|point| overlay.handle(point, Ink::Clip));
        self.hovered.into_iter().for_each(|point| overlay.hovered_point(point));
    }

    fn hints(&self, editor: &Editor) -> Vec<Hint> {
        if !has_primitives(editor) {
            vec![("Click", "select a brush to clip"), ("Esc", "leave the tool")]
        } else if self.points().is_none() {
            vec![
                ("Click", "place a point"),
                ("Drag", "place two"),
                ("Double click", "use a face's plane"),
                ("Ctrl+click", "select"),
            ]
        } else {
            vec![
                ("Enter", "clip"),
                ("Shift+Enter", "split"),
                ("Ctrl+Enter", "keep another side"),
                ("Drag", "move a point"),
                ("Esc", "drop the points"),
            ]
        }
    }
}

struct DragPoint {
    index: usize,
    before: Vec<Spot>,
}

impl Gesture for DragPoint {
    fn label(&self) -> &'static str {
        "Move clip point"
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let mut spot = Spot::under(editor, pointer);
        let is_on_selection = selected_point_under(editor, pointer).is_some();
        editor.with_tool(|tool: &mut ClipTool, editor| {
            let Some(old) = tool.spots.get_mut(self.index) else { return };
            let (ray, plane) = (pointer.ray(), Plane::through(old.point, old.normal));
            if let Some(depth) = pointer.view.camera.flat_axis().map(Axis::index) {
                (spot.point[depth], spot.normal) = (old.point[depth], old.normal);
            } else if let Some(distance) = ray.hit_plane(plane).filter(|_| !is_on_selection) {
                // Past the brush's edge it stays in its plane, and does not fall to the floor.
                spot = Spot { point: editor.grid.snap_on_plane(ray.at(distance), plane), ..*old };
            }
            *old = spot;
        });
        Ok(())
    }

    fn cancel(&mut self, editor: &mut Editor) {
        editor.with_tool(|tool: &mut ClipTool, _| tool.spots = std::mem::take(&mut self.before));
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        if let Some(spot) = editor.tool::<ClipTool>().and_then(|tool| tool.spots.get(self.index)) {
            overlay.label(spot.point, format_vector(spot.point), Ink::Clip);
        }
    }
}
