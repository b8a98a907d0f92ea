//! Arithmetic that the stages of a bake share.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::{Mul, Sub};

use glam::{Vec3, Vec4};

/// Four vectors, one in each lane of the processor's vector registers.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Vec3x4 {
    pub x: Vec4,
    pub y: Vec4,
    pub z: Vec4,
}

impl Vec3x4 {
    pub fn splat(vector: Vec3) -> Self {
        Self { x: Vec4::splat(vector.x), y: Vec4::splat(vector.y), z: Vec4::splat(vector.z) }
    }

    pub fn from_fn(lane: impl FnMut(usize) -> Vec3) -> Self {
        let vectors: [Vec3; 4] = std::array::from_fn(lane);
        let [x, y, z] = [0, 1, 2].map(|axis| Vec4::from(vectors.map(|vector| vector[axis])));
        Self { x, y, z }
    }

    pub fn dot(self, other: Self) -> Vec4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }
}

impl Sub for Vec3x4 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<Vec4> for Vec3x4 {
    type Output = Self;

    fn mul(self, scale: Vec4) -> Self {
        Self { x: self.x * scale, y: self.y * scale, z: self.z * scale }
    }
}

/// Divides a colour by its largest channel. Black becomes white.
pub(crate) fn normalise(colour: Vec3) -> Vec3 {
    let largest = colour.max_element();
    if largest == 0.0 { Vec3::ONE } else { colour / largest }
}

/// Stands for a value when two revisions of a map are compared.
pub(crate) fn fingerprint(identity: impl Hash, numbers: impl IntoIterator<Item = f32>) -> u64 {
    let mut hasher = DefaultHasher::new();
    identity.hash(&mut hasher);
    for number in numbers {
        hasher.write_u32(number.to_bits());
    }
    hasher.finish()
}

/// The places of the items that only `old` has, and of those that only `new` has. Both are sorted.
pub(crate) fn difference(old: &[u64], new: &[u64]) -> [Vec<usize>; 2] {
    let mut removed = Vec::new();
    let mut added = Vec::new();
    let mut next = 0;
    for (index, key) in old.iter().enumerate() {
        while new.get(next).is_some_and(|other| other < key) {
            added.push(next);
            next += 1;
        }
        if new.get(next) == Some(key) {
            next += 1;
        } else {
            removed.push(index);
        }
    }
    added.extend(next..new.len());
    [removed, added]
}
