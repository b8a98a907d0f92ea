//! Materials' images as interface textures, decoded in the background and only while they are shown.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, mpsc};

use egui::{ColorImage, TextureHandle, TextureOptions};
use jamb_assets::materials::{Image, Materials, placeholder};
use jamb_geometry::MaterialName;
use jamb_job::{Job, Wake};

/// Few enough that what has scrolled away never holds up what is in view.
const MOST_PENDING: usize = 16;
const MOST_BYTES: usize = 64 << 20;

/// A material, and the most pixels along a side.
type Key = (MaterialName, u32);

pub(super) struct MaterialDecoder {
    pub materials: Arc<Materials>,
    /// Each with the frame that last showed it.
    ready: HashMap<Key, (TextureHandle, u64)>,
    pending: HashSet<Key>,
    requests: mpsc::Sender<Key>,
    job: Job<(), (Key, ColorImage)>,
}

impl MaterialDecoder {
    pub fn new(materials: Arc<Materials>, wake: &Wake) -> Self {
        let (requests, wanted) = mpsc::channel::<Key>();
        let source = materials.clone();
        let job = Job::spawn("decoding thumbnails", wake, move |job| {
            for key in wanted.iter().take_while(|_| !job.is_cancelled()) {
                let image = source.picture(&key.0).unwrap_or_else(|_| placeholder());
                job.send((key, shrunk(image, key.1)));
            }
        });
        Self { materials, ready: HashMap::new(), pending: HashSet::new(), requests, job }
    }

    pub fn get(&mut self, ctx: &egui::Context, key: Key) -> Option<TextureHandle> {
        let frame = ctx.cumulative_frame_nr();
        for (key, image) in self.job.updates() {
            if self.ready.values().map(|(it, _)| it.byte_size()).sum::<usize>() > MOST_BYTES {
                self.ready.retain(|_, (_, shown)| *shown + 1 >= frame);
            }
            let texture = ctx.load_texture(key.0.as_str(), image, TextureOptions::LINEAR_REPEAT);
            self.pending.remove(&key);
            self.ready.insert(key, (texture, frame));
        }
        if let Some((texture, shown)) = self.ready.get_mut(&key) {
            *shown = frame;
            return Some(texture.clone());
        }
        if self.pending.len() < MOST_PENDING && self.pending.insert(key) {
            self.requests.send(key).ok()?;
        }
        None
    }
}

fn shrunk(Image { width, height, rgba }: Image, side: u32) -> ColorImage {
    let whole = image::DynamicImage::from(
        image::RgbaImage::from_raw(width, height, rgba).unwrap_or_default(),
    );
    let small = if width.max(height) > side { whole.thumbnail(side, side) } else { whole };
    ColorImage::from_rgba_unmultiplied(
        [small.width(), small.height()].map(|it| it as usize),
        small.as_bytes(),
    )
}
