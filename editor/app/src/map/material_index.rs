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
}

#[derive(Default)]
pub struct MaterialIndex {
    materials: Option<Arc<Materials>>,
    /// The game's, by lower-case name.
    known: BTreeMap<String, MaterialName>,
    /// By lower-case name. A texture's WAD counts as its folder.
    wad_folders: HashMap<String, String>,
    /// Every folder at any depth, with how many materials are in it or below it.
    folders: Vec<(String, usize)>,
    usage: MaterialUse,
    /// By lower-case name. It also holds those that the game lacks.
    used: BTreeMap<String, (MaterialName, usize)>,
    listed: Option<(MaterialFilter, Arc<[MaterialName]>)>,
}

impl MaterialIndex {
    pub fn follow(&mut self, editor: &Editor) {
        let materials = &editor.game().materials;
        if self.materials.as_ref().is_none_or(|known| !Arc::ptr_eq(known, materials)) {
            let names = materials.names().into_iter();
            self.known = names.map(|name| (name.to_lowercase(), name.as_str().into())).collect();
            let mut folders = BTreeMap::new();
            for name in self.known.keys() {
                for (slash, _) in name.match_indices('/') {
                    *folders.entry(name[..=slash].to_owned()).or_default() += 1;
                }
            }
            let wad_folder = |name: &String| {
                Some((name.clone(), format!("{}/", materials.wad_of(name)?.file_name())))
            };
            self.wad_folders = self.known.keys().filter_map(wad_folder).collect();
            for folder in self.wad_folders.values() {
                *folders.entry(folder.clone()).or_default() += 1;
            }
            self.folders = folders.into_iter().collect();
            self.materials = Some(materials.clone());
            self.listed = None;
        }
        if self.usage.follow(&editor.history().current().document) {
            self.used.clear();
            for (name, count) in self.usage.counts() {
                self.used.entry(name.to_lowercase()).or_insert((name, 0)).1 += count;
            }
            self.listed.take_if(|(filter, _)| filter.only_used);
        }
    }

    pub fn folders(&self) -> &[(String, usize)] {
        &self.folders
    }

    /// How many faces and patches have it.
    pub fn uses(&self, name: &str) -> usize {
        self.used.get(&name.to_lowercase()).map_or(0, |&(_, count)| count)
    }

    /// In alphabetical order. It is worked out again only when something changed.
    pub fn list(&mut self, filter: &MaterialFilter) -> Arc<[MaterialName]> {
        self.listed.take_if(|(old, _)| old != filter);
        let (_, names) = self.listed.get_or_insert_with(|| {
            let search = filter.search.to_lowercase();
            let wanted = |(key, name): (&String, MaterialName)| {
                let has_words = search.split_whitespace().all(|word| key.contains(word));
                let is_in_folder = key.starts_with(&filter.folder)
                    || self.wad_folders.get(key) == Some(&filter.folder);
                (is_in_folder && has_words).then_some(name)
            };
            let names = if filter.only_used {
                self.used.iter().map(|(key, &(name, _))| (key, name)).filter_map(wanted).collect()
            } else {
                self.known.iter().map(|(key, &name)| (key, name)).filter_map(wanted).collect()
            };
            (filter.clone(), names)
        });
        names.clone()
    }
}
