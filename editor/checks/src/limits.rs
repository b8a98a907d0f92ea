//! The limits of the compiler and the game, from the profile's `[compiler.limits]`.

use jamb_document::{Primitive, PrimitiveId, Shape};

use crate::wording::describe;
use crate::{Context, Problem, Severity};

/// An error where the limits still hold in today's tools, and a warning where those raise them.
pub(crate) fn severity(context: &Context<'_>) -> Severity {
    if context.game.profile.compiler.is_strict { Severity::Error } else { Severity::Warning }
}

fn exceeded(amount: usize, limit: Option<usize>) -> Option<usize> {
    limit.filter(|&most| amount > most)
}

pub fn check_map(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let (document, profile) = (context.document, &context.game.profile);
    let limits = profile.compiler.limits;
    let (mut entities, mut brush_entities) = (0, 0);
    for (id, entity) in document.entities() {
        if !document.is_world_or_group(id) && !profile.compiler.compiles_away(entity.class()) {
            entities += 1;
            brush_entities += usize::from(!document.is_point_entity(id));
        }
        let pairs = || entity.properties().iter().map(|it| [it.key().len(), it.value().len()]);
        let longest = |part: usize| pairs().map(|pair| pair[part]).max().unwrap_or(0);
        let sizes = [
            (longest(0), limits.key_bytes, "bytes in one key"),
            (longest(1), limits.value_bytes, "bytes in one value"),
            (pairs().len(), limits.keys_per_entity, "keys"),
            (pairs().flatten().map(|it| it + 1).sum(), limits.bytes_per_entity, "bytes of keys"),
        ];
        for (amount, limit, what) in sizes {
            if let Some(most) = exceeded(amount, limit) {
                let name = describe(context, id);
                let message = format!("{name} has {amount} {what}, and the limit is {most}.");
                problems.push(Problem::new("limit", severity(context), message).on(id));
            }
        }
    }
    // These are warnings: a game type drops some entities, and a mod may have room for more.
    let totals = [
        (entities, limits.entities, "entities"),
        (brush_entities, limits.brush_entities, "brush entities"),
        (context.brush_index.brushes.len(), limits.brushes, "brushes"),
        (context.brush_index.fog_brushes.len(), limits.fog_brushes, "fog brushes"),
    ];
    for (amount, limit, what) in totals {
        if let Some(most) = exceeded(amount, limit) {
            let title = &profile.title;
            let message = format!("The map has {amount} {what}, and {title} has room for {most}.");
            problems.push(Problem::warning("limit", message).about(what));
        }
    }
}

pub fn check_primitive(
    context: &Context<'_>,
    id: PrimitiveId,
    primitive: &Primitive,
    problems: &mut Vec<Problem>,
) {
    let limits = context.game.profile.compiler.limits;
    let (amount, limit, what) = match primitive.shape() {
        Shape::Brush(brush) => (brush.faces().len(), limits.faces_per_brush, "faces"),
        Shape::Patch(patch) => {
            (patch.width().max(patch.height()), limits.patch_side, "control points along one side")
        }
        Shape::Broken(_) => return,
    };
    if let Some(most) = exceeded(amount, limit) {
        let message = format!("This has {amount} {what}, and the limit is {most}.");
        problems.push(Problem::new("limit", severity(context), message).on(id));
    }
}
