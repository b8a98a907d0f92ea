//! Jamb's own file dialog, for desktops that have none.

use std::path::{Path, PathBuf};

use egui::{Key, RichText, TextEdit, Ui};
use egui_material_icons::icons::{
    ICON_ARROW_UPWARD, ICON_CREATE_NEW_FOLDER, ICON_DRAFT, ICON_FOLDER, ICON_HOME,
};

use super::dialog::{Dialog, Flow};
use crate::action::{PathRequest, Wanted};
use crate::context::Context;
use crate::theme::{GAP, ROW_HEIGHT};
use crate::widgets;

pub struct FileBrowser {
    title: String,
    request: Option<PathRequest>,
    folder: PathBuf,
    /// Folders first.
    entries: Vec<Entry>,
    /// A name in the folder, or a whole path.
    typed: String,
    /// The name of a folder to make, while one is being typed.
    new_folder: Option<String>,
    problem: Option<String>,
    wants_focus: bool,
}

#[derive(Clone)]
struct Entry {
    name: String,
    is_folder: bool,
}

impl FileBrowser {
    pub fn new(request: PathRequest, folder: &Path) -> Self {
        let typed = if let Wanted::NewFile(name) = &request.wanted { name } else { "" }.to_owned();
        let mut browser = Self {
            title: request.title.clone(),
            request: Some(request),
            folder: folder.to_owned(),
            entries: Vec::new(),
            typed,
            new_folder: None,
            problem: None,
            wants_focus: true,
        };
        browser.enter(folder);
        browser
    }

    fn enter(&mut self, folder: &Path) {
        let Some(request) = &self.request else { return };
        let listing = match std::fs::read_dir(folder) {
            Ok(listing) => listing,
            Err(cause) => return self.problem = Some(format!("{}: {cause}", folder.display())),
        };
        let extensions = request.wanted.extensions();
        let is_wanted = |path: &Path| match path.extension() {
            _ if matches!(request.wanted, Wanted::Folder) => false,
            _ if extensions.is_empty() => true,
            own => extensions.iter().any(|it| own.is_some_and(|own| own.eq_ignore_ascii_case(it))),
        };
        let entries = listing.flatten().filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let path = entry.path();
            let is_folder = path.is_dir();
            (is_folder || is_wanted(&path)).then_some(Entry { name, is_folder })
        });
        self.entries = entries.collect();
        self.entries.sort_by_cached_key(|it| {
            (it.name.starts_with('.'), !it.is_folder, it.name.to_lowercase())
        });
        self.folder = folder.to_owned();
        self.problem = None;
    }

    fn typed_path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim());
        match (typed.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(typed),
        }
    }

    fn accept(&mut self) -> Flow {
        let path = self.typed_path();
        let Some(request) = self.request.take() else { return Flow::Close };
        let is_fit = match request.wanted {
            Wanted::Folder => path.is_dir(),
            Wanted::File(_) => path.exists() && !path.is_dir(),
            Wanted::NewFile(_) => path.parent().is_some_and(Path::is_dir) && !path.is_dir(),
        };
        if is_fit {
            return Flow::Run(request.answer(path, false));
        }
        self.request = Some(request);
        self.wants_focus = true;
        if path.is_dir() {
            self.typed.clear();
            self.enter(&path);
        } else {
            let missing = path.ancestors().take_while(|it| !it.exists()).last().unwrap_or(&path);
            self.problem = Some(format!("{} is not there", missing.display()));
        }
        Flow::Stay
    }

    /// Where it is, or else the field that names a new folder there.
    fn top_row(&mut self, ui: &mut Ui) {
        let up = widgets::icon_button(ui, ICON_ARROW_UPWARD, "Parent folder").clicked();
        let home = widgets::icon_button(ui, ICON_HOME, "Home folder").clicked();
        if up && let Some(parent) = self.folder.parent().map(PathBuf::from) {
            self.enter(&parent);
        }
        if home && let Some(home) = std::env::home_dir() {
            self.enter(&home);
        }
        let only_reads =
            self.request.as_ref().is_some_and(|it| matches!(it.wanted, Wanted::File(_)));
        let starts =
            !only_reads && widgets::icon_button(ui, ICON_CREATE_NEW_FOLDER, "New folder").clicked();
        let Some(mut name) = self.new_folder.take().or_else(|| starts.then(String::new)) else {
            ui.add(egui::Label::new(self.folder.display().to_string()).truncate());
            return;
        };
        let field = TextEdit::singleline(&mut name).hint_text("Name the folder, and press Enter");
        let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("Folder name");
        if starts {
            field.request_focus();
        }
        if starts || !field.lost_focus() {
            self.new_folder = Some(name);
        } else if widgets::take_key(ui.ctx(), Key::Enter) {
            self.make_folder(name.trim());
        }
    }

    fn make_folder(&mut self, name: &str) {
        let folder = self.folder.join(name);
        match std::fs::create_dir_all(&folder) {
            Ok(()) => self.enter(&folder),
            Err(cause) => self.problem = Some(format!("{}: {cause}", folder.display())),
        }
        self.wants_focus = true;
    }

    /// Returns whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let mut clicked = None;
        let height = (ui.ctx().content_rect().height() - 300.0).clamp(100.0, 320.0);
        let area = egui::ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
        let area = area.max_height(height).min_scrolled_height(height);
        area.show_rows(ui, ROW_HEIGHT, self.entries.len(), |ui, rows| {
            for entry in &self.entries[rows] {
                let icon = if entry.is_folder { ICON_FOLDER } else { ICON_DRAFT };
                let row = widgets::list_row(ui, icon, &entry.name, entry.name == self.typed);
                if row.clicked() {
                    clicked = Some((entry.clone(), row.double_clicked()));
                }
            }
        });
        match clicked {
            // The second click of a pair would land in the folder that the first one opened.
            Some((Entry { is_folder: true, .. }, true)) | None => false,
            Some((Entry { name, is_folder: true }, _)) => {
                self.enter(&self.folder.join(name));
                false
            }
            Some((Entry { name, .. }, is_double)) => {
                std::mem::replace(&mut self.typed, name.clone()) == name && is_double
            }
        }
    }
}

impl Dialog for FileBrowser {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn ui(&mut self, cx: &mut Context, ui: &mut Ui) -> Flow {
        ui.horizontal(|ui| self.top_row(ui));
        let well = cx.theme.card().fill(cx.theme.sunken).inner_margin(GAP / 2.0);
        let mut is_accepted = well.show(ui, |ui| self.list(ui)).inner;
        ui.add_space(GAP / 2.0);
        let field = TextEdit::singleline(&mut self.typed).hint_text("A name, or a whole path");
        let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("Path");
        if self.wants_focus && !ui.is_sizing_pass() {
            self.wants_focus = false;
            widgets::focus_and_select(&field, &self.typed);
        }
        is_accepted |= field.lost_focus() && widgets::take_key(ui.ctx(), Key::Enter);
        if let Some(problem) = &self.problem {
            ui.label(RichText::new(problem).color(cx.theme.error));
        }
        let verb = match self.request.as_ref().map(|request| &request.wanted) {
            Some(Wanted::NewFile(_)) => "Save",
            Some(Wanted::Folder) => "Choose this folder",
            _ => "Open",
        };
        let is_cancelled = widgets::dialog_buttons(ui, |ui| {
            is_accepted |= widgets::primary_button(ui, verb).clicked();
            ui.button("Cancel").clicked()
        });
        if is_accepted { self.accept() } else { Flow::close_if(is_cancelled) }
    }
}
