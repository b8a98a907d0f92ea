//! Materials as the compiler sees them, each worked out once.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use glam::{Vec2, Vec3};
use jamb_assets::Game;
use jamb_assets::materials::{Image, Material, Materials, Sides, SurfaceFlags};
use jamb_formats::material::{Lighting, Shading};
use jamb_geometry::{FaceFlags, MaterialName, Surface};

use crate::Compiler;
use crate::math::normalise;
use crate::texture_lights::TextureLights;

/// Quake II's surface flags: it emits, and it has no lightmap (warped or translucent).
const QUAKE2_LIGHT: u32 = 0x1;
const QUAKE2_UNLIT: u32 = 0x38;
/// What the classic compilers take a missing texture for.
const GREY: [u8; 4] = [128, 128, 128, 255];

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
    /// The texture itself, for the classic compilers.
    picture: Option<String>,
    mean_colour: OnceLock<Vec3>,
    reflectivity: OnceLock<Vec3>,
}

impl Shader {
    fn plain(materials: &Arc<Materials>, material: &Material) -> Self {
        Self {
            name: material.name.to_lowercase().as_str().into(),
            flags: material.compiler_flags(),
            // The game reads a script that no list names, and q3map2 does not.
            lighting: Lighting { shading: material.lighting.shading, ..Lighting::default() },
            is_two_sided: false,
            sky_box: None,
            filter: None,
            materials: materials.clone(),
            picture: None,
            mean_colour: OnceLock::new(),
            reflectivity: OnceLock::new(),
        }
    }

    fn q3map2(materials: &Arc<Materials>, material: &Material) -> Self {
        let mut shader = Self::plain(materials, material);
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

    /// `own` are a Quake II face's flags, which stand in for its texture's.
    fn classic(game: &Game, material: &Material, own: FaceFlags, shaders: &Shaders) -> Self {
        let mut shader = Self::plain(&game.materials, material);
        shader.picture = Some(material.name.clone());
        let mut bits = own.flags;
        let mut value = own.value;
        if own.contents != 0 {
            shader.flags = SurfaceFlags::empty();
        }
        if let Some(header) = material.wal_header
            && own == FaceFlags::default()
        {
            bits = header.flags;
            value = header.value as f32;
        }
        shader.flags |= SurfaceFlags::from_quake2(own.contents, own.flags);
        if shader.is_sky() {
            shader.flags.remove(SurfaceFlags::NO_DRAW);
        } else if material.is_tool() {
            shader.flags |= SurfaceFlags::NO_DRAW;
        }
        if game.profile.compiler.names.as_ref().is_some_and(|it| it.is_open(&shader.name)) {
            shader.flags |= SurfaceFlags::TRANSLUCENT;
        }
        if shader.name.starts_with('{') {
            shader.lighting.has_alpha_shadow = true;
            shader.filter = Some(shader.light_image());
        }

        let is_liquid = shader.flags.intersects(SurfaceFlags::LIQUID);
        let lighting = &mut shader.lighting;
        lighting.has_lightmap = match shaders.compiler {
            Compiler::EricwQuake2 => bits & QUAKE2_UNLIT == 0,
            _ => !is_liquid,
        };
        lighting.shading =
            if lighting.has_lightmap { Shading::Lightmap } else { Shading::FullBright };
        lighting.sample_offset = if shaders.compiler == Compiler::Hlrad { 0.5 } else { 1.0 };
        if let Some(light) = shaders.texture_lights.get(shader.name.as_str()) {
            lighting.emission = light.value;
            lighting.colour = light.colour.map(Vec3::into);
        } else if bits & QUAKE2_LIGHT != 0 {
            lighting.emission = value;
        }
        shader
    }

    pub fn emits(&self) -> bool {
        self.is_drawn() && self.lighting.emission > 0.0 && self.lighting.style == 0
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
        normalise(self.emitted_colour())
    }

    pub fn emitted_colour(&self) -> Vec3 {
        self.lighting.colour.map_or_else(|| self.mean_colour(), Vec3::from)
    }

    /// The share of light that sdHLRAD has it reflect.
    pub fn reflectivity(&self) -> Vec3 {
        *self.reflectivity.get_or_init(|| {
            let linear: [f32; 256] = std::array::from_fn(|byte| (byte as f32 / 255.0).powf(1.76));
            let image = self.light_image();
            let opaque = image.pixels().iter().filter(|pixel| pixel[3] > 0);
            let colours = opaque.map(|it| Vec3::from([0, 1, 2].map(|at| linear[it[at] as usize])));
            0.7 * colours.sum::<Vec3>() / image.pixels().len().max(1) as f32
        })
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
        if let Some(name) = &self.picture {
            return match self.materials.picture(name) {
                Ok(image) if !self.materials.get(name).is_missing() && !image.rgba.is_empty() => {
                    image
                }
                _ => Image::from_fn(1, 1, |_, _| GREY),
            };
        }
        let own = [format!("textures/{}", self.name), self.name.to_string()];
        let found = self.lighting.images.iter().chain(&own).find_map(|path| self.image(path));
        found.unwrap_or_else(|| Image::from_fn(1, 1, |_, _| [255; 4]))
    }
}

/// A name, and a Quake II face's contents, flags and value.
type ShaderKey = (MaterialName, [u32; 3]);

pub(crate) struct Shaders {
    pub compiler: Compiler,
    pub texture_lights: TextureLights,
    known: RwLock<HashMap<ShaderKey, Arc<Shader>>>,
}

impl Shaders {
    pub fn new(compiler: Compiler) -> Self {
        Self { compiler, texture_lights: TextureLights::new(), known: RwLock::default() }
    }

    /// Forgets what other texture lights would change.
    pub fn set_texture_lights(&mut self, texture_lights: TextureLights) {
        if texture_lights != self.texture_lights {
            *self = Self { texture_lights, ..Self::new(self.compiler) };
        }
    }

    pub fn get(&self, game: &Game, name: MaterialName) -> Arc<Shader> {
        self.with_flags(game, name, FaceFlags::default())
    }

    pub fn of_face(&self, game: &Game, face: &Surface) -> Arc<Shader> {
        match face.flags {
            Some(own) if self.compiler == Compiler::EricwQuake2 => {
                self.with_flags(game, face.material, own)
            }
            _ => self.get(game, face.material),
        }
    }

    fn with_flags(&self, game: &Game, name: MaterialName, own: FaceFlags) -> Arc<Shader> {
        let key = (name, [own.contents, own.flags, own.value.to_bits()]);
        let found = self.known.read().unwrap_or_else(PoisonError::into_inner).get(&key).cloned();
        found.unwrap_or_else(|| {
            let material = game.materials.get(&name);
            let shader = match self.compiler {
                Compiler::Q3map2 => Shader::q3map2(&game.materials, &material),
                _ => Shader::classic(game, &material, own, self),
            };
            let mut known = self.known.write().unwrap_or_else(PoisonError::into_inner);
            known.entry(key).or_insert_with(|| Arc::new(shader)).clone()
        })
    }
}
