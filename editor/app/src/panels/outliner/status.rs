//! Reminders in the status bar of what is out of sight or reach, each with the way back.

use egui::{Button, Ui};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use jamb_document::hierarchy;
use jamb_tools::Action;
use jamb_tools::action::{GroupAction, HideAction, Layer, LayerAction};

use crate::context::Context;
use crate::controls::filters;
use crate::widgets;

fn chip(cx: &Context, ui: &mut Ui, icon: MaterialIcon, text: &str, help: &str) -> egui::Response {
    let button = Button::new((icon.rich_text().color(cx.theme.accent), text));
    ui.add(button.frame_when_inactive(false)).accessible_name(text).on_hover_text(help)
}

pub fn show(cx: &Context, ui: &mut Ui) {
    let document = cx.document();
    let visibility = cx.editor().visibility();
    let layers = hierarchy::layers(document);
    if layers.len() > 1 {
        let current = cx.editor().current_layer();
        let name = hierarchy::name(document, current);
        let button = chip(cx, ui, ICON_LAYERS, name, "The layer that new things go into");
        egui::Popup::menu(&button).show(|ui| {
            widgets::menu::scrolled(ui, |ui| {
                for layer in layers {
                    if ui
                        .selectable_label(layer == current, hierarchy::name(document, layer))
                        .clicked()
                    {
                        cx.queue(LayerAction::MakeCurrent(Layer::Id(layer)));
                    }
                }
            });
        });
    }
    let group = visibility.open_group.map(|id| format!("Inside {}", hierarchy::name(document, id)));
    let counted = |count: usize, state| (count > 0).then(|| format!("{count} {state}"));
    for (icon, text, help, action) in [
        (ICON_FOLDER_OPEN, group, "Close the group", Action::from(GroupAction::Leave)),
        (
            ICON_VISIBILITY_OFF,
            counted(visibility.hidden.len(), "hidden"),
            "Show all",
            HideAction::ShowAll.into(),
        ),
        (
            ICON_LOCK,
            counted(visibility.locked.len(), "locked"),
            "Unlock all",
            HideAction::UnlockAll.into(),
        ),
    ] {
        if text.is_some_and(|text| chip(cx, ui, icon, &text, help).clicked()) {
            cx.queue(action);
        }
    }
    hidden_materials(cx, ui);
    filters_in_force(cx, ui);
}

fn hidden_materials(cx: &Context, ui: &mut Ui) {
    let names = &cx.editor().visibility().filters.materials;
    let text = match names.len() {
        0 => return,
        1 => "1 material hidden".into(),
        count => format!("{count} materials hidden"),
    };
    let button = chip(cx, ui, ICON_HIDE_IMAGE, &text, "Choose one to show again");
    egui::Popup::menu(&button).show(|ui| {
        widgets::menu::scrolled(ui, |ui| {
            for name in names {
                if ui.button(format!("Show {name}")).clicked() {
                    let name = Some(name.as_str().into());
                    cx.queue(HideAction::SetMaterialHidden { name, is_hidden: false });
                }
            }
        });
    });
}

fn filters_in_force(cx: &Context, ui: &mut Ui) {
    const MOST_NAMED: usize = 3;
    let names = Vec::from_iter(cx.editor().visibility().filters.in_force(cx.map.game()));
    let text = match names.len() {
        0 => return,
        1..=MOST_NAMED => format!("No {}", names.join(", ")),
        count => format!("{count} filters"),
    };
    let help = format!("Filtered out of the views: {}", names.join(", "));
    // The pop-up must stay open as the chips beside it come and go.
    let builder = egui::UiBuilder::new().scope_id(egui::Id::unique("filter chip"));
    let button = ui.scope_builder(builder, |ui| chip(cx, ui, ICON_FILTER_ALT, &text, &help)).inner;
    filters::popup(cx, &button);
}
