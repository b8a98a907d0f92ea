//! Each tool's options and typed numbers, in the strip above the views.

use egui::{RichText, Ui};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use glam::DVec3;
use jamb_document::edit::DoorKind;
use jamb_geometry::shapes::ShapeKind;
use jamb_geometry::{Aabb, Axis};
use jamb_tools::action::{
    DoorToolAction, MoveAction, RotateAction, ScaleAction, ShapeAction, ShapeOption, VertexAction,
};
use jamb_tools::core::{DrawnShape, HEADINGS};
use jamb_tools::{ToolKind, has_patches};

use super::patch_options;
use crate::context::Context;
use crate::map::surface_summary::SummaryCache;
use crate::theme::{self, GAP};
use crate::{controls, widgets};

/// In the order of [`ShapeKind::ALL`].
const SHAPE_ICONS: [MaterialIcon; 10] = [
    ICON_DEPLOYED_CODE,
    ICON_HOME,
    ICON_SIGNAL_CELLULAR_NULL,
    ICON_STAIRS_2,
    ICON_DATABASE,
    ICON_TRIP_ORIGIN,
    ICON_CHANGE_HISTORY,
    ICON_CIRCLE,
    ICON_LOOKS,
    ICON_ROUNDED_CORNER,
];
const FIELD_WIDTH: f32 = 56.0;

pub struct ToolOptions {
    /// The rotate tool's typed angle.
    degrees: f64,
    /// The side that typed numbers shear.
    sheared_side: Axis,
    patches: SummaryCache,
}

impl Default for ToolOptions {
    fn default() -> Self {
        Self { degrees: 45.0, sheared_side: Axis::Z, patches: SummaryCache::default() }
    }
}

impl ToolOptions {
    pub fn show(&mut self, cx: &Context, ui: &mut Ui) {
        match cx.workbench().tools.active() {
            ToolKind::Select => {
                select(cx, ui);
                patch_options::show(cx, ui, &mut self.patches);
            }
            ToolKind::Patch => patch_options::show(cx, ui, &mut self.patches),
            ToolKind::Rotate => self.rotate(cx, ui),
            ToolKind::Scale => scale(cx, ui),
            ToolKind::Shear => self.shear(cx, ui),
            ToolKind::Clip => buttons(cx, ui, &["clip apply", "clip split", "clip side"]),
            ToolKind::Hull => buttons(cx, ui, &["hull"]),
            ToolKind::Vertex | ToolKind::Edge | ToolKind::Face => vertex(cx, ui),
            ToolKind::Door => door(cx, ui),
            ToolKind::Ruler => {
                if let Some(reading) = cx.workbench().tools.ruler.reading() {
                    ui.label(reading);
                }
            }
            _ => {}
        }
    }

    fn rotate(&mut self, cx: &Context, ui: &mut Ui) {
        let Some(center) = cx.workbench().tools.rotate.center(cx.editor()) else { return };
        ui.spacing_mut().item_spacing.x /= 2.0;
        self.degrees = captioned(cx, ui, "Degrees", self.degrees).unwrap_or(self.degrees);
        caption(ui, "Turn about");
        for axis in Axis::ALL {
            let button = ui.button(axis_letter(cx, axis));
            if button.accessible_name(format!("Turn about {axis}")).clicked() {
                cx.queue(RotateAction::By { axis, degrees: self.degrees, about: None });
            }
        }
        if let Some(center) = vector(cx, ui, "Centre", center, &Axis::ALL) {
            cx.commit(RotateAction::MoveCenter(center));
        }
    }

    fn shear(&mut self, cx: &Context, ui: &mut Ui) {
        if selected_bounds(cx).is_none() {
            return;
        }
        ui.spacing_mut().item_spacing.x /= 2.0;
        let side = self.sheared_side;
        let sides = Axis::ALL.map(|axis| (format!("+{axis}"), axis));
        self.sheared_side = choice(ui, "Side", side, &sides).unwrap_or(side);
        let free: Vec<_> = Axis::ALL.into_iter().filter(|&axis| axis != side).collect();
        if let Some(offset) = vector(cx, ui, "Slide by", DVec3::ZERO, &free) {
            cx.commit(ScaleAction::Shear { side, offset });
        }
    }
}

fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(GAP / 2.0);
    ui.weak(text);
}

/// Returns a newly typed number.
fn number(cx: &Context, ui: &mut Ui, name: &str, value: f64) -> Option<f64> {
    controls::number_field(cx, ui, name, Some(widgets::to_thousandths(value)), "", FIELD_WIDTH)
}

fn captioned(cx: &Context, ui: &mut Ui, name: &str, value: f64) -> Option<f64> {
    caption(ui, name);
    number(cx, ui, name, value)
}

fn axis_letter(cx: &Context, axis: Axis) -> RichText {
    RichText::new(axis.to_string()).color(theme::colour(cx.theme.palette.axes[axis.index()]))
}

/// A field for each of these axes. Returns `value` with the one that was typed in.
fn vector(cx: &Context, ui: &mut Ui, name: &str, value: DVec3, axes: &[Axis]) -> Option<DVec3> {
    caption(ui, name);
    let mut typed = None;
    for &axis in axes {
        ui.label(axis_letter(cx, axis));
        if let Some(number) = number(cx, ui, &format!("{name} {axis}"), value[axis.index()]) {
            typed.get_or_insert(value)[axis.index()] = number;
        }
    }
    typed
}

fn buttons(cx: &Context, ui: &mut Ui, commands: &[&str]) {
    for command in commands {
        controls::command_text_button(cx, ui, command);
    }
}

/// Returns a newly chosen one of `choices`, which each have a label.
fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    chosen: T,
    choices: &[(impl AsRef<str>, T)],
) -> Option<T> {
    caption(ui, name);
    let current = choices.iter().find(|(_, it)| *it == chosen).map_or("", |it| it.0.as_ref());
    let mut clicked = None;
    let list = egui::ComboBox::from_id_salt(name).width(44.0).selected_text(current);
    let shown = list.show_ui(ui, |ui| {
        for (label, value) in choices {
            if ui.selectable_label(*value == chosen, label.as_ref()).clicked() {
                clicked = Some(*value);
            }
        }
    });
    shown.response.accessible_name(name);
    clicked
}

/// `None` when only faces are selected.
fn selected_bounds(cx: &Context) -> Option<Aabb> {
    if cx.editor().selection().objects().is_empty() { None } else { cx.editor().selection_bounds() }
}

fn select(cx: &Context, ui: &mut Ui) {
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
    // A selected patch needs the room for its own controls, and so does a shape with options.
    let has_options = cx.editor().drawn_shape().is_some_and(|it| it.kind != ShapeKind::Box);
    if !has_patches(cx.editor()) && !has_options {
        for (kind, icon) in ShapeKind::ALL.into_iter().zip(SHAPE_ICONS) {
            controls::command_button(cx, ui, &format!("shape {}", kind.name()), icon, 16.0);
        }
    }
    ui.spacing_mut().item_spacing.x = spacing / 2.0;
    ui.add_space(GAP / 2.0);
    let Some(bounds) = selected_bounds(cx) else { return next_shape(cx, ui) };
    if let Some(shape) = cx.editor().drawn_shape() {
        drawn_shape(cx, ui, shape);
    }
    let (name, from) = lone_origin(cx).map_or(("Corner", bounds.min), |origin| ("Origin", origin));
    if let Some(place) = vector(cx, ui, name, from, &Axis::ALL) {
        cx.commit(MoveAction::By(place - from));
    }
}

/// That of a point entity which is selected alone.
fn lone_origin(cx: &Context) -> Option<DVec3> {
    let selection = cx.editor().selection();
    let id = selection.entities().next()?;
    let is_lone = selection.objects().len() == 1 && cx.document().is_point_entity(id);
    is_lone.then(|| cx.document()[id].origin())
}

fn next_shape(cx: &Context, ui: &mut Ui) {
    let mut preferences = cx.editor().preferences.get();
    let kind = preferences.shape;
    ui.label(widgets::sentence(kind.name()));
    let options = shape_options(cx, ui, kind, *preferences.shape_options.height_mut(kind));
    if !options.is_empty() {
        cx.commit(ShapeAction::Choose { kind, options });
    }
}

