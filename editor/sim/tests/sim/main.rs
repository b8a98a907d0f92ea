//! The simulation from outside: a map and events go in, poses and a log come out.

mod dialects;
mod fixture;
mod idtech4;
mod kin;
mod layers;
mod logic;
mod preview;
mod timeline;
mod traces;
mod walking;
