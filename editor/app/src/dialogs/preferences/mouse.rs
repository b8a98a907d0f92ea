//! The page that lists every mouse action with its bindings, takes new ones, and shows conflicts.

use egui::{Align, Event, Key, Layout, RichText, Ui};
use egui_material_icons::icons::{ICON_ADD, ICON_CLOSE, ICON_RESTART_ALT, ICON_WARNING};
use jamb_tools::input::{
    Button, MOST_BINDINGS, MouseAction, MouseBinding, MouseBindings, Preset, Trigger,
};

use crate::context::Context;
use crate::theme::ROW_HEIGHT;
use crate::{keys, widgets};

const MOST_CONFLICTS_LISTED: usize = 3;

#[derive(Default)]
pub(super) struct MousePage {
    /// The action that the next click or turn of the wheel is for.
    listening: Option<MouseAction>,
}

impl MousePage {
    pub fn show(&mut self, cx: &mut Context, ui: &mut Ui) {
        if self.listening.is_some() && widgets::take_key(ui.ctx(), Key::Escape) {
            self.listening = None;
        }
        let chosen = Preset::named(cx.settings.mouse_preset.as_deref());
        ui.horizontal(|ui| {
            ui.label("Preset");
            for preset in Preset::ALL {
                let button = ui.selectable_label(preset == chosen, preset.mouse_title());
                if button.on_hover_text(preset.summary()).clicked() {
                    cx.settings.mouse_preset = Some(preset.mouse_name().into());
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let has_changes = !cx.settings.mouse_overrides.is_empty();
                if ui.add_enabled(has_changes, egui::Button::new("Undo all my changes")).clicked() {
                    cx.settings.mouse_overrides.clear();
                }
            });
        });
        let bindings = MouseBindings::new(chosen, &cx.settings.mouse_overrides).0;
        let conflicts = bindings.conflicts();
        for (binding, [first, second]) in conflicts.iter().take(MOST_CONFLICTS_LISTED) {
            let input = binding.describe(first.trigger());
            let text = format!("{input} is both “{}” and “{}”.", first.label(), second.label());
            ui.horizontal_wrapped(|ui| {
                ui.label(ICON_WARNING.rich_text().color(cx.theme.error));
                ui.colored_label(cx.theme.error, text);
            });
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for action in MouseAction::listed() {
                let rival = |binding| {
                    let is_about = |(taken, actions): &&(_, [_; 2])| {
                        *taken == binding && actions.contains(&action)
                    };
                    conflicts.iter().find(is_about)?.1.into_iter().find(|&other| other != action)
                };
                let own: Vec<_> = bindings.of(action).map(|it| (it, rival(it))).collect();
                ui.push_id(action.name(), |ui| ui.horizontal(|ui| self.row(cx, ui, action, &own)));
            }
        });
    }

    /// `own` is the action's bindings, each with any other action that has it too.
    fn row(
        &mut self,
        cx: &mut Context,
        ui: &mut Ui,
        action: MouseAction,
        own: &[(MouseBinding, Option<MouseAction>)],
    ) {
        let label = action.label();
        let before: Vec<_> = own.iter().map(|(binding, _)| *binding).collect();
        let mut after = before.clone();
        ui.set_height(ROW_HEIGHT);
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(label);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(12.0);
            ui.add_enabled_ui(own.len() < MOST_BINDINGS, |ui| {
                if widgets::icon_button(ui, ICON_ADD, &format!("Add a binding for {label}"))
                    .clicked()
                {
                    self.listening = Some(action);
                }
            });
            if self.listening == Some(action) {
                if let Some(binding) = listen(cx, ui, action) {
                    self.listening = None;
                    after.retain(|&other| other != binding);
                    after.push(binding);
                }
                return;
            }
            for &(binding, rival) in own.iter().rev() {
                let input = binding.describe(action.trigger());
                let colour = if rival.is_some() { cx.theme.error } else { cx.theme.text };
                let text = (RichText::new(&input).color(colour), ICON_CLOSE.rich_text().weak());
                let button =
                    ui.button(text).accessible_name(format!("Remove {input} from {label}"));
                let tip = rival.map_or("Remove".into(), |it| format!("Also “{}”", it.label()));
                if button.on_hover_text(tip).clicked() {
                    after.retain(|&other| other != binding);
                }
            }
            if cx.settings.mouse_overrides.contains_key(action.name())
                && widgets::icon_button(ui, ICON_RESTART_ALT, &format!("Reset {label}")).clicked()
            {
                cx.settings.mouse_overrides.remove(action.name());
            }
        });
        if after != before {
            let texts = after.iter().map(MouseBinding::to_string).collect();
            cx.settings.mouse_overrides.insert(action.name().into(), texts);
        }
    }
}

/// Draws a target, and returns the button or wheel that was used on it, with the keys held.
fn listen(cx: &Context, ui: &mut Ui, action: MouseAction) -> Option<MouseBinding> {
    let wants_wheel = action.trigger() == Trigger::Wheel;
    let prompt = if wants_wheel {
        "Hold any keys, and turn the wheel here"
    } else {
        "Hold any keys, and press the button here"
    };
    if !ui.button(RichText::new(prompt).color(cx.theme.accent)).contains_pointer() {
        return None;
    }
    let binding = |event: &Event| match *event {
        Event::MouseWheel { modifiers, .. } if wants_wheel => Some((Button::Wheel, modifiers)),
        Event::PointerButton { button, pressed: true, modifiers, .. } if !wants_wheel => {
            Some((keys::mouse_button(button), modifiers))
        }
        _ => None,
    };
    let (button, held) = ui.input(|input| input.events.iter().find_map(binding))?;
    Some(MouseBinding { modifiers: keys::modifiers(held), button })
}
