//! The entity browser: the game's classes as pictures, to click or to drag into a view.

use std::sync::Arc;

use egui::Ui;
use jamb_assets::Game;
use jamb_assets::definitions::{ClassKind, EntityClass};
use jamb_document::search::mentions;

use super::Ware;
use crate::features::{Feature, Panel, Place, panel_command};
use crate::{App, widgets};

const TITLE: &str = "Entity browser";

pub const FEATURE: Feature = Feature {
    commands: &[panel_command!("panel entities", TITLE)],
    panels: &[Panel { title: TITLE, place: Place::LowerRight, is_open_at_first: false, ui: panel }],
    ..Feature::NONE
};

#[derive(Default)]
struct Browser {
    search: String,
    /// `None` lists both kinds.
    kind: Option<ClassKind>,
    wares: Vec<Ware>,
    listed_for: Option<(Arc<Game>, String, Option<ClassKind>)>,
}

/// The classes that a mapper may make, by name.
pub fn offered(game: &Game) -> impl Iterator<Item = &EntityClass> {
    game.definitions.classes().iter().filter(|class| !class.is_hidden && class.name != "worldspawn")
}

impl Browser {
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
        let mut classes: Vec<_> = offered(game).collect();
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
        let ware = |class: &EntityClass| match class.kind {
            ClassKind::Point => Ware::Point(class.name.clone()),
            ClassKind::Brush => Ware::Solid(class.name.clone()),
        };
        self.wares = classes.into_iter().map(ware).collect();
        self.listed_for = Some((game.clone(), self.search.clone(), self.kind));
    }
}

fn panel(app: &mut App, ui: &mut Ui) {
    app.with_state(|browser: &mut Browser, app| {
        widgets::bar_with_search(ui, &mut browser.search, "Search classes", |ui| {
            for (kind, label) in [(ClassKind::Brush, "Brush"), (ClassKind::Point, "Point")] {
                let is_on = browser.kind == Some(kind);
                let help = format!("List only {} entities", kind.name());
                if ui.selectable_label(is_on, label).on_hover_text(help).clicked() {
                    browser.kind = (!is_on).then_some(kind);
                }
            }
        });
        let game = app.editor.game().clone();
        browser.list(&game);
        super::grid(app, ui, &browser.wares, |app, ware, tile| {
            let tile = tile.on_hover_ui(|ui| {
                ui.strong(ware.name());
                let help = game.definitions.class(&ware.name()).map_or("", |class| &class.help);
                ui.label(help.split("\n\n").next().unwrap_or_default());
                ui.weak(match ware {
                    Ware::Solid(_) => "Click to make the selected brushes one.",
                    _ => "Drag it into a view, or click to place it mid-view.",
                });
            });
            super::offer(app, ware, &tile);
        });
    });
}
