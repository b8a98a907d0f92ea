//! Decodes the pictures that views ask for, on worker threads.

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

/// How far the pictures that were asked for have got.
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

/// The pictures of one game. Dropping it abandons those not yet begun.
pub(crate) struct Pictures {
    game: Arc<Game>,
    asked: HashSet<TextureSlot>,
    progress: Progress,
    queue: Arc<Mutex<Queue>>,
    sender: Sender<Decoded>,
    /// In a mutex only so that mesh builders can share the scene.
    receiver: Mutex<Receiver<Decoded>>,
    pub failures: Vec<String>,
}

impl Pictures {
    pub fn new(game: Arc<Game>) -> Self {
        let (sender, receiver) = channel();
        let (asked, progress, queue, failures) = Default::default();
        Self { game, asked, progress, queue, sender, receiver: receiver.into(), failures }
    }

    pub fn progress(&self) -> Option<Progress> {
        (self.progress.total > 0).then_some(self.progress)
    }

    pub fn ask(&mut self, slot: TextureSlot, name: MaterialName, waker: Option<&Waker>) {
        if !self.asked.insert(slot) {
            return;
        }
        self.progress.total += 1;
        let mut queue = lock(&self.queue);
        queue.jobs.push_back((slot, name));
        // Threads of their own, so that an edit never waits behind pictures in the pool that builds meshes.
        if queue.workers < rayon::current_num_threads() {
            queue.workers += 1;
            let (game, queue, sender, waker) =
                (self.game.clone(), self.queue.clone(), self.sender.clone(), waker.cloned());
            std::thread::spawn(move || {
                while let Some((slot, name)) = next_job(&queue) {
                    if sender.send(decode(&game, slot, name)).is_err() {
                        return;
                    }
                    waker.iter().for_each(|wake| wake());
                }
            });
        }
    }

    /// Uploads the pictures that are ready, or become so within `patience`. Returns whether there were any.
    pub fn receive(&mut self, renderer: &mut Renderer, patience: Duration) -> bool {
        let (done_before, start) = (self.progress.done, Instant::now());
        let receiver = self.receiver.get_mut().unwrap_or_else(PoisonError::into_inner);
        while self.progress.done < self.progress.total {
            let next = receiver.recv_timeout(patience.saturating_sub(start.elapsed())).ok();
            let Some(decoded) = next else { return self.progress.done > done_before };
            decoded.pixels.iter().for_each(|pixels| renderer.textures.fill(pixels));
            if !patience.is_zero() {
                // Or every picture would be held twice until the next frame.
                renderer.gpu().flush();
            }
            self.failures.extend(decoded.failure);
            self.progress.done += 1;
        }
        std::mem::take(&mut self.progress).done > done_before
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

fn picture(game: &Game, name: &str) -> Result<Image, AssetError> {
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
    let picture = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| picture(game, &name)));
    let (mut image, failure) = match picture {
        Ok(Ok(image)) => (image, None),
        Ok(Err(cause)) => (placeholder(), Some(cause.to_string())),
        Err(_) => (placeholder(), Some(format!("the picture of {name} could not be decoded"))),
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
