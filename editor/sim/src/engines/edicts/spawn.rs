//! What the three games' spawn code works out in the same way.

use glam::Vec3;

use crate::level::{LevelEntity, Mover, direction_of, duration_ms};
use crate::math::Bounds;

/// A plat's field keeps this far from its edges, and reaches this far above it.
const FIELD_INSET: f32 = 25.0;
const FIELD_HEIGHT: f32 = 8.0;

/// What a `trigger_push` of Quake or Quake II multiplies its `speed` by.
pub const PUSH_PER_SPEED: f32 = 10.0;

impl LevelEntity {
    /// The direction that a trigger's angles give. Angles of 0 give none, so east is 360.
    pub(in crate::engines) fn trigger_direction(&self) -> Vec3 {
        if self.angles() == Vec3::ZERO { Vec3::ZERO } else { direction_of(self.angles()) }
    }

    /// What a `trigger_push` of Quake or Quake II gives to whatever touches it.
    pub(crate) fn push_velocity(&self) -> Vec3 {
        let speed = self.nonzero("speed").unwrap_or(1000.0) * PUSH_PER_SPEED;
        self.trigger_direction() * speed
    }
}

impl Mover {
    pub(in crate::engines) fn lip(&self, entity: &LevelEntity) -> f32 {
        self.class.lip.as_ref().map_or(0.0, |key| key.read(&entity.keys.keys()) as f32)
    }

    /// Makes it slide by `length`, less its lip.
    pub(in crate::engines) fn slide_along(
        &mut self,
        entity: &LevelEntity,
        direction: Vec3,
        length: f32,
    ) {
        let distance = length - self.lip(entity);
        self.ends[usize::from(!self.starts_open)].position = entity.origin + direction * distance;
        self.set_travel(distance);
    }

    /// Puts a plat's bottom below its top by its height key, or else by `own_height`.
    pub(in crate::engines) fn lower_plat(&mut self, entity: &LevelEntity, own_height: f32) {
        let stated = self.class.height.as_ref().map_or(0.0, |key| key.read(&entity.keys.keys()));
        let height = if stated == 0.0 { own_height } else { stated as f32 };
        self.ends[0].position.z = entity.origin.z - height;
        self.set_travel(height);
    }

    fn set_travel(&mut self, distance: f32) {
        self.travel = distance.abs();
        self.duration_ms = duration_ms(self.travel, self.speed);
    }

    /// The field over a plat whose raised box is `bounds`. It reaches down as far as the plat
    /// travels and `extra` more. A low one keeps only its lowest part.
    pub(in crate::engines) fn shaft_field(
        &self,
        bounds: Bounds,
        extra: f32,
        is_low: bool,
    ) -> Bounds {
        let mut field = bounds.grown(Vec3::new(-FIELD_INSET, -FIELD_INSET, FIELD_HEIGHT));
        field.min.z = field.max.z - (self.ends[1].position.z - self.ends[0].position.z + extra);
        if is_low {
            field.max.z = field.min.z + FIELD_HEIGHT;
        }
        for axis in 0..2 {
            if field.max[axis] <= field.min[axis] {
                field.min[axis] = bounds.centre()[axis];
                field.max[axis] = field.min[axis] + 1.0;
            }
        }
        field
    }
}
