//! The textures that a map or its `.rad` files turn into lights.

use std::collections::BTreeMap;
use std::path::Path;

use glam::Vec3;
use jamb_document::{Document, hierarchy};
use jamb_formats::text::decode;

use crate::keys::{colour_setting, hlrad_colour, setting};
use crate::math::normalise;
use crate::{Compiler, Options};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TextureLight {
    pub value: f32,
    /// From 0 to 1. `None` takes the texture's.
    pub colour: Option<Vec3>,
}

/// By lower-case name.
pub(crate) type TextureLights = BTreeMap<String, TextureLight>;

pub(crate) fn texture_lights(document: &Document, options: &Options) -> TextureLights {
    let entities = document.entities();
    let entities = entities.filter(|&(id, _)| !hierarchy::is_omitted(document, id.into()));
    let mut lights = TextureLights::new();
    match options.compiler {
        Compiler::Q3map2 => return lights,
        Compiler::Ericw | Compiler::EricwQuake2 => {
            for (_, entity) in entities.filter(|(_, entity)| entity.is_light()) {
                let Some(name) = entity.get("_surface") else { continue };
                let value = setting(entity, &["light"]).filter(|&it| it != 0.0).unwrap_or(300.0);
                let colour = colour_setting(entity, &["color"]);
                lights.insert(name.to_lowercase(), TextureLight { value: value.abs(), colour });
            }
        }
        Compiler::Hlrad => {
            let mut add = |name: &str, text: &str| {
                if let Some(colour) = hlrad_colour(text) {
                    let value = colour.max_element();
                    let colour = Some(normalise(colour.max(Vec3::ZERO)));
                    lights.insert(name.to_lowercase(), TextureLight { value, colour });
                }
            };
            let texts = options.map_path.as_deref().map(rad_files).unwrap_or_default();
            for line in texts.iter().flat_map(|text| text.lines()) {
                let line = line.split("//").next().unwrap_or_default().trim();
                if let Some((name, text)) = line.split_once(char::is_whitespace) {
                    add(name, text);
                }
            }
            for (_, entity) in entities {
                if entity.class() == "info_texlights" {
                    for property in entity.properties().iter().filter(|it| it.key() != "origin") {
                        add(property.key(), property.value());
                    }
                } else if entity.class() == "light_surface"
                    && let (Some(name), Some(text)) = (entity.get("_tex"), entity.get("_light"))
                {
                    add(name, text);
                }
            }
        }
    }
    lights
}

/// Those that a build hands to sdHLRAD. The map's own comes last, and wins.
fn rad_files(map: &Path) -> Vec<String> {
    let paths = [map.with_file_name("lights.rad"), map.with_extension("rad")];
    let files = paths.iter().filter(|path| path.is_file());
    files.filter_map(|path| std::fs::read(path).ok()).map(|bytes| decode(&bytes)).collect()
}
