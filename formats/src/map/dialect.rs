//! The dialects, what each can store, and how to tell them apart.

use std::fmt;
use std::str::FromStr;

use super::primitive::{Layout, parse_with_layout};
use super::{Outline, Primitive, PrimitiveKind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialect {
    Quake,
    Valve220,
    Quake2,
    Quake2Valve,
    #[default]
    Quake3,
    Quake3BrushDef,
    Quake3Valve,
    Hexen2,
    Doom3,
    Quake4,
}

/// How a brush face is written. A file has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaceSyntax {
    Legacy,
    Valve,
    BrushDef,
    BrushDef3,
}

impl Dialect {
    pub const ALL: [Self; 10] = [
        Self::Quake,
        Self::Valve220,
        Self::Quake2,
        Self::Quake2Valve,
        Self::Quake3,
        Self::Quake3BrushDef,
        Self::Quake3Valve,
        Self::Hexen2,
        Self::Doom3,
        Self::Quake4,
    ];

    /// The name on the command line and in profiles.
    pub fn name(self) -> &'static str {
        match self {
            Self::Quake => "quake",
            Self::Valve220 => "valve220",
            Self::Quake2 => "quake2",
            Self::Quake2Valve => "quake2-valve",
            Self::Quake3 => "quake3",
            Self::Quake3BrushDef => "quake3-bp",
            Self::Quake3Valve => "quake3-valve",
            Self::Hexen2 => "hexen2",
            Self::Doom3 => "doom3",
            Self::Quake4 => "quake4",
        }
    }

    pub fn face_syntax(self) -> FaceSyntax {
        match self {
            Self::Quake | Self::Quake2 | Self::Quake3 | Self::Hexen2 => FaceSyntax::Legacy,
            Self::Valve220 | Self::Quake2Valve | Self::Quake3Valve => FaceSyntax::Valve,
            Self::Quake3BrushDef => FaceSyntax::BrushDef,
            Self::Doom3 | Self::Quake4 => FaceSyntax::BrushDef3,
        }
    }

    pub fn is_quake2(self) -> bool {
        matches!(self, Self::Quake2 | Self::Quake2Valve)
    }

    pub fn is_quake3(self) -> bool {
        matches!(self, Self::Quake3 | Self::Quake3BrushDef | Self::Quake3Valve)
    }

    /// These name materials in full, and store an entity's brushes relative to its `origin`.
    pub fn is_idtech4(self) -> bool {
        matches!(self, Self::Doom3 | Self::Quake4)
    }

    pub fn has_patches(self) -> bool {
        self.is_quake3() || self.is_idtech4()
    }

    /// Whether a face's contents, flags and value mean anything.
    pub fn has_face_flags(self) -> bool {
        self.is_quake2() || self.is_quake3()
    }

    /// Whether a new face ends in three numbers. In Quake II, none means the texture's own.
    pub fn always_has_tail(self) -> bool {
        self.is_quake3() || self == Self::Doom3
    }

    /// The number on the file's `Version` line.
    pub fn version(self) -> Option<u32> {
        match self {
            Self::Doom3 => Some(2),
            Self::Quake4 => Some(3),
            _ => None,
        }
    }

    /// What TrenchBroom calls it on a `// Format:` line.
    pub fn header_format(self) -> Option<&'static str> {
        Some(match self {
            Self::Quake => "Standard",
            Self::Valve220 => "Valve",
            Self::Quake2 => "Quake2",
            Self::Quake2Valve => "Quake2 (Valve)",
            Self::Quake3 => "Quake3 (legacy)",
            Self::Quake3BrushDef => "Quake3",
            Self::Quake3Valve => "Quake3 (Valve)",
            Self::Hexen2 => "Hexen2",
            Self::Doom3 | Self::Quake4 => return None,
        })
    }

    /// This face syntax in the family of `game`, which settles what the text leaves open.
    pub fn in_family_of(self, game: Self) -> Self {
        match self.face_syntax() {
            _ if self == Self::Hexen2 => self,
            FaceSyntax::Legacy if game.is_quake3() => Self::Quake3,
            FaceSyntax::Legacy if game.is_quake2() => Self::Quake2,
            FaceSyntax::Valve if game.is_quake3() => Self::Quake3Valve,
            FaceSyntax::Valve if game.is_quake2() => Self::Quake2Valve,
            _ => self,
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown dialect `{0}`; the dialects are {all}", all = Dialect::ALL.map(Dialect::name).join(", "))]
pub struct UnknownDialect(String);

impl FromStr for Dialect {
    type Err = UnknownDialect;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|dialect| dialect.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| UnknownDialect(name.to_owned()))
    }
}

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
