//! The face inspector: the material, alignment and flags of every selected face and patch.

use egui::{Ui, vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use jamb_geometry::{Adjustment, AlignmentField};
use jamb_tools::features::aligning;
use jamb_tools::features::materials::use_material;

use super::summary::{FIELDS, Shared, Summary};
use super::{flags, pictures, uv};
use crate::features::{Feature, Panel, Place, panel_command};
use crate::theme::{GAP, ROW_HEIGHT};
use crate::{App, widgets};

const TITLE: &str = "Face";
const LABEL_WIDTH: f32 = 44.0;
const ICON_SIZE: f32 = 16.0;
const SMALLEST_UV_EDITOR: f32 = 150.0;
/// In the order of [`FIELDS`].
const NAMES: [&str; 5] = ["Shift X", "Shift Y", "Scale X", "Scale Y", "Rotation"];

pub const FEATURE: Feature = Feature {
    commands: &[panel_command!("panel face", TITLE).keys(&["Ctrl+3"])],
    panels: &[Panel { title: TITLE, place: Place::Right, is_open_at_first: true, ui: panel }],
    ..Feature::NONE
};

const JUSTIFY: [(&str, MaterialIcon); 6] = [
    ("left", ICON_ALIGN_HORIZONTAL_LEFT),
    ("centre", ICON_ALIGN_HORIZONTAL_CENTER),
    ("right", ICON_ALIGN_HORIZONTAL_RIGHT),
    ("top", ICON_ALIGN_VERTICAL_TOP),
    ("middle", ICON_ALIGN_VERTICAL_CENTER),
    ("bottom", ICON_ALIGN_VERTICAL_BOTTOM),
];

const ORIENT: [(&str, MaterialIcon); 7] = [
    ("texture align", ICON_SQUARE_FOOT),
    ("texture anticlockwise far", ICON_ROTATE_LEFT),
    ("texture clockwise far", ICON_ROTATE_RIGHT),
    ("texture flip horizontally", ICON_SWAP_HORIZ),
    ("texture flip vertically", ICON_SWAP_VERT),
    ("texture reset", ICON_RESTART_ALT),
    ("texture reset world", ICON_PUBLIC),
];

struct Fitting {
    repeats: [f64; 2],
    /// Whether several faces share one picture.
    is_together: bool,
}

impl Default for Fitting {
    fn default() -> Self {
        Self { repeats: [1.0; 2], is_together: false }
    }
}

fn panel(app: &mut App, ui: &mut Ui) {
    let summary = Summary::of_selection(app);
    if summary.material == Shared::Absent {
        ui.weak("Shift+click a face, or select brushes or patches, to align their textures.");
        return;
    }
    let height = ui.available_height();
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let bottom = ui.cursor().top() + height - 1.0;
        material_row(app, ui, &summary);
        number_row(app, ui, &summary, "Shift", 0..2);
        number_row(app, ui, &summary, "Scale", 2..4);
        number_row(app, ui, &summary, "Rotate", 4..5);
        app.with_state(|fitting: &mut Fitting, app| fitting.rows(app, ui, &summary));
        row(ui, "Orient", |ui| {
            ORIENT.iter().for_each(|&(command, icon)| {
                widgets::command_button(app, ui, command, icon, ICON_SIZE)
            });
        });
        flags::show(app, ui, &summary);
        if !uv::has_own_panel(app) {
            let height = (bottom - ui.cursor().top()).max(SMALLEST_UV_EDITOR);
            uv::show(app, ui, vec2(ui.available_width(), height));
        }
    });
}

pub(super) fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.set_row_height(ICON_SIZE * 1.5);
        let start = ui.cursor().left();
        ui.weak(label);
        ui.add_space((start + LABEL_WIDTH + GAP - ui.cursor().left()).max(0.0));
        contents(ui);
    });
}

fn material_row(app: &mut App, ui: &mut Ui, summary: &Summary) {
    ui.horizontal(|ui| {
        let (_, well) = ui.allocate_space(vec2(LABEL_WIDTH, LABEL_WIDTH));
        let material = summary.material.same();
        pictures::paint_thumbnail(app, ui, material.unwrap_or_default(), well);
        ui.vertical(|ui| {
            let (name, width) = (material.unwrap_or_default(), ui.available_width());
            if let Some(typed) =
                widgets::text_field(ui, "Material", &name, summary.material.hint(), width)
            {
                let outcome = use_material(&mut app.editor, typed.trim().into());
                app.editor.report(outcome);
            }
            let counted = |count: usize, one: &str, many: &str| match count {
                0 => None,
                1 => Some(format!("1 {one}")),
                _ => Some(format!("{count} {many}")),
            };
            let materials = &app.editor.game().materials;
            let picture = material.map(|name| match materials.size(&name) {
                _ if materials.get(&name).is_missing() => "picture not found".to_owned(),
                [width, height] => format!("picture {width} × {height}"),
            });
            let facts = [
                counted(summary.faces, "face", "faces"),
                counted(summary.patches, "patch", "patches"),
                picture,
            ];
            ui.label(
                egui::RichText::new(Vec::from_iter(facts.into_iter().flatten()).join(", "))
                    .small()
                    .weak(),
            );
        });
    });
}

