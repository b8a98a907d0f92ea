//! One material's thumbnail, with its count of uses, its star, its facts and its menu.

use std::sync::Arc;

use egui::{
    Align2, Color32, FontId, Galley, Rect, Response, Role, Sense, Stroke, Ui, Vec2, WidgetInfo,
    vec2,
};
use egui_material_icons::icons::{ICON_STAR, ICON_VISIBILITY_OFF};
use jamb_geometry::MaterialName;
use jamb_tools::action::{HideAction, SimilarAction};

use crate::action::EditAction;
use crate::context::Context;
use crate::theme::RADIUS;

pub const CAPTION_HEIGHT: f32 = 16.0;
const BADGE_HEIGHT: f32 = 16.0;
/// Between a badge and the thumbnail's edge.
const BADGE_INSET: f32 = 2.0;

/// Those of the map's game, in lower case.
pub fn favourites<'a>(cx: &'a Context) -> &'a [String] {
    let game = cx.settings.games.get(&cx.map.game().profile.name);
    game.map_or(&[], |game| &game.favourite_materials)
}

fn is_favourite(cx: &Context, name: MaterialName) -> bool {
    favourites(cx).contains(&name.to_lowercase())
}

fn is_hidden(cx: &Context, name: MaterialName) -> bool {
    cx.editor().visibility().filters.materials.contains(&name.to_lowercase())
}

pub fn show(cx: &Context, ui: &mut Ui, name: MaterialName, uses: usize, side: f32) -> Response {
    let (_, rect) = ui.allocate_space(vec2(side, side + CAPTION_HEIGHT));
    let response = ui.interact(rect, egui::Id::unique(("material", name.as_str())), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    let theme = cx.theme;
    let thumbnail = Rect::from_min_size(rect.min, vec2(side, side));
    cx.thumbnails.paint_material(ui, cx.map.game(), name, thumbnail);
    let (outline, text) =
        match (cx.editor().material.eq_ignore_ascii_case(&name), response.hovered()) {
            (true, _) => (theme.accent, theme.accent),
            (_, true) => (theme.text, theme.text),
            _ => (Color32::TRANSPARENT, theme.weak_text),
        };
    ui.painter().rect_stroke(
        thumbnail,
        RADIUS,
        Stroke::new(2.0, outline),
        egui::StrokeKind::Inside,
    );
    badges(cx, ui, name, uses, thumbnail);
    let caption = caption(ui, name.rsplit('/').next().unwrap_or_default(), side);
    ui.painter().galley(thumbnail.left_bottom() + vec2(0.0, 1.0), caption, text);
    response.context_menu(|ui| menu(cx, ui, name, uses));
    response.on_hover_ui(|ui| facts(cx, ui, name, uses))
}

/// A name that is too long loses its middle, since those of a set differ at their ends.
fn caption(ui: &Ui, name: &str, width: f32) -> Arc<Galley> {
    let font = egui::TextStyle::Small.resolve(ui.style());
    let lay_out = |text| ui.painter().layout_no_wrap(text, font.clone(), Color32::PLACEHOLDER);
    let mut galley = lay_out(name.to_owned());
    let letters = Vec::from_iter(name.chars());
    let mut kept = (letters.len() as f32 * width / galley.size().x) as usize;
    while galley.size().x > width && kept > 0 {
        let (start, end) = (&letters[..kept / 2], &letters[letters.len() - kept.div_ceil(2)..]);
        galley = lay_out(start.iter().chain(&['…']).chain(end).collect());
        kept -= 1;
    }
    galley
}

fn badges(cx: &Context, ui: &Ui, name: MaterialName, uses: usize, thumbnail: Rect) {
    let theme = cx.theme;
    let inner = thumbnail.shrink(BADGE_INSET);
    let badge = |corner: Align2, text: egui::RichText, colour| {
        let text = egui::WidgetText::from(text).into_galley(
            ui,
            None,
            f32::INFINITY,
            FontId::proportional(11.0),
        );
        let size = vec2((text.size().x + 6.0).max(BADGE_HEIGHT), BADGE_HEIGHT);
        let rect = corner.align_size_within_rect(size, inner);
        ui.painter().rect_filled(rect, RADIUS, theme.window.gamma_multiply(0.85));
        ui.painter().galley(rect.center() - text.size() / 2.0, text, colour);
    };
    if uses > 0 {
        badge(Align2::RIGHT_BOTTOM, uses.to_string().into(), theme.good);
    }
    if is_hidden(cx, name) {
        badge(Align2::LEFT_BOTTOM, ICON_VISIBILITY_OFF.rich_text().size(12.0), theme.accent);
    }
    let is_starred = is_favourite(cx, name);
    if is_starred || ui.rect_contains_pointer(thumbnail) {
        let colour = if is_starred { theme.accent } else { theme.weak_text };
        badge(Align2::RIGHT_TOP, ICON_STAR.rich_text().size(13.0), colour);
        let place = Align2::RIGHT_TOP.align_size_within_rect(Vec2::splat(BADGE_HEIGHT), inner);
        let star = ui.interact(place, egui::Id::unique(("star", name.as_str())), Sense::click());
        star.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_starred, "Favourite"));
        if star.on_hover_text("Favourite").clicked() {
            cx.queue(EditAction::ToggleFavourite(name));
        }
    }
}

fn facts(cx: &Context, ui: &mut Ui, name: MaterialName, uses: usize) {
    let materials = &cx.map.game().materials;
    let (material, [width, height]) = (materials.get(&name), materials.size(&name));
    ui.strong(name.as_str());
    if material.is_missing() {
        ui.colored_label(cx.theme.warning, "The game has no picture of this name.");
    }
    ui.label(match uses {
        0 => format!("{width} × {height}, not in this map"),
        1 => format!("{width} × {height}, on 1 surface"),
        _ => format!("{width} × {height}, on {uses} surfaces"),
    });
    for source in [&material.declared_at, &material.image_file].into_iter().flatten() {
        ui.weak(source);
    }
}

fn menu(cx: &Context, ui: &mut Ui, name: MaterialName, uses: usize) {
    ui.add_enabled_ui(uses > 0, |ui| {
        if ui.button("Select faces with it").clicked() {
            cx.queue(SimilarAction::Material { name: Some(name.to_string()), takes_faces: true });
        }
        if ui.button("Select brushes and patches with it").clicked() {
            cx.queue(SimilarAction::Material { name: Some(name.to_string()), takes_faces: false });
        }
        if ui.button("Replace it…").clicked() {
            cx.queue(EditAction::ReplaceMaterial(Some(name)));
        }
    });
    let is_hidden = is_hidden(cx, name);
    if ui.button(if is_hidden { "Show its faces" } else { "Hide its faces" }).clicked() {
        cx.queue(HideAction::SetMaterialHidden { name: Some(name), is_hidden: !is_hidden });
    }
    let label = if is_favourite(cx, name) { "Remove from favourites" } else { "Add to favourites" };
    if ui.button(label).clicked() {
        cx.queue(EditAction::ToggleFavourite(name));
    }
    if ui.button("Copy its name").clicked() {
        ui.ctx().copy_text(name.to_string());
    }
}
