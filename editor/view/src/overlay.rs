//! What tools draw over the map, as plain data. Inks say what a mark means; the scene colours them.

use std::f64::consts::TAU;

use glam::DVec3;
use jamb_document::{format_number, format_vector};
use jamb_geometry::{Aabb, Axis};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// What is selected: red.
    Selected,
    /// A handle, or a face about to be dragged: yellow.
    Handle,
    /// The handle under the pointer.
    Hovered,
    /// Clip points and planes: orange.
    Clip,
    /// Locked things and group bounds: blue.
    Locked,
    /// Quiet helper lines and read-outs.
    Guide,
    /// Something wrong: a clash, a leak's trail.
    Problem,
    /// The player, and paths of travel.
    Travel,
    Axis(Axis),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub ends: [DVec3; 2],
    pub ink: Ink,
    /// In points. Lines show dimmed through whatever hides them.
    pub width: f32,
}

/// A convex polygon, seen from both sides.
#[derive(Clone, Debug, PartialEq)]
pub struct Fill {
    pub corners: Vec<DVec3>,
    pub ink: Ink,
    pub opacity: f32,
}

/// A dot of fixed size on screen, never hidden.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handle {
    pub position: DVec3,
    pub ink: Ink,
    /// In points.
    pub radius: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub position: DVec3,
    pub text: String,
    pub ink: Ink,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    pub lines: Vec<Line>,
    /// Lines that nothing dims, since they are there to be grabbed.
    pub gizmo: Vec<Line>,
    pub fills: Vec<Fill>,
    pub handles: Vec<Handle>,
    pub labels: Vec<Label>,
}

impl Overlay {
    pub fn line(&mut self, ends: [DVec3; 2], ink: Ink, width: f32) {
        self.lines.push(Line { ends, ink, width });
    }

    pub fn path(&mut self, points: &[DVec3], ink: Ink, width: f32) {
        self.lines.extend(points.array_windows().map(|&ends| Line { ends, ink, width }));
    }

    /// A path that comes back to its first point.
    pub fn rim(&mut self, corners: &[DVec3], ink: Ink, width: f32) {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        self.lines.extend(sides.map(|(&from, &to)| Line { ends: [from, to], ink, width }));
    }

    pub fn outline(&mut self, bounds: Aabb, ink: Ink, width: f32) {
        self.lines.extend(bounds.edges().map(|ends| Line { ends, ink, width }));
    }

    /// A tinted polygon with a rim.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = DVec3>, ink: Ink) {
        self.tinted(corners, ink, 0.2);
    }

    pub fn tinted(&mut self, corners: impl IntoIterator<Item = DVec3>, ink: Ink, opacity: f32) {
        let corners: Vec<_> = corners.into_iter().collect();
        self.rim(&corners, ink, 2.0);
        self.fills.push(Fill { corners, ink, opacity });
    }

    pub fn handle(&mut self, position: DVec3, ink: Ink) {
        let radius = if ink == Ink::Hovered { 7.0 } else { 5.0 };
        self.handles.push(Handle { position, ink, radius });
    }

    /// The handle under the pointer, with its coordinates.
    pub fn hovered_point(&mut self, position: DVec3) {
        self.handle(position, Ink::Hovered);
        self.label(position, format_vector((position * 1e3).round() / 1e3 + 0.0), Ink::Guide);
    }

    pub fn label(&mut self, position: DVec3, text: impl Into<String>, ink: Ink) {
        self.labels.push(Label { position, text: text.into(), ink });
    }
}

/// The path of a circle about an axis.
pub fn ring(center: DVec3, axis: Axis, radius: f64) -> Vec<DVec3> {
    const SEGMENTS: u32 = 64;
    let [first, second] = axis.others().map(|it| it.unit() * radius);
    let angles = (0..=SEGMENTS).map(|step| TAU * f64::from(step) / f64::from(SEGMENTS));
    angles.map(|angle| center + first * angle.cos() + second * angle.sin()).collect()
}

/// For a read-out: at most this many decimals, and no trailing zeros.
pub fn format_rounded(number: f64, decimals: i32) -> String {
    let scale = 10_f64.powi(decimals);
    format_number((number * scale).round() / scale + 0.0)
}
