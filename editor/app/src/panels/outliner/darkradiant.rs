//! The part of the outliner that lists DarkRadiant's layers, selection groups and selection sets.

use std::collections::BTreeSet;

use egui::{Response, Ui};
use egui_material_icons::icons::*;
use jamb_document::darkradiant::{self, Catalog, Collection, DEFAULT_LAYER, Kind};
use jamb_document::{Document, Selection, State};
use jamb_tools::action::{CameraAction, Chosen, DarkRadiantAction};
use jamb_tools::features::organise::collection_outline::{CollectionOutline, Item, Row};

use super::list_row::{self, ListRow, RowButton};
use super::row::TheSelection;
use crate::context::Context;
use crate::widgets::menu;

/// The payload of a drag of a layer onto another.
struct DraggedLayer(Collection);

#[derive(Default)]
pub struct DarkRadiantList {
    outline: CollectionOutline,
    /// Whose name is being typed, and whether its field has yet to be focused.
    renaming: Option<(Collection, bool)>,
    /// Those that have something selected in them, and the state that this was worked out for.
    holders: BTreeSet<Collection>,
    seen: Option<(Document, Selection)>,
}

impl DarkRadiantList {
    pub fn show(&mut self, cx: &Context, ui: &mut Ui) {
        // Not a drag's draft, which changes at every step.
        let state = cx.editor().history().current();
        let Some(catalog) = state.document.darkradiant() else { return };
        self.follow(state);
        list_row::list(ui, "DarkRadiant", self.outline.rows().len(), |ui, index| {
            self.row(cx, ui, catalog, self.outline.rows()[index]);
        });
    }

    fn follow(&mut self, State { document, selection }: &State) {
        self.outline.follow(document);
        let is_seen = |(map, selected): &(Document, Selection)| {
            map.is_same_revision(document) && selected == selection
        };
        if self.seen.as_ref().is_some_and(is_seen) {
            return;
        }
        self.seen = Some((document.clone(), selection.clone()));
        self.holders.clear();
        for (&id, kind) in selection.objects().iter().flat_map(|id| Kind::ALL.map(|it| (id, it))) {
            let numbers = darkradiant::numbers_of(document, kind, id);
            self.holders.extend(numbers.map(|number| Collection { kind, number }));
        }
    }

    fn row(&mut self, cx: &Context, ui: &mut Ui, catalog: &Catalog, row: Row) {
        let collection = if let Item::Collection(it) = row.item { Some(it) } else { None };
        let holds_selection = collection.is_some_and(|it| self.holders.contains(&it));
        let shown = ListRow { holds_selection, ..list_row_of(catalog, row) };
        let response = shown.allocate(ui, ui.scope_id().with(row.item));
        let takes_selection =
            collection.is_some() && response.dnd_hover_payload::<TheSelection>().is_some();
        let takes_layer =
            is_of_layers(row.item) && response.dnd_hover_payload::<DraggedLayer>().is_some();
        let is_renamed = self.renaming.is_some_and(|(renamed, _)| Some(renamed) == collection);
        let renaming = is_renamed.then_some(&mut self.renaming);
        let input = shown.draw(ui, &response, takes_selection || takes_layer, renaming);
        if input.is_fold_clicked {
            self.outline.toggle(row.item);
        }
        if input.is_button_clicked {
            cx.queue(match row.item {
                Item::Heading(kind) => DarkRadiantAction::New { kind, name: None },
                Item::Collection(layer) => DarkRadiantAction::ToggleHidden(Chosen::Known(layer)),
            });
        }
        if let Some((name, collection)) = input.new_name.zip(collection) {
            cx.commit(DarkRadiantAction::Rename { chosen: Chosen::Known(collection), name });
        }

        if takes_layer && let Some(dragged) = response.dnd_release_payload::<DraggedLayer>() {
            if Some(dragged.0) != collection {
                let layer = Chosen::Known(dragged.0);
                let parent = collection.map(Chosen::Known);
                cx.queue(DarkRadiantAction::Nest { layer, parent });
            }
        } else if let Some(collection) = collection {
            self.respond(cx, collection, &response, takes_selection);
            response.context_menu(|ui| self.menu(cx, ui, catalog, collection));
        } else if response.clicked() {
            self.outline.toggle(row.item);
        }
    }

