//! One row of the outliner: its name, its switches, and what a click or a drag on it does.

use egui::{
    Align, Color32, Layout, Response, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use jamb_document::hierarchy::{self, Switch};
use jamb_document::{Document, EntityId, ObjectId, Shape, edit, format_number, links};
use jamb_tools::Outcome;
use jamb_tools::features::{hiding, layers};
use jamb_tools::outline::{self, Node, Row};

use super::{Outliner, menu};
use crate::features::shelf::class_colour;
use crate::theme::{self, RADIUS, ROW_HEIGHT};
use crate::{App, widgets};

const INDENT: f32 = 12.0;

/// The payload of a drag from the outliner, which carries whatever is selected.
struct TheSelection;

struct Look {
    icon: MaterialIcon,
    colour: Color32,
    name: String,
    detail: String,
}

fn look(app: &App, document: &Document, row: Row) -> Look {
    let theme = app.theme();
    let look = |icon, colour, name: &str, detail| Look { icon, colour, name: name.into(), detail };
    let id = match row.node {
        Node::Loose(_) => {
            return look(ICON_WIDGETS, theme.weak_text, "Brushes", row.children.to_string());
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
                Shape::Brush(_) => look(ICON_SQUARE, theme.weak_text, name, size),
                Shape::Patch(_) => look(ICON_GESTURE, theme.weak_text, name, size),
                Shape::Broken(it) => {
                    look(ICON_ERROR, theme.error, "Damaged", format!("line {}", it.diagnostic.line))
                }
            };
        }
    };
    let (entity, group_colour) = (&document[id], theme::colour(theme.palette.locked));
    if hierarchy::is_layer(document, id) {
        let colour = if id == app.editor.current_layer() { theme.accent } else { theme.weak_text };
        look(ICON_LAYERS, colour, hierarchy::name(document, id), String::new())
    } else if hierarchy::is_group(document, id) {
        let is_open = app.editor.visibility().open_group == Some(id);
        let detail = if edit::is_linked(document, id) { "linked" } else { "" };
        let icon = if is_open { ICON_FOLDER_OPEN } else { ICON_FOLDER };
        look(icon, group_colour, hierarchy::name(document, id), detail.into())
    } else {
        let icon = match document.is_point_entity(id) {
            true if entity.is_light() => ICON_LIGHTBULB,
            true => ICON_LOCATION_ON,
            false => ICON_DEPLOYED_CODE,
        };
        let (class, colour) = (entity.class(), class_colour(app, entity.class()));
        match links::name(app.editor.game(), entity) {
            Some(name) => look(icon, colour, name, class.into()),
            None => look(icon, colour, class, String::new()),
        }
    }
}

/// The layer that a node is, if it is one.
pub fn as_layer(document: &Document, node: Node) -> Option<EntityId> {
    let Node::Object(ObjectId::Entity(id)) = node else { return None };
    hierarchy::is_layer(document, id).then_some(id)
}

pub fn show(outliner: &mut Outliner, app: &mut App, ui: &mut Ui, document: &Document, row: Row) {
    let (theme, node, look) = (app.theme(), row.node, look(app, document, row));
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.interact(rect, ui.scope_id().with(node), Sense::CLICK | Sense::DRAG);
    let layer = as_layer(document, node);
    let is_selected = match node {
        Node::Object(id) if app.editor.selection().contains(id) => layer.is_none(),
        _ => layer.is_none() && !row.is_unfolded && outliner.holders.contains(&node),
    };
    response.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, is_selected, &look.name));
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
    let is_dimmed = switches(outliner, app, &mut line, document, node, &look.name);
    line.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.shrink_clip_rect(ui.max_rect());
        ui.add_space(row.depth as f32 * INDENT);
        let (icon, verb) = match row.is_unfolded {
            true => (ICON_KEYBOARD_ARROW_DOWN, "Fold"),
            false => (ICON_CHEVRON_RIGHT, "Unfold"),
        };
        if row.children == 0 {
            ui.add_space(ROW_HEIGHT);
        } else if switch(ui, icon, theme.weak_text, &format!("{verb} {}", look.name)).clicked() {
            outliner.outline.toggle(node);
            ui.ctx().request_repaint();
        }
        ui.spacing_mut().item_spacing.x = 5.0;
        ui.multiply_opacity(if is_dimmed { 0.45 } else { 1.0 });
        ui.label(look.icon.rich_text().color(look.colour));
        if outliner.renaming.is_some_and(|(renamed, _)| renamed == node) {
            return rename(outliner, app, ui, container, &look.name);
        }
        let name = RichText::new(&look.name);
        let is_current = layer == Some(app.editor.current_layer());
        let name = if is_current { name.color(theme.accent) } else { name };
        ui.add(egui::Label::new(name).truncate().show_tooltip_when_elided(false));
        if !look.detail.is_empty() && ui.available_width() > ROW_HEIGHT {
            let detail = egui::Label::new(RichText::new(&look.detail).small().weak());
            ui.add(detail.truncate().show_tooltip_when_elided(false));
        }
    });

    let outcome = if takes_drops && response.dnd_release_payload::<TheSelection>().is_some() {
        layers::move_selection(&mut app.editor, container)
    } else {
        respond(outliner, app, document, node, &response)
    };
    app.editor.report(outcome);
    response.context_menu(|ui| menu::show(outliner, app, ui, document, node));
}

