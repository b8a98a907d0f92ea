//! The menu of a right click in a view.

use egui::{Id, Popup, PopupCloseBehavior, PopupKind, SetOpenCommand, Ui};
use jamb_document::{ObjectId, hierarchy};
use jamb_tools::action::{EntityAction, Layer, LayerAction};

use crate::context::Context;
use crate::controls::menus;
use crate::widgets;

/// Command names. A line is drawn between groups.
const ITEMS: &[&[&str]] = &[
    &["place", "place player start", "make", "make worldspawn", "link", "key"],
    &["tool door", "tool hinge", "swing"],
    &["select siblings", "duplicate", "delete"],
    &["hide", "isolate", "lock", "layer move"],
];

#[derive(Default)]
pub struct ContextMenu {
    /// What was under the pointer when the menu opened.
    clicked: Option<ObjectId>,
}

impl ContextMenu {
    pub fn show(&mut self, cx: &mut Context, ctx: &egui::Context) {
        let workbench = &mut cx.map.workbench;
        let opening = workbench.take_context_menu_request().then_some(SetOpenCommand::Bool(true));
        if opening.is_some() {
            let pointer = workbench.editor.pointer();
            self.clicked = workbench.editor.hit(&pointer).map(|hit| hit.object);
        }
        // The click that opens it must not also close it.
        let closing = if opening.is_some() {
            PopupCloseBehavior::IgnoreClicks
        } else {
            PopupCloseBehavior::CloseOnClick
        };
        let popup = Popup::new(
            Id::unique("context menu"),
            ctx.clone(),
            egui::PopupAnchor::PointerFixed,
            egui::LayerId::background(),
        )
        .kind(PopupKind::Menu)
        .layout(egui::Layout::top_down_justified(egui::Align::Min))
        .style(egui::containers::menu::menu_style)
        .close_behavior(closing)
        .accessible_name("View menu")
        .open_memory(opening);
        popup.show(|ui| {
            widgets::menu::scrolled(ui, |ui| {
                if let Some(clicked) = self.clicked {
                    moves_into(cx, ui, clicked);
                }
                menus::command_groups(cx, ui, ITEMS);
                widgets::menu::submenu(ui, "Group", |ui| menus::contents(cx, ui, "Edit/Group"));
            });
        });
    }
}

/// Offers to move the selection into the brush entity or the group of an object.
fn moves_into(cx: &Context, ui: &mut Ui, clicked: ObjectId) {
    let document = cx.document();
    let selection = cx.editor().selection();
    if !document.contains(clicked) || selection.contains(clicked) || selection.first().is_none() {
        return;
    }
    let owner = document.owner(clicked).filter(|&id| {
        !hierarchy::is_container(document, id)
            && !document.is_point_entity(id)
            && selection.primitives().next().is_some()
    });
    let group = cx.editor().closed_group_of(clicked);
    if let Some(id) = owner {
        let label = format!("Move the brushes into this {}", document[id].class());
        if widgets::menu::button(ui, &label).clicked() {
            cx.queue(EntityAction::MoveInto(Some(id)));
        }
    }
    if let Some(id) = group {
        let label = format!("Add to the group {}", hierarchy::name(document, id));
        if widgets::menu::button(ui, &label).clicked() {
            cx.queue(LayerAction::MoveSelection(Layer::Id(id)));
        }
    }
    if owner.or(group).is_some() {
        ui.separator();
    }
}
