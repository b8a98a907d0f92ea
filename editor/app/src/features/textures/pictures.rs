//! Materials' pictures as interface textures, decoded on another thread and only while they are shown.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, mpsc};

use egui::{ColorImage, Rect, TextureHandle, TextureOptions, Ui};
use jamb_assets::materials::{Image, Materials, placeholder};
use jamb_geometry::MaterialName;

use crate::App;
use crate::theme::RADIUS;

const THUMBNAIL_PIXELS: u32 = 128;
/// Few enough that what has scrolled away never holds up what is in view.
const MOST_PENDING: usize = 16;
const MOST_BYTES: usize = 64 << 20;

/// A material, and the most pixels along a side.
type Key = (MaterialName, u32);

#[derive(Default)]
struct Pictures(Option<Decoder>);

struct Decoder {
    materials: Arc<Materials>,
    /// Each with the frame that last showed it.
    ready: HashMap<Key, (TextureHandle, u64)>,
    pending: HashSet<Key>,
    jobs: mpsc::Sender<Key>,
    results: mpsc::Receiver<(Key, ColorImage)>,
}

impl Decoder {
    fn new(app: &App) -> Self {
        let materials = app.editor.game().materials.clone();
        let ((jobs, wanted), (decoded, results)) = (mpsc::channel::<Key>(), mpsc::channel());
        let (source, wake) = (materials.clone(), app.waker());
        std::thread::spawn(move || {
            for key in wanted {
                let picture = source.picture(&key.0).unwrap_or_else(|_| placeholder());
                if decoded.send((key, shrunk(picture, key.1))).is_err() {
                    return;
                }
                wake();
            }
        });
        Self { materials, ready: HashMap::new(), pending: HashSet::new(), jobs, results }
    }

    fn get(&mut self, ctx: &egui::Context, key: Key) -> Option<TextureHandle> {
        let frame = ctx.cumulative_frame_nr();
        for (key, image) in self.results.try_iter() {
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
            self.jobs.send(key).ok()?;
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

/// `None` until it is decoded, which repaints the window.
pub fn get(app: &mut App, material: MaterialName, most_pixels: u32) -> Option<TextureHandle> {
    app.with_state(|Pictures(decoder): &mut Pictures, app| {
        decoder.take_if(|it| !Arc::ptr_eq(&it.materials, &app.editor.game().materials));
        decoder.get_or_insert_with(|| Decoder::new(app)).get(&app.ctx, (material, most_pixels))
    })
}

/// In its own proportions, on a well that fills `rect`. An empty name leaves the well empty.
pub fn paint_thumbnail(app: &mut App, ui: &Ui, material: MaterialName, rect: Rect) {
    ui.painter().rect_filled(rect, RADIUS, app.theme().sunken);
    if !material.is_empty()
        && let Some(texture) = get(app, material, THUMBNAIL_PIXELS)
    {
        let size = texture.size_vec2() * (rect.size() / texture.size_vec2()).min_elem();
        let place = Rect::from_center_size(rect.center(), size);
        egui::Image::new(&texture).corner_radius(RADIUS).paint_at(ui, place);
    }
}
