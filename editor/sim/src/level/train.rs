//! The corners that a train follows.

use std::collections::BTreeMap;

pub struct TrainPath {
    /// Entities, in order.
    pub corners: Vec<usize>,
    /// The index of the corner that the last one leads to.
    pub loops_to: Option<usize>,
    /// Why the game would not run the train, if it would not.
    pub fault: Option<&'static str>,
}

impl TrainPath {
    pub(super) fn follow(
        first: Option<usize>,
        next_corner: impl Fn(usize) -> Option<usize>,
    ) -> Self {
        let mut corners = Vec::new();
        let mut seen = BTreeMap::new();
        let mut next = first;
        while let Some(corner) = next.filter(|corner| !seen.contains_key(corner)) {
            seen.insert(corner, corners.len());
            corners.push(corner);
            next = next_corner(corner);
        }
        Self { corners, loops_to: next.map(|corner| seen[&corner]), fault: None }
    }
}
