//! Tells a map's dialect from its header and its habits.

use super::primitive::{Layout, parse_with_layout};
use super::{Dialect, FaceSyntax, Outline, Primitive, PrimitiveKind};

/// The value of a header line such as `// Game: Quake 3`.
pub fn header_value<'a>(header: &'a str, key: &str) -> Option<&'a str> {
    header.split(['\n', '\r']).find_map(|line| {
        let after_key = line.trim_start().strip_prefix("//")?.trim_start().strip_prefix(key)?;
        Some(after_key.strip_prefix(':')?.trim())
    })
}

/// Enough brushes to meet a map's habits, and few enough to cost nothing.
const SAMPLED_BRUSHES: usize = 400;

/// What a sample of a map's faces shows.
#[derive(Default)]
struct Evidence {
    syntax: Option<FaceSyntax>,
    has_folder_names: bool,
    has_quake3_names: bool,
    has_quake2_names: bool,
    has_no_tail: bool,
    faces: usize,
    one_number_tails: usize,
    has_full_tail: bool,
}

impl Evidence {
    fn gather(text: &str, outline: &Outline<'_>) -> Self {
        let mut evidence = Self::default();
        let primitives = outline.entities.iter().flat_map(|entity| &entity.primitives);
        let brushes = primitives.filter(|primitive| primitive.kind == PrimitiveKind::Brush);
        for brush in brushes.take(SAMPLED_BRUSHES) {
            let mut layout = Layout::default();
            let parsed = parse_with_layout(&text[brush.brace..brush.span.end], Some(&mut layout));
            let Ok(Primitive::Brush(faces)) = parsed else { continue };
            for (face, face_layout) in faces.iter().zip(&layout.faces) {
                evidence.syntax.get_or_insert(face.syntax());
                evidence.has_folder_names |= face.material.contains('/');
                evidence.has_quake3_names |= face.material.starts_with("common/");
                evidence.has_quake2_names |=
                    matches!(face.material.as_bytes(), [b'e', b'1'..=b'3', b'u', _, b'/', ..]);
                evidence.has_full_tail |= face.tail.is_some();
                evidence.has_no_tail |= face_layout.tail.is_empty();
                evidence.faces += 1;
                evidence.one_number_tails +=
                    usize::from(face.tail.is_none() && !face_layout.tail.is_empty());
            }
        }
        evidence
    }
}

/// The dialect that the text shows, or `None` when nothing in it tells.
///
/// Quake II and Quake III share a syntax, so between those this is a guess from habits.
pub fn guess_dialect(text: &str, outline: &Outline<'_>) -> Option<Dialect> {
    let format = header_value(&text[outline.header.clone()], "Format");
    let named =
        Dialect::ALL.into_iter().find(|it| format.is_some() && it.header_format() == format);
    let world_has = |key: &str| {
        let properties = outline.entities.first().map_or(&[][..], |world| &world.properties);
        properties.iter().any(|property| property.key.eq_ignore_ascii_case(key))
    };
    let mut primitives = outline.entities.iter().flat_map(|entity| &entity.primitives);
    let has_patches = primitives.any(|primitive| primitive.kind == PrimitiveKind::Patch);
    let evidence = Evidence::gather(text, outline);

    let plain = match (evidence.syntax, outline.version) {
        (Some(FaceSyntax::BrushDef3) | None, Some(3)) => return Some(Dialect::Quake4),
        (Some(FaceSyntax::BrushDef3), _) | (None, Some(_)) => return Some(Dialect::Doom3),
        (Some(FaceSyntax::BrushDef), _) => return Some(Dialect::Quake3BrushDef),
        (None, None) if named.is_some() => return named,
        (Some(FaceSyntax::Valve), _) => Dialect::Valve220,
        (None, None) if world_has("mapversion") => Dialect::Valve220,
        (None, None) if !has_patches => return None,
        // A few such faces are only damage, in a map of another dialect.
        _ if evidence.one_number_tails * 2 > evidence.faces && !has_patches => {
            return Some(Dialect::Hexen2);
        }
        _ => Dialect::Quake,
    };
    let omits_default_tails = evidence.has_full_tail && evidence.has_no_tail;
    let looks_like_quake2 = !evidence.has_quake3_names
        && (evidence.has_quake2_names || omits_default_tails || world_has("sky"));
    let family = match named {
        _ if has_patches => Dialect::Quake3,
        Some(named) if named.has_face_flags() => named,
        _ if !evidence.has_full_tail && !evidence.has_folder_names => plain,
        _ if looks_like_quake2 => Dialect::Quake2,
        _ => Dialect::Quake3,
    };
    Some(plain.in_family_of(family))
}
