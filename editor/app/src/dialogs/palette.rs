//! The command palette: find any command by its words, or type a whole line with arguments.

use egui::{Align, Button, Key, RichText, Ui};
use jamb_tools::command::About;

use super::dialog::{Dialog, Flow};
use crate::commands::Entry;
use crate::context::Context;
use crate::theme::ROW_HEIGHT;
use crate::widgets;

const MAX_ROWS: usize = 12;

#[derive(Default)]
pub struct Palette {
    line: String,
    chosen: usize,
    refusal: Option<String>,
    /// False when the line was filled in, and the cursor must follow.
    has_cursor: bool,
}

impl Palette {
    pub fn new(line: String) -> Self {
        Self { line, ..Self::default() }
    }

    /// The command whose arguments are being typed.
    fn typed_command(&self, cx: &Context) -> Option<Entry> {
        let (entry, words) = cx.commands.find_line(&self.line).ok()??;
        let has_more = !words.is_empty() || self.line.ends_with(' ');
        (has_more && !entry.about().usage.is_empty()).then_some(entry)
    }

    /// The best first. Words that find a label win over a reading of them as arguments.
    fn matches(&self, cx: &Context) -> Vec<Entry> {
        let line = self.line.to_lowercase();
        let query = line.trim();
        let typed = self.typed_command(cx);
        let rank = |entry: Entry| {
            let About { name, label, menu, help, .. } = *entry.about();
            let label = label.to_lowercase();
            let holds_all = |text: &str| query.split_whitespace().all(|word| text.contains(word));
            let ranks = [
                name == query || label.trim_end_matches('…') == query,
                label.starts_with(query),
                name.starts_with(query),
                typed.is_some_and(|typed| typed.about().name == name),
                typed.is_none() && holds_all(&format!("{name} {label} {}", menu.to_lowercase())),
                typed.is_none() && holds_all(&help.to_lowercase()),
            ];
            Some((ranks.iter().position(|&fits| fits)?, !cx.is_enabled(entry)))
        };
        let mut ranked: Vec<_> =
            cx.commands.entries().filter_map(|entry| Some((rank(entry)?, entry))).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, entry)| entry).collect()
    }

    fn run(&mut self, cx: &Context, entry: Entry) -> Flow {
        let about = entry.about();
        let is_typed = self.typed_command(cx).is_some_and(|typed| typed.about().name == about.name);
        if !is_typed && about.needs_arguments() {
            *self = Self::new(format!("{} ", about.name));
            return Flow::Stay;
        }
        let line = if is_typed { &self.line } else { about.name };
        match cx.commands.parse(line) {
            Ok(action) => action.map_or(Flow::Close, Flow::Submit),
            Err(refusal) => {
                self.refused(refusal.0);
                Flow::Stay
            }
        }
    }

    fn field(&mut self, ui: &mut Ui) {
        let field = widgets::search_field(ui, &mut self.line, "Type a command");
        if field.changed() {
            self.chosen = 0;
            self.refusal = None;
        }
        if !std::mem::replace(&mut self.has_cursor, true) {
            let mut state = egui::TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
            let end = egui::text::CCursor::new(self.line.chars().count());
            state.cursor.set_char_range(Some(egui::text::CCursorRange::one(end)));
            state.store(ui.ctx(), field.id);
        }
        if !field.has_focus() {
            field.request_focus();
        }
    }
}

impl Dialog for Palette {
    fn title(&self) -> String {
        "Command palette".into()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn refused(&mut self, reason: String) {
        self.refusal = Some(widgets::sentence(&reason));
    }

    fn is_palette(&self) -> bool {
        true
    }

    fn ui(&mut self, cx: &mut Context, ui: &mut Ui) -> Flow {
        let [is_entered, is_down, is_up] =
            [Key::Enter, Key::ArrowDown, Key::ArrowUp].map(|key| widgets::take_key(ui.ctx(), key));
        self.field(ui);
        let matches = self.matches(cx);
        let moved = (self.chosen + usize::from(is_down)).saturating_sub(usize::from(is_up));
        self.chosen = moved.min(matches.len().saturating_sub(1));
        let mut picked = if is_entered { matches.get(self.chosen).copied() } else { None };

        let height =
            (ROW_HEIGHT + ui.spacing().item_spacing.y) * matches.len().min(MAX_ROWS) as f32;
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
            ui,
            |ui| {
                for (index, &entry) in matches.iter().enumerate() {
                    let row = row(cx, ui, entry, index == self.chosen);
                    if index == self.chosen
                        && (is_down || is_up || index == 0 && self.line.len() == 1)
                    {
                        row.scroll_to_me(None::<Align>);
                    }
                    if row.clicked() {
                        picked = Some(entry);
                    }
                }
            },
        );
        ui.separator();
        match (&self.refusal, matches.get(self.chosen)) {
            (Some(refusal), _) => ui.colored_label(cx.theme.error, refusal),
            (_, Some(entry)) => ui.weak(entry.about().help),
            (_, None) => ui.weak("No command matches."),
        };
        picked.map_or(Flow::Stay, |entry| self.run(cx, entry))
    }
}

fn row(cx: &Context, ui: &mut Ui, entry: Entry, is_chosen: bool) -> egui::Response {
    let About { name, label, usage, .. } = *entry.about();
    let title = RichText::new(label);
    let title = if cx.is_enabled(entry) { title } else { title.weak() };
    let form = RichText::new(format!("{name} {usage}")).monospace().size(11.0).weak();
    let row = Button::selectable(is_chosen, (title, egui::AtomExt::atom_shrink(form, true)))
        .gap(12.0)
        .truncate();
    let row = row.shortcut_text(cx.shortcut(name));
    ui.add(row.min_size(egui::vec2(ui.available_width(), ROW_HEIGHT))).accessible_name(label)
}
