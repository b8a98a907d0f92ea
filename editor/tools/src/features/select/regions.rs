//! Selecting by place: with a marquee, or with a brush that is used up.

use std::collections::BTreeSet;

use glam::DVec3;
use jamb_document::edit::{self, Outcome};
use jamb_document::{ObjectId, Selection, Shape, objects};
use jamb_geometry::tolerance::{SAME_VERTEX, THINNEST_PIECE, UNBOUNDED};
use jamb_geometry::{Aabb, Axis, Brush, Plane, hull, polygon};

use crate::command::{FeatureCommand, ToolCommand, tool_command};
use crate::core::Editor;
use crate::input::Pointer;
use crate::tool::handles::{Lasso, Rectangle};
use crate::tool::selection::{has_primitives, select_clicked, select_or_extend, selected_brushes};
use crate::tool::{Gesture, Hint, Tool};

/// Selects with the selected brushes, and removes those.
#[derive(Clone, Copy, Debug)]
pub enum RegionAction {
    Touching,
    Inside,
    /// Inside, at any depth of a 2D view or at any height.
    Tall,
}

type Command = FeatureCommand<RegionAction>;

pub(crate) const TOOL: ToolCommand = tool_command!(Marquee, "tool marquee", "Marquee tool")
    .help("Selects what lies inside a dragged rectangle.")
    .keys(&["L"]);

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("select touching", "Select touching", |_| Ok(RegionAction::Touching))
        .help("Selects what the selected brushes touch, and removes those brushes.")
        .menu("Select")
        .keys(&["Ctrl+T"])
        .enabled_when(has_primitives),
    Command::new("select inside", "Select inside", |_| Ok(RegionAction::Inside))
        .help("Selects what lies wholly inside the selected brushes, and removes those brushes.")
        .menu("Select")
        .keys(&["Ctrl+E"])
        .enabled_when(has_primitives),
    Command::new("select tall", "Select inside, at any depth", |_| Ok(RegionAction::Tall))
        .help("Like Select inside, but at any depth of a 2D view, or at any height.")
        .menu("Select")
        .keys(&["Ctrl+Shift+E"])
        .enabled_when(has_primitives),
];

