//! The strip above the views: the tool in use with its options, and what is selected.

use egui::style::ScrollStyle;
use egui::{Align, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder};
use jamb_document::format_number;
use jamb_tools::Editor;

use super::tool_options::ToolOptions;
use crate::context::Context;
use crate::theme::GAP;
use crate::widgets;

pub const HEIGHT: f32 = 28.0;

#[derive(Default)]
pub struct ToolStrip {
    options: ToolOptions,
}

impl ToolStrip {
    pub fn show(&mut self, cx: &Context, ui: &mut Ui, rect: Rect) {
        let builder = UiBuilder::new()
            .id_salt(("tool strip", cx.map.id))
            .max_rect(rect.shrink2([GAP, 0.0].into()));
        let ui = &mut ui.new_child(builder.layout(Layout::left_to_right(Align::Center)));
        ui.shrink_clip_rect(rect);
        ui.painter().rect_filled(rect, 0.0, cx.theme.window);
        // Wrapping would resize the views whenever the selection changed, so a narrow strip scrolls.
        ui.style_mut().always_scroll_the_only_direction = true;
        ui.spacing_mut().scroll = ScrollStyle {
            floating_width: 3.0,
            bar_width: 5.0,
            dormant_handle_opacity: 0.8,
            ..ScrollStyle::floating()
        };
        ScrollArea::horizontal().show(ui, |ui| {
            let title = widgets::sentence(cx.workbench().tools.active().title());
            ui.label(RichText::new(title).color(cx.theme.accent));
            ui.add_space(GAP / 2.0);
            self.options.show(cx, ui);
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.available_width() > HEIGHT {
                let selection = RichText::new(describe_selection(cx.editor())).weak();
                ui.add(egui::Label::new(selection).truncate());
            }
        });
    }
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
