//! Keeps a bake running in the background for the newest revision of a map.

use std::sync::Arc;
use std::time::Duration;

use jamb_assets::Game;
use jamb_document::Document;
use jamb_job::{Job, JobError, Wake};
use jamb_light::{Baker, Event, Focus, Layout, LightError, LightmapImage, Options, Pass};

/// A bake starts again from the camera when that has moved this far, or turned by 45 degrees.
const REFOCUS_DISTANCE: f64 = 512.0;

/// The light that a scene is to keep up to date.
#[derive(Clone, Debug, PartialEq)]
pub struct LightRequest {
    pub options: Options,
    pub focus: Focus,
}

#[derive(Clone, Debug)]
pub enum LightStatus {
    /// With the pass and how much of it is done, once rays are being cast.
    Baking(Option<(Pass, f32)>),
    Done,
    /// The map would be black, so it is shown unlit.
    NoLights,
    /// The map is shown unlit.
    Failed(Arc<LightFailure>),
}

#[derive(Debug, thiserror::Error)]
pub enum LightFailure {
    #[error(transparent)]
    Bake(#[from] LightError),
    #[error(transparent)]
    Job(#[from] JobError),
    #[error("the lightmaps do not fit into one texture: make the luxels larger")]
    AtlasFull,
}

/// What a scene has to show differently.
pub(crate) enum LightUpdate {
    Layout(Arc<Layout>),
    Image(LightmapImage),
}

enum Message {
    Followed { layout: Arc<Layout>, is_unlit: bool, ignored_keys: Vec<&'static str> },
    Baked(Event),
}

struct Running {
    job: Job<(Baker, Result<(), LightError>), Message>,
    focus: Focus,
    /// Set once the revision has its coarse light. Cancelling sooner would leave a drag that
    /// edits in every frame with no light at all.
    may_cancel: bool,
}

pub(crate) struct LightJob {
    game: Arc<Game>,
    pub options: Options,
    wake: Wake,
    /// `None` while the job has it.
    pub baker: Option<Baker>,
    pub ignored_keys: Vec<&'static str>,
    running: Option<Running>,
    /// What is being baked, or was baked or refused last.
    revision: Option<Document>,
    progress: Option<(Pass, f32)>,
    is_unlit: bool,
    failure: Option<Arc<LightFailure>>,
}

impl LightJob {
    pub fn new(game: Arc<Game>, options: Options, wake: Wake) -> Self {
        Self {
            game,
            options,
            wake,
            baker: None,
            ignored_keys: Vec::new(),
            running: None,
            revision: None,
            progress: None,
            is_unlit: false,
            failure: None,
        }
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// False when the map is better shown unlit.
    pub fn has_light(&self) -> bool {
        self.failure.is_none() && !self.is_unlit
    }

    pub fn status(&self) -> LightStatus {
        if let Some(failure) = &self.failure {
            LightStatus::Failed(failure.clone())
        } else if self.is_unlit {
            LightStatus::NoLights
        } else if self.running.is_some() || self.revision.is_none() {
            LightStatus::Baking(self.progress)
        } else {
            LightStatus::Done
        }
    }

    /// Takes in what the bake has done, after waiting for its end for `patience` at most.
    pub fn receive(&mut self, patience: Duration) -> Vec<LightUpdate> {
        let Some(running) = &mut self.running else { return Vec::new() };
        // The result comes last, so no message is left behind once it is here.
        let result = running.job.wait(patience);
        let mut updates = Vec::new();
        for message in running.job.updates() {
            match message {
                Message::Followed { layout, is_unlit, ignored_keys } => {
                    self.ignored_keys = ignored_keys;
                    self.is_unlit = is_unlit;
                    self.failure = None;
                    updates.push(LightUpdate::Layout(layout));
                }
                Message::Baked(Event::Lightmap(image)) => updates.push(LightUpdate::Image(image)),
                Message::Baked(Event::Progress { pass, done, total }) => {
                    running.may_cancel |= pass != Pass::Coarse;
                    self.progress = Some((pass, done as f32 / total as f32));
                }
            }
        }
        let Some(result) = result else { return updates };
        self.running = None;
        self.progress = None;
        match result {
            Ok((baker, outcome)) => {
                self.baker = Some(baker);
                match outcome {
                    Ok(()) => self.failure = None,
                    Err(LightError::Cancelled) => self.revision = None,
                    Err(error) => self.failure = Some(Arc::new(error.into())),
                }
            }
            Err(error) => self.failure = Some(Arc::new(error.into())),
        }
        updates
    }

    /// Cancels stale work, and starts what is due. Never waits.
    pub fn follow(&mut self, document: &Document, focus: Focus) {
        let is_current = self.revision.as_ref().is_some_and(|it| it.is_same_revision(document));
        if let Some(running) = &self.running {
            let has_moved = running.focus.eye.distance(focus.eye) > REFOCUS_DISTANCE
                || running.focus.forward.distance(focus.forward) > 0.77;
            // The indirect pass would start again from nothing.
            let goes_on_later = !matches!(self.progress, Some((Pass::Indirect, _)));
            if running.may_cancel && (!is_current || (has_moved && goes_on_later)) {
                running.job.cancel();
            }
        } else if !is_current {
            self.start(document, focus);
        }
    }

    /// Stops the work, and keeps what is done.
    pub fn pause(&self) {
        if let Some(running) = &self.running {
            running.job.cancel();
        }
    }

    fn start(&mut self, document: &Document, focus: Focus) {
        self.revision = Some(document.clone());
        let fresh = || Baker::new(self.game.clone(), self.options.clone());
        let mut baker = self.baker.take().unwrap_or_else(fresh);
        let document = document.clone();
        let job = Job::spawn("lighting the map", &self.wake, move |job| {
            let outcome = baker.follow(&document, job.cancel_flag()).and_then(|()| {
                let is_unlit = baker.summary().is_unlit;
                let ignored_keys = baker.ignored_keys();
                job.send(Message::Followed { layout: baker.layout(), is_unlit, ignored_keys });
                baker.bake(focus, job.cancel_flag(), |event| job.send(Message::Baked(event)))
            });
            (baker, outcome)
        });
        self.running = Some(Running { job, focus, may_cancel: false });
    }
}
