//! What a light's material makes of it, with stand-ins for the data that is missing.

use std::sync::Arc;

use jamb_assets::Game;
use jamb_assets::materials::light::{LightKind, LightMaterial, LightStage};
use jamb_render::{LightImage, Textures};

use crate::materials::MaterialCache;

const DEFAULT_TEXTURE: &str = "lights/squarelight1";
const DEFAULT_POINT: &str = "lights/defaultPointLight";
const DEFAULT_PROJECTOR: &str = "lights/defaultProjectedLight";

pub(super) struct Appearance {
    pub material: Arc<LightMaterial>,
    pub casts_shadows: bool,
    pub falloff: LightImage,
    /// One for each of the material's stages.
    pub images: Vec<LightImage>,
}

impl Appearance {
    pub fn new(
        game: &Game,
        texture: Option<&str>,
        is_projector: bool,
        cache: &mut MaterialCache,
        textures: &mut Textures,
    ) -> Self {
        let texture = texture.unwrap_or(DEFAULT_TEXTURE);
        let usual =
            game.materials.light(if is_projector { DEFAULT_PROJECTOR } else { DEFAULT_POINT });
        let usual_falloff = usual.as_ref().and_then(|(material, _)| material.falloff.clone());
        let (material, casts_shadows) =
            game.materials.light(texture).or(usual).unwrap_or_else(|| (stand_in(texture), None));
        let mut image = |name: Option<&String>, stand_in| {
            let Some(name) = name else { return stand_in };
            match name.to_ascii_lowercase().as_str() {
                "_white" | "_nofalloff" => LightImage::White,
                "_quadratic" => LightImage::Quadratic,
                _ => cache.image(game, textures, name).map_or(stand_in, LightImage::Picture),
            }
        };
        let [across, along] = match material.kind {
            LightKind::Ambient => [LightImage::White; 2],
            _ if is_projector => [LightImage::Soft, LightImage::Fading],
            _ => [LightImage::Soft; 2],
        };
        Self {
            casts_shadows: casts_shadows.unwrap_or(material.kind == LightKind::Direct),
            falloff: image(material.falloff.as_ref().or(usual_falloff.as_ref()), along),
            images: material.stages.iter().map(|it| image(it.image.as_ref(), across)).collect(),
            material,
        }
    }
}

/// Without the game's data, only its name tells what kind of light a material is.
fn stand_in(name: &str) -> Arc<LightMaterial> {
    let name = name.to_ascii_lowercase();
    let kind = if name.contains("ambient") {
        LightKind::Ambient
    } else if name.contains("fog") {
        LightKind::Painted
    } else {
        LightKind::Direct
    };
    LightMaterial { kind, falloff: None, stages: vec![LightStage::coloured()] }.into()
}
