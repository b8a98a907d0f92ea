//! Finding a profile, and laying it over the one that it extends.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jamb_formats::file::read_limited;
use jamb_formats::game_config::{self, GameConfig};
use jamb_formats::text::{Diagnostic, decode, with_line_feeds};
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::built_in::{GENERIC_TEXT, NAMES, TEXTS};
use super::game_config::{ConfigSource, GENERIC, to_profile_text};
use super::{Body, Engine, MoverKind, Pivot, Profile};
use crate::trenchbroom::{self, MAX_CONFIG_BYTES};

/// A chain of `extends` longer than this is taken for a circle.
const LONGEST_CHAIN: usize = 16;
const MAX_FILE_BYTES: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ProfileError {
    #[error("no game is called `{0}`: give the path of a profile or a GameConfig.cfg, the name of a game in TrenchBroom, or one of {names}", names = NAMES.join(", "))]
    Unknown(String),
    #[error("cannot read the profile {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: std::io::Error },
    #[error("{file}:{diagnostic}")]
    Invalid { file: String, diagnostic: Diagnostic },
}

impl Profile {
    pub fn built_in_names() -> &'static [&'static str] {
        NAMES
    }

    pub fn built_in(name: &str) -> Option<Self> {
        Source::built_in(name)?.into_profile().ok()
    }

    /// A built-in profile by its name, else the profile or the `GameConfig.cfg` at that path, else
    /// the game of that name in TrenchBroom.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, ProfileError> {
        Source::find(name_or_path.as_ref(), Path::new(""))?.into_profile_with_file()
    }

    /// The profile that the file at `path` would be if it held `text`.
    pub fn from_text(text: &str, path: &Path) -> Result<Self, ProfileError> {
        Source::of_profile(path.to_owned(), with_line_feeds(text)).into_profile_with_file()
    }

    /// What [`Self::load`] takes to load it again.
    pub fn name_or_path(&self) -> String {
        self.file.as_ref().map_or_else(|| self.name.clone(), |file| file.display().to_string())
    }
}

struct Source {
    path: PathBuf,
    text: String,
    is_built_in: bool,
    /// For a `GameConfig.cfg`, whose `text` is then the profile that it amounts to.
    config: Option<Arc<ConfigSource>>,
}

impl Source {
    fn built_in(name: &str) -> Option<Self> {
        let mut all = NAMES.iter().zip(TEXTS).chain([(&GENERIC, &GENERIC_TEXT)]);
        let (name, &text) = all.find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        let source = Self::of_profile(format!("{name}.toml").into(), text.into());
        Some(Self { is_built_in: true, ..source })
    }

    fn of_profile(path: PathBuf, text: String) -> Self {
        Self { path, text, is_built_in: false, config: None }
    }

    fn find(name_or_path: &Path, folder: &Path) -> Result<Self, ProfileError> {
        if let Some(source) = name_or_path.to_str().and_then(Self::built_in) {
            return Ok(source);
        }
        let path = folder.join(name_or_path);
        let name = name_or_path.display().to_string();
        let in_folder = path.join(game_config::FILE_NAME);
        if let Some(file) = [&path, &in_folder].into_iter().find(|file| file.is_file()) {
            return Self::read(file.clone());
        }
        let is_one_part = name_or_path.iter().count() <= 1;
        let in_trenchbroom = if is_one_part { trenchbroom::find(&name) } else { None };
        if let Some(file) = in_trenchbroom {
            return Self::read(file);
        }
        // For a teammate whose TrenchBroom lacks the game, but whose project has its configuration.
        let beside =
            Some(folder.join(game_config::FILE_NAME)).filter(|it| is_one_part && it.is_file());
        if let Some(source) = beside.and_then(|file| Self::read(file).ok())
            && source.config.as_ref().is_some_and(|it| it.name.eq_ignore_ascii_case(&name))
        {
            return Ok(source);
        }
        if is_one_part && name_or_path.extension().is_none() {
            return Err(ProfileError::Unknown(name));
        }
        // A download can name a pipe or a terminal, and reading one never ends.
        let cause = path.metadata().err().unwrap_or(std::io::Error::other("it is not a file"));
        Err(ProfileError::Unreadable { path, cause })
    }

