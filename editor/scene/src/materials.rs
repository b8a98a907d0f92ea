//! How each material of the map is painted, and which texture slot its texture has.

use std::collections::{BTreeSet, HashMap};

use glam::DVec2;
use jamb_assets::Game;
use jamb_assets::materials::program::{Fog, Source};
use jamb_assets::materials::{self, Material, Sides};
use jamb_geometry::MaterialName;
use jamb_render::{Blend, Colour, Paint, Renderer, Shader, Shadow, TextureSlot, Textures};
use rayon::prelude::*;

use crate::sky;

/// What a slot is filled from.
#[derive(Clone, Copy)]
pub(crate) enum TextureSource {
    Material(MaterialName),
    /// By its game path, with the alpha that the file has.
    Image(ustr::Ustr),
}

#[derive(Clone, Copy)]
pub(crate) struct RenderMaterial {
    pub paint: Paint,
    /// The size that texture coordinates are measured against.
    pub texture_size: DVec2,
    /// Only the back of a face shows.
    pub is_reversed: bool,
}

#[derive(Default)]
pub(crate) struct MaterialCache {
    by_name: HashMap<MaterialName, RenderMaterial>,
    by_slot: HashMap<TextureSlot, TextureSource>,
    /// The images of shaders and lights, by lower-case path. `None` for one that cannot be read.
    images: HashMap<String, Option<TextureSlot>>,
    fogs: HashMap<MaterialName, Fog>,
    /// Materials get their shaders only once a view has asked for them.
    has_shaders: bool,
}

impl MaterialCache {
    pub fn contains(&self, name: MaterialName) -> bool {
        self.by_name.contains_key(&name)
    }

    /// Reads the materials' scripts and image headers, and decodes no pixels.
    pub fn load(&mut self, game: &Game, renderer: &mut Renderer, names: BTreeSet<MaterialName>) {
        let names: Vec<MaterialName> =
            names.into_iter().filter(|&name| !self.contains(name)).collect();
        let sizes: Vec<[u32; 2]> = names.par_iter().map(|name| game.materials.size(name)).collect();
        for (name, size) in names.into_iter().zip(sizes) {
            let material = game.materials.get(&name);
            // Labels and skies are scaled as a small texture, or as none, and have a larger one.
            let least_side = if material.sky_box.is_some() {
                sky::SIDE
            } else if material.is_sky() {
                512
            } else if material.is_tool() {
                128
            } else {
                1
            };
            let texture = renderer.textures.reserve(size.map(|side| side.max(least_side)));
            let has_volumes = game.profile.engine.lights_by_volumes();
            let paint = Paint {
                texture,
                colour: Colour::WHITE.faded(opacity_of(&material)),
                blend: blend_of(&material),
                is_two_sided: material.sides == Sides::Both && !material.is_sky(),
                is_aid: material.is_tool() && !material.is_sky(),
                shader: None,
                is_unlit: has_volumes && material.is_full_bright(),
                shadow: if has_volumes && casts_shadows(&material) {
                    Shadow::Cast
                } else {
                    Shadow::None
                },
            };
            let texture_size = DVec2::from(size.map(f64::from));
            self.by_name.insert(
                name,
                RenderMaterial { paint, texture_size, is_reversed: material.sides == Sides::Back },
            );
            self.by_slot.insert(texture, TextureSource::Material(name));
            if self.has_shaders {
                self.load_shader(game, renderer, name);
            }
        }
    }

    /// Gives the materials their shaders, from now on too. Returns whether any gained one.
    pub fn load_shaders(&mut self, game: &Game, renderer: &mut Renderer) -> bool {
        if std::mem::replace(&mut self.has_shaders, true) {
            return false;
        }
        for name in BTreeSet::from_iter(self.by_name.keys().copied()) {
            self.load_shader(game, renderer, name);
        }
        self.has_any_shader()
    }

    pub fn has_any_shader(&self) -> bool {
        self.by_name.values().any(|material| material.paint.shader.is_some())
    }

    fn load_shader(&mut self, game: &Game, renderer: &mut Renderer, name: MaterialName) {
        let material = game.materials.get(&name);
        self.fogs.extend(material.fog().map(|fog| (name, fog)));
        let Some(program) = game.materials.program(&material) else { return };
        let frames = program.passes.iter().map(|pass| match &pass.source {
            Source::Images { paths, .. } => {
                paths.iter().map(|path| self.image(game, &mut renderer.textures, path)).collect()
            }
            Source::White | Source::Lightmap => Some(Vec::new()),
        });
        let Some(frames) = frames.collect() else { return };
        let Some(RenderMaterial { paint, .. }) = self.by_name.get_mut(&name) else { return };
        let sky_box = (paint.blend == Blend::SkyBox).then_some(paint.texture);
        let shader = Shader { program, frames, sky_box, is_two_sided: paint.is_two_sided };
        paint.shader = Some(renderer.shaders.add(shader));
    }

    /// The slot of an image by its game path. Reads its header, and decodes no pixels.
    pub fn image(
        &mut self,
        game: &Game,
        textures: &mut Textures,
        path: &str,
    ) -> Option<TextureSlot> {
        *self.images.entry(path.to_lowercase()).or_insert_with(|| {
            let slot = textures.reserve(game.materials.image_size(path)?);
            self.by_slot.insert(slot, TextureSource::Image(path.into()));
            Some(slot)
        })
    }

    pub fn fog(&self, name: MaterialName) -> Option<Fog> {
        self.fogs.get(&name).copied()
    }

    /// A material that was never loaded is plain white.
    pub fn get(&self, name: MaterialName) -> RenderMaterial {
        let plain = || RenderMaterial {
            paint: Paint::plain(Colour::WHITE),
            texture_size: DVec2::ONE,
            is_reversed: false,
        };
        self.by_name.get(&name).copied().unwrap_or_else(plain)
    }

    pub fn source_of(&self, slot: TextureSlot) -> Option<TextureSource> {
        self.by_slot.get(&slot).copied()
    }
}

/// Tool volumes lie many deep in a finished map, so they are kept fainter than their shaders ask.
fn opacity_of(material: &Material) -> f32 {
    const MARKER_OPACITY: f32 = 0.35;
    const VOLUME_OPACITY: f32 = 0.14;
    const COMPILER_HINT_OPACITY: f32 = 0.04;
    let limit = if material.opacity == 1.0 || !material.is_tool() {
        1.0
    } else if material.is_trigger() || material.is_origin() {
        MARKER_OPACITY
    } else if material.is_hint() || material.is_skip() {
        COMPILER_HINT_OPACITY
    } else {
        VOLUME_OPACITY
    };
    material.opacity.min(limit)
}

/// Without a word from its material, what is drawn and solid casts them.
fn casts_shadows(material: &Material) -> bool {
    let is_matter = !material.is_tool() && !material.is_sky();
    material.casts_shadows.unwrap_or(is_matter && material.blend == materials::Blend::Opaque)
}

fn blend_of(material: &Material) -> Blend {
    match material.blend {
        _ if material.is_sky() && material.sky_box.is_some() => Blend::SkyBox,
        _ if material.is_sky() => Blend::Sky,
        materials::Blend::Opaque if material.cutout.is_some() => Blend::CutOut,
        materials::Blend::Opaque => Blend::Opaque,
        materials::Blend::Alpha => Blend::Translucent,
        materials::Blend::Additive => Blend::Additive,
        materials::Blend::Multiply => Blend::Multiply,
    }
}
