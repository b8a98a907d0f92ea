//! From the name on a face to what it means and what it looks like.
//!
//! Game data comes first and the built-in assets serve beneath it. Pixels are decoded only when
//! asked for and are not kept, since whoever shows them keeps them.

mod drawing;
mod images;
mod material;
mod name;
mod own_wad;
mod picture;
mod resolve;
pub mod scripts;
pub mod wads;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};

pub use jamb_formats::image::Image;
use jamb_formats::image::{ImageKind, Palette};
use jamb_formats::material::expression::Tables;
pub use jamb_formats::material::{Blend, Sides, SurfaceFlags, expression, light, program};
use jamb_formats::model::Texture;

pub use self::images::NO_MATERIAL;
pub(crate) use self::images::tool_name;
use self::material::AlphaUse;
pub use self::material::{Material, SKY_FACES};
pub(crate) use self::name::key_of;
use self::picture::Picture;
use self::scripts::Declarations;
use self::wads::{Wad, WadList, Wads};
pub use crate::art::placeholder;
use crate::art::{self, Tool};
use crate::files::{AssetError, Files, split_extension};
use crate::glob::matches_material;
use crate::layout::{AssetLayout, MaterialStyle};

/// What the compilers assume of an image that they cannot find.
pub const MISSING_SIZE: [u32; 2] = [64, 64];
/// In the order that q3map2 tries them.
const IMAGE_EXTENSIONS: [&str; 9] =
    ["tga", "png", "jpg", "jpeg", "dds", "ktx", "crn", "webp", "wal"];

#[derive(Debug)]
pub struct Materials {
    files: Arc<Files>,
    layout: AssetLayout,
    declarations: Declarations,
    tables: Tables,
    palette: Option<Palette>,
    wads: Option<Wads>,
    /// The profile's own names for tools, by [`key_of`].
    named_tools: Vec<(String, &'static Tool)>,
    warnings: Vec<String>,
    state: RwLock<State>,
    /// The textures inside the models that have been loaded.
    of_models: RwLock<HashMap<String, Arc<Material>>>,
}

/// What depends on the map's WADs.
#[derive(Debug, Default)]
struct State {
    map_wads: WadList,
    by_name: HashMap<String, Arc<Material>>,
}

impl Materials {
    /// Reads the scripts, and no image. `tool_names` pairs the game's name for a tool with the
    /// built-in one, such as `("sys/pivot", "origin")`.
    pub fn new(files: Arc<Files>, layout: &AssetLayout, tool_names: &[(&str, &str)]) -> Self {
        let mut warnings = Vec::new();
        let palette_file = layout.palette.as_deref().and_then(|path| files.read(path).ok());
        let named_tool = |&(name, tool): &(&str, &str)| {
            Some((key_of(name), Tool::named(tool).filter(|_| !name.is_empty())?))
        };
        let (declarations, tables) = scripts::load(&files, layout.style, &mut warnings);
        Self {
            layout: layout.clone(),
            declarations,
            tables,
            palette: palette_file.and_then(|bytes| Palette::from_file(&bytes)),
            wads: Wads::of_game(&files, layout, &mut warnings),
            named_tools: tool_names.iter().filter_map(named_tool).collect(),
            warnings,
            state: RwLock::default(),
            of_models: RwLock::default(),
            files,
        }
    }

    /// What was wrong in the game's scripts and WADs, each with its file.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// `None` for a game whose textures are not in WADs.
    pub fn wads(&self) -> Option<&Wads> {
        self.wads.as_ref()
    }

    /// Takes the value of a map's `wad` key in place of the last one, and returns what could not
    /// be found or read. Materials and pictures fetched before this are stale.
    pub fn set_wads(&self, wad_key: &str, map_path: Option<&Path>) -> Vec<String> {
        let Some(wads) = &self.wads else { return Vec::new() };
        wads.set_map_path(map_path);
        let map_wads = wads.list(wad_key);
        let errors = map_wads.entries.iter().filter_map(|entry| entry.wad.as_ref().err());
        let warnings = errors.map(AssetError::to_string).collect();
        let mut state = self.state.write().unwrap_or_else(PoisonError::into_inner);
        *state = State { map_wads, by_name: HashMap::new() };
        warnings
    }

    /// The WAD from which a texture is shown.
    pub fn wad_of(&self, name: &str) -> Option<Arc<Wad>> {
        let state = self.state.read().unwrap_or_else(PoisonError::into_inner);
        self.wads.as_ref()?.source_of(&state.map_wads, name).cloned()
    }

    /// The WADs that [`Self::set_wads`] found on disk.
    pub fn map_wad_files(&self) -> Vec<PathBuf> {
        let state = self.state.read().unwrap_or_else(PoisonError::into_inner);
        state.map_wads.wads().filter_map(|wad| wad.disk_path()).map(Path::to_owned).collect()
    }

    /// The material of a face or of a model's surface. An unknown name gives a missing one.
    pub fn get(&self, name: &str) -> Arc<Material> {
        let state = self.state.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(material) = state.by_name.get(name) {
            return material.clone();
        }
        drop(state);
        if let Some(material) =
            self.of_models.read().unwrap_or_else(PoisonError::into_inner).get(name)
        {
            return material.clone();
        }
        let mut state = self.state.write().unwrap_or_else(PoisonError::into_inner);
        let State { map_wads, by_name } = &mut *state;
        by_name
            .entry(name.to_owned())
            .or_insert_with(|| self.resolve(name, map_wads).into())
            .clone()
    }

