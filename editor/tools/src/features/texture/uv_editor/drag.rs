//! One drag in the UV editor: from the pointer's place to an adjustment, with snapping.

use glam::DVec2;
use jamb_document::edit::{self, Outcome};
use jamb_geometry::Adjustment;
use jamb_geometry::tolerance::SAME_TEXELS;

use super::layout::UvLayout;
use crate::core::Editor;
use crate::features::texture::align;
use crate::input::Modifiers;

/// In degrees: a turn that ends this near an edge's direction takes it exactly.
const EDGE_PULL: f64 = 2.0;
const COARSE_TURN: f64 = 15.0;
/// Scales and shears that snap to nothing are rounded to this, to keep the file's numbers short.
const FINEST_FACTOR: f64 = 0.01;

/// What a drag would take hold of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Texture,
    Pivot,
    Ring,
    /// The border between two repeats, where coordinate `axis` is `repeat`.
    TileLine {
        axis: usize,
        repeat: f64,
        shears: bool,
    },
    /// A patch's, by index.
    ControlPoint(usize),
}

pub(crate) struct Drag {
    pub grip: Grip,
    /// As it was when the drag began.
    pub layout: UvLayout,
    /// Of the draft that is showing.
    pub label: Option<&'static str>,
    start: DVec2,
    pivot: DVec2,
}

impl Drag {
    pub fn new(grip: Grip, start: DVec2, pivot: DVec2, layout: UvLayout) -> Self {
        let lever = |axis: usize, repeat: f64| {
            repeat * layout.texture_size[axis] - layout.texels.transform_point2(pivot)[axis]
        };
        // Nothing can be scaled by a line that runs through the pivot.
        let grip = match grip {
            Grip::TileLine { axis, repeat, shears: false }
                if lever(axis, repeat).abs() < SAME_TEXELS =>
            {
                Grip::Texture
            }
            grip => grip,
        };
        Self { grip, layout, label: None, start, pivot }
    }

    /// `place` and `reach`, within which things snap, are in the layout's units. Returns a
    /// read-out.
    pub fn update(
        &mut self,
        editor: &mut Editor,
        place: DVec2,
        reach: f64,
        modifiers: Modifiers,
    ) -> Outcome<String> {
        let about = self.layout.world_point(self.pivot);
        let (adjustment, read_out) = match self.grip {
            Grip::ControlPoint(index) => return self.move_point(editor, index, place, reach),
            Grip::Texture | Grip::Pivot => {
                let texels = self.shift(place, reach, modifiers.shift);
                (Adjustment::Shift(texels), format!("{:.0}, {:.0}", texels.x, texels.y))
            }
            Grip::Ring => {
                let degrees = self.turn(editor, place, modifiers.shift);
                (Adjustment::Rotate { degrees, about }, format!("{degrees:.1}°"))
            }
            Grip::TileLine { axis, repeat, shears: false } => {
                let factor = self.stretch(axis, repeat, place, reach);
                let mut factors = DVec2::splat(if modifiers.shift { factor } else { 1.0 });
                factors[axis] = factor;
                (Adjustment::Scale { factors, about }, format!("× {factor:.2}"))
            }
            Grip::TileLine { axis, repeat, shears: true } => {
                let at = self.texels(self.layout.snapped(place, reach));
                let lever = (at - self.texels(self.pivot))[1 - axis];
                let factor = (repeat * self.layout.texture_size[axis] - at[axis]) / lever;
                (
                    Adjustment::Shear { factors: DVec2::AXES[axis] * factor, about },
                    format!("{factor:.2}"),
                )
            }
        };
        editor.draft(|edit| edit::adjust_textures(edit, adjustment))?;
        self.label = Some(align::label(adjustment));
        Ok(read_out)
    }

    fn texels(&self, place: DVec2) -> DVec2 {
        self.layout.texels.transform_point2(place)
    }

