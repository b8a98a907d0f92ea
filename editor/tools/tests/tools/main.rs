//! Commands as lines of text, and gestures as pointer events, judged by the map that results.

mod actions;
mod choosing;
mod commands;
mod doors;
mod entities;
mod flying;
mod gestures;
mod hinges;
mod mapper;
mod mouse;
mod movers;
mod openings;
mod organising;
mod patches;
mod playing;
mod quake_doors;
mod random_run;
mod scripting;
mod shaping;
mod sliding_doors;
mod textures;
mod timeline;
