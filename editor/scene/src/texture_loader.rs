//! Decodes the textures that views ask for, on worker threads.

use std::collections::{HashSet, VecDeque};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use jamb_assets::materials::{Image, placeholder};
use jamb_assets::{AssetError, Game};
use jamb_geometry::MaterialName;
use jamb_render::{MipChain, Renderer, TextureSlot};

/// Called from a worker thread when there is something new to draw.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// How far the textures that were asked for have got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

struct Decoded {
    pixels: Option<MipChain>,
    failure: Option<String>,
}

#[derive(Default)]
struct Queue {
    jobs: VecDeque<(TextureSlot, MaterialName)>,
    workers: usize,
}

/// The textures of one game. Dropping it abandons those not yet begun.
pub(crate) struct TextureLoader {
    game: Arc<Game>,
    waker: Option<Waker>,
    asked: HashSet<TextureSlot>,
    progress: Progress,
    queue: Arc<Mutex<Queue>>,
    sender: Sender<Decoded>,
    /// In a mutex only so that mesh builders can share the scene.
    receiver: Mutex<Receiver<Decoded>>,
    pub failures: Vec<String>,
    /// How many have been uploaded so far, so that each scene can tell when there are new ones.
    pub uploaded: usize,
}

impl TextureLoader {
    pub fn new(game: Arc<Game>, waker: Option<Waker>) -> Self {
        let (sender, receiver) = channel();
        Self {
            game,
            waker,
            asked: HashSet::new(),
            progress: Progress::default(),
            queue: Arc::default(),
            sender,
            receiver: receiver.into(),
            failures: Vec::new(),
            uploaded: 0,
        }
    }

    pub fn progress(&self) -> Option<Progress> {
        (self.progress.total > 0).then_some(self.progress)
    }

    pub fn request(&mut self, slot: TextureSlot, name: MaterialName) {
        if !self.asked.insert(slot) {
            return;
        }
        self.progress.total += 1;
        let mut queue = lock(&self.queue);
        queue.jobs.push_back((slot, name));
        // Threads of their own, so that an edit never waits behind textures in the pool that builds meshes.
        if queue.workers < rayon::current_num_threads() {
            queue.workers += 1;
            let game = self.game.clone();
            let queue = self.queue.clone();
            let sender = self.sender.clone();
            let waker = self.waker.clone();
            std::thread::spawn(move || {
                while let Some((slot, name)) = next_job(&queue) {
                    if sender.send(decode(&game, slot, name)).is_err() {
                        return;
                    }
                    if let Some(wake) = &waker {
                        wake();
                    }
                }
            });
        }
    }

    /// Uploads the textures that are ready, or become so within `patience`.
    pub fn receive(&mut self, renderer: &mut Renderer, patience: Duration) {
        let start = Instant::now();
        let receiver = self.receiver.get_mut().unwrap_or_else(PoisonError::into_inner);
        while self.progress.done < self.progress.total {
            let Ok(decoded) = receiver.recv_timeout(patience.saturating_sub(start.elapsed()))
            else {
                return;
            };
            if let Some(pixels) = &decoded.pixels {
                renderer.textures.fill(pixels);
            }
            if !patience.is_zero() {
                // Or every texture would be held twice until the next frame.
                renderer.gpu().flush();
            }
            self.failures.extend(decoded.failure);
            self.progress.done += 1;
            self.uploaded += 1;
        }
        self.progress = Progress::default();
    }
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

/// With no job left, the worker is counted out under the same lock.
fn next_job(queue: &Mutex<Queue>) -> Option<(TextureSlot, MaterialName)> {
    let mut queue = lock(queue);
    let job = queue.jobs.pop_front();
    queue.workers -= usize::from(job.is_none());
    job
}

fn texture(game: &Game, name: &str) -> Result<Image, AssetError> {
    let material = game.materials.get(name);
    match material.sky_box.as_ref().filter(|_| material.is_sky()) {
        Some(paths) => {
            let faces: Result<Vec<Image>, _> =
                paths.iter().map(|path| game.materials.image(path)).collect();
            Ok(crate::sky::fold(&faces?))
        }
        None => game.materials.picture(name),
    }
}

fn decode(game: &Game, slot: TextureSlot, name: MaterialName) -> Decoded {
    // A decoder that panics on a damaged file must not leave a blocking render waiting for ever.
    let texture = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| texture(game, &name)));
    let (mut image, failure) = match texture {
        Ok(Ok(image)) => (image, None),
        Ok(Err(cause)) => (placeholder(), Some(cause.to_string())),
        Err(_) => (placeholder(), Some(format!("the texture of {name} could not be decoded"))),
    };
    // The renderer cuts at a half, whatever the material's own threshold is.
    if let Some(threshold) = game.materials.get(&name).cutout {
        for pixel in image.pixels_mut() {
            pixel[3] =
                if pixel[3] > 0 && f32::from(pixel[3]) >= threshold * 255.0 { u8::MAX } else { 0 };
        }
    }
    Decoded { pixels: MipChain::new(slot, [image.width, image.height], &image.rgba), failure }
}
