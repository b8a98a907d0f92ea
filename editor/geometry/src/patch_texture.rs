//! Laying a texture on a patch, and moving it about there.

use glam::{DAffine2, DMat2, DVec2, DVec3};

use crate::tolerance::SAME_DIRECTION;
use crate::transform::sin_cos_degrees;
use crate::uv_frame::{Remap, check, shear_matrix, span};
use crate::{
    Adjustment, AdjustmentError, Alignment, AlignmentField, ControlPoint, Patch, Plane, Projection,
    TextureFrame, UvMap,
};

/// A millionth of a repeat is far below a texel, and keeps the file's numbers short.
const UV_DECIMALS: f64 = 1e6;

impl Patch {
    /// Gives each control point new coordinates, from its column, its row and what it has.
    fn with_uvs(&self, uv: impl Fn(usize, usize, ControlPoint) -> DVec2) -> Self {
        let (mut patch, height) = (self.clone(), self.height());
        for (index, point) in patch.points_mut().iter_mut().enumerate() {
            let new = uv(index / height, index % height, *point);
            if new != point.uv {
                point.uv = (new * UV_DECIMALS).round() / UV_DECIMALS + 0.0;
            }
        }
        patch
    }

    pub fn with_projected_texture(&self, map: &UvMap) -> Self {
        self.with_uvs(|_, _, point| map.uv(point.position))
    }

    /// Upright and unstretched along the curve, with one repeat every `repeat_size` units.
    pub fn with_natural_texture(&self, repeat_size: DVec2) -> Self {
        let places = self.flattened();
        self.with_uvs(|column, row, _| places[column * self.height() + row] / repeat_size)
    }

    /// Where each control point lies when the patch is unrolled and seen upright from its front, in
    /// units from its top left corner.
    fn flattened(&self) -> Vec<DVec2> {
        let (across, along) = (self.unrolled(), self.transposed().unrolled());
        let rise = self.point(0, self.height() - 1).position.z - self.point(0, 0).position.z;
        let [width, height] = [&across, &along].map(|it| it[it.len() - 1]);
        let place = |x: f64, y: f64| {
            if rise < 0.0 { DVec2::new(width - x, y) } else { DVec2::new(x, height - y) }
        };
        across.iter().flat_map(|&x| along.iter().map(move |&y| place(x, y))).collect()
    }

    /// The map from [`Self::flattened`] places to coordinates that best fits the control points, by
    /// least squares. `None` if the patch or its texture is squashed to a line.
    fn fitted_map(&self) -> Option<DAffine2> {
        let places = self.flattened();
        let count = places.len() as f64;
        let uvs = || self.points().iter().map(|point| point.uv);
        let mean_place = places.iter().sum::<DVec2>() / count;
        let mean_uv = uvs().sum::<DVec2>() / count;
        let outer = |a: DVec2, b: DVec2| DMat2::from_cols(a * b.x, a * b.y);
        let mut spread = DMat2::ZERO;
        let mut covariance = DMat2::ZERO;
        for (place, uv) in places.iter().map(|place| place - mean_place).zip(uvs()) {
            spread += outer(place, place);
            covariance += outer(uv - mean_uv, place);
        }
        if !spread.determinant().is_normal() {
            return None;
        }
        let matrix = covariance * spread.inverse();
        let is_flat = matrix.determinant().abs()
            <= SAME_DIRECTION * matrix.x_axis.length() * matrix.y_axis.length();
        let map = DAffine2::from_mat2_translation(matrix, mean_uv - matrix * mean_place);
        (!is_flat).then_some(map)
    }

    /// A face's five numbers, for the patch unrolled. A natural texture has no shift or rotation.
    pub fn alignment(&self, texture_size: DVec2) -> Option<Alignment> {
        Some(as_projection(self.fitted_map()?).alignment(texture_size))
    }

    /// Every control point follows, so coordinates that were moved by hand keep their offset.
    fn with_alignment_field(
        &self,
        field: AlignmentField,
        value: impl FnOnce(f64) -> f64,
        size: DVec2,
    ) -> Result<Self, AdjustmentError> {
        let natural = || self.with_natural_texture(size);
        let patch = if self.fitted_map().is_some() { self.clone() } else { natural() };
        let old = patch.fitted_map().ok_or(AdjustmentError::NeedsFace)?;
        let projection = as_projection(old);
        let mut numbers = projection.alignment(size);
        *numbers.field_mut(field) = value(numbers.field(field));
        check(numbers.scale, numbers.shift)?;
        let Projection::Matrix([across, down]) = projection.with_alignment(numbers, size) else {
            return Err(AdjustmentError::NeedsFace);
        };
        let new =
            DAffine2::from_cols_array(&[across.x, down.x, across.y, down.y, across.z, down.z]);
        let new_from_old = new * old.inverse();
        Ok(patch.with_uvs(|_, _, point| new_from_old.transform_point2(point.uv)))
    }

