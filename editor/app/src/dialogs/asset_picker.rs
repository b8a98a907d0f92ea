//! The dialog that chooses a model, a sound or a material for a key.

use egui::Ui;
use egui_material_icons::icons::{ICON_TEXTURE, ICON_VOLUME_UP};
use jamb_assets::Game;
use jamb_assets::definitions::KeyType;
use jamb_document::search::mentions;
use jamb_document::values;
use jamb_tools::action::{KeyAction, KeyChange};

use super::dialog::{Dialog, Flow};
use crate::context::Context;
use crate::controls::asset_browser;
use crate::theme::ROW_HEIGHT;
use crate::thumbnails::AssetItem;
use crate::widgets;

const HEIGHT: f32 = 420.0;

pub struct AssetPicker {
    key: String,
    key_type: KeyType,
    current: String,
    all: Vec<String>,
    search: String,
    /// `None` until the search field has been given the focus.
    matching: Option<Vec<AssetItem>>,
}

impl AssetPicker {
    pub fn new(game: &Game, key: String, key_type: KeyType, current: String) -> Self {
        let all = values::files_for(game, key_type);
        Self { key, key_type, current, all, search: String::new(), matching: None }
    }
}

impl Dialog for AssetPicker {
    fn title(&self) -> String {
        format!("Choose a {}", self.key_type.name())
    }

    fn width(&self) -> f32 {
        640.0
    }

    fn ui(&mut self, cx: &mut Context, ui: &mut Ui) -> Flow {
        let field = widgets::search_field(ui, &mut self.search, "Search");
        if self.matching.is_none() || field.changed() {
            field.request_focus();
            let fits = |path: &&String| self.search.split_whitespace().all(|it| mentions(path, it));
            self.matching =
                Some(self.all.iter().filter(fits).cloned().map(AssetItem::Model).collect());
        }
        let matching = self.matching.as_deref().unwrap_or_default();
        let is_entered = widgets::take_key(ui.ctx(), egui::Key::Enter);
        let mut chosen = if is_entered { matching.first().map(AssetItem::key) } else { None };
        let height = HEIGHT.min(ui.ctx().content_rect().height() / 2.0);
        ui.allocate_ui(egui::vec2(ui.available_width(), height), |ui| {
            ui.set_min_height(height);
            if self.all.is_empty() {
                ui.weak("The game's data has none. Its folders are chosen in the File menu.");
            } else if self.key_type == KeyType::Model {
                asset_browser::grid(cx, ui, matching, |item, tile| {
                    if tile.on_hover_text(item.key()).clicked() {
                        chosen = Some(item.key());
                    }
                });
            } else {
                let icon =
                    if self.key_type == KeyType::Sound { ICON_VOLUME_UP } else { ICON_TEXTURE };
                let area = egui::ScrollArea::vertical().auto_shrink(false);
                area.show_rows(ui, ROW_HEIGHT, matching.len(), |ui, visible| {
                    for name in matching[visible].iter().map(AssetItem::key) {
                        if widgets::list_row(ui, icon, &name, name == self.current).clicked() {
                            chosen = Some(name);
                        }
                    }
                });
            }
        });
        let is_cancelled = widgets::dialog_buttons(ui, |ui| {
            let cancel = ui.button("Cancel");
            ui.weak(format!("{} of {}", matching.len(), self.all.len()));
            cancel.clicked()
        });
        match chosen {
            Some(value) => {
                Flow::Run(KeyAction::from(KeyChange::Set { key: self.key.clone(), value }).into())
            }
            None => Flow::close_if(is_cancelled),
        }
    }
}