    /// The nearest of `targets` to `value` on one of the texture's axes, if it is within `reach`.
    fn pull(
        &self,
        axis: usize,
        value: f64,
        reach: f64,
        targets: impl Iterator<Item = f64>,
    ) -> Option<f64> {
        let reach = reach * self.layout.texels.matrix2.row(axis).length();
        let near = targets.filter(|target| (target - value).abs() < reach);
        near.min_by(|a, b| (a - value).abs().total_cmp(&(b - value).abs()))
    }

    /// Whole texels, or whatever puts a tile's border on a corner.
    fn shift(&self, place: DVec2, reach: f64, is_locked: bool) -> DVec2 {
        let pulled = self.texels(place) - self.texels(self.start);
        let moved = if self.layout.is_patch() { -pulled } else { pulled };
        DVec2::from([0, 1].map(|axis| {
            if is_locked && axis != moved.abs().max_position() {
                return 0.0;
            }
            let size = self.layout.texture_size[axis];
            let onto_corners = self.layout.points.iter().map(|&corner| {
                let texel = self.texels(corner)[axis];
                texel - ((texel - moved[axis]) / size).round() * size
            });
            self.pull(axis, moved[axis], reach, onto_corners).unwrap_or(moved[axis].round()) + 0.0
        }))
    }

    fn stretch(&self, axis: usize, repeat: f64, place: DVec2, reach: f64) -> f64 {
        let pivot = self.texels(self.pivot)[axis];
        let at = self.texels(place)[axis];
        let factor = |to: f64| (to - pivot) / (repeat * self.layout.texture_size[axis] - pivot);
        let corners = self.layout.points.iter().map(|&corner| self.texels(corner)[axis]);
        let free = (factor(at) / FINEST_FACTOR).round() * FINEST_FACTOR;
        self.pull(axis, at, reach, corners).map_or(free, factor).max(FINEST_FACTOR)
    }

    /// Whole degrees, or whatever lines the texture up with an edge.
    fn turn(&self, editor: &Editor, place: DVec2, is_coarse: bool) -> f64 {
        let anticlockwise =
            |from: DVec2, to: DVec2| -from.perp_dot(to).atan2(from.dot(to)).to_degrees();
        let dragged = anticlockwise(self.start - self.pivot, place - self.pivot);
        let down = self.layout.texels.matrix2.row(1);
        let mut along_edges = self.layout.edges.iter().map(|&[from, to]| {
            let edge = self.layout.points[to] - self.layout.points[from];
            let exact = if self.layout.is_patch() {
                anticlockwise(edge, down)
            } else {
                anticlockwise(down, edge)
            };
            exact + ((dragged - exact) / 90.0).round() * 90.0
        });
        let degrees = if is_coarse {
            (dragged / COARSE_TURN).round() * COARSE_TURN
        } else {
            along_edges.find(|it| (it - dragged).abs() < EDGE_PULL).unwrap_or(dragged.round())
        };
        let frame = self.layout.id.texture_frame(editor.document(), editor.game());
        let turns_against = self.layout.is_patch() && frame.is_some_and(|it| !it.is_mirrored);
        if turns_against { -degrees + 0.0 } else { degrees + 0.0 }
    }

    /// Control points with the same coordinates move together.
    fn move_point(
        &mut self,
        editor: &mut Editor,
        index: usize,
        place: DVec2,
        reach: f64,
    ) -> Outcome<String> {
        let size = self.layout.texture_size;
        let grabbed = self.layout.points[index];
        let to = grabbed + place - self.start;
        let to = DVec2::from([0, 1].map(|axis| {
            let border = (to[axis] / size[axis]).round() * size[axis];
            let targets = self.layout.points.iter().map(|point| point[axis]).chain([border]);
            self.pull(axis, to[axis], reach, targets).unwrap_or(to[axis].round())
        }));
        editor.draft(|edit| {
            edit::update_patch(edit, self.layout.id.primitive(), |patch| {
                let mut patch = patch.clone();
                let points = patch.points_mut().iter_mut().zip(&self.layout.points);
                points
                    .filter(|&(_, &at)| at == grabbed)
                    .for_each(|(point, _)| point.uv = to / size);
                Ok(patch)
            })
        })?;
        self.label = Some("Move texture point");
        Ok(format!("{:.0}, {:.0}", to.x, to.y))
    }
}
