//! Every kind of image, sound and damaged.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbaImage};
use jamb_formats::image::{Image, ImageError, ImageKind, Palette, WalHeader};

use crate::{for_mutations_of, numbers, padded};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Red above blue.
fn flag() -> Image {
    Image::from_fn(8, 16, |_, y| if y < 8 { RED } else { BLUE })
}

fn encoded(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let image = DynamicImage::from(RgbaImage::from_raw(8, 16, flag().rgba).unwrap());
    image.into_rgb8().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn dds(pixel_format: [u32; 7], pixels: Vec<u8>) -> Vec<u8> {
    let size = numbers(&[124, 0x1007, 16, 8]);
    let caps = numbers(&[0x1000, 0, 0, 0, 0]);
    [b"DDS ".into(), size, vec![0; 56], numbers(&[32]), numbers(&pixel_format), caps, pixels]
        .concat()
}

fn ktx(kind: u32, format: u32, pixels: Vec<u8>) -> Vec<u8> {
    let header = numbers(&[0x0403_0201, kind, 1, format, format, format, 8, 16, 0, 0, 1, 1, 4]);
    [b"\xABKTX 11\xBB\r\n\x1A\n".into(), header, vec![0; 8], pixels].concat()
}

/// 8 x 16 with its top row first. `header` starts at the byte that tells of a palette.
fn tga(header: [u8; 7], pixel_bits: u8, alpha_bits: u8, body: Vec<u8>) -> Vec<u8> {
    let rest = [0, 0, 0, 0, 8, 0, 16, 0, pixel_bits, 0x20 | alpha_bits];
    [&[0], &header[..], &rest, &body].concat()
}

fn indices() -> Vec<u8> {
    [[1; 64], [2; 64]].concat()
}

fn colours() -> Vec<u8> {
    [vec![0, 0, 0, 255, 0, 0, 0, 0, 255], vec![0; 759]].concat()
}

fn miptex() -> Vec<u8> {
    [padded("flag", 16), numbers(&[8, 16, 40, 168, 200, 208]), indices(), vec![0; 42]].concat()
}

fn wal() -> Vec<u8> {
    let header =
        [padded("flag", 32), numbers(&[8, 16, 100, 0, 0, 0]), vec![0; 32], numbers(&[4, 32, 9])];
    [header.concat(), indices()].concat()
}

fn every_kind() -> Vec<(ImageKind, Vec<u8>)> {
    let blocks = [numbers(&[0xF800, 0]).repeat(4), numbers(&[0x001F, 0]).repeat(4)].concat();
    let packed = [numbers(&[0xFFFF_0000; 64]), numbers(&[0xFF00_00FF; 64])].concat();
    vec![
        (ImageKind::Tga, flag().to_tga().unwrap()),
        (ImageKind::Tga, encoded(ImageFormat::Tga)),
        (ImageKind::Png, flag().to_png().unwrap()),
        (ImageKind::Jpeg, encoded(ImageFormat::Jpeg)),
        (ImageKind::WebP, encoded(ImageFormat::WebP)),
        (ImageKind::Dds, dds([4, u32::from_le_bytes(*b"DXT1"), 0, 0, 0, 0, 0], blocks)),
        (ImageKind::Dds, dds([0x41, 0, 32, 0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000], packed)),
        (ImageKind::Ktx, ktx(0x1401, 0x1908, flag().rgba)),
        (
            ImageKind::Ktx,
            ktx(0x8363, 0x1907, [[0, 0xF8].repeat(64), [0x1F, 0].repeat(64)].concat()),
        ),
        (
            ImageKind::Ktx,
            ktx(
                0,
                0x8D64,
                [[0xFF, 0, 0, 0, 0, 0, 0, 0].repeat(4), [0, 0, 0xFF, 0, 0, 0, 0, 0].repeat(4)]
                    .concat(),
            ),
        ),
        // 24 bits that claim 8 of alpha.
        (
            ImageKind::Tga,
            tga(
                [0, 2, 0, 0, 0, 0, 0],
                24,
                8,
                [[0, 0, 255].repeat(64), [255, 0, 0].repeat(64)].concat(),
            ),
        ),
        // The same in a palette, and indices past its end.
        (
            ImageKind::Tga,
            tga([2, 1, 0, 0, 2, 0, 24], 8, 8, [vec![255, 0, 0, 0, 0, 255], indices()].concat()),
        ),
        (ImageKind::Wal, wal()),
        (ImageKind::Miptex, miptex()),
        // Renamed.
        (ImageKind::Tga, encoded(ImageFormat::Jpeg)),
    ]
}

#[test]
fn every_kind_decodes_upright() {
    const JPEG_ERROR: u8 = 4;
    let palette = Palette::from_file(&colours());
    for (kind, bytes) in every_kind() {
        assert_eq!(kind.size(&bytes), Ok([8, 16]), "{kind:?}");
        let image = kind.decode(&bytes, palette.as_ref()).unwrap();
        for (found, expected) in [(image.pixel(0, 0), RED), (image.pixel(7, 15), BLUE)] {
            let is_near = found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= JPEG_ERROR);
            assert!(is_near, "{kind:?}: {found:?}");
        }
    }
}

