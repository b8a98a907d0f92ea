//! The built-in games that a map may be for. Loading them all takes as long as opening a real map,
//! so each search loads only those whose text has the word that it is after.

use std::path::Path;

use super::Profile;
use super::built_in::{NAMES, TEXTS};

impl Profile {
    /// By what a map's `// Game:` line calls it.
    pub fn built_in_by_header(header: &str) -> Option<Self> {
        let has_name = |profile: &Self| {
            let mut names = profile.header_names.iter().chain([&profile.name, &profile.title]);
            names.any(|name| name.eq_ignore_ascii_case(header))
        };
        let by_file = NAMES.iter().find(|name| name.eq_ignore_ascii_case(header));
        let by_file = by_file.into_iter().filter_map(|name| Self::built_in(name));
        with_any_of(vec![quoted(header)]).chain(by_file).find(has_name)
    }

    /// Those that state a dialect, as no mod does. The default game is first.
    pub fn built_in_families() -> impl Iterator<Item = Self> {
        with_any_of(vec!["\ndialect =".into()])
    }

    /// Those whose classes can be told by their names.
    pub fn built_in_with_own_classes() -> impl Iterator<Item = Self> {
        with_any_of(vec!["\nown_prefix =".into()])
    }

    /// Those in whose base folder the map lies.
    pub fn built_in_around(map_path: &Path) -> impl Iterator<Item = Self> {
        let whole = std::path::absolute(map_path).unwrap_or_default();
        let folders = whole.iter().filter_map(|folder| folder.to_str()).map(quoted);
        with_any_of(folders.collect()).filter(|profile| profile.assets.is_in_base_folder(map_path))
    }
}

fn quoted(word: &str) -> String {
    format!("\"{}\"", word.to_ascii_lowercase())
}

fn with_any_of(words: Vec<String>) -> impl Iterator<Item = Profile> {
    let found = NAMES.iter().zip(TEXTS).filter(move |(_, text)| {
        let text = text.to_ascii_lowercase();
        words.iter().any(|word| text.contains(word))
    });
    found.filter_map(|(name, _)| Profile::built_in(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_search_finds_what_loading_every_game_would() {
        let names = |profiles: &mut dyn Iterator<Item = Profile>| {
            Vec::from_iter(profiles.map(|profile| profile.name))
        };
        for profile in NAMES.iter().map(|name| Profile::built_in(name).unwrap()) {
            let name = &profile.name;
            for header in profile.header_names.iter().chain([name, &profile.title]) {
                let found = Profile::built_in_by_header(&header.to_uppercase());
                assert_eq!(&found.unwrap().name, name);
            }
            for folder in &profile.assets.base_folders {
                let path = Path::new("games").join(folder.to_uppercase()).join("maps/a.map");
                assert!(names(&mut Profile::built_in_around(&path)).contains(name), "{folder}");
            }
            let own = names(&mut Profile::built_in_with_own_classes());
            assert_eq!(own.contains(name), profile.classes.own_prefix.is_some(), "{name}");
            assert!(Profile::built_in_families().any(|it| it.dialect == profile.dialect), "{name}");
        }
    }
}
