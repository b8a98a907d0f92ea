//! The thread that reads sounds and keeps a device open while there is something to hear.

use std::any::Any;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use jamb_assets::Game;
use jamb_job::{Job, JobContext, Wake};

use crate::device::DeviceError;
use crate::emission::Moment;
use crate::library::Library;
use crate::mixer::SharedMixer;

/// The device stays open this long after the last moment with a sound, which covers its ringing
/// out. A window that draws no more frames, as when it is minimised, falls silent then too.
const LINGER: Duration = Duration::from_secs(3);

/// Starts a device that renders the mixer until the returned value is dropped.
pub type OpenDevice = Arc<dyn Fn(SharedMixer) -> Result<Box<dyn Any>, DeviceError> + Send + Sync>;

enum Request {
    Hear(Arc<Game>, Moment),
    RingOut,
    Sample(Option<(Arc<Game>, String)>),
}

/// No call waits for a file or a device.
pub struct Audio {
    requests: Sender<Request>,
    mixer: SharedMixer,
    job: Job<(), String>,
}

impl Audio {
    pub fn new(open: OpenDevice, wake: &Wake) -> Self {
        let (requests, received) = mpsc::channel();
        let mixer = SharedMixer::default();
        let shared = mixer.clone();
        let job = Job::spawn("playing sounds", wake, move |job| {
            Worker { open, mixer: shared, library: None, device: None, job }.run(&received);
        });
        Self { requests, mixer, job }
    }

    pub fn set_gain(&self, gain: f32) {
        self.mixer.lock().set_gain(gain);
    }

    pub fn hear(&self, game: &Arc<Game>, moment: Moment) {
        self.send(Request::Hear(game.clone(), moment));
    }

    /// For when the run stops.
    pub fn ring_out(&self) {
        self.send(Request::RingOut);
    }

    /// Plays a sound once, from no place.
    pub fn play_sample(&self, game: &Arc<Game>, name: String) {
        self.send(Request::Sample(Some((game.clone(), name))));
    }

    pub fn stop_sample(&self) {
        self.send(Request::Sample(None));
    }

    pub fn take_warnings(&self) -> Vec<String> {
        let failure = self.job.poll().and_then(Result::err);
        self.job.updates().chain(failure.map(|error| error.to_string())).collect()
    }

    fn send(&self, request: Request) {
        // If the thread has ended, its fault is among the warnings.
        let _ = self.requests.send(request);
    }
}

struct Device {
    /// A device that could not be opened is not tried again until it would have been closed.
    opened: Result<Box<dyn Any>, DeviceError>,
    closes_at: Instant,
}

struct Worker<'a> {
    open: OpenDevice,
    mixer: SharedMixer,
    library: Option<Library>,
    device: Option<Device>,
    job: &'a JobContext<String>,
}

impl Worker<'_> {
    fn run(mut self, requests: &Receiver<Request>) {
        loop {
            let patience = match &self.device {
                Some(device) => device.closes_at.saturating_duration_since(Instant::now()),
                None => Duration::MAX,
            };
            match requests.recv_timeout(patience) {
                Ok(first) => {
                    self.serve(std::iter::once(first).chain(requests.try_iter()).collect())
                }
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    self.device = None;
                    self.mixer.lock().clear();
                }
            }
        }
    }

    /// Moments pile up while a file is read, and only the latest counts.
    fn serve(&mut self, requests: Vec<Request>) {
        let latest = requests.iter().rposition(|request| matches!(request, Request::Hear(..)));
        for (index, request) in requests.into_iter().enumerate() {
            match request {
                Request::Hear(game, moment) if Some(index) == latest => self.hear(game, &moment),
                Request::Hear(..) => continue,
                Request::RingOut => self.mixer.lock().ring_out(),
                Request::Sample(Some((game, name))) => self.play_sample(game, &name),
                Request::Sample(None) => self.stop_sample(),
            }
        }
        for warning in self.library.iter_mut().flat_map(Library::take_warnings) {
            self.job.send(warning);
        }
    }

    fn hear(&mut self, game: Arc<Game>, moment: &Moment) {
        let voices = self.library(game).voices(moment);
        if !voices.is_empty() {
            self.keep_open(Duration::ZERO);
        }
        if self.is_open() {
            self.mixer.lock().set_voices(voices);
        }
    }

    fn play_sample(&mut self, game: Arc<Game>, name: &str) {
        let clip = self.library(game).sample(name);
        if let Some(clip) = &clip {
            self.keep_open(Duration::from_secs_f64(clip.seconds()));
        }
        if let Some(Device { opened: Err(error), .. }) = &self.device {
            self.job.send(error.to_string());
        }
        self.mixer.lock().play_sample(clip);
    }

    fn stop_sample(&mut self) {
        self.mixer.lock().play_sample(None);
        if let Some(device) = &mut self.device {
            device.closes_at = Instant::now() + LINGER;
        }
    }

    fn library(&mut self, game: Arc<Game>) -> &mut Library {
        self.library.take_if(|library| !Arc::ptr_eq(library.game(), &game));
        self.library.get_or_insert_with(|| Library::new(game))
    }

    fn is_open(&self) -> bool {
        self.device.as_ref().is_some_and(|device| device.opened.is_ok())
    }

    fn keep_open(&mut self, time: Duration) {
        let device = self.device.get_or_insert_with(|| Device {
            opened: (self.open)(self.mixer.clone()),
            closes_at: Instant::now(),
        });
        device.closes_at = device.closes_at.max(Instant::now() + time + LINGER);
    }
}
