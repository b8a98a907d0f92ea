//! Says why a map leaks, or why there is no telling.

use crate::seal::{Leak, Seal};
use crate::wording::{describe, point};
use crate::{Context, Mark, Problem, Severity};

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let (document, rules) = (context.document, &context.game.profile.compiler);
    match context.seal {
        Seal::Unneeded | Seal::Empty | Seal::Sealed => {}
        Seal::Undecided => problems.push(Problem::warning(
            "limit",
            "The structural brushes cut space into too many pieces to look for leaks, and the \
             compiler will fail too. Make the small and slanted ones detail.",
        )),
        Seal::Unoccupied if !rules.needs_open_entity => problems.push(Problem::warning(
            "no-verdict",
            "No entity stands in open space, so there is no telling whether the map leaks. Place a \
             player start.",
        )),
        Seal::Unoccupied => problems.push(Problem::error(
            "leak",
            "No entity stands in open space, so the compiler cannot tell inside from outside and \
             reports a leak. Place a player start.",
        )),
        Seal::Leaking(Leak { entity, trail, hole }) => {
            let name = describe(context, *entity);
            let message = match hole {
                Some(hole) => format!(
                    "The map leaks: {name} can reach the void through a hole near {}.",
                    point(hole.center)
                ),
                None => format!("The map leaks: {name} is not enclosed by sealing brushes."),
            };
            let key = rules.ignore_leaks_key.as_ref();
            let is_ignored = key.and_then(|key| document[document.world()].number(key)) > Some(0.0);
            let severity = if is_ignored { Severity::Warning } else { Severity::Error };
            let detail = if rules.detail_seals {
                "Only solid brushes of the world and of func_detail seal. Doors, liquids and clip do not."
            } else {
                "Only structural, opaque brushes of the world seal. Patches, models, doors, \
                 detail, liquids and clip do not."
            };
            let problem = Problem::new("leak", severity, message).with_detail(detail);
            problems.push(problem.on(*entity).with_mark(Mark::Path(trail.clone())));
        }
    }
}
