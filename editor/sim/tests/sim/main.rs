//! The simulation from outside: a map and events go in, poses and a log come out.

mod traces;
