//! The controls above the views while patches are selected: rows, columns and the common edits.

use egui::Ui;
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use jamb_tools::features::patches;

use super::face::number_field;
use super::summary::{Shared, Summary};
use crate::features::Feature;
use crate::theme::GAP;
use crate::{App, widgets};

pub const FEATURE: Feature =
    Feature { tool_options: &[("select", strip), ("patch", strip)], ..Feature::NONE };

/// A larger selection is not looked through after every edit.
const MOST_SELECTED: usize = 1000;
const EDITS: [(&str, MaterialIcon); 4] = [
    ("patch cap", ICON_ROUNDED_CORNER),
    ("patch thicken", ICON_LINE_WEIGHT),
    ("patch invert", ICON_FLIP),
    ("patch natural", ICON_TEXTURE),
];

fn strip(app: &mut App, ui: &mut Ui) {
    if app.editor.selection().objects().len() > MOST_SELECTED || !patches::has_patches(&app.editor)
    {
        return;
    }
    let summary = Summary::of_selection(app);
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
    for (side, name) in ["Columns", "Rows"].into_iter().enumerate() {
        ui.weak(name);
        let shown = summary.sides[side].same().map_or(Shared::Mixed, |it| Shared::Same(it as f64));
        if let Some(count) = number_field(app, ui, name, shown, 50.0) {
            let outcome = patches::resize(&mut app.editor, |mut sides| {
                sides[side] = count as usize;
                sides
            });
            app.editor.report(outcome);
        }
        for (verb, icon) in [("remove", ICON_REMOVE), ("add", ICON_ADD)] {
            widgets::command_button(
                app,
                ui,
                &format!("patch {verb} {}", name.to_lowercase()),
                icon,
                15.0,
            );
        }
        ui.add_space(GAP);
    }
    EDITS.iter().for_each(|&(command, icon)| widgets::command_button(app, ui, command, icon, 15.0));
    ui.spacing_mut().item_spacing.x = spacing;
}
