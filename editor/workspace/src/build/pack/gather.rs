//! From a built map to its archive.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jamb_assets::Game;
use jamb_assets::profile::Profile;
use jamb_document::export::{Export, Part};
use jamb_document::{Document, wads};
use jamb_formats::archive::{MAX_FILE_BYTES, clean_path, write_zip};
use jamb_formats::bsp;
use jamb_formats::file::read_limited;

use super::arena::arena;
use super::contents::{Contents, Origin, PackError, PackReport, split_extension};
use super::entities::Keys;
use super::materials::IMAGE_EXTENSIONS;
use super::sources::{Owner, Sources};
use crate::build::bots::bot_names;
use crate::build::command::BuildPaths;
use crate::build::prepare::SOURCE_DIGEST;
use crate::{Home, Naming, Output, OutputGuard, digest};

/// Companions that name sounds.
const SCRIPT_EXTENSIONS: [&str; 3] = ["script", "sps", "sounds"];

pub struct PackRequest<'a> {
    pub game: Arc<Game>,
    pub map_path: &'a Path,
    /// The map as it is now, which may differ from what was built.
    pub document: &'a Document,
    pub output: &'a Path,
    pub guard: OutputGuard,
    pub home: &'a Home,
}

/// Everything that goes into an archive whose path has passed the guard.
pub struct Pack {
    report: PackReport,
    output: Output,
    /// Where one would go, if the mapper has none.
    level_shot: Option<String>,
}

/// What the game's players would expect the archive of this map to be called.
pub fn pack_file_name(profile: &Profile, map_name: &str) -> Result<String, PackError> {
    let setup = &profile.build.pack;
    if setup.file_name.is_empty() {
        return Err(PackError::NotForGame {
            game: profile.title.clone(),
            advice: setup.advice.clone(),
        });
    }
    Ok(setup.file_name.replace("{name}", map_name))
}

impl Pack {
    pub fn gather(request: PackRequest<'_>) -> Result<Self, PackError> {
        let paths =
            BuildPaths::new(request.game.clone(), request.map_path, &Part::Whole, request.home);
        let name = paths.name.to_string_lossy();
        let usual_name = pack_file_name(&paths.game.profile, &name)?;
        let bsp_path = paths.beside_map("bsp");
        if !bsp_path.is_file() {
            return Err(PackError::NotBuilt(bsp_path));
        }
        let bsp = read(&bsp_path)?;
        let is_last_build = read(&paths.work_file("bsp")).is_ok_and(|built| built == bsp);
        let sources = Sources::new(&paths, is_last_build)?;
        let mut gatherer =
            Gatherer { contents: Contents::new(&sources), paths: &paths, name: &name };
        gatherer.add_map(bsp, request.document)?;
        let level_shot = gatherer.add_level_shot()?;
        gatherer.add_lists()?;

        let mut contents = gatherer.contents;
        if is_stale(&paths, request.document, is_last_build) {
            contents.note("The map has changed since it was built. Build it, and pack it again.");
        }
        if !contents.report.missing.is_empty() && !sources.has_game_data() {
            contents.note("The game's data was not found, so its own files count as missing.");
        }
        let extension = split_extension(&usual_name).1;
        if !request.output.extension().is_some_and(|own| own.eq_ignore_ascii_case(&extension)) {
            contents.note(format!("Players of this game expect a name such as {usual_name}."));
        }
        let output = check_output(&request, &contents)?;
        Ok(Self { report: contents.report, output, level_shot })
    }

    pub fn lacks_level_shot(&self) -> bool {
        self.level_shot.is_some()
    }

    pub fn add_level_shot(&mut self, jpeg: Vec<u8>) {
        if let Some(path) = self.level_shot.take() {
            self.report.insert(&path, jpeg, Origin::Made);
        }
    }

    pub fn note(&mut self, note: String) {
        self.report.notes.insert(note);
    }

