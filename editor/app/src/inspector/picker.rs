//! The dialog that chooses a model, a sound or a material for a key.

use egui::Ui;
use egui_material_icons::icons::{ICON_TEXTURE, ICON_VOLUME_UP};
use jamb_assets::definitions::KeyType;
use jamb_document::search::mentions;
use jamb_document::{edit, values};

use crate::features::shelf::{self, Ware};
use crate::shell::dialog::{self, Dialog, Flow};
use crate::theme::ROW_HEIGHT;
use crate::{App, widgets};

const HEIGHT: f32 = 420.0;

pub struct Picker {
    key: String,
    key_type: KeyType,
    current: String,
    all: Vec<String>,
    search: String,
    /// `None` until the search field has been given the focus.
    matching: Option<Vec<Ware>>,
}

impl Picker {
    pub fn new(app: &App, key: &str, key_type: KeyType, current: &str) -> Self {
        let all = values::files_for(app.editor.game(), key_type);
        let (key, current) = (key.to_owned(), current.to_owned());
        Self { key, key_type, current, all, search: String::new(), matching: None }
    }
}

impl Dialog for Picker {
    fn title(&self) -> String {
        format!("Choose a {}", self.key_type.name())
    }

    fn width(&self) -> f32 {
        640.0
    }

    fn ui(&mut self, app: &mut App, ui: &mut Ui) -> Flow {
        let field = widgets::search_field(ui, &mut self.search, "Search");
        if self.matching.is_none() || field.changed() {
            field.request_focus();
            let fits = |path: &&String| self.search.split_whitespace().all(|it| mentions(path, it));
            self.matching = Some(self.all.iter().filter(fits).cloned().map(Ware::Model).collect());
        }
        let matching = self.matching.as_deref().unwrap_or_default();
        let is_entered = widgets::take_key(ui.ctx(), egui::Key::Enter);
        let mut chosen = matching.first().filter(|_| is_entered).map(Ware::key);
        let height = HEIGHT.min(ui.ctx().content_rect().height() / 2.0);
        ui.allocate_ui(egui::vec2(ui.available_width(), height), |ui| {
            ui.set_min_height(height);
            if self.all.is_empty() {
                ui.weak("The game's data has none. Its folders are chosen in the File menu.");
            } else if self.key_type == KeyType::Model {
                shelf::grid(app, ui, matching, |_, ware, tile| {
                    if tile.on_hover_text(ware.key()).clicked() {
                        chosen = Some(ware.key());
                    }
                });
            } else {
                let icon =
                    if self.key_type == KeyType::Sound { ICON_VOLUME_UP } else { ICON_TEXTURE };
                let area = egui::ScrollArea::vertical().auto_shrink(false);
                area.show_rows(ui, ROW_HEIGHT, matching.len(), |ui, visible| {
                    for name in matching[visible].iter().map(Ware::key) {
                        if widgets::list_row(ui, icon, &name, name == self.current).clicked() {
                            chosen = Some(name);
                        }
                    }
                });
            }
        });
        let is_cancelled = dialog::buttons(ui, |ui| {
            let cancel = ui.button("Cancel");
            ui.weak(format!("{} of {}", matching.len(), self.all.len()));
            cancel.clicked()
        });
        if let Some(value) = &chosen {
            let label = format!("Set {}", self.key);
            let outcome = app.editor.edit(&label, |edit| edit::set_key(edit, &self.key, value));
            app.editor.report(outcome);
        }
        Flow::close_if(chosen.is_some() || is_cancelled)
    }
}
