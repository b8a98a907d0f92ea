//! Lines, triangles and handles that live for one frame. Sizes are in points.
//!
//! Lines and handles are clipped and projected here, in `f64`, and reach the GPU as strokes in pixels.

use glam::DVec3;

use crate::{Colour, Projector};

/// The share of its distance by which an overlay comes forward, to win against the face that it lies on.
const LIFT: f64 = 0.004;
/// The same in an orthographic view, in units.
const ORTHOGRAPHIC_LIFT: f64 = 0.5;
/// How much of its opacity something keeps behind a wall.
pub(crate) const HIDDEN_OPACITY: f32 = 0.3;

/// What walls do to a piece of overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Hidden,
    Dimmed,
    OnTop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandleShape {
    Round,
    Square,
}

#[derive(Clone, Debug, Default)]
pub struct Overlay {
    lines: Vec<([DVec3; 2], Colour, f32, Depth)>,
    triangles: Vec<([DVec3; 3], Colour, Depth)>,
    handles: Vec<(DVec3, Colour, f32, HandleShape)>,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Stroke {
    /// Pixels and depth.
    from: [f32; 3],
    to: [f32; 3],
    /// Half the width, the width of the dark rim, and 1 if square.
    shape: [f32; 3],
    colour: Colour,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct FillVertex {
    eye_position: [f32; 3],
    colour: Colour,
}

/// An overlay ready to draw. Each array holds what is drawn behind walls, in front of them, and regardless.
#[derive(Default)]
pub(crate) struct Flattened {
    pub strokes: [Vec<Stroke>; 3],
    pub fills: [Vec<FillVertex>; 3],
}

impl Overlay {
    pub fn line(&mut self, from: DVec3, to: DVec3, colour: Colour, width: f32, depth: Depth) {
        self.lines.push(([from, to], colour, width, depth));
    }

    pub fn polyline(&mut self, points: &[DVec3], colour: Colour, width: f32, depth: Depth) {
        for pair in points.windows(2) {
            self.line(pair[0], pair[1], colour, width, depth);
        }
    }

    /// Fills a convex polygon, or any fan about its first corner. Both sides show.
    pub fn polygon(&mut self, corners: &[DVec3], colour: Colour, depth: Depth) {
        for last in 2..corners.len() {
            self.triangles.push(([corners[0], corners[last - 1], corners[last]], colour, depth));
        }
    }

    /// A dot with a dark rim, over everything else.
    pub fn handle(&mut self, position: DVec3, colour: Colour, diameter: f32, shape: HandleShape) {
        self.handles.push((position, colour, diameter, shape));
    }

    pub(crate) fn flatten(&self, projector: &Projector) -> Flattened {
        let camera = projector.camera;
        let scale = projector.pixels_per_point as f32;
        let lifted = |position: DVec3| match projector.is_perspective() {
            true => position.lerp(camera.eye, LIFT),
            false => position - camera.forward * ORTHOGRAPHIC_LIFT,
        };
        let in_pixels = |position| projector.to_pixels(position).as_vec3().to_array();
        let mut flat = Flattened::default();
        for &(corners, colour, depth) in &self.triangles {
            for (layer, colour) in layers(depth, colour) {
                let vertex = |corner| FillVertex {
                    eye_position: (lifted(corner) - camera.eye).as_vec3().into(),
                    colour,
                };
                flat.fills[layer].extend(corners.map(vertex));
            }
        }
        for &([from, to], colour, width, depth) in &self.lines {
            let Some(ends) = projector.clip(lifted(from), lifted(to)) else { continue };
            let [from, to] = ends.map(in_pixels);
            for (layer, colour) in layers(depth, colour) {
                flat.strokes[layer].push(Stroke {
                    from,
                    to,
                    shape: [width * scale / 2.0, 0.0, 0.0],
                    colour,
                });
            }
        }
        for &(position, colour, diameter, shape) in &self.handles {
            if projector.locate(position).is_some() {
                let shape = [
                    (diameter / 2.0 + 1.0) * scale,
                    scale,
                    f32::from(shape == HandleShape::Square),
                ];
                flat.strokes[2].push(Stroke {
                    from: in_pixels(position),
                    to: in_pixels(position),
                    shape,
                    colour,
                });
            }
        }
        flat
    }
}

fn layers(depth: Depth, colour: Colour) -> impl Iterator<Item = (usize, Colour)> {
    let behind = (depth == Depth::Dimmed).then_some((0, colour.faded(HIDDEN_OPACITY)));
    behind.into_iter().chain([(if depth == Depth::OnTop { 2 } else { 1 }, colour)])
}
