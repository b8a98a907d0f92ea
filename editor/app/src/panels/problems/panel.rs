//! The Problems panel: filters, the list, and more about the chosen problem under it.

use egui::{
    Align, Atom, AtomExt, Button, Color32, Label, Layout, Response, RichText, ScrollArea, Ui, vec2,
};
use egui_material_icons::icons::*;
use jamb_checks::{Problem, Severity};
use jamb_tools::action::{ProblemAction, SelectAction};
use jamb_workspace::Silenced;

use super::list::{List, Row, is_silenced};
use super::status::severity_icon;
use crate::action::{EditAction, ScriptAction};
use crate::context::Context;
use crate::theme::{GAP, ROW_HEIGHT};
use crate::widgets;

/// From this width, the chosen problem is described beside the list instead of under it.
const WIDE: f32 = 760.0;

pub(super) fn show(cx: &Context, ui: &mut Ui, list: &mut List) {
    let before = list.filter.clone();
    ui.horizontal(|ui| filters(cx, ui, list));
    list.follow(cx);
    let Some(report) = list.report.clone() else {
        ui.weak("Checking the map…");
        return;
    };
    let chosen = list.chosen.map(|index| &report.problems[index]);
    let room = ui.available_size();
    // Beside the list it is always there, or a first click would slide a fix under the second.
    if chosen.is_some() || (room.x >= WIDE && !list.rows.is_empty()) {
        let side = if room.x >= WIDE {
            egui::Panel::right("problem beside").exact_size(room.x * 0.28)
        } else {
            egui::Panel::bottom("problem below").exact_size((room.y * 0.4).min(96.0))
        };
        let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(GAP as i8, 4));
        side.resizable(false).frame(frame).show(ui, |ui| match chosen {
            Some(problem) => describe(ui, problem),
            None => {
                ui.weak("Click a problem to select it, and again to go there.");
            }
        });
    }
    if list.rows.is_empty() {
        ui.weak(if cx.map.checks.is_busy() {
            "Checking the map…"
        } else if report.problems.is_empty() {
            "No problems found."
        } else {
            "No problem passes the filters."
        });
        if !cx.map.checks.is_busy() {
            ui.weak(format!("({})", report.verdict()));
        }
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    let rows = std::mem::take(&mut list.rows);
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, range| {
        for number in range {
            let size = vec2(ui.available_width() - GAP, ROW_HEIGHT);
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                match &rows[number] {
                    Row::Kind { members } => kind_row(cx, ui, list, &report.problems, members),
                    &Row::Problem { index, is_indented } => {
                        problem_row(cx, ui, list, (index, &report.problems[index]), is_indented);
                    }
                }
            });
        }
    });
    list.rows = rows;
    if list.filter != before {
        ui.ctx().request_repaint();
    }
}

fn filters(cx: &Context, ui: &mut Ui, list: &mut List) {
    let filter = &mut list.filter;
    let counts = list.counts;
    let silence = (ICON_NOTIFICATIONS_OFF, cx.theme.weak_text);
    let switches = [
        (
            "Errors",
            severity_icon(cx, Severity::Error),
            counts.errors,
            &mut filter.hides_errors,
            false,
        ),
        (
            "Warnings",
            severity_icon(cx, Severity::Warning),
            counts.warnings,
            &mut filter.hides_warnings,
            false,
        ),
        ("Silenced", silence, counts.silenced, &mut filter.shows_silenced, true),
    ];
    for (name, (icon, colour), count, flag, when_on) in switches {
        let label = (icon.rich_text().color(colour), format!("{name} {count}"));
        let button = ui.add(Button::selectable(*flag == when_on, label));
        *flag ^= button.accessible_name(format!("Show {}", name.to_lowercase())).clicked();
    }
    widgets::search_field(ui, &mut filter.text, "Filter problems");
}

