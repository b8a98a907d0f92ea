//! Run-time values, and the game's ways of turning them into text, time and angles.

use std::sync::Arc;

use glam::{Mat3, Vec3};

/// The game's strings are fixed buffers; what does not fit is dropped.
pub(crate) const MAX_TEXT_BYTES: usize = 127;

/// An entity, as the [`Host`](crate::Host) numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityNumber(pub u32);

/// Booleans are the floats 0 and 1. Read as another type, a value is that type's zero, so
/// [`Value::ZERO`] starts every variable and answers every event that does nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Float(f32),
    Vector(Vec3),
    Text(Arc<str>),
    Entity(EntityNumber),
}

impl Value {
    pub const ZERO: Self = Self::Float(0.0);

    pub fn float(&self) -> f32 {
        if let Self::Float(number) = self { *number } else { 0.0 }
    }

    pub fn vector(&self) -> Vec3 {
        if let Self::Vector(vector) = self { *vector } else { Vec3::ZERO }
    }

    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub fn entity(&self) -> Option<EntityNumber> {
        if let Self::Entity(entity) = self { Some(*entity) } else { None }
    }

    /// What `if` and the loops test: the first 32 bits, whatever the type.
    pub(crate) fn passes_test(&self) -> bool {
        match self {
            Self::Float(number) => number.to_bits() != 0,
            Self::Vector(vector) => vector.x.to_bits() != 0,
            Self::Text(text) => !text.is_empty(),
            Self::Entity(_) => true,
        }
    }

    /// The whole value, or one member of a vector.
    pub(crate) fn part(&self, component: Option<u8>) -> Self {
        component.map_or_else(|| self.clone(), |axis| Self::Float(self.vector()[usize::from(axis)]))
    }

    pub(crate) fn set_part(&mut self, component: Option<u8>, value: Self) {
        *self = match component {
            None => value,
            Some(axis) => {
                let mut vector = self.vector();
                vector[usize::from(axis)] = value.float();
                Self::Vector(vector)
            }
        };
    }

    /// The text that a script gets when it prints this number, vector or string.
    pub fn printed(&self) -> String {
        match self {
            Self::Float(number)
                if *number == (*number as i32) as f32 && *number < 2_147_483_648.0 =>
            {
                (*number as i32).to_string()
            }
            Self::Float(number) if number.is_nan() => "nan".to_owned(),
            Self::Float(number) => format!("{number:.6}"),
            Self::Vector(vector) => vector.to_array().map(two_decimals).join(" "),
            Self::Text(text) => text.to_string(),
            Self::Entity(_) => String::new(),
        }
    }
}

fn two_decimals(number: f32) -> String {
    format!("{number:.2}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        Self::Float(number)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Float(f32::from(truth))
    }
}

impl From<Vec3> for Value {
    fn from(vector: Vec3) -> Self {
        Self::Vector(vector)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text[..text.floor_char_boundary(MAX_TEXT_BYTES)].into())
    }
}

impl From<Option<EntityNumber>> for Value {
    fn from(entity: Option<EntityNumber>) -> Self {
        entity.map_or(Self::ZERO, Self::Entity)
    }
}

/// Seconds as whole milliseconds, cut toward zero as the game does.
pub fn milliseconds(seconds: f32) -> i32 {
    (seconds * 1000.0) as i32
}

/// The number that `text` starts with, or zero: how the game reads keys and `strToFloat`.
pub fn leading_number(text: &str) -> f32 {
    let text = text.trim_start();
    let is_numeric =
        text.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first));
    fast_float2::parse_partial::<f32, _>(text)
        .ok()
        .filter(|(number, _)| is_numeric && number.is_finite())
        .map_or(0.0, |(number, _)| number)
}

/// The rotation for pitch, yaw and roll in degrees. Its columns point forward, left and up.
pub fn rotation_from_angles(angles: Vec3) -> Mat3 {
    let [pitch, yaw, roll] = angles.to_array().map(f32::to_radians);
    Mat3::from_rotation_z(yaw) * Mat3::from_rotation_y(pitch) * Mat3::from_rotation_x(roll)
}

/// The pitch, from -360 to 0, and yaw, from 0 to 360, that face along `direction`.
pub fn direction_angles(direction: Vec3) -> Vec3 {
    if direction.x == 0.0 && direction.y == 0.0 {
        return Vec3::new(if direction.z > 0.0 { -90.0 } else { -270.0 }, 0.0, 0.0);
    }
    let positive = |radians: f32| radians.to_degrees() + if radians < 0.0 { 360.0 } else { 0.0 };
    let elevation = positive(direction.z.atan2(direction.truncate().length()));
    Vec3::new(-elevation, positive(direction.y.atan2(direction.x)), 0.0)
}
