//! The UV editor without its drawing: one surface seen flat, and the drags that move its texture.
//!
//! A face stays still and its texture moves. A patch has no flat shape, so there the texture
//! stays still and the control points move. Positions are in points from the panel's top left.

mod drag;
mod layout;

use glam::{DAffine2, DVec2};
use jamb_document::surfaces::SurfaceId;
use jamb_geometry::{MaterialName, span};

use self::drag::Drag;
pub use self::drag::Grip;
use self::layout::UvLayout;
use crate::core::Editor;
use crate::input::{GRAB_RADIUS, Modifiers};

/// In points.
pub const RING_RADIUS: f64 = 44.0;
const LINE_REACH: f64 = 5.0;
/// Tile lines closer than this would leave no room to grab the texture between them.
const CLOSEST_LINES: f64 = 24.0;
/// The share of the panel that a newly shown surface fills.
const FILL: f64 = 0.66;

/// What to draw.
pub struct Drawing {
    pub material: MaterialName,
    /// From a point of the panel to the texture, in repeats.
    pub uv: DAffine2,
    /// The face's edges, or the patch's control net.
    pub edges: Vec<[DVec2; 2]>,
    pub control_points: Vec<DVec2>,
    /// Each with its axis and repeat.
    pub tile_lines: Vec<(usize, f64, [DVec2; 2])>,
    pub pivot: DVec2,
}

#[derive(Default)]
pub struct UvEditor {
    subject: Option<SurfaceId>,
    size: DVec2,
    /// The place on the layout that is in the panel's middle.
    center: DVec2,
    /// Points to one unit of the layout.
    zoom: f64,
    /// Until the mapper pans or zooms, the view follows the surface and the panel's size.
    is_steered: bool,
    /// On the layout, once the mapper has moved it.
    pivot: Option<DVec2>,
    drag: Option<Drag>,
}

impl UvEditor {
    /// Call it every frame, first. `None` when nothing with a texture is selected.
    pub fn show(&mut self, editor: &Editor, size: DVec2) -> Option<Drawing> {
        let layout = UvLayout::of_selection(editor);
        if layout.as_ref().map(|it| it.id) != self.subject {
            *self = Self { subject: layout.as_ref().map(|it| it.id), ..Self::default() };
        }
        let layout = layout?;
        self.size = size;
        if !self.is_steered && self.drag.is_none() {
            let [low, high] = span(layout.points.iter().copied());
            self.center = low.midpoint(high);
            self.zoom = (size.max(DVec2::ONE) * FILL / (high - low).max(DVec2::ONE)).min_element();
        }
        let uv =
            DAffine2::from_scale(layout.texture_size.recip()) * layout.texels * self.to_layout();
        let point = |index: usize| self.to_panel(layout.points[index]);
        let shown_points = if layout.is_patch() { layout.points.len() } else { 0 };
        Some(Drawing {
            material: layout.material,
            uv,
            edges: layout.edges.iter().map(|edge| edge.map(point)).collect(),
            control_points: (0..shown_points).map(point).collect(),
            tile_lines: tile_lines(uv, size),
            pivot: self.to_panel(self.pivot_on(&layout)),
        })
    }

    fn to_layout(&self) -> DAffine2 {
        DAffine2::from_translation(self.center - self.size / 2.0 / self.zoom)
            * DAffine2::from_scale(DVec2::splat(self.zoom.recip()))
    }

    fn to_panel(&self, place: DVec2) -> DVec2 {
        (place - self.center) * self.zoom + self.size / 2.0
    }

    fn pivot_on(&self, layout: &UvLayout) -> DVec2 {
        self.pivot.unwrap_or_else(|| layout.usual_pivot())
    }

    pub fn pan(&mut self, by: DVec2) {
        self.center -= by / self.zoom;
        self.is_steered = true;
    }

