//! Seeded properties of brushes, cuts, transforms and projections.

mod brushes;
mod patches;
mod projections;
mod random;
mod shaping;
mod uv_frames;
