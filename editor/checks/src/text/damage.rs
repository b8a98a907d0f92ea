//! Text that could not be read, and brushes whose planes make no solid. Both are kept on saving.

use jamb_document::{Flaw, Primitive, PrimitiveId};
use jamb_formats::map::PrimitiveKind;

use crate::{Context, Problem};

pub fn check_file(context: &Context<'_>, problems: &mut Vec<Problem>) {
    problems.extend(context.document.damage().iter().map(|damage| {
        Problem::error("syntax", &damage.message).at_line(damage.line, Some(damage.column))
    }));
}

pub fn check_primitive(
    _: &Context<'_>,
    id: PrimitiveId,
    primitive: &Primitive,
    problems: &mut Vec<Problem>,
) {
    if let Some(flaw) = primitive.flaw() {
        problems.push(problem_of_flaw(id, flaw));
    }
    let Some(broken) = primitive.broken() else { return };
    let cause = &broken.diagnostic;
    let problem = match broken.kind {
        PrimitiveKind::Unknown => Problem::warning(
            "unknown-primitive",
            format!("Jamb cannot show this block, and saves it as it is: {}", cause.message),
        ),
        _ if broken.is_syntax_error => Problem::error("syntax", &cause.message),
        _ => Problem::error("invalid-brush", format!("This has no shape: {}", cause.message))
            .with_removal("Delete it", id),
    };
    problems.push(problem.on(id).at_line(cause.line, Some(cause.column)));
}

fn problem_of_flaw(id: PrimitiveId, flaw: Flaw) -> Problem {
    let (code, message, fix) = match flaw {
        Flaw::DegenerateFace => (
            "degenerate-face",
            "A face of this brush has no plane. The others close it, but some compilers stop at it.",
            "Remove the face",
        ),
        Flaw::NotANumber => (
            "bad-number",
            "A texture's number here is `nan` or `inf`. Jamb draws it as 0.",
            "Write 0",
        ),
    };
    Problem::warning(code, message).on(id).with_fix(fix, move |edit| {
        edit.document.outdate_text(id);
        Ok(())
    })
}
