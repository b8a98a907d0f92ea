//! One draw call, the list of them that a frame is, and the tests that keep things off that list.

use std::ops::Range;

use glam::{DAffine3, DVec3};

use crate::mesh::Batch;
use crate::paint::LightKind;
use crate::uniforms::Placement;
use crate::variants::Pipeline;
use crate::{Frame, Instance, Mesh, Projector};

/// The stages of a frame, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Solid,
    SolidPasses,
    Interactions,
    BlendedPasses,
    Blended,
    Edges,
    Highlights,
}

/// What a draw reads besides the view, its texture page and the lightmaps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bindings {
    None,
    /// By its place among the frame's pass uniforms.
    Pass {
        uniform: u32,
        is_clamped: bool,
    },
    /// By its place among the frame's light layers.
    Light(usize),
}

pub(crate) struct Draw<'a> {
    pub stage: Stage,
    /// Orders draws within the stage, before their state does.
    pub rank: i64,
    pub pipeline: Pipeline,
    pub page: Option<u16>,
    pub bindings: Bindings,
    pub mesh: &'a Mesh,
    pub indices: Range<u32>,
    pub placements: Range<u32>,
}

impl Draw<'_> {
    pub fn set_buffers(&self, pass: &mut wgpu::RenderPass) {
        let mesh = self.mesh;
        let offset = match self.pipeline {
            Pipeline::Pass(_) => mesh.staged_offset,
            Pipeline::Edges(_) => 0,
            _ => mesh.faces_offset,
        };
        pass.set_vertex_buffer(0, mesh.vertices.slice_from(offset));
        if matches!(self.pipeline, Pipeline::Faces(variant) if variant.light.is_baked()) {
            pass.set_vertex_buffer(2, mesh.vertices.slice_from(mesh.lights_offset));
        }
        pass.set_index_buffer(mesh.indices.slice_from(0), mesh.index_format);
    }

    fn state(&self) -> (Stage, i64, Pipeline, Option<u16>) {
        (self.stage, self.rank, self.pipeline, self.page)
    }
}

/// Adds a draw, or makes the last one longer if this goes on where that ends.
pub(crate) fn push_joined<'a>(draws: &mut Vec<Draw<'a>>, draw: Draw<'a>) {
    match draws.last_mut() {
        Some(last)
            if last.indices.end == draw.indices.start
                && last.placements == draw.placements
                && last.state() == draw.state() =>
        {
            last.indices.end = draw.indices.end;
        }
        _ => draws.push(draw),
    }
}

#[derive(Default)]
pub(crate) struct DrawList<'a> {
    pub draws: Vec<Draw<'a>>,
    /// No two meshes share one.
    pub placements: Vec<Placement>,
}

impl<'a> DrawList<'a> {
    pub fn place(&mut self, placements: &[Placement]) -> Range<u32> {
        let start = self.placements.len() as u32;
        self.placements.extend_from_slice(placements);
        start..self.placements.len() as u32
    }

    pub fn push(&mut self, draw: Draw<'a>) {
        push_joined(&mut self.draws, draw);
    }

    /// Draws must have been added from back to front.
    pub fn sort(&mut self) {
        self.draws.sort_by_key(Draw::state);
        let solid = self.draws.partition_point(|draw| draw.stage == Stage::Solid);
        for alike in self.draws[..solid].chunk_by_mut(|a, b| a.state() == b.state()) {
            alike.reverse();
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct WorldBox {
    pub centre: DVec3,
    pub half_size: DVec3,
}

impl WorldBox {
    pub fn touches(self, min: DVec3, max: DVec3) -> bool {
        (self.centre + self.half_size).cmpge(min).all()
            && (self.centre - self.half_size).cmple(max).all()
    }
}

pub(crate) fn world_box(world_from_box: &DAffine3, min: DVec3, max: DVec3) -> WorldBox {
    WorldBox {
        centre: world_from_box.transform_point3((min + max) / 2.0),
        half_size: world_from_box.matrix3.abs() * ((max - min) / 2.0),
    }
}

/// Whether the bake says that the compiler drops faces with this light. A player's view leaves them
/// out, since those inside a wall would show at its seams.
pub(crate) fn is_dropped(frame: &Frame, instance: &Instance, light: LightKind) -> bool {
    let is_baked = frame.style.faces.shows_light() && frame.lightmaps.is_some();
    is_baked && light == LightKind::Shaded && !instance.is_model
}

/// For a mesh that is not moved.
pub(crate) fn faces_away(batch: &Batch, projector: &Projector) -> bool {
    let Some(facing) = batch.key.facing else { return false };
    let (axis, camera) = (usize::from(facing.axis), &projector.camera);
    match (projector.is_perspective(), facing.is_positive) {
        (true, true) => camera.eye[axis] <= batch.min[axis],
        (true, false) => camera.eye[axis] >= batch.max[axis],
        (false, true) => camera.forward[axis] >= 0.0,
        (false, false) => camera.forward[axis] <= 0.0,
    }
}
