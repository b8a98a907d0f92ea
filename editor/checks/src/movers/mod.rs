//! Movers and relays that are set up in a way that their game does not take as it was meant.

mod idtech4;
mod quake3;
mod subject;

use self::subject::Subject;
use crate::{Context, Problem};

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let level = context.level();
    for mover in level.movers.iter().take_while(|_| !context.is_cancelled()) {
        let subject = Subject { context, level, mover };
        problems
            .extend(quake3::TRAPS.iter().chain(idtech4::TRAPS).filter_map(|trap| trap(&subject)));
    }
    idtech4::check_definitions(context, problems);
    quake3::check_spawning(context, problems);
}
