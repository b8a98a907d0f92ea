//! The real program in a real window under Xvfb, driven by xdotool. `tests/run` installs both.
#![cfg(target_os = "linux")]

#[expect(dead_code, reason = "the interface tests use the rest")]
#[path = "../interface/desk.rs"]
mod desk;
mod door;
mod first_start;
mod machines;
mod screen;
mod sway;
mod walk;
mod ways_out;
