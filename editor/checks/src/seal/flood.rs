//! Floods the open space from the entities, and finds the shortest way to the void.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;
use jamb_assets::Game;
use jamb_assets::profile::FloodStart;
use jamb_document::{Document, EntityId};

use super::bsp::CellId;
use super::{BspTree, Hole, hole, rules};

/// The compiler's verdict.
#[derive(Clone, Debug, PartialEq)]
pub enum Seal {
    /// The game has no compiler, so its maps need no seal.
    Unneeded,
    /// No walls, and no entities.
    Empty,
    /// No entity stands in open space, so there is no telling inside from outside.
    Unoccupied,
    /// The walls cut space into too many pieces to tell.
    Undecided,
    Sealed,
    Leaking(Leak),
}

impl Seal {
    /// As `jamb check --json` gives it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Unneeded => "unneeded",
            Self::Empty => "empty",
            Self::Unoccupied => "unoccupied",
            Self::Undecided => "undecided",
            Self::Sealed => "sealed",
            Self::Leaking(_) => "leaking",
        }
    }

    /// `None` when there is no verdict. Some compilers take a map with no entity inside for a leak.
    pub fn is_sealed(&self, game: &Game) -> Option<bool> {
        match self {
            Self::Sealed => Some(true),
            Self::Leaking(_) => Some(false),
            Self::Unoccupied if game.profile.compiler.needs_open_entity => Some(false),
            Self::Unneeded | Self::Empty | Self::Unoccupied | Self::Undecided => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Leak {
    pub entity: EntityId,
    /// From the entity, through the hole, into the void.
    pub trail: Vec<DVec3>,
    /// `None` when the entity is simply outside.
    pub hole: Option<Hole>,
}

/// An entity that the flood starts from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occupant {
    pub entity: EntityId,
    point: DVec3,
    pub cell: CellId,
}

/// Those that stand in open space.
pub(crate) fn occupants(document: &Document, game: &Game, bsp: &BspTree) -> Vec<Occupant> {
    let occupants = document.entities().filter_map(|(entity, _)| {
        let point = rules::flood_start(document, game, entity)?;
        if game.profile.compiler.flood_start == FloodStart::OriginOffWalls {
            bsp.cell_at(point - 2.0 * rules::OFF_THE_FACE)?;
        }
        Some(Occupant { entity, point, cell: bsp.cell_at(point)? })
    });
    occupants.collect()
}

pub(crate) fn judge(document: &Document, bsp: &BspTree, occupants: &[Occupant]) -> Seal {
    if !bsp.is_complete {
        return Seal::Undecided;
    } else if occupants.is_empty() {
        return if document.primitive_count() == 0 { Seal::Empty } else { Seal::Unoccupied };
    }
    let Some((entity, mut trail)) = way_out(bsp, occupants) else { return Seal::Sealed };
    let Some((before, hole)) = hole::find(bsp, &trail) else {
        return Seal::Leaking(Leak { entity, trail: straightened(bsp, &trail), hole: None });
    };
    trail.insert(before, hole.center);
    let mut straight = straightened(bsp, &trail[..=before]);
    straight.extend(&straightened(bsp, &trail[before..])[1..]);
    Seal::Leaking(Leak { entity, trail: straight, hole: Some(hole) })
}

/// The entity nearest to the void, and the middles of the portals on its way there.
fn way_out(bsp: &BspTree, occupants: &[Occupant]) -> Option<(EntityId, Vec<DVec3>)> {
    #[derive(Clone, Copy)]
    struct Arrival {
        distance: f64,
        point: DVec3,
        from: Result<CellId, EntityId>,
    }
    let mut arrivals = vec![None::<Arrival>; bsp.cell_limit()];
    // Distances are not negative, so their bits sort as they do.
    let mut queue = BinaryHeap::new();
    for &Occupant { entity, point, cell } in occupants.iter().rev() {
        if arrivals[cell].replace(Arrival { distance: 0.0, point, from: Err(entity) }).is_none() {
            queue.push(Reverse((0, cell)));
        }
    }
    let mut is_done = vec![false; bsp.cell_limit()];
    loop {
        let Reverse((_, cell)) = queue.pop()?;
        if cell == BspTree::VOID {
            break;
        } else if std::mem::replace(&mut is_done[cell], true) {
            continue;
        }
        let here = arrivals[cell]?;
        for (portal, next) in bsp.exits(cell).filter(|&(_, next)| !is_done[next]) {
            let distance = here.distance + here.point.distance(portal.center);
            if arrivals[next].is_none_or(|known| distance < known.distance) {
                arrivals[next] = Some(Arrival { distance, point: portal.center, from: Ok(cell) });
                queue.push(Reverse((distance.to_bits(), next)));
            }
        }
    }
    let (mut trail, mut cell) = (Vec::new(), BspTree::VOID);
    loop {
        let arrival = arrivals[cell]?;
        trail.push(arrival.point);
        match arrival.from {
            Ok(before) => cell = before,
            Err(entity) => return Some((entity, trail.into_iter().rev().collect())),
        }
    }
}

/// Without the points that a straight line can skip.
fn straightened(bsp: &BspTree, trail: &[DVec3]) -> Vec<DVec3> {
    let (mut kept, mut at) = (vec![trail[0]], 0);
    while at + 1 < trail.len() {
        let farthest = (at + 2..trail.len()).rfind(|&to| bsp.is_clear(trail[at], trail[to]));
        at = farthest.unwrap_or(at + 1);
        kept.push(trail[at]);
    }
    kept
}
