//! Reading a map with its game. This runs as a job, and the result becomes a tab.

use std::path::{Path, PathBuf};

use jamb_assets::profile::Profile;
use jamb_assets::{Game, samples};
use jamb_document::Document;
use jamb_workspace::{
    GameRequest, MapFile, OpenError, OpenedMap, Recovered, Settings, SideFile, load_game, open_map,
    open_recovered,
};

pub const DEFAULT_GAME: &str = "quake3";
const UNTITLED: &str = "untitled.map";
/// A file that is mostly damage would bury every other message.
const MAX_DAMAGE_WARNINGS: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sample {
    Manor,
    Vault,
}

pub enum MapSource {
    /// Of the game that is asked for, or else of the last one chosen.
    Empty,
    File(PathBuf),
    Sample(Sample),
    Recovered(Recovered),
    /// The file of the map in front, read again.
    Reload(PathBuf),
    /// The map in front, for a game that gives the same text another meaning.
    Reread(Box<Reread>),
}

pub struct Reread {
    pub name: String,
    pub document: Document,
    pub file: Option<MapFile>,
    pub side_file: SideFile,
    pub profile: Profile,
}

pub struct LoadedMap {
    pub opened: OpenedMap,
    pub file: Option<MapFile>,
    pub source: MapSource,
}

impl MapSource {
    pub fn name(&self) -> String {
        let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into();
        match self {
            Self::Empty => UNTITLED.into(),
            Self::File(path) | Self::Reload(path) => name_of(path),
            Self::Sample(Sample::Manor) => "manor.map".into(),
            Self::Sample(Sample::Vault) => "vault.map".into(),
            Self::Recovered(recovered) => recovered_name(recovered),
            Self::Reread(reread) => reread.name.clone(),
        }
    }

    /// Without `settings`, as on the command line, only `request` counts.
    pub fn load(
        self,
        request: &GameRequest,
        settings: Option<&Settings>,
    ) -> Result<LoadedMap, OpenError> {
        let with_game = |document, profile, path: Option<&Path>, side_file| {
            let mut warnings = Vec::new();
            let game = load_game(profile, path, request, settings, &mut warnings)?;
            Ok::<_, OpenError>(OpenedMap { document, side_file, game, warnings })
        };
        let (opened, file) = match &self {
            Self::Empty => {
                let name = request.game.as_deref().or_else(|| settings?.last_game.as_deref());
                let profile = Profile::load(name.unwrap_or(DEFAULT_GAME))?;
                let blank = Document::new(profile.dialect, None);
                let mut opened = with_game(blank, profile, None, SideFile::default())?;
                opened.document = empty_document(&opened.game.profile, settings);
                (opened, None)
            }
            Self::File(path) | Self::Reload(path) => {
                let opened = open_map(path, request, settings)?;
                let file = MapFile::of_loaded(path, &opened.document);
                (opened, Some(file))
            }
            Self::Sample(sample) => {
                let (text, game) = match sample {
                    Sample::Manor => (samples::MANOR, DEFAULT_GAME),
                    Sample::Vault => (samples::VAULT, "doom3"),
                };
                let document = Document::from_bytes(text).map_err(OpenError::Text)?;
                (with_game(document, Profile::load(game)?, None, SideFile::default())?, None)
            }
            Self::Recovered(work) => (open_recovered(work, request, settings)?, work.file.clone()),
            Self::Reread(reread) => {
                let Reread { document, file, side_file, profile, .. } = &**reread;
                let mut document = document.reread().map_err(OpenError::Text)?;
                document.adopt_game(profile);
                let path = file.as_ref().map(MapFile::path);
                (with_game(document, profile.clone(), path, side_file.clone())?, file.clone())
            }
        };
        Ok(LoadedMap { opened, file, source: self })
    }
}

pub fn recovered_name(recovered: &Recovered) -> String {
    let name = recovered.file.as_ref().and_then(|file| file.path().file_name());
    name.map_or(UNTITLED.into(), |name| name.to_string_lossy().into())
}

/// What stands in the window until the first map is read. It needs no disk, so it cannot fail.
pub fn blank_map() -> LoadedMap {
    let game = Game::built_in(DEFAULT_GAME).expect("the default game is built in");
    let document = empty_document(&game.profile, None);
    let opened = OpenedMap { document, side_file: SideFile::default(), game, warnings: Vec::new() };
    LoadedMap { opened, file: None, source: MapSource::Empty }
}

fn empty_document(profile: &Profile, settings: Option<&Settings>) -> Document {
    let saved = settings.and_then(|settings| settings.games.get(&profile.name));
    Document::for_game(profile, saved.map_or(profile.dialect, |it| it.dialect_of_new_map(profile)))
}

/// Everything that was skipped or found damaged in opening the map of this name.
pub fn warnings(opened: &OpenedMap, name: &str) -> Vec<String> {
    let OpenedMap { document, game, warnings, .. } = opened;
    let broken = document.primitives().filter_map(|(_, it)| Some(&it.broken()?.diagnostic));
    let mut damage = document.damage().iter().chain(broken);
    let mut all = warnings.clone();
    all.extend(damage.by_ref().take(MAX_DAMAGE_WARNINGS).map(|it| format!("{name}:{it}")));
    match damage.count() {
        0 => {}
        more => all.push(format!("{name}: {more} more damaged parts; `jamb check` lists them")),
    }
    all.extend(data_warnings(game));
    all
}

/// What is wrong in a game's definitions, archives and shaders.
pub fn data_warnings(game: &Game) -> Vec<String> {
    let of_definitions = game.definitions.warnings().iter().map(ToString::to_string);
    of_definitions.chain(game.data_warnings().map(str::to_owned)).collect()
}
