//! A `GameConfig.cfg` said in a profile's own keys, so that it is loaded and extended as any other.

use std::path::{Path, PathBuf};

use jamb_formats::defs::ScaleRule;
use jamb_formats::game_config::{GameConfig, Tag, TagMatch};
use jamb_formats::map::Dialect;
use toml::{Table, Value};

use crate::layout::is_plain_name;

/// The built-in profile of a game with no compiler.
pub const GENERIC: &str = "generic";
/// A configuration whose data is in one of these folders is of a game that Jamb knows.
const KNOWN_GAMES: [(&str, &str); 4] =
    [("id1", "quake"), ("valve", "halflife"), ("baseq2", "quake2"), ("baseq3", "quake3")];
/// A smaller scale is for models that are made in map units, and says nothing of metres.
const LEAST_UNITS_PER_METRE: f64 = 4.0;

/// What a profile keeps of the `GameConfig.cfg` that it is, or extends.
#[derive(Clone, Debug, PartialEq)]
pub struct ConfigSource {
    /// Its whole path.
    pub file: PathBuf,
    pub name: String,
    /// Each as a `// Format:` line names it, with its dialect.
    pub formats: Vec<(String, Dialect)>,
    /// Whole paths. The first wins.
    pub definition_files: Vec<PathBuf>,
    pub sets_default_keys: bool,
}

impl ConfigSource {
    pub(super) fn new(config: &GameConfig, file: &Path) -> Self {
        let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
        let beside = |name: &String| file.with_file_name("").join(name.replace('\\', "/"));
        Self {
            name: config.name.clone(),
            formats: config.formats.clone(),
            definition_files: config.definition_files.iter().map(beside).collect(),
            sets_default_keys: config.sets_default_keys,
            file,
        }
    }
}

/// The text of the profile that `config` amounts to.
pub(super) fn to_profile_text(config: &GameConfig) -> String {
    let known = KNOWN_GAMES.iter().find(|(data, _)| data.eq_ignore_ascii_case(&config.search_path));
    let mut profile = Table::new();
    set(&mut profile, &["extends"], known.map_or(GENERIC, |&(_, game)| game));
    set(&mut profile, &["name"], config.name.as_str());
    set(&mut profile, &["header_names"], vec![config.name.as_str()]);
    set(&mut profile, &["dialect"], config.formats[0].1.name());
    set(&mut profile, &["assets", "search_path"], config.search_path.as_str());
    set(&mut profile, &["assets", "excludes"], config.materials.excludes.clone());
    if let Some(scale) = config.texture_scale {
        set(&mut profile, &["default_texture_scale"], scale);
    }
    for tag in &config.tags {
        add_filter(&mut profile, tag);
    }
    if known.is_none() {
        set_assets(&mut profile, config);
        set_tools(&mut profile, config);
        set_flags(&mut profile, config);
        if has_compiler(config) {
            set_compiler(&mut profile, config);
        }
    }
    profile.to_string()
}

/// Not every such game lists its tools, but only a Quake engine has a folder of PAK or PK3 files.
fn has_compiler(config: &GameConfig) -> bool {
    let has_paks = config.archive_extensions.iter().any(|it| it == "pak" || it == "pk3");
    config.has_compilation_tools || (has_paks && !config.search_path.is_empty())
}

fn table_at<'a>(profile: &'a mut Table, path: &[&str]) -> &'a mut Table {
    path.iter().fold(profile, |table, &key| {
        let inner = table.entry(key).or_insert_with(|| Table::new().into());
        inner.as_table_mut().expect("no key here holds both a value and a table")
    })
}

fn set(profile: &mut Table, path: &[&str], value: impl Into<Value>) {
    if let Some((&key, tables)) = path.split_last() {
        table_at(profile, tables).insert(key.to_owned(), value.into());
    }
}

