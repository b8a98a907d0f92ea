//! Zip (pk3, pk4), PAK and WAD files: list the entries, then read one at a time.
//!
//! An open archive holds no file handle, so any number can be mounted and read from any thread.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::little_endian::{name_in, u32_at};

/// The most that one file may unpack to.
pub const MAX_FILE_BYTES: u64 = 256 << 20;
/// The most entries that a PAK or WAD directory may claim.
pub const MAX_ENTRIES: usize = 1 << 20;

const PAK_ENTRY_BYTES: usize = 64;
const WAD_ENTRY_BYTES: usize = 32;
const WAD2_TEXTURE: u8 = 0x44;
const WAD3_TEXTURE: u8 = 0x43;

#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not a readable zip, PAK or WAD archive: {0}")]
    Zip(#[from] zip::result::ZipError),
    #[error("the archive is damaged: {0}")]
    Damaged(&'static str),
    #[error("its {0} bytes are more than the limit of {limit} MiB", limit = MAX_FILE_BYTES >> 20)]
    TooLarge(u64),
}

/// A file in an archive, or a texture in a WAD.
#[derive(Clone, Debug)]
pub struct Entry {
    /// As [`clean_path`] leaves it.
    pub path: String,
    pub unpacked_bytes: u64,
    /// The index in a zip; the byte offset in the others.
    place: u64,
}

#[derive(Debug)]
pub struct Archive {
    entries: Vec<Entry>,
    contents: Contents,
    is_wad: bool,
}

#[derive(Debug)]
enum Contents {
    Zip(ZipArchive<Stream>),
    Stored(Stream),
}

impl Archive {
    /// Reads the directory and nothing else. The kind is told from the content.
    pub fn open(path: &Path) -> Result<Self, ArchiveError> {
        Self::index(Stream::File { path: path.into(), reader: None })
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, ArchiveError> {
        Self::index(Stream::Memory(Cursor::new(bytes.into())))
    }

    fn index(closed: Stream) -> Result<Self, ArchiveError> {
        let mut stream = closed.clone();
        let mut header = Vec::new();
        stream.by_ref().take(12).read_to_end(&mut header)?;
        let entries = match header.first_chunk() {
            Some(b"PACK") => pak_entries(&mut stream, &header)?,
            Some(b"WAD2") => wad_entries(&mut stream, &header, WAD2_TEXTURE)?,
            Some(b"WAD3") => wad_entries(&mut stream, &header, WAD3_TEXTURE)?,
            _ => {
                let zip = ZipArchive::new(stream)?;
                // The clone shares the directory and lets go of the file.
                let contents = Contents::Zip(zip.clone());
                return Ok(Self { entries: zip_entries(&zip)?, contents, is_wad: false });
            }
        };
        Ok(Self { entries, contents: Contents::Stored(closed), is_wad: header.starts_with(b"WAD") })
    }

    pub fn is_wad(&self) -> bool {
        self.is_wad
    }

    /// In directory order, without folders and without paths that lead outside the archive.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn read(&self, entry: &Entry) -> Result<Vec<u8>, ArchiveError> {
        self.read_start(entry, u64::MAX)
    }

    /// At most `max_bytes` from the entry's start, unpacking no more than that.
    pub fn read_start(&self, entry: &Entry, max_bytes: u64) -> Result<Vec<u8>, ArchiveError> {
        let wanted = entry.unpacked_bytes.min(max_bytes);
        if wanted > MAX_FILE_BYTES {
            return Err(ArchiveError::TooLarge(wanted));
        }
        let mut bytes = Vec::new();
        match &self.contents {
            Contents::Zip(zip) => {
                // Asking for one byte more makes the checksum run and exposes an understated size.
                let limit = if wanted == entry.unpacked_bytes { wanted + 1 } else { wanted };
                zip.clone().by_index(entry.place as usize)?.take(limit).read_to_end(&mut bytes)?;
            }
            Contents::Stored(stream) => {
                let mut stream = stream.clone();
                stream.seek(SeekFrom::Start(entry.place))?;
                stream.take(wanted).read_to_end(&mut bytes)?;
            }
        }
        if bytes.len() as u64 != wanted {
            return Err(ArchiveError::Damaged("an entry is not the size its directory says"));
        }
        Ok(bytes)
    }
}

/// A deflated zip of these paths and contents. The same files give the same bytes.
pub fn write_zip<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> io::Result<Vec<u8>> {
    let options = SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// A relative path with single forward slashes, or `None` if it could lead outside its root.
pub fn clean_path(path: &str) -> Option<String> {
    let mut clean = String::with_capacity(path.len());
    for part in path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." || part.contains([':', '\0']) {
            return None;
        }
        if !clean.is_empty() {
            clean.push('/');
        }
        clean.push_str(part);
    }
    (!clean.is_empty()).then_some(clean)
}

