//! Bounds-checked reads from the binary formats, which are all little-endian.

pub(crate) fn u32_at(bytes: &[u8], offset: usize) -> Option<u32> {
    bytes.get(offset..)?.first_chunk().copied().map(u32::from_le_bytes)
}

/// A count or an offset. A negative one reads as huge, and so fails the next bounds check.
pub(crate) fn usize_at(bytes: &[u8], offset: usize) -> Option<usize> {
    u32_at(bytes, offset).map(|value| value as usize)
}

/// `count` records of `SIZE` bytes each, if they all lie within `bytes`.
pub(crate) fn records<const SIZE: usize>(
    bytes: &[u8],
    offset: usize,
    count: usize,
) -> Option<&[[u8; SIZE]]> {
    bytes.get(offset..)?.as_chunks().0.get(..count)
}

/// A fixed-width name, which ends at its first NUL and may have rubbish after that.
pub(crate) fn name_in(field: &[u8]) -> String {
    crate::text::decode(&field[..memchr::memchr(0, field).unwrap_or(field.len())])
}
