//! Collects one frame's lines, fills, handles and read-outs, and colours what tools ask for.

use glam::{DVec3, Vec4};
use jamb_render::{Colour, Depth, HandleShape, Overlay, Projector};
use jamb_view::overlay::{self, Ink};

use crate::label::Label;
use crate::palette::Palette;

/// In points.
const ARROWHEAD_LENGTH: f64 = 14.0;

pub(crate) struct Marks<'a> {
    pub projector: &'a Projector,
    pub palette: &'a Palette,
    pub overlay: Overlay,
    pub labels: Vec<Label>,
}

impl Palette {
    pub fn ink(&self, ink: Ink) -> Colour {
        match ink {
            Ink::Selected => self.selection,
            Ink::Handle => self.handle,
            Ink::Hovered => self.hovered,
            Ink::Clip => self.clip,
            Ink::Locked => self.locked,
            Ink::Guide => self.guide,
            Ink::Problem => self.problem,
            Ink::Travel => self.link,
            Ink::Axis(axis) => self.axes[axis.index()],
        }
    }
}

impl Marks<'_> {
    pub fn add_tool_overlay(&mut self, marks: &overlay::Overlay) {
        let palette = self.palette;
        for fill in &marks.fills {
            self.overlay.polygon(
                &fill.corners,
                palette.ink(fill.ink).faded(fill.opacity),
                Depth::Dimmed,
            );
        }
        for line in &marks.lines {
            let colour =
                palette.ink(line.ink).faded(if line.ink == Ink::Guide { 0.7 } else { 1.0 });
            self.overlay.line(line.ends[0], line.ends[1], colour, line.width, Depth::Dimmed);
        }
        // A dark rim keeps a ring clear of any texture behind it.
        for &overlay::Line { ends: [from, to], width, .. } in &marks.gizmo {
            self.overlay.line(from, to, palette.edge, width + 2.5, Depth::OnTop);
        }
        for &overlay::Line { ends: [from, to], ink, width } in &marks.gizmo {
            self.overlay.line(from, to, palette.ink(ink), width, Depth::OnTop);
        }
        for handle in &marks.handles {
            self.overlay.handle(
                handle.position,
                palette.ink(handle.ink),
                2.0 * handle.radius,
                HandleShape::Round,
            );
        }
        for label in &marks.labels {
            self.read_out(label.position, label.text.clone(), palette.ink(label.ink));
        }
    }

    pub fn read_out(&mut self, place: DVec3, text: String, colour: Colour) {
        self.labels.extend(Label::above(self.projector, place, text, colour));
    }

    pub fn arrow(&mut self, [tail, tip]: [DVec3; 2], colour: Colour) {
        self.overlay.line(tail, tip, colour, 2.0, Depth::Dimmed);
        self.arrowhead(tip, (tip - tail).normalize_or_zero(), colour, Depth::Dimmed);
    }

    /// An arrowhead of fixed size on screen, turned to face the eye. `direction` is a unit vector.
    pub fn arrowhead(&mut self, tip: DVec3, direction: DVec3, colour: Colour, depth: Depth) {
        let camera = self.projector.camera();
        let towards =
            if self.projector.is_perspective() { tip - camera.eye } else { camera.forward };
        let length = ARROWHEAD_LENGTH * self.projector.units_per_point(tip);
        let side = direction.cross(towards).normalize_or_zero() * length * 0.4;
        let base = tip - direction * length;
        self.overlay.polygon(&[tip, base + side, base - side], colour, depth);
        // The outline smooths the triangle's rim where there is no multisampling.
        self.overlay.polyline(&[tip, base + side, base - side, tip], colour, 1.5, depth);
    }

    /// Lays a colour over the whole of a 3D view, by a pane just in front of the eye.
    pub fn fade(&mut self, colour: Vec4) {
        const DISTANCE: f64 = 2.0;
        const HALF_SIZE: f64 = 256.0;
        if colour.w > 0.0 {
            let camera = self.projector.camera();
            let up = camera.up;
            let right = camera.forward.cross(camera.up);
            let corners = [up + right, up - right, -up - right, right - up]
                .map(|corner| camera.eye + camera.forward * DISTANCE + corner * HALF_SIZE);
            let colour = Colour::from_unit(colour.truncate().into()).faded(colour.w.min(1.0));
            self.overlay.polygon(&corners, colour, Depth::OnTop);
        }
    }

    /// A line from an entity to one that it fires.
    pub fn link(&mut self, from: DVec3, to: DVec3) {
        let Some(direction) = (to - from).try_normalize() else { return };
        self.overlay.line(from, to, self.palette.link, 2.0, Depth::Dimmed);
        // Short of the end, where the entity itself would hide it.
        self.arrowhead(from.lerp(to, 0.6), direction, self.palette.link, Depth::Dimmed);
    }
}
