//! Asking for a path through the desktop's own dialog.

use std::path::{Path, PathBuf};
use std::pin::Pin;

use jamb_job::{Job, Wake};

use super::dialog::{Dialog, Flow};
use crate::action::{PathRequest, Wanted, WindowAction};
use crate::context::Context;
use crate::{logging, widgets};

/// Holds the window still, and alive, while the desktop's dialog is open.
pub struct DesktopDialog {
    title: String,
    request: Option<PathRequest>,
    job: Job<Option<PathBuf>>,
}

impl DesktopDialog {
    pub fn new(request: PathRequest, folder: &Path, wake: &Wake) -> Self {
        let mut dialog =
            rfd::AsyncFileDialog::new().set_title(&request.title).set_directory(folder);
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
        let job = Job::spawn("the desktop's file dialog", wake, |_| {
            pollster::block_on(choice).map(PathBuf::from)
        });
        Self { title: request.title.clone(), request: Some(request), job }
    }

    fn browse_instead(&mut self) -> Flow {
        self.request.take().map_or(Flow::Close, |it| Flow::Run(WindowAction::Browse(it).into()))
    }
}

impl Dialog for DesktopDialog {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn is_work(&self) -> bool {
        true
    }

    fn poll(&mut self) -> Flow {
        match self.job.poll() {
            None => Flow::Stay,
            Some(Ok(Some(path))) => {
                self.request.take().map_or(Flow::Close, |it| Flow::Run(it.answer(path, true)))
            }
            Some(Ok(None)) if !logging::take_desktop_dialog_failure() => Flow::Close,
            Some(_) => self.browse_instead(),
        }
    }

    fn ui(&mut self, _: &mut Context, ui: &mut egui::Ui) -> Flow {
        ui.label("Waiting for the desktop's file dialog.");
        widgets::dialog_buttons(ui, |ui| {
            let is_cancelled = ui.button("Cancel").clicked();
            if ui.button("Browse here instead").clicked() {
                return self.browse_instead();
            }
            Flow::close_if(is_cancelled)
        })
    }
}
