//! The door tool's options, and the door guides that the views draw.

use egui::Ui;
use jamb_document::edit::DoorKind;
use jamb_tools::features::door_tool::DOOR_TOOL;

use super::Feature;
use crate::{App, widgets};

pub(super) const FEATURE: Feature = Feature {
    tool_options: &[(DOOR_TOOL, tool_options)],
    adjust_shot: |app, _, shot| {
        shot.options.show_swept_volumes = app.editor.doors.shows_swept_volume;
        shot.options.show_door_triggers = app.editor.doors.shows_trigger;
    },
    ..Feature::NONE
};

fn tool_options(app: &mut App, ui: &mut Ui) {
    for kind in DoorKind::ALL {
        let command = format!("door kind {}", kind.name());
        let help = app.commands.find(&command).map_or("", |entry| entry.about().help);
        let is_chosen = app.editor.doors.style.kind == kind;
        if ui
            .selectable_label(is_chosen, widgets::sentence(kind.name()))
            .on_hover_text(help)
            .clicked()
        {
            app.run(command);
        }
    }
    ui.separator();
    widgets::command_check_box(app, ui, "door towards", "Towards you");
    widgets::command_check_box(app, ui, "door portal", "Area portal");
    widgets::command_check_box(app, ui, "door room", "Room behind");
}
