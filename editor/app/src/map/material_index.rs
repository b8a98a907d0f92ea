//! The names that the material browser lists, with their folders and how much the map uses each.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use jamb_assets::materials::Materials;
use jamb_document::surfaces::MaterialUse;
use jamb_geometry::MaterialName;
use jamb_tools::Editor;

#[derive(Clone, Default, PartialEq)]
pub struct MaterialFilter {
    /// Every word must be somewhere in the name.
    pub search: String,
    /// With its closing slash; empty for all folders.
    pub folder: String,
    pub only_used: bool,
    /// Lower-case names, such as the favourites, that it is narrowed to.
    pub among: Option<Vec<String>>,
}

pub struct Folder {
    /// In lower case, with its closing slash.
    pub path: String,
    /// How many materials are in it or below it.
    pub count: usize,
}

#[derive(Default)]
pub struct MaterialIndex {
    materials: Option<Arc<Materials>>,
    /// The game's, by lower-case name.
    known: BTreeMap<String, MaterialName>,
    /// By lower-case name. A texture's WAD counts as its folder.
    wad_folders: HashMap<String, String>,
    usage: MaterialUse,
    /// By lower-case name. It also holds those that the game lacks.
    used: BTreeMap<String, (MaterialName, usize)>,
    listed: Option<(MaterialFilter, Arc<[MaterialName]>)>,
    folders: Option<(MaterialFilter, Arc<[Folder]>)>,
}

impl MaterialIndex {
    pub fn follow(&mut self, editor: &Editor) {
        let materials = &editor.game().materials;
        if self.materials.as_ref().is_none_or(|known| !Arc::ptr_eq(known, materials)) {
            let names = materials.names().into_iter();
            self.known = names.map(|name| (name.to_lowercase(), name.as_str().into())).collect();
            let wad_folder = |name: &String| {
                Some((name.clone(), format!("{}/", materials.wad_of(name)?.file_name())))
            };
            self.wad_folders = self.known.keys().filter_map(wad_folder).collect();
            self.materials = Some(materials.clone());
            self.listed = None;
            self.folders = None;
        }
        if self.usage.follow(&editor.history().current().document) {
            self.used.clear();
            for (name, count) in self.usage.counts() {
                self.used.entry(name.to_lowercase()).or_insert((name, 0)).1 += count;
            }
            self.listed.take_if(|(filter, _)| filter.only_used);
            self.folders.take_if(|(filter, _)| filter.only_used);
        }
    }

    /// The folders of the materials that pass the filter, whichever folder it names. Each is right
    /// before those inside it.
    pub fn folders(&mut self, filter: &MaterialFilter) -> Arc<[Folder]> {
        let filter = MaterialFilter { folder: String::new(), ..filter.clone() };
        if let Some((_, folders)) = self.folders.as_ref().filter(|(old, _)| *old == filter) {
            return folders.clone();
        }
        let mut counts = BTreeMap::<&str, usize>::new();
        for (key, _) in self.passing(&filter) {
            let own = key.match_indices('/').map(|(slash, _)| &key[..=slash]);
            for path in own.chain(self.wad_folders.get(key).map(String::as_str)) {
                *counts.entry(path).or_default() += 1;
            }
        }
        let folder = |(path, count): (&str, usize)| Folder { path: path.into(), count };
        let folders = Arc::from_iter(counts.into_iter().map(folder));
        self.folders = Some((filter, Arc::clone(&folders)));
        folders
    }

    /// How many faces and patches have it.
    pub fn uses(&self, name: &str) -> usize {
        self.used.get(&name.to_lowercase()).map_or(0, |&(_, count)| count)
    }

    /// In alphabetical order. It is worked out again only when something changed.
    pub fn list(&mut self, filter: &MaterialFilter) -> Arc<[MaterialName]> {
        if let Some((_, names)) = self.listed.as_ref().filter(|(old, _)| old == filter) {
            return names.clone();
        }
        let names = Arc::from_iter(self.passing(filter).into_iter().map(|(_, name)| name));
        self.listed = Some((filter.clone(), Arc::clone(&names)));
        names
    }

    /// Each with its lower-case name.
    fn passing(&self, filter: &MaterialFilter) -> Vec<(&String, MaterialName)> {
        let search = filter.search.to_lowercase();
        let passes = |&(key, _): &(&String, MaterialName)| {
            let is_in_folder = key.starts_with(&filter.folder)
                || self.wad_folders.get(key) == Some(&filter.folder);
            is_in_folder
                && search.split_whitespace().all(|word| key.contains(word))
                && filter.among.as_ref().is_none_or(|names| names.contains(key))
        };
        if filter.only_used {
            self.used.iter().map(|(key, &(name, _))| (key, name)).filter(passes).collect()
        } else {
            self.known.iter().map(|(key, &name)| (key, name)).filter(passes).collect()
        }
    }
}