    pub fn write(self) -> Result<PackReport, PackError> {
        let files = self.report.files.values().map(|file| (file.path.as_str(), &file.bytes[..]));
        self.output.write(|out| out.write_all(&write_zip(files)?))?;
        Ok(self.report)
    }
}

fn read(path: &Path) -> Result<Vec<u8>, PackError> {
    read_limited(path, MAX_FILE_BYTES).map_err(|cause| PackError::Io { path: path.into(), cause })
}

/// The build's own record is exact. For another program's build there are only the files' times.
fn is_stale(paths: &BuildPaths, document: &Document, is_last_build: bool) -> bool {
    if is_last_build
        && let Ok(built) = fs::read_to_string(paths.work_file(SOURCE_DIGEST))
        && let Ok(export) = Export::new(document, &paths.game, &Part::Whole, None)
    {
        return built != digest::of_parts([export.to_bytes()]);
    }
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    modified(&paths.map_path) > modified(&paths.beside_map("bsp"))
}

/// An archive in a game folder is an input, unless it is this map's last pack as Jamb wrote it.
fn check_output(request: &PackRequest<'_>, contents: &Contents<'_>) -> Result<Output, PackError> {
    let unguarded = OutputGuard::new(request.home).overwriting(true);
    let output = unguarded.check(request.output, Naming::After(request.map_path))?;
    if output.is_jambs() {
        return Ok(output);
    }
    let mut guard = request.guard.clone().with_map(Some(request.map_path)).with_game(&request.game);
    for file in contents.report.files.values() {
        if let Origin::File(path) = &file.origin {
            guard = guard.with_input(Some(path), "one of the files to pack");
        }
    }
    for path in contents.sources.files.in_use() {
        guard = guard.with_input(Some(path), "part of the game's data");
    }
    guard.check(request.output, Naming::ByUser)?;
    Ok(output)
}

struct Gatherer<'a> {
    contents: Contents<'a>,
    paths: &'a BuildPaths,
    name: &'a str,
}

