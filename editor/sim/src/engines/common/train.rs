//! How far along its corners a train is.

use std::sync::Arc;

use crate::level::{Level, TrainPath};

#[derive(Clone)]
pub struct Route {
    path: Arc<TrainPath>,
    /// The index of the corner that the train is at or heads for.
    index: usize,
}

impl Route {
    /// At the first corner.
    pub fn begin(level: &Level, train: usize) -> Result<Self, &'static str> {
        let path = level.train_path(train);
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
