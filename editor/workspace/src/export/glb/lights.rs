//! Light entities as `KHR_lights_punctual` lights.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{DAffine3, DQuat, DVec3, Vec3};
use jamb_assets::Game;
use jamb_document::{Document, EntityId};
use jamb_light::{Lamp, LampShape, LightError};
use serde_json::{Value, json};

use super::space::Space;

/// What makes a white surface white in Blender, and nearly so at Bevy's default exposure.
const PLAIN_LUX: f32 = 683.0 * PI;

pub(super) struct Light {
    /// `drawn_from_node`.
    pub frame: DAffine3,
    pub description: Value,
}

pub(super) fn all(
    document: &Document,
    game: &Game,
    space: Space,
) -> Result<Vec<(EntityId, Light)>, LightError> {
    let lamps = jamb_light::lamps(document, game)?.into_iter();
    Ok(lamps.map(|lamp| (lamp.entity, describe(&lamp, document, space))).collect())
}

fn describe(lamp: &Lamp, document: &Document, space: Space) -> Light {
    let metres = |units: f32| units / space.units_per_metre as f32;
    let (origin, aim, mut description) = match lamp.shape {
        LampShape::Sun { direction, strength } => {
            let sun = json!({ "type": "directional", "intensity": strength * PLAIN_LUX });
            (document[lamp.entity].origin(), Some(direction), sun)
        }
        LampShape::Point { origin, plain_distance, reach, cone } => {
            let candela = PLAIN_LUX * metres(plain_distance).powi(2);
            let mut point =
                json!({ "type": "point", "intensity": candela, "range": metres(reach) });
            if let Some((_, [inner, outer])) = cone {
                // glTF wants the inner angle to be the smaller, and the outer one at most a right angle.
                let outer = outer.clamp(0.01, FRAC_PI_2 - 1e-4);
                let inner = inner.clamp(0.0, outer * 0.99);
                point["type"] = "spot".into();
                point["spot"] = json!({ "innerConeAngle": inner, "outerConeAngle": outer });
            }
            (origin.as_dvec3(), cone.map(|(axis, _)| axis), point)
        }
    };
    description["color"] = json!(lamp.colour.map(linear).to_array());
    // A light shines along glTF's -Z, which is the map's +Y.
    let aim = aim.and_then(Vec3::try_normalize).map_or(DVec3::Y, |aim| aim.as_dvec3().normalize());
    let turn = DQuat::from_rotation_arc(DVec3::Y, aim);
    Light { frame: DAffine3::from_rotation_translation(turn, origin), description }
}

/// The games multiply stored bytes by the colour, and glTF multiplies linear light.
fn linear(channel: f32) -> f32 {
    channel.clamp(0.0, 1.0).powf(2.2)
}
