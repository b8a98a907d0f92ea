//! The dialog that chooses a model, a skin, a sound or a material for a key.

use egui::{Stroke, Ui};
use egui_material_icons::icons::{ICON_PLAY_ARROW, ICON_TEXTURE, ICON_VOLUME_UP};
use jamb_assets::Game;
use jamb_assets::definitions::KeyType;
use jamb_document::search::mentions;
use jamb_document::values;
use jamb_tools::action::{KeyAction, KeyChange};

use super::dialog::{Dialog, Flow};
use crate::action::WindowAction;
use crate::context::Context;
use crate::controls::asset_browser;
use crate::theme::{RADIUS, ROW_HEIGHT};
use crate::thumbnails::AssetItem;
use crate::widgets;

const HEIGHT: f32 = 520.0;
const TILE_SIDE: f32 = 96.0;

pub struct AssetPicker {
    key: String,
    key_type: KeyType,
    /// Set when the choice is among the skins of this model.
    skinned_model: Option<String>,
    current: String,
    all: Vec<String>,
    search: String,
    /// `None` until the search field has been given the focus.
    matching: Option<Vec<AssetItem>>,
}

impl AssetPicker {
    pub fn new(game: &Game, key: String, key_type: KeyType, current: String) -> Self {
        let all = values::files_for(game, key_type);
        let search = String::new();
        Self { key, key_type, skinned_model: None, current, all, search, matching: None }
    }

    pub fn of_skins(game: &Game, key: String, model: String, current: String) -> Self {
        let all = [String::new()].into_iter().chain(game.models.skins(&model)).collect();
        Self { all, skinned_model: Some(model), ..Self::new(game, key, KeyType::Text, current) }
    }

    fn item(&self, value: &str) -> AssetItem {
        match &self.skinned_model {
            Some(model) => AssetItem::Skin { model: model.clone(), skin: value.into() },
            None => AssetItem::Model(value.into()),
        }
    }

    /// Returns the value that was clicked. A new list starts at the current value, or at its top.
    fn pictures(
        &self,
        cx: &Context,
        ui: &mut Ui,
        items: &[AssetItem],
        is_new: bool,
    ) -> Option<String> {
        let mut chosen = None;
        let painter = ui.painter_at(ui.available_rect_before_wrap());
        let is_current = |item: &AssetItem| value_of(item).eq_ignore_ascii_case(&self.current);
        let scroll_to = is_new.then(|| items.iter().position(is_current).unwrap_or(0));
        asset_browser::grid_of_size(cx, ui, items, TILE_SIDE, scroll_to, |item, tile| {
            let value = value_of(item);
            if is_current(item) {
                let stroke = Stroke::new(1.5, cx.theme.accent);
                painter.rect_stroke(tile.rect, RADIUS, stroke, egui::StrokeKind::Inside);
            }
            let tile = if value.is_empty() { tile } else { tile.on_hover_text(&value) };
            if tile.clicked() {
                chosen = Some(value);
            }
        });
        chosen
    }

    fn names(&self, cx: &Context, ui: &mut Ui, items: &[AssetItem]) -> Option<String> {
        let mut chosen = None;
        let area = egui::ScrollArea::vertical().auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, items.len(), |ui, visible| {
            for name in items[visible].iter().map(value_of) {
                if self.is_row_clicked(cx, ui, &name) {
                    chosen = Some(name);
                }
            }
        });
        chosen
    }

    fn is_row_clicked(&self, cx: &Context, ui: &mut Ui, name: &str) -> bool {
        let is_current = name == self.current;
        if self.key_type != KeyType::Sound {
            return widgets::list_row(ui, ICON_TEXTURE, name, is_current).clicked();
        }
        let row = ui.horizontal(|ui| {
            let play = widgets::square_button(ui, ICON_PLAY_ARROW, ROW_HEIGHT / 1.5, false);
            if play.accessible_name(format!("Play {name}")).on_hover_text("Play it").clicked() {
                cx.queue(WindowAction::PlaySound(name.into()));
            }
            widgets::list_row(ui, ICON_VOLUME_UP, name, is_current).clicked()
        });
        row.inner
    }
}

fn value_of(item: &AssetItem) -> String {
    if let AssetItem::Skin { skin, .. } = item { skin.clone() } else { item.key() }
}

impl Dialog for AssetPicker {
    fn title(&self) -> String {
        let noun = if self.skinned_model.is_some() { "skin" } else { self.key_type.name() };
        format!("Choose a {noun}")
    }

    fn width(&self) -> f32 {
        720.0
    }

    fn ui(&mut self, cx: &mut Context, ui: &mut Ui) -> Flow {
        let field = widgets::search_field(ui, &mut self.search, "Search");
        let is_new = self.matching.is_none() || field.changed();
        if is_new {
            field.request_focus();
            let fits = |path: &&String| self.search.split_whitespace().all(|it| mentions(path, it));
            self.matching = Some(self.all.iter().filter(fits).map(|it| self.item(it)).collect());
        }
        let matching = self.matching.as_deref().unwrap_or_default();
        let is_entered = widgets::take_key(ui.ctx(), egui::Key::Enter);
        let mut chosen = if is_entered { matching.first().map(value_of) } else { None };
        let height = HEIGHT.min(ui.ctx().content_rect().height() * 0.6);
        ui.allocate_ui(egui::vec2(ui.available_width(), height), |ui| {
            ui.set_min_height(height);
            if self.skinned_model.is_some() && self.all.len() == 1 {
                ui.weak("The game's data has no skin that changes this model.");
            }
            if self.all.is_empty() {
                ui.weak("The game's data has none. Its folders are chosen in the File menu.");
            } else if self.key_type == KeyType::Model || self.skinned_model.is_some() {
                chosen = self.pictures(cx, ui, matching, is_new).or(chosen.take());
            } else {
                chosen = self.names(cx, ui, matching).or(chosen.take());
            }
        });
        let is_cancelled = widgets::dialog_buttons(ui, |ui| {
            let cancel = ui.button("Cancel");
            ui.weak(format!("{} of {}", matching.len(), self.all.len()));
            cancel.clicked()
        });
        let Some(value) = chosen else { return Flow::close_if(is_cancelled) };
        let key = self.key.clone();
        let change =
            if value.is_empty() { KeyChange::Remove(key) } else { KeyChange::Set { key, value } };
        Flow::Run(KeyAction::from(change).into())
    }
}
