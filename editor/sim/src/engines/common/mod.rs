//! Parts that the engines descended from Quake's may share: triggers, targets and touching.

pub mod logic;
pub mod movers;
pub mod targets;
pub mod touch;
pub mod train;
pub mod trajectory;
