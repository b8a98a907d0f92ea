//! Chooses the entity names worth showing in a view. The window paints them.

use glam::DVec3;
use jamb_document::assembly::Assembly;
use jamb_document::{ObjectId, links};
use jamb_geometry::{Aabb, Ray};
use jamb_render::{FaceMode, Projector};

use crate::label::Label;
use crate::materials::MaterialCache;
use crate::retained::Retained;
use crate::view_params::ViewParams;

const MAX_NAMES: usize = 40;
/// Bounds the line-of-sight tests in one frame.
const MAX_CANDIDATES: usize = 80;

/// A 2D view names entities once it is zoomed in this far.
const MAX_UNITS_PER_POINT: f64 = 1.5;

/// Adds the names of selected and nearby entities, nearest first, where they cover no other label.
pub(crate) fn add_names(
    labels: &mut Vec<Label>,
    retained: &Retained,
    materials: &MaterialCache,
    params: &ViewParams,
    projector: &Projector,
) {
    let camera = projector.camera();
    let reach = params.options.label_distance;
    if reach <= 0.0 {
        return;
    }
    let is_zoomed_in = projector.units_per_point(camera.eye) <= MAX_UNITS_PER_POINT;
    let mut candidates = Vec::new();
    let is_near = |bounds: Aabb| match projector.is_perspective() {
        true => bounds.grown(reach).contains_point(camera.eye),
        false => is_zoomed_in && projector.sees_box(bounds.center(), bounds.size() / 2.0),
    };
    for (id, visual) in retained.visuals_near(params, is_near) {
        let is_selected = retained.selected.contains(&id);
        // A door's leaf stands for its blocks and its hinge.
        let door = Assembly::of(&retained.document, &retained.game.profile, id);
        if !is_selected && door.is_some_and(|door| !door.leaves.contains(&id)) {
            continue;
        }
        let bounds = visual
            .bounds
            .transformed(&params.world_from_drawn((!visual.is_point).then_some(id), is_selected));
        let distance = match projector.is_perspective() {
            true => bounds.center().distance(camera.eye),
            false if is_zoomed_in => 0.0,
            false => f64::INFINITY,
        };
        let top = if projector.is_perspective() { DVec3::Z } else { camera.up };
        let place = bounds.center() + top * bounds.size() / 2.0;
        if (is_selected || distance < reach)
            && !visual.surrounds_eye(&params.view.camera)
            && projector.locate(place).is_some()
        {
            candidates.push((is_selected, distance, id, place, bounds));
        }
    }
    candidates.sort_by(|a, b| b.0.cmp(&a.0).then(a.1.total_cmp(&b.1)));

    let has_walls = projector.is_perspective() && params.options.faces != FaceMode::Wireframe;
    let limit = labels.len() + MAX_NAMES;
    for (is_selected, distance, id, place, bounds) in candidates.into_iter().take(MAX_CANDIDATES) {
        let entity = &retained.document[id];
        let text = match links::name(&retained.game, entity) {
            Some(name) => format!("{} ({name})", entity.class()),
            None => entity.class().to_owned(),
        };
        let opacity = if is_selected { 1.0 } else { (4.0 * (1.0 - distance / reach)).min(0.85) };
        let Some(label) =
            Label::above(projector, place, text, params.options.palette.text.faded(opacity as f32))
        else {
            continue;
        };
        let is_crowded = labels.len() >= limit || labels.iter().any(|other| other.overlaps(&label));
        if !is_crowded
            && (is_selected
                || !has_walls
                || !is_behind_wall(retained, materials, camera.eye, bounds))
        {
            labels.push(Label { entity: Some(id), ..label });
        }
    }
}

/// Whether a solid face of the world stands between the eye and the middle of a box.
fn is_behind_wall(
    retained: &Retained,
    materials: &MaterialCache,
    eye: DVec3,
    bounds: Aabb,
) -> bool {
    let Some(direction) = (bounds.center() - eye).try_normalize() else { return false };
    let ray = Ray { origin: eye, direction };
    let length = ray.hit_box(bounds).unwrap_or(0.0) - 1.0;
    let span = Aabb::new(eye, bounds.center());
    let crosses = |other: Aabb| {
        other.intersects(span) && ray.hit_box(other).is_some_and(|distance| distance < length)
    };
    let parts = retained
        .chunks
        .iter()
        .filter(|chunk| chunk.mover().is_none())
        .flat_map(|chunk| &chunk.parts);
    let near = parts.filter(|part| {
        part.mesh
            .as_ref()
            .map(|mesh| mesh.bounds())
            .is_some_and(|[min, max]| crosses(Aabb { min, max }))
    });
    near.flat_map(|part| &part.objects).any(|&object| {
        let ObjectId::Primitive(id) = object else { return false };
        let Some(brush) = retained.document[id].brush().filter(|brush| crosses(brush.bounds()))
        else {
            return false;
        };
        brush.hit(ray).is_some_and(|(distance, face)| {
            distance < length
                && materials.get(brush.faces()[face].surface.material).paint.blend.is_solid()
        })
    })
}