fn drawn_shape(cx: &Context, ui: &mut Ui, shape: DrawnShape) {
    let kinds = ShapeKind::ALL.map(|kind| (widgets::sentence(kind.name()), kind));
    let kind = choice(ui, "Remake", shape.kind, &kinds);
    let options = shape_options(cx, ui, shape.kind, shape.bounds.size().z);
    if kind.is_some() || !options.is_empty() {
        cx.commit(ShapeAction::Remake { kind, options });
    }
}

/// The fields of one kind of shape. Returns what was changed in them.
fn shape_options(cx: &Context, ui: &mut Ui, kind: ShapeKind, height: f64) -> Vec<ShapeOption> {
    use ShapeKind::*;
    let options = cx.editor().preferences.get().shape_options;
    let is_round = matches!(kind, Cylinder | Pipe | Cone | Sphere);
    let mut changed = Vec::new();
    if !matches!(kind, Box | Sphere) {
        changed.extend(captioned(cx, ui, "Height", height).map(ShapeOption::Height));
    }
    if is_round || matches!(kind, Arch | Vault) {
        let sides = captioned(cx, ui, "Sides", options.sides as f64);
        changed.extend(sides.map(|sides| ShapeOption::Sides(sides as usize)));
    }
    if matches!(kind, Room | Pipe | Arch) {
        let thickness = captioned(cx, ui, "Thickness", options.thickness);
        changed.extend(thickness.map(ShapeOption::Thickness));
    }
    if kind == Stairs {
        changed.extend(captioned(cx, ui, "Step", options.step_height).map(ShapeOption::StepHeight));
    }
    if is_round {
        let axes = Axis::ALL.map(|axis| (axis.to_string(), axis));
        changed.extend(choice(ui, "Axis", options.axis, &axes).map(ShapeOption::Axis));
    } else if matches!(kind, Wedge | Stairs | Arch | Vault) {
        changed.extend(choice(ui, "Towards", options.heading, &HEADINGS).map(ShapeOption::Heading));
    }
    changed
}

fn scale(cx: &Context, ui: &mut Ui) {
    let Some(bounds) = selected_bounds(cx) else { return };
    ui.spacing_mut().item_spacing.x /= 2.0;
    if let Some(size) = vector(cx, ui, "Size", bounds.size(), &Axis::ALL) {
        cx.commit(ScaleAction::ToSize(size));
    }
    if let Some(factor) = captioned(cx, ui, "Multiply by", 1.0) {
        cx.commit(ScaleAction::By { factors: DVec3::splat(factor), about: None });
    }
}

fn vertex(cx: &Context, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x /= 2.0;
    buttons(cx, ui, &["uv lock", "vertex weld"]);
    let Some(corner) = cx.workbench().tools.vertex.picked_corner() else { return };
    if let Some(place) = vector(cx, ui, "Place", corner, &Axis::ALL) {
        cx.commit(VertexAction::Move(place - corner));
    }
}

fn door(cx: &Context, ui: &mut Ui) {
    let style = cx.editor().preferences.get().door_style;
    let chosen = style.kind;
    let slides = style.slides_in(cx.map.game());
    if cx.map.game().profile.hinged_class().is_ok() {
        for (label, is_sliding) in [("Hinged", false), ("Sliding", true)] {
            if ui.selectable_label(slides == is_sliding, label).clicked() {
                cx.queue(DoorToolAction::Slides(is_sliding));
            }
        }
        ui.separator();
    }
    let unfit = if slides { DoorKind::Drawbridge } else { DoorKind::Up };
    for kind in DoorKind::ALL.into_iter().filter(|&kind| kind != unfit) {
        let command = cx.commands.find(&format!("door kind {}", kind.name()));
        let button = ui.selectable_label(kind == chosen, widgets::sentence(kind.name()));
        if button.on_hover_text(command.map_or("", |command| command.about().help)).clicked() {
            cx.queue(DoorToolAction::Kind(kind));
        }
    }
    ui.separator();
    controls::command_check_box(
        cx,
        ui,
        "door towards",
        if slides { "Other way" } else { "Towards you" },
    );
    if cx.map.game().profile.area_portal != jamb_assets::profile::AreaPortal::None {
        controls::command_check_box(cx, ui, "door portal", "Area portal");
    }
    controls::command_check_box(cx, ui, "door room", "Room behind");
}
