//! The game's materials as glTF's: rough, not metallic, and with their textures inside the file.

use jamb_assets::Game;
use jamb_assets::materials::{Blend, Material, Sides};
use jamb_geometry::MaterialName;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::file::File;
use crate::export::meshes::{PLAIN_MATERIALS, loss_note};

const PLAIN_GREY: f32 = 0.8;

/// Adds them in this order. Returns a note if any has no texture.
pub(super) fn add_all(file: &mut File, game: &Game, names: &[MaterialName]) -> Option<String> {
    let pngs: Vec<_> = names.par_iter().map(|name| png(game, name)).collect();
    for (name, png) in names.iter().zip(&pngs) {
        let texture = png.as_ref().map(|png| {
            let view = file.add_view(png, None);
            let image =
                json!({ "name": name.as_str(), "bufferView": view, "mimeType": "image/png" });
            let source = file.add("images", image);
            file.add("textures", json!({ "source": source }))
        });
        file.add("materials", describe(&game.materials.get(name), texture));
    }
    let plain = names.iter().zip(&pngs).filter(|(_, png)| png.is_none());
    loss_note(PLAIN_MATERIALS, plain.map(|(name, _)| name.as_str()))
}

/// glTF blends only by alpha, so a texture that adds or multiplies gets the alpha that comes nearest.
fn png(game: &Game, name: &str) -> Option<Vec<u8>> {
    let material = game.materials.get(name);
    if material.is_missing() {
        return None;
    }
    let mut image = game.materials.picture(name).ok()?;
    for pixel in image.pixels_mut() {
        let [red, green, blue, _] = *pixel;
        let brightest = red.max(green).max(blue);
        let raised = |channel: u8| (u16::from(channel) * 255 / u16::from(brightest.max(1))) as u8;
        *pixel = match material.blend {
            Blend::Additive => [raised(red), raised(green), raised(blue), brightest],
            Blend::Multiply => [0, 0, 0, 255 - brightest],
            Blend::Opaque | Blend::Alpha => break,
        };
    }
    image.to_png().ok()
}

fn describe(material: &Material, texture: Option<usize>) -> Value {
    let shade = if texture.is_some() { 1.0 } else { PLAIN_GREY };
    let mut described = json!({
        "name": material.name,
        "doubleSided": material.sides == Sides::Both,
        "pbrMetallicRoughness": {
            "baseColorFactor": [shade, shade, shade, material.opacity.clamp(0.0, 1.0)],
            "metallicFactor": 0,
        },
    });
    if material.blend != Blend::Opaque {
        described["alphaMode"] = "BLEND".into();
    } else if let Some(cutoff) = material.cutout {
        described["alphaMode"] = "MASK".into();
        described["alphaCutoff"] = cutoff.max(0.0).into();
    }
    if let Some(index) = texture {
        described["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": index });
        if material.blend == Blend::Additive || material.lighting.emission > 0.0 {
            described["emissiveTexture"] = json!({ "index": index });
            described["emissiveFactor"] = json!([1, 1, 1]);
        }
    }
    described
}
