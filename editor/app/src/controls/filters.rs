//! The filters as check boxes, for a pop-up that stays open while several are switched.

use egui::{Response, RichText, Ui};
use jamb_document::Filter;
use jamb_tools::action::FilterAction;

use super::buttons::command_text_button;
use crate::context::Context;
use crate::theme::GAP;
use crate::widgets::{self, menu};

/// Opens on a click on `button`.
pub fn popup(cx: &Context, button: &Response) {
    let closing = egui::PopupCloseBehavior::CloseOnClickOutside;
    egui::Popup::menu(button).close_behavior(closing).show(|ui| {
        menu::scrolled(ui, |ui| {
            ui.weak("The views show");
            built_in(cx, ui);
            of_profile(cx, ui);
            ui.separator();
            command_text_button(cx, ui, "filter none");
        });
    });
}

fn built_in(cx: &Context, ui: &mut Ui) {
    let (left, right) = Filter::ALL.split_at(Filter::ALL.len().div_ceil(2));
    egui::Grid::new("filters").spacing([GAP * 1.5, 1.0]).show(ui, |ui| {
        for (index, &first) in left.iter().enumerate() {
            for filter in [first].into_iter().chain(right.get(index).copied()) {
                let name = format!("filter {}", filter.name());
                let Some(command) = cx.commands.find(&name) else { continue };
                let title = widgets::sentence(command.about().label.trim_start_matches("Show "));
                check_box(cx, ui, filter.name(), &title).on_hover_text(command.about().help);
                ui.label(RichText::new(cx.shortcut(&name)).small().weak());
            }
            ui.end_row();
        }
    });
}

/// One that adds to a built-in filter is switched with that.
pub fn of_profile(cx: &Context, ui: &mut Ui) {
    for (name, rule) in &cx.map.game().profile.filters {
        if Filter::named(name).is_none() {
            check_box(cx, ui, name, rule.title.as_deref().unwrap_or(name));
        }
    }
}

fn check_box(cx: &Context, ui: &mut Ui, name: &str, title: &str) -> Response {
    let names = cx.editor().visibility().filters.names();
    let mut is_shown = !names.contains(&name.to_ascii_lowercase());
    let response = ui.checkbox(&mut is_shown, title);
    if response.changed() {
        cx.queue(FilterAction::Toggle(name.into()));
    }
    response
}
