//! One row of the outliner: its name, its switches, and what a click or a drag on it does.

use egui::{
    Align, Color32, Layout, Response, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use jamb_document::hierarchy::{self, Switch};
use jamb_document::{Document, ObjectId, Shape, edit, format_number, links};
use jamb_tools::action::{
    CameraAction, HideAction, Layer, LayerAction, OutlineAction, SelectAction,
};
use jamb_tools::features::organise::outline::{Node, Row};

use super::menu;
use super::tree::{Tree, as_layer};
use crate::context::Context;
use crate::theme::{self, RADIUS, ROW_HEIGHT};
use crate::widgets;

pub const INDENT: f32 = 12.0;

/// The payload of a drag from the outliner, which carries whatever is selected.
pub struct TheSelection;

struct RowStyle {
    icon: MaterialIcon,
    colour: Color32,
    name: String,
    detail: String,
}

fn style(cx: &Context, document: &Document, row: Row) -> RowStyle {
    let theme = cx.theme;
    let style =
        |icon, colour, name: &str, detail| RowStyle { icon, colour, name: name.into(), detail };
    let id = match row.node {
        Node::Loose(_) => {
            return style(ICON_WIDGETS, theme.weak_text, "Brushes", row.children.to_string());
        }
        Node::Object(ObjectId::Entity(id)) => id,
        Node::Object(ObjectId::Primitive(id)) => {
            let shape = document[id].shape();
            let material = shape.materials().last().unwrap_or_default();
            let size = shape.bounds().map_or_else(String::new, |bounds| {
                bounds.size().round().to_array().map(format_number).join("×")
            });
            let name = material.rsplit('/').next().unwrap_or_default();
            return match shape {
                Shape::Brush(_) => style(ICON_SQUARE, theme.weak_text, name, size),
                Shape::Patch(_) => style(ICON_GESTURE, theme.weak_text, name, size),
                Shape::Broken(it) => style(
                    ICON_ERROR,
                    theme.error,
                    "Damaged",
                    format!("line {}", it.diagnostic.line),
                ),
            };
        }
    };
    let entity = &document[id];
    let group_colour = theme::colour(theme.palette.locked);
    if hierarchy::is_layer(document, id) {
        let colour = if id == cx.editor().current_layer() { theme.accent } else { theme.weak_text };
        style(ICON_LAYERS, colour, hierarchy::name(document, id), String::new())
    } else if hierarchy::is_group(document, id) {
        let is_open = cx.editor().visibility().open_group == Some(id);
        let detail = if edit::is_linked(document, id) { "linked" } else { "" };
        let icon = if is_open { ICON_FOLDER_OPEN } else { ICON_FOLDER };
        style(icon, group_colour, hierarchy::name(document, id), detail.into())
    } else {
        let icon = match document.is_point_entity(id) {
            true if entity.is_light() => ICON_LIGHTBULB,
            true => ICON_LOCATION_ON,
            false => ICON_DEPLOYED_CODE,
        };
        let class = entity.class();
        let colour = cx.class_colour(entity.class());
        match links::name(cx.map.game(), entity) {
            Some(name) => style(icon, colour, name, class.into()),
            None => style(icon, colour, class, String::new()),
        }
    }
}

pub fn show(tree: &mut Tree, cx: &Context, ui: &mut Ui, document: &Document, row: Row) {
    let theme = cx.theme;
    let node = row.node;
    let style = style(cx, document, row);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.interact(rect, ui.scope_id().with(node), Sense::CLICK | Sense::DRAG);
    let layer = as_layer(document, node);
    let is_selected = match node {
        Node::Object(id) if cx.editor().selection().contains(id) => layer.is_none(),
        _ => layer.is_none() && !row.is_unfolded && tree.holders.contains(&node),
    };
    response.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, is_selected, &style.name));
    let container = node.container(document);
    let takes_drops = node == Node::Object(container.into());
    let is_drop_target = takes_drops && response.dnd_hover_payload::<TheSelection>().is_some();
    if is_selected || is_drop_target {
        ui.painter().rect_filled(rect, RADIUS, ui.visuals().selection.bg_fill);
    } else if response.contains_pointer() {
        ui.painter().rect_filled(rect, RADIUS, theme.raised);
    }

    let layout = Layout::right_to_left(Align::Center);
    let mut line = ui.new_child(UiBuilder::new().id_salt(node).max_rect(rect).layout(layout));
    line.spacing_mut().item_spacing.x = 0.0;
    let is_dimmed = switches(tree, cx, &mut line, document, node, &style.name);
    line.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.shrink_clip_rect(ui.max_rect());
        ui.add_space(row.depth as f32 * INDENT);
        let (icon, verb) = match row.is_unfolded {
            true => (ICON_KEYBOARD_ARROW_DOWN, "Fold"),
            false => (ICON_CHEVRON_RIGHT, "Unfold"),
        };
        if row.children == 0 {
            ui.add_space(ROW_HEIGHT);
        } else if switch(ui, icon, theme.weak_text, &format!("{verb} {}", style.name)).clicked() {
            tree.outline.toggle(node);
            ui.ctx().request_repaint();
        }
        ui.spacing_mut().item_spacing.x = 5.0;
        ui.multiply_opacity(if is_dimmed { 0.45 } else { 1.0 });
        ui.label(style.icon.rich_text().color(style.colour));
        if tree.renaming.is_some_and(|(renamed, _)| renamed == node) {
            if let Some(name) = name_field(ui, &mut tree.renaming, &style.name) {
                cx.commit(LayerAction::Rename { layer: Layer::Id(container), name });
            }
            return;
        }
        let name = RichText::new(&style.name);
        let is_current = layer == Some(cx.editor().current_layer());
        let name = if is_current { name.color(theme.accent) } else { name };
        ui.add(egui::Label::new(name).truncate().show_tooltip_when_elided(false));
        if !style.detail.is_empty() && ui.available_width() > ROW_HEIGHT {
            let detail = egui::Label::new(RichText::new(&style.detail).small().weak());
            ui.add(detail.truncate().show_tooltip_when_elided(false));
        }
    });

    if takes_drops && response.dnd_release_payload::<TheSelection>().is_some() {
        cx.queue(LayerAction::MoveSelection(Layer::Id(container)));
    } else {
        respond(tree, cx, document, node, &response);
    }
    response.context_menu(|ui| menu::show(tree, cx, ui, document, node));
}