fn switch(ui: &mut Ui, icon: MaterialIcon, colour: Color32, name: &str) -> Response {
    let button = egui::Button::new(icon.rich_text().color(colour)).frame(false);
    ui.add_sized([ROW_HEIGHT, ROW_HEIGHT], button).accessible_name(name).on_hover_text(name)
}

/// A layer always shows them; another row only under the pointer, or while they are on.
/// Returns whether the node is out of sight.
fn switches(
    outliner: &mut Outliner,
    app: &mut App,
    ui: &mut Ui,
    document: &Document,
    node: Node,
    name: &str,
) -> bool {
    let (theme, layer) = (app.theme(), as_layer(document, node));
    let [is_hidden, is_locked] = match layer {
        Some(id) => [Switch::Hidden, Switch::Locked].map(|it| it.is_on(&document[id])),
        None => *outliner.out_of_reach.1.entry(node).or_insert_with(|| {
            let (visibility, contents) = (app.editor.visibility(), node.contents(document));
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
        let editor = &mut app.editor;
        match (layer, kind) {
            (Some(id), _) => {
                let outcome = layers::toggle(editor, id, kind);
                editor.report(outcome);
            }
            (None, Switch::Hidden) => hiding::set_hidden(editor, node.contents(document), !is_on),
            (None, _) => hiding::set_locked(editor, node.contents(document), !is_on),
        }
    }
    let own_layer = hierarchy::layer_of(document, node.container(document).into());
    is_hidden || Switch::Hidden.is_on(&document[own_layer])
}

fn rename(outliner: &mut Outliner, app: &mut App, ui: &mut Ui, id: EntityId, name: &str) {
    const FIELD: &str = "New name";
    let field_id = widgets::field_id(ui, FIELD);
    if let Some(typed) = widgets::text_field(ui, FIELD, name, "", ui.available_width()) {
        let outcome = app.editor.edit("Rename", |edit| edit::rename_container(edit, id, &typed));
        app.editor.report(outcome);
    }
    match &mut outliner.renaming {
        Some((_, is_new @ true)) => {
            *is_new = false;
            ui.ctx().read_response(field_id).inspect(|it| widgets::focus_and_select(it, name));
        }
        _ if ui.memory(|memory| memory.has_focus(field_id)) => {}
        renaming => *renaming = None,
    }
}

fn respond(
    outliner: &mut Outliner,
    app: &mut App,
    document: &Document,
    node: Node,
    response: &Response,
) -> Outcome {
    let (editor, held) = (&mut app.editor, app.ctx.input(|input| input.modifiers));
    if let Some(layer) = as_layer(document, node) {
        if response.double_clicked() && layer != document.world() {
            outliner.renaming = Some((node, true));
        } else if response.clicked() {
            editor.set_current_layer(layer);
        }
        return Ok(());
    }
    let is_selected = || node.contents(document).iter().all(|&id| editor.selection().contains(id));
    if response.double_clicked() {
        app.run("frame");
    } else if response.clicked() && held.command && is_selected() {
        let mut selection = editor.selection().clone();
        node.contents(document).into_iter().for_each(|id| selection.remove(id));
        editor.select(selection);
    } else if response.clicked() && held.shift {
        let rows = outliner.outline.rows();
        let ends = [outliner.anchor.unwrap_or(node), node];
        let [from, to] = ends.map(|end| rows.iter().position(|row| row.node == end).unwrap_or(0));
        let range = rows[from.min(to)..=from.max(to)].iter().map(|row| row.node);
        let nodes: Vec<_> = range.filter(|&it| as_layer(document, it).is_none()).collect();
        outline::select(editor, &nodes, held.command)?;
    } else if response.clicked()
        || ((response.secondary_clicked() || response.drag_started()) && !is_selected())
    {
        outliner.anchor = Some(node);
        outline::select(editor, &[node], held.command)?;
    }
    response.dnd_set_drag_payload(TheSelection);
    Ok(())
}
