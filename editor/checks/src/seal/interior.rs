//! The space that a compiled map keeps: what is neither inside a wall nor in the void.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use glam::DVec3;
use jamb_assets::Game;
use jamb_document::{Document, PrimitiveId, hierarchy};
use jamb_geometry::Aabb;

use super::bsp::CellId;
use super::flood::occupants;
use super::{BspTree, Wall};

#[derive(Clone, Debug)]
pub struct Interior {
    space: Arc<BspTree>,
    /// By cell.
    is_inside: Arc<[bool]>,
}

impl Interior {
    /// `None` when `cancel` was set before it was done.
    pub fn new(document: &Document, game: &Game, cancel: &AtomicBool) -> Option<Self> {
        let ids = document.primitives().map(|(id, _)| id);
        let compiled = ids.filter(|&id| !hierarchy::is_omitted(document, id.into()));
        let walls: Vec<Wall> = compiled.filter_map(|id| Wall::of(document, game, id)).collect();
        let solid = walls.iter().filter(|wall| wall.portal.is_none());
        let space = Arc::new(BspTree::new(solid.collect(), cancel)?);
        Some(Self::of_space(document, game, space))
    }

    pub(crate) fn of_space(document: &Document, game: &Game, space: Arc<BspTree>) -> Self {
        Self { is_inside: flood(document, game, &space).into(), space }
    }

    /// Whether a brush is one of the walls around it.
    pub fn is_wall(document: &Document, game: &Game, id: PrimitiveId) -> bool {
        Wall::of(document, game, id).is_some_and(|wall| wall.portal.is_none())
    }

    /// Whether it still holds for a map that has the same walls, and other point entities.
    pub fn holds_for(&self, document: &Document, game: &Game) -> bool {
        *self.is_inside == *flood(document, game, &self.space)
    }

    /// Whether the point is inside, or within `margin` of it.
    pub fn contains(&self, point: DVec3, margin: f64) -> bool {
        self.space.any_cell_near(point, margin, &|cell| cell.is_some_and(|it| self.is_inside[it]))
    }

    /// Whether all within `margin` of the point is inside.
    pub fn surrounds(&self, point: DVec3, margin: f64) -> bool {
        !self.space.any_cell_near(point, margin, &|cell| cell.is_none_or(|it| !self.is_inside[it]))
    }

    /// Whether the point is inside, and a box around it for which [`Self::contains`] and
    /// [`Self::surrounds`] say the same. `None` near a border between cells.
    pub fn box_around(&self, point: DVec3, margin: f64) -> Option<(bool, Aabb)> {
        let (cell, bounds) = self.space.box_in_cell(point, margin)?;
        Some((cell.is_some_and(|it| self.is_inside[it]), bounds))
    }

    /// Whether no wall lies between two points.
    pub fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        self.space.is_clear(from, to)
    }

    /// The pieces of a convex polygon that face the inside.
    pub fn exposed(&self, corners: Vec<DVec3>, normal: DVec3) -> Vec<Vec<DVec3>> {
        let pieces = self.space.open_pieces(corners, normal).into_iter();
        pieces.filter(|&(cell, _)| self.is_inside[cell]).map(|(_, piece)| piece).collect()
    }
}

/// A map that leaks, or has no entities, keeps all its open cells, as it does in the compiler.
/// A light alone does not count as a leak, so that one can be dragged through the void.
fn flood(document: &Document, game: &Game, space: &BspTree) -> Vec<bool> {
    let reach = |starts: Vec<CellId>| {
        let mut is_reached = vec![false; space.cell_limit()];
        let mut pending = starts;
        while let Some(cell) = pending.pop() {
            if !std::mem::replace(&mut is_reached[cell], true) {
                pending.extend(space.exits(cell).map(|(_, next)| next));
            }
        }
        is_reached
    };
    let is_void = reach(vec![BspTree::VOID]);
    let mut occupants = occupants(document, game, space);
    occupants.retain(|it| !(is_void[it.cell] && document[it.entity].is_light()));
    if occupants.is_empty() || occupants.iter().any(|it| is_void[it.cell]) {
        return vec![true; space.cell_limit()];
    }
    reach(occupants.iter().map(|it| it.cell).collect())
}
