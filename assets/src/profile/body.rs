//! Who walks in a game whose own movement Jamb does not know: the `[body]` table of a profile.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::glob::matches_glob;

/// Metres a second, each second.
const GRAVITY: f64 = 9.81;
/// Shares of the standing height.
const EYE: f64 = 0.92;
const CROUCHED: f64 = 0.6;
const LEGS: f64 = 0.4;

/// In metres.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Body {
    pub height: f64,
    pub width: f64,
    /// The highest stair that it climbs.
    pub step: f64,
    /// How high it jumps.
    pub jump: f64,
    /// Metres a second.
    pub speed: f64,
    /// Patterns of the brush classes that do not stop it.
    pub passes_through: Vec<String>,
    /// By lower-case class of player start, the bottom of its box. Set when definitions are loaded.
    #[serde(skip)]
    pub(crate) start_bottoms: BTreeMap<String, f64>,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            height: 1.8,
            width: 0.6,
            step: 0.5,
            jump: 1.0,
            speed: 5.0,
            passes_through: Vec::new(),
            start_bottoms: BTreeMap::new(),
        }
    }
}

/// A [`Body`] in map units. Heights are above the player's origin, standing and then crouched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyInUnits {
    pub half_width: f64,
    /// From the origin down to the feet.
    pub legs: f64,
    pub top: [f64; 2],
    pub eye: [f64; 2],
    pub step: f64,
    pub speed: f64,
    pub jump_speed: f64,
    pub gravity: f64,
}

impl Body {
    /// What each of its numbers may be.
    pub const RANGE: RangeInclusive<f64> = 0.01..=100.0;

    /// Each with its key.
    pub fn numbers(&self) -> [(&'static str, f64); 5] {
        [
            ("height", self.height),
            ("width", self.width),
            ("step", self.step),
            ("jump", self.jump),
            ("speed", self.speed),
        ]
    }

    pub fn in_units(&self, units_per_metre: f64) -> BodyInUnits {
        let heights = [1.0, CROUCHED].map(|share| self.height * share * units_per_metre);
        let legs = heights[0] * LEGS;
        BodyInUnits {
            half_width: self.width / 2.0 * units_per_metre,
            legs,
            top: heights.map(|height| height - legs),
            eye: heights.map(|height| height * EYE - legs),
            step: self.step * units_per_metre,
            speed: self.speed * units_per_metre,
            jump_speed: (2.0 * GRAVITY * self.jump).sqrt() * units_per_metre,
            gravity: GRAVITY * units_per_metre,
        }
    }

    pub fn passes(&self, class: &str) -> bool {
        self.passes_through.iter().any(|pattern| matches_glob(pattern, class))
    }

    /// From the origin of a player start to where the feet stand.
    pub fn feet_at_start(&self, class: &str) -> f64 {
        self.start_bottoms.get(&class.to_ascii_lowercase()).copied().unwrap_or(0.0)
    }
}
