//! One entity on its way through a turn, mirror or scale.

use glam::{DMat3, DVec3};
use jamb_assets::profile::KeyMeaning;
use jamb_geometry::Transform;

use crate::edit::Outcome;
use crate::orientation::{Orientation, SAME_AIM};
use crate::{Entity, format_number};

pub(super) struct Change<'a> {
    pub old: Entity,
    pub new: &'a mut Entity,
    pub orientation: Orientation<'a>,
    pub transform: &'a Transform,
    /// The turn or mirror that is nearest to the transform.
    pub rigid: DMat3,
    /// The keys that mean something, present or not, each once.
    pub keys: Vec<(String, KeyMeaning)>,
    pub warnings: Vec<String>,
}

impl<'a> Change<'a> {
    pub fn new(
        entity: &'a mut Entity,
        orientation: Orientation<'a>,
        transform: &'a Transform,
    ) -> Self {
        let present = entity.properties().iter().map(|property| property.key());
        let mut names: Vec<_> = present.chain(orientation.listed_keys()).collect();
        names.sort_by_cached_key(|key| key.to_ascii_lowercase());
        names.dedup_by(|one, other| one.eq_ignore_ascii_case(other));
        let keys = names.into_iter().map(|key| (key.to_owned(), orientation.key_meaning(key)));
        let keys = keys.filter(|(_, meaning)| *meaning != KeyMeaning::Plain).collect();
        let rigid = nearest_rigid(transform.affine().matrix3);
        Self {
            old: entity.copy(),
            new: entity,
            orientation,
            transform,
            rigid,
            keys,
            warnings: vec![],
        }
    }

    pub fn key_with(&self, meaning: KeyMeaning) -> Option<String> {
        self.keys.iter().find(|(_, own)| *own == meaning).map(|(key, _)| key.clone())
    }

    /// What the game reads: the map's value, or else that of an id Tech 4 class's definition.
    pub fn value(&self, key: &str) -> Option<&str> {
        let inherited = || self.orientation.class.definition?.values.get(&key.to_ascii_lowercase());
        self.old.get(key).or_else(|| inherited().map(String::as_str))
    }

    pub fn direction(&self, direction: DVec3) -> DVec3 {
        self.transform.vector(direction).normalize_or(direction)
    }

    /// How many times as long a length along this unit vector becomes.
    pub fn stretch(&self, direction: DVec3) -> f64 {
        self.transform.vector(direction).length()
    }

    /// The axis about which the same turn goes afterwards. A mirror reverses it.
    pub fn turning_axis(&self, axis: DVec3) -> DVec3 {
        if self.transform.mirrors() { -self.direction(axis) } else { self.direction(axis) }
    }

    pub fn set_number(&mut self, key: &str, number: f64) -> Outcome {
        if self.new.number(key) != Some(number) {
            self.new.set(key, &format_number(number))?;
        }
        Ok(())
    }

    pub fn set_matrix(&mut self, key: &str, axes: DMat3) -> Outcome {
        let numbers = axes.to_cols_array().map(|it| format_number((it * 1e7).round() / 1e7));
        Ok(self.new.set(key, &numbers.join(" "))?)
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

/// Nothing can be mirrored by its angles, so forward and up follow and left is derived. The axes
/// keep their lengths, by which some editors scale a model.
pub(super) fn turned(axes: DMat3, transform: &Transform) -> DMat3 {
    let forward = transform.vector(axes.x_axis).normalize_or(DVec3::X);
    let up = transform.vector(axes.z_axis).reject_from_normalized(forward);
    let up = up.normalize_or(forward.any_orthonormal_vector());
    let left = if axes.determinant() < 0.0 { forward.cross(up) } else { up.cross(forward) };
    DMat3::from_cols(
        forward * axes.x_axis.length(),
        left * axes.y_axis.length(),
        up * axes.z_axis.length(),
    )
}

pub(super) fn are_parallel(one: DVec3, other: DVec3) -> bool {
    one.cross(other).length() < SAME_AIM
}

/// The polar decomposition by Newton's method, which halves a large stretch with each step.
fn nearest_rigid(mut matrix: DMat3) -> DMat3 {
    for _ in 0..64 {
        let next = (matrix + matrix.inverse().transpose()) * 0.5;
        if next.abs_diff_eq(matrix, 1e-14) {
            break;
        }
        matrix = next;
    }
    matrix
}