pub fn switch(ui: &mut Ui, icon: MaterialIcon, colour: Color32, name: &str) -> Response {
    let button = egui::Button::new(icon.rich_text().color(colour)).frame(false);
    ui.add_sized([ROW_HEIGHT, ROW_HEIGHT], button).accessible_name(name).on_hover_text(name)
}

/// A layer always shows them; another row only under the pointer, or while they are on.
/// Returns whether the node is out of sight.
fn switches(
    tree: &mut Tree,
    cx: &Context,
    ui: &mut Ui,
    document: &Document,
    node: Node,
    name: &str,
) -> bool {
    let theme = cx.theme;
    let layer = as_layer(document, node);
    let [is_hidden, is_locked] = match layer {
        Some(id) => [Switch::Hidden, Switch::Locked].map(|it| it.is_on(&document[id])),
        None => *tree.out_of_reach.1.entry(node).or_insert_with(|| {
            let visibility = cx.editor().visibility();
            let contents = node.contents(document);
            [&visibility.hidden, &visibility.locked]
                .map(|set| !contents.is_empty() && contents.iter().all(|id| set.contains(id)))
        }),
    };
    let is_omitted = layer.is_some_and(|id| Switch::Omitted.is_on(&document[id]));
    let is_under_pointer = ui.rect_contains_pointer(ui.max_rect());
    let off_colour = theme.weak_text.gamma_multiply(if is_under_pointer { 1.0 } else { 0.4 });
    for (kind, is_on, [off, on]) in [
        (Switch::Hidden, is_hidden, [(ICON_VISIBILITY, "Hide"), (ICON_VISIBILITY_OFF, "Show")]),
        (Switch::Locked, is_locked, [(ICON_LOCK_OPEN, "Lock"), (ICON_LOCK, "Unlock")]),
        (
            Switch::Omitted,
            is_omitted,
            [(ICON_DOWNLOAD, "Omit"), (ICON_FILE_DOWNLOAD_OFF, "Export")],
        ),
    ] {
        let is_offered = match kind {
            Switch::Omitted => layer.is_some(),
            _ => layer.is_some() || is_under_pointer || is_hidden || is_locked,
        };
        let ((icon, verb), colour) = if is_on { (on, theme.accent) } else { (off, off_colour) };
        let tail = if kind == Switch::Omitted && !is_on { " from export" } else { "" };
        if !is_offered || !switch(ui, icon, colour, &format!("{verb} {name}{tail}")).clicked() {
            continue;
        }
        let objects = || node.contents(document);
        match (layer, kind) {
            (Some(id), _) => cx.queue(LayerAction::Toggle(Layer::Id(id), kind)),
            (None, Switch::Hidden) => {
                cx.queue(HideAction::SetHidden { objects: objects(), is_hidden: !is_on })
            }
            (None, _) => cx.queue(HideAction::SetLocked { objects: objects(), is_locked: !is_on }),
        }
    }
    let own_layer = hierarchy::layer_of(document, node.container(document).into());
    is_hidden || Switch::Hidden.is_on(&document[own_layer])
}

