//! Little-endian fields of a binary model. A read past the end means that the file is cut short.

use glam::Vec3;

use super::error::ModelError;
use crate::image::{ImageError, IndexedImage, Palette};
use crate::little_endian::name_in;

type Result<T> = std::result::Result<T, ModelError>;

/// A file, or a record in one. Offsets count from its start.
#[derive(Clone, Copy)]
pub(super) struct Bytes<'a>(pub &'a [u8]);

/// Records of one size that all lie within the file.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    bytes: &'a [u8],
    record_bytes: usize,
}

impl<'a> Bytes<'a> {
    pub fn after(self, offset: usize) -> Result<Self> {
        self.0.get(offset..).map(Self).ok_or(ModelError::CutShort)
    }

    pub fn part(self, offset: usize, length: usize) -> Result<Self> {
        self.after(offset)?.0.get(..length).map(Self).ok_or(ModelError::CutShort)
    }

    pub fn table(self, offset: usize, count: usize, record_bytes: usize) -> Result<Table<'a>> {
        // Exporters leave the offset of an empty table unset.
        let offset = if count == 0 { 0 } else { offset };
        let bytes = self.part(offset, count.saturating_mul(record_bytes))?.0;
        Ok(Table { bytes, record_bytes: record_bytes.max(1) })
    }

    /// Moves the start past `length` bytes, and gives them.
    pub fn take(&mut self, length: usize) -> Result<Self> {
        let taken = self.part(0, length)?;
        *self = self.after(length)?;
        Ok(taken)
    }

    pub fn take_table(&mut self, count: usize, record_bytes: usize) -> Result<Table<'a>> {
        self.take(count.saturating_mul(record_bytes))?.table(0, count, record_bytes)
    }

    pub fn array<const N: usize>(self, offset: usize) -> Result<[u8; N]> {
        self.after(offset)?.0.first_chunk().copied().ok_or(ModelError::CutShort)
    }

    pub fn u32(self, offset: usize) -> Result<u32> {
        self.array(offset).map(u32::from_le_bytes)
    }

    /// A count, an index or an offset. A negative one reads as huge, and so fails the next check.
    pub fn usize(self, offset: usize) -> Result<usize> {
        Ok(self.u32(offset)? as usize)
    }

    pub fn i32(self, offset: usize) -> Result<i32> {
        self.array(offset).map(i32::from_le_bytes)
    }

    pub fn u16(self, offset: usize) -> Result<usize> {
        self.array(offset).map(u16::from_le_bytes).map(usize::from)
    }

    pub fn i16(self, offset: usize) -> Result<i16> {
        self.array(offset).map(i16::from_le_bytes)
    }

    pub fn f32(self, offset: usize) -> Result<f32> {
        self.array(offset).map(f32::from_le_bytes)
    }

    pub fn vec3(self, offset: usize) -> Result<Vec3> {
        Ok(Vec3::new(self.f32(offset)?, self.f32(offset + 4)?, self.f32(offset + 8)?))
    }

    /// Three unsigned bytes, as the packed vertices of Quake's models are.
    pub fn byte_vec3(self) -> Result<Vec3> {
        Ok(Vec3::from(self.array(0)?.map(f32::from)))
    }

    pub fn name(self, offset: usize, length: usize) -> Result<String> {
        Ok(name_in(self.part(offset, length)?.0))
    }

    /// Checks the version number at `offset`.
    pub fn version(self, offset: usize, format: &'static str, wanted: u32) -> Result<()> {
        let found = self.u32(offset)?;
        if found == wanted { Ok(()) } else { Err(ModelError::Version { format, found }) }
    }

    /// The palette indices at the start, top row first.
    pub fn image(self, size: [u32; 2], palette: Option<Palette>) -> Result<IndexedImage> {
        IndexedImage::new(size, self.0, palette).map_err(|error| match error {
            ImageError::Truncated => ModelError::CutShort,
            other => other.into(),
        })
    }
}

impl<'a> Table<'a> {
    pub fn count(self) -> usize {
        self.bytes.len() / self.record_bytes
    }

    pub fn get(self, index: usize) -> Result<Bytes<'a>> {
        let record = self.bytes.chunks_exact(self.record_bytes).nth(index).map(Bytes);
        record.ok_or(ModelError::Damaged("an index points past the end of its list"))
    }

    pub fn iter(self) -> impl Iterator<Item = Bytes<'a>> {
        self.bytes.chunks_exact(self.record_bytes).map(Bytes)
    }
}

/// Walks `count` entries of a Quake MDL or sprite, each one member or a timed group of them, and
/// gives the first member of entry `wanted`. `group_header` bytes follow a group's count.
pub(super) fn take_entries<'a>(
    rest: &mut Bytes<'a>,
    count: usize,
    wanted: usize,
    group_header: usize,
    take_member: impl Fn(&mut Bytes<'a>) -> Result<Bytes<'a>>,
) -> Result<Option<Bytes<'a>>> {
    let mut found = None;
    for entry in 0..count {
        let mut members = 1;
        if rest.take(4)?.u32(0)? != 0 {
            members = rest.take(4 + group_header)?.usize(0)?;
            rest.take_table(members, 4)?;
        }
        for member in 0..members {
            let bytes = take_member(rest)?;
            if (entry, member) == (wanted, 0) {
                found = Some(bytes);
            }
        }
    }
    Ok(found)
}
