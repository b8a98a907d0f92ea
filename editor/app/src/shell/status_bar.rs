//! The bar at the window's foot: what the mouse will do or what just happened, and the map's state.

use egui::{Align, Button, Layout, ProgressBar, RichText, Ui};
use jamb_document::format_number;
use jamb_scene::Progress;

use super::volume;
use crate::action::{GameAction, GameFor, WindowAction};
use crate::context::Context;
use crate::panels::{PanelStates, build, messages, outliner};
use crate::theme::GAP;
use crate::views::Viewports;

pub fn show(cx: &Context, ui: &mut Ui, panels: &mut PanelStates, views: &Viewports) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            volume::show(cx, ui);
            game(cx, ui);
            outliner::status(cx, ui);
            panels.problems.status(cx, ui);
            build::status(cx, ui);
            far_clip(cx, ui);
            // Last, so that the others stay put as it comes and goes.
            loading(cx, ui, views);
            ui.add_space(GAP);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if !messages::show_latest(cx, ui) {
                    hints(cx, ui);
                }
            });
        });
    });
}

fn game(cx: &Context, ui: &mut Ui) {
    let title = RichText::new(&cx.map.game().profile.title).weak();
    if ui.add(Button::new(title).frame_when_inactive(false)).on_hover_text("Game set-up").clicked()
    {
        cx.queue(GameAction::SetUp(GameFor::ThisMap));
    }
}

fn far_clip(cx: &Context, ui: &mut Ui) {
    if let Some(distance) = cx.settings.far_clip {
        let button = Button::new(format!("Far clip {}", format_number(distance.round())));
        let help = "The 3D view draws nothing farther than this. Click to change it.";
        if ui.add(button.frame_when_inactive(false)).on_hover_text(help).clicked() {
            cx.queue(WindowAction::Preferences { shows_keys: false });
        }
    }
}

fn loading(cx: &Context, ui: &mut Ui, views: &Viewports) {
    let bar = |share| ProgressBar::new(share).desired_width(170.0).desired_height(16.0);
    if cx.map.disk.is_reloading() {
        ui.add(bar(0.0).text("Reading game data")).accessible_name("Reading game data");
    } else if let Some(Progress { done, total }) = views.scene().and_then(|scene| scene.progress())
    {
        let bar = bar(done as f32 / total as f32).text(format!("Textures: {done} of {total}"));
        ui.add(bar).accessible_name("Textures decoded");
    }
}

/// As many as fit, with the rest behind a mark that shows them all.
fn hints(cx: &Context, ui: &mut Ui) {
    let hints = cx.workbench().hints();
    let font = egui::TextStyle::Body.resolve(ui.style());
    for (input, effect) in &hints {
        let text = format!("{input} {effect}");
        let width = ui.painter().layout_no_wrap(text, font.clone(), cx.theme.text).size().x;
        if width + GAP * 5.0 > ui.available_width() {
            let all = hints.iter().map(|(input, effect)| format!("{input}: {effect}"));
            ui.weak("…").on_hover_text(Vec::from_iter(all).join("\n"));
            return;
        }
        ui.label(RichText::new(input).strong());
        ui.weak(*effect);
        ui.add_space(GAP);
    }
}
