//! How each material of the map is painted, and which texture slot its texture has.

use std::collections::{BTreeSet, HashMap};

use glam::DVec2;
use jamb_assets::Game;
use jamb_assets::materials::{self, Material, Sides};
use jamb_geometry::MaterialName;
use jamb_render::{Blend, Colour, Paint, TextureSlot, Textures};
use rayon::prelude::*;

use crate::sky;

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
    by_slot: HashMap<TextureSlot, MaterialName>,
}

impl MaterialCache {
    pub fn contains(&self, name: MaterialName) -> bool {
        self.by_name.contains_key(&name)
    }

    /// Reads the materials' scripts and image headers, and decodes no pixels.
    pub fn load(&mut self, game: &Game, textures: &mut Textures, names: BTreeSet<MaterialName>) {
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
            let texture = textures.reserve(size.map(|side| side.max(least_side)));
            let paint = Paint {
                texture,
                colour: Colour::WHITE.faded(opacity_of(&material)),
                blend: blend_of(&material),
                is_two_sided: material.sides == Sides::Both && !material.is_sky(),
                is_aid: material.is_tool() && !material.is_sky(),
            };
            let texture_size = DVec2::from(size.map(f64::from));
            self.by_name.insert(
                name,
                RenderMaterial { paint, texture_size, is_reversed: material.sides == Sides::Back },
            );
            self.by_slot.insert(texture, name);
        }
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

    pub fn material_in(&self, slot: TextureSlot) -> Option<MaterialName> {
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
