//! The shaping tools' options and typed numbers, in the strip above the views.

use egui::{Button, RichText, Ui};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use glam::DVec3;
use jamb_document::format_vector;
use jamb_geometry::Axis;
use jamb_geometry::shapes::ShapeKind;
use jamb_tools::features::patches::has_patches;
use jamb_tools::features::rotate_tool::RotateTool;
use jamb_tools::features::ruler::Ruler;
use jamb_tools::features::vertex_tool::VertexTool;
use jamb_tools::shaping::HEADINGS;

use super::{Feature, palette};
use crate::shell::keys;
use crate::theme::{self, GAP};
use crate::{App, widgets};

pub(super) const FEATURE: Feature = Feature {
    tool_options: &[
        ("select", select),
        ("rotate", rotate),
        ("scale", scale),
        ("shear", shear),
        ("clip", |app, ui| buttons(app, ui, &["clip apply", "clip split", "clip side"])),
        ("hull", |app, ui| buttons(app, ui, &["hull"])),
        ("vertex", vertex),
        ("ruler", ruler),
    ],
    ..Feature::NONE
};

/// In the order of [`ShapeKind::ALL`].
const FORM_ICONS: [MaterialIcon; 10] = [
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

fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(GAP / 2.0);
    ui.weak(text);
}

/// Returns a newly typed number.
fn number(app: &mut App, ui: &mut Ui, name: &str, value: f64) -> Option<f64> {
    widgets::number_field(app, ui, name, Some(widgets::to_thousandths(value)), "", FIELD_WIDTH)
}

fn captioned(app: &mut App, ui: &mut Ui, name: &str, value: f64) -> Option<f64> {
    caption(ui, name);
    number(app, ui, name, value)
}

fn axis_letter(app: &App, axis: Axis) -> RichText {
    RichText::new(axis.to_string()).color(theme::colour(app.theme().palette.axes[axis.index()]))
}

/// A field for each of these axes. Returns `value` with the one that was typed in.
fn vector(app: &mut App, ui: &mut Ui, name: &str, value: DVec3, axes: &[Axis]) -> Option<DVec3> {
    caption(ui, name);
    let mut typed = None;
    for &axis in axes {
        ui.label(axis_letter(app, axis));
        if let Some(number) = number(app, ui, &format!("{name} {axis}"), value[axis.index()]) {
            typed.get_or_insert(value)[axis.index()] = number;
        }
    }
    typed
}

fn buttons(app: &mut App, ui: &mut Ui, commands: &[&str]) {
    let table = app.commands.clone();
    for entry in commands.iter().filter_map(|name| table.find(name)) {
        let (about, is_on) = (entry.about(), entry.is_checked(app) == Some(true));
        let button = Button::new(about.label).selected(is_on);
        let button = button.shortcut_text(keys::shortcut(app, about.name));
        let button = ui.add_enabled(entry.is_enabled(app), button).accessible_name(about.label);
        if button.on_hover_text(about.help).on_disabled_hover_text(about.help).clicked() {
            palette::invoke(app, about);
        }
    }
}

