//! Zip, PAK and WAD files, sound and damaged.

use std::io::{Cursor, Write};

use jamb_formats::archive::{Archive, ArchiveError, MAX_FILE_BYTES};

use crate::{for_mutations_of, numbers, padded};

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn pak(name: &str, size: u32) -> Vec<u8> {
    [b"PACK".into(), numbers(&[17, 64]), b"hello".into(), padded(name, 56), numbers(&[12, size])]
        .concat()
}

fn wad() -> Vec<u8> {
    let entry = |kind, name| [numbers(&[12, 5, 5, kind]), padded(name, 16)].concat();
    [
        b"WAD3".into(),
        numbers(&[2, 17]),
        b"hello".into(),
        entry(0x46, "font"),
        entry(0x43, "{Fence\0junk"),
    ]
    .concat()
}

#[test]
fn each_kind_lists_and_reads_its_entries() {
    for (bytes, path) in [
        (zip(&[("maps\\é.txt", b"hello")]), "maps/é.txt"),
        (pak("gfx/a.lmp", 5), "gfx/a.lmp"),
        (wad(), "{Fence"),
    ] {
        let archive = Archive::from_bytes(bytes).unwrap();
        let [entry] = archive.entries() else { panic!("{:?}", archive.entries()) };
        assert_eq!(entry.path, path);
        assert_eq!(archive.read(entry).unwrap(), b"hello");
        assert_eq!(archive.read_start(entry, 2).unwrap(), b"he");
    }
}

#[test]
fn paths_that_lead_outside_are_left_out() {
    let names = ["../a", "b/../../c", "..\\d", "C:\\e", "/rooted/./f"];
    let archive = Archive::from_bytes(zip(&names.map(|name| (name, &b""[..])))).unwrap();
    let paths: Vec<_> = archive.entries().iter().map(|entry| &entry.path).collect();
    assert_eq!(paths, ["rooted/f"]);
    assert!(Archive::from_bytes(pak("../a", 5)).unwrap().entries().is_empty());
}

#[test]
fn an_entry_over_the_limit_is_refused_unread() {
    let archive = Archive::from_bytes(pak("big", MAX_FILE_BYTES as u32 + 1)).unwrap();
    assert!(matches!(archive.read(&archive.entries()[0]), Err(ArchiveError::TooLarge(_))));
}

#[test]
fn a_zip_entry_is_not_unpacked_past_the_size_it_claims() {
    let mut bytes = zip(&[("bomb", &vec![0; 1 << 20])]);
    let directory = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    bytes[directory + 24..][..4].copy_from_slice(&10_u32.to_le_bytes());
    let archive = Archive::from_bytes(bytes).unwrap();
    assert!(archive.read(&archive.entries()[0]).is_err());
}

#[test]
fn a_damaged_archive_gives_whole_entries_or_an_error() {
    for sound in [zip(&[("a/b", &[7; 300]), ("c", b"hello")]), pak("a", 5), wad()] {
        for_mutations_of(&sound, |bytes| {
            let Ok(archive) = Archive::from_bytes(bytes) else { return };
            for entry in archive.entries() {
                if let Ok(bytes) = archive.read(entry) {
                    assert_eq!(bytes.len() as u64, entry.unpacked_bytes);
                }
            }
        });
    }
}
