//! The strip above the views: the tool in use with its options, and what is selected.

use egui::{Align, Layout, Rect, RichText, Ui, UiBuilder};
use jamb_document::format_number;
use jamb_tools::Editor;

use crate::features::FEATURES;
use crate::theme::GAP;
use crate::{App, widgets};

pub const HEIGHT: f32 = 28.0;

pub fn show(app: &mut App, ui: &mut Ui, rect: Rect) {
    let builder = UiBuilder::new().id_salt("tool strip").max_rect(rect.shrink2([GAP, 0.0].into()));
    let ui = &mut ui.new_child(builder.layout(Layout::left_to_right(Align::Center)));
    ui.shrink_clip_rect(rect);
    let tool = app.editor.tool_name();
    ui.label(RichText::new(widgets::sentence(app.editor.tool_title())).color(app.theme().accent));
    ui.add_space(GAP / 2.0);
    for (name, options) in FEATURES.iter().flat_map(|feature| feature.tool_options) {
        if *name == tool {
            options(app, ui);
        }
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add(egui::Label::new(RichText::new(describe_selection(&app.editor)).weak()).truncate());
    });
}

fn describe_selection(editor: &Editor) -> String {
    let selection = editor.selection();
    let (count, noun) = match selection.faces().len() {
        0 => (selection.objects().len(), "object"),
        faces => (faces, "face"),
    };
    let Some(bounds) = editor.selection_bounds() else { return "Nothing selected".into() };
    let size = bounds.size().to_array().map(|side| format_number((side * 100.0).round() / 100.0));
    format!("{count} {noun}{}, {}", if count == 1 { "" } else { "s" }, size.join(" × "))
}
