//! The clip tool: two or three points make a plane, and Enter cuts the selected brushes with it.

use glam::DVec3;
use jamb_document::edit::{self, Keep, Outcome};
use jamb_document::format_vector;
use jamb_geometry::{Axis, Face, Plane, csg};
use jamb_view::overlay::{Ink, Overlay};

use crate::command::{FeatureCommand, Scope, ToolCommand, tool_command};
use crate::core::Editor;
use crate::input::Pointer;
use crate::tool::handles::{self, SurfacePoint};
use crate::tool::selection::{
    has_primitives, select_clicked, selected_brushes, selected_point_under,
};
use crate::tool::{Gesture, Hint, Tool, ToolKind};

/// The preview is cut afresh for every frame.
const MOST_BRUSHES_PREVIEWED: usize = 256;

#[derive(Clone, Copy, Debug)]
pub enum ClipAction {
    /// With the tool's plane, keeping the side that it shows.
    Cut,
    Split,
    NextSide,
    RemovePoint,
    Through {
        points: [DVec3; 3],
        keep: Keep,
    },
}

type Command = FeatureCommand<ClipAction, ClipTool>;
type TypedCommand = FeatureCommand<ClipAction>;

pub(crate) const TOOL: ToolCommand = tool_command!(Clip, "tool clip", "Clip tool")
    .help("Cuts the selected brushes with a plane through two or three points.")
    .keys(&["C"]);

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("clip apply", "Clip", |_| Ok(ClipAction::Cut))
        .help("Cuts the selected brushes with the clip tool's plane.")
        .menu("Brush/Clip")
        .keys(&["Enter"])
        .scope(Scope::Tool(ToolKind::Clip.name()))
        .enabled_when(has_plane),
    Command::new("clip split", "Split", |_| Ok(ClipAction::Split))
        .help("Cuts with the clip tool's plane, and keeps both sides.")
        .menu("Brush/Clip")
        .keys(&["Shift+Enter"])
        .scope(Scope::Tool(ToolKind::Clip.name()))
        .enabled_when(has_plane),
    Command::new("clip side", "Keep another side", |_| Ok(ClipAction::NextSide))
        .help("Goes round keeping one side of the cut, both, and the other.")
        .menu("Brush/Clip")
        .keys(&["Ctrl+Enter", "Tab"])
        .scope(Scope::Tool(ToolKind::Clip.name()))
        .enabled_when(has_plane),
    Command::new("clip back", "Remove the last clip point", |_| Ok(ClipAction::RemovePoint))
        .help("Takes back the clip point that was placed last.")
        .keys(&["Delete", "Backspace"])
        .scope(Scope::Tool(ToolKind::Clip.name())),
];

pub(crate) const TYPED: &[TypedCommand] =
    &[TypedCommand::new("clip", "Clip through three points", |words| {
        Ok(ClipAction::Through {
            points: [words.vector()?, words.vector()?, words.vector()?],
            keep: words
                .choice([("front", Keep::Front), ("both", Keep::Both)])
                .unwrap_or(Keep::Back),
        })
    })
    .help("Keeps what is behind the plane, from whose front the points run clockwise.")
    .usage("X Y Z X Y Z X Y Z [front|both]")
    .menu("Brush/Clip")
    .enabled_when(has_primitives)];

impl ClipAction {
    pub(crate) fn apply(self, editor: &mut Editor, tool: &mut ClipTool) -> Outcome {
        match self {
            Self::Cut | Self::Split => {
                let points =
                    tool.points().ok_or("place two or three points with the clip tool first")?;
                cut(
                    editor,
                    points,
                    if matches!(self, Self::Split) { Keep::Both } else { tool.keep },
                )?;
                tool.spots.clear();
            }
            Self::NextSide => {
                tool.keep = match tool.keep {
                    Keep::Back => Keep::Both,
                    Keep::Both => Keep::Front,
                    Keep::Front => Keep::Back,
                }
            }
            Self::RemovePoint => {
                tool.spots.pop();
            }
            Self::Through { points, keep } => cut(editor, points, keep)?,
        }
        Ok(())
    }
}

fn has_plane(tool: &ClipTool) -> bool {
    tool.points().is_some()
}

fn cut(editor: &mut Editor, points: [DVec3; 3], keep: Keep) -> Outcome {
    let label = if keep == Keep::Both { "Split" } else { "Clip" };
    let material = editor.material;
    editor.edit(label, |edit| edit::clip(edit, points, keep, material))
}

