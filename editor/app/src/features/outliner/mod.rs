//! The outliner: the map's layers, groups, entities and brushes as a tree with a search.

mod menu;
mod row;
mod status;

use std::collections::{BTreeMap, BTreeSet};

use egui::Ui;
use egui_material_icons::icons::{ICON_CREATE_NEW_FOLDER, ICON_FILTER_ALT, ICON_LIBRARY_ADD};
use jamb_document::{ObjectId, Selection, State, hierarchy};
use jamb_tools::Editor;
use jamb_tools::outline::{self, Node, Outline};

use super::{Feature, Panel, Place, panel_command};
use crate::shell::menus;
use crate::theme::ROW_HEIGHT;
use crate::{App, Command, widgets};

const TITLE: &str = "Outliner";

pub const FEATURE: Feature = Feature {
    commands: &[
        Command::new("find", "Find", |app, _| {
            app.dock.show(TITLE);
            app.state_mut::<Outliner>().wants_focus = true;
            Ok(())
        })
        .help("Searches the outliner by class, key, value or material.")
        .menu("Select")
        .keys(&["Slash"]),
        panel_command!("panel outliner", TITLE).keys(&["Ctrl+1"]),
    ],
    panels: &[Panel { title: TITLE, place: Place::Left, is_open_at_first: false, ui: panel }],
    submenus: &[("layer move", menu::destinations)],
    status: status::show,
    map_opened: |app| {
        *app.state_mut() = Outliner::default();
        if hierarchy::layers(app.editor.document()).len() > 1 {
            app.dock.show(TITLE);
        }
    },
    ..Feature::NONE
};

const SEARCH_HELP: &str = "Every word must be in a class, key, value or material.\n\
    Narrow one with class:  key:  value:  material:  or KEY=\n\
    Enter selects all that is found.";

#[derive(Default)]
struct Outliner {
    outline: Outline,
    search: String,
    wants_focus: bool,
    /// The selection that `holders` was worked out for.
    selection: Selection,
    /// The nodes that have something selected in them.
    holders: BTreeSet<Node>,
    /// Whether all of a node is hidden, and locked, at one visibility revision.
    out_of_reach: (u64, BTreeMap<Node, [bool; 2]>),
    /// Where a range that is chosen with Shift starts.
    anchor: Option<Node>,
    /// The layer or group whose name is being typed, and whether its field has yet to be focused.
    renaming: Option<(Node, bool)>,
    /// The part of the list that was on screen in the last frame, in rows.
    in_view: std::ops::Range<usize>,
}

impl Outliner {
    /// Returns the row to scroll to, for a selection that was made elsewhere.
    fn follow(&mut self, editor: &Editor) -> Option<usize> {
        // Not a drag's draft, which changes at every step.
        let State { document, selection } = editor.history().current();
        self.outline.search(&self.search);
        let is_remade = self.outline.follow(document);
        if is_remade || self.out_of_reach.0 != editor.visibility_revision() {
            self.out_of_reach = (editor.visibility_revision(), BTreeMap::new());
        }
        let is_new = std::mem::replace(&mut self.selection, selection.clone()) != *selection;
        if is_new || is_remade {
            self.holders = outline::holders(document, selection);
        }
        let first = selection.first().filter(|_| is_new && self.search.trim().is_empty())?;
        let node = match (editor.closed_group_of(first), first) {
            (Some(group), _) => Node::Object(group.into()),
            (None, ObjectId::Entity(_)) => Node::Object(first),
            (None, ObjectId::Primitive(_)) => Node::above(document, first)?,
        };
        let rows = self.outline.rows().get(self.in_view.clone()).unwrap_or_default();
        if rows.iter().any(|row| row.node == Node::Object(first)) {
            return None;
        }
        self.outline.reveal(document, node).filter(|row| !self.in_view.contains(row))
    }
}

fn panel(app: &mut App, ui: &mut Ui) {
    app.with_state(|outliner: &mut Outliner, app| {
        let field = widgets::bar_with_search(ui, &mut outliner.search, "Find", |ui| {
            let filters = widgets::icon_button(ui, ICON_FILTER_ALT, "Filters");
            let closing = egui::PopupCloseBehavior::CloseOnClickOutside;
            egui::Popup::menu(&filters).close_behavior(closing).show(|ui| {
                menus::contents(app, ui, "View/Filters");
            });
            widgets::command_button(app, ui, "group", ICON_CREATE_NEW_FOLDER, 15.0);
            widgets::command_button(app, ui, "layer new", ICON_LIBRARY_ADD, 15.0);
        });
        if std::mem::take(&mut outliner.wants_focus) {
            widgets::focus_and_select(&field, &outliner.search);
        }
        let is_entered = field.lost_focus() && ui.input(|it| it.key_pressed(egui::Key::Enter));
        field.on_hover_text(SEARCH_HELP);
        let scroll_to = outliner.follow(&app.editor);
        if !outliner.search.trim().is_empty() {
            matches(app, ui, outliner.outline.matches(), is_entered);
        }

        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = egui::ScrollArea::vertical().auto_shrink(false);
        if let Some(row) = scroll_to {
            let middle = row as f32 * ROW_HEIGHT - ui.available_height() / 2.0;
            area = area.vertical_scroll_offset(middle.max(0.0));
        }
        let State { document, .. } = app.editor.history().current().clone();
        area.show_rows(ui, ROW_HEIGHT, outliner.outline.rows().len(), |ui, visible| {
            outliner.in_view = visible.clone();
            for index in visible {
                let row = outliner.outline.rows()[index];
                row::show(outliner, app, ui, &document, row);
            }
        });
    });
}

fn matches(app: &mut App, ui: &mut Ui, found: &[ObjectId], is_entered: bool) {
    ui.horizontal(|ui| {
        ui.weak(format!("{} found", found.len()));
        if !found.is_empty() && (ui.small_button("Select them").clicked() || is_entered) {
            let nodes: Vec<_> = found.iter().map(|&id| Node::Object(id)).collect();
            let outcome = outline::select(&mut app.editor, &nodes, false);
            app.editor.report(outcome);
        }
    });
}
