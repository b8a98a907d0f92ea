//! The row of buttons above the tracks.

use egui::{ComboBox, RichText, Ui};
use egui_material_icons::icons::*;
use jamb_document::format_number;
use jamb_tools::preview::SPEEDS;

use super::seconds;
use crate::App;
use crate::widgets::command_button;

const ICON_SIZE: f32 = 17.0;

pub(super) fn show(app: &mut App, ui: &mut Ui, is_log_hidden: &mut bool) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.set_row_height(ICON_SIZE * 1.5);
        let group = |app: &mut App, ui: &mut Ui, buttons: &[_]| {
            for &(command, icon) in buttons {
                command_button(app, ui, command, icon, ICON_SIZE);
            }
            ui.add(egui::Separator::default().spacing(10.0).shrink(4.0));
        };
        choose_run(app, ui);
        group(app, ui, &[("run save", ICON_SAVE), ("run load", ICON_FOLDER_OPEN)]);
        let play = if app.editor.preview.is_playing() { ICON_PAUSE } else { ICON_PLAY_ARROW };
        let transport = [
            ("preview rewind", ICON_FIRST_PAGE),
            ("preview back", ICON_CHEVRON_LEFT),
            ("preview play", play),
            ("preview step", ICON_CHEVRON_RIGHT),
            ("play stop", ICON_STOP),
            ("preview loop", ICON_REPEAT),
        ];
        group(app, ui, &transport);
        choose_speed(app, ui);
        clock(app, ui);
        group(app, ui, &[("preview use", ICON_TOUCH_APP), ("preview shoot", ICON_MY_LOCATION)]);
        group(app, ui, &[("preview eyes", ICON_VIDEOCAM), ("play on", ICON_DIRECTIONS_WALK)]);
        ui.spacing_mut().item_spacing.x = 8.0;
        smooth_switch(app, ui);
        let mut is_log_shown = !*is_log_hidden;
        ui.checkbox(&mut is_log_shown, "Log")
            .on_hover_text("Shows the event log beside the tracks.");
        *is_log_hidden = !is_log_shown;
    });
}

fn choose_run(app: &mut App, ui: &mut Ui) {
    const WIDTH: f32 = 170.0;
    let preview = &mut app.editor.preview;
    let mut chosen = preview.current();
    let title = preview.run().map_or("", |run| run.title());
    let runs = ComboBox::from_id_salt("run").width(WIDTH).truncate().selected_text(title);
    ui.allocate_ui(egui::vec2(WIDTH, ICON_SIZE * 1.5), |ui| {
        ui.spacing_mut().interact_size.y = ICON_SIZE * 1.5;
        let shown = runs.show_ui(ui, |ui| {
            for (index, run) in preview.runs().iter().enumerate().rev() {
                let text = format!("{} · {}", run.title(), seconds(run.length_ms().into()));
                ui.selectable_value(&mut chosen, index, text);
            }
        });
        shown
            .response
            .accessible_name("Run")
            .on_hover_text("The run on the timeline. Recent walks are kept.");
    });
    if chosen != preview.current() {
        preview.choose(chosen);
        app.editor.run();
    }
}

fn choose_speed(app: &mut App, ui: &mut Ui) {
    let (speed, name) =
        (&mut app.editor.preview.speed, |speed| format!("{}×", format_number(speed)));
    let speeds = ComboBox::from_id_salt("speed").width(62.0).selected_text(name(*speed));
    let shown = speeds.show_ui(ui, |ui| {
        for offered in SPEEDS {
            ui.selectable_value(speed, offered, name(offered));
        }
    });
    shown.response.accessible_name("Speed").on_hover_text("Slow motion");
}

fn clock(app: &App, ui: &mut Ui) {
    let Some(run) = app.editor.preview.run() else { return };
    let (time_ms, frame_ms) = (run.timeline().time_ms(), run.timeline().simulation().frame_ms());
    let text = RichText::new(format!("{:7.3} s ", time_ms / 1000.0)).monospace();
    ui.label(text)
        .on_hover_text(format!("Game frame {}, of {frame_ms} ms each", time_ms as i32 / frame_ms));
}

/// Only in a game whose doors snap.
fn smooth_switch(app: &mut App, ui: &mut Ui) {
    let Some(entry) = app.commands.find("preview smooth").filter(|it| it.is_enabled(app)) else {
        return;
    };
    let switch = ui.checkbox(&mut app.editor.preview.has_smooth_reversal, entry.about().label);
    switch.on_hover_text(entry.about().help);
}
