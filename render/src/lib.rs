//! Retained meshes, lines and materials, drawn offscreen with wgpu.