impl Gatherer<'_> {
    fn named(&self, template: &str) -> String {
        template.replace("{name}", self.name)
    }

    fn add_map(&mut self, bsp: Vec<u8>, document: &Document) -> Result<(), PackError> {
        let game = &self.paths.game;
        let sources = self.contents.sources;
        let setup = &game.profile.build.pack;
        let in_game = self.named("maps/{name}.bsp");
        if let Some(taken) =
            sources.files.copies(&in_game).find(|it| sources.is_stock_archive(it.container()))
        {
            return Err(PackError::NameTaken(taken.container().into()));
        }
        let bsp_path = self.paths.beside_map("bsp");
        let references = bsp::references(&bsp)
            .map_err(|cause| PackError::Bsp { path: bsp_path.clone(), cause })?;
        let has_aas = self.add_aas(&bsp)?;
        self.contents.add(&in_game, bsp, Origin::File(bsp_path))?;
        for companion in setup.companions.iter().map(String::as_str).chain(["{name}.txt"]) {
            self.add_companion(&self.named(companion))?;
        }
        self.contents
            .materials
            .extend(references.materials.into_iter().map(|it| (it, "the map".into())));
        let entities: Vec<&Keys> = references.entities.iter().map(Vec::as_slice).collect();
        for keys in &entities {
            self.contents.add_entity(game, keys)?;
        }
        let wads = game.materials.wads().map(|it| it.list(wads::key(document))).unwrap_or_default();
        self.contents.add_materials(self.name, &wads)?;

        let arena_path = self.named(&setup.arena);
        if let Some(path) = clean_path(&arena_path)
            && !self.add_own(&path)?
        {
            let bots = if has_aas { bot_names(&sources.files) } else { Vec::new() };
            self.contents.add(
                &path,
                arena(setup, self.name, &entities, &bots).into(),
                Origin::Made,
            )?;
        }
        Ok(())
    }

    fn add_aas(&mut self, bsp: &[u8]) -> Result<bool, PackError> {
        if self.paths.game.profile.build.bot_steps.is_empty() {
            return Ok(false);
        }
        let path = self.paths.beside_map("aas");
        let problem = if !path.is_file() {
            "The map has no .aas file"
        } else if let aas = read(&path)?
            && bsp::is_aas_of(&aas, bsp)
        {
            self.contents.add(&self.named("maps/{name}.aas"), aas, Origin::File(path))?;
            return Ok(true);
        } else {
            "The .aas file is from another build and is left out"
        };
        self.contents.note(format!("{problem}, so bots cannot play. Build with the preset bots."));
        Ok(false)
    }

    fn add_companion(&mut self, path: &str) -> Result<(), PackError> {
        let sources = self.contents.sources;
        if !path.ends_with('/') {
            if self.add_own(path)? && SCRIPT_EXTENSIONS.contains(&split_extension(path).1.as_str())
            {
                self.contents.add_mentioned_sounds(path)?;
            }
            return Ok(());
        }
        let own = sources.files.under(path).filter(|&file| sources.owner(file) == Owner::Mapper);
        for file in sources.built.under(path).chain(own) {
            // Mappers keep prefabs and older versions there too.
            if !matches!(split_extension(file.path()).1.as_str(), "map" | "bak" | "bsp") {
                self.contents.add_file(file.path(), file)?;
            }
        }
        Ok(())
    }

    /// Packs a file that is named after the map, from the game folders or from beside the map.
    fn add_own(&mut self, path: &str) -> Result<bool, PackError> {
        let Some(path) = clean_path(path) else { return Ok(false) };
        let file_name = path.rsplit('/').next().unwrap_or(&path);
        let mut places: Vec<PathBuf> = vec![self.paths.map_path.with_file_name("").join(&path)];
        // Beside the map, an image of its name may be anything.
        if !IMAGE_EXTENSIONS.contains(&split_extension(&path).1.as_str()) {
            places.push(self.paths.map_path.with_file_name(file_name));
        }
        if let Some(found) = places.iter().find(|place| place.is_file() && !place.is_symlink()) {
            self.contents.add_from_disk(&path, found)?;
            return Ok(true);
        }
        let copies = self.contents.sources.copies(std::slice::from_ref(&path));
        let Some(&(_, file)) = copies.iter().find(|(owner, _)| *owner == Owner::Mapper) else {
            return Ok(false);
        };
        self.contents.add_file(&path, file)?;
        Ok(true)
    }

    /// Returns the path for one if the mapper has none.
    fn add_level_shot(&mut self) -> Result<Option<String>, PackError> {
        let Some(stem) = clean_path(&self.named(&self.paths.game.profile.build.pack.level_shot))
        else {
            return Ok(None);
        };
        for extension in IMAGE_EXTENSIONS {
            if self.add_own(&format!("{stem}.{extension}"))? {
                return Ok(None);
            }
        }
        Ok(Some(format!("{stem}.jpg")))
    }

    fn add_lists(&mut self) -> Result<(), PackError> {
        let setup = &self.paths.game.profile.build.pack;
        let path_of = |list: &Option<String>| clean_path(&self.named(list.as_ref()?));
        let report = &self.contents.report;
        let mut lists = Vec::new();
        if let Some(path) = path_of(&setup.dependency_list) {
            let names =
                report.relies_on.iter().filter_map(|it| it.file_name()?.to_str()?.split_once('_'));
            let mut lines = Vec::from_iter(names.map(|(name, _version)| format!("{name}\n")));
            lines.dedup();
            lists.push((path, lines.concat()));
        }
        if let Some(path) = path_of(&setup.resource_list) {
            let sent = report
                .files
                .values()
                .filter(|it| !matches!(split_extension(&it.path).1.as_str(), "bsp" | "txt"));
            lists.push((path, String::from_iter(sent.map(|file| format!("{}\n", file.path)))));
        }
        for (path, text) in lists {
            if !self.add_own(&path)? && !text.is_empty() {
                self.contents.add(&path, text.into(), Origin::Made)?;
            }
        }
        Ok(())
    }
}
