//! The row of icons for the commonest commands, and the grid's controls.

use egui::Ui;
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use jamb_document::format_number;
use jamb_tools::action::GridAction;

use crate::context::Context;
use crate::{controls, widgets};

/// Command names with their icons. A line is drawn between groups.
#[rustfmt::skip]
const GROUPS: &[&[(&str, MaterialIcon)]] = &[
    &[
        ("open", ICON_FOLDER_OPEN),
        ("save", ICON_SAVE),
        ("undo", ICON_UNDO),
        ("redo", ICON_REDO),
    ],
    &[
        ("tool select", ICON_ARROW_SELECTOR_TOOL),
        ("tool marquee", ICON_INK_SELECTION),
        ("tool rotate", ICON_ROTATE_RIGHT),
        ("tool scale", ICON_OPEN_IN_FULL),
        ("tool shear", ICON_FORMAT_ITALIC),
        ("tool clip", ICON_CONTENT_CUT),
        ("tool hull", ICON_PENTAGON),
        ("tool vertex", ICON_POLYLINE),
        ("tool edge", ICON_DIAGONAL_LINE),
        ("tool face", ICON_CROP_SQUARE),
        ("tool patch", ICON_CONVERSION_PATH),
        ("tool ruler", ICON_STRAIGHTEN),
    ],
    &[
        ("tool door", ICON_DOOR_FRONT),
        ("tool hinge", ICON_ROTATE_90_DEGREES_CCW),
        ("swing", ICON_360),
        ("reverse", ICON_SWAP_HORIZ),
    ],
    &[
        ("play", ICON_PLAY_ARROW),
        ("panel timeline", ICON_VIEW_TIMELINE),
    ],
    &[
        ("panel outliner", ICON_ACCOUNT_TREE),
        ("panel entities", ICON_LIGHTBULB),
        ("panel prefabs", ICON_CHAIR),
    ],
    &[
        ("duplicate", ICON_CONTENT_COPY),
        ("delete", ICON_DELETE),
        ("frame", ICON_CENTER_FOCUS_STRONG),
    ],
    &[
        ("layout 1", ICON_RECTANGLE),
        ("layout 2", ICON_SPLITSCREEN_RIGHT),
        ("layout 4", ICON_GRID_VIEW),
    ],
    &[
        ("texture lock", ICON_LOCK),
        ("grid snap", ICON_GRID_4X4),
    ],
];

const ICON_SIZES: egui::Rangef = egui::Rangef { min: 14.0, max: 20.0 };
const BUTTON_GAP: f32 = 2.0;
const SEPARATOR_WIDTH: f32 = 8.0;
/// Holds the longest step, 0.125.
const GRID_WIDTH: f32 = 104.0;

/// The icons shrink to keep it on one line. It wraps only where the smallest would not fit.
pub fn show(cx: &Context, ui: &mut Ui) {
    let size = icon_size(ui.available_width());
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = BUTTON_GAP;
        ui.set_row_height(size * 1.5);
        for (index, group) in GROUPS.iter().enumerate() {
            if index > 0 {
                ui.add(egui::Separator::default().spacing(SEPARATOR_WIDTH).shrink(5.0));
            }
            for &(command, icon) in *group {
                controls::command_button(cx, ui, command, icon, size);
            }
        }
        grid_step(cx, ui);
        filter_button(cx, ui, size);
    });
}

/// A button is one and a half icons wide, on whole points.
fn icon_size(width: f32) -> f32 {
    let buttons = 1 + GROUPS.iter().map(|group| group.len()).sum::<usize>();
    let separators = (GROUPS.len() - 1) as f32 * (SEPARATOR_WIDTH + BUTTON_GAP);
    let side = (width - separators - GRID_WIDTH) / buttons as f32 - BUTTON_GAP;
    ICON_SIZES.clamp(side.floor() / 1.5)
}

fn filter_button(cx: &Context, ui: &mut Ui, size: f32) {
    let is_on = cx.editor().visibility().filters.in_force(cx.map.game()).next().is_some();
    let button = widgets::square_button(ui, ICON_FILTER_ALT, size, is_on);
    let button = button.accessible_name("Filters").on_hover_text("Filters: what the views show");
    controls::filters::popup(cx, &button);
}

fn grid_step(cx: &Context, ui: &mut Ui) {
    let step = cx.editor().grid().step;
    let steps = egui::ComboBox::from_id_salt("grid").width(78.0).height(400.0);
    let shown = steps.selected_text(format!("Grid {}", format_number(step))).show_ui(ui, |ui| {
        for size in (-3..=8).map(|power| 2.0_f64.powi(power)) {
            if ui.selectable_label(size == step, format_number(size)).clicked() {
                cx.queue(GridAction::Step(size));
            }
        }
    });
    shown.response.accessible_name("Grid size").on_hover_text("Grid size: keys 1 to 9, - and +");
}
