//! The menu of a right click in the outliner.

use egui::Ui;
use jamb_document::Document;
use jamb_tools::action::{Layer, LayerAction};
use jamb_tools::features::organise::outline::Node;

use super::tree::{Tree, as_layer};
use crate::context::Context;
use crate::controls::menus;
use crate::widgets::menu;

const OBJECT_ITEMS: &[&[&str]] = &[
    &["frame", "hide", "isolate", "lock"],
    &["group", "ungroup", "duplicate linked", "separate", "layer move"],
    &["duplicate", "delete"],
];

pub fn show(tree: &mut Tree, cx: &Context, ui: &mut Ui, document: &Document, node: Node) {
    let container = node.container(document);
    let is_default = container == document.world();
    menu::scrolled(ui, |ui| {
        let can_rename = node == Node::Object(container.into()) && !is_default;
        if can_rename && menu::button(ui, "Rename").clicked() {
            tree.renaming = Some((node, true));
        }
        let Some(layer) = as_layer(document, node) else {
            return menus::command_groups(cx, ui, OBJECT_ITEMS);
        };
        let mut item = |label, action: LayerAction| {
            if menu::button(ui, label).clicked() {
                cx.queue(action);
            }
        };
        item("Select its contents", LayerAction::SelectContents(Layer::Id(layer)));
        item("Move the selection here", LayerAction::MoveSelection(Layer::Id(layer)));
        if !is_default {
            item("Move up", LayerAction::Reorder { layer: Layer::Id(layer), goes_up: true });
            item("Move down", LayerAction::Reorder { layer: Layer::Id(layer), goes_up: false });
            item("Remove, keeping its contents", LayerAction::Remove(Layer::Id(layer)));
        }
    });
}