    /// Makes a texture of the model file at `location` a material, and returns its name.
    pub(crate) fn add_model_texture(&self, location: &str, texture: Arc<Texture>) -> String {
        let name = format!("{location}#{}", texture.number);
        let mut of_models = self.of_models.write().unwrap_or_else(PoisonError::into_inner);
        let material = || Material::of_model(&name, location.to_owned(), texture).into();
        of_models.entry(name.clone()).or_insert_with(material);
        name
    }

    /// The size in pixels that the compiler scales the material by, from image headers alone.
    /// It is not always the size of the picture.
    pub fn size(&self, name: &str) -> [u32; 2] {
        let material = self.get(name);
        let from_headers =
            || material.size_sources.iter().find_map(|image| image.size(&self.files));
        *material.size.get_or_init(|| from_headers().unwrap_or(MISSING_SIZE))
    }

    /// Decodes or paints the picture, which is slow. Its alpha is 255 unless the material uses
    /// alpha. A missing material gives the [`placeholder`]; only a damaged image is an error.
    pub fn picture(&self, name: &str) -> Result<Image, AssetError> {
        let material = self.get(name);
        let mut image = material.picture.decode(&self.files, self.palette.as_ref())?;
        let pixels = image.pixels_mut().iter_mut();
        match material.alpha {
            AlphaUse::Keep => {}
            AlphaUse::Ignore => pixels.for_each(|pixel| pixel[3] = 255),
            AlphaUse::Invert => pixels.for_each(|pixel| pixel[3] = 255 - pixel[3]),
        }
        Ok(image)
    }

    /// Decodes an image by its game path, such as one of [`Material::sky_box`].
    pub fn image(&self, path: &str) -> Result<Image, AssetError> {
        let picture = self.find_image(path).ok_or_else(|| AssetError::NotFound(path.to_owned()))?;
        picture.decode(&self.files, self.palette.as_ref())
    }

    /// Every name that a face can take, as a map writes it, sorted and without repeats.
    pub fn names(&self) -> Vec<String> {
        const FOLDER: &str = "textures/";
        let style = self.layout.style;
        if style == MaterialStyle::Image {
            return self.listed(images::names(&self.files, &self.layout));
        }
        let declared = self.declarations.iter().filter(|(key, _)| key.starts_with(FOLDER));
        let mut paths: Vec<_> = declared.map(|(_, declared)| declared.name().to_owned()).collect();
        // Doom 3's images are the parts of its materials, and Quake's compilers read only WADs.
        if matches!(style, MaterialStyle::Quake3Shader | MaterialStyle::Quake2Wal) {
            let stems = self.files.under(FOLDER).map(|file| split_extension(file.path()));
            let images =
                stems.filter(|(_, extension)| ImageKind::from_extension(extension).is_some());
            paths.extend(images.map(|(stem, _)| stem.to_owned()));
        }
        paths.extend(art::TEXTURES.iter().map(art::Texture::path));
        if style == MaterialStyle::Quake3Shader {
            paths.extend(art::TOOLS.iter().map(Tool::path));
        }
        let from_paths = paths.iter().map(|path| match style {
            MaterialStyle::Wad => path.strip_prefix(art::TEXTURE_FOLDER).unwrap_or(path),
            _ => self.name_in_map(path),
        });
        self.listed(from_paths.collect())
    }

    /// `names` with the WADs' textures and the tools, and without what the game excludes.
    fn listed(&self, mut names: Vec<&str>) -> Vec<String> {
        let excludes = &self.layout.excludes;
        names.retain(|name| !excludes.iter().any(|pattern| matches_material(pattern, name)));
        let state = self.state.read().unwrap_or_else(PoisonError::into_inner);
        let game_wads = self.wads.iter().flat_map(Wads::in_game);
        let in_wads = state.map_wads.wads().chain(game_wads).flat_map(|wad| wad.textures());
        let tools = self.named_tools.iter().map(|(name, _)| name.as_str());
        let mut by_key = BTreeMap::new();
        for name in in_wads.chain(names).chain(tools) {
            by_key.entry(key_of(name)).or_insert_with(|| name.to_owned());
        }
        by_key.into_values().collect()
    }

    /// A shader's or an image's game path as a face would name it.
    pub fn name_in_map<'a>(&self, path: &'a str) -> &'a str {
        let prefix = &self.layout.texture_prefix;
        let parts = path.split_at_checked(prefix.len());
        parts.filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map_or(path, |(_, rest)| rest)
    }

    /// Whether the game's data or the built-in textures have something at that game path.
    pub(crate) fn exists(&self, path: &str) -> bool {
        self.declarations.contains_key(&key_of(path)) || self.find_image(path).is_some()
    }

    /// The extension that is written counts for nothing, as in q3map2.
    fn find_image(&self, path: &str) -> Option<Picture> {
        let stem = key_of(path);
        let file = |path: String| {
            let kind = ImageKind::from_extension(split_extension(&path).1)?;
            self.files.find(&path).map(|_| Picture::File { path, kind })
        };
        if self.layout.style == MaterialStyle::Image {
            let own = self.layout.image_extensions.iter().map(String::as_str);
            let mut extensions = own.chain(IMAGE_EXTENSIONS);
            let readable = extensions.find_map(|extension| file(format!("{stem}.{extension}")));
            return readable.or_else(|| images::unreadable(&self.files, &self.layout, &stem));
        }
        let own_kind = (self.layout.style == MaterialStyle::Quake2Wal).then_some("wal");
        let mut extensions = own_kind.into_iter().chain(IMAGE_EXTENSIONS);
        extensions
            .find_map(|extension| file(format!("{stem}.{extension}")))
            // Doom 3 keeps compressed copies in a tree of their own, often with no original.
            .or_else(|| file(format!("dds/{stem}.dds")))
            .or_else(|| art::Texture::at_path(&stem).map(Picture::BuiltIn))
    }
}
