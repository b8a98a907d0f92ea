//! Opening a map: which game it is for, and where that game's data is.

use std::path::{Path, PathBuf};

use jamb_assets::profile::{Profile, ProfileError};
use jamb_assets::{AssetError, Game};
use jamb_document::{Document, LoadError};
use jamb_formats::map::Dialect;

use crate::{GameSettings, MapFile, Recovered, Settings, SideFile, darkradiant};

/// What the command line asked for.
#[derive(Clone, Debug, Default)]
pub struct GameRequest {
    /// A built-in name, or the path of a profile.
    pub game: Option<String>,
    pub game_dirs: Vec<PathBuf>,
    pub definition_files: Vec<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Map(#[from] LoadError),
    /// Of a map that has no file.
    #[error("{0}")]
    Text(jamb_formats::text::Diagnostic),
    #[error(transparent)]
    Profile(#[from] ProfileError),
    #[error(transparent)]
    Assets(#[from] AssetError),
}

pub struct OpenedMap {
    pub document: Document,
    pub side_file: SideFile,
    pub game: Game,
    /// What was skipped on the way, for the user to see.
    pub warnings: Vec<String>,
}

/// Reads a map and loads its game: the one requested, else the side file's, else the header's,
/// else the one that its syntax, and with `settings` its folder, suggest. See [`load_game`] for `settings`.
pub fn open_map(
    path: &Path,
    request: &GameRequest,
    settings: Option<&Settings>,
) -> Result<OpenedMap, OpenError> {
    with_its_game(path, Some(path), request, settings)
}

/// Reads the copy that autosave made of a map, with the game that it was open as.
pub fn open_recovered(
    work: &Recovered,
    request: &GameRequest,
    settings: Option<&Settings>,
) -> Result<OpenedMap, OpenError> {
    // A profile that has gone must not keep the work shut away.
    let game = work.game.clone().filter(|game| Profile::load(game).is_ok());
    let request = GameRequest { game, ..request.clone() };
    with_its_game(&work.map_file(), work.file.as_ref().map(MapFile::path), &request, settings)
}

/// Reads the map in `source`, whose place is `path`.
fn with_its_game(
    source: &Path,
    path: Option<&Path>,
    request: &GameRequest,
    settings: Option<&Settings>,
) -> Result<OpenedMap, OpenError> {
    let mut document = Document::open(source)?;
    let (side_file, problem) = path.map(SideFile::load).unwrap_or_default();
    let mut warnings = Vec::from_iter(problem);
    warnings.extend(darkradiant::load(&mut document, source));
    let profile = match &request.game {
        Some(game) => Profile::load(game)?,
        None => path
            .and_then(|path| side_file_profile(&side_file, path, &mut warnings))
            .or_else(|| configured_profile(&document, path, &mut warnings))
            .unwrap_or_else(|| guess_profile(&document, path.filter(|_| settings.is_some()))),
    };
    document.adopt_game(&profile);
    let game = load_game(profile, path, request, settings, &mut warnings)?;
    warnings.extend(load_map_wads(&game, &document, path));
    Ok(OpenedMap { document, side_file, game, warnings })
}

/// Gives the game the WADs that the map names, and returns what could not be found or read.
pub fn load_map_wads(game: &Game, document: &Document, map_path: Option<&Path>) -> Vec<String> {
    game.materials.set_wads(jamb_document::wads::key(document), map_path)
}

impl SideFile {
    /// Keeps the map's game, unless the map's own text and place already tell it.
    pub fn note_game(&mut self, document: &Document, map_path: Option<&Path>, profile: &Profile) {
        let name = profile.name_or_path();
        let is_told = match configured_profile(document, map_path, &mut Vec::new()) {
            Some(found) => {
                with_project_profile(found, map_path, &mut Vec::new()).name_or_path() == name
            }
            None => [None, map_path].iter().all(|&it| guess_profile(document, it).name == name),
        };
        self.game = (!is_told).then_some(name);
    }
}

/// Loads a game's data. Without `settings`, as on the command line, the folders are the requested
/// ones, or else those that the map's place implies. A project's profile stands in for the
/// `GameConfig.cfg` that it extends.
///
/// With them, and no folder requested, the folders are the saved ones or else a usual install,
/// with the folder that the map lies in on top. A saved path that has gone is only a warning.
pub fn load_game(
    profile: Profile,
    map_path: Option<&Path>,
    request: &GameRequest,
    settings: Option<&Settings>,
    warnings: &mut Vec<String>,
) -> Result<Game, AssetError> {
    let profile = with_project_profile(profile, map_path, warnings);
    let mut requested = request.game_dirs.clone();
    if profile.assets.search_path.is_some() {
        // What TrenchBroom calls the game's path is the folder above its data.
        requested =
            requested.iter().flat_map(|it| profile.assets.game_dirs_for_choice(it)).collect();
    }
    let Some(settings) = settings else {
        let game_dirs =
            if requested.is_empty() { profile.game_dirs_for(map_path) } else { requested };
        return Game::load(profile, &game_dirs, &request.definition_files);
    };
    let saved = settings.games.get(&profile.name).cloned().unwrap_or_default();
    let game_dirs = match requested.as_slice() {
        [] => find_game_dirs(&profile, map_path, &saved, warnings),
        requested => requested.to_vec(),
    };
    let mut definition_files = still_there(&saved.definition_files, warnings);
    definition_files.extend_from_slice(&request.definition_files);
    Game::load(profile.clone(), &game_dirs, &definition_files).or_else(|error| {
        let game = Game::load(profile, &requested, &request.definition_files)?;
        warnings.push(format!("{error}. The game's saved folders and definitions are not loaded."));
        Ok(game)
    })
}

fn find_game_dirs(
    profile: &Profile,
    map_path: Option<&Path>,
    saved: &GameSettings,
    warnings: &mut Vec<String>,
) -> Vec<PathBuf> {
    let mut dirs = still_there(&saved.game_dirs, warnings);
    let implied = profile.game_dirs_for(map_path);
    if dirs.is_empty() {
        dirs = profile.assets.installed_game_dirs();
    } else if implied == profile.game_dirs_for(None) {
        // The map adds nothing to what the saved folders replace.
        return dirs;
    }
    for dir in implied {
        let real = dir.canonicalize().ok();
        if !dirs.iter().any(|known| known.canonicalize().ok() == real) {
            dirs.push(dir);
        }
    }
    dirs
}

fn still_there(paths: &[PathBuf], warnings: &mut Vec<String>) -> Vec<PathBuf> {
    let (present, gone): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(|path| path.exists());
    warnings.extend(
        gone.iter()
            .map(|path| format!("{} is in the game's set-up, but is not there", path.display())),
    );
    present
}

fn side_file_profile(
    side_file: &SideFile,
    map_path: &Path,
    warnings: &mut Vec<String>,
) -> Option<Profile> {
    let game = side_file.game.as_ref()?;
    let beside = map_path.with_file_name("").join(game);
    let profile = Profile::built_in(game).map_or_else(|| Profile::load(beside), Ok);
    let side_path = SideFile::path_for(map_path);
    profile.inspect_err(|error| warnings.push(format!("{}: {error}", side_path.display()))).ok()
}

fn with_project_profile(
    profile: Profile,
    map: Option<&Path>,
    warnings: &mut Vec<String>,
) -> Profile {
    let own = profile.project_profile(map).inspect_err(|error| warnings.push(error.to_string()));
    own.ok().flatten().unwrap_or(profile)
}

/// The game that the map's header names, unless that is a built-in one.
fn configured_profile(
    document: &Document,
    map_path: Option<&Path>,
    warnings: &mut Vec<String>,
) -> Option<Profile> {
    let name = document.header_game().filter(|name| !name.is_empty())?;
    if Profile::built_in_by_header(name).is_some() {
        return None;
    }
    let found = Profile::find_by_header(name, map_path);
    let cause = match found {
        Ok(Some(profile)) => return Some(profile),
        Ok(None) => "no GameConfig.cfg of that name is above the map or in TrenchBroom".into(),
        Err(error) => error.to_string(),
    };
    warnings.push(format!(
        "the map is for the game {name:?}, but {cause}. A built-in game stands in; choose the \
         right one with --game or Game set-up"
    ));
    None
}

fn guess_profile(document: &Document, map_path: Option<&Path>) -> Profile {
    let profiles = Profile::built_in_families;
    let dialect = document.dialect();
    let family =
        |dialect: Dialect| (dialect.is_quake2(), dialect.is_idtech3(), dialect.is_idtech4());
    let by_family = || profiles().find(|profile| family(profile.dialect) == family(dialect));
    // Valve's syntax is the only one that names a game other than its family's first.
    let by_syntax = || match dialect {
        Dialect::Valve220 => profiles().find(|profile| profile.dialect == dialect),
        _ => None,
    };
    if let Some(named) = document.header_game().and_then(Profile::built_in_by_header) {
        return named;
    }
    let has_own_class = |profile: &Profile| {
        family(profile.dialect) == family(dialect)
            && document.entities().any(|(_, entity)| profile.classes.is_own(entity.class()))
    };
    if let Some(known) = Profile::built_in_with_own_classes().find(has_own_class) {
        return known;
    }
    let usual = by_syntax().or_else(by_family).or_else(|| profiles().next());
    let usual = usual.expect("there are built-in profiles");
    let spawns_the_movers = |profile: &Profile| {
        let mut classes = document.entities().map(|(_, entity)| entity.class());
        classes.all(|class| usual.mover(class).is_none() || profile.mover(class).is_some())
    };
    let by_place = |path| {
        let mut owners = Profile::built_in_around(path);
        owners.next().filter(|_| owners.next().is_none())
    };
    let owner = map_path.and_then(by_place);
    owner
        .filter(|it| family(it.dialect) == family(dialect) && spawns_the_movers(it))
        .unwrap_or(usual)
}
