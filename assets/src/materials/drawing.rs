//! What the game's own way of drawing needs: shader programs, light materials and their images.

use std::sync::Arc;

use jamb_formats::material::expression::Tables;
use jamb_formats::material::light::LightMaterial;
use jamb_formats::material::program::{
    AlphaGen, ColourGen, CoordinateGen, Factor, Pass, Program, Source,
};

use super::{Material, Materials, key_of};

impl Materials {
    /// `None` if the material's picture under its light is all that the game draws, or if the data
    /// lacks one of the images.
    pub fn program(&self, material: &Material) -> Option<Arc<Program>> {
        let program = material.program.as_ref()?;
        let has_images = |pass: &Pass| match &pass.source {
            Source::Images { paths, .. } => paths.iter().all(|it| self.find_image(it).is_some()),
            Source::White | Source::Lightmap => true,
        };
        let is_hidden = material.is_tool() && !material.is_sky();
        if is_hidden || self.is_plain(material, program) || !program.passes.iter().all(has_images) {
            return None;
        }
        Some(if material.is_unlisted {
            program.unknown_to_compiler().into()
        } else {
            program.clone()
        })
    }

    fn is_plain(&self, material: &Material, program: &Program) -> bool {
        let is_still = |pass: &Pass| {
            let has_own_coordinates = pass.coordinates == CoordinateGen::Texture
                || (pass.source == Source::Lightmap && pass.coordinates == CoordinateGen::Lightmap);
            has_own_coordinates
                && pass.modifiers.is_empty()
                && !pass.is_clamped
                && pass.alpha_func.is_none()
                && pass.alpha == AlphaGen::Identity
                && pass.colour == ColourGen::Identity
        };
        let is_picture = |pass: &Pass| match &pass.source {
            Source::Images { paths, .. } if paths.len() == 1 => {
                self.find_image(&paths[0]).is_some_and(|it| it.is_same(&material.picture))
            }
            _ => false,
        };
        let is_lightmap = |pass: &Pass| pass.source == Source::Lightmap;
        let has_plain_passes = match &program.passes[..] {
            [only] => is_picture(only),
            [first, second] => {
                let multiplies = matches!(
                    second.blend,
                    Some([Factor::Destination, Factor::Zero] | [Factor::Zero, Factor::Source])
                );
                let is_pair = (is_lightmap(first) && is_picture(second))
                    || (is_picture(first) && is_lightmap(second));
                multiplies && is_pair && material.lighting.has_lightmap
            }
            _ => false,
        };
        let is_opaque = program.sort == Program::OPAQUE_SORT
            && material.opacity == 1.0
            && material.cutout.is_none();
        has_plain_passes
            && is_opaque
            && program.passes.iter().all(is_still)
            && program.deforms.is_empty()
            && !material.is_sky()
    }

    /// From its header alone.
    pub fn image_size(&self, path: &str) -> Option<[u32; 2]> {
        self.find_image(path)?.size(&self.files)
    }

    /// The material of that full name as a light's `texture`, and whether it lets the light cast shadows.
    pub fn light(&self, name: &str) -> Option<(Arc<LightMaterial>, Option<bool>)> {
        let declaration = self.declarations.get(&key_of(name))?.get();
        Some((declaration.light.clone()?, declaration.casts_shadows))
    }

    /// Those that the materials' expressions look things up in.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }
}
