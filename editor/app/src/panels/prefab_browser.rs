//! The prefab browser.

use std::sync::Arc;

use egui::Ui;
use egui_material_icons::icons::{ICON_FOLDER_OPEN, ICON_REFRESH, ICON_SAVE};
use jamb_assets::Game;
use jamb_document::search::mentions;
use jamb_tools::features::prefab::Prefab;
use jamb_workspace::prefabs;

use crate::context::Context;
use crate::controls::{self, asset_browser};
use crate::thumbnails::AssetItem;
use crate::widgets;

#[derive(Default)]
pub struct PrefabBrowser {
    search: String,
    items: Vec<AssetItem>,
    listed_for: Option<Arc<Game>>,
}

impl PrefabBrowser {
    /// Has the folders read again when it is next shown.
    pub fn list_again(&mut self) {
        self.listed_for = None;
    }

    pub fn show(&mut self, cx: &Context, ui: &mut Ui) {
        widgets::bar_with_search(ui, &mut self.search, "Search prefabs", |ui| {
            if widgets::icon_button(ui, ICON_REFRESH, "Look for new prefabs").clicked() {
                self.listed_for = None;
            }
            controls::command_button(cx, ui, "prefab import", ICON_FOLDER_OPEN, 15.0);
            controls::command_button(cx, ui, "prefab save", ICON_SAVE, 15.0);
        });
        let game = cx.map.game().clone();
        if self.listed_for.as_ref().is_none_or(|listed| !Arc::ptr_eq(listed, &game)) {
            let own = prefabs::list(cx.home, cx.map.path()).into_iter().map(AssetItem::PrefabFile);
            self.items = own
                .chain(Prefab::built_in(&game).into_iter().map(AssetItem::BuiltInPrefab))
                .collect();
            self.listed_for = Some(game);
            cx.thumbnails.forget_items();
        }
        let matching = self.items.iter().filter(|it| mentions(&it.name(), self.search.trim()));
        asset_browser::grid(cx, ui, &Vec::from_iter(matching.cloned()), |item, tile| {
            let tile = tile.on_hover_ui(|ui| {
                ui.strong(item.key());
                ui.weak("Drag it into a view, or click to place it mid-view.");
            });
            asset_browser::offer(cx, item, &tile);
        });
    }
}
