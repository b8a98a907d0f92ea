//! Shapes written in a syntax that the rest of the file, or the game's compiler, does not use.

use jamb_document::{Conversion, Primitive, PrimitiveId, Shape};

use crate::limits::severity;
use crate::{Context, Problem};

pub fn check(
    context: &Context<'_>,
    id: PrimitiveId,
    primitive: &Primitive,
    problems: &mut Vec<Problem>,
) {
    // Only q3map2 insists on one syntax.
    let (document, dialect) = (context.document, context.document.dialect());
    if !dialect.is_idtech3() || document.fits_dialect(primitive.shape()) {
        return;
    }
    let message = match primitive.shape() {
        Shape::Patch(_) => "This patch has fixed subdivisions, and q3map2 stops at such a one.",
        _ => "This brush is in another syntax than the map's first, and q3map2 stops at it.",
    };
    let problem = Problem::new("mixed-syntax", severity(context), message).on(id);
    problems.push(problem.with_fix(format!("Rewrite it as {dialect}"), move |edit| {
        let mut conversion = Conversion::new(edit.game, dialect, dialect);
        let shape = conversion.shape(edit.document[id].shape()).ok_or("it cannot be rewritten")?;
        edit.document.set_shape(id, shape);
        conversion.losses().into_iter().for_each(|loss| edit.note(loss));
        Ok(())
    }));
}
