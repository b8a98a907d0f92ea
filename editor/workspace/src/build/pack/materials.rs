//! Packs the shaders, images and WADs behind the names of materials.

use std::collections::BTreeMap;

use jamb_assets::files::GameFile;
use jamb_assets::install::built_in_shaders;
use jamb_assets::layout::MaterialStyle;
use jamb_assets::materials::SKY_FACES;
use jamb_assets::materials::scripts::shader_list;
use jamb_assets::materials::wads::WadList;
use jamb_formats::shader::source::{ShaderSource, sources};
use jamb_formats::text::decode;

use super::contents::{Contents, Origin, PackError, split_extension, with_extensions};
use super::sources::Owner;
use crate::save::real_path;

/// In the order that ioquake3 tries them, and then Daemon's.
pub(super) const IMAGE_EXTENSIONS: [&str; 10] =
    ["tga", "jpg", "jpeg", "png", "pcx", "bmp", "webp", "crn", "dds", "ktx"];
const MAX_SCRIPT_BYTES: u64 = 16 << 20;

/// A shader, with its script unless it is built in.
type Declared<'a> = (Owner, Option<GameFile<'a>>, ShaderSource);

/// The engine drops any extension, such as the `.psd` that an exporter left.
fn shader_key(name: &str) -> String {
    split_extension(name).0.to_lowercase().replace('\\', "/")
}

impl<'a> Contents<'a> {
    pub fn add_materials(&mut self, map_name: &str, wads: &WadList) -> Result<(), PackError> {
        let wanted = std::mem::take(&mut self.materials);
        match self.sources.profile.assets.style {
            MaterialStyle::Quake3Shader => self.add_shaders(map_name, &wanted),
            MaterialStyle::Quake2Wal => self.add_wals(&wanted),
            MaterialStyle::Wad => self.add_wads(&wanted, wads),
            MaterialStyle::Doom3Material | MaterialStyle::Image => Ok(()),
        }
    }

    /// Only the shaders in use are copied, into a script of the map's own. A whole script could hide
    /// another map's of the same name, or change shaders that this map does not use.
    fn add_shaders(
        &mut self,
        map_name: &str,
        wanted: &BTreeMap<String, String>,
    ) -> Result<(), PackError> {
        let wanted = BTreeMap::from_iter(wanted.iter().map(|(name, by)| (shader_key(name), by)));
        let declared = self.find_shaders(map_name, |name| wanted.contains_key(&shader_key(name)));
        let mut script = String::new();
        for (key, needed_by) in wanted {
            let copies = declared.get(&key).map_or(&[][..], Vec::as_slice);
            let Some((owner, file, shader)) = copies.first() else {
                // With no shader the name is an image's, and a dot in it is no extension.
                self.need(&IMAGE_EXTENSIONS.map(|end| format!("{key}.{end}")), needed_by)?;
                continue;
            };
            if let (Owner::Game, Some(stock)) = (owner, file) {
                self.report.relies_on.insert(stock.container().into());
                if copies.iter().any(|copy| replaces(copy, shader)) {
                    self.note_replacement(&format!("shader {key}"), stock.container());
                }
            } else {
                script += &format!("\n{}", shader.text);
            }
            self.add_shader_files(shader)?;
        }
        if !script.is_empty() {
            let script = format!("// The shaders that this map uses.\n{script}");
            self.add(&format!("scripts/{map_name}_pack.shader"), script.into(), Origin::Made)?;
        }
        Ok(())
    }

