//! Chooses the entity names worth showing in a view. The window paints them.

use glam::{DVec2, DVec3};
use jamb_document::{EntityId, ObjectId, links};
use jamb_geometry::{Aabb, Ray};
use jamb_render::{Colour, FaceMode, Projector};

use crate::Shot;
use crate::retained::Retained;

const MAX_NAMES: usize = 40;
/// Bounds the line-of-sight tests in one frame.
const MAX_CANDIDATES: usize = 80;
/// Roughly the room that a character takes, in points.
const CHARACTER_SIZE: DVec2 = DVec2::new(6.5, 18.0);
/// A 2D view names entities once it is zoomed in this far.
const MAX_UNITS_PER_POINT: f64 = 1.5;

/// Text to paint over a view.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The middle of the text, in points from the view's top left corner.
    pub position: DVec2,
    pub text: String,
    /// Fades with distance.
    pub colour: Colour,
    /// The entity that it names, unless it is a read-out.
    pub entity: Option<EntityId>,
}

impl Label {
    /// A read-out just above a place in the world, if that is in view.
    pub(crate) fn above(
        projector: &Projector,
        place: DVec3,
        text: String,
        colour: Colour,
    ) -> Option<Self> {
        let position = projector.locate(place)? - DVec2::Y * CHARACTER_SIZE.y * 0.8;
        Some(Self { position, text, colour, entity: None })
    }

    fn overlaps(&self, other: &Self) -> bool {
        let characters = (self.text.chars().count() + other.text.chars().count()) as f64 / 2.0;
        (self.position - other.position)
            .abs()
            .cmplt(CHARACTER_SIZE * DVec2::new(characters + 1.0, 1.0))
            .all()
    }
}

/// Adds the names of selected and nearby entities, nearest first, where they cover no other label.
pub(crate) fn add_names(
    labels: &mut Vec<Label>,
    retained: &Retained,
    shot: &Shot,
    projector: &Projector,
) {
    let (camera, reach) = (projector.camera(), shot.options.label_distance);
    let is_zoomed_in = projector.units_per_point(camera.eye) <= MAX_UNITS_PER_POINT;
    let mut candidates = Vec::new();
    let is_near = |bounds: Aabb| match projector.is_perspective() {
        true => bounds.grown(reach).contains_point(camera.eye),
        false => is_zoomed_in && projector.sees_box(bounds.center(), bounds.size() / 2.0),
    };
    for (id, figure) in retained.figures_near(shot, is_near).filter(|_| reach > 0.0) {
        let is_selected = retained.selected.contains(&id);
        let bounds = figure.bounds.transformed(
            &shot.world_from_drawn(Some(id).filter(|_| !figure.is_point), is_selected),
        );
        let distance = match projector.is_perspective() {
            true => bounds.center().distance(camera.eye),
            false if is_zoomed_in => 0.0,
            false => f64::INFINITY,
        };
        let top = if projector.is_perspective() { DVec3::Z } else { camera.up };
        let place = bounds.center() + top * bounds.size() / 2.0;
        if (is_selected || distance < reach)
            && !figure.surrounds_eye(&shot.view.camera)
            && projector.locate(place).is_some()
        {
            candidates.push((is_selected, distance, id, place, bounds));
        }
    }
    candidates.sort_by(|a, b| b.0.cmp(&a.0).then(a.1.total_cmp(&b.1)));

    let has_walls = projector.is_perspective() && shot.options.faces != FaceMode::Wireframe;
    let limit = labels.len() + MAX_NAMES;
    for (is_selected, distance, id, place, bounds) in candidates.into_iter().take(MAX_CANDIDATES) {
        let entity = &retained.document[id];
        let text = match links::name(&retained.game, entity) {
            Some(name) => format!("{} ({name})", entity.class()),
            None => entity.class().to_owned(),
        };
        let opacity = if is_selected { 1.0 } else { (4.0 * (1.0 - distance / reach)).min(0.85) };
        let Some(label) =
            Label::above(projector, place, text, shot.options.palette.text.faded(opacity as f32))
        else {
            continue;
        };
        let is_crowded = labels.len() >= limit || labels.iter().any(|other| other.overlaps(&label));
        if !is_crowded
            && (is_selected || !has_walls || !is_behind_wall(retained, camera.eye, bounds))
        {
            labels.push(Label { entity: Some(id), ..label });
        }
    }
}

/// Whether a solid face of the world stands between the eye and the middle of a box.
fn is_behind_wall(retained: &Retained, eye: DVec3, bounds: Aabb) -> bool {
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
                && retained.paints.look(brush.faces()[face].surface.material).paint.blend.is_solid()
        })
    })
}
