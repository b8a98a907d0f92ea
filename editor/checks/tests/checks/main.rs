//! Each check, on small maps written out as text.

mod area_portals;
mod compilers;
mod doors;
mod export;
mod fixture;
mod halflife;
mod keys;
mod leaks;
mod objects;
mod quake;
mod script;
mod sweep;
mod text;
mod traps;
mod wads;
