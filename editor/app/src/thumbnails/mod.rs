//! Thumbnails of materials, entities, models and prefabs, made in the background as they come
//! into view. All maps share them.

mod item;
mod materials;
mod renderer;

use std::cell::RefCell;
use std::sync::Arc;

use egui::{Rect, TextureHandle, Ui};
use jamb_assets::Game;
use jamb_geometry::MaterialName;
use jamb_job::Wake;
use jamb_scene::{Colour, Gpu, Palette};

pub use self::item::{AssetItem, Placeable, offered_classes};
use self::materials::MaterialDecoder;
use self::renderer::ThumbnailRenderer;
use crate::theme::{RADIUS, Theme};

const MATERIAL_THUMBNAIL_PIXELS: u32 = 128;

/// Each method returns `None` until the thumbnail is ready; the window is then woken.
pub struct Thumbnails {
    ctx: egui::Context,
    wake: Wake,
    gpu: Option<Gpu>,
    materials: RefCell<Option<MaterialDecoder>>,
    items: RefCell<Option<ThumbnailRenderer>>,
}

impl Thumbnails {
    /// Without a `gpu` there are only those of materials.
    pub fn new(ctx: egui::Context, wake: Wake, gpu: Option<Gpu>) -> Self {
        Self { ctx, wake, gpu, materials: RefCell::default(), items: RefCell::default() }
    }

    /// With `most_pixels` along its longer side at most.
    pub fn material(
        &self,
        game: &Game,
        material: MaterialName,
        most_pixels: u32,
    ) -> Option<TextureHandle> {
        let mut decoder = self.materials.borrow_mut();
        decoder.take_if(|decoder| !Arc::ptr_eq(&decoder.materials, &game.materials));
        let decoder =
            decoder.get_or_insert_with(|| MaterialDecoder::new(game.materials.clone(), &self.wake));
        decoder.get(&self.ctx, (material, most_pixels))
    }

    /// In its own proportions, on a well that fills `rect`. An empty name leaves the well empty.
    pub fn paint_material(&self, ui: &Ui, game: &Game, material: MaterialName, rect: Rect) {
        ui.painter().rect_filled(rect, RADIUS, Theme::of(&self.ctx).sunken);
        if !material.is_empty()
            && let Some(texture) = self.material(game, material, MATERIAL_THUMBNAIL_PIXELS)
        {
            let size = texture.size_vec2() * (rect.size() / texture.size_vec2()).min_elem();
            let place = Rect::from_center_size(rect.center(), size);
            egui::Image::new(&texture).corner_radius(RADIUS).paint_at(ui, place);
        }
    }

    pub fn item(&self, game: &Arc<Game>, item: &AssetItem) -> Option<TextureHandle> {
        let gpu = self.gpu.as_ref()?;
        let theme = Theme::of(&self.ctx);
        // Many models are too dark to be seen on the views' own background.
        let palette = Palette { background: Colour(theme.control.to_array()), ..theme.palette };
        let mut renderer = self.items.borrow_mut();
        renderer.take_if(|it| !Arc::ptr_eq(&it.game, game) || it.palette != palette);
        let start = || ThumbnailRenderer::new(gpu.clone(), game.clone(), palette);
        renderer.get_or_insert_with(start).get(&self.ctx, &self.wake, item)
    }

    /// For prefab files that may have changed.
    pub fn forget_items(&self) {
        if let Some(renderer) = &mut *self.items.borrow_mut() {
            renderer.forget();
        }
    }
}