    fn read(path: PathBuf) -> Result<Self, ProfileError> {
        let is_config = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("cfg"));
        let limit = if is_config { MAX_CONFIG_BYTES } else { MAX_FILE_BYTES };
        let text = match read_limited(&path, limit) {
            Ok(bytes) => with_line_feeds(&decode(&bytes)),
            Err(cause) => return Err(ProfileError::Unreadable { path, cause }),
        };
        if !is_config {
            return Ok(Self::of_profile(path, text));
        }
        let file = path.display().to_string();
        let config = GameConfig::parse(&text)
            .map_err(|diagnostic| ProfileError::Invalid { file, diagnostic })?;
        let kept = Arc::new(ConfigSource::new(&config, &path));
        Ok(Self { config: Some(kept), ..Self::of_profile(path, to_profile_text(&config)) })
    }

    fn into_profile_with_file(self) -> Result<Profile, ProfileError> {
        let file = if self.is_built_in { None } else { std::path::absolute(&self.path).ok() };
        Ok(Profile { file, ..self.into_profile()? })
    }

    fn error(&self, offset: usize, message: impl Into<String>) -> ProfileError {
        let diagnostic = Diagnostic::at(&self.text, offset.min(self.text.len()), message);
        ProfileError::Invalid { file: self.path.display().to_string(), diagnostic }
    }

    fn toml_error(&self, error: &toml::de::Error) -> ProfileError {
        self.error(error.span().map_or(0, |span| span.start), error.message())
    }

    fn parse(&self) -> Result<DeTable<'_>, ProfileError> {
        DeTable::parse(&self.text).map(Spanned::into_inner).map_err(|error| self.toml_error(&error))
    }

    fn into_profile(self) -> Result<Profile, ProfileError> {
        let mut ancestors: Vec<Self> = Vec::new();
        while let Some(parent) = ancestors.last().unwrap_or(&self).parent(ancestors.len())? {
            ancestors.push(parent);
        }
        let config = ancestors.iter().chain([&self]).find_map(|source| source.config.clone());
        // Each is checked before it is inherited from, so a fault is always in the latest file.
        let mut inherited = DeTable::new();
        for ancestor in ancestors.iter().rev() {
            inherited = ancestor.lay_over(inherited)?.1;
            // These name the game itself, and not a mod of it.
            if config.is_none() {
                inherited.remove("header_names");
            }
        }
        let files = ancestors.iter().filter(|it| !it.is_built_in).map(|it| it.path.clone());
        Ok(Profile { extended_files: files.collect(), config, ..self.lay_over(inherited)?.0 })
    }

    fn parent(&self, depth: usize) -> Result<Option<Self>, ProfileError> {
        let Some(extends) = self.parse()?.remove("extends") else { return Ok(None) };
        let here = |message: String| self.error(extends.span().start, message);
        let name = extends.get_ref().as_str();
        let name = name.ok_or_else(|| here("`extends` takes a game's name or a path".into()))?;
        if depth >= LONGEST_CHAIN {
            return Err(here("these profiles extend each other in a circle".into()));
        }
        let source = Self::find(Path::new(name), self.path.parent().unwrap_or(Path::new("")));
        source.map(Some).map_err(|error| here(error.to_string()))
    }

    fn lay_over<'text>(
        &'text self,
        mut parent: DeTable<'text>,
    ) -> Result<(Profile, DeTable<'text>), ProfileError> {
        let mut table = self.parse()?;
        let file_stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let name = table.get("name").cloned().unwrap_or(unplaced(DeValue::String(file_stem)));
        // What extends a `GameConfig.cfg` is still that game, and no mod of it.
        if table.contains_key("name") || !parent.contains_key("header_names") {
            for key in ["name", "title"] {
                table.entry(unplaced(key.into())).or_insert(name.clone());
            }
        }
        table.remove("extends");
        self.remove_movers(&mut parent, table.remove("without_movers"))?;
        spell_out_entities(&mut table);
        if let Some(DeValue::Table(classes)) = table.get_mut("sounds").map(Spanned::get_mut) {
            split_names(classes);
        }
        inherit(&mut table, parent);
        let deserializer = toml::de::Deserializer::from(unplaced(table.clone()));
        let mut profile =
            Profile::deserialize(deserializer).map_err(|error| self.toml_error(&error))?;
        profile.build.add_bot_preset();
        for mover in profile.movers.values_mut() {
            mover.reads_rotation = profile.pivot == Pivot::OriginKey;
        }
        // Profiles of version 0.1 say `quake` for Half-Life too. Only its doors fire on closing.
        if profile.engine == Engine::Quake
            && profile.movers.values().any(|class| class.rules.fires_when_closed)
        {
            profile.engine = Engine::HalfLife;
        }
        self.validate(&profile, &table)?;
        Ok((profile, table))
    }

    fn remove_movers(
        &self,
        parent: &mut DeTable,
        names: Option<Spanned<DeValue>>,
    ) -> Result<(), ProfileError> {
        let Some(names) = names else { return Ok(()) };
        let misuse = |offset| {
            self.error(offset, "`without_movers` takes a list of the extended profile's movers")
        };
        for entry in names.get_ref().as_array().ok_or_else(|| misuse(names.span().start))?.iter() {
            let name = entry.get_ref().as_str();
            let gone = name.and_then(|name| movers_of(parent)?.remove(name));
            gone.ok_or_else(|| misuse(entry.span().start))?;
            if parent.get("hinged_door").and_then(|class| class.get_ref().as_str()) == name {
                parent.remove("hinged_door");
            }
        }
        Ok(())
    }

    fn validate(&self, profile: &Profile, table: &DeTable) -> Result<(), ProfileError> {
        let place = |key: &str| table.get(key).map_or(0, |value| value.span().start);
        for (key, number) in [
            ("world_half_size", profile.world_half_size),
            ("default_texture_scale", profile.default_texture_scale),
            ("units_per_metre", profile.units_per_metre),
        ] {
            if !(number.is_finite() && number > 0.0) {
                return Err(self.error(place(key), format!("`{key}` must be above 0")));
            }
        }
        for (key, metres) in profile.body.iter().flat_map(Body::numbers) {
            if !Body::RANGE.contains(&metres) {
                let entry = table.get("body").and_then(|body| body.get_ref().get(key));
                let (least, most) = Body::RANGE.into_inner();
                let message = format!("`{key}` is in metres, from {least} to {most}");
                return Err(self.error(entry.map_or(0, |entry| entry.span().start), message));
            }
        }
        if let Some(name) = &profile.hinged_door
            && profile.mover(name).is_none_or(|class| class.kind != MoverKind::HingedDoor)
        {
            let message = format!("there is no [movers.{name}] of kind \"hinged-door\"");
            return Err(self.error(place("hinged_door"), message));
        }
        for (name, class) in &profile.movers {
            if class.kind == MoverKind::HingedDoor
                && class.swing.is_none()
                && class.swing_angles.is_none()
            {
                let entry = table.get("movers").and_then(|movers| movers.get_ref().get(name));
                let message = format!("the hinged door {name} needs `swing` or `swing_angles`");
                return Err(self.error(entry.map_or(0, |entry| entry.span().start), message));
            }
        }
        Ok(())
    }
}

