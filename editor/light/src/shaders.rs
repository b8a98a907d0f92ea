//! Materials as q3map2 sees them, each worked out once.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use glam::{Vec2, Vec3};
use jamb_assets::Game;
use jamb_assets::materials::{Image, Material, Materials, Sides, SurfaceFlags};
use jamb_formats::material::{Lighting, Shading};
use jamb_geometry::MaterialName;

use crate::math::normalise;

pub(crate) struct Shader {
    /// In lower case, so that all spellings of a shader are one.
    pub name: MaterialName,
    pub flags: SurfaceFlags,
    pub lighting: Lighting,
    pub is_two_sided: bool,
    /// In the order of [`SKY_FACES`](jamb_assets::materials::SKY_FACES).
    pub sky_box: Option<[String; 6]>,
    /// The light image, if it filters shadows.
    pub filter: Option<Image>,
    materials: Arc<Materials>,
    mean_colour: OnceLock<Vec3>,
}

impl Shader {
    fn new(materials: &Arc<Materials>, material: &Material) -> Self {
        let mut shader = Self {
            name: material.name.to_lowercase().as_str().into(),
            flags: material.compiler_flags(),
            // The game reads a script that no list names, and q3map2 does not.
            lighting: Lighting { shading: material.lighting.shading, ..Lighting::default() },
            is_two_sided: false,
            sky_box: None,
            filter: None,
            materials: materials.clone(),
            mean_colour: OnceLock::new(),
        };
        if !material.is_unlisted {
            shader.lighting = material.lighting.clone();
            shader.is_two_sided = material.sides == Sides::Both;
            shader.sky_box = material.sky_box.clone();
        }
        let lighting = &shader.lighting;
        if !lighting.suns.is_empty() || !lighting.skylights.is_empty() {
            shader.flags |= SurfaceFlags::SKY;
        }
        if lighting.is_autosprite {
            shader.flags |= SurfaceFlags::DETAIL;
        }
        if lighting.has_alpha_shadow || lighting.is_light_filter {
            shader.filter = Some(shader.light_image());
        }
        shader
    }

    pub fn is_drawn(&self) -> bool {
        !self.flags.intersects(SurfaceFlags::NO_DRAW | SurfaceFlags::SKIP | SurfaceFlags::ORIGIN)
    }

    pub fn is_sky(&self) -> bool {
        self.flags.contains(SurfaceFlags::SKY)
    }

    pub fn is_translucent(&self) -> bool {
        self.flags.contains(SurfaceFlags::TRANSLUCENT)
    }

    /// Whether the game shows the light at the vertices of a surface that has no lightmap.
    pub fn shows_vertex_light(&self) -> bool {
        !self.is_sky() && matches!(self.lighting.shading, Shading::Implicit | Shading::Vertex)
    }

    pub fn light_colour(&self) -> Vec3 {
        normalise(self.lighting.colour.map_or_else(|| self.mean_colour(), Vec3::from))
    }

    /// Of the light image, from 0 to 1.
    pub fn mean_colour(&self) -> Vec3 {
        *self.mean_colour.get_or_init(|| {
            let image = self.light_image();
            let channel = |index: usize| {
                let sum: u64 = image.pixels().iter().map(|pixel| u64::from(pixel[index])).sum();
                sum as f32 / (255 * image.pixels().len().max(1)) as f32
            };
            Vec3::from([0, 1, 2].map(channel))
        })
    }

    /// The share of each channel that gets through at these texture coordinates.
    pub fn transmission(&self, uv: Vec2) -> Vec3 {
        let Some(image) = &self.filter else { return Vec3::ZERO };
        let texel = |at: f32, side: u32| (((at - at.floor()) * side as f32) as u32).min(side - 1);
        let pixel = image.pixel(texel(uv.x, image.width), texel(uv.y, image.height));
        let [red, green, blue, alpha] = pixel.map(|byte| f32::from(byte) / 255.0);
        let mut passed = Vec3::ONE;
        if self.lighting.is_light_filter {
            passed *= Vec3::new(red, green, blue);
        }
        if self.lighting.has_alpha_shadow {
            passed *= 1.0 - alpha;
        }
        passed
    }

    pub fn image(&self, path: &str) -> Option<Image> {
        self.materials.image(path).ok().filter(|image| !image.rgba.is_empty())
    }

    /// Opaque white when there is none, as in q3map2.
    fn light_image(&self) -> Image {
        let own = [format!("textures/{}", self.name), self.name.to_string()];
        let found = self.lighting.images.iter().chain(&own).find_map(|path| self.image(path));
        found.unwrap_or_else(|| Image::from_fn(1, 1, |_, _| [255; 4]))
    }
}

#[derive(Default)]
pub(crate) struct Shaders {
    by_name: RwLock<HashMap<MaterialName, Arc<Shader>>>,
}

impl Shaders {
    pub fn get(&self, game: &Game, name: MaterialName) -> Arc<Shader> {
        let known = self.by_name.read().unwrap_or_else(PoisonError::into_inner).get(&name).cloned();
        known.unwrap_or_else(|| {
            let shader = Shader::new(&game.materials, &game.materials.get(&name));
            let mut by_name = self.by_name.write().unwrap_or_else(PoisonError::into_inner);
            by_name.entry(name).or_insert_with(|| Arc::new(shader)).clone()
        })
    }
}
