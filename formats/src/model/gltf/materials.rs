//! A glTF material's base colour, as a texture.

use std::collections::HashMap;
use std::sync::Arc;

use gltf::material::AlphaMode;
use gltf::{Document, Material};

use super::data::{Data, read_uri};
use crate::image::ImageKind;
use crate::material::{Blend, Sides};
use crate::model::builder::{ModelBuilder, material_name};
use crate::model::error::{MAX_FILE_BYTES, ModelError, item};
use crate::model::mesh::Neighbours;
use crate::model::texture::{Pixels, Texture};

/// Factors are linear, and pixels are sRGB.
const GAMMA: f32 = 2.2;

pub(super) struct Materials<'a> {
    document: &'a Document,
    data: &'a Data,
    neighbours: Neighbours<'a>,
    /// By the material's index; `None` is the default material.
    surfaces: HashMap<Option<usize>, usize>,
    images: HashMap<usize, Arc<[u8]>>,
    image_bytes: u64,
}

impl<'a> Materials<'a> {
    pub fn new(document: &'a Document, data: &'a Data, neighbours: Neighbours<'a>) -> Self {
        let (surfaces, images) = Default::default();
        Self { document, data, neighbours, surfaces, images, image_bytes: 0 }
    }

    pub fn surface(
        &mut self,
        builder: &mut ModelBuilder,
        material: &Material<'_>,
    ) -> Result<usize, ModelError> {
        if let Some(&surface) = self.surfaces.get(&material.index()) {
            return Ok(surface);
        }
        let name = material.name().unwrap_or_default();
        let surface = match self.texture(material) {
            Ok(texture) => builder.textured(name.to_owned(), texture)?,
            // The game may have the image elsewhere, or in another format.
            Err(ModelError::MissingFile(path)) => {
                builder.surface(String::new(), material_name(name, Some(&path)))?
            }
            Err(error) => return Err(error),
        };
        self.surfaces.insert(material.index(), surface);
        Ok(surface)
    }

    fn texture(&mut self, material: &Material<'_>) -> Result<Texture, ModelError> {
        let base = material.pbr_metallic_roughness();
        let pixels = match base.base_color_texture() {
            // The decoder goes by the content, which may also be a JPEG.
            Some(info) => {
                Pixels::Encoded(ImageKind::Png, self.image(info.texture().source().index())?)
            }
            None => Pixels::White,
        };
        let number = material.index().unwrap_or(self.document.materials().len());
        let mut texture = Texture::opaque(number, pixels);
        let [red, green, blue, alpha] = base.base_color_factor().map(|part| part.clamp(0.0, 1.0));
        let [red, green, blue] = [red, green, blue].map(|part| part.powf(1.0 / GAMMA));
        texture.tint = [red, green, blue, alpha];
        match material.alpha_mode() {
            AlphaMode::Opaque => texture.tint[3] = 1.0,
            AlphaMode::Mask => texture.cutout = Some(material.alpha_cutoff().unwrap_or(0.5)),
            AlphaMode::Blend => texture.blend = Blend::Alpha,
        }
        if material.double_sided() {
            texture.sides = Sides::Both;
        }
        Ok(texture)
    }

    fn image(&mut self, index: usize) -> Result<Arc<[u8]>, ModelError> {
        if let Some(bytes) = self.images.get(&index) {
            return Ok(bytes.clone());
        }
        // `gltf::Image::source` panics on an image with no MIME type or no source.
        let image = item(&self.document.as_json().images, index)?;
        let view = image.buffer_view.and_then(|view| self.document.views().nth(view.value()));
        let bytes: Arc<[u8]> = match (view, &image.uri) {
            (Some(view), _) => self.data.view(&view)?.into(),
            (None, Some(uri)) => read_uri(uri, self.neighbours)?.into(),
            (None, None) => return Err(ModelError::Damaged("an image has no source")),
        };
        self.image_bytes += bytes.len() as u64;
        if self.image_bytes > MAX_FILE_BYTES {
            return Err(ModelError::FileTooLarge);
        }
        self.images.insert(index, bytes.clone());
        Ok(bytes)
    }
}
