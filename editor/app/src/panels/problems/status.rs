//! The checks' verdict in the status bar.

use egui::{Button, Color32, RichText, Ui};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use jamb_checks::{Seal, Severity};
use jamb_tools::action::ProblemAction;

use super::list::Counts;
use crate::action::WindowAction;
use crate::context::Context;
use crate::panel_id::PanelId;

const MOST_NAMED: usize = 3;

pub(super) fn severity_icon(cx: &Context, severity: Severity) -> (MaterialIcon, Color32) {
    match severity {
        Severity::Error => (ICON_ERROR, cx.theme.error),
        Severity::Warning => (ICON_WARNING, cx.theme.warning),
    }
}

pub(super) fn show(cx: &Context, ui: &mut Ui, counts: Counts) {
    let theme = cx.theme;
    let is_busy = cx.map.checks.is_busy();
    let Some(report) = &cx.workbench().findings.report else {
        ui.weak("Checking…");
        return;
    };
    // A verdict that is being worked out again is dimmed, so that nothing jumps about.
    let tint = |colour: Color32| if is_busy { theme.weak_text } else { colour };
    let [errors, warnings] =
        [(Severity::Error, counts.errors), (Severity::Warning, counts.warnings)].map(
            |(severity, count)| {
                let (icon, colour) = severity_icon(cx, severity);
                let colour = if count == 0 { theme.weak_text } else { tint(colour) };
                (icon.rich_text().color(colour), RichText::new(count.to_string()).color(colour))
            },
        );
    let button = Button::new((errors.0, errors.1, warnings.0, warnings.1));
    let name = format!("Errors: {}, warnings: {}", counts.errors, counts.warnings);
    if ui
        .add(button.frame_when_inactive(false))
        .accessible_name(&name)
        .on_hover_text(name)
        .clicked()
    {
        cx.queue(WindowAction::TogglePanel(PanelId::Problems));
    }

    let (icon, text, colour, hint) = match &report.seal {
        Seal::Unneeded | Seal::Empty => return,
        Seal::Undecided => {
            let hint = "The search for leaks could not be finished. Click to see why.";
            (ICON_HELP, "No verdict", theme.warning, hint.into())
        }
        Seal::Sealed if !report.assumed_materials.is_empty() => {
            let names = report.assumed_materials.iter().take(MOST_NAMED).map(|it| it.as_str());
            let hint = format!(
                "Sealed only if missing materials such as {} are solid. File > Game set-up says where the game's data is.",
                Vec::from_iter(names).join(", ")
            );
            (ICON_HELP, "Sealed?", theme.warning, hint)
        }
        Seal::Sealed => {
            (ICON_CHECK_CIRCLE, "Sealed", theme.good, "No entity can reach the void.".into())
        }
        Seal::Unoccupied => {
            let hint = "Place a player start inside the map, and Jamb tells whether it is sealed.";
            (ICON_HELP, "No entity inside", theme.warning, hint.into())
        }
        Seal::Leaking(_) => {
            let hint = format!("Click to go to the hole ({}).", cx.shortcut("leak hole"));
            (ICON_WATER_DROP, "Leaking", theme.error, hint)
        }
    };
    // The last revision's good news must not pass for this one's.
    let icon = if is_busy { ICON_HOURGLASS_EMPTY } else { icon };
    let hint = if is_busy { "Checking again after your last edit…".into() } else { hint };
    let label = (icon.rich_text().color(tint(colour)), RichText::new(text).color(tint(colour)));
    let button = ui.add(Button::new(label).frame_when_inactive(false)).accessible_name(text);
    if button.on_hover_text(hint).clicked() {
        if matches!(report.seal, Seal::Leaking(_)) {
            cx.queue(ProblemAction::GoToLeak);
        } else {
            cx.queue(WindowAction::TogglePanel(PanelId::Problems));
        }
    }
}
