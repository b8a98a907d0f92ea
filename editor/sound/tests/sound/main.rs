//! Runs of small maps, rendered to buffers. No test opens a device.

mod clips;
mod games;
mod rig;
mod voices;
