//! Moving a texture about on a face or a patch: shifting, fitting, justifying and the like.

use glam::{DMat2, DVec2, DVec3};

use crate::tolerance::{SAME_TEXELS, tidy};
use crate::{AlignmentField, Brush, Plane, Projection, ProjectionKind, UvMap};

/// An axis is 0 across the texture and 1 down it. `about` is the point that keeps its place in
/// the texture; without it, the middle does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Adjustment {
    Set(AlignmentField, f64),
    /// Adds to one of the numbers, so that surfaces which differ go on differing.
    Step(AlignmentField, f64),
    /// Moves the texture along its own axes, in texels.
    Shift(DVec2),
    /// Enlarges the texture. A negative factor mirrors it.
    Scale {
        factors: DVec2,
        about: Option<DVec3>,
    },
    /// Anticlockwise, seen from the front.
    Rotate {
        degrees: f64,
        about: Option<DVec3>,
    },
    /// Adds to each coordinate this share of the other.
    Shear {
        factors: DVec2,
        about: Option<DVec3>,
    },
    /// Repeats along each axis. An axis with none keeps in proportion to the other.
    Fit([Option<f64>; 2]),
    /// Brings the same part of the texture and of the surface together: 0 the start, 1 the end.
    Justify {
        axis: usize,
        share: f64,
    },
    /// Stands the texture on the next edge, going anticlockwise.
    AlignToEdge,
    /// Upright and unshifted, lying in the face or else along the world's axes.
    Reset {
        scale: f64,
        to_world: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AdjustmentError {
    #[error("this map's face format cannot shear a texture; Valve 220 and brushDef can")]
    CannotShear,
    #[error("a texture's scale cannot be zero, nor its numbers so large")]
    OutOfRange,
    #[error("that needs a brush face; a patch has its own coordinates at each control point")]
    NeedsFace,
}

/// No game's 32-bit coordinates mean anything beyond these.
const SCALES: std::ops::RangeInclusive<f64> = 1e-4..=1e5;
const LARGEST_SHIFT: f64 = 1e10;

/// Where a texture lies and how it runs there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextureFrame {
    pub center: DVec3,
    /// The step on the surface that one texel across makes, and one down.
    pub steps: [DVec3; 2],
    /// Seen from the front.
    pub is_mirrored: bool,
}

/// The stretch and shift of texel coordinates that an adjustment comes to.
pub(crate) struct Remap {
    pub factors: DVec2,
    pub shift: DVec2,
}

impl Adjustment {
    pub fn flip(axis: usize) -> Self {
        Self::Scale { factors: DVec2::ONE - 2.0 * DVec2::AXES[axis], about: None }
    }

    /// For a surface that covers `low` to `high`, in texels. `None` for whatever turns the texture.
    pub(crate) fn remap(
        self,
        [low, high]: [DVec2; 2],
        pivot: impl FnOnce(Option<DVec3>) -> DVec2,
        texture_size: DVec2,
    ) -> Option<Remap> {
        Some(match self {
            Self::Shift(texels) => Remap { factors: DVec2::ONE, shift: -texels },
            Self::Scale { factors, about } => {
                let (factors, pivot) = (factors.recip(), pivot(about));
                Remap { factors, shift: pivot - pivot * factors }
            }
            Self::Fit(repeats) => {
                let fitted = |axis: usize| {
                    let covered = Some((high - low)[axis]).filter(|&it| it > SAME_TEXELS)?;
                    Some(repeats[axis]? * texture_size[axis] / covered)
                };
                let factors = DVec2::from(
                    [0, 1].map(|axis| fitted(axis).or(fitted(1 - axis)).unwrap_or(1.0)),
                );
                Remap { factors, shift: -low * factors }
            }
            Self::Justify { axis, share } => {
                let gap = texture_size * share - low.lerp(high, share);
                Remap { factors: DVec2::ONE, shift: gap * DVec2::AXES[axis] }
            }
            _ => return None,
        })
    }
}

/// The least and the greatest of each coordinate.
pub fn span(points: impl IntoIterator<Item = DVec2>) -> [DVec2; 2] {
    let empty = [DVec2::INFINITY, DVec2::NEG_INFINITY];
    points.into_iter().fold(empty, |[low, high], point| [low.min(point), high.max(point)])
}

/// A face as a place to put a texture.
#[derive(Clone, Debug)]
pub struct FaceUvFrame {
    pub plane: Plane,
    /// Anticlockwise seen from the front.
    pub corners: Vec<DVec3>,
    pub center: DVec3,
    pub projection: Projection,
    pub texture_size: DVec2,
}

impl FaceUvFrame {
    pub fn new(brush: &Brush, face: usize, texture_size: DVec2) -> Self {
        Self {
            plane: brush.faces()[face].plane(),
            corners: brush.corners(face).collect(),
            center: brush.face_center(face),
            projection: brush.faces()[face].surface.projection,
            texture_size,
        }
    }

    /// World point to texels.
    pub fn texels(&self) -> UvMap {
        self.texels_of(self.projection)
    }

    fn texels_of(&self, projection: Projection) -> UvMap {
        projection.uv_map(self.plane.normal, self.texture_size).scaled(self.texture_size)
    }

    /// `None` when the texture is seen edge on, and so drawn as streaks.
    pub fn frame(&self) -> Option<TextureFrame> {
        let steps = self.texels().steps_on(self.plane)?;
        let is_mirrored = steps[0].cross(steps[1]).dot(self.plane.normal) > 0.0;
        Some(TextureFrame { center: self.center, steps, is_mirrored })
    }

