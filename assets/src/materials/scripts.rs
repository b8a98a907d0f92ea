//! Loads a game's shader or material files in the compiler's order; the first of a name wins.

use std::collections::BTreeMap;
use std::sync::Arc;

use jamb_formats::material::{self, Declaration, MaterialFile};
use jamb_formats::shader;
use jamb_formats::text::decode;
use rayon::prelude::*;

use super::key_of;
use crate::files::{AssetError, Files, GameFile, file_name, split_extension};
use crate::layout::MaterialStyle;

pub(crate) const SHADER_LIST: &str = "scripts/shaderlist.txt";
/// A longer script is refused: parsing takes many times a file's size in memory.
const MAX_SCRIPT_BYTES: u64 = 16 << 20;

#[derive(Debug)]
pub(super) struct Script {
    pub location: String,
    pub is_unlisted: bool,
}

/// By [`key_of`] their names.
pub(super) type Declarations = BTreeMap<String, (Declaration, Arc<Script>)>;

/// The names in every copy of the shader list, in lower case and in the order they are loaded.
pub(crate) fn listed_scripts(files: &Files) -> Vec<String> {
    let lists = files.copies(SHADER_LIST).filter_map(|list| read_text(list).ok());
    let names = |list: String| -> Vec<_> {
        shader::parse_list(&list).into_iter().map(str::to_lowercase).collect()
    };
    lists.flat_map(names).collect()
}

pub(crate) fn script_files(files: &Files, style: MaterialStyle) -> Vec<GameFile<'_>> {
    let (folder, extension) = match style {
        MaterialStyle::Quake3Shader => ("scripts/", "shader"),
        MaterialStyle::Doom3Material => ("materials/", "mtr"),
        MaterialStyle::Quake2Wal | MaterialStyle::Wad => return Vec::new(),
    };
    let is_script =
        |file: &GameFile<'_>| split_extension(file.path()).1.eq_ignore_ascii_case(extension);
    files.under(folder).filter(is_script).collect()
}

pub(crate) fn script_name(file: GameFile<'_>) -> &str {
    split_extension(file_name(file.path())).0
}

pub(super) fn load(
    files: &Files,
    style: MaterialStyle,
    warnings: &mut Vec<String>,
) -> Declarations {
    let (parse, listed): (fn(&str) -> MaterialFile, _) = match style {
        MaterialStyle::Quake3Shader => (shader::parse, listed_scripts(files)),
        _ => (material::parse, Vec::new()),
    };
    let place_in_list = |file| {
        let name = script_name(file).to_lowercase();
        listed.iter().position(|listed| *listed == name)
    };
    let mut scripts = script_files(files, style);
    scripts.sort_by_cached_key(|&file| place_in_list(file).unwrap_or(usize::MAX));
    let parsed: Vec<_> =
        scripts.par_iter().map(|&file| read_text(file).map(|text| parse(&text))).collect();
    let mut declarations = Declarations::new();
    for (file, parsed) in scripts.into_iter().zip(parsed) {
        let Ok(parsed) = parsed.map_err(|error| warnings.push(error.to_string())) else { continue };
        warnings.extend(parsed.warnings.iter().map(|warning| format!("{file}:{warning}")));
        let script = Arc::new(Script {
            location: file.to_string(),
            is_unlisted: !listed.is_empty() && place_in_list(file).is_none(),
        });
        for declaration in parsed.declarations {
            declarations.entry(key_of(&declaration.name)).or_insert((declaration, script.clone()));
        }
    }
    declarations
}

pub(crate) fn read_text(file: GameFile<'_>) -> Result<String, AssetError> {
    let bytes = file.read_start(MAX_SCRIPT_BYTES + 1)?;
    if bytes.len() as u64 > MAX_SCRIPT_BYTES {
        let cause = format!("it is longer than the limit of {} MiB", MAX_SCRIPT_BYTES >> 20);
        return Err(AssetError::unusable(file, cause));
    }
    Ok(decode(&bytes))
}