fn unplaced<T>(value: T) -> Spanned<T> {
    Spanned::new(0..0, value)
}

fn movers_of<'a, 'text>(table: &'a mut DeTable<'text>) -> Option<&'a mut DeTable<'text>> {
    match table.get_mut("movers")?.get_mut() {
        DeValue::Table(movers) => Some(movers),
        _ => None,
    }
}

/// One entry of `[entities]`, or of its `keys`, may list several names. This gives each its own,
/// so that a mod can change one of them.
fn spell_out_entities(profile: &mut DeTable) {
    let Some(DeValue::Table(classes)) = profile.get_mut("entities").map(Spanned::get_mut) else {
        return;
    };
    for (_, rules) in classes.iter_mut() {
        if let DeValue::Table(rules) = rules.get_mut()
            && let Some(DeValue::Table(keys)) = rules.get_mut("keys").map(Spanned::get_mut)
        {
            split_names(keys);
        }
    }
    split_names(classes);
}

fn split_names(table: &mut DeTable) {
    for (names, value) in std::mem::take(table) {
        for name in names.get_ref().split_whitespace() {
            let name = Spanned::new(names.span(), name.to_ascii_lowercase().into());
            inherit(table, DeTable::from_iter([(name, value.clone())]));
        }
    }
}

/// Fills in what `table` leaves unsaid. Tables merge; a list replaces the parent's whole.
fn inherit<'text>(table: &mut DeTable<'text>, parent: DeTable<'text>) {
    for (key, inherited) in parent {
        match table.get_mut(key.get_ref().as_ref()).map(Spanned::get_mut) {
            Some(DeValue::Table(own)) => {
                if let DeValue::Table(inherited) = inherited.into_inner() {
                    inherit(own, inherited);
                }
            }
            Some(_) => {}
            None => drop(table.insert(key, inherited)),
        }
    }
}
