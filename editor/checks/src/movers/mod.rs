//! Movers and relays that are set up in a way that their game does not take as it was meant.

mod clash;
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
    let own_traps: &[Trap] = match level.profile.engine {
        Engine::HalfLife => {
            halflife::check_logic(context, problems);
            halflife::TRAPS
        }
        Engine::Quake => {
            quake::check_logic(context, problems);
            quake::TRAPS
        }
        // Their traps follow from a profile's rules, which any game may set.
        Engine::Quake2 | Engine::Quake3 | Engine::IdTech4 => &[],
    };
    for mover in level.movers.iter().take_while(|_| !context.is_cancelled()) {
        let subject = Subject { context, level, mover };
        let traps = quake3::TRAPS.iter().chain(idtech4::TRAPS).chain(own_traps);
        problems.extend(traps.filter_map(|trap| trap(&subject)));
        problems.extend(clash::check(&subject));
    }
    idtech4::check_definitions(context, problems);
    quake3::check_spawning(context, problems);
}
