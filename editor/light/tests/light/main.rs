//! The baker against the compilers' recorded lightmaps, and under edits.

mod classic;
mod doors;
mod editing;
mod fixture;
mod recordings;
mod rules;
