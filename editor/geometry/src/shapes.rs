//! Ready-made shapes that fill a box: wedges, cylinders, cones, spheres, arches, stairs and rooms.
//!
//! Corners are rounded to whole units wherever the shape is large enough to stay round.

use std::f64::consts::{PI, TAU};
use std::ops::RangeInclusive;

use glam::{DVec2, DVec3};

use crate::{Aabb, Axis, Brush, BrushError, Surface, csg, hull};

pub const SIDES: RangeInclusive<usize> = 3..=64;
/// A sphere's faces grow with the square of its sides.
const MOST_SPHERE_SIDES: usize = 16;
const MOST_STEPS: f64 = 256.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ShapeKind {
    #[default]
    Box,
    /// Six brushes around the box, which is its inside.
    Room,
    Wedge,
    Stairs,
    Cylinder,
    Pipe,
    Cone,
    Sphere,
    /// A curved band, on straight legs if the box is tall.
    Arch,
    /// What is left of the box above an arch: it rounds off the top of an opening.
    Vault,
}

/// Each kind reads only the parameters that it has a use for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapeParams {
    /// Of a round shape, or the pieces of an arch.
    pub sides: usize,
    /// What a round shape turns about.
    pub axis: Axis,
    /// Of a room's walls, a pipe and an arch.
    pub thickness: f64,
    /// The highest that a step may be.
    pub step_height: f64,
    /// A level, axial unit vector: the way that stairs and wedges rise and that arches span.
    pub heading: DVec3,
}

impl ShapeKind {
    pub const ALL: [Self; 10] = [
        Self::Box,
        Self::Room,
        Self::Wedge,
        Self::Stairs,
        Self::Cylinder,
        Self::Pipe,
        Self::Cone,
        Self::Sphere,
        Self::Arch,
        Self::Vault,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Box => "box",
            Self::Room => "room",
            Self::Wedge => "wedge",
            Self::Stairs => "stairs",
            Self::Cylinder => "cylinder",
            Self::Pipe => "pipe",
            Self::Cone => "cone",
            Self::Sphere => "sphere",
            Self::Arch => "arch",
            Self::Vault => "vault",
        }
    }

    /// Brushes that do not overlap. `surface` is asked for each face by its outward normal.
    pub fn brushes(
        self,
        bounds: Aabb,
        params: ShapeParams,
        surface: impl Fn(DVec3) -> Surface,
    ) -> Result<Vec<Brush>, BrushError> {
        let block = Brush::cuboid(bounds, &surface)?;
        let sides = params.sides.clamp(*SIDES.start(), *SIDES.end());
        let ([across, up], along) = (upright_pair(params.axis), params.axis.unit());
        let round = Frame::new(bounds, [across, up, along]);
        let heading = params.heading;
        let level = Frame::new(bounds, [heading, DVec3::Z, heading.cross(DVec3::Z)]);
        let size = level.size.truncate();
        let pieces = match self {
            Self::Box => return Ok(vec![block]),
            Self::Room => return room(&block, params.thickness, &surface),
            Self::Wedge => level.prisms([vec![DVec2::ZERO, size * DVec2::X, size]]),
            Self::Stairs => level.prisms(stairs(size, params.step_height)?),
            Self::Cylinder => round.prisms([ring(round.size.truncate(), sides)]),
            Self::Pipe => round.prisms(pipe(round.size.truncate(), sides, params.thickness)?),
            Self::Cone => {
                let apex = round.place(round.size.truncate() / 2.0, round.size.z);
                let base = ring(round.size.truncate(), sides);
                vec![base.into_iter().map(|it| round.place(it, 0.0)).chain([apex]).collect()]
            }
            Self::Sphere => vec![sphere(&round, sides.min(MOST_SPHERE_SIDES))],
            Self::Arch => level.prisms(arch(size, sides, params.thickness)?),
            Self::Vault => level.prisms(vault(size, sides)),
        };
        pieces.iter().map(|points| hull::around(points, &[], |it| surface(it.normal))).collect()
    }
}

