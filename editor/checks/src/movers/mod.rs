//! Movers and relays that are set up in a way that their game does not take as it was meant.

mod idtech4;
mod halflife;
mod quake;
mod quake3;
mod subject;

use jamb_assets::profile::Engine;

use self::subject::{Subject, Trap};
use crate::{Context, MapCheck, Problem};

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let level = context.level();
    let (own_traps, check_logic): (&[Trap], MapCheck) = match level.profile.engine {
        Engine::HalfLife => (halflife::TRAPS, halflife::check_logic),
        Engine::Quake => (quake::TRAPS, quake::check_logic),
        _ => (&[], |_, _| {}),
    };
    check_logic(context, problems);
    for mover in level.movers.iter().take_while(|_| !context.is_cancelled()) {
        let subject = Subject { context, level, mover };
        let traps = quake3::TRAPS.iter().chain(idtech4::TRAPS).chain(own_traps);
        problems.extend(traps.filter_map(|trap| trap(&subject)));
    }
    idtech4::check_definitions(context, problems);
    quake3::check_spawning(context, problems);
}
