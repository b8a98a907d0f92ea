//! Loads a game's models once each, and ties their surfaces to materials.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use jamb_formats::model::{Model, Surface, Vertex};
use jamb_formats::text::decode;

use crate::files::{AssetError, Files, file_name, split_extension};
use crate::materials::{Materials, key_of};

type Loaded = Result<Arc<Model>, AssetError>;

#[derive(Debug)]
pub struct Models {
    files: Arc<Files>,
    materials: Arc<Materials>,
    /// Each has a cell of its own, so that loading one model does not hold up the rest.
    by_path: Mutex<HashMap<String, Arc<OnceLock<Loaded>>>>,
}

impl Models {
    pub fn new(files: Arc<Files>, materials: Arc<Materials>) -> Self {
        Self { files, materials, by_path: Mutex::default() }
    }

    /// The model at a game path, as a `model` key writes it. Slow the first time.
    /// Each surface's `material` is a name for [`Materials::get`].
    pub fn get(&self, path: &str) -> Loaded {
        let path = path.replace('\\', "/");
        let mut by_path = self.by_path.lock().unwrap_or_else(PoisonError::into_inner);
        let cell = by_path.entry(path.to_lowercase()).or_default().clone();
        drop(by_path);
        cell.get_or_init(|| self.load(&path)).clone()
    }

    /// The game paths of all models that can be loaded, sorted.
    pub fn paths(&self) -> Vec<String> {
        let is_model = |path: &&str| {
            matches!(split_extension(path).1.to_lowercase().as_str(), "md3" | "ase" | "obj")
        };
        self.files.under("").map(|file| file.path()).filter(is_model).map(str::to_owned).collect()
    }

    fn load(&self, path: &str) -> Loaded {
        let file = self.files.find(path).ok_or_else(|| AssetError::NotFound(path.to_owned()))?;
        let (stem, extension) = split_extension(path);
        let folder = &path[..path.len() - file_name(path).len()];
        let read_beside = |name: &str| self.files.read(&format!("{folder}{name}")).ok();
        let model = Model::parse(file.read()?, extension, read_beside);
        let mut model = model.map_err(|cause| AssetError::unusable(file, cause))?;
        let skin = decode(&self.files.read(&format!("{stem}_default.skin")).unwrap_or_default());
        for surface in &mut model.surfaces {
            let from_skin = skin.lines().filter_map(|line| line.split_once(','));
            let from_skin =
                from_skin.filter(|(name, _)| name.trim().eq_ignore_ascii_case(&surface.name));
            let written = key_of(&surface.material);
            // The engine drops any extension, such as the `.psd` that an exporter left.
            let bare = split_extension(&written).0;
            let beside = [&written, bare].map(|path| format!("{folder}{}", file_name(path)));
            let mut candidates = [written.clone(), bare.to_owned()]
                .into_iter()
                .chain(beside)
                .chain(from_skin.map(|(_, material)| key_of(material.trim())))
                .chain(written.is_empty().then(|| stem.to_owned()));
            let found = candidates.find(|path| self.materials.exists(path));
            surface.material = self.materials.name_in_map(&found.unwrap_or(written)).to_owned();
        }
        Ok(Arc::new(model))
    }
}
