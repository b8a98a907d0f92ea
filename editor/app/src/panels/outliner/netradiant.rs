//! The part of the outliner that lists NetRadiant-custom's layers.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Color32, Response, Ui};
use egui_material_icons::icons::ICON_LAYERS;
use jamb_document::{Document, RadiantLayers, Selection, State};
use jamb_tools::action::{CameraAction, NetRadiantAction, RadiantLayerRef};

use super::list_row::{self, ListRow, RowButton};
use super::row::TheSelection;
use crate::context::Context;
use crate::widgets::menu;

/// The payload of a drag of a layer onto another.
struct DraggedLayer(u32);

/// A layer, or with `None` the heading.
type Item = Option<u32>;

#[derive(Default)]
pub struct NetRadiantList {
    folded: BTreeSet<Item>,
    /// Whose name is being typed, and whether its field has yet to be focused.
    renaming: Option<(u32, bool)>,
    /// How many objects each layer holds itself, and the map that they were counted in.
    sizes: BTreeMap<u32, usize>,
    counted: Option<Document>,
    /// Those that have something selected in them, and the selection that this was worked out for.
    holders: BTreeSet<u32>,
    selection: Selection,
}

impl NetRadiantList {
    pub fn show(&mut self, cx: &Context, ui: &mut Ui) {
        // Not a drag's draft, which changes at every step.
        let state = cx.editor().history().current();
        let layers = state.document.radiant_layers();
        if layers.is_empty() {
            return;
        }
        self.follow(state);
        let rows = self.rows(cx, layers);
        list_row::list(ui, "NetRadiant", rows.len(), |ui, index| {
            let (item, row) = &rows[index];
            self.row(cx, ui, *item, row);
        });
    }

    fn follow(&mut self, State { document, selection }: &State) {
        let changed = match &self.counted {
            Some(old) if old.radiant_layers() == document.radiant_layers() => {
                Vec::from_iter(document.changes_since(old).objects())
            }
            _ => {
                self.counted = None;
                self.sizes.clear();
                let entities = document.entities().map(|(id, _)| id.into());
                entities.chain(document.primitives().map(|(id, _)| id.into())).collect()
            }
        };
        for &id in &changed {
            if let Some(layer) = self.counted.as_ref().and_then(|old| old.radiant_layer_of(id)) {
                self.sizes.entry(layer).and_modify(|size| *size = size.saturating_sub(1));
            }
            if let Some(layer) = document.radiant_layer_of(id) {
                *self.sizes.entry(layer).or_default() += 1;
            }
        }
        self.counted = Some(document.clone());
        if !changed.is_empty() || self.selection != *selection {
            self.selection = selection.clone();
            let selected = selection.objects().iter();
            self.holders = selected.filter_map(|&id| document.radiant_layer_of(id)).collect();
        }
    }

    fn rows(&self, cx: &Context, layers: &RadiantLayers) -> Vec<(Item, ListRow)> {
        let editor = cx.editor();
        let is_unfolded = |item| !self.folded.contains(&item);
        let heading = ListRow {
            name: "NetRadiant layers".into(),
            is_unfolded: Some(is_unfolded(None)),
            size: layers.len(),
            button: Some(RowButton::Add("New NetRadiant layer".into())),
            ..ListRow::default()
        };
        let mut rows = vec![(None, heading)];
        let order = layers.depth_first();
        for (index, &(id, depth)) in order.iter().enumerate() {
            let (_, above) = &rows[rows.len() - 1];
            let is_folded_away = above.is_unfolded == Some(false) && above.depth <= depth;
            let Some(layer) = layers.get(id) else { continue };
            if is_folded_away {
                continue;
            }
            let has_children = order.get(index + 1).is_some_and(|&(_, next)| next > depth);
            let is_hidden = editor.visibility().hidden_radiant_layers.contains(&id);
            let row = ListRow {
                name: layer.name.clone(),
                depth: depth + 1,
                is_unfolded: has_children.then(|| is_unfolded(Some(id))),
                icon: Some(ICON_LAYERS),
                colour: layer
                    .colour()
                    .map(|[red, green, blue]| Color32::from_rgb(red, green, blue)),
                is_current: id == editor.current_radiant_layer(),
                holds_selection: self.holders.contains(&id),
                size: self.sizes.get(&id).copied().unwrap_or(0),
                button: Some(RowButton::Eye { is_hidden }),
            };
            rows.push((Some(id), row));
        }
        rows
    }

    fn row(&mut self, cx: &Context, ui: &mut Ui, item: Item, row: &ListRow) {
        let response = row.allocate(ui, ui.scope_id().with(("NetRadiant", item)));
        let takes_selection =
            item.is_some() && response.dnd_hover_payload::<TheSelection>().is_some();
        let takes_layer = response.dnd_hover_payload::<DraggedLayer>().is_some();
        let is_renamed = self.renaming.is_some_and(|(renamed, _)| Some(renamed) == item);
        let renaming = is_renamed.then_some(&mut self.renaming);
        let input = row.draw(ui, &response, takes_selection || takes_layer, renaming);
        let layer = item.map(RadiantLayerRef::Id);
        let folds = input.is_fold_clicked || (item.is_none() && response.clicked());
        if folds && !self.folded.remove(&item) {
            self.folded.insert(item);
        }
        if input.is_button_clicked {
            cx.queue(
                layer.clone().map_or(NetRadiantAction::New(None), NetRadiantAction::ToggleHidden),
            );
        }
        if let Some((name, layer)) = input.new_name.zip(layer.clone()) {
            cx.commit(NetRadiantAction::Rename { layer, name });
        }
        if takes_layer && let Some(dragged) = response.dnd_release_payload::<DraggedLayer>() {
            if Some(dragged.0) != item {
                cx.queue(NetRadiantAction::Nest {
                    layer: RadiantLayerRef::Id(dragged.0),
                    parent: layer,
                });
            }
        } else if let Some(id) = item {
            respond(cx, id, &response, takes_selection);
            response.context_menu(|ui| self.menu(cx, ui, id, row.depth > 1));
        }
    }

    fn menu(&mut self, cx: &Context, ui: &mut Ui, id: u32, is_nested: bool) {
        let layer = || RadiantLayerRef::Id(id);
        menu::scrolled(ui, |ui| {
            if menu::button(ui, "Rename").clicked() {
                self.renaming = Some((id, true));
            }
            let mut item = |label, action: NetRadiantAction| {
                if menu::button(ui, label).clicked() {
                    cx.queue(action);
                }
            };
            item("Put new things here", NetRadiantAction::MakeCurrent(layer()));
            item("Move the selection here", NetRadiantAction::MoveSelection(layer()));
            if is_nested {
                item("Move to the top", NetRadiantAction::Nest { layer: layer(), parent: None });
            }
            item("Remove, keeping its contents", NetRadiantAction::Remove(layer()));
        });
    }
}

fn respond(cx: &Context, id: u32, response: &Response, takes_selection: bool) {
    let layer = RadiantLayerRef::Id(id);
    if takes_selection && response.dnd_release_payload::<TheSelection>().is_some() {
        cx.queue(NetRadiantAction::MoveSelection(layer));
    } else if response.double_clicked() {
        cx.queue(CameraAction::Frame);
    } else if response.clicked() {
        let extends = response.ctx.input(|input| input.modifiers.command);
        cx.queue(NetRadiantAction::Select { layer, extends });
    }
    response.dnd_set_drag_payload(DraggedLayer(id));
}
