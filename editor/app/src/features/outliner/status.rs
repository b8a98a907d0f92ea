//! Reminders in the status bar of what is out of sight or reach, each with the way back.

use egui::{Button, Ui};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use jamb_document::hierarchy;

use crate::App;
use crate::shell::menus;

fn chip(app: &App, ui: &mut Ui, icon: MaterialIcon, text: &str, help: &str) -> egui::Response {
    let button = Button::new((icon.rich_text().color(app.theme().accent), text));
    ui.add(button.frame_when_inactive(false)).accessible_name(text).on_hover_text(help)
}

pub fn show(app: &mut App, ui: &mut Ui) {
    let (document, visibility) = (app.editor.document().clone(), app.editor.visibility().clone());
    let layers = hierarchy::layers(&document);
    if layers.len() > 1 {
        let current = app.editor.current_layer();
        let name = hierarchy::name(&document, current);
        let button = chip(app, ui, ICON_LAYERS, name, "The layer that new things go into");
        egui::Popup::menu(&button).show(|ui| {
            menus::scrolled(ui, |ui| {
                for layer in layers {
                    if ui
                        .selectable_label(layer == current, hierarchy::name(&document, layer))
                        .clicked()
                    {
                        app.editor.set_current_layer(layer);
                    }
                }
            });
        });
    }
    let group =
        visibility.open_group.map(|id| format!("Inside {}", hierarchy::name(&document, id)));
    let counted = |count: usize, state| (count > 0).then(|| format!("{count} {state}"));
    for (icon, text, help, command) in [
        (ICON_FOLDER_OPEN, group, "Close the group", "leave group"),
        (ICON_VISIBILITY_OFF, counted(visibility.hidden.len(), "hidden"), "Show all", "show all"),
        (ICON_LOCK, counted(visibility.locked.len(), "locked"), "Unlock all", "unlock all"),
    ] {
        if text.is_some_and(|text| chip(app, ui, icon, &text, help).clicked()) {
            app.run(command);
        }
    }
    if !visibility.filters.is_empty() {
        let button = chip(app, ui, ICON_FILTER_ALT, "Filtered", "Some kinds are not shown");
        egui::Popup::menu(&button).show(|ui| menus::contents(app, ui, "View/Filters"));
    }
}
