//! The game's materials as thumbnails. A click puts one on the selection and on new brushes.

use egui::{Color32, Rect, Response, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use egui_material_icons::icons::{ICON_FOLDER, ICON_FOLDER_OPEN};
use jamb_geometry::MaterialName;
use jamb_tools::action::{MaterialAction, SimilarAction};

use crate::action::EditAction;
use crate::context::Context;
use crate::map::{MaterialFilter, MaterialIndex};
use crate::theme::{GAP, RADIUS, ROW_HEIGHT};
use crate::widgets;

const TILE_SIZES: egui::Rangef = egui::Rangef { min: 40.0, max: 192.0 };
const USUAL_TILE: f32 = 72.0;
const CAPTION_HEIGHT: f32 = 16.0;
const FOLDER_WIDTH: f32 = 104.0;

pub struct MaterialBrowser {
    index: MaterialIndex,
    filter: MaterialFilter,
    smallest_tile: f32,
    /// The current material as last drawn, so that one picked up elsewhere is scrolled to.
    current: MaterialName,
}

impl Default for MaterialBrowser {
    fn default() -> Self {
        Self {
            index: MaterialIndex::default(),
            filter: MaterialFilter::default(),
            smallest_tile: USUAL_TILE,
            current: MaterialName::default(),
        }
    }
}

fn filter_row(ui: &mut Ui, filter: &mut MaterialFilter, index: &MaterialIndex) {
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let only_used = ui.add(egui::Button::new("In use").selected(filter.only_used));
            filter.only_used ^= only_used
                .on_hover_text("Lists only the materials that this map has, which a dot marks.")
                .clicked();
            ui.allocate_ui(vec2(FOLDER_WIDTH, ROW_HEIGHT), |ui| {
                folder_choice(ui, &mut filter.folder, index)
            });
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                widgets::search_field(ui, &mut filter.search, "Search materials");
            });
        });
    });
}

fn folder_choice(ui: &mut Ui, chosen: &mut String, index: &MaterialIndex) {
    const ALL: &str = "All folders";
    let shown = chosen.rsplit('/').nth(1).unwrap_or(ALL).to_owned();
    let choice =
        egui::ComboBox::from_id_salt("folder").width(FOLDER_WIDTH).truncate().height(480.0);
    let choice = choice.selected_text(shown).show_ui(ui, |ui| {
        ui.set_width(FOLDER_WIDTH * 2.0);
        if widgets::list_row(ui, ICON_FOLDER_OPEN, ALL, chosen.is_empty()).clicked() {
            chosen.clear();
        }
        for (folder, count) in index.folders() {
            let place =
                Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW_HEIGHT));
            if !ui.is_rect_visible(place) {
                ui.allocate_space(place.size());
                continue;
            }
            let text = format!("{} ({count})", folder.trim_end_matches('/'));
            if widgets::list_row(ui, ICON_FOLDER, &text, chosen == folder).clicked() {
                chosen.clone_from(folder);
            }
        }
    });
    choice.response.accessible_name("Folder");
}

impl MaterialBrowser {
    pub fn show(&mut self, cx: &Context, ui: &mut Ui) {
        if !cx.map.is_on_screen {
            return;
        }
        self.index.follow(cx.editor());
        let before = self.filter.clone();
        filter_row(ui, &mut self.filter, &self.index);
        self.tiles(cx, ui, self.filter != before);
    }

    fn tiles(&mut self, cx: &Context, ui: &mut Ui, is_new_list: bool) {
        let names = self.index.list(&self.filter);
        if names.is_empty() {
            ui.add_space(GAP);
            ui.weak("No material matches.");
            if self.filter != MaterialFilter::default() && ui.button("Show all materials").clicked()
            {
                self.filter = MaterialFilter::default();
            }
            return;
        }
        if ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
            self.smallest_tile =
                TILE_SIZES.clamp(self.smallest_tile * ui.input(|it| it.zoom_delta()));
        }
        let gap = ui.spacing().item_spacing;
        let columns =
            ((ui.available_width() + gap.x) / (self.smallest_tile + gap.x)).floor().max(1.0);
        let side = ((ui.available_width() + gap.x) / columns - gap.x).floor().max(1.0);
        let columns = columns as usize;
        let pitch = side + CAPTION_HEIGHT + gap.y;

        let current = cx.editor().material;
        let is_picked_up = std::mem::replace(&mut self.current, current) != current;
        let place_of_current = || names.iter().position(|it| it.eq_ignore_ascii_case(&current));
        let mut area = egui::ScrollArea::vertical().auto_shrink(false);
        if let Some(index) =
            is_picked_up.then(place_of_current).flatten().or(is_new_list.then_some(0))
        {
            area = area.vertical_scroll_offset((index / columns) as f32 * pitch);
        }
        area.show_rows(ui, side + CAPTION_HEIGHT, names.len().div_ceil(columns), |ui, rows| {
            for row in names.chunks(columns).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    for &name in row {
                        if tile(cx, ui, name, self.index.uses(&name), side).clicked() {
                            cx.queue(MaterialAction::Use(name));
                            self.current = name;
                        }
                    }
                });
            }
        });
    }
}

fn tile(cx: &Context, ui: &mut Ui, name: MaterialName, uses: usize, side: f32) -> Response {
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
    if uses > 0 {
        ui.painter().circle(
            thumbnail.right_top() + vec2(-GAP, GAP),
            3.5,
            theme.good,
            (1.0, theme.sunken),
        );
    }
    let caption = egui::WidgetText::from(name.rsplit('/').next().unwrap_or_default());
    let caption =
        caption.into_galley(ui, Some(egui::TextWrapMode::Truncate), side, egui::TextStyle::Small);
    ui.painter().galley(thumbnail.left_bottom() + vec2(0.0, 1.0), caption, text);
    response.context_menu(|ui| tile_menu(cx, ui, name, uses));
    response.on_hover_ui(|ui| facts(cx, ui, name, uses))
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

fn tile_menu(cx: &Context, ui: &mut Ui, name: MaterialName, uses: usize) {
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
    if ui.button("Copy its name").clicked() {
        ui.ctx().copy_text(name.to_string());
    }
}
