//! Decodes the textures that views ask for, on worker threads.

use std::collections::{HashSet, VecDeque};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use jamb_assets::materials::{Image, placeholder};
use jamb_assets::{AssetError, Game};
use jamb_job::{Job, JobContext, Wake};
use jamb_render::{MipChain, Renderer, TextureSlot};

use crate::materials::{MaterialCache, TextureSource};

/// About 4 MB of uploads.
const TEXELS_PER_FLUSH: u64 = 1 << 20;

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
    waiting: VecDeque<(TextureSlot, TextureSource)>,
    workers: usize,
}

/// The textures of one game. Dropping it abandons those not yet begun.
pub(crate) struct TextureLoader {
    game: Arc<Game>,
    wake: Wake,
    asked: HashSet<TextureSlot>,
    progress: Progress,
    queue: Arc<Mutex<Queue>>,
    sender: Sender<Decoded>,
    /// These two are in mutexes only so that mesh builders can share the assets.
    receiver: Mutex<Receiver<Decoded>>,
    workers: Mutex<Vec<Job<()>>>,
    pub failures: Vec<String>,
    /// How many have been uploaded so far, so that each scene can tell when there are new ones.
    pub uploaded: usize,
}

impl TextureLoader {
    pub fn new(game: Arc<Game>, wake: Wake) -> Self {
        let (sender, receiver) = channel();
        Self {
            game,
            wake,
            asked: HashSet::new(),
            progress: Progress::default(),
            queue: Arc::default(),
            sender,
            receiver: receiver.into(),
            workers: Mutex::default(),
            failures: Vec::new(),
            uploaded: 0,
        }
    }

    pub fn progress(&self) -> Option<Progress> {
        (self.progress.total > 0).then_some(self.progress)
    }

    pub fn request_all(&mut self, materials: &MaterialCache, slots: &[TextureSlot]) {
        for &slot in slots {
            if let Some(source) = materials.source_of(slot) {
                self.request(slot, source);
            }
        }
    }

    fn request(&mut self, slot: TextureSlot, source: TextureSource) {
        if !self.asked.insert(slot) {
            return;
        }
        self.progress.total += 1;
        let mut queue = lock(&self.queue);
        queue.waiting.push_back((slot, source));
        // Threads of their own, so that an edit never waits behind textures in the pool that builds meshes.
        if queue.workers >= rayon::current_num_threads() {
            return;
        }
        queue.workers += 1;
        let game = self.game.clone();
        let shared_queue = self.queue.clone();
        let sender = self.sender.clone();
        let worker = Job::spawn("decoding textures", &self.wake, move |job: &JobContext| {
            while !job.is_cancelled()
                && let Some((slot, source)) = next_texture(&shared_queue)
            {
                if sender.send(decode(&game, slot, source)).is_ok() {
                    job.send(());
                }
            }
        });
        // The queue is still locked, so a result this early can only be a failure to start.
        if let Some(Err(error)) = worker.poll() {
            queue.workers -= 1;
            queue.waiting.pop_back();
            self.progress.total -= 1;
            self.failures.push(error.to_string());
        }
        let workers = self.workers.get_mut().unwrap_or_else(PoisonError::into_inner);
        workers.retain(|worker| worker.poll().is_none());
        workers.push(worker);
    }

    /// Uploads the textures that are ready, or become so within `patience`.
    pub fn receive(&mut self, renderer: &mut Renderer, patience: Duration) {
        let start = Instant::now();
        let mut staged = 0_u64;
        let receiver = self.receiver.get_mut().unwrap_or_else(PoisonError::into_inner);
        while self.progress.done < self.progress.total {
            let Ok(decoded) = receiver.recv_timeout(patience.saturating_sub(start.elapsed()))
            else {
                return;
            };
            if let Some(pixels) = &decoded.pixels {
                renderer.textures.fill(pixels);
                staged += u64::from(pixels.slot.side()).pow(2);
            }
            if !patience.is_zero() && staged >= TEXELS_PER_FLUSH {
                // Or every texture would be held twice until the next frame.
                renderer.gpu().flush();
                staged = 0;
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

/// With no texture left, the worker is counted out under the same lock.
fn next_texture(queue: &Mutex<Queue>) -> Option<(TextureSlot, TextureSource)> {
    let mut queue = lock(queue);
    let next = queue.waiting.pop_front();
    queue.workers -= usize::from(next.is_none());
    next
}

fn material_texture(game: &Game, name: &str, slot: TextureSlot) -> Result<Image, AssetError> {
    let material = game.materials.get(name);
    if let Some(paths) = &material.sky_box
        && material.is_sky()
    {
        return crate::sky::fold(slot.side(), |face| game.materials.image(&paths[face]));
    }
    let mut image = game.materials.picture(name)?;
    // The renderer cuts at a half, whatever the material's own threshold is.
    if let Some(threshold) = material.cutout {
        for pixel in image.pixels_mut() {
            pixel[3] =
                if pixel[3] > 0 && f32::from(pixel[3]) >= threshold * 255.0 { u8::MAX } else { 0 };
        }
    }
    Ok(image)
}

fn decode(game: &Game, slot: TextureSlot, source: TextureSource) -> Decoded {
    let texture = || match source {
        TextureSource::Material(name) => material_texture(game, &name, slot),
        TextureSource::Image(path) => game.materials.image(&path),
    };
    let (TextureSource::Material(name) | TextureSource::Image(name)) = source;
    // A decoder that panics on a damaged file must not leave a blocking render waiting for ever.
    let (image, failure) = match std::panic::catch_unwind(std::panic::AssertUnwindSafe(texture)) {
        Ok(Ok(image)) => (image, None),
        Ok(Err(cause)) => (placeholder(), Some(cause.to_string())),
        Err(_) => (placeholder(), Some(format!("the texture of {name} could not be decoded"))),
    };
    Decoded { pixels: MipChain::new(slot, [image.width, image.height], image.rgba), failure }
}
