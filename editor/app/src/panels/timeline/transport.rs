//! The row of buttons above the tracks.

use egui::{ComboBox, RichText, Ui};
use egui_material_icons::icons::*;
use jamb_document::format_number;
use jamb_tools::action::TimelineAction;
use jamb_tools::preview::SPEEDS;

use crate::context::Context;
use crate::controls::log_style::seconds;
use crate::controls::{command_button, command_check_box};

const ICON_SIZE: f32 = 17.0;

pub(super) fn show(cx: &Context, ui: &mut Ui, is_log_hidden: &mut bool) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.set_row_height(ICON_SIZE * 1.5);
        let group = |cx: &Context, ui: &mut Ui, buttons: &[_]| {
            for &(command, icon) in buttons {
                command_button(cx, ui, command, icon, ICON_SIZE);
            }
            ui.add(egui::Separator::default().spacing(10.0).shrink(4.0));
        };
        choose_run(cx, ui);
        group(cx, ui, &[("run save", ICON_SAVE), ("run load", ICON_FOLDER_OPEN)]);
        let play = if cx.workbench().preview.is_playing() { ICON_PAUSE } else { ICON_PLAY_ARROW };
        let transport = [
            ("preview rewind", ICON_FIRST_PAGE),
            ("preview back", ICON_CHEVRON_LEFT),
            ("preview play", play),
            ("preview step", ICON_CHEVRON_RIGHT),
            ("play stop", ICON_STOP),
            ("preview loop", ICON_REPEAT),
        ];
        group(cx, ui, &transport);
        choose_speed(cx, ui);
        clock(cx, ui);
        group(cx, ui, &[("preview use", ICON_TOUCH_APP), ("preview shoot", ICON_MY_LOCATION)]);
        group(cx, ui, &[("preview eyes", ICON_VIDEOCAM), ("play on", ICON_DIRECTIONS_WALK)]);
        ui.spacing_mut().item_spacing.x = 8.0;
        smooth_switch(cx, ui);
        let mut is_log_shown = !*is_log_hidden;
        ui.checkbox(&mut is_log_shown, "Log")
            .on_hover_text("Shows the event log beside the tracks.");
        *is_log_hidden = !is_log_shown;
    });
}

fn choose_run(cx: &Context, ui: &mut Ui) {
    const WIDTH: f32 = 170.0;
    let preview = &cx.workbench().preview;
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
        cx.queue(TimelineAction::ChooseRun(chosen));
    }
}

fn choose_speed(cx: &Context, ui: &mut Ui) {
    let speed = cx.workbench().preview.speed;
    let name = |speed| format!("{}×", format_number(speed));
    let speeds = ComboBox::from_id_salt("speed").width(62.0).selected_text(name(speed));
    let shown = speeds.show_ui(ui, |ui| {
        for offered in SPEEDS {
            if ui.selectable_label(speed == offered, name(offered)).clicked() {
                cx.queue(TimelineAction::Speed(offered));
            }
        }
    });
    shown.response.accessible_name("Speed").on_hover_text("Slow motion");
}

fn clock(cx: &Context, ui: &mut Ui) {
    let Some(run) = cx.workbench().preview.run() else { return };
    let time_ms = run.timeline().time_ms();
    let frame_ms = run.timeline().simulation().frame_ms();
    let text = RichText::new(format!("{:7.3} s ", time_ms / 1000.0)).monospace();
    ui.label(text)
        .on_hover_text(format!("Game frame {}, of {frame_ms} ms each", time_ms as i32 / frame_ms));
}

/// Only in a game whose doors snap.
fn smooth_switch(cx: &Context, ui: &mut Ui) {
    const NAME: &str = "preview smooth";
    if let Some(command) = cx.commands.find(NAME)
        && cx.is_enabled(command)
    {
        command_check_box(cx, ui, NAME, command.about().label);
    }
}