/// Returns a newly chosen one of `choices`.
fn choice(ui: &mut Ui, name: &str, chosen: &str, choices: &[&'static str]) -> Option<&'static str> {
    caption(ui, name);
    let list = egui::ComboBox::from_id_salt(name).width(44.0).selected_text(chosen);
    let shown = list.show_ui(ui, |ui| {
        let clicked =
            choices.iter().filter(|it| ui.selectable_label(**it == chosen, **it).clicked());
        clicked.fold(None, |_, it| Some(*it))
    });
    shown.response.accessible_name(name);
    shown.inner.flatten()
}

fn has_objects(app: &App) -> bool {
    !app.editor.selection().objects().is_empty()
}

fn select(app: &mut App, ui: &mut Ui) {
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
    // A selected patch needs the room for its own controls.
    if !has_patches(&app.editor) {
        for (form, icon) in ShapeKind::ALL.into_iter().zip(FORM_ICONS) {
            widgets::command_button(app, ui, &format!("shape {}", form.name()), icon, 16.0);
        }
    }
    ui.spacing_mut().item_spacing.x = spacing / 2.0;
    ui.add_space(GAP / 2.0);
    match app.editor.selection_bounds().filter(|_| has_objects(app)) {
        Some(bounds) => {
            if let Some(place) = vector(app, ui, "Corner", bounds.min, &Axis::ALL) {
                app.run(format!("translate {}", format_vector(place - bounds.min)));
            }
        }
        None => form_options(app, ui),
    }
}

fn form_options(app: &mut App, ui: &mut Ui) {
    use ShapeKind::*;
    let (form, mut options) = (app.editor.shaping.form, app.editor.shaping.options);
    let is_round = matches!(form, Cylinder | Pipe | Cone | Sphere);
    ui.label(widgets::sentence(form.name()));
    let numbers = [
        ("Height", *options.height_mut(form), !matches!(form, Box | Sphere)),
        ("Sides", options.sides as f64, is_round || matches!(form, Arch | Vault)),
        ("Thickness", options.thickness, matches!(form, Room | Pipe | Arch)),
        ("Step", options.step_height, form == Stairs),
    ];
    let mut change = None;
    for (name, value, _) in numbers.into_iter().filter(|&(.., applies)| applies) {
        change = captioned(app, ui, name, value).map(|it| format!("{name} {it}")).or(change);
    }
    if is_round {
        let axis = choice(ui, "Axis", &options.axis.to_string(), &["X", "Y", "Z"]);
        change = axis.map(|it| format!("axis {it}")).or(change);
    } else if matches!(form, Wedge | Stairs | Arch | Vault) {
        let chosen = HEADINGS.iter().find(|(_, it)| *it == options.heading).map_or("", |it| it.0);
        let heading = choice(ui, "Towards", chosen, &HEADINGS.map(|(name, _)| name));
        change = heading.map(|it| format!("towards {it}")).or(change);
    }
    change.into_iter().for_each(|change| app.run(format!("shape {} {change}", form.name())));
}

/// The rotate tool's typed angle.
struct Angle(f64);

impl Default for Angle {
    fn default() -> Self {
        Self(45.0)
    }
}

fn rotate(app: &mut App, ui: &mut Ui) {
    let Some(center) = app.editor.tool::<RotateTool>().and_then(|tool| tool.center(&app.editor))
    else {
        return;
    };
    ui.spacing_mut().item_spacing.x /= 2.0;
    let old = app.state_mut::<Angle>().0;
    let degrees = captioned(app, ui, "Degrees", old).unwrap_or(old);
    app.state_mut::<Angle>().0 = degrees;
    caption(ui, "Turn about");
    for axis in Axis::ALL {
        if ui.button(axis_letter(app, axis)).accessible_name(format!("Turn about {axis}")).clicked()
        {
            app.run(format!("rotate {axis} {degrees}"));
        }
    }
    if let Some(center) = vector(app, ui, "Centre", center, &Axis::ALL) {
        app.run(format!("rotate centre {}", format_vector(center)));
    }
}

fn scale(app: &mut App, ui: &mut Ui) {
    let Some(bounds) = app.editor.selection_bounds().filter(|_| has_objects(app)) else { return };
    ui.spacing_mut().item_spacing.x /= 2.0;
    if let Some(size) = vector(app, ui, "Size", bounds.size(), &Axis::ALL) {
        app.run(format!("resize {}", format_vector(size)));
    }
    if let Some(factor) = captioned(app, ui, "Multiply by", 1.0) {
        app.run(format!("scale {factor} {factor} {factor}"));
    }
}

/// The side that typed numbers shear.
#[derive(Default)]
struct ShearedSide(Option<Axis>);

fn shear(app: &mut App, ui: &mut Ui) {
    if !has_objects(app) {
        return;
    }
    ui.spacing_mut().item_spacing.x /= 2.0;
    let side = app.state_mut::<ShearedSide>().0.unwrap_or(Axis::Z);
    if let Some(name) = choice(ui, "Side", &format!("+{side}"), &["+X", "+Y", "+Z"]) {
        app.state_mut::<ShearedSide>().0 = name[1..].parse().ok();
    }
    let free: Vec<_> = Axis::ALL.into_iter().filter(|&axis| axis != side).collect();
    if let Some(offset) = vector(app, ui, "Slide by", DVec3::ZERO, &free) {
        app.run(format!("shear {side} {}", format_vector(offset)));
    }
}

fn vertex(app: &mut App, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x /= 2.0;
    buttons(app, ui, &["uv lock", "vertex weld"]);
    let Some(corner) = app.editor.tool::<VertexTool>().and_then(VertexTool::picked_corner) else {
        return;
    };
    if let Some(place) = vector(app, ui, "Place", corner, &Axis::ALL) {
        app.run(format!("vertex move {}", format_vector(place - corner)));
    }
}

fn ruler(app: &mut App, ui: &mut Ui) {
    if let Some(reading) = app.editor.tool::<Ruler>().and_then(Ruler::reading) {
        ui.label(reading);
    }
}
