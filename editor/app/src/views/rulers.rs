//! The rulers and the name of a 2D view.

use egui::{Align2, FontId, Rect, Stroke, Ui, pos2, vec2};
use glam::{DVec2, DVec3};
use jamb_document::format_number;
use jamb_geometry::Axis;

use super::layout::VIEW_NAMES;
use crate::context::Context;
use crate::theme::{self, RADIUS};

/// In points.
pub const RULER_WIDTH: f32 = 16.0;
const LEAST_LABEL_SPACING: f64 = 52.0;

pub fn show(cx: &Context, ui: &Ui, index: usize, rect: Rect) {
    let view = cx.editor().views[index];
    let theme = cx.theme;
    let painter = ui.painter();
    let font = FontId::proportional(10.0);
    let units_per_point = view.units_per_point(DVec3::ZERO);
    let step = (LEAST_LABEL_SPACING * units_per_point).log2().ceil().exp2();
    let [start, end] = [DVec2::ZERO, view.size].map(|corner| view.ray(corner).origin);
    // 0 is the ruler along the top, and 1 the one down the left side.
    for (side, direction) in [view.camera.right(), view.camera.up()].into_iter().enumerate() {
        let axis = Axis::nearest(direction);
        let from = start[axis.index()];
        let to = end[axis.index()];
        let place = |along: f32, across: f32| {
            rect.min + if side == 0 { vec2(along, across) } else { vec2(across, along) }
        };
        let along = |value: f64| ((value - from) / (to - from)) as f32 * rect.size()[side];
        let strip =
            |from: f32, to: f32| Rect::from_two_pos(place(from, 0.0), place(to, RULER_WIDTH));
        painter.rect_filled(strip(0.0, rect.size()[side]), 0.0, theme.panel);
        if let Some(bounds) = cx.editor().selection_bounds() {
            let [low, high] = [bounds.min, bounds.max].map(|it| along(it[axis.index()]));
            let tint = theme::colour(theme.palette.selection.faded(0.3));
            painter.rect_filled(strip(low, high), 0.0, tint);
        }
        let [first, last] = [from.min(to), from.max(to)].map(|it| (it * 4.0 / step) as i64);
        for tick in first..=last {
            let value = tick as f64 * step / 4.0;
            let is_major = tick % 4 == 0;
            let at = along(value);
            let length = if is_major { RULER_WIDTH } else { 3.0 };
            let ends = [place(at, RULER_WIDTH - length), place(at, RULER_WIDTH)];
            painter.line_segment(ends, Stroke::new(1.0, theme.weak_text.gamma_multiply(0.5)));
            if is_major {
                let text =
                    painter.layout_no_wrap(format_number(value), font.clone(), theme.weak_text);
                // Up the side, numbers read from the bottom.
                let (gap, angle) = [(3.0, 0.0), (-3.0, -std::f32::consts::FRAC_PI_2)][side];
                let shape =
                    egui::epaint::TextShape::new(place(at + gap, 1.0), text, theme.weak_text);
                painter.add(shape.with_angle(angle));
            }
        }
        let far = strip(rect.size()[side] - RULER_WIDTH, rect.size()[side]);
        let colour = theme::colour(theme.palette.axes[axis.index()]);
        painter.rect_filled(far, 0.0, theme.panel);
        painter.text(far.center(), Align2::CENTER_CENTER, axis, FontId::proportional(12.0), colour);
    }
    painter.rect_filled(Rect::from_min_size(rect.min, [RULER_WIDTH; 2].into()), 0.0, theme.panel);
    let name = VIEW_NAMES[index].trim_end_matches(" view").to_owned();
    let name = painter.layout_no_wrap(name, FontId::proportional(12.0), theme.text);
    let corner = pos2(rect.left(), rect.top()) + vec2(10.0, 7.0) + egui::Vec2::splat(RULER_WIDTH);
    let backing = Rect::from_min_size(corner, name.size()).expand2(vec2(5.0, 2.0));
    painter.rect_filled(backing, RADIUS, theme.panel);
    painter.galley(corner, name, theme.text);
}
