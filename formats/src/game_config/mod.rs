//! TrenchBroom's `GameConfig.cfg`, versions 3 to 9.

mod tree;

use std::ops::RangeInclusive;

use self::tree::Node;
use crate::map::Dialect;
use crate::text::Diagnostic;

pub const FILE_NAME: &str = "GameConfig.cfg";
pub const VERSIONS: RangeInclusive<u8> = 3..=9;

#[derive(Clone, Debug, PartialEq)]
pub struct GameConfig {
    /// As a map's `// Game:` line has it.
    pub name: String,
    /// Each as a `// Format:` line names it, with its dialect. There is at least one.
    pub formats: Vec<(String, Dialect)>,
    /// From the game's path to its data.
    pub search_path: String,
    /// Without dots.
    pub archive_extensions: Vec<String>,
    pub materials: MaterialConfig,
    /// From the configuration's folder. The first is the one that a new map uses.
    pub definition_files: Vec<String>,
    /// An expression of an entity's keys.
    pub model_scale: Option<String>,
    /// Whether a new entity gets the default of each of its keys.
    pub sets_default_keys: bool,
    pub tags: Vec<Tag>,
    pub texture_scale: Option<f64>,
    /// Names, each with its bit.
    pub surface_flags: Vec<(String, u32)>,
    pub content_flags: Vec<(String, u32)>,
    /// How far `softMapBounds` reaches from 0.
    pub world_half_size: Option<f64>,
    pub has_compilation_tools: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MaterialConfig {
    /// From the game's data to its images.
    pub root: String,
    /// Of image files, in lower case and without dots.
    pub extensions: Vec<String>,
    pub reads_wads: bool,
    pub has_shaders: bool,
    pub palette: Option<String>,
    /// Patterns of the images that are not materials of their own.
    pub excludes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    pub name: String,
    pub is_transparent: bool,
    pub matches: TagMatch,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TagMatch {
    /// With the material that such brushes are given.
    Class {
        pattern: String,
        material: Option<String>,
    },
    Material(String),
    SurfaceParameters(Vec<String>),
    ContentFlags(u32),
    SurfaceFlags(u32),
}

impl GameConfig {
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let root = Node::parse(text)?;
        check_version(root.require("version")?)?;
        let file_system = root.require("filesystem")?;
        let entities = root.require("entities")?;
        // Before version 9, every "material" is a "texture".
        let materials = match root.get("textures")? {
            Some(textures) => root.get("materials")?.unwrap_or(textures),
            None => root.require("materials")?,
        };
        let faces = root.get("faceattribs")?;
        let flags = |key| faces.map_or(Ok(Vec::new()), |faces| read_flags(faces.items_of(key)?));
        let archives = file_system.get("packageformat")?;
        let mut config = Self {
            name: read_name(root.require("name")?)?,
            formats: read_formats(root.require("fileformats")?)?,
            search_path: tidy_path(file_system.require("searchpath")?.text()?),
            archive_extensions: archives.map_or(Ok(Vec::new()), read_extensions)?,
            materials: read_materials(materials)?,
            definition_files: entities.texts_of("definitions")?,
            model_scale: entities.get("scale")?.map(|scale| scale.source().to_owned()),
            sets_default_keys: entities.is_on("setDefaultProperties")?,
            tags: Vec::new(),
            texture_scale: faces.map_or(Ok(None), read_texture_scale)?,
            surface_flags: flags("surfaceflags")?,
            content_flags: flags("contentflags")?,
            world_half_size: root.get("softMapBounds")?.map(read_half_size).transpose()?,
            has_compilation_tools: !root.items_of("compilationTools")?.is_empty(),
        };
        if let Some(tags) = root.get("tags")? {
            for tag in tags.items_of("brush")?.iter().chain(tags.items_of("brushface")?) {
                config.tags.push(config.read_tag(tag)?);
            }
        }
        Ok(config)
    }

    fn read_tag(&self, tag: &Node) -> Result<Tag, Diagnostic> {
        let pattern = || tag.require("pattern")?.text().map(str::to_owned);
        // TrenchBroom takes a name that it does not know for no bit, and its own files have some.
        let mask = |flags: &[(String, u32)]| {
            let names = tag.texts_of("flags")?;
            let named = flags.iter().filter(|(name, _)| names.contains(name));
            Ok::<_, Diagnostic>(named.fold(0, |mask, (_, bit)| mask | bit))
        };
        let kind = tag.require("match")?;
        let matches = match kind.text()? {
            "classname" => {
                let material = tag.text_of("material")?.or(tag.text_of("texture")?);
                TagMatch::Class { pattern: pattern()?, material: material.map(str::to_owned) }
            }
            "material" | "texture" => TagMatch::Material(pattern()?),
            "surfaceparm" => TagMatch::SurfaceParameters(tag.texts_of("pattern")?),
            "contentflag" => TagMatch::ContentFlags(mask(&self.content_flags)?),
            "surfaceflag" => TagMatch::SurfaceFlags(mask(&self.surface_flags)?),
            other => {
                return Err(kind.fault(format!(
                    "a tag matches by classname, material, surfaceparm, contentflag or \
                     surfaceflag, and not by {other:?}"
                )));
            }
        };
        Ok(Tag {
            name: tag.require("name")?.text()?.to_owned(),
            is_transparent: tag.texts_of("attribs")?.iter().any(|it| it == "transparent"),
            matches,
        })
    }
}

fn check_version(version: &Node) -> Result<(), Diagnostic> {
    let number = version.number()?;
    if VERSIONS.into_iter().any(|known| f64::from(known) == number) {
        return Ok(());
    }
    let (oldest, newest) = VERSIONS.into_inner();
    Err(version.fault(format!("Jamb reads versions {oldest} to {newest}, and this is {number}")))
}

fn read_name(node: &Node) -> Result<String, Diagnostic> {
    let name = node.text()?;
    if name.trim().is_empty() || name.contains(char::is_control) {
        return Err(node.fault("a game's name is one line of text, which a map's header repeats"));
    }
    Ok(name.to_owned())
}

fn read_formats(list: &Node) -> Result<Vec<(String, Dialect)>, Diagnostic> {
    let mut formats = Vec::new();
    for entry in list.items()? {
        let name = entry.require("format")?.text()?;
        formats.extend(Dialect::of_header_format(name).map(|dialect| (name.to_owned(), dialect)));
    }
    if formats.is_empty() {
        return Err(list.fault("no map format here is known, as \"Valve\" and \"Standard\" are"));
    }
    Ok(formats)
}

fn read_extensions(node: &Node) -> Result<Vec<String>, Diagnostic> {
    let all = [node.texts_of("extension")?, node.texts_of("extensions")?].concat();
    Ok(all.iter().map(|it| it.trim_start_matches('.').to_ascii_lowercase()).collect())
}

fn read_materials(node: &Node) -> Result<MaterialConfig, Diagnostic> {
    // Before version 7 the root is under `package`, and before 8 the extensions under `format`.
    let root = match (node.text_of("root")?, node.get("package")?) {
        (None, Some(package)) => package.text_of("root")?.unwrap_or("textures"),
        _ => node.require("root")?.text()?,
    };
    let mut extensions = match (node.get("extensions")?, node.get("format")?) {
        (None, Some(format)) => read_extensions(format)?,
        _ => read_extensions(node)?,
    };
    // These two stand for the textures in Quake's and Half-Life's WADs.
    let reads_wads = extensions.extract_if(.., |it| it == "d" || it == "c").count() > 0;
    extensions.retain(|it| !it.is_empty());
    Ok(MaterialConfig {
        root: tidy_path(root),
        extensions,
        reads_wads,
        has_shaders: node.text_of("shaderSearchPath")?.is_some_and(|path| !path.is_empty()),
        palette: node.text_of("palette")?.filter(|path| !path.is_empty()).map(tidy_path),
        excludes: node.texts_of("excludes")?,
    })
}

/// With forward slashes, and empty for the folder that it starts from.
fn tidy_path(path: &str) -> String {
    let parts = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    Vec::from_iter(parts).join("/")
}

fn read_flags(entries: &[Node]) -> Result<Vec<(String, u32)>, Diagnostic> {
    let mut flags = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        if entry.is_on("unused")? {
            continue;
        }
        let bit = u32::try_from(index).ok().and_then(|index| 1_u32.checked_shl(index));
        let bit = bit.ok_or_else(|| entry.fault("a face has only 32 such flags"))?;
        flags.push((entry.require("name")?.text()?.to_owned(), bit));
    }
    Ok(flags)
}

fn read_texture_scale(faces: &Node) -> Result<Option<f64>, Diagnostic> {
    let Some(defaults) = faces.get("defaults")? else { return Ok(None) };
    let Some(across) = defaults.items_of("scale")?.first() else { return Ok(None) };
    match across.number()? {
        0.0 => Err(across.fault("a texture's scale cannot be 0")),
        scale => Ok(Some(scale.abs())),
    }
}

fn read_half_size(bounds: &Node) -> Result<f64, Diagnostic> {
    let reach = |word: &str| word.parse().ok().map(f64::abs).filter(|it| it.is_finite());
    match bounds.text()?.split_whitespace().map(reach).collect::<Option<Vec<_>>>() {
        Some(reaches) if reaches.len() == 6 => Ok(reaches.into_iter().fold(1.0, f64::max)),
        _ => Err(bounds.fault("expected six numbers for `softMapBounds`: two opposite corners")),
    }
}
