//! The page that lists every command with its keys, takes new ones, and shows clashes.

use egui::{Align, Button, Event, Key, Layout, RichText, Ui};
use egui_material_icons::icons::{ICON_ADD, ICON_CLOSE, ICON_RESTART_ALT, ICON_WARNING};
use jamb_tools::input::Modifiers;
use jamb_tools::input::Preset;
use jamb_tools::keymap::Chord;

use crate::context::Context;
use crate::keys::{self, Hold};
use crate::theme::ROW_HEIGHT;
use crate::widgets;

#[derive(Default)]
pub(super) struct Bindings {
    filter: String,
    /// The row that the next key press is for.
    listening: Option<&'static str>,
}

/// A command, or something that a key does while it is held.
struct Row {
    name: &'static str,
    label: &'static str,
    place: &'static str,
    chords: Vec<String>,
    /// Each chord that is taken twice, with the other's label.
    clashes: Vec<(String, &'static str)>,
}

fn rows(cx: &Context) -> Vec<Row> {
    let commands = cx.commands.entries().map(|entry| entry.about()).map(|about| Row {
        name: about.name,
        label: about.label,
        place: about.menu,
        chords: cx.keymap.chords_of(about.name).map(Chord::to_string).collect(),
        clashes: Vec::new(),
    });
    let holds = Hold::ALL.map(|hold| Row {
        name: hold.name,
        label: hold.label,
        place: "While held",
        chords: hold.keys(cx.settings).iter().map(|key| key.name().to_owned()).collect(),
        clashes: Vec::new(),
    });
    let mut rows: Vec<_> = holds.into_iter().chain(commands).collect();
    let mut clashes: Vec<_> = cx
        .keymap
        .clashes(cx.commands)
        .into_iter()
        .map(|(it, names)| (it.to_string(), names))
        .collect();
    for (index, held) in rows[..Hold::ALL.len()].iter().enumerate() {
        // Radiant's keymap means its letters to fly only while looking around.
        let is_meant = |row: &Row| {
            [held, row].iter().all(|it| !cx.settings.key_overrides.contains_key(it.name))
        };
        for row in rows[index + 1..].iter().filter(|row| !is_meant(row)) {
            let shared = row.chords.iter().filter(|chord| held.chords.contains(chord));
            clashes.extend(shared.map(|chord| (chord.clone(), [held.name, row.name])));
        }
    }
    for (chord, names) in clashes {
        let [first, second] = names.map(|name| rows.iter().position(|row| row.name == name));
        for (own, other) in [first.zip(second), second.zip(first)].into_iter().flatten() {
            let label = rows[other].label;
            rows[own].clashes.push((chord.clone(), label));
        }
    }
    rows
}

impl Bindings {
    /// Runs before anything is drawn, so that no button or dialog sees the key.
    pub fn listen(&mut self, cx: &mut Context, ui: &Ui) {
        let Some(name) = self.listening else { return };
        let is_typed = |event: &mut Event| matches!(event, Event::Key { .. } | Event::Text(_));
        let events: Vec<_> = ui.input_mut(|input| input.events.extract_if(.., is_typed).collect());
        let pressed = events.into_iter().find_map(|event| match event {
            Event::Key { key, physical_key, pressed: true, modifiers, .. }
                if !keys::is_modifier(key) =>
            {
                Some((key, physical_key.unwrap_or(key), keys::modifiers(modifiers)))
            }
            _ => None,
        });
        let Some((key, place, modifiers)) = pressed else { return };
        self.listening = None;
        if (key, modifiers) == (Key::Escape, Modifiers::NONE) {
            return;
        }
        let chord = match Hold::ALL.iter().any(|hold| hold.name == name) {
            true => place.name().to_owned(),
            false => Chord { modifiers, key: key.name().into() }.to_string(),
        };
        let mut chords =
            rows(cx).into_iter().find(|row| row.name == name).map_or_else(Vec::new, |it| it.chords);
        if !chords.contains(&chord) {
            chords.push(chord);
        }
        cx.settings.key_overrides.insert(name.into(), chords);
    }

    pub fn show(&mut self, cx: &mut Context, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label("Keymap");
            for preset in Preset::ALL {
                let button = ui.selectable_label(
                    Preset::named(cx.settings.keymap.as_deref()) == preset,
                    preset.title(),
                );
                if button.on_hover_text(preset.summary()).clicked() {
                    cx.settings.keymap = preset.name().map(str::to_owned);
                    cx.settings.mouse_preset = Some(preset.mouse_name().into());
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let has_changes = !cx.settings.key_overrides.is_empty();
                if ui.add_enabled(has_changes, Button::new("Undo all my changes")).clicked() {
                    cx.settings.key_overrides.clear();
                }
            });
        });
        widgets::search_field(ui, &mut self.filter, "Find a command or a key");
        let mut rows = rows(cx);
        let filter = self.filter.to_lowercase();
        for row in rows.iter().filter(|row| !row.clashes.is_empty()).take(3) {
            let (chord, other) = &row.clashes[0];
            if row.label < *other {
                let text = format!("{chord} is the key of both {} and {other}.", row.label);
                ui.horizontal(|ui| {
                    ui.label(ICON_WARNING.rich_text().color(cx.theme.error));
                    ui.colored_label(cx.theme.error, text);
                });
            }
        }
        rows.retain(|row| {
            let text =
                [row.label, row.name, row.place, &row.chords.join(" ")].join(" ").to_lowercase();
            filter.split_whitespace().all(|word| text.contains(word))
        });
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            rows.len(),
            |ui, shown| {
                for row in &rows[shown] {
                    ui.push_id(row.name, |ui| ui.horizontal(|ui| self.row(cx, ui, row)));
                }
            },
        );
    }

    fn row(&mut self, cx: &mut Context, ui: &mut Ui, row: &Row) {
        let Row { name, label, .. } = *row;
        ui.set_height(ROW_HEIGHT);
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(label);
        ui.label(RichText::new(row.place).small().weak());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(12.0);
            if widgets::icon_button(ui, ICON_ADD, &format!("Add a key for {label}")).clicked() {
                self.listening = Some(name);
            }
            if self.listening == Some(name) {
                ui.colored_label(cx.theme.accent, "Press a key, or Esc");
            }
            for chord in row.chords.iter().rev() {
                let rival = row.clashes.iter().find(|(taken, _)| taken == chord);
                let colour = rival.map_or(cx.theme.text, |_| cx.theme.error);
                let text = (RichText::new(chord).color(colour), ICON_CLOSE.rich_text().weak());
                let button =
                    ui.button(text).accessible_name(format!("Remove {chord} from {label}"));
                let tip = rival.map_or("Remove".into(), |(_, it)| format!("Also the key of {it}"));
                if button.on_hover_text(tip).clicked() {
                    let others = row.chords.iter().filter(|other| *other != chord);
                    cx.settings.key_overrides.insert(name.into(), others.cloned().collect());
                }
            }
            if cx.settings.key_overrides.contains_key(name)
                && widgets::icon_button(ui, ICON_RESTART_ALT, &format!("Reset {label}")).clicked()
            {
                cx.settings.key_overrides.remove(name);
            }
        });
    }
}
