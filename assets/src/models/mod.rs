//! Loads a game's models once each, and ties their surfaces to materials.

mod collision;
mod declarations;
mod skins;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::Vec3;
use jamb_formats::file::read_limited;
use jamb_formats::model::{self, EXTENSIONS, MAX_FILE_BYTES, is_studio_companion};
pub use jamb_formats::model::{Format, Model, SpriteFacing, Surface, Variant, Vertex};

pub use self::collision::ClipMesh;
use self::declarations::Declarations;
use self::skins::Skinner;
use crate::files::{AssetError, Files, GameFile, file_name, split_extension};
use crate::materials::{Materials, key_of};

type Loaded = Result<Arc<Model>, AssetError>;
/// The lowest and the highest corner.
type Bounds = [[f32; 3]; 2];

/// One variant of one model.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModelRequest {
    /// In lower case, with forward slashes.
    path: String,
    pub variant: Variant,
    /// A Doom 3 skin, or the part of a Quake III skin file's name that follows the model's.
    pub skin_name: Option<String>,
}

impl ModelRequest {
    /// `path` is a game path or the name of a Doom 3 `model` declaration.
    pub fn new(path: &str) -> Self {
        let path = path.to_lowercase().replace('\\', "/");
        Self { path, variant: Variant::default(), skin_name: None }
    }

    pub fn path(&self) -> &str {
        &self.path
    }
}

#[derive(Debug)]
pub struct Models {
    files: Arc<Files>,
    materials: Arc<Materials>,
    /// Read when the first model is.
    declarations: OnceLock<Declarations>,
    /// By the model's path, as a request has it.
    collisions: Mutex<HashMap<String, Result<Arc<ClipMesh>, AssetError>>>,
    /// Each has a cell of its own, so that loading one model does not hold up the rest.
    loaded: Mutex<HashMap<ModelRequest, Arc<OnceLock<Loaded>>>>,
    bounds: Mutex<HashMap<ModelRequest, Bounds>>,
}

impl Models {
    pub fn new(files: Arc<Files>, materials: Arc<Materials>) -> Self {
        Self {
            files,
            materials,
            declarations: OnceLock::new(),
            collisions: Mutex::default(),
            loaded: Mutex::default(),
            bounds: Mutex::default(),
        }
    }

    /// The first frame and skin of the model that a `model` key names.
    pub fn get(&self, path: &str) -> Loaded {
        self.load(&ModelRequest::new(path))
    }

    /// Slow the first time. Each surface's `material` is a name for [`Materials::get`].
    pub fn load(&self, request: &ModelRequest) -> Loaded {
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let cell = loaded.entry(request.clone()).or_default().clone();
        drop(loaded);
        cell.get_or_init(|| self.read(request).map(Arc::new)).clone()
    }

    /// Measured once. `None` for a model that cannot be loaded, or has no vertices.
    pub fn bounds(&self, request: &ModelRequest) -> Option<Bounds> {
        let model = self.load(request).ok()?;
        let mut known = self.bounds.lock().unwrap_or_else(PoisonError::into_inner);
        let bounds = *known.entry(request.clone()).or_insert_with(|| model.bounds());
        bounds.as_flattened().iter().all(|number| number.is_finite()).then_some(bounds)
    }

    /// The values of a skin key that change how this model looks: the numbers of its own skins,
    /// Quake III's skin files beside it, and Doom 3's skins that swap one of its materials.
    pub fn skins(&self, path: &str) -> Vec<String> {
        // An empty name sets aside the skin that a declaration gives it.
        let bare = ModelRequest { skin_name: Some(String::new()), ..ModelRequest::new(path) };
        let Ok(model) = self.load(&bare) else { return Vec::new() };
        let count = if model.counts.skins > 1 { model.counts.skins } else { 0 };
        let mut skins = Vec::from_iter((0..count).map(|number| number.to_string()));
        skins.extend(skins::file_skins(&self.files, bare.path()));
        let materials = Vec::from_iter(model.surfaces.iter().map(|it| key_of(&it.material)));
        let swaps_one =
            |(from, _): &(String, String)| from == "*" || materials.contains(&key_of(from));
        let declared = self.declarations().skins().filter(|(_, skin)| skin.iter().any(swaps_one));
        skins.extend(declared.map(|(name, _)| name.to_owned()));
        skins
    }

