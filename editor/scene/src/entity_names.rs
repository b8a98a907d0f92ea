//! Chooses the entity names worth showing in a view. The window paints them.

use glam::DVec3;
use jamb_document::assembly::Assembly;
use jamb_document::{EntityId, ObjectId, links};
use jamb_geometry::{Aabb, Ray};
use jamb_render::{FaceMode, Projector};

use crate::label::Label;
use crate::materials::MaterialCache;
use crate::retained::Retained;
use crate::view_params::ViewParams;

const MAX_NAMES: usize = 40;
/// These two bound the work of one frame.
const MAX_CANDIDATES: usize = 600;
const MAX_SIGHT_TESTS: usize = 120;

/// A 2D view names entities as if each unit to a point took the eye this share of the reach away.
const REMOTENESS_PER_UNIT: f64 = 1.0 / 3.0;
/// The share of the reach within which unnamed lights and models are labelled, since they are many
/// and plain to see.
const REACH_OF_SCENERY: f64 = 0.4;
/// In points: the room that a label wants around it at the end of the reach.
const FARTHEST_CLEARANCE: f64 = 36.0;

struct Candidate {
    id: EntityId,
    is_selected: bool,
    /// From 0 at the eye to 1 where it is no longer labelled.
    remoteness: f64,
    /// In points from the middle of the view, which decides between equally remote ones.
    off_centre: f64,
    place: DVec3,
    bounds: Aabb,
}

/// Adds the names of selected and nearby entities, nearest first, where they cover no other label.
/// Farther ones want more room, so they thin out.
pub(crate) fn add_names(
    labels: &mut Vec<Label>,
    retained: &Retained,
    materials: &MaterialCache,
    params: &ViewParams,
    projector: &Projector,
) {
    if params.options.label_distance <= 0.0 {
        return;
    }
    let eye = projector.camera().eye;
    let has_walls = projector.is_perspective() && params.options.faces != FaceMode::Wireframe;
    let limit = labels.len() + MAX_NAMES;
    let mut sight_tests = 0;
    for candidate in candidates(retained, params, projector) {
        let Candidate { id, is_selected, remoteness, place, bounds, .. } = candidate;
        if labels.len() >= limit || sight_tests >= MAX_SIGHT_TESTS {
            break;
        }
        let entity = &retained.document[id];
        let text = match links::name(&retained.game, entity) {
            Some(name) if name.starts_with(entity.class()) => name.to_owned(),
            Some(name) => format!("{} ({name})", entity.class()),
            None => entity.class().to_owned(),
        };
        let opacity = if is_selected { 1.0 } else { (5.0 * (1.0 - remoteness)).min(0.85) };
        let colour = params.options.palette.text.faded(opacity as f32);
        let Some(label) = Label::above(projector, place, text, colour) else { continue };
        let clearance = if is_selected { 0.0 } else { FARTHEST_CLEARANCE * remoteness };
        if labels.iter().any(|other| other.is_within(clearance, &label)) {
            continue;
        }
        let may_be_hidden = has_walls && !is_selected;
        sight_tests += usize::from(may_be_hidden);
        if !may_be_hidden || !is_behind_wall(retained, materials, eye, bounds) {
            labels.push(Label { entity: Some(id), ..label });
        }
    }
}

/// In the order that they get room.
fn candidates(retained: &Retained, params: &ViewParams, projector: &Projector) -> Vec<Candidate> {
    let camera = projector.camera();
    let reach = params.options.label_distance;
    let remoteness_in_2d = projector.units_per_point(camera.eye) * REMOTENESS_PER_UNIT;
    let is_near = |bounds: Aabb| {
        let is_in_reach = match projector.is_perspective() {
            true => bounds.grown(reach).contains_point(camera.eye),
            false => remoteness_in_2d < 1.0,
        };
        is_in_reach && projector.sees_box(bounds.center(), bounds.size() / 2.0)
    };
    let mut candidates = Vec::new();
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
        let (mut remoteness, top) = match projector.is_perspective() {
            true => (bounds.center().distance(camera.eye) / reach, DVec3::Z),
            false => (remoteness_in_2d, camera.up),
        };
        let entity = &retained.document[id];
        let is_scenery = entity.is_light() || (visual.is_point && entity.get("model").is_some());
        // id Tech 4 names every entity, after its class.
        let name = links::name(&retained.game, entity);
        if is_scenery && name.is_none_or(|name| name.starts_with(entity.class())) {
            remoteness /= REACH_OF_SCENERY;
        }
        let place = bounds.center() + top * bounds.size() / 2.0;
        if (is_selected || remoteness < 1.0)
            && !visual.surrounds_eye(&params.view.camera)
            && let Some(point) = projector.locate(place)
        {
            let off_centre = point.distance(params.view.size / 2.0);
            candidates.push(Candidate { id, is_selected, remoteness, off_centre, place, bounds });
        }
    }
    candidates.sort_by(|a, b| {
        let by_selection = b.is_selected.cmp(&a.is_selected);
        by_selection
            .then(a.remoteness.total_cmp(&b.remoteness))
            .then(a.off_centre.total_cmp(&b.off_centre))
    });
    candidates.truncate(MAX_CANDIDATES);
    candidates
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
            let surface = brush.faces()[face].surface;
            distance < length
                && materials.get(surface.material).paint.blend.is_solid()
                && !retained.filters.hide_surface(&retained.game, surface.into())
        })
    })
}
