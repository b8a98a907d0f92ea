//! Movers and relays that are set up in a way that their game does not take as it was meant.

mod quake3;
mod subject;

use self::subject::Subject;
use crate::{Context, Problem};

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let level = context.level();
    for mover in level.movers.iter().take_while(|_| !context.is_cancelled()) {
        let subject = Subject { context, level, mover };
        problems.extend(quake3::TRAPS.iter().filter_map(|trap| trap(&subject)));
    }
    quake3::check_spawning(context, problems);
}