fn set_assets(profile: &mut Table, config: &GameConfig) {
    let materials = &config.materials;
    let style = match materials.extensions.first().map(String::as_str) {
        _ if !has_compiler(config) => "image",
        _ if materials.has_shaders => "quake3-shader",
        None if materials.reads_wads => "wad",
        Some("wal") => "quake2-wal",
        _ => "image",
    };
    let assets = table_at(profile, &["assets"]);
    set(assets, &["style"], style);
    let has_prefix = style != "wad" && !materials.root.is_empty();
    let prefix = if has_prefix { format!("{}/", materials.root) } else { String::new() };
    set(assets, &["texture_prefix"], prefix);
    set(assets, &["image_extensions"], materials.extensions.clone());
    set(assets, &["reads_wads"], materials.reads_wads);
    // An importer reads loose files alone, and any zip may lie about in a project.
    if has_compiler(config) || config.archive_extensions != ["zip"] {
        set(assets, &["archives"], config.archive_extensions.clone());
    }
    if let Some(palette) = &materials.palette {
        set(assets, &["palette"], palette.as_str());
    }
    let Some(text) = &config.model_scale else { return };
    let Some(rule) = ScaleRule::parse(text) else { return };
    set(assets, &["model_scale"], text.as_str());
    if let Some([scale, ..]) = rule.scale(&|_| None)
        && scale >= LEAST_UNITS_PER_METRE
    {
        set(profile, &["units_per_metre"], scale);
    }
}

/// A tag that is called as a tool, and names one material, says what the game calls that tool.
fn set_tools(profile: &mut Table, config: &GameConfig) {
    for tag in &config.tags {
        let (tool, material) = match (tag.name.to_ascii_lowercase().as_str(), &tag.matches) {
            ("clip", TagMatch::Material(pattern)) => ("clip", pattern),
            ("origin", TagMatch::Material(pattern)) => ("origin", pattern),
            ("skip" | "caulk", TagMatch::Material(pattern)) => ("caulk", pattern),
            ("trigger", TagMatch::Material(pattern)) => ("trigger", pattern),
            ("trigger", TagMatch::Class { material: Some(material), .. }) => ("trigger", material),
            _ => continue,
        };
        if !material.contains(['*', '?', '%', '\\']) {
            set(profile, &["tool_materials", tool], material.as_str());
        }
    }
}

fn set_flags(profile: &mut Table, config: &GameConfig) {
    for (kind, flags) in [("contents", &config.content_flags), ("surface", &config.surface_flags)] {
        for (name, bit) in flags {
            set(profile, &["face_flags", kind, name], *bit);
        }
    }
}

fn set_compiler(profile: &mut Table, config: &GameConfig) {
    set(profile, &["has_compiler"], true);
    set(profile, &["pivot"], "origin-brush");
    if let Some(half_size) = config.world_half_size {
        set(profile, &["world_half_size"], half_size);
    }
    if is_plain_name(&config.search_path) {
        set(profile, &["assets", "base_folders"], vec![config.search_path.as_str()]);
    }
    let origin = config.content_flags.iter().find(|(name, _)| name.eq_ignore_ascii_case("origin"));
    if let Some(&(_, bit)) = origin
        && config.formats[0].1.is_quake2()
    {
        set(profile, &["origin_contents"], bit);
    }
}

/// Tags whose names come to the same word make one filter.
fn add_filter(profile: &mut Table, tag: &Tag) {
    let words = tag.name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    let word = Vec::from_iter(words).join("-").to_lowercase();
    let filter = table_at(profile, &["filters", if word.is_empty() { "tag" } else { &word }]);
    set(filter, &["title"], tag.name.as_str());
    if tag.is_transparent {
        set(filter, &["see_through"], true);
    }
    let mut list = |key: &str, items: &[String]| {
        let mut all = filter.get(key).and_then(Value::as_array).cloned().unwrap_or_default();
        all.extend(items.iter().cloned().map(Value::from));
        set(filter, &[key], all);
    };
    let (key, bits) = match &tag.matches {
        TagMatch::Class { pattern, .. } => return list("classes", std::slice::from_ref(pattern)),
        TagMatch::Material(pattern) => return list("materials", std::slice::from_ref(pattern)),
        TagMatch::SurfaceParameters(words) => return list("surface_parameters", words),
        TagMatch::ContentFlags(bits) => ("contents", bits),
        TagMatch::SurfaceFlags(bits) => ("surface", bits),
    };
    let earlier = filter.get(key).and_then(Value::as_integer).unwrap_or(0);
    set(filter, &[key], earlier | i64::from(*bits));
}
