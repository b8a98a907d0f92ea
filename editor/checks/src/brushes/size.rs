//! Brushes too small to matter, and shapes that reach past the edge of the world.

use jamb_document::{Primitive, PrimitiveId, objects};

use crate::limits::severity;
use crate::{Context, Problem};

/// In cubic units. Compilers throw away a piece of a brush that is smaller.
const SMALLEST_VOLUME: f64 = 1.0;

pub fn check(
    context: &Context<'_>,
    id: PrimitiveId,
    primitive: &Primitive,
    problems: &mut Vec<Problem>,
) {
    let Some(bounds) = primitive.bounds() else { return };
    let half_size = context.game.profile.world_half_size;
    if bounds.min.min_element() < -half_size || bounds.max.max_element() > half_size {
        let message = format!("This reaches past ±{half_size}, where the game's world ends.");
        problems.push(Problem::new("out-of-bounds", severity(context), message).on(id));
    }
    let Some(brush) = primitive.brush() else { return };
    let volume = brush.volume();
    // A hinge counts by its centre alone.
    if volume < SMALLEST_VOLUME - 1e-6 && !objects::is_origin_brush(context.game, brush) {
        let message =
            format!("This brush holds only {volume:.2} cubic units, which compilers handle badly.");
        problems.push(Problem::warning("tiny-brush", message).on(id).with_removal("Delete it", id));
    }
}