pub(super) fn number_field(
    app: &mut App,
    ui: &mut Ui,
    name: &str,
    value: Shared<f64>,
    width: f32,
) -> Option<f64> {
    widgets::number_field(app, ui, name, value.same(), value.hint(), width)
}

fn number_row(
    app: &mut App,
    ui: &mut Ui,
    summary: &Summary,
    label: &str,
    fields: std::ops::Range<usize>,
) {
    row(ui, label, |ui| {
        let width =
            ((ui.available_size_before_wrap().x - GAP) / 2.0 - 2.0 * (ROW_HEIGHT + 4.0)).max(36.0);
        for index in fields {
            let (field, name, value) = (FIELDS[index], NAMES[index], summary.numbers[index]);
            let typed = ui.add_enabled_ui(value != Shared::Absent, |ui| {
                number_field(app, ui, name, value, width)
            });
            if let Some(number) = typed.inner {
                let outcome = aligning::adjust(&mut app.editor, Adjustment::Set(field, number));
                app.editor.report(outcome);
            }
            for (icon, verb, sign) in [(ICON_REMOVE, "Decrease", -1.0), (ICON_ADD, "Increase", 1.0)]
            {
                if widgets::icon_button(ui, icon, &format!("{verb} {}", name.to_lowercase()))
                    .clicked()
                {
                    let step = Adjustment::Step(field, sign * step(app, ui, field));
                    let outcome = aligning::adjust_in_run(&mut app.editor, step);
                    app.editor.report(outcome);
                }
            }
            ui.add_space(GAP / 2.0);
        }
    });
}

/// As with the keys, Ctrl makes it fine and Shift coarse.
fn step(app: &App, ui: &Ui, field: AlignmentField) -> f64 {
    let [fine, usual, coarse] = match field {
        AlignmentField::Shift(_) => [1.0, app.editor.grid.step, 2.0 * app.editor.grid.step],
        AlignmentField::Scale(_) => [0.01, 0.125, 0.5],
        AlignmentField::Rotation => [1.0, 15.0, 90.0],
    };
    match ui.input(|input| input.modifiers) {
        held if held.command => fine,
        held if held.shift => coarse,
        _ => usual,
    }
}

impl Fitting {
    fn rows(&mut self, app: &mut App, ui: &mut Ui, summary: &Summary) {
        let together = if self.is_together { "together" } else { "" };
        row(ui, "Fit", |ui| {
            for (repeats, name) in self.repeats.iter_mut().zip(["Repeats across", "Repeats down"]) {
                *repeats =
                    number_field(app, ui, name, Shared::Same(*repeats), 42.0).unwrap_or(*repeats);
                if name == "Repeats across" {
                    ui.weak("×");
                }
            }
            let [across, down] = self.repeats;
            let buttons = [
                (
                    "Both",
                    format!("{across} {down}"),
                    "Stretches the picture to repeat this often across and down.",
                ),
                ("Width", format!("width {across}"), "Fits it across, and keeps its proportions."),
                (
                    "Height",
                    format!("height {down}"),
                    "Fits it down, and keeps its proportions, as trim needs.",
                ),
            ];
            ui.add_space(GAP / 2.0);
            for (label, words, help) in buttons {
                if ui.button(label).on_hover_text(help).clicked() {
                    app.run(format!("texture fit {words} {together}"));
                }
            }
        });
        row(ui, "Justify", |ui| {
            for (side, icon) in JUSTIFY {
                if widgets::icon_button(ui, icon, &format!("Justify {side}")).clicked() {
                    app.run(format!("texture justify {side} {together}"));
                }
            }
            if summary.faces > 1 {
                ui.add_space(GAP);
                let as_one = ui.checkbox(&mut self.is_together, "As one");
                as_one
                    .on_hover_text("Fits and justifies one picture across all the selected faces.");
            }
        });
    }
}
