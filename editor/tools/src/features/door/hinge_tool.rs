//! The hinge tool: click an edge to hang a door on it, then drag its pivot and its arc.

use glam::DVec3;
use jamb_assets::profile::Swing;
use jamb_document::edit::{self, Outcome};
use jamb_document::{EntityId, ObjectId, PrimitiveId, Selection, format_vector, objects};
use jamb_geometry::tolerance::SAME_DIRECTION;
use jamb_geometry::{Axis, Plane};
use jamb_view::door_arc::DoorArc;
use jamb_view::overlay::{Ink, Overlay};

use super::guides::MOST_DOORS;
use super::swing::hinge_on_edge;
use crate::command::{ToolCommand, tool_command};
use crate::core::Editor;
use crate::input::{GRAB_RADIUS, Pointer};
use crate::tool::drag::{angle_step, on_turning_plane, wound_on};
use crate::tool::selection::select_clicked;
use crate::tool::{Gesture, Hint, Tool};

pub(crate) const TOOL: ToolCommand = tool_command!(Hinge, "tool hinge", "Hinge tool")
    .help("Click an edge of a brush to make it a door that turns about that edge.")
    .keys(&["J"]);

/// Edges are long and thin, so they can be picked from farther than a handle.
const EDGE_REACH: f64 = 16.0;
/// In points: an edge that the leaf hides loses to a visible one unless it is this much nearer.
const HIDDEN_EDGE_HANDICAP: f64 = 6.0;
const MOST_BRUSHES_SEARCHED: usize = 256;
const ANGLE_STEP: f64 = 5.0;

#[derive(Clone, Copy)]
enum Target {
    Edge {
        brush: PrimitiveId,
        ends: [DVec3; 2],
    },
    Pivot(DoorArc),
    ArcEnd(DoorArc),
    /// Where a door that is a model can be hung the other way round.
    OtherHinge {
        door: EntityId,
        point: DVec3,
    },
}

#[derive(Default)]
pub struct HingeTool {
    hovered: Option<Target>,
}

/// Those of the selected doors, as the map now stands.
fn selected_arcs(editor: &Editor) -> impl Iterator<Item = DoorArc> {
    let owners = editor.selection().owners(editor.document());
    let arc_of = |id| DoorArc::of(editor.document(), editor.game(), id);
    owners.into_iter().filter_map(arc_of).take(MOST_DOORS)
}

fn other_hinges(editor: &Editor) -> impl Iterator<Item = (EntityId, DVec3)> {
    let other = |door| Some((door, objects::other_hinge(editor.document(), editor.game(), door)?));
    selected_arcs(editor).filter_map(move |arc| other(arc.door))
}

fn target_under(editor: &mut Editor, pointer: &Pointer) -> Option<Target> {
    let handles = selected_arcs(editor)
        .flat_map(|arc| [(arc.hinge, Target::Pivot(arc)), (arc.end(), Target::ArcEnd(arc))]);
    let others =
        other_hinges(editor).map(|(door, point)| (point, Target::OtherHinge { door, point }));
    let nearest = handles
        .chain(others)
        .map(|(position, target)| (pointer.distance_to(position), target))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    if let Some((_, handle)) = nearest.filter(|&(distance, _)| distance < GRAB_RADIUS) {
        return Some(handle);
    }
    let selected: Vec<_> = editor.selection().primitives().take(MOST_BRUSHES_SEARCHED).collect();
    if !selected.is_empty() {
        return nearest_edge(editor, &selected, pointer, |_| true);
    }
    let ObjectId::Primitive(under) = editor.hit(pointer)?.object else { return None };
    nearest_edge(editor, &[under], pointer, |_| true)
}

