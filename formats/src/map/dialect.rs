//! The dialects, and what each can store.

use std::fmt;
use std::str::FromStr;

use super::FaceSyntax;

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

    pub fn is_idtech3(self) -> bool {
        matches!(self, Self::Quake3 | Self::Quake3BrushDef | Self::Quake3Valve)
    }

    /// These name materials in full, and store an entity's brushes relative to its `origin`.
    pub fn is_idtech4(self) -> bool {
        matches!(self, Self::Doom3 | Self::Quake4)
    }

    pub fn has_patches(self) -> bool {
        self.is_idtech3() || self.is_idtech4()
    }

    /// Whether a face's contents, flags and value mean anything.
    pub fn has_face_flags(self) -> bool {
        self.is_quake2() || self.is_idtech3()
    }

    /// Whether a new face ends in three numbers. In Quake II, none means the texture's own.
    pub fn always_has_tail(self) -> bool {
        self.is_idtech3() || self == Self::Doom3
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

    /// The dialect in which TrenchBroom reads a format. It drops `brushDef`, even from `Quake3`.
    pub fn of_header_format(format: &str) -> Option<Self> {
        match format {
            "Quake3" => Some(Self::Quake3),
            "Daikatana" => Some(Self::Quake2),
            _ => Self::ALL.into_iter().find(|it| it.header_format() == Some(format)),
        }
    }

    /// This face syntax in the family of `game`, which settles what the text leaves open.
    pub fn in_family_of(self, game: Self) -> Self {
        match self.face_syntax() {
            _ if self == Self::Hexen2 => self,
            FaceSyntax::Legacy if game.is_idtech3() => Self::Quake3,
            FaceSyntax::Legacy if game.is_quake2() => Self::Quake2,
            FaceSyntax::Valve if game.is_idtech3() => Self::Quake3Valve,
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
