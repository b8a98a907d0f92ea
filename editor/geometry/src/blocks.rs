//! Small boxes that stand in for a door's leaf where collision cannot turn.

use glam::{DMat3, DVec3};

use crate::{Aabb, Brush, BrushError, Face, Plane, Surface, TextureLock, Transform, csg};

/// The narrowest block. With less, a door would use up the game's few brush models.
const NARROWEST: f64 = 8.0;
/// A leaf thicker than one and a half times this gets more rows of blocks.
const USUAL_DEPTH: f64 = 24.0;
const MOST_BLOCKS: f64 = 12.0;
const MOST_ROWS: f64 = 3.0;
/// Keeps the blocks out of sight within the leaf.
const INSET: f64 = 1.0;

/// Columns along `axis`, a unit vector, that fill the leaf. Each is about as wide as it is deep,
/// so that the row keeps the leaf's shape at any angle although no block turns.
pub fn fill(
    leaf: &[&Brush],
    axis: DVec3,
    surface: impl Fn(DVec3) -> Surface,
) -> Result<Vec<Brush>, BrushError> {
    let frame = leaf_frame(leaf, axis);
    let own_bounds = |brush: &Brush| {
        Aabb::from_points(brush.vertices().iter().map(|&it| frame.transpose() * it))
    };
    let whole =
        Aabb::enclosing(leaf.iter().map(|brush| own_bounds(brush))).ok_or(BrushError::Empty)?;
    let size = whole.size();
    let rows = (size.y / USUAL_DEPTH).round().clamp(1.0, MOST_ROWS);
    let columns = (size.x / (size.y / rows).max(NARROWEST)).round().clamp(1.0, MOST_BLOCKS / rows);
    let step = size / DVec3::new(columns, rows, 1.0);
    let mut blocks = Vec::new();
    for column in 0..columns as u32 {
        for row in 0..rows as u32 {
            let min = whole.min + step * DVec3::new(column.into(), row.into(), 0.0);
            let cell = Aabb::new(min, min + step);
            let pieces = leaf.iter().filter_map(|brush| part_within(brush, cell, frame));
            let Some(filled) = Aabb::enclosing(pieces.map(|piece| own_bounds(&piece))) else {
                continue;
            };
            let upright =
                Brush::cuboid(inset(filled, column, columns), |normal| surface(frame * normal))?;
            blocks.push(
                upright.transformed(&Transform::linear(frame, DVec3::ZERO), TextureLock::Off)?,
            );
        }
    }
    Ok(blocks)
}

/// Along the leaf, through it, and along the axis. It faces the way that its largest side does.
fn leaf_frame(leaf: &[&Brush], axis: DVec3) -> DMat3 {
    let sides = leaf.iter().flat_map(|brush| {
        let faces = brush.visible_faces();
        faces.map(|(index, face)| {
            face.plane().normal.reject_from_normalized(axis) * brush.face_area(index)
        })
    });
    let largest = sides.max_by(|one, other| one.length().total_cmp(&other.length()));
    let through = largest.and_then(DVec3::try_normalize).unwrap_or(axis.any_orthonormal_vector());
    DMat3::from_cols(through.cross(axis), through, axis)
}

/// `cell` is in the axes of `frame`.
fn part_within(brush: &Brush, cell: Aabb, frame: DMat3) -> Option<Brush> {
    let mut part = brush.clone();
    for index in 0..2 {
        let normal = frame.col(index);
        let sides = [
            Plane { normal, distance: cell.max[index] },
            Plane { normal: -normal, distance: -cell.min[index] },
        ];
        for side in sides {
            // A cut that fails only leaves this block a little large.
            let cut = Face::from_plane(side, brush.faces()[0].surface);
            part = csg::clip(&part, &cut).unwrap_or(Some(part))?;
        }
    }
    Some(part)
}

/// Smaller on every side but those where it meets its neighbours in the row.
fn inset(filled: Aabb, column: u32, columns: f64) -> Aabb {
    let margin = (filled.size() / 4.0).min(DVec3::splat(INSET));
    let at_start = if column == 0 { margin } else { margin.with_x(0.0) };
    let at_end = if f64::from(column + 1) == columns { margin } else { margin.with_x(0.0) };
    Aabb::new(filled.min + at_start, filled.max - at_end)
}