fn nearest_edge(
    editor: &Editor,
    brushes: &[PrimitiveId],
    pointer: &Pointer,
    accepts: impl Fn([DVec3; 2]) -> bool,
) -> Option<Target> {
    let camera = pointer.view.camera;
    let mut best = None::<(f64, Target)>;
    for &id in brushes {
        let brush = editor.history().current().document[id].brush();
        let Some(brush) = brush.filter(|brush| !objects::is_origin_brush(editor.game(), brush))
        else {
            continue;
        };
        for edge in brush.edge_indices() {
            let ends = edge.map(|vertex| brush.vertices()[usize::from(vertex)]);
            let distance = pointer.distance_to_segment(ends);
            if distance > EDGE_REACH || !accepts(ends) {
                continue;
            }
            // In 2D the edge that is wanted is the one seen end on, as a corner.
            let is_favoured = match camera.flat_axis() {
                Some(axis) => Axis::along(ends[1] - ends[0]) == Some(axis),
                None => brush.visible_faces().any(|(index, face)| {
                    face.plane().distance_to(camera.position) > 0.0
                        && edge.iter().all(|it| brush.corner_indices(index).contains(it))
                }),
            };
            let score = distance + if is_favoured { 0.0 } else { HIDDEN_EDGE_HANDICAP };
            if best.is_none_or(|(lowest, _)| score < lowest) {
                best = Some((score, Target::Edge { brush: id, ends }));
            }
        }
    }
    best.map(|(_, target)| target)
}

impl Tool for HingeTool {
    fn hover(&mut self, editor: &mut Editor, pointer: Option<&Pointer>) {
        self.hovered = pointer.and_then(|pointer| target_under(editor, pointer));
    }

    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let target = if pointer.modifiers.ctrl { None } else { target_under(editor, pointer) };
        match target {
            Some(Target::Edge { brush, ends }) => editor.edit("Hinge door", |edit| {
                let owner = edit.document[brush].owner();
                let is_in_door = edit::swing(&edit.document, edit.game, owner).is_some();
                if edit.selection.is_empty() && edit.document.is_world_or_group(owner) {
                    edit.selection = Selection::of([brush]);
                } else if edit.selection.is_empty() || is_in_door {
                    edit.selection = Selection::of_entity(&edit.document, owner);
                }
                hinge_on_edge(edit, ends).map(drop)
            }),
            Some(Target::OtherHinge { door, point }) => {
                editor.edit("Move hinge", |edit| edit::place_hinge(edit, door, point))
            }
            Some(Target::Pivot(_) | Target::ArcEnd(_)) => Ok(()),
            None => {
                select_clicked(editor, pointer);
                Ok(())
            }
        }
    }

    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture<Self>>> {
        self.hovered = None;
        match target_under(editor, pointer)? {
            Target::Pivot(arc) => Some(Box::new(DragPivot {
                arc,
                leaf: objects::body(editor.document(), editor.game(), arc.door),
                other_hinge: objects::other_hinge(editor.document(), editor.game(), arc.door),
                point: arc.hinge,
            })),
            Target::ArcEnd(arc) => Some(Box::new(DragArc { arc, degrees: arc.swing.degrees })),
            Target::Edge { .. } | Target::OtherHinge { .. } => None,
        }
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        for arc in selected_arcs(editor) {
            overlay.handle(arc.hinge, Ink::Handle);
            overlay.handle(arc.end(), Ink::Handle);
        }
        for (_, point) in other_hinges(editor) {
            overlay.handle(point, Ink::Guide);
        }
        match self.hovered {
            Some(Target::OtherHinge { point, .. }) => {
                overlay.handle(point, Ink::Hovered);
                overlay.label(point, "Hang it on this side", Ink::Handle);
            }
            Some(Target::Edge { ends, .. }) => {
                let axis = Axis::along(ends[1] - ends[0]);
                overlay.line(ends, axis.map_or(Ink::Problem, |_| Ink::Hovered), 5.0);
                let text = axis
                    .map_or("Slanted: the game cannot turn about this".to_owned(), |axis| {
                        format!("Hinge about {axis}")
                    });
                overlay.label(
                    ends[0].lerp(ends[1], 0.7),
                    text,
                    axis.map_or(Ink::Problem, Ink::Axis),
                );
            }
            Some(Target::Pivot(arc)) => {
                overlay.handle(arc.hinge, Ink::Hovered);
                overlay.label(arc.hinge, format_vector(arc.hinge), Ink::Handle);
            }
            Some(Target::ArcEnd(arc)) => overlay.handle(arc.end(), Ink::Hovered),
            None => {}
        }
    }

    fn hints(&self, editor: &Editor) -> Vec<Hint> {
        match self.hovered {
            Some(Target::OtherHinge { .. }) => vec![Hint::Fixed("Click", "turn the model round")],
            Some(Target::Pivot(arc)) if editor.document().is_point_entity(arc.door) => {
                vec![Hint::Fixed("Drag", "move the door; to its other edge, hang it there")]
            }
            Some(Target::Pivot(_)) => {
                vec![Hint::Fixed("Drag", "move the pivot; it snaps to edges and the grid")]
            }
            Some(Target::ArcEnd(_)) => vec![Hint::Fixed("Drag", "set the opening angle")],
            _ if selected_arcs(editor).next().is_none() => {
                vec![
                    Hint::Fixed("Click an edge", "hinge the brush on it"),
                    Hint::Fixed("Esc", "leave the tool"),
                ]
            }
            _ => vec![
                Hint::Fixed("Click an edge", "move the hinge"),
                Hint::Fixed("Ctrl+Enter", "reverse"),
                Hint::Fixed("Tab", "next axis"),
                Hint::Fixed("O", "swing"),
                Hint::Fixed("Esc", "leave the tool"),
            ],
        }
    }
}

