//! Progress bars for work that is usually instant, and takes a moment on a huge map.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use egui::Ui;
use jamb_tools::Outcome;
use jamb_tools::command::{About, Entry};

use super::dialog::{Dialog, Flow};
use crate::App;

/// A wait that is shorter is not worth a dialog.
const UNNOTICED: Duration = Duration::from_millis(60);
/// Editing this many objects takes about a tenth of a second.
const MANY_OBJECTS: usize = 15_000;
/// So does selecting this many.
const MANY_TO_SEARCH: usize = 50_000;
/// A dialog is measured in its first frame, and seen from its second.
const FRAMES_TO_APPEAR: u8 = 2;

type Then<T> = Box<dyn FnOnce(&mut App, T) -> Outcome>;

/// Shows a bar until its result arrives. It cannot be closed, since the result must be acted on.
struct Progress<T> {
    title: String,
    result: Receiver<T>,
    then: Option<Then<T>>,
    frames_left: u8,
}

impl App {
    /// Does `work` on another thread, behind a bar if it takes long.
    pub(crate) fn wait_for<T: Send + 'static>(
        &mut self,
        title: String,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&mut App, T) -> Outcome + 'static,
    ) -> Outcome {
        let (sender, result) = mpsc::channel();
        std::thread::spawn(move || sender.send(work()));
        match result.recv_timeout(UNNOTICED) {
            Ok(done) => then(self, done),
            Err(_) => self.open_dialog(Progress {
                title,
                result,
                then: Some(Box::new(then)),
                frames_left: 0,
            }),
        }
    }

    /// Does `work` on this thread, which alone may edit, once a bar is on screen.
    pub(crate) fn behind_a_bar(
        &mut self,
        title: &str,
        work: impl FnOnce(&mut App) -> Outcome + 'static,
    ) {
        let (sender, result) = mpsc::channel();
        let _ = sender.send(());
        let then: Option<Then<()>> = Some(Box::new(|app, ()| work(app)));
        self.dialogs.push(Box::new(Progress {
            title: title.into(),
            result,
            then,
            frames_left: FRAMES_TO_APPEAR,
        }));
    }

    /// The label of the command on this line, if it would be felt on this map.
    pub(crate) fn slow_command(&self, line: &str) -> Option<&'static str> {
        let Ok(Some((Entry::Editor(command), _))) = self.commands.parse(line) else { return None };
        let About { name, label, works_mid_drag, .. } = command.about;
        let searches_huge_map = name.starts_with("select ")
            && name != "select none"
            && self.editor.document().primitive_count() > MANY_TO_SEARCH;
        (!works_mid_drag && (searches_huge_map || self.is_handling_many_objects())).then_some(label)
    }

    /// Whether an edit of the selection, or undoing or redoing the nearest step, would be felt.
    pub(crate) fn is_handling_many_objects(&self) -> bool {
        let objects = self.editor.selection().objects().len();
        objects.max(self.editor.history().objects_in_nearest_steps()) > MANY_OBJECTS
    }
}

impl<T> Dialog for Progress<T> {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn is_work(&self) -> bool {
        true
    }

    fn can_be_escaped(&self) -> bool {
        false
    }

    fn poll(&mut self, app: &mut App) -> Flow {
        if let Some(fewer) = self.frames_left.checked_sub(1) {
            self.frames_left = fewer;
            return Flow::Stay;
        }
        let outcome = match self.result.try_recv() {
            Ok(done) => self.then.take().map_or(Ok(()), |then| then(app, done)),
            Err(TryRecvError::Empty) => return Flow::Stay,
            Err(TryRecvError::Disconnected) => Err(format!("{} failed", self.title).into()),
        };
        app.editor.report(outcome);
        Flow::Close
    }

    fn ui(&mut self, _: &mut App, ui: &mut Ui) -> Flow {
        ui.add(egui::ProgressBar::new(0.0).animate(true).text("Working"));
        Flow::Stay
    }
}
