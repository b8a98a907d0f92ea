//! Gathers loose triangles into surfaces, and holds every reader to the same limits.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec3;

use super::error::{MAX_ELEMENTS, MAX_FILE_BYTES, ModelError, at_most};
use super::mesh::{Counts, Format, Model, Surface, Vertex};
use super::texture::Texture;

pub(super) const MAX_SURFACES: usize = 1 << 14;
/// Far beyond any map, and near enough that no product of coordinates overflows.
const MAX_COORDINATE: f32 = 1e9;
/// A corner whose triangle leans further than 45° from the mean of its neighbours stays sharp.
const SMOOTH_COSINE: f32 = 0.7;

#[derive(Default)]
pub(super) struct ModelBuilder {
    surfaces: Vec<Surface>,
    /// By name, material and the number of the texture.
    surface_indices: HashMap<(String, String, Option<usize>), usize>,
    triangles: Vec<(usize, [Vertex; 3])>,
    texture_bytes: u64,
}

impl ModelBuilder {
    /// The surface for one of the game's materials.
    pub fn surface(&mut self, name: String, material: String) -> Result<usize, ModelError> {
        self.find_or_add(Surface { name, material, ..Surface::default() })
    }

    /// The surface for one of the file's own textures.
    pub fn textured(&mut self, material: String, texture: Texture) -> Result<usize, ModelError> {
        self.texture_bytes += texture.own_bytes();
        if self.texture_bytes > MAX_FILE_BYTES {
            return Err(ModelError::FileTooLarge);
        }
        let texture = Some(Arc::new(texture));
        self.find_or_add(Surface { material, texture, ..Surface::default() })
    }

    pub fn set_fallback_image(&mut self, surface: usize, path: String) {
        self.surfaces[surface].fallback_image = Some(path);
    }

    fn find_or_add(&mut self, surface: Surface) -> Result<usize, ModelError> {
        let number = surface.texture.as_ref().map(|texture| texture.number);
        let key = (surface.name.clone(), surface.material.clone(), number);
        let index = *self.surface_indices.entry(key).or_insert_with(|| {
            self.surfaces.push(surface);
            self.surfaces.len() - 1
        });
        at_most(MAX_SURFACES, "surfaces", self.surfaces.len())?;
        Ok(index)
    }

    /// Adds a counter-clockwise triangle. A zero normal is worked out from the neighbours.
    pub fn add(&mut self, surface: usize, corners: [Vertex; 3]) -> Result<(), ModelError> {
        let mut coordinates = corners.iter().flat_map(|corner| corner.position);
        if !coordinates.all(|coordinate| coordinate.abs() <= MAX_COORDINATE) {
            return Err(ModelError::Damaged("a vertex is not a number, or is impossibly far away"));
        }
        self.triangles.push((surface, corners));
        at_most(MAX_ELEMENTS, "triangles", self.triangles.len()).map(drop)
    }

    /// Adds a convex polygon whose corners run clockwise, as in most of these formats.
    pub fn add_clockwise(&mut self, surface: usize, corners: &[Vertex]) -> Result<(), ModelError> {
        for last in 2..corners.len() {
            self.add(surface, [corners[0], corners[last], corners[last - 1]])?;
        }
        Ok(())
    }

    pub fn finish(mut self, format: Format, counts: Counts) -> Result<Model, ModelError> {
        let smooth_normals = self.smooth_normals();
        let mut vertex_indices = HashMap::new();
        for (surface_index, corners) in self.triangles {
            let surface = &mut self.surfaces[surface_index];
            let flat = area_normal(corners.map(|corner| corner.position)).normalize_or(Vec3::Z);
            let triangle = corners.map(|corner| {
                let normal = Vec3::from(corner.normal).try_normalize().unwrap_or_else(|| {
                    let smooth = smooth_normals[&place(&corner)].normalize_or_zero();
                    if smooth.dot(flat) > SMOOTH_COSINE { smooth } else { flat }
                });
                let uv = corner.uv.map(|part| if part.is_finite() { part } else { 0.0 });
                let vertex = Vertex { position: corner.position, normal: normal.into(), uv };
                let normal_bits = vertex.normal.map(f32::to_bits);
                let key = (surface_index, place(&vertex), normal_bits, uv.map(f32::to_bits));
                *vertex_indices.entry(key).or_insert_with(|| {
                    surface.vertices.push(vertex);
                    surface.vertices.len() as u32 - 1
                })
            });
            surface.triangles.push(triangle);
            at_most(MAX_ELEMENTS, "vertices", vertex_indices.len())?;
        }
        self.surfaces.retain(|surface| !surface.triangles.is_empty());
        if self.surfaces.is_empty() {
            return Err(ModelError::Empty);
        }
        Ok(Model { format, surfaces: self.surfaces, counts })
    }

    /// For each place where a corner lacks a normal, the sum of those triangles' normals.
    fn smooth_normals(&self) -> HashMap<[u32; 3], Vec3> {
        let mut sums = HashMap::new();
        for (_, corners) in &self.triangles {
            let normal = area_normal(corners.map(|corner| corner.position));
            for corner in corners {
                if Vec3::from(corner.normal).try_normalize().is_none() {
                    *sums.entry(place(corner)).or_default() += normal;
                }
            }
        }
        sums
    }
}

fn place(vertex: &Vertex) -> [u32; 3] {
    vertex.position.map(f32::to_bits)
}

/// Points out of a counter-clockwise triangle, and grows with its area.
pub(super) fn area_normal(corners: [[f32; 3]; 3]) -> Vec3 {
    let [a, b, c] = corners.map(Vec3::from);
    (b - a).cross(c - a)
}

/// q3map2's choice between a material's name and its image. Exporters write the image's whole
/// path on the artist's disk, so that is cut back to the game's folders.
pub(super) fn material_name(name: &str, image: Option<&str>) -> String {
    let game_path_start = |path: &str| {
        let rooted = format!("/{}", path.to_ascii_lowercase());
        ["/textures/", "/models/"].iter().filter_map(|folder| rooted.find(folder)).min()
    };
    let name = name.replace('\\', "/");
    let chosen = match image.filter(|image| !image.is_empty()) {
        Some(image) if game_path_start(&name) != Some(0) => image.replace('\\', "/"),
        _ => name,
    };
    chosen[game_path_start(&chosen).unwrap_or(0)..].to_owned()
}
