//! Handles that scale a selected model: as a whole, or along one of its own axes.

use glam::{DMat3, DVec3};
use jamb_assets::ClassKeys;
use jamb_assets::profile::KeyMeaning;
use jamb_document::edit::{self, Outcome};
use jamb_document::models::PlacedModel;
use jamb_document::{EntityId, ObjectId};
use jamb_geometry::{Axis, Transform};
use jamb_view::camera::View;
use jamb_view::overlay::{Ink, Overlay, format_rounded};

use crate::core::Editor;
use crate::input::{GRAB_RADIUS, Pointer};
use crate::tool::{Gesture, Hint};

const SCALE_STEP: f64 = 0.05;
const FINE_SCALE_STEP: f64 = 0.01;
/// In points, from a handle to where it would stand at a scale of 0.
const LEAST_ARM: f64 = 32.0;

#[derive(Clone, Copy)]
pub(crate) struct ScaleHandle {
    entity: EntityId,
    origin: DVec3,
    position: DVec3,
    /// The model's own, as unit vectors.
    axes: DMat3,
    scale: DVec3,
    /// `None` scales all three.
    axis: Option<Axis>,
}

/// The only selected object, if it is a prop.
pub(crate) fn selected_model(editor: &Editor) -> Option<(EntityId, PlacedModel)> {
    let objects = editor.selection().objects();
    let (1, Some(&ObjectId::Entity(id))) = (objects.len(), objects.first()) else { return None };
    Some((id, PlacedModel::of_prop(editor.document(), editor.game(), id)?))
}

/// Only those that its class has a key for. Each stands on the side that is farther from the origin.
fn handles(editor: &Editor) -> Vec<ScaleHandle> {
    let Some((entity, model)) = selected_model(editor) else { return Vec::new() };
    let class = ClassKeys::new(editor.game(), editor.document()[entity].class());
    let has_key = |meaning| class.listed_keys().any(|key| class.meaning(key) == meaning);
    let scales_axes = has_key(KeyMeaning::AxisScales) || has_key(KeyMeaning::Scales);
    let bounds = model.own_bounds;
    let corner = DVec3::select((-bounds.min).cmpgt(bounds.max), bounds.min, bounds.max);
    let handle = |place, axis| ScaleHandle {
        entity,
        origin: model.world_from_model.translation,
        position: model.world_from_model.transform_point3(place),
        axes: model.world_from_model.matrix3 * DMat3::from_diagonal(model.scale.recip()),
        scale: model.scale,
        axis,
    };
    let mut handles = Vec::new();
    if scales_axes || has_key(KeyMeaning::Scale) {
        handles.push(handle(corner, None));
    }
    if scales_axes {
        for axis in Axis::ALL.into_iter().filter(|axis| corner[axis.index()] != 0.0) {
            let side = bounds.center() + (corner - bounds.center()) * axis.unit();
            handles.push(handle(side, Some(axis)));
        }
    }
    handles
}

/// Those with room in a view. On a model that looks small or thin there, they would be taken in
/// place of the model itself.
fn handles_in(editor: &Editor, view: &View) -> Vec<ScaleHandle> {
    let has_room = |handle: &ScaleHandle| {
        let ends = view.project(handle.position).zip(view.project(handle.foot()));
        ends.is_some_and(|(position, foot)| position.distance(foot) > LEAST_ARM)
    };
    handles(editor).into_iter().filter(has_room).collect()
}

pub(crate) fn under(editor: &Editor, pointer: &Pointer) -> Option<ScaleHandle> {
    let distance = |handle: &ScaleHandle| pointer.distance_to(handle.position);
    let near =
        handles_in(editor, &pointer.view).into_iter().filter(|it| distance(it) < GRAB_RADIUS);
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

pub(crate) fn draw(
    editor: &Editor,
    view: &View,
    hovered: Option<ScaleHandle>,
    overlay: &mut Overlay,
) {
    if let Some((_, model)) = selected_model(editor) {
        for ends in model.own_bounds.edges() {
            let ends = ends.map(|end| model.world_from_model.transform_point3(end));
            overlay.line(ends, Ink::Guide, 1.0);
        }
    }
    for handle in handles_in(editor, view) {
        overlay.handle(handle.position, handle.axis.map_or(Ink::Handle, Ink::Axis));
    }
    if let Some(handle) = hovered {
        overlay.handle(handle.position, Ink::Hovered);
        handle.read_out(editor, overlay);
    }
}

impl ScaleHandle {
    /// Where it would stand at a scale of 0.
    fn foot(&self) -> DVec3 {
        let arm = self.position - self.origin;
        self.position - self.axis.map_or(arm, |axis| arm.project_onto(self.axes * axis.unit()))
    }

    pub fn hints(&self) -> Vec<Hint> {
        let effect = if self.axis.is_some() { "stretch the model" } else { "scale the model" };
        vec![Hint::Fixed("Drag", effect), Hint::Fixed("Ctrl", "fine steps")]
    }

    /// Beside the handle as it now stands.
    fn read_out(&self, editor: &Editor, overlay: &mut Overlay) {
        let is_this = |it: &ScaleHandle| it.entity == self.entity && it.axis == self.axis;
        let Some(Self { position, scale, .. }) = handles(editor).into_iter().find(is_this) else {
            return;
        };
        let mut factors = Vec::from(scale.to_array().map(|factor| format_rounded(factor, 3)));
        if scale == DVec3::splat(scale.x) {
            factors.truncate(1);
        }
        overlay.label(position, format!("scale {}", factors.join(" ")), Ink::Handle);
    }
}

impl<T> Gesture<T> for ScaleHandle {
    fn label(&self) -> &'static str {
        "Scale model"
    }

    fn update(&mut self, _: &mut T, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let (outward, length) = (self.position - self.foot()).normalize_and_length();
        let Some(pulled) = pointer.ray().nearest_on_line(self.foot(), outward) else {
            return Ok(());
        };
        let step = if pointer.modifiers.ctrl { FINE_SCALE_STEP } else { SCALE_STEP };
        let old = self.scale[self.axis.map_or(0, Axis::index)].abs();
        let factor = (old * pulled / length / step).round().max(1.0) * step / old;
        let factors = DVec3::ONE + self.axis.map_or(DVec3::ONE, Axis::unit) * (factor - 1.0);
        let transform = match self.axis {
            None => Transform::scale(factors, self.origin),
            Some(_) => {
                let matrix = self.axes * DMat3::from_diagonal(factors) * self.axes.inverse();
                Transform::linear(matrix, self.origin)
            }
        };
        editor.draft(|edit| edit::transform(edit, &transform))
    }

    fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        self.read_out(editor, overlay);
    }

    fn hints(&self) -> Vec<Hint> {
        ScaleHandle::hints(self)
    }
}