/// Returns what was typed. `renaming` says whether the field has yet to be focused, and ends with it.
pub fn name_field<T>(ui: &mut Ui, renaming: &mut Option<(T, bool)>, name: &str) -> Option<String> {
    const FIELD: &str = "New name";
    let field_id = widgets::field_id(ui, FIELD);
    let typed = widgets::text_field(ui, FIELD, name, "", ui.available_width());
    match renaming {
        Some((_, is_new @ true)) => {
            *is_new = false;
            ui.ctx().read_response(field_id).inspect(|it| widgets::focus_and_select(it, name));
        }
        _ if ui.memory(|memory| memory.has_focus(field_id)) => {}
        renaming => *renaming = None,
    }
    typed
}

fn respond(tree: &mut Tree, cx: &Context, document: &Document, node: Node, response: &Response) {
    let editor = cx.editor();
    let held = response.ctx.input(|input| input.modifiers);
    if let Some(layer) = as_layer(document, node) {
        if response.double_clicked() && layer != document.world() {
            tree.renaming = Some((node, true));
        } else if response.clicked() {
            cx.queue(LayerAction::MakeCurrent(Layer::Id(layer)));
        }
        return;
    }
    let is_selected = || node.contents(document).iter().all(|&id| editor.selection().contains(id));
    if response.double_clicked() {
        cx.queue(CameraAction::Frame);
    } else if response.clicked() && held.command && is_selected() {
        let mut selection = editor.selection().clone();
        for id in node.contents(document) {
            selection.remove(id);
        }
        cx.queue(SelectAction::Set(selection));
    } else if response.clicked() && held.shift {
        let rows = tree.outline.rows();
        let ends = [tree.anchor.unwrap_or(node), node];
        let [from, to] = ends.map(|end| rows.iter().position(|row| row.node == end).unwrap_or(0));
        let range = rows[from.min(to)..=from.max(to)].iter().map(|row| row.node);
        let nodes: Vec<_> = range.filter(|&it| as_layer(document, it).is_none()).collect();
        cx.queue(OutlineAction::Select { nodes, extends: held.command });
    } else if response.clicked()
        || ((response.secondary_clicked() || response.drag_started()) && !is_selected())
    {
        tree.anchor = Some(node);
        cx.queue(OutlineAction::Select { nodes: vec![node], extends: held.command });
    }
    response.dnd_set_drag_payload(TheSelection);
}
