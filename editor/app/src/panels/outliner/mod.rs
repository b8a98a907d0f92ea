//! The outliner: the map's layers, groups, entities and brushes as a tree with a search.

mod darkradiant;
mod list_row;
mod menu;
mod netradiant;
mod row;
mod status;
mod tree;

use egui::Ui;
use egui_material_icons::icons::{ICON_CREATE_NEW_FOLDER, ICON_LIBRARY_ADD};
use jamb_document::ObjectId;
use jamb_tools::action::OutlineAction;
use jamb_tools::features::organise::outline::Node;

use self::darkradiant::DarkRadiantList;
use self::netradiant::NetRadiantList;
pub use self::status::show as status;
use self::tree::Tree;
use crate::context::Context;
use crate::theme::ROW_HEIGHT;
use crate::{controls, widgets};

const SEARCH_HELP: &str = "Every word must be in a class, key, value or material.\n\
    Narrow one with class:  key:  value:  material:  or KEY=\n\
    Enter selects all that is found.";

#[derive(Default)]
pub struct Outliner {
    tree: Tree,
    darkradiant: DarkRadiantList,
    netradiant: NetRadiantList,
    wants_focus: bool,
}

impl Outliner {
    pub fn focus_search(&mut self) {
        self.wants_focus = true;
    }

    pub fn show(&mut self, cx: &Context, ui: &mut Ui) {
        let tree = &mut self.tree;

        let field = widgets::bar_with_search(ui, &mut tree.search, "Find", |ui| {
            controls::command_button(cx, ui, "group", ICON_CREATE_NEW_FOLDER, 15.0);
            controls::command_button(cx, ui, "layer new", ICON_LIBRARY_ADD, 15.0);
        });
        if std::mem::take(&mut self.wants_focus) {
            widgets::focus_and_select(&field, &tree.search);
        }
        let is_entered = field.lost_focus() && ui.input(|it| it.key_pressed(egui::Key::Enter));
        field.on_hover_text(SEARCH_HELP);
        let scroll_to = tree.follow(cx.editor());
        if !tree.search.trim().is_empty() {
            matches(cx, ui, tree.outline.matches(), is_entered);
        }

        ui.spacing_mut().item_spacing.y = 0.0;
        if tree.search.trim().is_empty() {
            self.darkradiant.show(cx, ui);
            self.netradiant.show(cx, ui);
        }
        let mut area = egui::ScrollArea::vertical().auto_shrink(false);
        if let Some(row) = scroll_to {
            let middle = row as f32 * ROW_HEIGHT - ui.available_height() / 2.0;
            area = area.vertical_scroll_offset(middle.max(0.0));
        }
        let document = &cx.editor().history().current().document;
        area.show_rows(ui, ROW_HEIGHT, tree.outline.rows().len(), |ui, visible| {
            tree.in_view = visible.clone();
            for index in visible {
                let row = tree.outline.rows()[index];
                row::show(tree, cx, ui, document, row);
            }
        });
    }
}

fn matches(cx: &Context, ui: &mut Ui, found: &[ObjectId], is_entered: bool) {
    ui.horizontal(|ui| {
        ui.weak(format!("{} found", found.len()));
        if !found.is_empty() && (ui.small_button("Select them").clicked() || is_entered) {
            let nodes: Vec<_> = found.iter().map(|&id| Node::Object(id)).collect();
            cx.queue(OutlineAction::Select { nodes, extends: false });
        }
    });
}
