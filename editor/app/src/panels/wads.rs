//! The WADs that the map lists, in the compiler's order, and the game's others.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Align, Label, Layout, RichText, Ui};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::{ICON_ADD, ICON_ARROW_DOWNWARD, ICON_ARROW_UPWARD, ICON_CLOSE};
use jamb_assets::layout::WadOrder;
use jamb_assets::materials::Materials;
use jamb_assets::materials::wads::{ListedWad, Wad, Wads};
use jamb_document::surfaces::MaterialUse;
use jamb_document::wads;
use jamb_tools::Editor;
use jamb_tools::action::WadAction;

use crate::action::{PathRequest, Wanted};
use crate::context::Context;
use crate::widgets;

#[derive(Default)]
pub struct WadPanel {
    /// What the rows were made from: the game's materials and the map's key.
    source: Option<(Arc<Materials>, String)>,
    usage: MaterialUse,
    listed: Vec<Row>,
    others: Vec<Row>,
}

struct Row {
    name: String,
    /// Where the file is, or why it cannot be used.
    place: String,
    /// How many textures it has. `None` when it cannot be used.
    textures: Option<usize>,
    /// How many of the map's textures come from it.
    used: usize,
}

impl WadPanel {
    pub fn show(&mut self, cx: &Context, ui: &mut Ui) {
        let game = cx.map.game();
        let Some(game_wads) = game.materials.wads() else {
            ui.weak(format!("{} keeps no textures in WADs.", game.profile.title));
            return;
        };
        self.follow(cx.editor(), game_wads);
        ui.horizontal(|ui| {
            if ui.button("Add a WAD…").clicked() {
                cx.queue(PathRequest::new("Add a WAD", Wanted::File(&["wad"]), |path| {
                    WadAction::Add { path: path.to_string_lossy().into_owned() }
                }));
            }
            let rule = match game.profile.assets.wad_order {
                WadOrder::FirstWins => "A texture comes from the first WAD that has it.",
                WadOrder::LastWins => "A texture comes from the last WAD that has it.",
            };
            ui.add(Label::new(RichText::new(rule).small().weak()).wrap());
        });
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            widgets::section(ui, "Listed by the map");
            if self.listed.is_empty() {
                ui.weak("None. Using a texture lists its WAD.");
            }
            for (place, row) in (1..).zip(&self.listed) {
                row.show(cx, ui, true, |ui| self.listed_buttons(cx, ui, place));
            }
            if !self.others.is_empty() {
                widgets::section(ui, "Others in the game");
            }
            for row in &self.others {
                row.show(cx, ui, false, |ui| {
                    if button(ui, true, ICON_ADD, format!("List {}", row.name)) {
                        cx.queue(WadAction::Add { path: row.place.clone() });
                    }
                });
            }
        });
    }

    /// From right to left. `place` counts from 1.
    fn listed_buttons(&self, cx: &Context, ui: &mut Ui, place: usize) {
        let name = &self.listed[place - 1].name;
        if button(ui, true, ICON_CLOSE, format!("Remove {name}")) {
            cx.queue(WadAction::Remove { wad: place.to_string() });
        }
        if button(ui, place < self.listed.len(), ICON_ARROW_DOWNWARD, format!("Move {name} down")) {
            cx.queue(WadAction::Move { wad: place.to_string(), place: place + 1 });
        }
        if button(ui, place > 1, ICON_ARROW_UPWARD, format!("Move {name} up")) {
            cx.queue(WadAction::Move { wad: place.to_string(), place: place - 1 });
        }
    }

    /// Makes the rows again if the game, the list or the map's textures have changed.
    fn follow(&mut self, editor: &Editor, game_wads: &Wads) {
        let (materials, document) =
            (&editor.game().materials, &editor.history().current().document);
        let key = wads::key(document);
        let has_same_source = self.source.as_ref().is_some_and(|(old_materials, old_key)| {
            Arc::ptr_eq(old_materials, materials) && old_key == key
        });
        let has_other_textures = self.usage.follow(document);
        if has_same_source && !has_other_textures {
            return;
        }
        self.source = Some((materials.clone(), key.to_owned()));

        let list = game_wads.list(key);
        let used = BTreeSet::from_iter(self.usage.counts().map(|(name, _)| name.to_lowercase()));
        let sources =
            Vec::from_iter(used.iter().filter_map(|name| game_wads.source_of(&list, name)));
        let row = |wad: &Arc<Wad>| Row {
            name: wad.file_name().to_owned(),
            place: wad.location().to_owned(),
            textures: Some(wad.texture_count()),
            used: sources.iter().filter(|source| source.is_same(wad)).count(),
        };
        let listed_row = |entry: &ListedWad| match &entry.wad {
            Ok(wad) => row(wad),
            Err(error) => Row {
                name: entry.file_name().to_owned(),
                place: widgets::sentence(&error.to_string()),
                textures: None,
                used: 0,
            },
        };
        self.listed = list.entries.iter().map(listed_row).collect();
        let others = game_wads.in_game().iter().filter(|wad| !list.contains(wad));
        self.others = others.filter(|wad| wad.texture_count() > 0).map(row).collect();
    }
}

impl Row {
    fn show(&self, cx: &Context, ui: &mut Ui, is_listed: bool, buttons: impl FnOnce(&mut Ui)) {
        let (summary, colour) = match (self.textures, self.used) {
            (None, _) => ("missing".to_owned(), cx.theme.error),
            (Some(count), 0) => (format!("0 of {count} used"), cx.theme.weak_text),
            (Some(count), used) if is_listed => (format!("{used} of {count} used"), cx.theme.text),
            (Some(count), used) => (format!("{used} of {count} used"), cx.theme.warning),
        };
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                buttons(ui);
                ui.label(RichText::new(summary).small().color(colour));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(&self.name).truncate()).on_hover_text(&self.place);
                });
            });
        });
    }
}

fn button(ui: &mut Ui, is_enabled: bool, icon: MaterialIcon, name: String) -> bool {
    ui.add_enabled_ui(is_enabled, |ui| widgets::icon_button(ui, icon, &name)).inner.clicked()
}
