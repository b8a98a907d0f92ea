//! Where a compiler or an importer takes a brush entity's pivot from.

use serde::{Deserialize, Serialize};

/// How a brush entity is told where to turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pivot {
    /// The centre of its last origin brush. An `origin` key displaces the whole entity.
    OriginBrush,
    /// As [`Self::OriginBrush`], but the compiler cuts the centre to whole numbers.
    WholeOriginBrush,
    /// Its `origin` key, which displaces nothing.
    OriginKey,

    /// The centre of the box round all its origin brushes, else of its own: func_godot's default.
    OriginBrushesOrCentre,
    /// The middle of its first origin brush, else its `origin` key, else 0 0 0: bevy_trenchbroom.
    FirstOriginBrushOrKey,
    /// Its `origin` key, else the centre of its box.
    KeyOrCentre,
    /// The centre of its box, plus its `origin` key.
    KeyFromCentre,
    Centre,
    LowestCorner,
    HighestCorner,
    /// The mean of the corners of all its faces.
    MeanOfCorners,
}

impl Pivot {
    /// Those of importers, in none of which an `origin` key displaces the brushes.
    pub const OF_IMPORTERS: [Self; 8] = [
        Self::OriginBrushesOrCentre,
        Self::FirstOriginBrushOrKey,
        Self::KeyOrCentre,
        Self::KeyFromCentre,
        Self::Centre,
        Self::LowestCorner,
        Self::HighestCorner,
        Self::MeanOfCorners,
    ];

    pub fn is_importers(self) -> bool {
        Self::OF_IMPORTERS.contains(&self)
    }

    /// Whether the entity's shape alone decides, so that no hinge can be placed.
    pub fn follows_shape(self) -> bool {
        matches!(
            self,
            Self::Centre | Self::LowestCorner | Self::HighestCorner | Self::MeanOfCorners
        )
    }

    /// Whether the `origin` key of a brush entity is a point of the world, and not an offset.
    pub fn key_is_place(self) -> bool {
        !matches!(self, Self::OriginBrush | Self::WholeOriginBrush | Self::KeyFromCentre)
    }

    /// Completes "it turns about".
    pub fn describe(self) -> &'static str {
        match self {
            Self::OriginBrush | Self::WholeOriginBrush => "its last origin brush",
            Self::OriginKey => "its origin key",
            Self::OriginBrushesOrCentre => "its origin brushes, else its centre",
            Self::FirstOriginBrushOrKey => "its first origin brush, else its origin key",
            Self::KeyOrCentre => "its origin key, else its centre",
            Self::KeyFromCentre => "its centre, plus its origin key",
            Self::Centre => "the centre of its box",
            Self::LowestCorner => "the lowest corner of its box",
            Self::HighestCorner => "the highest corner of its box",
            Self::MeanOfCorners => "the mean of its corners",
        }
    }
}
