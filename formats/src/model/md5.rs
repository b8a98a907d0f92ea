//! Doom 3's MD5 mesh, in its bind pose.

use glam::{Quat, Vec3};

use super::builder::{ModelBuilder, material_name};
use super::error::{ModelError, at_most, item};
use super::mesh::{Counts, Format, Model, Vertex};
use super::reader::Reader;
use crate::material::blocks::{Token, tokens};

/// Real vertices have up to about eight. Ranges may overlap, so a file's size does not bound them.
const MAX_VERTEX_WEIGHTS: usize = 64;

/// In the model's space already, so its parent does not matter.
struct Joint {
    position: Vec3,
    turn: Quat,
}

pub(super) fn parse(text: &str) -> Result<Model, ModelError> {
    let mut reader = Reader::new(tokens(text));
    reader.expect("MD5Version").map_err(|_| ModelError::WrongStart("md5mesh".to_owned()))?;
    let found = reader.number()?;
    if found != 10 {
        return Err(ModelError::Version { format: "MD5", found });
    }
    while reader.word()? != "numJoints" {}
    let joint_count: usize = reader.number()?;
    let mesh_count = reader.count("numMeshes")?;
    reader.expect("joints")?;
    reader.expect("{")?;
    let joints = (0..joint_count).map(|_| reader.joint()).collect::<Result<Vec<_>, _>>()?;
    reader.expect("}")?;
    let mut builder = ModelBuilder::default();
    for _ in 0..mesh_count {
        reader.mesh(&joints, &mut builder)?;
    }
    builder.finish(Format::Md5, Counts::ONE)
}

impl<'a, I: Iterator<Item = Token<'a>>> Reader<I> {
    fn joint(&mut self) -> Result<Joint, ModelError> {
        let _name = self.word()?;
        let _parent: i32 = self.number()?;
        let position = Vec3::from(self.bracketed()?);
        let axis = Vec3::from(self.bracketed()?);
        let w = -(1.0 - axis.length_squared()).max(0.0).sqrt();
        Ok(Joint { position, turn: Quat::from_vec4(axis.extend(w)) })
    }

    fn mesh(&mut self, joints: &[Joint], builder: &mut ModelBuilder) -> Result<(), ModelError> {
        self.expect("mesh")?;
        self.expect("{")?;
        // Some exporters give the mesh a name first.
        while self.word()? != "shader" {}
        let surface = builder.surface(String::new(), material_name(self.word()?, None))?;
        let vertices = self.list("numverts", "vert", |reader| {
            Ok((reader.bracketed()?, reader.number::<usize>()?, reader.number::<usize>()?))
        })?;
        let triangles = self.list("numtris", "tri", |reader| {
            Ok([reader.number()?, reader.number()?, reader.number()?])
        })?;
        let weights = self.list("numweights", "weight", |reader| {
            let joint = item(joints, reader.number()?)?;
            let share: f32 = reader.number()?;
            Ok((joint.position + joint.turn * Vec3::from(reader.bracketed()?)) * share)
        })?;
        self.expect("}")?;

        let corner = |index: usize| -> Result<Vertex, ModelError> {
            let &(uv, first, count) = item(&vertices, index)?;
            let mut position = Vec3::ZERO;
            for offset in 0..at_most(MAX_VERTEX_WEIGHTS, "weights on a vertex", count)? {
                position += *item(&weights, first.saturating_add(offset))?;
            }
            Ok(Vertex::without_normal(position, uv))
        };
        for [a, b, c] in triangles {
            builder.add_clockwise(surface, &[corner(a)?, corner(b)?, corner(c)?])?;
        }
        Ok(())
    }

    /// A count, then that many records, each after its keyword and its number.
    fn list<T>(
        &mut self,
        count_keyword: &str,
        keyword: &str,
        read: impl Fn(&mut Self) -> Result<T, ModelError>,
    ) -> Result<Vec<T>, ModelError> {
        let count = self.count(count_keyword)?;
        (0..count).map(|_| self.count(keyword).and_then(|_| read(self))).collect()
    }
}
