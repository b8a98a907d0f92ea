//! Draws the UV editor and hands it the pointer: under the face inspector, or in a panel of its own.

use egui::{
    Align2, Color32, CursorIcon, Mesh, Painter, PointerButton, Pos2, Rect, Role, Sense, Stroke,
    TextStyle, Ui, Vec2, WidgetInfo, vec2,
};
use egui_material_icons::icons::ICON_CENTER_FOCUS_STRONG;
use glam::DVec2;
use jamb_tools::features::texture::uv_editor::{Drawing, Grip, RING_RADIUS, UvEditor};

use crate::context::Context;
use crate::keys;
use crate::theme::{GAP, RADIUS, ROW_HEIGHT, Theme, colour};
use crate::widgets;

const TEXTURE_PIXELS: u32 = 1024;
/// How many points of scrolling double the zoom.
const SCROLL_PER_DOUBLING: f64 = 150.0;

#[derive(Default)]
pub struct UvPanel {
    editor: UvEditor,
}

impl UvPanel {
    pub fn show(&mut self, cx: &mut Context, ui: &mut Ui, size: Vec2) {
        let uv = &mut self.editor;

        let (_, whole) = ui.allocate_space(size);
        let rect = whole.with_max_y((whole.bottom() - ROW_HEIGHT).max(whole.top()));
        let theme = cx.theme;
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, RADIUS, theme.sunken);
        let Some(drawing) = uv.show(cx.editor(), wide(rect.size())) else {
            let text = "Select a face or a patch to drag its texture.";
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                text,
                TextStyle::Body.resolve(ui.style()),
                theme.weak_text,
            );
            return;
        };
        let (grip, read_out) = steer(cx, ui, uv, &drawing, rect);
        let Some(drawing) = uv.show(cx.editor(), wide(rect.size())) else { return };
        paint_texture(cx, &painter, &drawing, rect);
        paint_marks(theme, &painter, &drawing, rect, grip);

        let foot = egui::UiBuilder::new().max_rect(whole.with_min_y(rect.bottom()));
        let ui = &mut ui.new_child(foot.layout(egui::Layout::left_to_right(egui::Align::Center)));
        if widgets::icon_button(ui, ICON_CENTER_FOCUS_STRONG, "Frame the surface").clicked() {
            uv.frame();
        }
        let text = read_out.unwrap_or_else(|| hint(grip).to_owned());
        ui.add(egui::Label::new(egui::RichText::new(text).small().weak()).truncate());
    }
}

fn wide(vector: Vec2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}

/// Returns what the pointer is over or holds, and a drag's read-out.
fn steer(
    cx: &mut Context,
    ui: &mut Ui,
    uv: &mut UvEditor,
    drawing: &Drawing,
    rect: Rect,
) -> (Option<Grip>, Option<String>) {
    let response = ui.interact(rect, ui.scope_id().with("uv"), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Texture on the surface"));
    let (held, origin) = ui.input(|it| (keys::modifiers(it.modifiers), it.pointer.press_origin()));
    let inside = |position: Pos2| wide(position - rect.min);
    let at = response.interact_pointer_pos().or(response.hover_pos()).map(inside);
    if response.drag_started_by(PointerButton::Primary)
        && let Some(origin) = origin.map(inside)
    {
        uv.press(cx.editor(), uv.grip(drawing, origin, held), origin);
    }
    let read_out = at.and_then(|at| uv.drag_to(&mut cx.map.workbench.editor, at, held));
    if !response.dragged_by(PointerButton::Primary) {
        uv.release(&mut cx.map.workbench.editor);
        if response.dragged() {
            uv.pan(wide(response.drag_delta()));
        }
    }
    if let Some(at) = at {
        let scroll = ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta.y));
        if scroll != 0.0 {
            uv.zoom(at, (f64::from(scroll) / SCROLL_PER_DOUBLING).exp2());
        }
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    }
    (at.map(|at| uv.grip(drawing, at, held)), read_out)
}

