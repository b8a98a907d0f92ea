//! Lettered tiles: the tools' pictures, and the placeholder for what is missing.

use jamb_formats::image::Image;

/// The size that compilers assume of a missing image, so installing these rescales nothing.
const SIDE: usize = 64;
const GLYPH_WIDTH: usize = 5;
const GLYPH_HEIGHT: usize = 7;
const MAX_LINE_LETTERS: usize = 9;
const MAX_LINES: usize = 4;

/// A to Z, then 0 to 9. Each row is five bits, the leftmost pixel highest.
#[rustfmt::skip]
const GLYPHS: [[u8; GLYPH_HEIGHT]; 36] = [
    [14, 17, 17, 31, 17, 17, 17], [30, 17, 17, 30, 17, 17, 30], [15, 16, 16, 16, 16, 16, 15],
    [30, 17, 17, 17, 17, 17, 30], [31, 16, 16, 30, 16, 16, 31], [31, 16, 16, 30, 16, 16, 16],
    [15, 16, 16, 19, 17, 17, 15], [17, 17, 17, 31, 17, 17, 17], [14, 4, 4, 4, 4, 4, 14],
    [1, 1, 1, 1, 1, 17, 14], [17, 17, 18, 28, 18, 17, 17], [16, 16, 16, 16, 16, 16, 31],
    [17, 27, 21, 21, 17, 17, 17], [17, 25, 25, 21, 19, 19, 17], [14, 17, 17, 17, 17, 17, 14],
    [30, 17, 17, 30, 16, 16, 16], [14, 17, 17, 17, 21, 18, 13], [30, 17, 17, 30, 17, 17, 17],
    [15, 16, 16, 14, 1, 1, 30], [31, 4, 4, 4, 4, 4, 4], [17, 17, 17, 17, 17, 17, 14],
    [17, 17, 17, 17, 10, 10, 4], [17, 17, 17, 21, 21, 27, 17], [17, 17, 10, 4, 10, 17, 17],
    [17, 17, 17, 14, 4, 4, 4], [31, 1, 2, 4, 8, 16, 31],
    [14, 17, 19, 21, 25, 17, 14], [4, 12, 4, 4, 4, 4, 4], [30, 1, 1, 14, 16, 16, 31],
    [30, 1, 1, 14, 1, 1, 30], [17, 17, 17, 31, 1, 1, 1], [31, 16, 16, 30, 1, 1, 30],
    [14, 16, 16, 30, 17, 17, 14], [31, 1, 1, 2, 4, 4, 4], [14, 17, 17, 14, 17, 17, 14],
    [14, 17, 17, 15, 1, 1, 14],
];

/// A framed, faintly striped tile of one colour, with a name on it.
pub(crate) fn label(name: &str, colour: [u8; 3]) -> Image {
    lettered(&lines_of(name), |x, y| {
        let from_edge = x.min(y).min(SIDE - 1 - x).min(SIDE - 1 - y);
        let percent = match from_edge {
            0 => 62,
            1 => 118,
            _ if (x + y) % 16 < 8 => 100,
            _ => 93,
        };
        colour.map(|part| (usize::from(part) * percent / 100).min(255) as u8)
    })
}

/// The picture of a material whose image is missing or damaged.
pub fn placeholder() -> Image {
    lettered(&["MISSING".to_owned(), "TEXTURE".to_owned()], |x, y| match (x / 16 + y / 16) % 2 {
        _ if (20..44).contains(&y) => [44, 40, 50],
        0 => [150, 62, 140],
        _ => [66, 58, 74],
    })
}

/// Breaks a long name at its underscores and before the words that tool names end in.
fn lines_of(name: &str) -> Vec<String> {
    let mut name = name.to_ascii_uppercase();
    if name.len() > MAX_LINE_LETTERS {
        for word in ["PORTAL", "CLIP", "NONSOLID", "ENTER", "TRIGGER"] {
            name = name.replace(word, &format!(" {word}"));
        }
    }
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    let lines = words.flat_map(|word| word.as_bytes().chunks(MAX_LINE_LETTERS));
    lines.take(MAX_LINES).map(jamb_formats::text::decode).collect()
}

fn lettered(lines: &[String], background: impl Fn(usize, usize) -> [u8; 3]) -> Image {
    const LINE_PITCH: usize = GLYPH_HEIGHT + 4;
    const LETTER_PITCH: usize = GLYPH_WIDTH + 1;
    let is_ink = |x: usize, y: usize| {
        let y = y.checked_sub((SIDE + 4 - lines.len() * LINE_PITCH) / 2)?;
        let line = lines.get(y / LINE_PITCH)?;
        let x = x.checked_sub((SIDE + 1 - line.len() * LETTER_PITCH) / 2)?;
        let glyph = char::from(*line.as_bytes().get(x / LETTER_PITCH)?).to_digit(36)?;
        let row = GLYPHS[(glyph as usize + 26) % 36].get(y % LINE_PITCH)?;
        Some(row << 1 >> (GLYPH_WIDTH - x % LETTER_PITCH) & 1 == 1)
    };
    Image::from_fn(SIDE as u32, SIDE as u32, |x, y| {
        let (x, y) = (x as usize, y as usize);
        let [red, green, blue] = if is_ink(x, y) == Some(true) {
            [255, 252, 244]
        } else if is_ink(x.saturating_sub(1), y.saturating_sub(1)) == Some(true) {
            background(x, y).map(|part| part / 3)
        } else {
            background(x, y)
        };
        [red, green, blue, 255]
    })
}
