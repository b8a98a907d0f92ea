//! The entity browser: the game's classes as thumbnails, to click or to drag into a view.

use std::sync::Arc;

use egui::Ui;
use jamb_assets::Game;
use jamb_assets::definitions::{ClassKind, EntityClass};
use jamb_document::search::mentions;

use crate::context::Context;
use crate::controls::asset_browser;
use crate::thumbnails::{AssetItem, offered_classes};
use crate::widgets;

#[derive(Default)]
pub struct EntityBrowser {
    search: String,
    /// `None` lists both kinds.
    kind: Option<ClassKind>,
    items: Vec<AssetItem>,
    listed_for: Option<(Arc<Game>, String, Option<ClassKind>)>,
}

impl EntityBrowser {
    /// Those with the words in their name come first, then those with them in their help's first
    /// sentence, and what every map needs before the rest.
    fn list(&mut self, game: &Arc<Game>) {
        if self.listed_for.as_ref().is_some_and(|(listed, search, kind)| {
            Arc::ptr_eq(listed, game) && *search == self.search && *kind == self.kind
        }) {
            return;
        }
        let has_words = |texts: &[&str]| {
            self.search.split_whitespace().all(|word| texts.iter().any(|it| mentions(it, word)))
        };
        let mut classes: Vec<_> = offered_classes(game).collect();
        classes.retain(|it| {
            self.kind.is_none_or(|kind| kind == it.kind) && has_words(&[&it.name, &it.help])
        });
        classes.sort_by_key(|it| {
            let is_needed = it.name == "light"
                || game.profile.player_starts.iter().take(2).any(|start| *start == it.name);
            (
                !has_words(&[&it.name]),
                !has_words(&[it.help.split_inclusive('.').next().unwrap_or_default()]),
                !is_needed,
                it.kind == ClassKind::Brush,
                it.name.starts_with('_'),
            )
        });
        let item = |class: &EntityClass| match class.kind {
            ClassKind::Point => AssetItem::PointClass(class.name.clone()),
            ClassKind::Brush => AssetItem::BrushClass(class.name.clone()),
        };
        self.items = classes.into_iter().map(item).collect();
        self.listed_for = Some((game.clone(), self.search.clone(), self.kind));
    }

    pub fn show(&mut self, cx: &Context, ui: &mut Ui) {
        widgets::bar_with_search(ui, &mut self.search, "Search classes", |ui| {
            for (kind, label) in [(ClassKind::Brush, "Brush"), (ClassKind::Point, "Point")] {
                let is_on = self.kind == Some(kind);
                let help = format!("List only {} entities", kind.name());
                if ui.selectable_label(is_on, label).on_hover_text(help).clicked() {
                    self.kind = (!is_on).then_some(kind);
                }
            }
        });
        let game = cx.map.game();
        self.list(game);
        asset_browser::grid(cx, ui, &self.items, |item, tile| {
            let tile = tile.on_hover_ui(|ui| {
                ui.strong(item.name());
                let help = game.definitions.class(&item.name()).map_or("", |class| &class.help);
                ui.label(help.split("\n\n").next().unwrap_or_default());
                ui.weak(match item {
                    AssetItem::BrushClass(_) => "Click to make the selected brushes one.",
                    _ => "Drag it into a view, or click to place it mid-view.",
                });
            });
            asset_browser::offer(cx, item, &tile);
        });
    }
}
