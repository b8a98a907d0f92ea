//! The menu of a right click in a view, and the class lists that the Entity menu shares with it.

use std::collections::BTreeMap;

use egui::{Id, Popup, PopupCloseBehavior, PopupKind, SetOpenCommand, Ui};
use jamb_assets::definitions::{ClassKind, EntityClass};
use jamb_document::{ObjectId, edit, hierarchy};
use jamb_tools::command::quote;
use jamb_tools::features::layers;

use super::{Feature, shelf};
use crate::App;
use crate::shell::menus;

pub const FEATURE: Feature = Feature {
    submenus: &[
        ("place", |app, ui| classes(app, ui, ClassKind::Point)),
        ("make", |app, ui| classes(app, ui, ClassKind::Brush)),
    ],
    frame_done: context_menu,
    ..Feature::NONE
};

/// A list that is longer is split by the word before each name's first underscore.
const MAX_UNGROUPED: usize = 24;

/// Command names. A line is drawn between groups.
const ITEMS: &[&[&str]] = &[
    &["place", "place player start", "make", "make worldspawn", "link"],
    &["tool door", "tool hinge", "swing"],
    &["select siblings", "duplicate", "delete"],
    &["hide", "isolate", "lock", "layer move"],
];

/// What was under the pointer when the menu opened.
#[derive(Clone, Copy, Default)]
struct Clicked(Option<ObjectId>);

fn context_menu(app: &mut App) {
    let opening = app.editor.take_context_menu_request().then_some(SetOpenCommand::Bool(true));
    if opening.is_some() {
        let hit = app.editor.hit(&app.editor.pointer());
        *app.state_mut() = Clicked(hit.map(|hit| hit.object));
    }
    let (id, anchor) = (Id::unique("context menu"), egui::PopupAnchor::PointerFixed);
    // The click that opens it must not also close it.
    let closing = if opening.is_some() {
        PopupCloseBehavior::IgnoreClicks
    } else {
        PopupCloseBehavior::CloseOnClick
    };
    let popup = Popup::new(id, app.ctx.clone(), anchor, egui::LayerId::background())
        .kind(PopupKind::Menu)
        .layout(egui::Layout::top_down_justified(egui::Align::Min))
        .style(egui::containers::menu::menu_style)
        .close_behavior(closing)
        .accessible_name("View menu")
        .open_memory(opening);
    popup.show(|ui| {
        menus::scrolled(ui, |ui| {
            moves_into_what_was_clicked(app, ui);
            menus::command_groups(app, ui, ITEMS);
            menus::submenu(ui, "Group", |ui| menus::contents(app, ui, "Edit/Group"));
        });
    });
}

/// Offers to move the selection into the brush entity or the group under the pointer.
fn moves_into_what_was_clicked(app: &mut App, ui: &mut Ui) {
    let (editor, Clicked(clicked)) = (&app.editor, *app.state().unwrap_or(&Clicked(None)));
    let document = editor.document().clone();
    let is_other = |&id: &ObjectId| document.contains(id) && !editor.selection().contains(id);
    let Some(clicked) = clicked.filter(is_other).filter(|_| editor.selection().first().is_some())
    else {
        return;
    };
    let owner = document.owner(clicked).filter(|&id| {
        !hierarchy::is_container(&document, id)
            && !document.is_point_entity(id)
            && editor.selection().primitives().next().is_some()
    });
    let group = editor.closed_group_of(clicked);
    let mut outcome = Ok(());
    if let Some(id) = owner
        && menus::button(ui, &format!("Move the brushes into this {}", document[id].class()))
            .clicked()
    {
        outcome = app.editor.edit("Move into entity", |edit| edit::move_into_entity(edit, id));
    }
    if let Some(id) = group
        && menus::button(ui, &format!("Add to the group {}", hierarchy::name(&document, id)))
            .clicked()
    {
        outcome = layers::move_selection(&mut app.editor, id);
    }
    app.editor.report(outcome);
    if owner.or(group).is_some() {
        ui.separator();
    }
}

fn classes(app: &mut App, ui: &mut Ui, kind: ClassKind) {
    let game = app.editor.game().clone();
    let offered: Vec<_> = shelf::entities::offered(&game).filter(|it| it.kind == kind).collect();
    if offered.len() <= MAX_UNGROUPED {
        return offered.into_iter().for_each(|class| class_item(app, ui, class));
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for class in offered {
        groups
            .entry(class.name.split(['_', ':']).next().unwrap_or_default())
            .or_default()
            .push(class);
    }
    for (prefix, classes) in groups {
        match classes[..] {
            [class] => class_item(app, ui, class),
            _ => {
                let list = |ui: &mut Ui| classes.iter().for_each(|it| class_item(app, ui, it));
                ui.menu_button(prefix, |ui| menus::scrolled(ui, list));
            }
        }
    }
}

fn class_item(app: &mut App, ui: &mut Ui, class: &EntityClass) {
    let mut item = ui.button(&class.name);
    if let Some(summary) = class.help.split("\n\n").next().filter(|text| !text.is_empty()) {
        item = item.on_hover_text(summary);
    }
    if item.clicked() {
        let verb = if class.kind == ClassKind::Point { "place" } else { "make" };
        app.run(format!("{verb} {}", quote(&class.name)));
    }
}
