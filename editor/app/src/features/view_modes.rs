//! Textured, flat and wireframe views, and the rulers and names of the 2D ones.

use egui::{Align2, FontId, Rect, Stroke, Ui, pos2, vec2};
use glam::{DVec2, DVec3};
use jamb_document::format_number;
use jamb_geometry::Axis;
use jamb_scene::{FaceMode, ViewParams};
use jamb_tools::Outcome;
use jamb_workspace::Shading;

use super::Feature;
use crate::theme::{self, RADIUS};
use crate::{App, Command, views};

macro_rules! mode {
    ($shading:ident, $name:literal, $label:literal, $help:literal) => {
        Command::new($name, $label, |app, _| set_shading(app, Shading::$shading))
            .help($help)
            .menu("View/Faces")
            .checked_when(|app| app.settings.panes.shading == Shading::$shading)
    };
}

pub(super) const FEATURE: Feature = Feature {
    commands: &[
        mode!(Textured, "view textured", "Textured", "Shows faces with their materials."),
        mode!(Flat, "view flat", "Flat", "Shows each face in one colour."),
        mode!(Wireframe, "view wireframe", "Wireframe", "Shows edges alone."),
        Command::new("view shading", "Next way to show faces", |app, _| {
            let next = [Shading::Flat, Shading::Wireframe, Shading::Textured];
            set_shading(app, next[app.settings.panes.shading as usize])
        })
        .help("Goes round textured, flat and wireframe.")
        .menu("View/Faces")
        .keys(&["F3"]),
        Command::new("view fill", "Faces in 2D views too", |app, _| {
            app.settings.panes.fills_2d ^= true;
            Ok(())
        })
        .help("Shows faces in the 2D views, which are otherwise wireframes.")
        .menu("View/Faces")
        .checked_when(|app| app.settings.panes.fills_2d),
    ],
    adjust_shot,
    over_view,
    ..Feature::NONE
};

/// In points.
const RULER_WIDTH: f32 = 16.0;
const LEAST_LABEL_SPACING: f64 = 52.0;

fn set_shading(app: &mut App, shading: Shading) -> Outcome {
    app.settings.panes.shading = shading;
    Ok(())
}

fn adjust_shot(app: &App, view: usize, shot: &mut ViewParams<'_>) {
    let is_walking = view == 0 && app.editor.preview.viewpoint().is_some();
    shot.options.faces = match app.settings.panes.shading {
        _ if is_walking => FaceMode::Textured,
        _ if view != 0 && !app.settings.panes.fills_2d => FaceMode::Wireframe,
        Shading::Textured => FaceMode::Textured,
        Shading::Flat => FaceMode::Flat,
        Shading::Wireframe => FaceMode::Wireframe,
    };
}

fn over_view(app: &mut App, ui: &mut Ui, index: usize, rect: Rect) {
    let (view, theme, painter) = (app.editor.views[index], app.theme(), ui.painter());
    if view.camera.flat_axis().is_none() {
        return;
    }
    let font = FontId::proportional(10.0);
    let units_per_point = view.units_per_point(DVec3::ZERO);
    let step = (LEAST_LABEL_SPACING * units_per_point).log2().ceil().exp2();
    let [start, end] = [DVec2::ZERO, view.size].map(|corner| view.ray(corner).origin);
    // 0 is the ruler along the top, and 1 the one down the left side.
    for (side, direction) in [view.camera.right(), view.camera.up()].into_iter().enumerate() {
        let axis = Axis::nearest(direction);
        let (from, to) = (start[axis.index()], end[axis.index()]);
        let place = |along: f32, across: f32| {
            rect.min + if side == 0 { vec2(along, across) } else { vec2(across, along) }
        };
        let along = |value: f64| ((value - from) / (to - from)) as f32 * rect.size()[side];
        let strip =
            |from: f32, to: f32| Rect::from_two_pos(place(from, 0.0), place(to, RULER_WIDTH));
        painter.rect_filled(strip(0.0, rect.size()[side]), 0.0, theme.panel);
        if let Some(bounds) = app.editor.selection_bounds() {
            let [low, high] = [bounds.min, bounds.max].map(|it| along(it[axis.index()]));
            let tint = theme::colour(theme.palette.selection.faded(0.3));
            painter.rect_filled(strip(low, high), 0.0, tint);
        }
        let [first, last] = [from.min(to), from.max(to)].map(|it| (it * 4.0 / step) as i64);
        for tick in first..=last {
            let (value, is_major) = (tick as f64 * step / 4.0, tick % 4 == 0);
            let (at, length) = (along(value), if is_major { RULER_WIDTH } else { 3.0 });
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
    let name = views::NAMES[index].trim_end_matches(" view").to_owned();
    let name = painter.layout_no_wrap(name, FontId::proportional(12.0), theme.text);
    let corner = pos2(rect.left(), rect.top()) + vec2(10.0, 7.0) + egui::Vec2::splat(RULER_WIDTH);
    let backing = Rect::from_min_size(corner, name.size()).expand2(vec2(5.0, 2.0));
    painter.rect_filled(backing, RADIUS, theme.panel);
    painter.galley(corner, name, theme.text);
}
