//! GoldSrc's studio MDL: body parts on a skeleton, posed by the first frame of a sequence.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use glam::{Affine3A, EulerRot, Quat, Vec3};

use super::builder::ModelBuilder;
use super::bytes::{Bytes, Table};
use super::error::{ModelError, at_most, item};
use super::mesh::{Counts, Format, Model, Neighbours, Variant, Vertex};
use super::texture::{Pixels, Texture};
use crate::image::Palette;
use crate::material::Blend;

// Where the header has a count, followed by an offset.
const BONES: usize = 140;
const SEQUENCES: usize = 164;
const TEXTURES: usize = 180;
const BODY_PARTS: usize = 204;

const FLAG_CHROME: u32 = 0x2;
const FLAG_ADDITIVE: u32 = 0x20;
const FLAG_MASKED: u32 = 0x40;

/// The engine's own limits are 32 and 256. Records may overlap, so a file's size bounds neither.
const MAX_BODY_PARTS: usize = 256;
const MAX_MESHES: usize = 4096;

/// Whether a file that starts so holds only the textures or animations of another.
pub fn is_companion(start: &[u8]) -> bool {
    start.starts_with(b"IDSQ")
        || (start.starts_with(b"IDST") && Bytes(start).usize(BODY_PARTS) == Ok(0))
}

pub(super) fn parse(
    file: Bytes<'_>,
    stem: &str,
    variant: Variant,
    neighbours: Neighbours<'_>,
) -> Result<Model, ModelError> {
    check_header(file)?;
    if is_companion(file.0) {
        return Err(ModelError::Companion);
    }
    let mut texture_file = None;
    if file.usize(TEXTURES)? == 0 {
        texture_file = ["T", "t"].iter().find_map(|end| neighbours(&format!("{stem}{end}.mdl")));
    }
    let mut skin = Skin::new(texture_file.as_deref().map_or(file, Bytes), variant)?;
    let sequences = listed(file, SEQUENCES, 176)?;
    let bones = pose(file, sequences, stem, variant, neighbours)?;
    let parts = listed(file, BODY_PARTS, 76)?;
    at_most(MAX_BODY_PARTS, "body parts", parts.count())?;

    let mut counts = Counts { skins: skin.family_count, frames: sequences.count(), bodies: 1 };
    let mut builder = ModelBuilder::default();
    for part in parts.iter() {
        let choices = file.table(part.usize(72)?, part.usize(64)?, 112)?;
        if choices.count() == 0 {
            continue;
        }
        counts.bodies = counts.bodies.saturating_mul(choices.count());
        let chosen = choices.get(variant.body / part.usize(68)?.max(1) % choices.count())?;
        let points = Points::new(file, chosen, &bones)?;
        let meshes = listed_in(file, chosen, 72, 20)?;
        at_most(MAX_MESHES, "meshes in a body part", meshes.count())?;
        for mesh in meshes.iter() {
            let slot = skin.slot(&mut builder, mesh.usize(8)?)?;
            add_runs(&mut builder, file.after(mesh.usize(4)?)?, &points, slot)?;
        }
    }
    builder.finish(Format::StudioMdl, counts)
}

fn check_header(file: Bytes<'_>) -> Result<(), ModelError> {
    file.version(4, "the studio MDL format", 10)?;
    file.part(0, file.usize(72)?).map(drop)
}

fn listed(file: Bytes<'_>, field: usize, record_bytes: usize) -> Result<Table<'_>, ModelError> {
    listed_in(file, file, field, record_bytes)
}

/// The table whose count and offset are at `field` of `record`.
fn listed_in<'a>(
    file: Bytes<'a>,
    record: Bytes<'_>,
    field: usize,
    record_bytes: usize,
) -> Result<Table<'a>, ModelError> {
    file.table(record.usize(field + 4)?, record.usize(field)?, record_bytes)
}

/// Each bone's `model_from_bone`.
fn pose(
    file: Bytes<'_>,
    sequences: Table<'_>,
    stem: &str,
    variant: Variant,
    neighbours: Neighbours<'_>,
) -> Result<Vec<Affine3A>, ModelError> {
    let bones = listed(file, BONES, 112)?;
    if sequences.count() == 0 {
        return pose_by(bones, None);
    }
    for number in [variant.frame_among(sequences.count()), 0] {
        let sequence = sequences.get(number)?;
        let (offset, group) = (sequence.usize(124)?, sequence.usize(156)?);
        if group == 0 {
            return pose_by(bones, Some(file.after(offset)?));
        }
        if let Some(group_file) = neighbours(&format!("{stem}{group:02}.mdl")) {
            return pose_by(bones, Some(Bytes(&group_file).after(offset)?));
        }
    }
    pose_by(bones, None)
}

fn pose_by(bones: Table<'_>, animation: Option<Bytes<'_>>) -> Result<Vec<Affine3A>, ModelError> {
    let mut poses = Vec::with_capacity(bones.count());
    for (index, bone) in bones.iter().enumerate() {
        let mut channels = [0.0; 6];
        for (channel, value) in channels.iter_mut().enumerate() {
            *value = bone.f32(64 + channel * 4)?;
            let Some(animation) = animation else { continue };
            let offsets = animation.after(index * 12)?;
            let offset = offsets.u16(channel * 2)?;
            if offset != 0 {
                // Two bytes of run lengths come before the first frame's value.
                *value += bone.f32(88 + channel * 4)? * f32::from(offsets.i16(offset + 2)?);
            }
        }
        let [x, y, z, roll, pitch, yaw] = channels;
        let turn = Quat::from_euler(EulerRot::ZYX, yaw, pitch, roll);
        let own = Affine3A::from_rotation_translation(turn, Vec3::new(x, y, z));
        poses.push(match usize::try_from(bone.i32(32)?) {
            Ok(parent) => *item(&poses, parent)? * own,
            Err(_) => own,
        });
    }
    Ok(poses)
}

