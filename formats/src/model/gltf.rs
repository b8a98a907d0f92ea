//! glTF and GLB, through the `gltf` crate: the default scene, unanimated, one unit to the metre.

mod data;
mod materials;

use std::collections::HashSet;

use glam::{Mat3, Mat4, Vec3};
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::Mode;
use gltf::{Primitive, Semantic};

use self::data::Data;
use self::materials::Materials;
use super::builder::ModelBuilder;
use super::error::{MAX_ELEMENTS, ModelError, at_most, item};
use super::mesh::{Counts, Format, Model, Neighbours, Vertex};

/// The file's Y is up and its Z is forward.
const MAP_FROM_FILE: Mat3 = Mat3::from_cols(Vec3::Y, Vec3::Z, Vec3::X);
/// Bounds the work on a mesh that many nodes show.
const MAX_VALUES_READ: usize = 8 * MAX_ELEMENTS;

struct SceneReader<'a> {
    data: &'a Data,
    materials: Materials<'a>,
    builder: ModelBuilder,
    values_read: usize,
}

pub(super) fn parse(bytes: Vec<u8>, neighbours: Neighbours<'_>) -> Result<Model, ModelError> {
    let (document, data) = Data::open(bytes, neighbours)?;
    let scene = document.default_scene().or(document.scenes().next()).ok_or(ModelError::Empty)?;
    let mut reader = SceneReader {
        data: &data,
        materials: Materials::new(&document, &data, neighbours),
        builder: ModelBuilder::default(),
        values_read: 0,
    };
    let root = Mat4::from_mat3(MAP_FROM_FILE);
    let mut pending = Vec::from_iter(scene.nodes().map(|node| (node, root)));
    let mut visited = HashSet::new();
    while let Some((node, map_from_parent)) = pending.pop() {
        if !visited.insert(node.index()) {
            return Err(ModelError::Damaged("a node has two parents, or is its own ancestor"));
        }
        let map_from_node = map_from_parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            reader.add(&primitive, map_from_node)?;
        }
        pending.extend(node.children().map(|child| (child, map_from_node)));
    }
    reader.builder.finish(Format::Gltf, Counts::ONE)
}

impl SceneReader<'_> {
    fn add(&mut self, primitive: &Primitive<'_>, map_from_node: Mat4) -> Result<(), ModelError> {
        let material = primitive.material();
        let surface = self.materials.surface(&mut self.builder, &material)?;
        let colour_texture = material.pbr_metallic_roughness().base_color_texture();
        let uv_set = colour_texture.map_or(0, |texture| texture.tex_coord());
        self.check_accessors(primitive, uv_set)?;

        let reader = primitive.reader(|buffer| self.data.buffer(buffer.index()));
        let positions = reader.read_positions().ok_or(ModelError::CutShort)?;
        let place = |position: [f32; 3]| map_from_node.transform_point3(position.into());
        let mut vertices = Vec::from_iter(
            positions.map(|position| Vertex::without_normal(place(position), [0.0; 2])),
        );
        let turn = Mat3::from_mat4(map_from_node).inverse().transpose();
        for (vertex, normal) in vertices.iter_mut().zip(reader.read_normals().into_iter().flatten())
        {
            vertex.normal = (turn * Vec3::from(normal)).into();
        }
        let uvs = reader.read_tex_coords(uv_set).into_iter().flat_map(|uvs| uvs.into_f32());
        for (vertex, uv) in vertices.iter_mut().zip(uvs) {
            vertex.uv = uv;
        }
        let indices: Vec<u32> = match primitive.indices() {
            Some(_) => reader.read_indices().ok_or(ModelError::CutShort)?.into_u32().collect(),
            None => (0..vertices.len() as u32).collect(),
        };

        let is_mirrored = map_from_node.determinant() < 0.0;
        for triangle in triangles(primitive.mode(), &indices) {
            let [a, b, c] = triangle.map(|index| item(&vertices, index as usize).copied());
            self.builder.add(surface, if is_mirrored { [a?, c?, b?] } else { [a?, b?, c?] })?;
        }
        Ok(())
    }

    fn check_accessors(
        &mut self,
        primitive: &Primitive<'_>,
        uv_set: u32,
    ) -> Result<(), ModelError> {
        use DataType::{F32, U8, U16, U32};
        let uses: [(_, _, &[DataType]); 4] = [
            (primitive.get(&Semantic::Positions), Dimensions::Vec3, &[F32]),
            (primitive.get(&Semantic::Normals), Dimensions::Vec3, &[F32]),
            (primitive.get(&Semantic::TexCoords(uv_set)), Dimensions::Vec2, &[U8, U16, F32]),
            (primitive.indices(), Dimensions::Scalar, &[U8, U16, U32]),
        ];
        for (accessor, dimensions, types) in uses {
            let Some(accessor) = accessor else { continue };
            if accessor.dimensions() != dimensions || !types.contains(&accessor.data_type()) {
                return Err(ModelError::Damaged("an accessor has the wrong type for its use"));
            }
            data::check_accessor(&accessor)?;
            self.values_read += accessor.count();
            at_most(MAX_VALUES_READ, "vertex values", self.values_read)?;
        }
        Ok(())
    }
}

/// Points and lines give none.
fn triangles(mode: Mode, indices: &[u32]) -> Vec<[u32; 3]> {
    let windows = indices.array_windows().copied();
    match mode {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => windows
            .enumerate()
            .map(|(at, [a, b, c])| if at % 2 == 0 { [a, b, c] } else { [a, c, b] })
            .collect(),
        Mode::TriangleFan => windows.map(|[_, b, c]| [indices[0], b, c]).collect(),
        _ => Vec::new(),
    }
}