fn hint(grip: Option<Grip>) -> &'static str {
    match grip {
        None => "Right drag pans, and the wheel zooms",
        Some(Grip::Texture) => "Drag to shift; Shift along one axis; Ctrl turns",
        Some(Grip::Pivot) => "Drag the point that turns and scales go about",
        Some(Grip::Ring) => "Drag to turn; Shift in 15° steps",
        Some(Grip::TileLine { shears: false, .. }) => "Drag to scale; Shift both ways; Alt shears",
        Some(Grip::TileLine { .. }) => "Drag to shear",
        Some(Grip::ControlPoint(_)) => "Drag this control point over the picture",
    }
}

fn on_screen(rect: Rect, point: DVec2) -> Pos2 {
    rect.min + vec2(point.x as f32, point.y as f32)
}

/// Dimmed all over, and at full strength on the face.
fn paint_texture(cx: &Context, painter: &Painter, drawing: &Drawing, rect: Rect) {
    let Some(texture) = cx.thumbnails.material(cx.map.game(), drawing.material, TEXTURE_PIXELS)
    else {
        return;
    };
    // Whole repeats are taken off, for the sake of 32-bit coordinates.
    let base = drawing.uv.translation.floor();
    let fan = |corners: &[DVec2], tint: Color32| {
        let mut mesh = Mesh::with_texture(texture.id());
        for &corner in corners {
            let uv = (drawing.uv.transform_point2(corner) - base).as_vec2();
            mesh.vertices.push(egui::epaint::Vertex {
                pos: on_screen(rect, corner),
                uv: [uv.x, uv.y].into(),
                color: tint,
            });
        }
        for index in 2..corners.len() as u32 {
            mesh.add_triangle(0, index - 1, index);
        }
        painter.add(mesh);
    };
    let size = wide(rect.size());
    let is_face = drawing.control_points.is_empty();
    let strength = if is_face { 0.4 } else { 0.75 };
    fan(
        &[DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)],
        Color32::WHITE.gamma_multiply(strength),
    );
    if is_face {
        fan(&Vec::from_iter(drawing.edges.iter().map(|edge| edge[0])), Color32::WHITE);
    }
}

fn paint_marks(
    theme: &Theme,
    painter: &Painter,
    drawing: &Drawing,
    rect: Rect,
    grip: Option<Grip>,
) {
    let palette = &theme.palette;
    let place = |point| on_screen(rect, point);
    let handle = |is_held: bool| colour(if is_held { palette.hovered } else { palette.handle });
    for &(axis, repeat, ends) in &drawing.tile_lines {
        let is_held = matches!(grip, Some(Grip::TileLine { axis: a, repeat: r, .. }) if (a, r) == (axis, repeat));
        let stroke = if is_held {
            Stroke::new(2.5, handle(true))
        } else {
            Stroke::new(1.0, theme.text.gamma_multiply(0.5))
        };
        painter.line_segment(ends.map(place), stroke);
    }
    for edge in &drawing.edges {
        painter.line_segment(edge.map(place), Stroke::new(1.5, colour(palette.selection)));
    }
    let dot = |point, is_held| {
        painter.circle(
            place(point),
            if is_held { GAP * 0.75 } else { GAP / 2.0 },
            handle(is_held),
            (1.0, theme.sunken),
        );
    };
    for (index, &point) in drawing.control_points.iter().enumerate() {
        dot(point, grip == Some(Grip::ControlPoint(index)));
    }
    if drawing.control_points.is_empty() {
        dot(drawing.pivot, grip == Some(Grip::Pivot));
    }
    let is_turning = grip == Some(Grip::Ring);
    let ring = Stroke::new(if is_turning { 3.0 } else { 1.5 }, handle(is_turning));
    painter.circle_stroke(place(drawing.pivot), RING_RADIUS as f32, ring);
}