    fn respond(
        &mut self,
        cx: &Context,
        it: Collection,
        response: &Response,
        takes_selection: bool,
    ) {
        let chosen = Chosen::Known(it);
        let is_layer = it.kind == Kind::Layer;
        let extends = response.ctx.input(|input| input.modifiers.command);
        if takes_selection && response.dnd_release_payload::<TheSelection>().is_some() {
            cx.queue(match is_layer && !extends {
                true => DarkRadiantAction::MoveSelection(chosen),
                false => DarkRadiantAction::AddSelection(chosen),
            });
        } else if response.double_clicked() {
            cx.queue(CameraAction::Frame);
        } else if response.clicked() {
            cx.queue(DarkRadiantAction::Select { chosen, extends });
        }
        if is_layer {
            response.dnd_set_drag_payload(DraggedLayer(it));
        }
    }

    fn menu(&mut self, cx: &Context, ui: &mut Ui, catalog: &Catalog, collection: Collection) {
        let chosen = || Chosen::Known(collection);
        let is_layer = collection.kind == Kind::Layer;
        let is_default = is_layer && collection.number == DEFAULT_LAYER;
        menu::scrolled(ui, |ui| {
            if !is_default && menu::button(ui, "Rename").clicked() {
                self.renaming = Some((collection, true));
            }
            let mut item = |label, action: DarkRadiantAction| {
                if menu::button(ui, label).clicked() {
                    cx.queue(action);
                }
            };
            if is_layer {
                item("Put new things here", DarkRadiantAction::MakeActive(chosen()));
                item("Move the selection here", DarkRadiantAction::MoveSelection(chosen()));
            }
            item("Add the selection", DarkRadiantAction::AddSelection(chosen()));
            item("Take the selection out", DarkRadiantAction::TakeSelection(chosen()));
            if is_layer && catalog.layers[&collection.number].parent.is_some() {
                item("Move to the top", DarkRadiantAction::Nest { layer: chosen(), parent: None });
            }
            if !is_default {
                item("Remove, keeping its contents", DarkRadiantAction::Remove(chosen()));
            }
        });
    }
}

fn heading(kind: Kind) -> &'static str {
    match kind {
        Kind::Layer => "DarkRadiant layers",
        Kind::Group => "Selection groups",
        Kind::Set => "Selection sets",
    }
}

fn is_of_layers(item: Item) -> bool {
    matches!(
        item,
        Item::Heading(Kind::Layer) | Item::Collection(Collection { kind: Kind::Layer, .. })
    )
}

fn list_row_of(catalog: &Catalog, row: Row) -> ListRow {
    let Row { item, depth, is_unfolded, size } = row;
    let mut shown = ListRow { depth, is_unfolded, size, ..ListRow::default() };
    match item {
        Item::Heading(kind) => {
            shown.name = heading(kind).into();
            shown.button = Some(RowButton::Add(match kind {
                Kind::Layer => "New DarkRadiant layer".into(),
                _ => format!("New {} of the selection", kind.name()),
            }));
        }
        Item::Collection(collection @ Collection { kind, number }) => {
            shown.name = collection.name(catalog).unwrap_or_default();
            shown.icon = Some(match kind {
                Kind::Layer => ICON_LAYERS,
                Kind::Group => ICON_FOLDER,
                Kind::Set => ICON_BOOKMARK,
            });
            if kind == Kind::Layer {
                shown.is_current = number == catalog.active_layer;
                shown.button =
                    Some(RowButton::Eye { is_hidden: catalog.layers[&number].is_hidden });
            }
        }
    }
    shown
}
