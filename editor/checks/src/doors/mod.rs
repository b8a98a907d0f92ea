//! Checks on hinged doors. Each sees a door as its game will have it.

mod assembly;
mod clash;
mod door;
mod hinge;
mod keys;
mod team;

use std::cell::OnceCell;

use self::door::Door;
pub use self::hinge::check_stray_origin;
use crate::sweep::{Leaf, Surroundings};
use crate::{Context, Problem};

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let map = Surroundings { document: context.document, game: context.game, index: context.index };
    let in_game: Vec<_> = context.level().hinged_doors().collect();
    let mentions = OnceCell::new();
    let doors: Vec<_> = in_game
        .iter()
        .filter_map(|it| {
            Some(Door {
                map,
                in_game: it,
                mentions: &mentions,
                class: map.game.profile.door_class(&it.class)?,
                leaf: Leaf::new(map.document, map.game, it)?,
            })
        })
        .collect();
    for door in doors.iter().take_while(|_| !context.is_cancelled()) {
        // Until the hinge is right, the swing is not the one that was meant.
        if hinge::check(door, problems) {
            clash::check(door, problems);
            team::check_pair(door, &doors, problems);
        }
        team::check_pace(door, &doors, problems);
        // What the keys of such a game do is for its own code to say.
        if context.game.profile.body.is_some() {
            continue;
        }
        if door.key_holder() == door.id() {
            keys::check(door, problems);
        } else {
            assembly::check(door, problems);
        }
    }
}
