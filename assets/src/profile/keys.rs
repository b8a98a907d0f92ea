//! Entity values read as the games read them.

use glam::{DMat3, DVec3};

/// One edit to an entity's keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyChange {
    pub key: String,
    /// `None` removes the key.
    pub value: Option<String>,
}

/// The number that `text` starts with, as C reads it. Anything else is 0.
pub fn read_number(text: &str) -> f64 {
    let text = text.trim_start();
    let could_belong = |byte: &u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
    let longest = text.bytes().take(64).take_while(could_belong).count();
    let number = (1..=longest).rev().find_map(|end| text[..end].parse::<f64>().ok());
    number.filter(|number| (*number as f32).is_finite()).unwrap_or(0.0)
}

/// Three numbers. Missing ones are 0.
pub fn read_vector(text: &str) -> DVec3 {
    let mut numbers = text.split_whitespace().map(read_number);
    DVec3::from_array(std::array::from_fn(|_| numbers.next().unwrap_or(0.0)))
}

/// Pitch, yaw and roll from `angles`, else from `angle`.
pub fn spawn_angles<'a>(keys: &impl Fn(&str) -> Option<&'a str>) -> DVec3 {
    let yaw_only = || DVec3::new(0.0, keys("angle").map_or(0.0, read_number), 0.0);
    keys("angles").map_or_else(yaw_only, read_vector)
}

/// The forward, left and up axes, as columns, of pitch, yaw and roll in degrees.
pub fn axes_of_angles(angles: DVec3) -> DMat3 {
    DMat3::from_rotation_z(angles.y.to_radians())
        * DMat3::from_rotation_y(angles.x.to_radians())
        * DMat3::from_rotation_x(angles.z.to_radians())
}

/// A number as a mapper would type it, without the noise of arithmetic.
pub(super) fn write_number(number: f64) -> String {
    ((number * 1e6).round() / 1e6 + 0.0).to_string()
}