struct DragPivot {
    arc: DoorArc,
    leaf: Vec<PrimitiveId>,
    other_hinge: Option<DVec3>,
    point: DVec3,
}

impl<T> Gesture<T> for DragPivot {
    fn label(&self) -> &'static str {
        "Move hinge"
    }

    fn update(&mut self, _: &mut T, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let door = self.arc.door;
        let axis = self.arc.swing.axis;
        let plane = Plane::through(self.arc.hinge, axis);
        let is_parallel =
            |[from, to]: [DVec3; 2]| (to - from).normalize().cross(axis).length() < SAME_DIRECTION;
        self.point = match nearest_edge(editor, &self.leaf, pointer, is_parallel) {
            Some(Target::Edge { ends, .. }) => plane.project(ends[0]),
            _ => on_turning_plane(pointer, self.arc.hinge, axis)
                .map_or(self.point, |it| plane.project(editor.grid().snap_point(it))),
        };
        if let Some(other) = self.other_hinge.filter(|&it| pointer.distance_to(it) < EDGE_REACH) {
            self.point = other;
        }
        editor.draft(|edit| edit::place_hinge(edit, door, self.point))
    }

    fn draw(&self, _: &Editor, overlay: &mut Overlay) {
        overlay.label(self.point, format_vector(self.point), Ink::Handle);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![Hint::Fixed("Drag", "snap to an edge or the grid"), Hint::Fixed("Esc", "cancel")]
    }
}

struct DragArc {
    arc: DoorArc,
    /// Unsnapped, and counted on past half a turn.
    degrees: f64,
}

impl<T> Gesture<T> for DragArc {
    fn label(&self) -> &'static str {
        "Set opening angle"
    }

    fn update(&mut self, _: &mut T, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let DoorArc { door, swing, reach, .. } = self.arc;
        let center = self.arc.center();
        let Some(towards) =
            on_turning_plane(pointer, self.arc.end(), swing.axis).map(|point| point - center)
        else {
            return Ok(());
        };
        self.degrees = wound_on(self.degrees, swing.axis, reach, towards);
        let step = angle_step(pointer, ANGLE_STEP);
        let degrees =
            ((self.degrees.abs() / step).round() * step).clamp(step, 360.0).copysign(self.degrees);
        editor.draft(|edit| edit::set_swing(edit, door, Swing { degrees, ..swing }))
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Hint::Fixed("Drag", "5° steps; past the leaf reverses"),
            Hint::Fixed("Ctrl", "1° steps"),
            Hint::Fixed("Esc", "cancel"),
        ]
    }
}
