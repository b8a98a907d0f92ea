//! How id Tech 4 prepares a map. Its spawn table is [`super::class::Class::of`].

use jamb_script::FRAME_MS;

use crate::level::{LevelEntity, Mover, SpawnRules, duration_ms};

pub struct Rules;

impl SpawnRules for Rules {
    /// Moves last whole frames, and `time` wins over `speed`.
    fn finish_mover(&self, mover: &mut Mover, entity: &LevelEntity) {
        if !mover.has_two_ends() {
            return;
        }
        let stated = entity.number("time").filter(|seconds| *seconds > 0.0);
        let unrounded = stated.map_or(mover.duration_ms, |seconds| duration_ms(seconds, 1.0));
        mover.set_duration((unrounded as u32).next_multiple_of(FRAME_MS as u32) as i32);
    }

    /// A start marks the feet.
    fn player_start_lift(&self) -> f32 {
        25.0
    }
}
