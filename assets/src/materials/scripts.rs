//! Loads a game's shader or material files in the compiler's order; the first of a name wins.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use jamb_formats::material::expression::{Table, Tables};
use jamb_formats::material::{self, Declaration, MaterialFile};
use jamb_formats::shader;
use jamb_formats::text::{Diagnostic, decode};
use rayon::prelude::*;

use super::key_of;
use crate::files::{AssetError, Files, GameFile, file_name, split_extension, within_limits};
use crate::layout::MaterialStyle;

pub const SHADER_LIST: &str = "scripts/shaderlist.txt";
/// For one script and for all of a game's: parsing takes many times a file's size in memory.
pub(crate) const SCRIPT_LIMITS: [u64; 2] = [16 << 20, 32 << 20];
const LIST_LIMITS: [u64; 2] = [1 << 20, 2 << 20];
/// Of declarations and stages in all of a game's scripts. An empty one is two bytes of text.
const MAX_BLOCKS: usize = 1 << 19;

#[derive(Debug)]
pub(super) struct Script {
    pub location: String,
    pub is_unlisted: bool,
    /// What its shaders are read from. Empty for Doom 3's materials, which are read at once.
    text: String,
}

/// A map uses few of a game's shaders, so each is read when it is first asked for.
#[derive(Debug)]
pub(super) struct Declared {
    pub script: Arc<Script>,
    form: Form,
}

#[derive(Debug)]
enum Form {
    Read(Box<Declaration>),
    Indexed(shader::Entry, OnceLock<Box<Declaration>>),
}

impl Form {
    fn name(&self) -> &str {
        match self {
            Self::Read(declaration) => &declaration.name,
            Self::Indexed(entry, _) => &entry.name,
        }
    }
}

impl Declared {
    pub fn name(&self) -> &str {
        self.form.name()
    }

    pub fn get(&self) -> &Declaration {
        match &self.form {
            Form::Read(declaration) => declaration,
            Form::Indexed(entry, read) => read.get_or_init(|| entry.read(&self.script.text).into()),
        }
    }
}

struct Parsed {
    forms: Vec<Form>,
    tables: Vec<(String, Table)>,
    warnings: Vec<Diagnostic>,
    text: String,
}

fn parse(text: String, style: MaterialStyle) -> Parsed {
    if style != MaterialStyle::Quake3Shader {
        let MaterialFile { declarations, tables, warnings } = material::parse(&text);
        let forms = declarations.into_iter().map(|it| Form::Read(it.into())).collect();
        return Parsed { forms, tables, warnings, text: String::new() };
    }
    let (entries, warnings) = shader::index(&text);
    let forms = entries.into_iter().map(|entry| match entry.has_base {
        true => Form::Read(entry.read(&text).into()),
        false => Form::Indexed(entry, OnceLock::new()),
    });
    Parsed { forms: forms.collect(), tables: Vec::new(), warnings, text }
}

/// By [`key_of`] their names.
pub(super) type Declarations = BTreeMap<String, Declared>;

/// The names in every copy of the shader list, as written, in the order they are loaded.
pub fn shader_list(files: &Files, errors: &mut Vec<AssetError>) -> Vec<String> {
    let lists = files.copies(SHADER_LIST).collect();
    let mut names = Vec::new();
    for list in within_limits(lists, "shader lists", LIST_LIMITS, errors) {
        match read_text(list) {
            Ok(text) => names.extend(shader::parse_list(&text).into_iter().map(str::to_owned)),
            Err(error) => errors.push(error),
        }
    }
    names
}

/// [`shader_list`] in lower case.
pub(crate) fn listed_scripts(files: &Files, errors: &mut Vec<AssetError>) -> HashSet<String> {
    shader_list(files, errors).iter().map(|name| name.to_lowercase()).collect()
}

pub(crate) fn script_files<'a>(
    files: &'a Files,
    style: MaterialStyle,
    errors: &mut Vec<AssetError>,
) -> Vec<GameFile<'a>> {
    let (folder, extension) = match style {
        MaterialStyle::Quake3Shader => ("scripts/", "shader"),
        MaterialStyle::Doom3Material => ("materials/", "mtr"),
        MaterialStyle::Quake2Wal | MaterialStyle::Wad | MaterialStyle::Image => return Vec::new(),
    };
    let is_script =
        |file: &GameFile<'_>| split_extension(file.path()).1.eq_ignore_ascii_case(extension);
    within_limits(files.under(folder).filter(is_script).collect(), "scripts", SCRIPT_LIMITS, errors)
}

