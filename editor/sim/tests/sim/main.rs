//! The simulation from outside: a map and events go in, poses and a log come out.

mod bodies;
mod dialects;
mod engines;
mod fixture;
mod halflife;
mod idtech4;
mod kin;
mod logic;
mod preview;
mod quake;
mod quake2;
mod timeline;
mod traces;
mod walking;
