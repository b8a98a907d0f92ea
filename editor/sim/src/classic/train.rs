//! The corners that a train follows, and how far along them it is.

use std::collections::BTreeMap;
use std::sync::Arc;

use jamb_assets::profile::Engine;

use crate::level::Level;

pub(crate) struct Path {
    /// Entities, in order.
    pub corners: Vec<usize>,
    /// The index of the corner that the last one leads to.
    pub loops_to: Option<usize>,
    /// Why the game would not run the train, if it would not.
    pub fault: Option<&'static str>,
}

impl Path {
    pub fn of(level: &Level, train: usize) -> Self {
        let (mut corners, mut seen) = (Vec::new(), BTreeMap::new());
        let mut next = level.targets_of(train).first().copied();
        while let Some(corner) = next.filter(|corner| !seen.contains_key(corner)) {
            seen.insert(corner, corners.len());
            corners.push(corner);
            let mut targets = level.targets_of(corner).iter().copied();
            next = targets.find(|&target| level.entities[target].class == "path_corner");
        }
        let loops_to = next.map(|corner| seen[&corner]);
        let fault = match (level.profile.engine, loops_to) {
            (Engine::Quake3, _) if corners.is_empty() => {
                Some("its target names no corner, so it stays at 0 0 0")
            }
            (_, _) if corners.is_empty() => Some("its target names no corner, so it stands still"),
            (Engine::Quake3, None) => Some("its path does not close, so it stays at 0 0 0"),
            (Engine::Quake3, Some(1..)) => {
                Some("its path loops back to a corner other than the first, which hangs the game")
            }
            _ => None,
        };
        Self { corners, loops_to, fault }
    }
}

#[derive(Clone)]
pub(super) struct Journey {
    path: Arc<Path>,
    /// The index of the corner that the train is at or heads for.
    index: usize,
}

impl Journey {
    /// At the first corner.
    pub fn begin(level: &Level, train: usize) -> Result<Self, &'static str> {
        let path = Path::of(level, train);
        path.fault.map_or_else(|| Ok(Self { path: Arc::new(path), index: 0 }), Err)
    }

    pub fn corner(&self) -> usize {
        self.path.corners[self.index]
    }

    /// Heads for the next corner and returns it; `None` at the end of the line.
    pub fn go_on(&mut self) -> Option<usize> {
        let is_last = self.index + 1 == self.path.corners.len();
        self.index = if is_last { self.path.loops_to? } else { self.index + 1 };
        Some(self.corner())
    }
}