fn kind_row(cx: &Context, ui: &mut Ui, list: &mut List, all: &[Problem], members: &[usize]) {
    let first = &all[members[0]];
    let code = all[members[0]].code;
    silence_button(cx, ui, first, None);
    let members = || members.iter().map(|&index| &all[index]);
    if widgets::icon_button(ui, ICON_SELECT_ALL, &format!("Select all of {code}")).clicked() {
        let objects = members().flat_map(|problem| problem.objects.iter().copied());
        cx.queue(SelectAction::Objects(objects.collect()));
    }
    if first.fix.is_some()
        && ui.button("Fix all").accessible_name(format!("Fix all of {code}")).clicked()
    {
        cx.queue(ProblemAction::Fix(members().cloned().collect()));
    }
    let is_unfolded = list.filter.unfolded.contains(code);
    let arrow = if is_unfolded { ICON_EXPAND_MORE } else { ICON_CHEVRON_RIGHT };
    let title = format!("{} ({})", widgets::sentence(&code.replace('-', " ")), members().len());
    let (icon, colour) = severity_icon(cx, first.severity);
    let label = (
        icon.rich_text().color(colour),
        RichText::new(&title).strong().atom_shrink(true),
        arrow.rich_text().weak(),
        Atom::grow(),
    );
    if fill_row(ui, Button::selectable(false, label), &title).clicked()
        && !list.filter.unfolded.remove(code)
    {
        list.filter.unfolded.insert(code);
    }
}

fn problem_row(
    cx: &Context,
    ui: &mut Ui,
    list: &mut List,
    (index, problem): (usize, &Problem),
    is_indented: bool,
) {
    silence_button(cx, ui, problem, problem.subject.clone());
    let has_place = !problem.objects.is_empty() || !problem.marks.is_empty();
    let go = |ui: &mut Ui| widgets::icon_button(ui, ICON_CENTER_FOCUS_STRONG, "Go there");
    let is_going = ui.add_enabled_ui(has_place, go).inner.clicked();
    if let Some(fix) = &problem.fix
        && ui.button(&fix.label).clicked()
    {
        cx.queue(ProblemAction::Fix(vec![problem.clone()]));
    }
    let (icon, colour) = severity_icon(cx, problem.severity);
    let message = widgets::sentence(&problem.message);
    let mut text = RichText::new(message.replace('\n', " "));
    if is_silenced(&cx.map.side_file.silenced, problem) {
        text = text.weak();
    }
    // Under a heading the icon only keeps its place.
    let colour = if is_indented { Color32::TRANSPARENT } else { colour };
    let button = (icon.rich_text().color(colour), text.atom_shrink(true), Atom::grow());
    let row = fill_row(ui, Button::selectable(list.chosen == Some(index), button), &message);
    if is_going || row.clicked() {
        let was_chosen = list.chosen.replace(index) == Some(index);
        cx.queue(ProblemAction::Show {
            problem: Box::new(problem.clone()),
            moves_camera: is_going || was_chosen,
        });
        if cx.map.has_scripts()
            && let Some((file, line)) = problem.place.file.clone().zip(problem.place.line)
        {
            cx.queue(ScriptAction::ShowLine { file, line });
        }
    }
}

/// A button over all that is left of a row that is filled from the right.
fn fill_row(ui: &mut Ui, button: Button<'_>, name: &str) -> Response {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let row = |ui: &mut Ui| ui.add(button.truncate().min_size(size)).accessible_name(name);
    ui.with_layout(Layout::left_to_right(Align::Center), row).inner
}

/// Without a `subject` it is for the whole kind.
fn silence_button(cx: &Context, ui: &mut Ui, problem: &Problem, subject: Option<String>) {
    let rules = &cx.map.side_file.silenced;
    let covers = |rule: &Silenced| rule.covers(problem.code, subject.as_deref());
    let is_silent = rules.iter().any(covers);
    let (icon, name) = match (is_silent, &subject) {
        (true, _) => (ICON_NOTIFICATIONS_ACTIVE, "Stop silencing".into()),
        (false, Some(_)) => (ICON_NOTIFICATIONS_OFF, "Silence this problem".into()),
        (false, None) => (ICON_NOTIFICATIONS_OFF, format!("Silence all of {}", problem.code)),
    };
    if widgets::icon_button(ui, icon, &name).clicked() {
        cx.queue(EditAction::ToggleSilence(Silenced { code: problem.code.into(), subject }));
    }
}

fn describe(ui: &mut Ui, problem: &Problem) {
    ScrollArea::vertical().id_salt("about").auto_shrink(false).show(ui, |ui| {
        let message = RichText::new(widgets::sentence(&problem.message)).strong();
        ui.add(Label::new(message).wrap().selectable(true));
        if let Some(detail) = &problem.detail {
            ui.add(Label::new(detail).wrap().selectable(true));
        }
        let place = &problem.place;
        let parts = [
            Some(problem.code.to_owned()),
            place.file.clone(),
            place.line.map(|line| format!("line {line}")),
            place.numbers(),
        ];
        ui.add(
            Label::new(
                RichText::new(Vec::from_iter(parts.into_iter().flatten()).join("  •  ")).weak(),
            )
            .wrap(),
        );
    });
}
