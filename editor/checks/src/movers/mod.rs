//! Movers and relays that are set up in a way that their game does not take as it was meant.

mod halflife;
mod idtech4;
mod quake;
mod quake3;
mod subject;

use jamb_assets::profile::Engine;

use self::subject::{Subject, Trap};
use crate::{Context, Problem};

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let level = context.level();
    let mut own_traps: &[Trap] = &[];
    if level.profile.engine == Engine::HalfLife {
        own_traps = halflife::TRAPS;
        halflife::check_logic(context, problems);
    } else if level.profile.engine == Engine::Quake {
        own_traps = quake::TRAPS;
        quake::check_logic(context, problems);
    }
    for mover in level.movers.iter().take_while(|_| !context.is_cancelled()) {
        let subject = Subject { context, level, mover };
        let traps = quake3::TRAPS.iter().chain(idtech4::TRAPS).chain(own_traps);
        problems.extend(traps.filter_map(|trap| trap(&subject)));
    }
    idtech4::check_definitions(context, problems);
    quake3::check_spawning(context, problems);
}