    pub fn zoom(&mut self, about: DVec2, factor: f64) {
        let before = self.to_layout().transform_point2(about);
        self.zoom = (self.zoom * factor).clamp(1e-3, 256.0);
        self.is_steered = true;
        self.center += before - self.to_layout().transform_point2(about);
    }

    pub fn frame(&mut self) {
        self.is_steered = false;
    }

    /// During a drag, what is held.
    pub fn grip(&self, drawing: &Drawing, at: DVec2, modifiers: Modifiers) -> Grip {
        if let Some(drag) = &self.drag {
            return drag.grip;
        }
        let nearest = |a: &(f64, Grip), b: &(f64, Grip)| a.0.total_cmp(&b.0);
        let points = drawing.control_points.iter().enumerate();
        let point =
            points.map(|(index, it)| (it.distance(at), Grip::ControlPoint(index))).min_by(nearest);
        // Some desktops keep Alt+drag for themselves.
        let shears = modifiers.alt || (modifiers.ctrl && modifiers.shift);
        let lines = drawing.tile_lines.iter().map(|&(axis, repeat, [from, to])| {
            (
                (to - from).normalize().perp_dot(at - from).abs(),
                Grip::TileLine { axis, repeat, shears },
            )
        });
        let is_face = drawing.control_points.is_empty();
        let from_pivot = at.distance(drawing.pivot);
        match (point, lines.min_by(nearest)) {
            _ if modifiers.ctrl && !shears => Grip::Ring,
            (Some((distance, point)), _) if distance < GRAB_RADIUS => point,
            _ if is_face && from_pivot < GRAB_RADIUS => Grip::Pivot,
            _ if (from_pivot - RING_RADIUS).abs() < LINE_REACH => Grip::Ring,
            (_, Some((distance, line))) if is_face && distance < LINE_REACH => line,
            _ => Grip::Texture,
        }
    }

    pub fn press(&mut self, editor: &Editor, grip: Grip, at: DVec2) {
        let start = self.to_layout().transform_point2(at);
        self.drag = UvLayout::of_selection(editor)
            .map(|layout| Drag::new(grip, start, self.pivot_on(&layout), layout));
    }

    /// Returns a read-out of what the drag has done so far.
    pub fn drag_to(
        &mut self,
        editor: &mut Editor,
        at: DVec2,
        modifiers: Modifiers,
    ) -> Option<String> {
        // Esc has dropped the draft.
        self.drag.take_if(|drag| drag.label.is_some() && !editor.is_drafting());
        let place = self.to_layout().transform_point2(at);
        let reach = GRAB_RADIUS / 2.0 / self.zoom;
        let drag = self.drag.as_mut()?;
        if drag.grip == Grip::Pivot {
            self.pivot = Some(drag.layout.snapped(place, 2.0 * reach));
            return None;
        }
        let outcome = drag.update(editor, place, reach, modifiers);
        editor.report(outcome)
    }

    pub fn release(&mut self, editor: &mut Editor) {
        if let Some(label) = self.drag.take().and_then(|drag| drag.label) {
            editor.commit_draft(label);
            self.is_steered = true;
        }
    }
}

fn tile_lines(uv: DAffine2, size: DVec2) -> Vec<(usize, f64, [DVec2; 2])> {
    let corners = [DVec2::ZERO, size.with_x(0.0), size.with_y(0.0), size];
    let [low, high] = span(corners.map(|corner| uv.transform_point2(corner)));
    let to_panel = uv.inverse();
    let mut lines = Vec::new();
    for axis in 0..2 {
        if !to_panel.is_finite() || uv.matrix2.row(axis).length() * CLOSEST_LINES > 1.0 {
            continue;
        }
        for repeat in low[axis].ceil() as i64..=high[axis].floor() as i64 {
            let ends = [low, high].map(|mut end| {
                end[axis] = repeat as f64;
                to_panel.transform_point2(end)
            });
            lines.push((axis, repeat as f64, ends));
        }
    }
    lines
}
