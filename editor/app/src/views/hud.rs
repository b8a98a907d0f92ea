//! What is drawn over the 3D view during a run: crosshair, health, messages and the latest log.

use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Stroke, Ui, pos2, vec2};
use jamb_sim::FULL_HEALTH;
use jamb_tools::preview::{Preview, Weight};

use crate::action::WindowAction;
use crate::context::Context;
use crate::controls::log_style;
use crate::panel_id::PanelId;
use crate::theme::{GAP, RADIUS, Theme};

/// How long a line of the log stays over the view, and how many do.
const LOG_MS: i32 = 5000;
const MOST_LOG_LINES: usize = 5;

pub(super) fn show(cx: &Context, ui: &mut Ui, rect: Rect) {
    let preview = &cx.workbench().preview;
    if !preview.is_showing() {
        return;
    }
    let Some(run) = preview.run() else { return };
    let inner = rect.shrink(GAP * 1.5);
    let hud = Hud { ui, theme: cx.theme, width: inner.width() };
    let viewpoint = preview.viewpoint();
    if let Some(viewpoint) = viewpoint {
        hud.first_person(preview, inner, !viewpoint.is_scripted());
    }
    let time = log_style::seconds(run.timeline().time_ms());
    let text = match viewpoint {
        _ if preview.is_walking() => return,
        _ if preview.is_resting() => "Paused. Click here to play on, or Esc to stop".to_owned(),
        Some(_) => format!("{} · {time} · Click to watch from outside", run.title()),
        None if preview.is_playing() && !run.has_player() => return,
        None => format!("{} · {time} · Esc shows the map as drawn", run.title()),
    };
    let chip = hud.chip(inner.center_top(), Align2::CENTER_TOP, &text, 13.0, hud.theme.text);
    if viewpoint.is_none() {
        let button = ui.allocate_rect(chip, Sense::CLICK).accessible_name("Show the timeline");
        if button.on_hover_text("Show the timeline").clicked() {
            cx.queue(WindowAction::ShowPanel(PanelId::Timeline));
        }
    }
}

struct Hud<'a> {
    ui: &'a Ui,
    theme: &'a Theme,
    width: f32,
}

impl Hud<'_> {
    fn first_person(&self, preview: &Preview, rect: Rect, is_players: bool) {
        if let Some(message) = preview.message() {
            let at = pos2(rect.center().x, rect.top() + rect.height() * 0.28);
            let text = message.replace("\\n", "\n");
            self.chip(at, Align2::CENTER_CENTER, &text, 20.0, self.theme.strong_text);
        }
        self.log(preview, rect.left_bottom());
        if !is_players {
            return;
        }
        let Some(player) = preview.player() else { return };
        self.crosshair(rect.center());
        let (text, colour) = match player.health {
            _ if player.is_spectator => ("Spectator · N to walk".to_owned(), self.theme.accent),
            FULL_HEALTH.. => return,
            health => (format!("Health {health}"), self.theme.error),
        };
        self.chip(rect.right_top(), Align2::RIGHT_TOP, &text, 15.0, colour);
    }

    fn log(&self, preview: &Preview, mut corner: Pos2) {
        let Some(timeline) = preview.timeline() else { return };
        let recent = timeline.recent_log(LOG_MS).iter().rev();
        for entry in recent.filter(|it| Weight::of(it) != Weight::Detail).take(MOST_LOG_LINES) {
            let text = entry.describe_briefly(timeline.level());
            let colour = log_style::colour_of(self.theme, entry);
            corner.y = self.chip(corner, Align2::LEFT_BOTTOM, &text, 12.5, colour).top() - 2.0;
        }
    }

    /// Rimmed, so that it shows on any wall.
    fn crosshair(&self, centre: Pos2) {
        for stroke in
            [Stroke::new(3.5, self.theme.window), Stroke::new(1.5, self.theme.strong_text)]
        {
            for arm in [vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, -1.0)] {
                self.ui.painter().line_segment([centre + arm * 4.0, centre + arm * 10.0], stroke);
            }
        }
    }

    fn chip(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) -> Rect {
        let painter = self.ui.painter();
        let padding = vec2(GAP, 3.0);
        let text = painter.layout(
            text.to_owned(),
            FontId::proportional(size),
            colour,
            self.width - 2.0 * GAP,
        );
        let rect = anchor.anchor_size(at, text.size() + padding * 2.0);
        painter.rect_filled(rect, RADIUS, self.theme.window.gamma_multiply(0.82));
        painter.galley(rect.min + padding, text, colour);
        rect
    }
}
