//! Every tolerance that geometry uses, in map units unless named otherwise.

use glam::DVec3;

/// A point this near a plane lies on it. Far below what a compiler resolves (0.01), and far
/// above the error of clipping in f64.
pub const ON_PLANE: f64 = 1e-5;

/// Corners this near each other are one vertex. Maps written with three decimals miss a shared
/// corner by about this much.
pub const SAME_VERTEX: f64 = 1e-3;

/// A cut that would leave a piece thinner than this leaves none; compilers drop such slivers.
pub const THINNEST_PIECE: f64 = 0.01;

/// Solids that overlap by less than this only lie against each other.
pub const FLUSH: f64 = 0.05;

/// Unit vectors that differ by less in each component are the same direction.
pub const SAME_DIRECTION: f64 = 1e-7;

/// Three points are in line when the sine of their angle is below this.
pub const COLLINEAR_SINE: f64 = 1e-9;

/// A brush that reaches this far is open on some side. Twice the largest world of any game.
pub const UNBOUNDED: f64 = 262_144.0;

/// How much larger a later component of a normal must be to choose the texture axis, as in q3map2.
pub const PROJECTION_AXIS_LEAD: f64 = 1e-4;

/// A texture that slips by less than this many texels has not visibly moved.
pub const SAME_TEXELS: f64 = 0.05;

/// Rounds away the noise of arithmetic, to nine decimals.
///
/// Sums of tidy numbers are exact once tidied, so moves, quarter turns and flips can be undone
/// by their opposites, and files hold `0.3` instead of `0.30000000000000004`.
pub fn tidy(value: f64) -> f64 {
    (value * 1e9).round() / 1e9 + 0.0
}

pub fn tidy_point(point: DVec3) -> DVec3 {
    point.map(tidy)
}
