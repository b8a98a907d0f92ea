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
    let mut style = app.editor.doors.style;
    let mut runs = |response: egui::Response, command: &str| {
        let help = app.commands.find(command).map_or("", |entry| entry.about().help);
        if response.on_hover_text(help).clicked() {
            app.run(command);
        }
    };
    for kind in DoorKind::ALL {
        let button = ui.selectable_label(style.kind == kind, widgets::sentence(kind.name()));
        runs(button, &format!("door kind {}", kind.name()));
    }
    ui.separator();
    runs(ui.checkbox(&mut style.opens_towards, "Opens towards you"), "door towards");
    runs(ui.checkbox(&mut style.has_area_portal, "Area portal"), "door portal");
}
