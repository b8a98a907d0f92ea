//! The face inspector: the material, alignment and flags of every selected face and patch.

mod flags;
mod row;

use egui::{Ui, vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use jamb_geometry::{Adjustment, AlignmentField};
use jamb_tools::action::{AlignAction, MaterialAction};
use jamb_tools::input::MouseAction;

use self::row::{ICON_SIZE, LABEL_WIDTH, row};
use super::uv::UvPanel;
use crate::context::Context;
use crate::map::surface_summary::{FIELDS, Shared, Summary, SummaryCache};
use crate::panel_id::PanelId;
use crate::theme::{GAP, ROW_HEIGHT};
use crate::{controls, widgets};

const SMALLEST_UV_EDITOR: f32 = 150.0;
/// In the order of [`FIELDS`].
const NAMES: [&str; 5] = ["Shift X", "Shift Y", "Scale X", "Scale Y", "Rotation"];

/// Each side with its texture axis, and its share of the way along that.
const JUSTIFY: [(&str, usize, f64, MaterialIcon); 6] = [
    ("left", 0, 0.0, ICON_ALIGN_HORIZONTAL_LEFT),
    ("centre", 0, 0.5, ICON_ALIGN_HORIZONTAL_CENTER),
    ("right", 0, 1.0, ICON_ALIGN_HORIZONTAL_RIGHT),
    ("top", 1, 0.0, ICON_ALIGN_VERTICAL_TOP),
    ("middle", 1, 0.5, ICON_ALIGN_VERTICAL_CENTER),
    ("bottom", 1, 1.0, ICON_ALIGN_VERTICAL_BOTTOM),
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

#[derive(Default)]
pub struct FacePanel {
    summary: SummaryCache,
    fitting: Fitting,
}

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

impl FacePanel {
    /// `uv` is shown under the rows, unless it has a panel of its own.
    pub fn show(&mut self, cx: &mut Context, ui: &mut Ui, uv: &mut UvPanel) {
        let summary = self.summary.of_selection(cx.editor());
        if summary.material == Shared::Absent {
            let input = cx.editor().preferences.get().mouse.describe(MouseAction::SelectFace);
            let input = input.as_deref().unwrap_or("Select");
            ui.weak(format!(
                "{input} a face, or select brushes or patches, to align their textures."
            ));
            return;
        }
        let height = ui.available_height();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let bottom = ui.cursor().top() + height - 1.0;
            material_row(cx, ui, &summary);
            number_row(cx, ui, &summary, "Shift", 0..2);
            number_row(cx, ui, &summary, "Scale", 2..4);
            number_row(cx, ui, &summary, "Rotate", 4..5);
            self.fitting.rows(cx, ui, &summary);
            row(ui, "Orient", |ui| {
                for (command, icon) in ORIENT {
                    controls::command_button(cx, ui, command, icon, ICON_SIZE);
                }
            });
            flags::show(cx, ui, &summary);
            if !cx.shown_panels.contains(&PanelId::Uv) {
                let height = (bottom - ui.cursor().top()).max(SMALLEST_UV_EDITOR);
                uv.show(cx, ui, vec2(ui.available_width(), height));
            }
        });
    }
}

fn material_row(cx: &Context, ui: &mut Ui, summary: &Summary) {
    ui.horizontal(|ui| {
        let (_, well) = ui.allocate_space(vec2(LABEL_WIDTH, LABEL_WIDTH));
        let material = summary.material.same();
        cx.thumbnails.paint_material(ui, cx.map.game(), material.unwrap_or_default(), well);
        ui.vertical(|ui| {
            let name = material.unwrap_or_default();
            let width = ui.available_width();
            if let Some(typed) =
                widgets::text_field(ui, "Material", &name, summary.material.hint(), width)
            {
                cx.commit(MaterialAction::Use(typed.trim().into()));
            }
            let counted = |count: usize, one: &str, many: &str| match count {
                0 => None,
                1 => Some(format!("1 {one}")),
                _ => Some(format!("{count} {many}")),
            };
            let materials = &cx.map.game().materials;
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

fn number_row(
    cx: &Context,
    ui: &mut Ui,
    summary: &Summary,
    label: &str,
    fields: std::ops::Range<usize>,
) {
    row(ui, label, |ui| {
        let width =
            ((ui.available_size_before_wrap().x - GAP) / 2.0 - 2.0 * (ROW_HEIGHT + 4.0)).max(36.0);
        for index in fields {
            let field = FIELDS[index];
            let name = NAMES[index];
            let value = summary.numbers[index];
            let typed = controls::number_field(cx, ui, name, value.same(), value.hint(), width);
            if let Some(number) = typed {
                cx.commit(AlignAction::Adjust(Adjustment::Set(field, number)));
            }
            for (icon, verb, sign) in [(ICON_REMOVE, "Decrease", -1.0), (ICON_ADD, "Increase", 1.0)]
            {
                if widgets::icon_button(ui, icon, &format!("{verb} {}", name.to_lowercase()))
                    .clicked()
                {
                    let step = Adjustment::Step(field, sign * step(cx, ui, field));
                    cx.queue(AlignAction::Step(step));
                }
            }
            ui.add_space(GAP / 2.0);
        }
    });
}

/// As with the keys, Ctrl makes it fine and Shift coarse.
fn step(cx: &Context, ui: &Ui, field: AlignmentField) -> f64 {
    let [fine, usual, coarse] = match field {
        AlignmentField::Shift(_) => [1.0, cx.editor().grid().step, 2.0 * cx.editor().grid().step],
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
    fn rows(&mut self, cx: &Context, ui: &mut Ui, summary: &Summary) {
        let adjust =
            if self.is_together { AlignAction::AdjustTogether } else { AlignAction::Adjust };
        row(ui, "Fit", |ui| {
            for (repeats, name) in self.repeats.iter_mut().zip(["Repeats across", "Repeats down"]) {
                *repeats = controls::number_field(cx, ui, name, Some(*repeats), "", 42.0)
                    .unwrap_or(*repeats);
                if name == "Repeats across" {
                    ui.weak("×");
                }
            }
            let [across, down] = self.repeats;
            let buttons = [
                (
                    "Both",
                    [Some(across), Some(down)],
                    "Stretches the picture to repeat this often across and down.",
                ),
                ("Width", [Some(across), None], "Fits it across, and keeps its proportions."),
                (
                    "Height",
                    [None, Some(down)],
                    "Fits it down, and keeps its proportions, as trim needs.",
                ),
            ];
            ui.add_space(GAP / 2.0);
            for (label, repeats, help) in buttons {
                if ui.button(label).on_hover_text(help).clicked() {
                    cx.queue(adjust(Adjustment::Fit(repeats)));
                }
            }
        });
        row(ui, "Justify", |ui| {
            for (side, axis, share, icon) in JUSTIFY {
                if widgets::icon_button(ui, icon, &format!("Justify {side}")).clicked() {
                    cx.queue(adjust(Adjustment::Justify { axis, share }));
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
