//! Stops chains of targets that would hang the game.

use std::collections::BTreeSet;

use crate::log::LogKind;
use crate::world::World;

/// A chain may be this deep, and set off this many uses, before it is stopped.
const DEEPEST_CHAIN: usize = 200;
const MOST_USES: usize = 20_000;

#[derive(Clone, Debug, Default)]
pub struct LoopGuard {
    /// The entities that are in the middle of firing, outermost first.
    chain: Vec<usize>,
    uses: usize,
    reported: BTreeSet<usize>,
}

impl LoopGuard {
    /// Whether `source` may go on to make `uses` more. If so, [`Self::leave`] must follow.
    pub fn enter(&mut self, world: &mut World, source: usize, uses: usize) -> bool {
        // Anything but a relay has state, so a loop through it may yet end by itself.
        let is_relay = |entity: &&usize| world.level.entities[**entity].class == "trigger_relay";
        let mut relays = self.chain.iter().rev().take_while(is_relay);
        if let Some(back) = relays.position(|&firing| firing == source) {
            let circle = self.chain[self.chain.len() - 1 - back..].iter().chain([&source]);
            let circle = circle.map(|&it| world.level.label(it)).collect::<Vec<_>>().join(" > ");
            let text =
                format!("a loop of targets, which would hang the game, was stopped: {circle}");
            self.report(world, source, &text);
            return false;
        }
        self.uses = if self.chain.is_empty() { uses } else { self.uses + uses };
        if self.chain.len() >= DEEPEST_CHAIN || self.uses > MOST_USES {
            let first = self.chain.first().copied().unwrap_or(source);
            self.report(world, first, "its chain of targets is too long, and was stopped");
            return false;
        }
        self.chain.push(source);
        true
    }

    pub fn leave(&mut self) {
        self.chain.pop();
    }

    /// Warns once for each entity.
    pub fn report(&mut self, world: &mut World, entity: usize, text: &str) {
        if self.reported.insert(entity) {
            world.log(entity, LogKind::Warning(text.to_owned()));
        }
    }
}