/// The two axes across `axis`, with Z second if it is one of them, so a flat side lies down.
fn upright_pair(axis: Axis) -> [DVec3; 2] {
    [[DVec3::Y, DVec3::Z], [DVec3::X, DVec3::Z], [DVec3::X, DVec3::Y]][axis.index()]
}

/// A box with axes of its own: outlines are drawn on the first two, and swept along the third.
struct Frame {
    origin: DVec3,
    axes: [DVec3; 3],
    size: DVec3,
}

impl Frame {
    fn new(bounds: Aabb, axes: [DVec3; 3]) -> Self {
        let diagonal: DVec3 = axes.iter().sum();
        Self {
            origin: DVec3::select(diagonal.cmplt(DVec3::ZERO), bounds.max, bounds.min),
            axes,
            size: axes.map(|axis| axis.abs().dot(bounds.size())).into(),
        }
    }

    fn place(&self, point: DVec2, depth: f64) -> DVec3 {
        let offset = self.axes[0] * point.x + self.axes[1] * point.y + self.axes[2] * depth;
        crate::tolerance::tidy_point(self.origin + offset)
    }

    fn prisms(&self, outlines: impl IntoIterator<Item = Vec<DVec2>>) -> Vec<Vec<DVec3>> {
        let ends = |point| [0.0, self.size.z].map(|depth| self.place(point, depth));
        outlines.into_iter().map(|outline| outline.into_iter().flat_map(ends).collect()).collect()
    }
}

fn room(
    inside: &Brush,
    thickness: f64,
    surface: impl Fn(DVec3) -> Surface,
) -> Result<Vec<Brush>, BrushError> {
    let shell = Brush::cuboid(inside.bounds().grown(thickness), surface)?;
    csg::subtract(&shell, inside)?.filter(|walls| walls.len() == 6).ok_or(BrushError::Empty)
}

/// The coarsest step, up to a whole unit, that leaves every corner of a curve sticking out.
fn rounding(size: DVec2, angle_between_corners: f64) -> f64 {
    let bulge = size.min_element() / 2.0 * (1.0 - angle_between_corners.cos());
    (bulge / 1.5).log2().floor().clamp(-10.0, 0.0).exp2()
}

/// Rounds outward from the middle, so that a symmetric outline stays so.
fn rounded(point: DVec2, size: DVec2, step: f64) -> DVec2 {
    let from_edge = (point.min(size - point) / step + 1e-9).round() * step;
    DVec2::select((point - size / 2.0).cmpgt(DVec2::splat(1e-9)), size - from_edge, from_edge)
}

/// Points of a circle at these angles, stretched until they touch every side of `size`.
fn curve(size: DVec2, angles: impl Iterator<Item = f64>, step: f64) -> Vec<DVec2> {
    let points: Vec<_> = angles.map(DVec2::from_angle).collect();
    let low = points.iter().copied().fold(DVec2::MAX, DVec2::min);
    let high = points.iter().copied().fold(DVec2::MIN, DVec2::max);
    points.iter().map(|&it| rounded((it - low) / (high - low) * size, size, step)).collect()
}

fn ring(size: DVec2, sides: usize) -> Vec<DVec2> {
    let turn = TAU / sides as f64;
    curve(size, (0..sides).map(|side| (side as f64 + 0.5) * turn - PI / 2.0), rounding(size, turn))
}

/// The upper half of an ellipse, from right to left, with its top at `top`.
fn bow(size: DVec2, top: f64, pieces: usize) -> Vec<DVec2> {
    let turn = PI / pieces as f64;
    let step = rounding(size * DVec2::new(1.0, 2.0), turn);
    let points = curve(size, (0..=pieces).map(|piece| piece as f64 * turn), step);
    points.into_iter().map(|point| point + DVec2::Y * (top - size.y)).collect()
}

