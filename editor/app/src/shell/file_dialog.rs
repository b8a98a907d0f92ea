//! Asking for a path: through the desktop's dialog, or Jamb's own where there is none.

use std::path::PathBuf;
use std::pin::Pin;
use std::thread::JoinHandle;

use jamb_tools::Outcome;
use jamb_tools::command::Arguments;

use super::dialog::{self, Dialog, Flow};
use super::file_browser::FileBrowser;
use crate::{App, launch};

pub enum Wanted {
    /// One that exists, with one of these extensions. With none, any.
    File(&'static [&'static str]),
    /// One to write, and the name to offer. A typed name without an extension gets this one's.
    NewFile(String),
    Folder,
}

type Receiver = dyn FnOnce(&mut App, PathBuf) -> Outcome;

pub struct FileRequest {
    pub title: String,
    pub wanted: Wanted,
    pub folder: PathBuf,
    then: Box<Receiver>,
}

impl Wanted {
    pub fn extensions(&self) -> Vec<&str> {
        match self {
            Self::File(extensions) => extensions.to_vec(),
            Self::NewFile(name) => name.rsplit_once('.').map(|it| it.1).into_iter().collect(),
            Self::Folder => Vec::new(),
        }
    }
}

impl FileRequest {
    /// Hands the path over. `was_confirmed` if the user has already agreed to replace it as typed.
    pub fn finish(self, app: &mut App, path: PathBuf, was_confirmed: bool) {
        let outcome = deliver(app, &self.wanted, path, was_confirmed, self.then);
        app.editor.report(outcome);
    }
}

fn deliver(
    app: &mut App,
    wanted: &Wanted,
    mut path: PathBuf,
    mut was_confirmed: bool,
    then: Box<Receiver>,
) -> Outcome {
    let is_new = matches!(wanted, Wanted::NewFile(_));
    if let (true, None, [extension]) = (is_new, path.extension(), &wanted.extensions()[..]) {
        path.set_extension(extension);
        was_confirmed = false;
    }
    if !is_new || was_confirmed || !path.exists() {
        return then(app, path);
    }
    let text = format!("{} is already there.", path.display());
    let question = dialog::Question::new("Replace the file?", text);
    app.open_dialog(question.answer("Replace", |app| then(app, path)).or_cancel())
}

impl App {
    /// For a command whose one argument is an optional path, which is asked for if it is left out.
    pub(crate) fn with_path(
        &mut self,
        arguments: &mut Arguments,
        title: &str,
        wanted: Wanted,
        then: impl FnOnce(&mut App, PathBuf) -> Outcome + 'static,
    ) -> Outcome {
        let given = arguments.optional_word();
        arguments.end()?;
        match given {
            Some(path) => deliver(self, &wanted, path.into(), false, Box::new(then)),
            None => self.choose_path(title, wanted, then),
        }
    }

    /// Calls `then` in a later frame, unless the user cancels.
    pub(crate) fn choose_path(
        &mut self,
        title: &str,
        wanted: Wanted,
        then: impl FnOnce(&mut App, PathBuf) -> Outcome + 'static,
    ) -> Outcome {
        let recent = self.settings.recent_files.iter().map(PathBuf::as_path);
        let mut folders = self.map.path().into_iter().chain(recent).filter_map(|it| it.parent());
        let folder = folders.find(|folder| folder.is_dir()).map(PathBuf::from);
        let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let request = FileRequest { title: title.into(), wanted, folder, then: Box::new(then) };
        if self.settings.use_built_in_file_browser {
            self.open_dialog(FileBrowser::new(request))
        } else {
            self.open_dialog(DesktopDialog::new(request))
        }
    }
}

/// Holds the window still, and alive, while the desktop's dialog is open.
struct DesktopDialog {
    title: String,
    pending: Option<(FileRequest, JoinHandle<Option<PathBuf>>)>,
}

impl DesktopDialog {
    fn new(request: FileRequest) -> Self {
        let mut dialog =
            rfd::AsyncFileDialog::new().set_title(&request.title).set_directory(&request.folder);
        let extensions = request.wanted.extensions();
        if !extensions.is_empty() {
            // Some desktops match the case.
            let cases = extensions.iter().flat_map(|it| [it.to_string(), it.to_uppercase()]);
            dialog = dialog
                .add_filter(format!(".{}", extensions.join(", .")), &Vec::from_iter(cases))
                .add_filter("All files", &["*"]);
        }
        // macOS needs the dialog made on this thread.
        let choice: Pin<Box<dyn Future<Output = _> + Send>> = match &request.wanted {
            Wanted::File(_) => Box::pin(dialog.pick_file()),
            Wanted::NewFile(name) => Box::pin(dialog.set_file_name(name).save_file()),
            Wanted::Folder => Box::pin(dialog.pick_folder()),
        };
        let worker = std::thread::spawn(|| pollster::block_on(choice).map(PathBuf::from));
        Self { title: request.title.clone(), pending: Some((request, worker)) }
    }
}

impl Dialog for DesktopDialog {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn is_work(&self) -> bool {
        true
    }

    fn poll(&mut self, app: &mut App) -> Flow {
        let Some((request, worker)) = self.pending.take_if(|(_, worker)| worker.is_finished())
        else {
            return Flow::Stay;
        };
        match worker.join() {
            Ok(Some(path)) => request.finish(app, path, true),
            Ok(None) if !launch::take_desktop_dialog_failure() => {}
            _ => app.dialogs.push(Box::new(FileBrowser::new(request))),
        }
        Flow::Close
    }

    fn ui(&mut self, app: &mut App, ui: &mut egui::Ui) -> Flow {
        ui.label("Waiting for the desktop's file dialog.");
        dialog::buttons(ui, |ui| {
            let is_cancelled = ui.button("Cancel").clicked();
            if ui.button("Browse here instead").clicked()
                && let Some((request, _)) = self.pending.take()
            {
                app.dialogs.push(Box::new(FileBrowser::new(request)));
            }
            Flow::close_if(is_cancelled || self.pending.is_none())
        })
    }
}
