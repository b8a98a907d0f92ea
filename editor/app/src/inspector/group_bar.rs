//! The selected group's name, over the keys of what is in it.

use egui::Ui;
use egui_material_icons::icons::{ICON_FOLDER, ICON_FOLDER_OFF, ICON_FOLDER_OPEN};
use jamb_document::{edit, hierarchy};
use jamb_tools::features::grouping;

use crate::theme::{self, ROW_HEIGHT};
use crate::{App, widgets};

pub fn show(app: &mut App, ui: &mut Ui) {
    let Some(group) = grouping::selected_group(&app.editor) else { return };
    let name = hierarchy::name(app.editor.document(), group).to_owned();
    ui.horizontal(|ui| {
        ui.label(ICON_FOLDER.rich_text().color(theme::colour(app.theme().palette.locked)));
        let width = ui.available_width() - (ROW_HEIGHT + ui.spacing().item_spacing.x + 2.0) * 2.0;
        if let Some(typed) = widgets::text_field(ui, "Group name", &name, "", width) {
            let outcome =
                app.editor.edit("Rename group", |it| edit::rename_container(it, group, &typed));
            app.editor.report(outcome);
        }
        widgets::command_button(app, ui, "enter group", ICON_FOLDER_OPEN, 15.0);
        widgets::command_button(app, ui, "ungroup", ICON_FOLDER_OFF, 15.0);
    });
    match edit::linked_copies(app.editor.document(), group).count() {
        0 => {}
        others => {
            drop(ui.weak(format!("A change here is made in each of {} linked copies.", others + 1)))
        }
    }
    ui.separator();
}