#[derive(Default)]
pub struct ClipTool {
    spots: Vec<SurfacePoint>,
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

    fn add(&mut self, spot: SurfacePoint) {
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
                if self.keep == *unwanted {
                    continue;
                }
                let Ok(Some(piece)) = csg::clip(brush, &cut) else { continue };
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
    fn hover(&mut self, editor: &mut Editor, pointer: Option<&Pointer>) {
        if !has_primitives(editor) {
            self.hovered = None;
            return;
        }
        self.hovered = pointer.map(|pointer| {
            self.spot_index_under(pointer).map_or_else(
                || SurfacePoint::under(editor, pointer).point,
                |it| self.spots[it].point,
            )
        });
    }

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        if !has_primitives(editor) || pointer.modifiers.ctrl {
            select_clicked(editor, pointer);
        } else if self.spot_index_under(pointer).is_none() {
            self.add(SurfacePoint::under(editor, pointer));
        }
        Ok(())
    }

    fn double_click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        if let Some(id) = editor.hit(pointer).and_then(|hit| hit.face)
            && let Some(brush) = editor.document()[id.brush].brush()
        {
            let normal = brush.faces()[id.face].plane().normal;
            self.spots =
                brush.plane_points(id.face).map(|point| SurfacePoint { point, normal }).into();
        }
        Ok(())
    }

    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture<Self>>> {
        self.hovered = None;
        let before = self.spots.clone();
        let index = self.spot_index_under(pointer).or_else(|| {
            let start = has_primitives(editor).then(|| SurfacePoint::under(editor, pointer))?;
            self.spots = vec![start; 2];
            Some(1)
        })?;
        Some(Box::new(DragPoint { index, point: self.spots[index].point, before }))
    }

    fn escape(&mut self) -> bool {
        !std::mem::take(&mut self.spots).is_empty()
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        let points: Vec<_> = self.spots.iter().map(|spot| spot.point).collect();
        if let Some(points) = self.points() {
            self.draw_cut(editor, points, overlay);
        }
        overlay.path(&points, Ink::Clip, 2.0);
        for point in points {
            overlay.handle(point, Ink::Clip);
        }
        if let Some(point) = self.hovered {
            overlay.hovered_point(point);
        }
    }

    fn hints(&self, editor: &Editor) -> Vec<Hint> {
        if !has_primitives(editor) {
            vec![
                Hint::Fixed("Click", "select a brush to clip"),
                Hint::Fixed("Esc", "leave the tool"),
            ]
        } else if self.points().is_none() {
            vec![
                Hint::Fixed("Click", "place a point"),
                Hint::Fixed("Drag", "place two"),
                Hint::Fixed("Double click", "use a face's plane"),
                Hint::Fixed("Ctrl+click", "select"),
            ]
        } else {
            vec![
                Hint::Fixed("Enter", "clip"),
                Hint::Fixed("Shift+Enter", "split"),
                Hint::Fixed("Ctrl+Enter", "keep another side"),
                Hint::Fixed("Drag", "move a point"),
                Hint::Fixed("Esc", "drop the points"),
            ]
        }
    }
}

struct DragPoint {
    index: usize,
    point: DVec3,
    before: Vec<SurfacePoint>,
}

impl Gesture<ClipTool> for DragPoint {
    fn label(&self) -> &'static str {
        "Move clip point"
    }

    fn update(&mut self, tool: &mut ClipTool, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let mut spot = SurfacePoint::under(editor, pointer);
        let is_on_selection = selected_point_under(editor, pointer).is_some();
        let Some(old) = tool.spots.get_mut(self.index) else { return Ok(()) };
        let ray = pointer.ray();
        let plane = Plane::through(old.point, old.normal);
        if let Some(depth) = pointer.view.camera.flat_axis().map(Axis::index) {
            spot.point[depth] = old.point[depth];
            spot.normal = old.normal;
        } else if !is_on_selection && let Some(distance) = ray.hit_plane(plane) {
            // Past the brush's edge it stays in its plane, and does not fall to the floor.
            spot = SurfacePoint {
                point: editor.grid().snap_on_plane(ray.at(distance), plane),
                ..*old
            };
        }
        *old = spot;
        self.point = spot.point;
        Ok(())
    }

    fn cancel(&mut self, tool: &mut ClipTool, _: &mut Editor) {
        tool.spots = std::mem::take(&mut self.before);
    }

    fn draw(&self, _: &Editor, overlay: &mut Overlay) {
        overlay.label(self.point, format_vector(self.point), Ink::Clip);
    }
}
