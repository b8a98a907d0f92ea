//! The corners that a train follows.

use std::collections::BTreeSet;

use crate::level::Level;

/// A train's corners in order, and why the game would not run it, if it would not.
pub(crate) fn train_path(level: &Level, train: usize) -> (Vec<usize>, Option<&'static str>) {
    let Some(&first) = level.targets_of(train).first() else {
        return (Vec::new(), Some("its target names no corner, so it stays at 0 0 0"));
    };
    let (mut corners, mut seen) = (vec![first], BTreeSet::from([first]));
    loop {
        let mut targets = level.targets_of(corners[corners.len() - 1]).iter().copied();
        let fault = match targets.find(|&target| level.entities[target].class == "path_corner") {
            None => "its path does not close, so it stays at 0 0 0",
            Some(next) if next == first => return (corners, None),
            Some(next) if seen.insert(next) => {
                corners.push(next);
                continue;
            }
            Some(_) => "its path loops back to a corner other than the first, which hangs the game",
        };
        return (corners, Some(fault));
    }
}