pub(crate) fn script_name(file: GameFile<'_>) -> &str {
    split_extension(file_name(file.path())).0
}

/// The text of each that can be read and that keeps the total within [`MAX_BLOCKS`].
pub(crate) fn read_scripts<'a>(
    scripts: &[GameFile<'a>],
    errors: &mut Vec<AssetError>,
) -> Vec<(GameFile<'a>, String)> {
    let read: Vec<_> = scripts.par_iter().map(|&file| read_text(file)).collect();
    let mut texts = Vec::new();
    for (&file, text) in scripts.iter().zip(read) {
        match text {
            Ok(text) => texts.push((text.matches('{').count(), texts.len(), file, text)),
            Err(error) => errors.push(error),
        }
    }
    texts.sort_by_key(|&(blocks, ..)| blocks);
    let mut total = 0;
    texts.retain(|&(blocks, _, file, _)| {
        total += blocks;
        if total > MAX_BLOCKS {
            let cause = format!("with it the game's scripts have more than {MAX_BLOCKS} blocks");
            errors.push(AssetError::unusable(file, cause));
        }
        total <= MAX_BLOCKS
    });
    texts.sort_by_key(|&(_, place, ..)| place);
    texts.into_iter().map(|(.., file, text)| (file, text)).collect()
}

pub(super) fn load(
    files: &Files,
    style: MaterialStyle,
    warnings: &mut Vec<String>,
) -> (Declarations, Tables) {
    let mut errors = Vec::new();
    let listed = match style {
        MaterialStyle::Quake3Shader => shader_list(files, &mut errors),
        _ => Vec::new(),
    };
    let mut places = HashMap::new();
    for (place, name) in listed.iter().enumerate() {
        places.entry(name.to_lowercase()).or_insert(place);
    }
    let place_in_list = |file| places.get(&script_name(file).to_lowercase()).copied();
    let mut scripts = script_files(files, style, &mut errors);
    scripts.sort_by_cached_key(|&file| place_in_list(file).unwrap_or(usize::MAX));
    let texts = read_scripts(&scripts, &mut errors);
    warnings.extend(errors.iter().map(AssetError::to_string));

    let parsed: Vec<_> =
        texts.into_par_iter().map(|(file, text)| (file, parse(text, style))).collect();
    let mut declarations = Declarations::new();
    let mut tables = Tables::new();
    for (file, parsed) in parsed {
        warnings.extend(parsed.warnings.iter().map(|warning| format!("{file}:{warning}")));
        let script = Arc::new(Script {
            location: file.to_string(),
            is_unlisted: !listed.is_empty() && place_in_list(file).is_none(),
            text: parsed.text,
        });
        for (name, table) in parsed.tables {
            tables.entry(name).or_insert(table);
        }
        for mut form in parsed.forms {
            if let Form::Read(declaration) = &mut form {
                inherit_from_base(declaration, &declarations);
            }
            let script = script.clone();
            declarations.entry(key_of(form.name())).or_insert(Declared { script, form });
        }
    }
    (declarations, tables)
}

/// q3map2 looks the base up as it reads, so one that is declared later gives nothing.
fn inherit_from_base(shader: &mut Declaration, earlier: &Declarations) {
    let Some(name) = &shader.base else { return };
    if let Some(base) = earlier.get(&key_of(name)).map(Declared::get) {
        shader.flags |= base.flags;
        shader.surface_parameters.extend(base.surface_parameters.iter().cloned());
        shader.lighting.inherit(&base.lighting);
        shader.editor_image = shader.editor_image.take().or_else(|| base.editor_image.clone());
        shader.light_image = shader.light_image.take().or_else(|| base.light_image.clone());
    }
}

/// At most the length of the longest script.
pub(crate) fn read_text(file: GameFile<'_>) -> Result<String, AssetError> {
    Ok(decode(&file.read_start(SCRIPT_LIMITS[0])?))
}
