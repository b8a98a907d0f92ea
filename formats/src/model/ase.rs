//! 3ds Max's ASCII scene export, which has one `*KEYWORD` record a line.

use std::collections::HashMap;

use glam::Vec3;

use super::builder::{ModelBuilder, area_normal, material_name};
use super::error::{MAX_ELEMENTS, ModelError, at_most};
use super::mesh::{Counts, Format, Model, Vertex};
use super::words::{numbered_lines, numbers};

#[derive(Default)]
struct Material<'a> {
    name: &'a str,
    image: Option<&'a str>,
    /// Chosen among by each face's `*MESH_MTLID`.
    parts: Vec<Material<'a>>,
}

#[derive(Default)]
struct Object {
    positions: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    faces: Vec<Face>,
    uv_faces: Vec<[usize; 3]>,
    material: usize,
}

struct Face {
    corners: [usize; 3],
    /// 0 is flat.
    smoothing_group: usize,
    material_part: usize,
    line: usize,
}

#[derive(Default)]
struct Scene<'a> {
    materials: Vec<Material<'a>>,
    objects: Vec<Object>,
    /// The keywords of the blocks around the line being read.
    blocks: Vec<&'a str>,
}

pub(super) fn parse(text: &str) -> Result<Model, ModelError> {
    const MAX_NESTING: usize = 64;
    let mut scene = Scene::default();
    for (line, record) in numbered_lines(text) {
        let (keyword, rest) = record.split_once(char::is_whitespace).unwrap_or((record, ""));
        let cause = "a number is missing or is not one";
        scene.read(keyword, rest, line).ok_or(ModelError::Syntax { line, cause })?;
        if record.ends_with('{') {
            scene.blocks.push(keyword);
        } else if record == "}" {
            scene.blocks.pop();
        }
        if scene.blocks.len() > MAX_NESTING {
            return Err(ModelError::Syntax { line, cause: "blocks are nested too deeply" });
        }
        at_most(MAX_ELEMENTS, "objects", scene.objects.len().max(scene.materials.len()))?;
    }
    if scene.blocks.contains(&"*GEOMOBJECT") {
        return Err(ModelError::CutShort);
    }
    let mut builder = ModelBuilder::default();
    for object in &scene.objects {
        add_object(&mut builder, object, scene.materials.get(object.material))?;
    }
    builder.finish(Format::Ase, Counts::ONE)
}

impl<'a> Scene<'a> {
    fn read(&mut self, keyword: &str, rest: &'a str, line: usize) -> Option<()> {
        let quoted = || rest.trim().trim_matches('"');
        match (keyword, self.blocks.as_slice(), self.materials.last_mut()) {
            ("*MATERIAL", ..) => self.materials.push(Material::default()),
            ("*GEOMOBJECT", ..) => self.objects.push(Object::default()),
            ("*SUBMATERIAL", [.., "*MATERIAL"], Some(material)) => {
                material.parts.push(Material::default());
            }
            ("*MATERIAL_NAME", [.., "*MATERIAL"], Some(material)) => material.name = quoted(),
            ("*BITMAP", [.., "*MATERIAL", "*MAP_DIFFUSE"], Some(material)) => {
                material.image = Some(quoted());
            }
            ("*MATERIAL_NAME", [.., "*MATERIAL", "*SUBMATERIAL"], Some(material)) => {
                material.parts.last_mut()?.name = quoted();
            }
            ("*BITMAP", [.., "*MATERIAL", "*SUBMATERIAL", "*MAP_DIFFUSE"], Some(material)) => {
                material.parts.last_mut()?.image = Some(quoted());
            }
            // Not further mapping channels or animation frames, which repeat the mesh's keywords.
            (_, [.., "*GEOMOBJECT"] | [.., "*GEOMOBJECT", "*MESH", _], _) => {
                self.objects.last_mut()?.read(keyword, rest, line)?;
            }
            _ => {}
        }
        Some(())
    }
}

impl Object {
    fn read(&mut self, keyword: &str, rest: &str, line: usize) -> Option<()> {
        let words = || rest.split([' ', '\t', ':', ',']).filter(|word| !word.is_empty());
        let index = |at: usize| words().nth(at)?.parse::<usize>().ok();
        let after = |label: &str| words().skip_while(|word| *word != label).nth(1)?.parse().ok();
        match keyword {
            "*MESH_VERTEX" => self.positions.push(numbers(&mut words().skip(1))?),
            "*MESH_TVERT" => {
                let [u, v] = numbers(&mut words().skip(1))?;
                self.uvs.push([u, 1.0 - v]);
            }
            "*MESH_FACE" => self.faces.push(Face {
                corners: [after("A")?, after("B")?, after("C")?],
                smoothing_group: after("*MESH_SMOOTHING").unwrap_or(0),
                material_part: after("*MESH_MTLID").unwrap_or(0),
                line,
            }),
            "*MESH_TFACE" => self.uv_faces.push([index(1)?, index(2)?, index(3)?]),
            "*MATERIAL_REF" => self.material = index(0)?,
            _ => {}
        }
        Some(())
    }

    fn corner_positions(&self, face: &Face) -> Result<[[f32; 3]; 3], ModelError> {
        if face.corners.iter().any(|&corner| corner >= self.positions.len()) {
            let cause = "the face uses a vertex that does not exist";
            return Err(ModelError::Syntax { line: face.line, cause });
        }
        Ok(face.corners.map(|corner| self.positions[corner]))
    }
}

/// Normals come from the smoothing groups: exporters disagree on the space of the written ones.
fn add_object(
    builder: &mut ModelBuilder,
    object: &Object,
    material: Option<&Material<'_>>,
) -> Result<(), ModelError> {
    let mut smooth_normals = HashMap::<(usize, usize), Vec3>::new();
    for face in object.faces.iter().filter(|face| face.smoothing_group != 0) {
        let normal = area_normal(object.corner_positions(face)?);
        for corner in face.corners {
            *smooth_normals.entry((corner, face.smoothing_group)).or_default() += normal;
        }
    }
    let mut surface_of_part = HashMap::new();
    for (face_index, face) in object.faces.iter().enumerate() {
        let surface = surface_of_part.entry(face.material_part).or_insert_with(|| {
            let used = material.map(|whole| match whole.parts.len() {
                0 => whole,
                count => &whole.parts[face.material_part % count],
            });
            let name = used.map(|used| material_name(used.name, used.image));
            builder.surface(String::new(), name.unwrap_or_default())
        });
        let surface = surface.clone()?;
        let positions = object.corner_positions(face)?;
        let flat = area_normal(positions);
        let vertex = |at: usize| {
            let smooth = smooth_normals.get(&(face.corners[at], face.smoothing_group));
            let uv = object.uv_faces.get(face_index).and_then(|uvs| object.uvs.get(uvs[at]));
            Vertex {
                position: positions[at],
                normal: smooth.unwrap_or(&flat).to_array(),
                uv: uv.copied().unwrap_or_default(),
            }
        };
        builder.add(surface, [0, 1, 2].map(vertex))?;
    }
    Ok(())
}
