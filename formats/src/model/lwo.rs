//! LightWave's LWO2, which is big-endian and Y up. As in Doom 3, only the first layer is read.

use std::collections::HashMap;

use glam::Vec3;

use super::builder::{MAX_SURFACES, ModelBuilder, material_name};
use super::bytes::Bytes;
use super::error::{MAX_ELEMENTS, ModelError, at_most, item};
use super::mesh::{Counts, Format, Model, Vertex};
use crate::little_endian::name_in;

const CORNER_COUNT_MASK: usize = 0x3FF;

#[derive(Default)]
struct Layer {
    /// The surfaces' names, and other strings.
    tags: Vec<String>,
    points: Vec<Vec3>,
    polygons: Vec<Polygon>,
    /// The first of the polygons that the tags and UVs now being read count from. `None` after
    /// a list of curves or bones.
    first_polygon: Option<usize>,
    /// A file may hold several UV maps. The first to have a point keeps it.
    point_uvs: HashMap<usize, [f32; 2]>,
    /// By polygon and point, for the corners along seams.
    corner_uvs: HashMap<(usize, usize), [f32; 2]>,
}

/// The first image of each surface.
#[derive(Default)]
struct Images {
    /// By the surface's name.
    clips: HashMap<String, usize>,
    /// By the clip's number.
    paths: HashMap<usize, String>,
}

struct Polygon {
    points: Vec<usize>,
    tag: Option<usize>,
}

pub(super) fn parse(file: Bytes<'_>) -> Result<Model, ModelError> {
    let mut rest = file.after(4)?;
    let length = take_u32(&mut rest)?;
    let mut rest = rest.take(length)?;
    if rest.take(4)?.0 != b"LWO2" {
        return Err(ModelError::Damaged("of LightWave's formats, only LWO2 is read"));
    }
    let (mut layer, mut images) = (Layer::default(), Images::default());
    let mut is_in_first_layer = true;
    while !rest.0.is_empty() {
        let id = rest.take(4)?.array(0)?;
        let length = take_u32(&mut rest)?;
        let chunk = rest.take(length)?;
        rest.take((length % 2).min(rest.0.len()))?;
        match &id {
            b"LAYR" => is_in_first_layer = layer.points.is_empty(),
            // The game reads neither, so damage in them must not cost the model.
            b"CLIP" => _ = images.read_clip(chunk),
            b"SURF" => _ = images.read_surface(chunk),
            _ if is_in_first_layer => layer.read(&id, chunk)?,
            _ => {}
        }
    }
    layer.build(&images)
}

impl Images {
    fn read_clip(&mut self, mut chunk: Bytes<'_>) -> Option<()> {
        let number = take_u32(&mut chunk).ok()?;
        let (_, mut still) = subchunks(chunk).find(|(id, _)| id == b"STIL")?;
        self.paths.insert(number, take_string(&mut still).ok()?);
        Some(())
    }

    fn read_surface(&mut self, mut chunk: Bytes<'_>) -> Option<()> {
        let name = take_string(&mut chunk).ok()?;
        let _parent = take_string(&mut chunk).ok()?;
        let layers = subchunks(chunk).filter(|(id, _)| id == b"BLOK");
        let mut fields = layers.flat_map(|(_, layer)| subchunks(layer));
        let (_, mut image) = fields.find(|(id, _)| id == b"IMAG")?;
        self.clips.insert(name, take_index(&mut image).ok()?);
        Some(())
    }
}

fn subchunks(mut rest: Bytes<'_>) -> impl Iterator<Item = ([u8; 4], Bytes<'_>)> {
    std::iter::from_fn(move || {
        let id = rest.take(4).ok()?.array(0).ok()?;
        let length = take_u16(&mut rest).ok()?;
        Some((id, rest.take(length.next_multiple_of(2)).ok()?))
    })
}