    /// Every declaration of each wanted name: the game's first, and the rest as q3map2 reads them.
    fn find_shaders(
        &self,
        map_name: &str,
        is_wanted: impl Fn(&str) -> bool,
    ) -> BTreeMap<String, Vec<Declared<'a>>> {
        let all = self.sources;
        let listed = shader_list(&all.files, &mut Vec::new());
        let places: BTreeMap<_, _> = (listed.iter().enumerate().rev())
            .map(|(place, name)| (format!("scripts/{}.shader", name.to_lowercase()), place))
            .collect();
        let mut scripts = Vec::from_iter(
            all.built
                .find(&format!("scripts/q3map2_{map_name}.shader"))
                .map(|it| (Owner::Mapper, it)),
        );
        for script in
            all.files.under("scripts/").filter(|it| split_extension(it.path()).1 == "shader")
        {
            let mut copies = all.copies(&[script.path().to_owned()]);
            copies.dedup_by_key(|(owner, _)| *owner);
            scripts.extend(copies);
        }
        scripts.sort_by_cached_key(|&(owner, file)| {
            (owner, places.get(&file.path().to_lowercase()).copied().unwrap_or(usize::MAX))
        });
        let mut declared = BTreeMap::<_, Vec<_>>::new();
        for (owner, file) in scripts {
            // Loading the game has warned of a script that cannot be read.
            let text = decode(&file.read_start(MAX_SCRIPT_BYTES).unwrap_or_default());
            for shader in sources(&text, &is_wanted) {
                declared.entry(shader_key(&shader.name)).or_default().push((
                    owner,
                    Some(file),
                    shader,
                ));
            }
        }
        for shader in sources(built_in_shaders(), &is_wanted) {
            declared.entry(shader_key(&shader.name)).or_default().push((
                Owner::Mapper,
                None,
                shader,
            ));
        }
        declared
    }

    fn add_shader_files(&mut self, shader: &ShaderSource) -> Result<(), PackError> {
        let needed_by = format!("the shader {}", shader.name);
        for image in &shader.images {
            self.need(&with_extensions(image, &IMAGE_EXTENSIONS), &needed_by)?;
        }
        // Many scripts say `full` or `half` there, where the engine then finds no image.
        for start in
            shader.sky_boxes.iter().filter(|start| !matches!(start.as_str(), "full" | "half"))
        {
            self.add_sky_box(&format!("{start}_"), &needed_by)?;
        }
        for video in &shader.videos {
            self.need(std::slice::from_ref(video), &needed_by)?;
        }
        Ok(())
    }

    pub fn add_sky_box(&mut self, start: &str, needed_by: &str) -> Result<(), PackError> {
        for side in SKY_FACES {
            self.need(&IMAGE_EXTENSIONS.map(|end| format!("{start}{side}.{end}")), needed_by)?;
        }
        Ok(())
    }

    /// A true-colour image beside a `.wal` replaces it in today's engines.
    fn add_wals(&mut self, wanted: &BTreeMap<String, String>) -> Result<(), PackError> {
        for (name, needed_by) in wanted {
            let wal = format!("textures/{name}.wal");
            let has_wal = self.offer(std::slice::from_ref(&wal))?;
            if has_wal && !self.has(&wal) {
                continue;
            }
            let has_image = self.offer(&with_extensions(&wal, &IMAGE_EXTENSIONS))?;
            if !has_wal && !has_image {
                self.miss(&wal, needed_by);
            }
        }
        Ok(())
    }

    /// Half-Life looks for each WAD by its file name, at the top of the game's folder.
    fn add_wads(
        &mut self,
        wanted: &BTreeMap<String, String>,
        wads: &WadList,
    ) -> Result<(), PackError> {
        for (texture, needed_by) in wanted {
            let Some(wad) = wads.source_of(texture) else {
                self.miss(texture, needed_by);
                continue;
            };
            let name = wad.file_name();
            if self.offer(&[name.to_owned()])? {
                continue;
            }
            match wad.disk_path().map(real_path) {
                Some(path) if self.sources.is_in_stock_folder(&path) => {
                    self.report.relies_on.insert(path);
                }
                Some(path) => self.add_from_disk(name, &path)?,
                None => self.miss(name, needed_by),
            }
        }
        Ok(())
    }
}

/// Whether the mapper has written a shader of their own under the name of `stock`.
fn replaces((owner, file, shader): &Declared<'_>, stock: &ShaderSource) -> bool {
    *owner == Owner::Mapper
        && file.is_some_and(|file| file.disk_path().is_some())
        && !shader.text.split_whitespace().eq(stock.text.split_whitespace())
}
