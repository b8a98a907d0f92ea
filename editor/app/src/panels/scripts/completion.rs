//! The list that offers names under the cursor while a script is typed.

use std::ops::Range;

use egui::{Align2, Button, Id, Key, Rect, RichText, Ui, vec2};
use jamb_tools::features::entity::script_names::Completions;

use crate::theme::{GAP, ROW_HEIGHT};
use crate::widgets::take_key;

const VISIBLE_ROWS: usize = 8;
const WIDTH: f32 = 400.0;

pub struct Suggestions {
    completions: Completions,
    chosen: usize,
    is_clicked: bool,
}

impl Suggestions {
    pub fn new(completions: Completions) -> Self {
        Self { completions, chosen: 0, is_clicked: false }
    }

    pub fn word_start(&self) -> usize {
        self.completions.word.start
    }

    /// Whether the cursor is still in the word that the list was opened for.
    pub fn goes_on(&self, text: &str, cursor: usize) -> bool {
        let word = text.get(self.word_start()..cursor).filter(|word| !word.is_empty());
        word.is_some_and(|word| word.chars().all(|it| it.is_ascii_alphanumeric() || it == '_'))
    }

    /// The bytes to replace, and what with.
    pub fn into_choice(mut self) -> (Range<usize>, String) {
        (self.completions.word, self.completions.choices.swap_remove(self.chosen).name)
    }

    /// Returns whether a choice has been made.
    pub fn take_keys(&mut self, ctx: &egui::Context) -> bool {
        let count = self.completions.choices.len();
        for (key, step) in [(Key::ArrowDown, 1), (Key::ArrowUp, count - 1)] {
            if take_key(ctx, key) {
                self.chosen = (self.chosen + step) % count;
            }
        }
        self.is_clicked || take_key(ctx, Key::Enter) || take_key(ctx, Key::Tab)
    }

    /// Draws it beside `word`. Returns whether it should stay open.
    pub fn show(&mut self, ui: &Ui, word: Rect, is_typed_in: bool) -> bool {
        let choices = &self.completions.choices;
        let first = (self.chosen + 1).saturating_sub(VISIBLE_ROWS);
        let has_room_below = word.bottom() + ROW_HEIGHT * (VISIBLE_ROWS + 2) as f32
            <= ui.ctx().content_rect().bottom();
        let (pivot, corner) = match has_room_below {
            true => (Align2::LEFT_TOP, word.left_bottom()),
            false => (Align2::LEFT_BOTTOM, word.left_top()),
        };
        let area = egui::Area::new(Id::unique("completions"))
            .order(egui::Order::Foreground)
            .fade_in(false);
        let shown =
            area.pivot(pivot).fixed_pos(corner - vec2(GAP * 1.5, 0.0)).show(ui.ctx(), |ui| {
                egui::Frame::menu(ui.style()).show(ui, |ui| {
                    ui.set_width(WIDTH);
                    ui.spacing_mut().item_spacing.y = 0.0;
                    for (index, choice) in choices.iter().enumerate().skip(first).take(VISIBLE_ROWS)
                    {
                        let detail = egui::AtomExt::atom_shrink(
                            RichText::new(&choice.detail).small().weak(),
                            true,
                        );
                        let atoms =
                            (RichText::new(&choice.name).monospace(), egui::Atom::grow(), detail);
                        let row = Button::selectable(index == self.chosen, atoms).truncate();
                        if ui
                            .add(row.min_size(vec2(WIDTH, ROW_HEIGHT)))
                            .accessible_name(&choice.name)
                            .clicked()
                        {
                            self.chosen = index;
                            self.is_clicked = true;
                            ui.ctx().request_repaint();
                        }
                    }
                    if choices.len() > VISIBLE_ROWS {
                        ui.label(
                            RichText::new(format!("{} of {}", self.chosen + 1, choices.len()))
                                .small()
                                .weak(),
                        );
                    }
                });
            });
        is_typed_in || shown.response.contains_pointer()
    }
}
