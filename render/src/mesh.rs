//! Meshes: built on any thread, sorted into batches, and kept on the GPU.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{DVec3, Vec2, Vec3};

use crate::paint::{LightKind, LightVertex};
use crate::pool::Piece;
use crate::runs::Runs;
use crate::shader::ShaderId;
use crate::staged::{StagedBatch, StagedBuilder};
use crate::{Blend, Colour, Corner, Gpu, Light, Paint, Shadow, TextureSlot};

static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct FaceVertex {
    position: [f32; 3],
    uv: [f32; 2],
    /// The normal times 127, then the texture's layer.
    normal_and_layer: [i8; 4],
    colour: Colour,
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct EdgeVertex {
    position: [f32; 3],
    colour: Colour,
}

/// What the triangles of one draw call have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BatchKey {
    pub blend: Blend,
    pub is_two_sided: bool,
    /// Each triangle is there twice, once for each side.
    pub has_backs: bool,
    pub is_aid: bool,
    pub is_unlit: bool,
    pub shadow: Shadow,
    pub light: LightKind,
    pub page: u16,
    /// The axis direction that all the triangles face, if any. Most faces of a map are axial, so skipping the
    /// batches that face away saves a software rasteriser half its vertex work.
    pub facing: Option<Facing>,
    /// Last, so that a frame without shaders still draws neighbouring batches as one.
    pub shader: Option<ShaderId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Facing {
    pub is_positive: bool,
    pub axis: u8,
}

impl Facing {
    fn of(normal: Vec3) -> Option<Self> {
        let axis = normal.abs().max_position();
        let is_axial = normal[(axis + 1) % 3] == 0.0 && normal[(axis + 2) % 3] == 0.0;
        is_axial.then_some(Self { is_positive: normal[axis] > 0.0, axis: axis as u8 })
    }
}

/// Collects faces and edges. Faces run counter-clockwise seen from the front.
#[derive(Default)]
pub struct MeshBuilder {
    batches: BTreeMap<BatchKey, Triangles>,
    staged: StagedBuilder,
    edge_vertices: Vec<EdgeVertex>,
    edge_indices: Vec<u32>,
    edge_runs: Runs,
    textures: Vec<TextureSlot>,
}

#[derive(Default)]
struct Triangles {
    vertices: Vec<FaceVertex>,
    /// As many as `vertices`, or none.
    lights: Vec<LightVertex>,
    indices: Vec<u32>,
    runs: Runs,
}

impl Triangles {
    /// For the triangles that were just added, whose vertices start at `first`.
    fn close(&mut self, first: u32, first_index: usize, paint: Paint) {
        if has_backs(paint) {
            let end = self.indices.len();
            self.indices.extend_from_within(first_index..);
            self.indices[end..].reverse();
        }
        let positions = self.vertices[first as usize..].iter().map(|vertex| vertex.position);
        self.runs.extend_to(self.indices.len(), paint.texture, positions);
    }

    /// For the vertices that were just added.
    fn add_lights(&mut self, light: Light) {
        if light.kind().is_baked() {
            let count = self.vertices.len() - self.lights.len();
            self.lights.extend((0..count).map(|index| light.at_corner(index)));
        }
    }

    /// Those from the `first` on, as they were given.
    fn corners_from(&self, first: u32) -> Vec<Corner> {
        let corner = |vertex: &FaceVertex| {
            let [x, y, z, _] = vertex.normal_and_layer.map(f32::from);
            let normal = Vec3::new(x, y, z).normalize_or_zero();
            Corner { position: vertex.position.into(), normal, uv: vertex.uv.into() }
        };
        self.vertices[first as usize..].iter().map(corner).collect()
    }
}

impl MeshBuilder {
    /// Adds a flat convex polygon, given as positions with texture coordinates.
    pub fn polygon(
        &mut self,
        paint: Paint,
        normal: Vec3,
        corners: impl IntoIterator<Item = (Vec3, Vec2)>,
    ) {
        self.lit_polygon(paint, Light::Shaded, normal, corners);
    }

    pub fn lit_polygon(
        &mut self,
        paint: Paint,
        light: Light,
        normal: Vec3,
        corners: impl IntoIterator<Item = (Vec3, Vec2)>,
    ) {
        let batch = self.batch(paint, light, Facing::of(normal).filter(|_| !paint.is_two_sided));
        let first = batch.vertices.len() as u32;
        let normal_and_layer = pack(normal, paint.texture);
        batch.vertices.extend(corners.into_iter().map(|(position, uv)| FaceVertex {
            position: position.to_array(),
            uv: uv.to_array(),
            normal_and_layer,
            colour: paint.colour,
        }));
        batch.add_lights(light);
        let first_index = batch.indices.len();
        for last in first + 2..batch.vertices.len() as u32 {
            batch.indices.extend_from_slice(&[first, last - 1, last]);
        }
        batch.close(first, first_index, paint);
        if let Some(staging) = paint.shader {
            let corners = batch.corners_from(first);
            self.staged.polygon(staging, light, &corners);
        }
    }

    /// Adds triangles that index into `corners`. Any with an index out of range is left out.
    pub fn triangles(
        &mut self,
        paint: Paint,
        light: Light,
        corners: impl IntoIterator<Item = Corner>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) {
        let batch = self.batch(paint, light, None);
        let first = batch.vertices.len() as u32;
        batch.vertices.extend(corners.into_iter().map(|corner| FaceVertex {
            position: corner.position.to_array(),
            uv: corner.uv.to_array(),
            normal_and_layer: pack(corner.normal, paint.texture),
            colour: paint.colour,
        }));
        batch.add_lights(light);
        let count = batch.vertices.len() as u32 - first;
        let sound =
            triangles.into_iter().filter(|triangle| triangle.iter().all(|&index| index < count));
        let first_index = batch.indices.len();
        batch.indices.extend(sound.flatten().map(|index| first + index));
        let fronts = first_index..batch.indices.len();
        batch.close(first, first_index, paint);
        if let Some(staging) = paint.shader {
            let corners = batch.corners_from(first);
            let indices = Vec::from_iter(batch.indices[fronts].iter().map(|it| it - first));
            self.staged.triangles(staging, light, &corners, &indices);
        }
    }

    /// Adds edges that index into `points`. Without a colour they take the view's.
    pub fn edges(
        &mut self,
        colour: Option<Colour>,
        points: impl IntoIterator<Item = Vec3>,
        edges: impl IntoIterator<Item = [u32; 2]>,
    ) {
        let first = self.edge_vertices.len() as u32;
        let colour = colour.unwrap_or(Colour::CLEAR);
        self.edge_vertices.extend(
            points.into_iter().map(|point| EdgeVertex { position: point.to_array(), colour }),
        );
        self.edge_indices.extend(edges.into_iter().flatten().map(|index| first + index));
        let positions = self.edge_vertices[first as usize..].iter().map(|vertex| vertex.position);
        self.edge_runs.extend_to(self.edge_indices.len(), TextureSlot::WHITE, positions);
    }

    fn batch(&mut self, paint: Paint, light: Light, facing: Option<Facing>) -> &mut Triangles {
        if let Err(place) = self.textures.binary_search(&paint.texture) {
            self.textures.insert(place, paint.texture);
        }
        let key = BatchKey {
            blend: paint.blend,
            is_two_sided: paint.is_two_sided && !has_backs(paint),
            has_backs: has_backs(paint),
            is_aid: paint.is_aid,
            is_unlit: paint.is_unlit,
            shadow: paint.shadow,
            light: light.kind(),
            page: paint.texture.page,
            facing,
            shader: paint.shader.map(|staging| staging.id),
        };
        self.batches.entry(key).or_default()
    }

    /// Uploads the mesh, unless there is nothing in it.
    pub fn finish(self, gpu: &Gpu) -> Option<Mesh> {
        let mut indices = self.edge_indices;
        let edges = 0..indices.len() as u32;
        let mut bytes = bytemuck::cast_slice(&self.edge_vertices).to_vec();
        let faces_offset = bytes.len() as u64;
        let mut batches = Vec::with_capacity(self.batches.len());
        let mut vertex_count = 0;
        let mut lights = Vec::new();
        let (mut min, mut max) = self.edge_runs.bounds();
        for (key, triangles) in
            self.batches.into_iter().filter(|(_, batch)| !batch.indices.is_empty())
        {
            let (batch_min, batch_max) = triangles.runs.bounds();
            (min, max) = (min.min(batch_min), max.max(batch_max));
            let start = indices.len() as u32;
            // WebGL2 has no base vertex, so the offset goes into the indices.
            indices.extend(triangles.indices.iter().map(|index| index + vertex_count));
            if key.light.is_baked() {
                lights.resize(vertex_count as usize, LightVertex::default());
                lights.extend(triangles.lights);
            }
            vertex_count += triangles.vertices.len() as u32;
            bytes.extend_from_slice(bytemuck::cast_slice(&triangles.vertices));
            batches.push(Batch {
                key,
                indices: start..indices.len() as u32,
                runs: triangles.runs.shifted(start),
                min: batch_min,
                max: batch_max,
            });
        }
        if indices.is_empty() {
            return None;
        }
        let lights_offset = bytes.len() as u64;
        bytes.extend_from_slice(bytemuck::cast_slice(&lights));
        let staged_offset = bytes.len() as u64;
        let (staged, staged_count) = self.staged.finish(&mut bytes, &mut indices);
        for batch in &staged {
            min = min.min(batch.min);
            max = max.max(batch.max);
        }
        // The highest 16-bit index restarts a primitive in GL.
        let is_small = self.edge_vertices.len().max(vertex_count.max(staged_count) as usize)
            < usize::from(u16::MAX);
        let upload_indices = |bytes: &[u8]| gpu.indices.upload(&gpu.device, &gpu.queue, bytes);
        let (indices, index_format) = if is_small {
            let mut short: Vec<u16> = indices.iter().map(|&index| index as u16).collect();
            short.resize(short.len().next_multiple_of(2), 0);
            (upload_indices(bytemuck::cast_slice(&short)), wgpu::IndexFormat::Uint16)
        } else {
            (upload_indices(bytemuck::cast_slice(&indices)), wgpu::IndexFormat::Uint32)
        };
        Some(Mesh {
            vertices: gpu.vertices.upload(&gpu.device, &gpu.queue, &bytes),
            indices,
            index_format,
            faces_offset,
            lights_offset,
            staged_offset,
            staged,
            serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
            edges,
            edge_runs: self.edge_runs.shifted(0),
            has_only_coloured_edges: self
                .edge_vertices
                .iter()
                .all(|vertex| vertex.colour != Colour::CLEAR),
            batches,
            textures: self.textures,
            min,
            max,
        })
    }
}

/// Blended faces are few, so giving them backs is cheaper than compiling pipelines for them.
fn has_backs(paint: Paint) -> bool {
    paint.is_two_sided && !paint.blend.is_solid()
}

fn pack(normal: Vec3, texture: TextureSlot) -> [i8; 4] {
    let normal = normal * 127.0;
    [normal.x as i8, normal.y as i8, normal.z as i8, texture.layer as i8]
}

pub(crate) struct Batch {
    pub key: BatchKey,
    pub indices: Range<u32>,
    pub runs: Runs,
    pub min: DVec3,
    pub max: DVec3,
}

/// Faces and edges on the GPU. It is culled as a whole, by batch and by run, so keep what is in it close together.
pub struct Mesh {
    /// The edges' vertices, then from `faces_offset` the faces', from `lights_offset` their light,
    /// and from `staged_offset` those of the faces as their shaders draw them.
    pub(crate) vertices: Piece,
    pub(crate) faces_offset: u64,
    pub(crate) lights_offset: u64,
    pub(crate) staged_offset: u64,
    pub(crate) staged: Vec<StagedBatch>,
    /// No other mesh has had it, so it tells whether a shadow is still true.
    pub(crate) serial: u64,
    pub(crate) indices: Piece,
    pub(crate) index_format: wgpu::IndexFormat,
    pub(crate) edges: Range<u32>,
    pub(crate) edge_runs: Runs,
    pub(crate) has_only_coloured_edges: bool,
    pub(crate) batches: Vec<Batch>,
    pub(crate) textures: Vec<TextureSlot>,
    pub(crate) min: DVec3,
    pub(crate) max: DVec3,
}

impl Mesh {
    /// The lowest and highest corner of the box around the mesh.
    pub fn bounds(&self) -> [DVec3; 2] {
        [self.min, self.max]
    }
}
