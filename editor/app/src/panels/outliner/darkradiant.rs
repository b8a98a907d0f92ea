//! The part of the outliner that lists DarkRadiant's layers, selection groups and selection sets.

use std::collections::BTreeSet;

use egui::{Align, Layout, Response, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use egui_material_icons::icons::*;
use jamb_document::darkradiant::{self, Catalog, Collection, DEFAULT_LAYER, Kind};
use jamb_document::{Document, Selection, State};
use jamb_tools::action::{CameraAction, Chosen, DarkRadiantAction};
use jamb_tools::features::organise::collection_outline::{CollectionOutline, Item, Row};

use super::row::{INDENT, TheSelection, name_field, switch};
use crate::context::Context;
use crate::theme::{RADIUS, ROW_HEIGHT};
use crate::widgets::menu;

/// The share of the panel that it may take from the tree below.
const MOST_OF_PANEL: f32 = 0.5;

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
        let height = ui.available_height() * MOST_OF_PANEL;
        let area = egui::ScrollArea::vertical().id_salt("DarkRadiant").max_height(height);
        let count = self.outline.rows().len();
        area.auto_shrink([false, true]).show_rows(ui, ROW_HEIGHT, count, |ui, visible| {
            for index in visible {
                self.row(cx, ui, catalog, self.outline.rows()[index]);
            }
        });
        ui.separator();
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
        let (name, collection) = match row.item {
            Item::Heading(kind) => (heading(kind).to_owned(), None),
            Item::Collection(it) => (it.name(catalog).unwrap_or_default(), Some(it)),
        };
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        let response = ui.interact(rect, ui.scope_id().with(row.item), Sense::CLICK | Sense::DRAG);
        let holds_selection = collection.is_some_and(|it| self.holders.contains(&it));
        response.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, holds_selection, &name));
        let takes_selection =
            collection.is_some() && response.dnd_hover_payload::<TheSelection>().is_some();
        let takes_layer =
            is_of_layers(row.item) && response.dnd_hover_payload::<DraggedLayer>().is_some();
        if holds_selection || takes_selection || takes_layer {
            ui.painter().rect_filled(rect, RADIUS, ui.visuals().selection.bg_fill);
        } else if response.contains_pointer() {
            ui.painter().rect_filled(rect, RADIUS, cx.theme.raised);
        }

        let layout = Layout::right_to_left(Align::Center);
        let mut line =
            ui.new_child(UiBuilder::new().id_salt(row.item).max_rect(rect).layout(layout));
        line.spacing_mut().item_spacing.x = 0.0;
        button(cx, &mut line, catalog, row.item, &name);
        line.with_layout(Layout::left_to_right(Align::Center), |ui| {
            self.label(cx, ui, catalog, row, &name);
        });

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

    fn label(&mut self, cx: &Context, ui: &mut Ui, catalog: &Catalog, row: Row, name: &str) {
        let theme = cx.theme;
        ui.shrink_clip_rect(ui.max_rect());
        ui.add_space(row.depth as f32 * INDENT);
        let fold = row.is_unfolded.map(|is_unfolded| match is_unfolded {
            true => (ICON_KEYBOARD_ARROW_DOWN, format!("Fold {name}")),
            false => (ICON_CHEVRON_RIGHT, format!("Unfold {name}")),
        });
        match fold {
            Some((icon, help)) => {
                if switch(ui, icon, theme.weak_text, &help).clicked() {
                    self.outline.toggle(row.item);
                    ui.ctx().request_repaint();
                }
            }
            None => ui.add_space(ROW_HEIGHT),
        }
        ui.spacing_mut().item_spacing.x = 5.0;
        let mut text = RichText::new(name);
        if let Item::Collection(collection @ Collection { kind, number }) = row.item {
            let is_active = kind == Kind::Layer && number == catalog.active_layer;
            let is_hidden = kind == Kind::Layer && catalog.layers[&number].is_hidden;
            let icon = match kind {
                Kind::Layer => ICON_LAYERS,
                Kind::Group => ICON_FOLDER,
                Kind::Set => ICON_BOOKMARK,
            };
            ui.multiply_opacity(if is_hidden { 0.45 } else { 1.0 });
            ui.label(icon.rich_text().color(if is_active {
                theme.accent
            } else {
                theme.weak_text
            }));
            if self.renaming.is_some_and(|(renamed, _)| renamed == collection) {
                if let Some(name) = name_field(ui, &mut self.renaming, name) {
                    cx.commit(DarkRadiantAction::Rename {
                        chosen: Chosen::Known(collection),
                        name,
                    });
                }
                return;
            }
            if is_active {
                text = text.color(theme.accent);
            }
        }
        ui.add(egui::Label::new(text).truncate().show_tooltip_when_elided(false));
        ui.label(RichText::new(row.size.to_string()).small().weak());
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

/// A heading's adds one of its kind, and a layer's hides it.
fn button(cx: &Context, ui: &mut Ui, catalog: &Catalog, item: Item, name: &str) {
    let theme = cx.theme;
    let (icon, colour, help, action) = match item {
        Item::Heading(kind) => {
            let help = match kind {
                Kind::Layer => "New DarkRadiant layer".into(),
                _ => format!("New {} of the selection", kind.name()),
            };
            (ICON_ADD, theme.weak_text, help, DarkRadiantAction::New { kind, name: None })
        }
        Item::Collection(layer @ Collection { kind: Kind::Layer, number }) => {
            let action = DarkRadiantAction::ToggleHidden(Chosen::Known(layer));
            match catalog.layers[&number].is_hidden {
                true => (ICON_VISIBILITY_OFF, theme.accent, format!("Show {name}"), action),
                false => (ICON_VISIBILITY, theme.weak_text, format!("Hide {name}"), action),
            }
        }
        Item::Collection(_) => return,
    };
    if switch(ui, icon, colour, &help).clicked() {
        cx.queue(action);
    }
}
