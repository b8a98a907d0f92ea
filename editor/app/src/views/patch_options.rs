//! The controls above the views while patches are selected: rows, columns and the common edits.

use egui::Ui;
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use jamb_tools::action::PatchAction;
use jamb_tools::has_patches;

use crate::context::Context;
use crate::controls;
use crate::map::surface_summary::{Shared, SummaryCache};
use crate::theme::GAP;

/// A larger selection is not looked through after every edit.
const MOST_SELECTED: usize = 1000;
const EDITS: [(&str, MaterialIcon); 4] = [
    ("patch cap", ICON_ROUNDED_CORNER),
    ("patch thicken", ICON_LINE_WEIGHT),
    ("patch invert", ICON_FLIP),
    ("patch natural", ICON_TEXTURE),
];

pub fn show(cx: &Context, ui: &mut Ui, summary: &mut SummaryCache) {
    if cx.editor().selection().objects().len() > MOST_SELECTED || !has_patches(cx.editor()) {
        return;
    }
    let summary = summary.of_selection(cx.editor());
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
    for (side, name) in ["Columns", "Rows"].into_iter().enumerate() {
        ui.weak(name);
        let shown = summary.sides[side].same().map_or(Shared::Mixed, |it| Shared::Same(it as f64));
        if let Some(count) = controls::number_field(cx, ui, name, shown.same(), shown.hint(), 50.0)
        {
            let mut sides = [None; 2];
            sides[side] = Some(count as usize);
            cx.commit(PatchAction::Resize(sides));
        }
        for (verb, icon) in [("remove", ICON_REMOVE), ("add", ICON_ADD)] {
            controls::command_button(
                cx,
                ui,
                &format!("patch {verb} {}", name.to_lowercase()),
                icon,
                15.0,
            );
        }
        ui.add_space(GAP);
    }
    for (command, icon) in EDITS {
        controls::command_button(cx, ui, command, icon, 15.0);
    }
    ui.spacing_mut().item_spacing.x = spacing;
}
