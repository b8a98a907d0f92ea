//! The command palette: find any command by its words, or type a whole line with arguments.

use egui::{Align, Button, Key, RichText, Ui};
use jamb_tools::Refusal;
use jamb_tools::command::{About, Entry, Scope};

use super::Feature;
use crate::shell::dialog::{Dialog, Flow};
use crate::shell::keys;
use crate::theme::ROW_HEIGHT;
use crate::{App, Command, widgets};

pub const FEATURE: Feature = Feature {
    commands: &[Command::new("palette", "Command palette", |app, _| {
        app.open_dialog(Palette::default())
    })
    .help("Finds and runs any command, with its arguments.")
    .menu("Help")
    .keys(&["Ctrl+Shift+P"])
    .scope(Scope::Everywhere)],
    ..Feature::NONE
};

const MAX_ROWS: usize = 12;

/// Runs a command as a menu or a key does: one that needs arguments asks for them.
pub fn invoke(app: &mut App, about: &About) {
    if about.needs_arguments() {
        app.dialogs
            .push(Box::new(Palette { line: format!("{} ", about.name), ..Default::default() }));
    } else {
        app.run(about.name);
    }
}

#[derive(Default)]
struct Palette {
    line: String,
    chosen: usize,
    refusal: Option<String>,
    /// False when the line was filled in, and the cursor must follow.
    has_cursor: bool,
}

impl Palette {
    /// The command whose arguments are being typed.
    fn typed_command(&self, app: &App) -> Option<Entry<App>> {
        let (entry, words) = app.commands.parse(&self.line).ok()??;
        let has_more = !words.is_empty() || self.line.ends_with(' ');
        (has_more && !entry.about().usage.is_empty()).then_some(entry)
    }

    /// The best first. Words that find a label win over a reading of them as arguments.
    fn matches(&self, app: &App) -> Vec<Entry<App>> {
        let line = self.line.to_lowercase();
        let (query, typed) = (line.trim(), self.typed_command(app));
        let rank = |entry: &Entry<App>| {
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
            Some((ranks.iter().position(|&fits| fits)?, !entry.is_enabled(app)))
        };
        let mut ranked: Vec<_> =
            app.commands.entries().filter_map(|entry| Some((rank(&entry)?, entry))).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, entry)| entry).collect()
    }

    fn run(&mut self, app: &mut App, entry: Entry<App>) -> Flow {
        let about = entry.about();
        let is_typed =
            self.typed_command(app).is_some_and(|typed| typed.about().name == about.name);
        if !is_typed && about.needs_arguments() {
            *self = Self { line: format!("{} ", about.name), ..Self::default() };
            return Flow::Stay;
        }
        let line = if is_typed { &self.line } else { about.name };
        if app.slow_command(line).is_some() {
            app.run(line);
            return Flow::Close;
        }
        let outcome = app.run_now(line);
        self.refusal = outcome.err().map(|Refusal(reason)| widgets::sentence(&reason));
        Flow::close_if(self.refusal.is_none())
    }

    fn field(&mut self, ui: &mut Ui) {
        let field = widgets::search_field(ui, &mut self.line, "Type a command");
        if field.changed() {
            (self.chosen, self.refusal) = (0, None);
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

    fn is_palette(&self) -> bool {
        true
    }

    fn ui(&mut self, app: &mut App, ui: &mut Ui) -> Flow {
        let [is_entered, is_down, is_up] =
            [Key::Enter, Key::ArrowDown, Key::ArrowUp].map(|key| widgets::take_key(ui.ctx(), key));
        self.field(ui);
        let matches = self.matches(app);
        let moved = (self.chosen + usize::from(is_down)).saturating_sub(usize::from(is_up));
        self.chosen = moved.min(matches.len().saturating_sub(1));
        let mut picked = matches.get(self.chosen).copied().filter(|_| is_entered);

        let height =
            (ROW_HEIGHT + ui.spacing().item_spacing.y) * matches.len().min(MAX_ROWS) as f32;
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
            ui,
            |ui| {
                for (index, &entry) in matches.iter().enumerate() {
                    let row = row(app, ui, entry, index == self.chosen);
                    if index == self.chosen
                        && (is_down || is_up || index == 0 && self.line.len() == 1)
                    {
                        row.scroll_to_me(None::<Align>);
                    }
                    picked = picked.or(row.clicked().then_some(entry));
                }
            },
        );
        ui.separator();
        match (&self.refusal, matches.get(self.chosen)) {
            (Some(refusal), _) => ui.colored_label(app.theme().error, refusal),
            (_, Some(entry)) => ui.weak(entry.about().help),
            (_, None) => ui.weak("No command matches."),
        };
        picked.map_or(Flow::Stay, |entry| self.run(app, entry))
    }
}

fn row(app: &App, ui: &mut Ui, entry: Entry<App>, is_chosen: bool) -> egui::Response {
    let About { name, label, usage, .. } = *entry.about();
    let title = RichText::new(label);
    let title = if entry.is_enabled(app) { title } else { title.weak() };
    let form = RichText::new(format!("{name} {usage}")).monospace().size(11.0).weak();
    let row = Button::selectable(is_chosen, (title, egui::AtomExt::atom_shrink(form, true)))
        .gap(12.0)
        .truncate();
    let row = row.shortcut_text(keys::shortcut(app, name));
    ui.add(row.min_size(egui::vec2(ui.available_width(), ROW_HEIGHT))).accessible_name(label)
}