    /// What id Tech 4 collides with for the model at `path`: its `.cm` file, or else its own
    /// triangles. Empty for a model that is animated or cannot be loaded. An error is the `.cm` file's.
    pub fn collision(&self, path: &str) -> Result<Arc<ClipMesh>, AssetError> {
        let request = ModelRequest::new(path);
        let known = || self.collisions.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(mesh) = known().get(request.path()) {
            return mesh.clone();
        }
        let of_model = || match split_extension(request.path()).1 {
            "" | "md5mesh" => None,
            _ => Some(ClipMesh::of_model(&*self.load(&request).ok()?, &self.materials)),
        };
        let stated = ClipMesh::read(&self.files, &self.materials, request.path());
        let mesh = stated.map(|stated| Arc::new(stated.or_else(of_model).unwrap_or_default()));
        known().insert(request.path, mesh.clone());
        mesh
    }

    /// Whether the path has the extension of a model or sprite format that is read.
    pub fn is_readable(path: &str) -> bool {
        EXTENSIONS.iter().any(|known| split_extension(path).1.eq_ignore_ascii_case(known))
    }

    /// The file that the game takes for a model's path. Enemy Territory tries an MDC for an MD3.
    pub fn file(&self, path: &str) -> Option<GameFile<'_>> {
        let (stem, extension) = split_extension(path);
        let packed = extension.eq_ignore_ascii_case("md3").then(|| format!("{stem}.mdc"));
        self.files.find(path).or_else(|| self.files.find(&packed?))
    }

    /// What a `model` key can name, sorted: game paths, then Doom 3's declarations.
    pub fn paths(&self) -> Vec<String> {
        let files = self.files.under("").filter(|&file| is_offered(file)).map(GameFile::path);
        files.chain(self.declarations().model_names()).map(str::to_owned).collect()
    }

    fn declarations(&self) -> &Declarations {
        self.declarations.get_or_init(|| Declarations::read(&self.files))
    }

    fn read(&self, request: &ModelRequest) -> Result<Model, AssetError> {
        let declared = self.declarations().model(request.path());
        let path = declared.mesh.as_deref().unwrap_or(request.path());
        let file = self.file(path).ok_or_else(|| AssetError::NotFound(path.to_owned()))?;
        let read = |file: GameFile<'_>| file.read_start(MAX_FILE_BYTES + 1);
        let neighbours = |name: &str| read(self.files.find(&beside(file.path(), name))?).ok();
        let model = model::parse(read(file)?, file_name(file.path()), request.variant, &neighbours);
        let mut model = model.map_err(|cause| AssetError::unusable(file, cause))?;

        let skin = request.skin_name.as_deref().or(declared.skin.as_deref());
        let skinner = Skinner::new(&self.files, &self.materials, self.declarations(), file, skin);
        let offset = Vec3::from(declared.offset.unwrap_or_default());
        for surface in &mut model.surfaces {
            surface.material = skinner.material_for(surface)?;
            surface.texture = None;
            for vertex in &mut surface.vertices {
                vertex.position = (Vec3::from(vertex.position) + offset).into();
            }
        }
        Ok(model)
    }
}

/// Reads a model from disk, outside any game. Its materials are as the file names them.
pub fn read_file(path: &Path, variant: Variant) -> Result<Model, AssetError> {
    let bytes = read_limited(path, MAX_FILE_BYTES);
    let bytes = bytes.map_err(|cause| AssetError::unusable(path.display(), cause))?;
    let neighbours = |name: &str| {
        let neighbour = path.with_file_name("").join(name);
        // The name comes from the model, and must not lead to a pipe or a device.
        if neighbour.is_file() { read_limited(&neighbour, MAX_FILE_BYTES).ok() } else { None }
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    model::parse(bytes, &name, variant, &neighbours)
        .map_err(|cause| AssetError::unusable(path.display(), cause))
}

/// Leaves out whole levels, and the files that hold a studio model's textures and animations.
fn is_offered(file: GameFile<'_>) -> bool {
    const STUDIO_HEADER_BYTES: u64 = 244;
    let name = file_name(file.path()).to_ascii_lowercase();
    match split_extension(&name) {
        (stem, "bsp") => stem.starts_with("b_"),
        (stem, "mdl") if stem.ends_with(|last: char| last == 't' || last.is_ascii_digit()) => {
            !file.read_start(STUDIO_HEADER_BYTES).is_ok_and(|start| is_studio_companion(&start))
        }
        _ => Models::is_readable(&name),
    }
}

/// The game path that `relative` leads to from the folder of the file at `path`.
fn beside(path: &str, relative: &str) -> String {
    let mut parts = Vec::from_iter(path.split('/'));
    parts.pop();
    for part in relative.split(['/', '\\']) {
        if part != ".." || parts.pop().is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}
