//! Seeded properties of brushes, cuts, transforms and projections.

mod brushes;
mod projections;
mod random;
mod shaping;