impl Layer {
    fn read(&mut self, id: &[u8; 4], mut chunk: Bytes<'_>) -> Result<(), ModelError> {
        let kind = match id {
            b"TAGS" | b"PNTS" => *b"    ",
            b"POLS" | b"PTAG" | b"VMAP" | b"VMAD" => chunk.take(4)?.array(0)?,
            _ => return Ok(()),
        };
        if id == b"POLS" {
            self.first_polygon = (&kind == b"FACE").then_some(self.polygons.len());
        } else if &kind == b"TXUV" {
            if take_u16(&mut chunk)? != 2 {
                return Ok(());
            }
            take_string(&mut chunk)?;
        }
        while !chunk.0.is_empty() {
            match (id, &kind, self.first_polygon) {
                (b"TAGS", ..) => self.tags.push(take_string(&mut chunk)?),
                (b"PNTS", ..) => {
                    let [x, y, z] = take_floats(&mut chunk)?;
                    self.points.push(Vec3::new(x, z, y));
                }
                (b"POLS", b"FACE", _) => {
                    let count = take_u16(&mut chunk)? & CORNER_COUNT_MASK;
                    let points = (0..count).map(|_| take_index(&mut chunk));
                    let points = points.collect::<Result<_, _>>()?;
                    self.polygons.push(Polygon { points, tag: None });
                }
                (b"PTAG", b"SURF", Some(first)) => {
                    let polygon = first + take_index(&mut chunk)?;
                    item(&self.polygons, polygon)?;
                    self.polygons[polygon].tag = Some(take_u16(&mut chunk)?);
                }
                (b"VMAP", b"TXUV", _) => {
                    let point = take_index(&mut chunk)?;
                    self.point_uvs.entry(point).or_insert(take_uv(&mut chunk)?);
                }
                (b"VMAD", b"TXUV", Some(first)) => {
                    let point = take_index(&mut chunk)?;
                    let polygon = first + take_index(&mut chunk)?;
                    self.corner_uvs.entry((polygon, point)).or_insert(take_uv(&mut chunk)?);
                }
                _ => break,
            }
            at_most(MAX_ELEMENTS, "polygons", self.polygons.len())?;
            at_most(MAX_SURFACES, "tags", self.tags.len())?;
        }
        Ok(())
    }

    fn build(&self, images: &Images) -> Result<Model, ModelError> {
        let mut builder = ModelBuilder::default();
        let untagged = builder.surface(String::new(), String::new())?;
        let mut surfaces = Vec::new();
        for tag in &self.tags {
            let surface = builder.surface(String::new(), material_name(tag, None))?;
            if let Some(path) = images.clips.get(tag).and_then(|clip| images.paths.get(clip)) {
                builder.set_fallback_image(surface, material_name(path, None));
            }
            surfaces.push(surface);
        }
        for (index, polygon) in self.polygons.iter().enumerate() {
            let surface = match polygon.tag {
                Some(tag) => *item(&surfaces, tag)?,
                None => untagged,
            };
            let corner = |&point: &usize| -> Result<Vertex, ModelError> {
                let uv = self.corner_uvs.get(&(index, point)).or(self.point_uvs.get(&point));
                let uv = uv.copied().unwrap_or_default();
                Ok(Vertex::without_normal(*item(&self.points, point)?, uv))
            };
            let corners = polygon.points.iter().map(corner).collect::<Result<Vec<_>, _>>()?;
            builder.add_clockwise(surface, &corners)?;
        }
        builder.finish(Format::Lwo, Counts::ONE)
    }
}

fn take_u16(rest: &mut Bytes<'_>) -> Result<usize, ModelError> {
    Ok(u16::from_be_bytes(rest.take(2)?.array(0)?).into())
}

fn take_u32(rest: &mut Bytes<'_>) -> Result<usize, ModelError> {
    Ok(u32::from_be_bytes(rest.take(4)?.array(0)?) as usize)
}

/// Two bytes, or four when the first is 0xFF.
fn take_index(rest: &mut Bytes<'_>) -> Result<usize, ModelError> {
    if rest.0.starts_with(&[0xFF]) { Ok(take_u32(rest)? & 0xFF_FFFF) } else { take_u16(rest) }
}

fn take_floats<const N: usize>(rest: &mut Bytes<'_>) -> Result<[f32; N], ModelError> {
    let bytes = rest.take(N * 4)?.0.as_chunks().0;
    Ok(std::array::from_fn(|index| f32::from_be_bytes(bytes[index])))
}

fn take_uv(rest: &mut Bytes<'_>) -> Result<[f32; 2], ModelError> {
    let [u, v] = take_floats(rest)?;
    Ok([u, 1.0 - v])
}

/// Ends with a NUL, and is padded to an even length.
fn take_string(rest: &mut Bytes<'_>) -> Result<String, ModelError> {
    let length = memchr::memchr(0, rest.0).ok_or(ModelError::CutShort)? + 1;
    Ok(name_in(rest.take(length.next_multiple_of(2).min(rest.0.len()))?.0))
}
