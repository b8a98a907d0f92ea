//! Seeded properties of brushes, cuts, transforms and projections.

mod brushes;
mod canvases;
mod patches;
mod projections;
mod random;
mod shaping;
