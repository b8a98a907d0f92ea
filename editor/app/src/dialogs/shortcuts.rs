//! The sheet of every key and mouse gesture in force, with a search field.

use egui::{Align, Layout, RichText, Ui, vec2};
use jamb_tools::command::Scope;
use jamb_tools::input::MouseAction;

use super::dialog::{Dialog, Flow};
use crate::action::WindowAction;
use crate::context::Context;
use crate::controls::menus;
use crate::keys::Hold;
use crate::widgets;

const INPUT_WIDTH: f32 = 210.0;

/// What the left button does in the select tool. Other tools tell theirs in the status bar.
const FIXED_GESTURES: &[(&str, &str)] = &[
    ("Click", "Select"),
    ("Double click", "Select the whole entity, or open a group"),
    ("Drag", "Draw a brush, or move the selection"),
    ("Alt, while moving", "Move up and down"),
];

struct Row {
    group: &'static str,
    input: String,
    effect: String,
    /// In lower case.
    searched: String,
}

pub struct ShortcutSheet {
    rows: Vec<Row>,
    search: String,
}

impl ShortcutSheet {
    pub fn new(cx: &Context) -> Self {
        let mut rows = Vec::new();
        let mut add = |group, inputs: Vec<String>, effect: String, help: &str| {
            let input = inputs.join(",  ");
            let searched = format!("{group} {input} {effect} {help}").to_lowercase();
            if !inputs.is_empty() {
                rows.push(Row { group, input, effect, searched });
            }
        };
        for &(input, effect) in FIXED_GESTURES {
            add("Mouse", vec![input.into()], effect.into(), "");
        }
        let mouse = cx.editor().preferences.get().mouse;
        for action in MouseAction::listed() {
            let inputs = mouse.of(action).map(|it| it.describe(action.trigger())).collect();
            add("Mouse", inputs, action.label().into(), "");
        }
        for hold in Hold::ALL {
            let keys = hold.keys(cx.settings).iter().map(|key| key.name().into()).collect();
            add("While held", keys, hold.label.into(), "");
        }
        for menu in menus::titles(cx.commands).into_iter().chain([""]) {
            let abouts = cx.commands.entries().map(|entry| entry.about());
            for about in abouts.filter(|about| menus::title_of(about) == menu) {
                let effect = match about.scope {
                    Scope::Tool(tool) => format!("{} (in the {tool} tool)", about.label),
                    Scope::Faces => format!("{} (with faces selected)", about.label),
                    _ => about.label.into(),
                };
                let chords = cx.keymap.chords_of(about.name).map(ToString::to_string).collect();
                add(if menu.is_empty() { "Other" } else { menu }, chords, effect, about.help);
            }
        }
        Self { rows, search: String::new() }
    }

    fn list(&self, cx: &Context, ui: &mut Ui) {
        let search = self.search.to_lowercase();
        let is_found =
            |row: &&Row| search.split_whitespace().all(|word| row.searched.contains(word));
        let mut group = None;
        ui.spacing_mut().interact_size.y = 0.0;
        for row in self.rows.iter().filter(is_found) {
            if group.replace(row.group) != Some(row.group) {
                widgets::section(ui, row.group);
            }
            ui.horizontal_top(|ui| {
                ui.allocate_ui_with_layout(
                    vec2(INPUT_WIDTH, 0.0),
                    Layout::top_down(Align::Min),
                    |ui| {
                        ui.set_width(INPUT_WIDTH);
                        ui.label(RichText::new(&row.input).color(cx.theme.accent));
                    },
                );
                ui.add(egui::Label::new(&row.effect).wrap());
            });
        }
        if group.is_none() {
            ui.weak(
                "No shortcut matches. The command palette also has the commands without a key.",
            );
        }
    }
}

impl Dialog for ShortcutSheet {
    fn title(&self) -> String {
        "Keys and mouse".into()
    }

    fn width(&self) -> f32 {
        600.0
    }

    fn ui(&mut self, cx: &mut Context, ui: &mut Ui) -> Flow {
        let field = widgets::search_field(ui, &mut self.search, "Search shortcuts");
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let height = (ui.ctx().content_rect().height() - 230.0).min(560.0);
        let area = egui::ScrollArea::vertical().auto_shrink(false);
        area.max_height(height).min_scrolled_height(height).show(ui, |ui| self.list(cx, ui));
        widgets::dialog_buttons(ui, |ui| {
            let is_closed = widgets::primary_button(ui, "Close").clicked();
            let rebinds = ui.button("Change keys…").clicked();
            if rebinds {
                return Flow::Run(WindowAction::Preferences { shows_keys: true }.into());
            }
            Flow::close_if(is_closed)
        })
    }
}
