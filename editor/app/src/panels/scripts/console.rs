//! The script console: what the running script has printed, and what each of its threads waits for.

use egui::{Color32, Label, RichText, Sense, Ui};
use jamb_script::{Place, ThreadInfo, ThreadState};
use jamb_sim::ScriptState;
use jamb_sim::{LogEntry, LogKind};
use jamb_tools::preview::Run;

use crate::action::ScriptAction;
use crate::context::Context;
use crate::map::short_name;
use crate::theme::Theme;
use crate::widgets;

const ROW_HEIGHT: f32 = 16.0;

pub fn show(cx: &Context, ui: &mut Ui) {
    let run = cx.workbench().preview.run();
    let Some((run, engine)) =
        run.and_then(|run| Some((run, run.timeline().simulation().scripts()?)))
    else {
        ui.weak("A running map script's prints, warnings and threads are shown here.");
        if cx.map.has_scripts() && ui.button("Run the script").clicked() {
            cx.queue(ScriptAction::SaveAndRun);
        }
        return;
    };
    let mut chosen = None;
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    ui.columns_const(|[left, right]| {
        prints(left, run, engine, &mut chosen);
        threads(right, engine, &mut chosen);
    });
    if let Some(place) = chosen {
        let file = engine.program().sources.file(place).name.clone();
        cx.queue(ScriptAction::ShowLine { file, line: place.line as usize });
    }
}

fn line_of<'a>(entry: &'a LogEntry, theme: &Theme) -> Option<(i32, &'a str, Color32)> {
    let (text, colour) = match &entry.kind {
        LogKind::Print(text) => (text, theme.text),
        LogKind::Note(text) => (text, theme.weak_text),
        LogKind::Warning(text) => (text, theme.warning),
        LogKind::Error(text) => (text, theme.error),
        _ => return None,
    };
    Some((entry.time_ms, text, colour))
}

fn prints(ui: &mut Ui, run: &Run, engine: &dyn ScriptState, chosen: &mut Option<Place>) {
    let theme = Theme::of(ui.ctx());
    let now_ms = run.timeline().simulation().time_ms();
    widgets::section(ui, "Output");
    if let Some(place) = engine.failure().and_then(|failure| failure.place) {
        ui.horizontal(|ui| {
            ui.colored_label(theme.error, "The script stopped the map at");
            place_link(ui, engine, place, chosen);
        });
    }
    let so_far = run.log_of(None).take_while(|entry| entry.time_ms <= now_ms);
    let lines: Vec<_> = so_far.filter_map(|entry| line_of(entry, theme)).collect();
    if lines.is_empty() {
        ui.weak("Nothing has been printed so far.");
    }
    let list =
        egui::ScrollArea::vertical().id_salt("prints").auto_shrink(false).stick_to_bottom(true);
    list.show_rows(ui, ROW_HEIGHT, lines.len(), |ui, rows| {
        for &(time_ms, text, colour) in &lines[rows] {
            ui.horizontal(|ui| {
                ui.label(
                    RichText::new(format!("{:7.3}", f64::from(time_ms) / 1000.0))
                        .monospace()
                        .weak(),
                );
                let text =
                    RichText::new(text.trim_end().replace('\n', " ")).monospace().color(colour);
                ui.add(Label::new(text).truncate().selectable(true));
            });
        }
    });
}

fn threads(ui: &mut Ui, engine: &dyn ScriptState, chosen: &mut Option<Place>) {
    let threads: Vec<_> = engine.threads().collect();
    widgets::section(ui, "Threads");
    if threads.is_empty() {
        ui.weak("None is alive at this moment.");
    }
    let list = egui::ScrollArea::vertical().id_salt("threads").auto_shrink(false);
    list.show_rows(ui, ROW_HEIGHT, threads.len(), |ui, rows| {
        for thread in &threads[rows] {
            ui.horizontal(|ui| {
                place_link(ui, engine, thread.place, chosen);
                ui.add(
                    Label::new(format!("{} {}", thread.name, activity(engine, thread))).truncate(),
                );
            });
        }
    });
}

fn place_link(ui: &mut Ui, engine: &dyn ScriptState, place: Place, chosen: &mut Option<Place>) {
    let text = format!("{}:{}", short_name(&engine.program().sources.file(place).name), place.line);
    let link =
        Label::new(RichText::new(text).color(ui.visuals().hyperlink_color)).sense(Sense::CLICK);
    if ui.add(link).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        *chosen = Some(place);
    }
}

fn activity(engine: &dyn ScriptState, thread: &ThreadInfo) -> String {
    match thread.state {
        ThreadState::Queued | ThreadState::Running => "goes on in the next frame".into(),
        ThreadState::SleepingUntil(time_ms) => {
            format!("sleeps until {:.3} s", f64::from(time_ms) / 1000.0)
        }
        ThreadState::WaitingForEntity(entity) => engine
            .entity_name(entity)
            .map_or("waits for an entity".into(), |name| format!("waits for ${name}")),
        ThreadState::WaitingForThread(other) => {
            let other = engine.threads().find(|thread| thread.number == other);
            other.map_or("waits for a thread".into(), |other| format!("waits for {}", other.name))
        }
        ThreadState::Parked => "is paused, and only a signal can wake it".into(),
        ThreadState::Killed => "was killed".into(),
        ThreadState::Ended => "has ended".into(),
    }
}