#[test]
fn a_tga_that_is_cut_short_ends_in_white() {
    for (kind, body) in [(2, [0, 0, 255].repeat(8)), (10, vec![0x87, 0, 0, 255])] {
        let image =
            ImageKind::Tga.decode(&tga([0, kind, 0, 0, 0, 0, 0], 24, 0, body), None).unwrap();
        assert_eq!((image.pixel(7, 0), image.pixel(0, 1)), (RED, [255; 4]));
    }
}

#[test]
fn dxt1_has_holes_and_any_size() {
    let blocks = numbers(&[0xF800_0000, u32::MAX]).repeat(8);
    let mut bytes = dds([4, u32::from_le_bytes(*b"DXT1"), 0, 0, 0, 0, 0], blocks);
    bytes[16] = 6;
    let image = ImageKind::Dds.decode(&bytes, None).unwrap();
    assert_eq!((image.width, image.pixel(5, 15)[3]), (6, 0));
}

#[test]
fn a_crunch_file_tells_its_size_and_a_damaged_one_is_an_error() {
    let header = [&b"Hx"[..], &[0, 74, 0, 0, 0, 0, 0, 200, 0, 0, 1, 0, 0, 16, 1, 1]].concat();
    assert_eq!(ImageKind::Crunch.size(&header), Ok([256, 16]));
    for filler in [0, 1, 0xFF] {
        let bytes = [header.clone(), vec![0], vec![filler; 181]].concat();
        assert!(ImageKind::Crunch.decode(&bytes, None).is_err());
    }
}

#[test]
fn a_written_tga_starts_with_its_bottom_row() {
    let bytes = flag().to_tga().unwrap();
    assert_eq!((bytes[2], bytes[17] & 0x20), (2, 0));
    assert_eq!(bytes[18..22], [255, 0, 0, 255], "blue, as BGRA");
}

#[test]
fn a_half_life_texture_brings_its_own_palette() {
    let bytes = [miptex(), vec![0, 1], colours()].concat();
    let other = Palette::from_file(&[9; 768]);
    assert_eq!(ImageKind::Miptex.decode(&bytes, other.as_ref()), Ok(flag()));
}

#[test]
fn without_a_palette_the_pattern_still_shows() {
    for (kind, bytes) in [(ImageKind::Miptex, miptex()), (ImageKind::Wal, wal())] {
        let image = kind.decode(&bytes, None).unwrap();
        assert!(image.pixel(0, 0)[0] < image.pixel(0, 15)[0]);
    }
}

#[test]
fn a_wal_has_its_flags_before_its_contents() {
    let header = WalHeader { size: [8, 16], flags: 4, contents: 32, value: 9 };
    assert_eq!(WalHeader::parse(&wal()), Ok(header));
}

#[test]
fn a_huge_image_is_refused_from_its_header() {
    let mut bytes = flag().to_tga().unwrap();
    bytes[12..16].fill(0xFF);
    assert_eq!(ImageKind::Tga.decode(&bytes, None), Err(ImageError::BadSize(65535, 65535)));
}

#[test]
fn a_damaged_image_gives_whole_rows_or_an_error() {
    for (kind, sound) in every_kind() {
        for_mutations_of(&sound, |bytes| {
            let is_quick = kind.size(&bytes).is_ok_and(|[width, height]| width * height < 1 << 16);
            if is_quick && let Ok(image) = kind.decode(&bytes, None) {
                assert_eq!(image.rgba.len() as u32, image.width * image.height * 4);
            }
        });
    }
}
