//! What greets a newcomer: the sample map, a card of ways to begin, and a hint of what to press.
//! Neither covers the doors or takes any key, and both go at the first edit.

use egui::{Align2, Button, Rect, RichText, Ui, vec2};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;
use jamb_document::Selection;
use jamb_tools::Workbench;
use jamb_tools::input::MouseAction;

use crate::action::{Action, FileAction, GameAction, GameFor, WindowAction};
use crate::context::Context;
use crate::map::Sample;
use crate::theme::{GAP, ROW_HEIGHT};
use crate::widgets;

const CARD_WIDTH: f32 = 216.0;
/// About what each step of the hint needs.
const HINT_STEP_WIDTH: f32 = 150.0;
const RECENT_FILES: usize = 4;

#[derive(Default)]
pub struct Welcome {
    has_card: bool,
    has_hint: bool,
    /// How many undo steps there were when it was shown.
    since: usize,
}

impl Welcome {
    pub fn card(workbench: &Workbench) -> Self {
        Self { has_card: true, has_hint: false, since: workbench.editor.history().applied() }
    }

    /// Selects the first pair of doors, which the sample's player start faces.
    pub fn to_sample(workbench: &mut Workbench) -> Self {
        let level = workbench.level();
        let pair = level.hinged_doors().find(|door| door.team.len() > 1);
        let mut selection = Selection::default();
        for &leaf in pair.iter().flat_map(|door| &door.team) {
            let leaf = Selection::of_entity(workbench.editor.document(), leaf);
            selection.extend(leaf.objects().iter().copied());
        }
        workbench.editor.select(selection);
        Self { has_card: true, has_hint: true, since: 0 }
    }

    pub fn show(&mut self, cx: &Context, ui: &mut Ui, view: Rect) {
        if self.since != cx.editor().history().applied() {
            *self = Self::default();
        }
        if cx.workbench().preview.viewpoint().is_some() {
            return;
        }
        if self.has_card {
            self.show_card(cx, ui, view);
        }
        if self.has_hint {
            self.show_hint(cx, ui, view);
        }
    }

    fn show_card(&mut self, cx: &Context, ui: &mut Ui, view: Rect) {
        let area = egui::Area::new(egui::Id::unique("welcome")).fade_in(false);
        area.fixed_pos(view.left_top() + vec2(GAP, GAP) * 2.0).show(ui.ctx(), |ui| {
            cx.theme.card().show(ui, |ui| {
                ui.set_width(CARD_WIDTH);
                ui.spacing_mut().item_spacing.y = 1.0;
                let title = |ui: &mut Ui| {
                    ui.add_space(GAP);
                    ui.label(RichText::new("Welcome to Jamb").heading().strong());
                };
                let close = |ui: &mut Ui| widgets::icon_button(ui, ICON_CLOSE, "Close the welcome");
                if egui::Sides::new().show(ui, title, close).1.clicked() {
                    self.has_card = false;
                }
                ui.add_space(GAP / 2.0);
                ways_to_begin(cx, ui);
            });
        });
    }

    fn show_hint(&mut self, cx: &Context, ui: &mut Ui, rect: Rect) {
        let steps = [
            (cx.shortcut("swing"), "swings the doors"),
            (look_input(cx), "looks"),
            ("W A S D".into(), "flies"),
            (cx.shortcut("play"), "walks"),
            (cx.shortcut("palette"), "finds any command"),
        ];
        let area =
            egui::Area::new(egui::Id::unique("hint")).pivot(Align2::CENTER_BOTTOM).fade_in(false);
        // Above the card that tells of the light.
        area.fixed_pos(rect.center_bottom() - egui::vec2(0.0, GAP * 4.0 + ROW_HEIGHT)).show(
            ui.ctx(),
            |ui| {
                cx.theme.card().show(ui, |ui| {
                    ui.horizontal(|ui| {
                        let fitting = ((rect.width() / HINT_STEP_WIDTH) as usize).max(1);
                        for (keys, effect) in steps.into_iter().take(fitting) {
                            ui.add_space(GAP / 2.0);
                            ui.label(RichText::new(keys).color(cx.theme.accent));
                            ui.label(effect);
                        }
                        if widgets::icon_button(ui, ICON_CLOSE, "Close the hint").clicked() {
                            self.has_hint = false;
                        }
                    });
                });
            },
        );
    }
}

fn ways_to_begin(cx: &Context, ui: &mut Ui) {
    way(cx, ui, ICON_NOTE_ADD, "Start a map…", GameAction::SetUp(GameFor::NewMap));
    way(cx, ui, ICON_FOLDER_OPEN, "Open a map…", FileAction::Open(None));
    way(cx, ui, ICON_SPORTS_ESPORTS, "Set up a game…", GameAction::SetUp(GameFor::ThisMap));
    way(cx, ui, ICON_KEYBOARD, "See the shortcuts", WindowAction::Shortcuts);
    if !cx.settings.recent_files.is_empty() {
        widgets::section(ui, "Recent");
    }
    for path in cx.settings.recent_files.iter().take(RECENT_FILES) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        way(cx, ui, ICON_HISTORY, &name, FileAction::Open(Some(path.clone())));
    }
    widgets::section(ui, "Samples");
    way(cx, ui, ICON_CASTLE, "Manor, for Quake III", FileAction::OpenSample(Sample::Manor));
    way(cx, ui, ICON_CODE, "Scripted vault, for Doom 3", FileAction::OpenSample(Sample::Vault));
}

fn way(cx: &Context, ui: &mut Ui, icon: MaterialIcon, label: &str, action: impl Into<Action>) {
    let button = Button::selectable(
        false,
        (icon.rich_text().color(cx.theme.accent), label, egui::Atom::grow()),
    );
    let button = ui.add(button.truncate().min_size(vec2(CARD_WIDTH, ROW_HEIGHT + 2.0)));
    if button.accessible_name(label).clicked() {
        cx.queue(action);
    }
}

fn look_input(cx: &Context) -> String {
    let mouse = cx.editor().preferences.get().mouse;
    let input =
        mouse.describe(MouseAction::Look).or_else(|| mouse.describe(MouseAction::MouseLook));
    input.unwrap_or_default()
}
