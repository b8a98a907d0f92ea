//! Progress bars for work that is usually instant, and takes a moment on a huge map.

use std::time::Duration;

use egui::{ProgressBar, Ui};
use jamb_job::{Job, no_wake};
use jamb_workspace::{GameRequest, OpenError, Settings};

use super::dialog::{Dialog, Flow};
use crate::action::{Action, FileAction, Question};
use crate::context::Context;
use crate::map::{LoadedMap, MapSource};
use crate::widgets;

/// A dialog is measured in its first frame, and seen from its second.
const FRAMES_TO_APPEAR: u8 = 2;
/// Each frame waits this long for a job. That leaves every core to the work, and spares work that
/// is quicker a dialog.
const WAIT: Duration = Duration::from_millis(90);

/// The bar's animation keeps frames coming, so these jobs need no waker.
fn bar(ui: &mut Ui, text: &str) {
    ui.add(ProgressBar::new(0.0).animate(true).text(text));
}

/// Waits for a job whose result must be acted on, so it cannot be closed.
pub struct Progress<T> {
    title: String,
    job: Job<T>,
    then: Option<Box<dyn FnOnce(T) -> Action>>,
}

impl<T: Send + 'static> Progress<T> {
    pub fn new(
        title: String,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(T) -> Action + 'static,
    ) -> Self {
        let job = Job::spawn("writing a file", &no_wake(), |_| work());
        Self { title, job, then: Some(Box::new(then)) }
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

    fn poll(&mut self) -> Flow {
        match self.job.wait(WAIT) {
            None => Flow::Stay,
            Some(Ok(done)) => self.then.take().map_or(Flow::Close, |then| Flow::Run(then(done))),
            Some(Err(error)) => {
                let title = format!("{} failed", self.title);
                Flow::Run(Question::message(title, error.to_string()).into())
            }
        }
    }

    fn ui(&mut self, _: &mut Context, ui: &mut Ui) -> Flow {
        bar(ui, "Working");
        Flow::Stay
    }
}

/// Puts a bar on screen before an edit that will be felt, since edits run on the window's thread.
pub struct SlowEdit {
    title: String,
    action: Option<Action>,
    frames_left: u8,
}

impl SlowEdit {
    pub fn new(title: impl Into<String>, action: Action) -> Self {
        Self { title: title.into(), action: Some(action), frames_left: FRAMES_TO_APPEAR }
    }
}

impl Dialog for SlowEdit {
    fn title(&self) -> String {
        self.title.clone()
    }

    fn is_work(&self) -> bool {
        true
    }

    fn can_be_escaped(&self) -> bool {
        false
    }

    fn poll(&mut self) -> Flow {
        if self.frames_left > 0 {
            self.frames_left -= 1;
            return Flow::Stay;
        }
        let announced = self.action.take().map(|action| Action::Announced(Box::new(action)));
        announced.map_or(Flow::Close, Flow::Run)
    }

    fn ui(&mut self, _: &mut Context, ui: &mut Ui) -> Flow {
        bar(ui, "Working");
        Flow::Stay
    }
}

/// A map being read. Making one starts the reading.
pub struct Loading {
    name: String,
    job: Job<Result<LoadedMap, OpenError>>,
}

impl Loading {
    pub fn new(source: MapSource, request: &GameRequest, settings: &Settings) -> Self {
        let name = source.name();
        let request = request.clone();
        let settings = settings.clone();
        let job = Job::spawn("reading the map", &no_wake(), move |_| {
            source.load(&request, Some(&settings))
        });
        Self { name, job }
    }
}

impl Dialog for Loading {
    fn title(&self) -> String {
        format!("Opening {}", self.name)
    }

    fn is_work(&self) -> bool {
        true
    }

    fn poll(&mut self) -> Flow {
        let failure = match self.job.wait(WAIT) {
            None => return Flow::Stay,
            Some(Ok(Ok(loaded))) => return Flow::Run(FileAction::Loaded(Box::new(loaded)).into()),
            Some(Ok(Err(error))) => error.to_string(),
            Some(Err(error)) => error.to_string(),
        };
        Flow::Run(Question::message(format!("{} was not opened", self.name), failure).into())
    }

    fn ui(&mut self, _: &mut Context, ui: &mut Ui) -> Flow {
        bar(ui, "Reading the map and the game's data");
        widgets::dialog_buttons(ui, |ui| Flow::close_if(ui.button("Cancel").clicked()))
    }
}
