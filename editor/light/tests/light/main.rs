//! The baker against q3map2's recorded lightmaps, and under edits.

mod editing;
mod fixture;
mod recordings;
mod rules;
