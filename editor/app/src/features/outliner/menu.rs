//! The menus of a right click in the outliner, and the list of layers to move things to.

use egui::Ui;
use jamb_document::{Document, EntityId, edit, hierarchy};
use jamb_tools::features::layers;
use jamb_tools::outline::Node;
use jamb_tools::{Editor, Outcome};

use super::{Outliner, row};
use crate::App;
use crate::shell::menus;

const OBJECT_ITEMS: &[&[&str]] = &[
    &["frame", "hide", "isolate", "lock"],
    &["group", "ungroup", "duplicate linked", "separate", "layer move"],
    &["duplicate", "delete"],
];

type LayerAction = fn(&mut Editor, EntityId) -> Outcome;

/// Each with whether the default layer has it too.
const LAYER_ITEMS: [(&str, bool, LayerAction); 5] = [
    ("Select its contents", true, layers::select_contents),
    ("Move the selection here", true, layers::move_selection),
    ("Move up", false, |editor, id| layers::reorder(editor, id, true)),
    ("Move down", false, |editor, id| layers::reorder(editor, id, false)),
    ("Remove, keeping its contents", false, |editor, id| {
        editor.edit("Remove layer", |edit| edit::dissolve(edit, id))
    }),
];

pub fn show(outliner: &mut Outliner, app: &mut App, ui: &mut Ui, document: &Document, node: Node) {
    let container = node.container(document);
    let is_default = container == document.world();
    menus::scrolled(ui, |ui| {
        if node == Node::Object(container.into())
            && !is_default
            && menus::button(ui, "Rename").clicked()
        {
            outliner.renaming = Some((node, true));
        }
        let Some(layer) = row::as_layer(document, node) else {
            return menus::command_groups(app, ui, OBJECT_ITEMS);
        };
        for (label, is_for_all, action) in LAYER_ITEMS {
            if (is_for_all || !is_default) && menus::button(ui, label).clicked() {
                let outcome = action(&mut app.editor, layer);
                app.editor.report(outcome);
            }
        }
    });
}

pub fn destinations(app: &mut App, ui: &mut Ui) {
    let document = app.editor.document().clone();
    let mut chosen = None;
    for layer in hierarchy::layers(&document) {
        if ui.button(hierarchy::name(&document, layer)).clicked() {
            chosen = Some(layers::move_selection(&mut app.editor, layer));
        }
    }
    ui.separator();
    if ui.button("A new layer").clicked() {
        chosen = Some(layers::move_to_new_layer(&mut app.editor));
    }
    app.editor.report(chosen.unwrap_or(Ok(())));
}