fn zip_entries(zip: &ZipArchive<Stream>) -> Result<Vec<Entry>, ArchiveError> {
    let mut entries = Vec::with_capacity(zip.len());
    for index in 0..zip.len() {
        let file = zip.by_index_data(index)?;
        // The engines compare raw bytes, so names are decoded as maps are, not as code page 437.
        if let Some(path) = clean_path(&name_in(file.name_raw())).filter(|_| !file.is_dir()) {
            entries.push(Entry { path, unpacked_bytes: file.size(), place: index as u64 });
        }
    }
    Ok(entries)
}

fn pak_entries(stream: &mut Stream, header: &[u8]) -> Result<Vec<Entry>, ArchiveError> {
    let (offset, length) = header_numbers(header)?;
    let directory =
        read_directory::<PAK_ENTRY_BYTES>(stream, offset, length as usize / PAK_ENTRY_BYTES)?;
    let entry = |record: &[u8; PAK_ENTRY_BYTES]| {
        Some(Entry {
            path: clean_path(&name_in(&record[..56]))?,
            place: u32_at(record, 56)?.into(),
            unpacked_bytes: u32_at(record, 60)?.into(),
        })
    };
    Ok(directory.iter().filter_map(entry).collect())
}

fn wad_entries(stream: &mut Stream, header: &[u8], kind: u8) -> Result<Vec<Entry>, ArchiveError> {
    let (count, offset) = header_numbers(header)?;
    let directory = read_directory::<WAD_ENTRY_BYTES>(stream, offset, count as usize)?;
    let entry = |record: &[u8; WAD_ENTRY_BYTES]| {
        Some(Entry {
            path: clean_path(&name_in(&record[16..]))?,
            place: u32_at(record, 0)?.into(),
            unpacked_bytes: u32_at(record, 4)?.into(),
        })
    };
    let is_plain_texture = |record: &&[u8; WAD_ENTRY_BYTES]| record[12] == kind && record[13] == 0;
    Ok(directory.iter().filter(is_plain_texture).filter_map(entry).collect())
}

fn header_numbers(header: &[u8]) -> Result<(u32, u32), ArchiveError> {
    u32_at(header, 4).zip(u32_at(header, 8)).ok_or(ArchiveError::Damaged("its header is cut short"))
}

fn read_directory<const SIZE: usize>(
    stream: &mut Stream,
    offset: u32,
    count: usize,
) -> Result<Vec<[u8; SIZE]>, ArchiveError> {
    if count > MAX_ENTRIES {
        return Err(ArchiveError::Damaged("its directory claims over a million entries"));
    }
    if u64::from(offset) + (count * SIZE) as u64 > stream.seek(SeekFrom::End(0))? {
        return Err(ArchiveError::Damaged("its directory lies past the end of the file"));
    }
    let mut directory = vec![[0; SIZE]; count];
    stream.seek(SeekFrom::Start(offset.into()))?;
    stream.read_exact(directory.as_flattened_mut())?;
    Ok(directory)
}

/// An archive's bytes. Each clone opens the file for itself on first use.
#[derive(Debug)]
enum Stream {
    File { path: Arc<Path>, reader: Option<BufReader<File>> },
    Memory(Cursor<Arc<[u8]>>),
}

trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

impl Stream {
    fn opened(&mut self) -> io::Result<&mut dyn ReadSeek> {
        Ok(match self {
            Self::File { reader: Some(reader), .. } => reader,
            Self::File { path, reader } => reader.insert(BufReader::new(File::open(path)?)),
            Self::Memory(cursor) => cursor,
        })
    }
}

impl Clone for Stream {
    fn clone(&self) -> Self {
        match self {
            Self::File { path, .. } => Self::File { path: path.clone(), reader: None },
            Self::Memory(cursor) => Self::Memory(Cursor::new(cursor.get_ref().clone())),
        }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.opened()?.read(buffer)
    }
}

impl Seek for Stream {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.opened()?.seek(position)
    }

    // The default seeks, which would throw the buffer away for every directory entry.
    fn stream_position(&mut self) -> io::Result<u64> {
        self.opened()?.stream_position()
    }
}
