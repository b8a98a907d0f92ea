//! The menu of a right click in a view, and the class lists that the Entity menu shares with it.

use std::collections::BTreeMap;

use egui::{Id, Popup, PopupCloseBehavior, PopupKind, SetOpenCommand, Ui};
use jamb_assets::definitions::{ClassKind, EntityClass};
use jamb_tools::command::quote;

use super::Feature;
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
    &["place", "make", "make worldspawn"],
    &["tool hinge", "swing"],
    &["select siblings", "duplicate", "delete"],
];

fn context_menu(app: &mut App) {
    let opening = app.editor.take_context_menu_request().then_some(SetOpenCommand::Bool(true));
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
            for (index, group) in ITEMS.iter().enumerate() {
                if index > 0 {
                    ui.separator();
                }
                group.iter().for_each(|name| menus::command_item(app, ui, name));
            }
        });
    });
}

fn classes(app: &mut App, ui: &mut Ui, kind: ClassKind) {
    let game = app.editor.game().clone();
    let mut offered: Vec<_> = game.definitions.classes().iter().collect();
    offered.retain(|class| class.kind == kind && !class.is_hidden && class.name != "worldspawn");
    offered.sort_by_key(|class| &class.name);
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