impl RegionAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Touching => select_by_brushes(editor, Test::Touching, None),
            Self::Inside => select_by_brushes(editor, Test::Inside, None),
            Self::Tall => {
                let axis = editor.view().camera.flat_axis().unwrap_or(Axis::Z);
                select_by_brushes(editor, Test::Inside, Some(axis))
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Test {
    Inside,
    Touching,
}

/// The space behind some planes.
struct Region {
    planes: Vec<Plane>,
    /// A point of it, which finds a brush that has swallowed it whole.
    sample: Option<DVec3>,
    /// `None` when it has no end.
    bounds: Option<Aabb>,
}

impl Region {
    fn of_brush(brush: &Brush, test: Test) -> Self {
        let margin = if test == Test::Inside { SAME_VERTEX } else { THINNEST_PIECE };
        let grown = |plane: Plane| Plane { distance: plane.distance + margin, ..plane };
        let planes = brush.visible_faces().map(|(_, face)| grown(face.plane())).collect();
        Self {
            planes,
            sample: Some(brush.vertices()[0]),
            bounds: Some(brush.bounds().grown(2.0 * margin)),
        }
    }

    fn behind(area: &Rectangle) -> Self {
        let rays = area.corners().map(|corner| area.view.ray(corner));
        let sides = (0..4).filter_map(|side| {
            let ray = rays[side];
            let next = rays[(side + 1) % 4];
            Plane::from_points([ray.origin, ray.at(1024.0), next.at(1024.0)])
        });
        Self { planes: sides.collect(), sample: None, bounds: None }
    }

    fn holds(&self, point: DVec3) -> bool {
        self.planes.iter().all(|plane| plane.distance_to(point) <= 0.0)
    }

    fn cuts(&self, corners: Vec<DVec3>) -> bool {
        !polygon::clipped(corners, &self.planes).is_empty()
    }

    fn takes(&self, editor: &Editor, id: ObjectId, test: Test) -> bool {
        let Some(bounds) = objects::bounds(editor.document(), editor.game(), id) else {
            return false;
        };
        let is_clear_of =
            |plane: &Plane| bounds.corners().iter().all(|&it| plane.distance_to(it) > 0.0);
        if self.planes.iter().any(is_clear_of) {
            return false;
        }
        let (polygons, brush) = outline(editor, id, bounds);
        let swallows =
            |it| brush.map_or(bounds.contains_point(it), |brush| brush.contains_point(it));
        let is_patch = brush.is_none() && matches!(id, ObjectId::Primitive(_));
        match test {
            Test::Inside => polygons.iter().flatten().all(|&corner| self.holds(corner)),
            Test::Touching => {
                (!is_patch && self.sample.is_some_and(swallows))
                    || polygons.into_iter().any(|corners| self.cuts(corners))
            }
        }
    }
}

/// An object's surface as polygons, and the object itself if it is a brush.
fn outline(editor: &Editor, id: ObjectId, bounds: Aabb) -> (Vec<Vec<DVec3>>, Option<&Brush>) {
    let shape = match id {
        ObjectId::Primitive(id) => Some(editor.document()[id].shape()),
        ObjectId::Entity(_) => None,
    };
    match shape {
        Some(Shape::Brush(brush)) => (
            brush.visible_faces().map(|(it, _)| brush.corners(it).collect()).collect(),
            Some(brush),
        ),
        Some(Shape::Patch(patch)) => {
            let mesh = patch.mesh();
            let triangles =
                mesh.triangles().map(|it| it.map(|it| mesh.vertices[it].position).into());
            (triangles.collect(), None)
        }
        _ => {
            const SIDES: [[usize; 4]; 6] = [
                [0, 1, 3, 2],
                [4, 5, 7, 6],
                [0, 1, 5, 4],
                [2, 3, 7, 6],
                [0, 2, 6, 4],
                [1, 3, 7, 5],
            ];
            (SIDES.map(|side| side.map(|corner| bounds.corners()[corner]).into()).into(), None)
        }
    }
}

/// A closed group is inside only when all of it is.
fn found_in(editor: &mut Editor, regions: &[Region], test: Test) -> Selection {
    let mut taken = BTreeSet::new();
    for region in regions {
        let candidates = match region.bounds {
            Some(bounds) => editor.index().near(bounds),
            None => editor.all_objects(),
        };
        for id in candidates {
            if !taken.contains(&id) && region.takes(editor, id, test) {
                taken.insert(id);
            }
        }
    }
    let found = editor.selectable(taken.iter().copied().collect());
    if test == Test::Touching {
        return found;
    }
    let left = found.objects().difference(&taken);
    let partial: BTreeSet<_> = left.filter_map(|&id| editor.closed_group_of(id)).collect();
    let is_whole =
        |&id: &ObjectId| editor.closed_group_of(id).is_none_or(|it| !partial.contains(&it));
    Selection::of(found.objects().iter().copied().filter(is_whole))
}

fn select_by_brushes(editor: &mut Editor, test: Test, through: Option<Axis>) -> Outcome {
    let mut regions = Vec::new();
    for (_, brush) in selected_brushes(editor) {
        let tall = through.map(|axis| {
            let flat = brush.vertices().iter().map(|it| it.reject_from_normalized(axis.unit()));
            let ends =
                flat.flat_map(|it| [-0.5, 0.5].map(|end| it + axis.unit() * UNBOUNDED * end));
            hull::around(&ends.collect::<Vec<_>>(), &[], |_| brush.faces()[0].surface)
        });
        regions.push(Region::of_brush(tall.transpose()?.as_ref().unwrap_or(brush), test));
    }
    let found = found_in(editor, &regions, test);
    editor.edit("Select with a brush", |edit| {
        edit.selection = Selection::of(edit.selected_brushes()?.into_iter().map(|(id, _)| id));
        edit::delete(edit)?;
        edit.selection = found;
        Ok(())
    })
}

fn select_in(editor: &mut Editor, area: &Rectangle, test: Test, extends: bool) {
    let area = Rectangle { max: area.max.max(area.min + 1.0), ..*area };
    let found = found_in(editor, &[Region::behind(&area)], test);
    select_or_extend(editor, editor.as_clicked(found), extends);
}

/// Adds what a rectangle touches, from outside the marquee tool.
pub(super) fn add_touching<T>(pointer: &Pointer) -> Lasso<T> {
    Lasso::new(pointer, &[], |_, editor, area| select_in(editor, area, Test::Touching, true))
}

#[derive(Default)]
pub struct MarqueeTool;

impl Tool for MarqueeTool {
    fn click(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        select_clicked(editor, pointer);
        Ok(())
    }

    fn drag(&mut self, _: &mut Editor, pointer: &Pointer) -> Option<Box<dyn Gesture<Self>>> {
        const HINTS: &[Hint] =
            &[Hint::Fixed("Shift", "take what it touches"), Hint::Fixed("Ctrl", "add")];
        Some(Box::new(Lasso::new(pointer, HINTS, |_, editor, area| {
            let test = if area.modifiers.shift { Test::Touching } else { Test::Inside };
            select_in(editor, area, test, area.modifiers.ctrl);
        })))
    }

    fn hints(&self, _: &Editor) -> Vec<Hint> {
        vec![
            Hint::Fixed("Drag", "select what is inside"),
            Hint::Fixed("Shift+drag", "what it touches"),
            Hint::Fixed("Ctrl", "add"),
            Hint::Fixed("Esc", "leave the tool"),
        ]
    }
}
