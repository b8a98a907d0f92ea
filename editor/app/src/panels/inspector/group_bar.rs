//! The selected group's name, over the keys of what is in it.

use egui::Ui;
use egui_material_icons::icons::{ICON_FOLDER, ICON_FOLDER_OFF, ICON_FOLDER_OPEN};
use jamb_document::{edit, hierarchy};
use jamb_tools::action::GroupAction;

use crate::context::Context;
use crate::theme::{self, ROW_HEIGHT};
use crate::{controls, widgets};

pub fn show(cx: &Context, ui: &mut Ui) {
    let Some(group) = cx.editor().selected_group() else { return };
    let name = hierarchy::name(cx.document(), group).to_owned();
    ui.horizontal(|ui| {
        ui.label(ICON_FOLDER.rich_text().color(theme::colour(cx.theme.palette.locked)));
        let width = ui.available_width() - (ROW_HEIGHT + ui.spacing().item_spacing.x + 2.0) * 2.0;
        if let Some(typed) = widgets::text_field(ui, "Group name", &name, "", width) {
            cx.commit(GroupAction::Rename { group, name: typed });
        }
        controls::command_button(cx, ui, "enter group", ICON_FOLDER_OPEN, 15.0);
        controls::command_button(cx, ui, "ungroup", ICON_FOLDER_OFF, 15.0);
    });
    let others = edit::linked_copies(cx.document(), group).count();
    if others > 0 {
        ui.weak(format!("A change here is made in each of {} linked copies.", others + 1));
    }
    ui.separator();
}
