//! The engines. This is the only place in this crate that asks which one a game has.

mod edicts;
mod halflife;
pub mod idtech4;
mod quake;
mod quake2;
mod quake3;

use jamb_assets::profile::Engine as Family;

use crate::engine::Engine;
use crate::level::SpawnRules;
use crate::world::World;

pub(crate) struct Module {
    pub rules: &'static dyn SpawnRules,
    /// Spawns the level's entities and runs the game up to time 0.
    pub start: fn(&mut World) -> Box<dyn Engine>,
}

pub(crate) fn module(family: Family) -> Module {
    match family {
        Family::Quake => Module { rules: &quake::Rules, start: quake::start },
        Family::HalfLife => Module { rules: &halflife::Rules, start: halflife::start },
        Family::Quake2 => Module { rules: &quake2::Rules, start: quake2::start },
        Family::Quake3 => {
            Module { rules: &quake3::Rules, start: |world| Box::new(quake3::Quake3::spawn(world)) }
        }
        Family::IdTech4 => Module {
            rules: &idtech4::Rules,
            start: |world| Box::new(idtech4::IdTech4::spawn(world)),
        },
    }
}