/// The vertices and normals of one choice for a body part, each in the space of its bone.
struct Points<'a> {
    bones: &'a [Affine3A],
    vertex_bones: Table<'a>,
    vertices: Table<'a>,
    normal_bones: Table<'a>,
    normals: Table<'a>,
}

impl<'a> Points<'a> {
    fn new(file: Bytes<'a>, choice: Bytes<'_>, bones: &'a [Affine3A]) -> Result<Self, ModelError> {
        Ok(Self {
            bones,
            vertex_bones: listed_in(file, choice, 80, 1)?,
            vertices: file.table(choice.usize(88)?, choice.usize(80)?, 12)?,
            normal_bones: listed_in(file, choice, 92, 1)?,
            normals: file.table(choice.usize(100)?, choice.usize(92)?, 12)?,
        })
    }

    fn corner(&self, record: Bytes<'_>, slot: Slot) -> Result<Vertex, ModelError> {
        let bone = |bones: Table<'_>, index| item(self.bones, bones.get(index)?.0[0].into());
        let (vertex, normal) = (record.u16(0)?, record.u16(2)?);
        let position = self.vertices.get(vertex)?.vec3(0)?;
        let position = bone(self.vertex_bones, vertex)?.transform_point3(position);
        let direction = self.normals.get(normal)?.vec3(0)?;
        let direction = bone(self.normal_bones, normal)?.transform_vector3(direction);
        let [width, height] = slot.size.map(|side| side as f32);
        let uv = if slot.is_chrome {
            // The game looks chrome up by the normal as the eye sees it; here the eye is in front.
            [(1.0 + direction.y) / 2.0, (1.0 - direction.z) / 2.0]
        } else {
            [f32::from(record.i16(4)?) / width, f32::from(record.i16(6)?) / height]
        };
        Ok(Vertex { position: position.into(), normal: direction.into(), uv })
    }
}

/// Adds strips and fans until the count that ends them.
fn add_runs(
    builder: &mut ModelBuilder,
    mut rest: Bytes<'_>,
    points: &Points<'_>,
    slot: Slot,
) -> Result<(), ModelError> {
    loop {
        let count = rest.take(2)?.i16(0)?;
        let records = match count.unsigned_abs() {
            0 => return Ok(()),
            1 | 2 => return Err(ModelError::Damaged("a strip has fewer than three corners")),
            length => rest.take_table(length.into(), 8)?,
        };
        let corners = records.iter().map(|record| points.corner(record, slot));
        let corners = corners.collect::<Result<Vec<_>, _>>()?;
        if count < 0 {
            builder.add_clockwise(slot.surface, &corners)?;
            continue;
        }
        for (index, &[a, b, c]) in corners.array_windows().enumerate() {
            builder.add(slot.surface, if index % 2 == 0 { [a, c, b] } else { [a, b, c] })?;
        }
    }
}

/// The chosen family of textures, in the model's file or in the one beside it.
struct Skin<'a> {
    file: Bytes<'a>,
    family_count: usize,
    /// The texture number for each slot. `None` when the file of textures is missing.
    family: Option<Table<'a>>,
    by_texture: HashMap<usize, Slot>,
}

#[derive(Clone, Copy)]
struct Slot {
    surface: usize,
    size: [u32; 2],
    is_chrome: bool,
}

impl<'a> Skin<'a> {
    fn new(file: Bytes<'a>, variant: Variant) -> Result<Self, ModelError> {
        check_header(file)?;
        let mut skin = Self { file, family_count: 0, family: None, by_texture: HashMap::new() };
        if file.usize(TEXTURES)? > 0 {
            let slot_count = file.usize(192)?;
            let families = file.table(file.usize(200)?, file.usize(196)?, slot_count * 2)?;
            skin.family_count = families.count();
            let family = families.get(variant.skin_among(families.count()))?;
            skin.family = Some(family.table(0, slot_count, 2)?);
        }
        Ok(skin)
    }

    fn slot(&mut self, builder: &mut ModelBuilder, slot: usize) -> Result<Slot, ModelError> {
        let Some(family) = self.family else {
            let surface = builder.surface(String::new(), String::new())?;
            return Ok(Slot { surface, size: [64, 64], is_chrome: false });
        };
        let number = family.get(slot)?.u16(0)?;
        let new = match self.by_texture.entry(number) {
            Entry::Occupied(known) => return Ok(*known.get()),
            Entry::Vacant(new) => new,
        };
        let record = listed(self.file, TEXTURES, 80)?.get(number)?;
        let (flags, size) = (record.u32(64)?, [record.u32(68)?, record.u32(72)?]);
        let indices = self.file.after(record.usize(76)?)?;
        let colours = indices.part((size[0] as usize).saturating_mul(size[1] as usize), 768)?;
        let image = indices.image(size, Some(Palette::from_colours(colours.0)))?;
        let mut texture = Texture::opaque(number, Pixels::Indexed(image));
        if flags & FLAG_MASKED != 0 {
            texture = texture.masked();
        } else if flags & FLAG_ADDITIVE != 0 {
            texture.blend = Blend::Additive;
        }
        let surface = builder.textured(record.name(0, 64)?, texture)?;
        Ok(*new.insert(Slot { surface, size, is_chrome: flags & FLAG_CHROME != 0 }))
    }
}