    /// The texture of a face on `plane`, carried on from the patch's corner nearest to `near`.
    pub fn with_wrapped_texture(&self, map: &UvMap, plane: Plane, near: DVec3) -> Self {
        let (last_column, last_row) = (self.width() - 1, self.height() - 1);
        let position = |column, row| self.point(column, row).position;
        let frames = [(0, 0), (last_column, 0), (0, last_row), (last_column, last_row)].map(
            |(column, row)| {
                let corner = position(column, row);
                let forward = |index: usize| if index == 0 { 1.0 } else { -1.0 };
                let across = (position(column.abs_diff(1), row) - corner) * forward(column);
                let along = (position(column, row.abs_diff(1)) - corner) * forward(row);
                let score = plane.distance_to(corner).abs() + corner.distance(near) * 1e-3;
                let normal = across.cross(along).try_normalize()?;
                Some((score, (column, row), [across.normalize(), along.normalize()], normal))
            },
        );
        let nearest = frames.into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, start, directions, normal)) = nearest else {
            return self.with_projected_texture(map);
        };
        let corner = position(start.0, start.1);
        let map = map.wrapped(plane, Plane::through(corner, normal), corner);
        let (across, along) = (self.unrolled(), self.transposed().unrolled());
        self.with_uvs(|column, row, _| {
            let flat = directions[0] * (across[column] - across[start.0])
                + directions[1] * (along[row] - along[start.1]);
            map.uv(corner + flat)
        })
    }

    /// How far along the surface each column lies, by the longest row.
    fn unrolled(&self) -> Vec<f64> {
        let mut distances = vec![0.0];
        for first in (0..self.width() - 2).step_by(2) {
            let spans = (0..self.height())
                .map(|row| [0, 1, 2].map(|step| self.point(first + step, row).position));
            let measured = spans.map(|span| (curve_length(span), span));
            let Some((length, [from, middle, to])) = measured.max_by(|a, b| a.0.total_cmp(&b.0))
            else {
                continue;
            };
            let legs = from.distance(middle) + middle.distance(to);
            let share = if legs > 0.0 { from.distance(middle) / legs } else { 0.5 };
            let start = distances[first];
            distances.extend([start + length * share, start + length]);
        }
        distances
    }

    /// At the triangle nearest the middle that has a texture to speak of.
    pub fn texture_frame(&self, texture_size: DVec2) -> Option<TextureFrame> {
        let mesh = self.mesh();
        let triangles: Vec<_> = mesh.triangles().collect();
        let (before, after) = triangles.split_at(triangles.len() / 2);
        after.iter().chain(before).find_map(|corners| {
            let [first, second, third] = corners.map(|index| mesh.vertices[index]);
            let sides = [second, third].map(|it| it.position - first.position);
            let [a, b] = [second, third].map(|it| (it.uv - first.uv) * texture_size);
            let area = a.perp_dot(b);
            let steps = [sides[0] * b.y - sides[1] * a.y, sides[1] * a.x - sides[0] * b.x];
            let frame = TextureFrame {
                center: first.position,
                steps: steps.map(|it| it / area),
                is_mirrored: area > 0.0,
            };
            (area.is_normal() && sides[0].cross(sides[1]) != DVec3::ZERO).then_some(frame)
        })
    }

    /// Turns and scales go about the middle of the texture's used part.
    pub fn adjusted(&self, adjustment: Adjustment, size: DVec2) -> Result<Self, AdjustmentError> {
        let covered = span(self.points().iter().map(|point| point.uv * size));
        let middle = covered[0].midpoint(covered[1]);
        let mixed = |matrix: DMat2| {
            self.with_uvs(|_, _, point| (matrix * (point.uv * size - middle) + middle) / size)
        };
        match adjustment {
            Adjustment::Set(field, value) => self.with_alignment_field(field, |_| value, size),
            Adjustment::Step(field, step) => {
                let is_scale = matches!(field, AlignmentField::Scale(_));
                // A scale steps over zero, as a face's does.
                let stepped = |old: f64| match old + step {
                    new if is_scale && new.abs() < step.abs() * 1e-3 => step,
                    new => new,
                };
                self.with_alignment_field(field, stepped, size)
            }
            Adjustment::Rotate { degrees, .. } => {
                let is_mirrored = self.texture_frame(size).is_some_and(|it| it.is_mirrored);
                let (sine, cosine) = sin_cos_degrees(if is_mirrored { -degrees } else { degrees });
                Ok(mixed(DMat2::from_cols(DVec2::new(cosine, sine), DVec2::new(-sine, cosine))))
            }
            Adjustment::Shear { factors, .. } => Ok(mixed(shear_matrix(factors)?)),
            Adjustment::Reset { scale, .. } => Ok(self.with_natural_texture(size * scale)),
            _ => {
                let Remap { factors, shift } = adjustment
                    .remap(covered, |_| middle, size)
                    .ok_or(AdjustmentError::NeedsFace)?;
                check(factors, shift)?;
                Ok(self.with_uvs(|_, _, point| point.uv * factors + shift / size))
            }
        }
    }
}

fn as_projection(map: DAffine2) -> Projection {
    Projection::Matrix([0, 1].map(|axis| map.matrix2.row(axis).extend(map.translation[axis])))
}

fn curve_length([from, middle, to]: [DVec3; 3]) -> f64 {
    const CHORDS: u32 = 32;
    let at = |step: u32| {
        let share = f64::from(step) / f64::from(CHORDS);
        from.lerp(middle, share).lerp(middle.lerp(to, share), share)
    };
    (0..CHORDS).map(|step| at(step).distance(at(step + 1))).sum()
}