    /// `extent` is what is fitted or justified: the face's corners, or those of several faces.
    pub fn adjusted(
        &self,
        adjustment: Adjustment,
        extent: &[DVec3],
    ) -> Result<Projection, AdjustmentError> {
        let (size, texels) = (self.texture_size, self.texels());
        let covered = span(extent.iter().map(|&corner| texels.uv(corner)));
        let middle = covered[0].midpoint(covered[1]);
        let pivot = |about: Option<DVec3>| about.map_or(middle, |it| texels.uv(it));
        let mut numbers = self.projection.alignment(size);
        let adjusted = match adjustment {
            Adjustment::Set(field, value) => {
                *numbers.field_mut(field) = value;
                check(numbers.scale, numbers.shift)?;
                self.projection.with_alignment(numbers, size)
            }
            Adjustment::Step(field, step) => {
                let value = tidy(numbers.field(field) + step);
                let is_flat = value == 0.0 && matches!(field, AlignmentField::Scale(_));
                return self
                    .adjusted(Adjustment::Set(field, if is_flat { step } else { value }), extent);
            }
            Adjustment::Rotate { degrees, about } => {
                let side = self.projection.turning_axis(self.plane.normal).dot(self.plane.normal);
                let about = about.unwrap_or(self.center);
                self.pinned(self.turned(degrees * side.signum()), about, texels.uv(about))
            }
            Adjustment::Shear { .. } if self.projection.kind() == ProjectionKind::Legacy => {
                return Err(AdjustmentError::CannotShear);
            }
            Adjustment::Shear { factors, about } => {
                let matrix = shear_matrix(factors)?;
                let sheared = texels.mixed(matrix, pivot(about)).scaled(size.recip());
                self.projection.showing(&sheared, self.plane, self.center, size)
            }
            Adjustment::AlignToEdge => self.aligned_to_next_edge(),
            Adjustment::Reset { scale, to_world } => self.reset(scale, to_world),
            _ => {
                if let Some(Remap { factors, shift }) = adjustment.remap(covered, pivot, size) {
                    numbers.scale /= factors;
                    numbers.shift = numbers.shift * factors + shift;
                }
                check(numbers.scale, numbers.shift)?;
                self.projection.with_alignment(numbers, size)
            }
        };
        Ok(adjusted)
    }

    fn turned(&self, change: f64) -> Projection {
        let mut numbers = self.projection.alignment(self.texture_size);
        numbers.rotation = tidy(numbers.rotation + change).rem_euclid(360.0);
        self.projection.with_alignment(numbers, self.texture_size)
    }

    /// Shifted so that `point` shows `texel`.
    fn pinned(&self, projection: Projection, point: DVec3, texel: DVec2) -> Projection {
        let mut numbers = projection.alignment(self.texture_size);
        numbers.shift += texel - self.texels_of(projection).uv(point);
        projection.with_alignment(numbers, self.texture_size)
    }

    /// Starts at the edge nearest the texture's foot, unless the texture already stands on it.
    fn aligned_to_next_edge(&self) -> Projection {
        let (count, normal, texels) = (self.corners.len(), self.plane.normal, self.texels());
        let edge = |index: usize| [index, index + 1].map(|end| self.corners[end % count]);
        let outward = |index| (edge(index)[1] - edge(index)[0]).cross(normal).normalize();
        let down = texels.gradients[1];
        let lowest =
            (0..count).max_by(|&a, &b| down.dot(outward(a)).total_cmp(&down.dot(outward(b))));
        let Some(lowest) = lowest else { return self.projection };
        let size = self.texture_size;
        let [low, high] = span(edge(lowest).map(|end| texels.uv(end)));
        let is_standing = high.y - low.y < SAME_TEXELS
            && (low - (low / size).round() * size).length() < SAME_TEXELS;
        let index = lowest + usize::from(is_standing);

        let [from, to] = edge(index);
        let sideways = self.projection.turning_axis(normal).cross(down);
        let level = (-down.dot(to - from)).atan2(sideways.dot(to - from));
        let is_upright = (down * level.cos() + sideways * level.sin()).dot(outward(index)) > 0.0;
        let turned = self.turned(level.to_degrees() + if is_upright { 0.0 } else { 180.0 });
        let starts_at_from = self.texels_of(turned).gradients[0].dot(to - from) > 0.0;
        self.pinned(turned, if starts_at_from { from } else { to }, DVec2::Y * size.y)
    }

    fn reset(&self, scale: f64, to_world: bool) -> Projection {
        let plain =
            |kind| Projection::world_aligned(kind, self.plane.normal, scale, self.texture_size);
        match plain(self.projection.kind()) {
            Projection::Valve { offset, rotation, scale, .. } if !to_world => {
                let [right, up] = self.plane.tangents();
                Projection::Valve {
                    axes: [right, -up].map(|it| it.map(tidy)),
                    offset,
                    rotation,
                    scale,
                }
            }
            Projection::Matrix(_) if to_world => plain(ProjectionKind::Legacy).converted(
                ProjectionKind::Matrix,
                self.plane,
                self.center,
                self.texture_size,
            ),
            plain => plain,
        }
    }
}

pub(crate) fn check(scale: DVec2, shift: DVec2) -> Result<(), AdjustmentError> {
    let is_sound = scale.to_array().iter().all(|it| SCALES.contains(&it.abs()))
        && shift.abs().cmplt(DVec2::splat(LARGEST_SHIFT)).all();
    if is_sound { Ok(()) } else { Err(AdjustmentError::OutOfRange) }
}

pub(crate) fn shear_matrix(factors: DVec2) -> Result<DMat2, AdjustmentError> {
    let matrix = DMat2::from_cols(DVec2::new(1.0, factors.y), DVec2::new(factors.x, 1.0));
    check(DVec2::splat(matrix.determinant()), factors * SCALES.end()).map(|()| matrix)
}
