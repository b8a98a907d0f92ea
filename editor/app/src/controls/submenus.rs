//! Lists that menus show in place of a command that takes a name.

use std::collections::{BTreeMap, BTreeSet};

use egui::Ui;
use jamb_assets::definitions::{ClassKind, EntityClass};
use jamb_document::hierarchy;
use jamb_tools::action::{EntityAction, KeyAction, KeyChange, Layer, LayerAction};

use super::filters;
use crate::action::{EditAction, FileAction, ViewAction};
use crate::context::Context;
use crate::thumbnails::offered_classes;
use crate::widgets::menu;

/// A list that is longer is split by the word before each name's first underscore.
const MAX_UNGROUPED: usize = 24;

pub(super) fn in_place_of(command: &str) -> Option<fn(&Context, &mut Ui)> {
    Some(match command {
        "open recent" => recent_files,
        "bookmark go" => |cx, ui| bookmarks(cx, ui, ViewAction::GoToBookmark),
        "bookmark remove" => |cx, ui| bookmarks(cx, ui, ViewAction::RemoveBookmark),
        "place" => |cx, ui| classes(cx, ui, ClassKind::Point),
        "make" => |cx, ui| classes(cx, ui, ClassKind::Brush),
        "layer move" => layers,
        "filter" => filters::of_profile,
        "unset" => keys,
        _ => return None,
    })
}

fn recent_files(cx: &Context, ui: &mut Ui) {
    if cx.settings.recent_files.is_empty() {
        ui.weak("No maps yet");
    }
    for path in &cx.settings.recent_files {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let folder = path.parent().unwrap_or(path).display().to_string();
        let button = egui::Button::new(&*name).shortcut_text(folder);
        if ui.add(button).accessible_name(&*name).clicked() {
            cx.queue(FileAction::Open(Some(path.clone())));
        }
    }
}

fn bookmarks(cx: &Context, ui: &mut Ui, action: fn(String) -> ViewAction) {
    for bookmark in &cx.map.side_file.bookmarks {
        if menu::button(ui, &bookmark.name).clicked() {
            cx.queue(action(bookmark.name.clone()));
        }
    }
}

fn layers(cx: &Context, ui: &mut Ui) {
    for layer in hierarchy::layers(cx.document()) {
        if ui.button(hierarchy::name(cx.document(), layer)).clicked() {
            cx.queue(LayerAction::MoveSelection(Layer::Id(layer)));
        }
    }
    ui.separator();
    if ui.button("A new layer").clicked() {
        cx.queue(LayerAction::MoveSelectionToNew);
    }
}

fn keys(cx: &Context, ui: &mut Ui) {
    let document = cx.document();
    let owners = cx.editor().selection().owners(document);
    let pairs = owners.iter().flat_map(|&id| document[id].properties());
    let mut keys = BTreeSet::from_iter(pairs.map(|pair| pair.key()));
    keys.retain(|key| *key != "classname" && !hierarchy::is_editor_key(key));
    if keys.is_empty() {
        ui.weak("It has no keys");
    }
    for key in keys {
        if ui.button(key).clicked() {
            cx.queue(KeyAction::from(KeyChange::Remove(key.into())));
        }
    }
}

fn classes(cx: &Context, ui: &mut Ui, kind: ClassKind) {
    let offered: Vec<_> = offered_classes(cx.map.game()).filter(|it| it.kind == kind).collect();
    if offered.len() <= MAX_UNGROUPED {
        return class_items(cx, ui, &offered);
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for class in offered {
        let prefix = class.name.split(['_', ':']).next().unwrap_or_default();
        groups.entry(prefix).or_default().push(class);
    }
    for (prefix, classes) in groups {
        if classes.len() == 1 {
            class_items(cx, ui, &classes);
        } else {
            ui.menu_button(prefix, |ui| menu::scrolled(ui, |ui| class_items(cx, ui, &classes)));
        }
    }
}

fn class_items(cx: &Context, ui: &mut Ui, classes: &[&EntityClass]) {
    for class in classes {
        let mut item = ui.button(&class.name);
        if let Some(summary) = class.help.split("\n\n").next().filter(|text| !text.is_empty()) {
            item = item.on_hover_text(summary);
        }
        if item.clicked() {
            let class_name = class.name.clone();
            cx.queue(match class.kind {
                ClassKind::Point => EntityAction::Place { class: class_name, origin: None },
                ClassKind::Brush => EntityAction::Make(class_name),
            });
            cx.queue(EditAction::OfferModel);
        }
    }
}