/// The four-sided pieces between two lines of as many points.
fn band(outer: &[DVec2], inner: &[DVec2]) -> Vec<Vec<DVec2>> {
    outer.windows(2).zip(inner.windows(2)).map(|(outer, inner)| [outer, inner].concat()).collect()
}

fn pipe(size: DVec2, sides: usize, thickness: f64) -> Result<Vec<Vec<DVec2>>, BrushError> {
    let bore = size - 2.0 * thickness;
    if thickness <= 0.0 || bore.min_element() <= 0.0 {
        return Err(BrushError::Empty);
    }
    let closed = |size, inset: f64| -> Vec<_> {
        ring(size, sides).iter().cycle().take(sides + 1).map(|point| point + inset).collect()
    };
    Ok(band(&closed(size, 0.0), &closed(bore, thickness)))
}

fn arch(size: DVec2, pieces: usize, thickness: f64) -> Result<Vec<Vec<DVec2>>, BrushError> {
    let outside = size.with_y(size.y.min(size.x / 2.0));
    let inside = outside - DVec2::new(2.0, 1.0) * thickness;
    if thickness <= 0.0 || inside.min_element() <= 0.0 {
        return Err(BrushError::Empty);
    }
    let with_legs = |bow: Vec<DVec2>, inset: f64| -> Vec<_> {
        let feet = [bow[0], bow[pieces]].map(|end| (end.y > 0.0).then_some(end.with_y(0.0)));
        feet[0].into_iter().chain(bow).chain(feet[1]).map(|it| it + DVec2::X * inset).collect()
    };
    Ok(band(
        &with_legs(bow(outside, size.y, pieces), 0.0),
        &with_legs(bow(inside, size.y - thickness, pieces), thickness),
    ))
}

fn vault(size: DVec2, pieces: usize) -> Vec<Vec<DVec2>> {
    let bow = bow(size.with_y(size.y.min(size.x / 2.0)), size.y, pieces);
    // Each piece reaches into the nearer top corner, so that none is a thin upright slice.
    let pieces = bow
        .array_windows()
        .filter(|[a, b]| a.y.min(b.y) < size.y)
        .map(|&[a, b]| vec![a, b, if a.x + b.x > size.x { size } else { size.with_x(0.0) }]);
    pieces.collect()
}

fn stairs(size: DVec2, step_height: f64) -> Result<Vec<Vec<DVec2>>, BrushError> {
    let count = (size.y / step_height).ceil();
    if !(1.0..=MOST_STEPS).contains(&count) {
        return Err(BrushError::TooComplex);
    }
    let unit = (size / count).min_element().log2().floor().min(0.0).exp2();
    let nose = |step: usize| match step as f64 / count {
        1.0 => size,
        share => (size * share / unit).round() * unit,
    };
    let outline = |step| {
        let (front, DVec2 { x: back, y: top }) = (nose(step).x, nose(step + 1));
        [[front, 0.0], [back, 0.0], [back, top], [front, top]].map(DVec2::from).to_vec()
    };
    Ok((0..count as usize).map(outline).collect())
}

/// Its rings are scaled copies of one, which keeps the four corners of every face in a plane.
fn sphere(frame: &Frame, sides: usize) -> Vec<DVec3> {
    let (size, bands) = (frame.size.truncate(), (sides / 4).max(1) * 2);
    let equator = ring(size, sides);
    let profile = bow(DVec2::new(frame.size.z, frame.size.z / 2.0), frame.size.z / 2.0, bands);
    let rings = profile.into_iter().flat_map(|DVec2 { x: depth, y: radius }| {
        let scale = (radius * 2.0 / frame.size.z * 64.0).round() / 64.0;
        equator.iter().map(move |&point| frame.place((size / 2.0).lerp(point, scale), depth))
    });
    rings.collect()
}
