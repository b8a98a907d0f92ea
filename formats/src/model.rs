//! MD3, ASE and OBJ models as plain triangle meshes.

mod ase;
mod md3;
mod obj;

use std::collections::HashMap;

use crate::text::decode;

/// The most triangles, and the most vertices, in one model.
pub const MAX_ELEMENTS: usize = 1 << 21;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    #[error("`.{0}` models are not supported; MD3, ASE and OBJ are")]
    Unsupported(String),
    #[error("the model is damaged: {0}")]
    Damaged(&'static str),
    #[error("line {line}: {cause}")]
    Syntax { line: usize, cause: &'static str },
    #[error("the model has more than {MAX_ELEMENTS} triangles or vertices")]
    TooLarge,
    #[error("the model has no triangles")]
    Empty,
}

/// A model's first frame, in map units with Z up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub surfaces: Vec<Surface>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    /// What an MD3's skin file calls it; empty in the other formats.
    pub name: String,
    pub material: String,
    pub vertices: Vec<Vertex>,
    /// Indices into `vertices`, counter-clockwise seen from outside.
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// In repeats, with v running down the image.
    pub uv: [f32; 2],
}

impl Model {
    /// `read_beside` fetches a file from the model's folder, such as an OBJ's material library.
    pub fn parse(
        bytes: Vec<u8>,
        extension: &str,
        read_beside: impl Fn(&str) -> Option<Vec<u8>>,
    ) -> Result<Self, ModelError> {
        let mut surfaces = match extension.to_ascii_lowercase().as_str() {
            "md3" => md3::parse(&bytes)?,
            "ase" => ase::parse(&decode(&bytes))?,
            "obj" => obj::parse(&decode(&bytes), &read_beside)?,
            other => return Err(ModelError::Unsupported(other.to_owned())),
        };
        surfaces.retain(|surface| !surface.triangles.is_empty());
        if surfaces.is_empty() { Err(ModelError::Empty) } else { Ok(Self { surfaces }) }
    }

    /// The lowest and the highest corner.
    pub fn bounds(&self) -> [[f32; 3]; 2] {
        let vertices = self.surfaces.iter().flat_map(|surface| &surface.vertices);
        vertices.fold([[f32::INFINITY; 3], [f32::NEG_INFINITY; 3]], |[low, high], vertex| {
            [
                std::array::from_fn(|axis| low[axis].min(vertex.position[axis])),
                std::array::from_fn(|axis| high[axis].max(vertex.position[axis])),
            ]
        })
    }
}

/// q3map2's choice between a material's name and its image. Exporters write the image's whole
/// path on the artist's disk, so that is cut back to the game's folders.
fn material_name(name: &str, image: Option<&str>) -> String {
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

/// Gathers loose triangles into one surface for each material, sharing equal vertices.
#[derive(Default)]
struct SurfaceBuilder {
    surfaces: Vec<Surface>,
    surface_of_material: HashMap<String, usize>,
    index_of_vertex: HashMap<(usize, [u32; 8]), u32>,
    triangle_count: usize,
}

impl SurfaceBuilder {
    fn surface(&mut self, material: String) -> usize {
        *self.surface_of_material.entry(material).or_insert_with_key(|material| {
            self.surfaces.push(Surface { material: material.clone(), ..Surface::default() });
            self.surfaces.len() - 1
        })
    }

    fn add(&mut self, surface_index: usize, corners: [Vertex; 3]) -> Result<(), ModelError> {
        self.triangle_count += 1;
        if self.triangle_count.max(self.index_of_vertex.len()) > MAX_ELEMENTS {
            return Err(ModelError::TooLarge);
        }
        let surface = &mut self.surfaces[surface_index];
        let triangle = corners.map(|vertex| {
            let Vertex { position: [x, y, z], normal: [i, j, k], uv: [u, v] } = vertex;
            let key = (surface_index, [x, y, z, i, j, k, u, v].map(f32::to_bits));
            *self.index_of_vertex.entry(key).or_insert_with(|| {
                surface.vertices.push(vertex);
                surface.vertices.len() as u32 - 1
            })
        });
        surface.triangles.push(triangle);
        Ok(())
    }
}

/// Points out of a counter-clockwise triangle, and grows with its area.
fn area_normal([a, b, c]: [[f32; 3]; 3]) -> [f32; 3] {
    std::array::from_fn(|axis| {
        let (i, j) = ((axis + 1) % 3, (axis + 2) % 3);
        (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i])
    })
}

fn unit_or_up(vector: [f32; 3]) -> [f32; 3] {
    let length = vector.iter().map(|part| part * part).sum::<f32>().sqrt();
    if length.is_normal() { vector.map(|part| part / length) } else { [0.0, 0.0, 1.0] }
}

/// The next `N` words as finite numbers.
fn numbers<'a, const N: usize>(words: &mut impl Iterator<Item = &'a str>) -> Option<[f32; N]> {
    let mut values = [0.0; N];
    for value in &mut values {
        *value = fast_float2::parse(words.next()?).ok().filter(|value: &f32| value.is_finite())?;
    }
    Some(values)
}

/// Lines with their numbers, whichever line end the file uses.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.split(if text.contains('\n') { '\n' } else { '\r' }).map(str::trim))
}
