//! Which way a door or a button slides, written in each game's own keys.

use glam::DVec3;
use jamb_assets::profile::{AngleKeys, AngleSpelling, MoverClass, MoverKind};
use jamb_assets::{ClassKeys, Game};
use jamb_geometry::tolerance::tidy_point;

use super::{Edit, Outcome};
use crate::objects::{self, body};
use crate::orientation::{Body, DOWN, Orientation, SAME_AIM, UP, degrees, yaw_of};
use crate::{Document, EntityId, Shape, format_number};

/// How much of a new sliding door still shows when it is open.
pub const USUAL_LIP: f64 = 8.0;

fn sliding_class<'a>(document: &Document, game: &'a Game, id: EntityId) -> Option<&'a MoverClass> {
    let class = game.profile.mover(document[id].class())?;
    let can_be_aimed = class.angle_keys == AngleKeys::Direction || class.slide_key.is_some();
    let slides = matches!(class.kind, MoverKind::SlidingDoor | MoverKind::Button);
    (slides && can_be_aimed).then_some(class)
}

/// A unit vector. `None` for an entity whose keys give no slide.
pub fn slide_direction(document: &Document, game: &Game, id: EntityId) -> Option<DVec3> {
    let entity = &document[id];
    match &sliding_class(document, game, id)?.slide_key {
        Some(key) => entity.vector(key)?.try_normalize(),
        None => Orientation::of(game, entity, Body::of(document, game, id)).forward(entity),
    }
}

/// The lip stays, so the distance follows the body's size in the new direction.
pub fn set_slide_direction(edit: &mut Edit<'_>, id: EntityId, direction: DVec3) -> Outcome {
    let class = sliding_class(&edit.document, edit.game, id).ok_or("this entity does not slide")?;
    let direction = direction.try_normalize().ok_or("a direction cannot be 0 0 0")?;
    if let Some(key) = &class.slide_key {
        let stated = edit.document[id].vector(key).unwrap_or_default();
        let is_in_line = stated != DVec3::ZERO && stated.cross(direction).length() < SAME_AIM;
        let length = length_along(edit, id, direction);
        let distance =
            if is_in_line { stated.length() } else { length - USUAL_LIP.min(length / 2.0) };
        let slide = tidy_point((direction * distance * 1e3).round() / 1e3);
        return Ok(edit.document.update_entity(id, |entity| entity.set_vector(key, slide))?);
    }
    let pitch = degrees((-direction.z).atan2(direction.truncate().length()));
    let (yaw, one_number) = match pitch {
        -90.0 => (0.0, Some(UP)),
        90.0 => (0.0, Some(DOWN)),
        0.0 => (yaw_of(direction), Some(yaw_of(direction))),
        _ => (yaw_of(direction), None),
    };
    let spelling = ClassKeys::new(edit.game, edit.document[id].class()).spelling();
    edit.document.update_entity(id, |entity| -> Outcome {
        match (&class.direction_key, one_number) {
            (Some(key), Some(number)) => {
                // Beside this key, an `angle` that gave the direction would turn the door.
                if entity.get(key).is_none() {
                    entity.remove("angle");
                }
                entity.set(key, &format_number(number))?;
            }
            (Some(_), None) => return Err("this game slides a door only level, up or down".into()),
            (None, Some(number)) if spelling != AngleSpelling::AngleSetsYaw => {
                entity.remove("angles");
                entity.set("angle", &format_number(number))?;
            }
            (None, _) => {
                entity.remove("angle");
                entity.set_vector("angles", DVec3::new(pitch, yaw, 0.0))?;
            }
        }
        Ok(())
    })
}

fn length_along(edit: &Edit<'_>, id: EntityId, direction: DVec3) -> f64 {
    let model = objects::model_hull(&edit.document, edit.game, id).map(Shape::from);
    let parts = body(&edit.document, edit.game, id);
    let shapes = parts.iter().map(|&part| edit.document[part].shape()).chain(&model);
    let along: Vec<_> = shapes.flat_map(Shape::corners).map(|it| it.dot(direction)).collect();
    let lowest = along.iter().copied().reduce(f64::min).unwrap_or_default();
    along.iter().fold(0.0, |length, it| f64::max(length, it - lowest))
}
