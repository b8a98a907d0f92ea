//! The events whose result depends on their arguments alone: maths and strings.

use super::{EventCall, FRAME_MS};
use crate::value::{Value, direction_angles, leading_number, rotation_from_angles};

pub(super) fn event(call: &EventCall<'_>) -> Option<Value> {
    let (number, vector, text) = (call.float(0), call.vector(0), call.text(0));
    // Negative counts become zero in the cast.
    let count = |index: usize| call.float(index) as usize;
    Some(match call.event.name.as_str() {
        "getFrameTime" => (FRAME_MS as f32 * 0.001).into(),
        // The game says so, though it runs 62.5 frames a second.
        "getTicsPerSecond" => 60.0.into(),
        "isClient" | "isMultiplayer" => false.into(),
        "sin" => number.to_radians().sin().into(),
        "cos" => number.to_radians().cos().into(),
        "asin" => number.clamp(-1.0, 1.0).asin().to_degrees().into(),
        "acos" => number.clamp(-1.0, 1.0).acos().to_degrees().into(),
        "sqrt" => number.max(0.0).sqrt().into(),
        "vecLength" => vector.length().into(),
        "vecNormalize" => vector.normalize_or_zero().into(),
        "DotProduct" => vector.dot(call.vector(1)).into(),
        "CrossProduct" => vector.cross(call.vector(1)).into(),
        "VecToAngles" => direction_angles(vector).into(),
        "angToForward" => rotation_from_angles(vector).x_axis.into(),
        "angToRight" => (-rotation_from_angles(vector).y_axis).into(),
        "angToUp" => rotation_from_angles(vector).z_axis.into(),
        "rotateVector" => (rotation_from_angles(call.vector(1)) * vector).into(),
        "strLength" => (text.len() as f32).into(),
        "strLeft" => slice(text, 0, count(1)),
        "strRight" => slice(text, text.len().saturating_sub(count(1)), text.len()),
        "strSkip" => slice(text, count(1), text.len()),
        "strMid" => slice(text, count(1), count(2)),
        "strToFloat" => leading_number(text).into(),
        _ => return None,
    })
}

/// Counts bytes, as the game does, but never splits a character.
fn slice(text: &str, start: usize, length: usize) -> Value {
    text[text.floor_char_boundary(start)..text.floor_char_boundary(start.saturating_add(length))]
        .into()
}
