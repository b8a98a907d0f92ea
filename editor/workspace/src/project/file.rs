//! Writes one change into a project's profile, which is made if there is none.

use std::io;
use std::path::{Component, Path, PathBuf};

use jamb_assets::profile::{Body, MoverKind, Profile, ProfileError};
use jamb_assets::{Game, trenchbroom};
use jamb_formats::text::{Stored, line_end_of, with_line_feeds};
use toml_edit::{DocumentMut, Item};

use super::door::{DoorDeclaration, DoorFault};
use super::tables::{number, put, table_in};
use crate::SaveError;
use crate::save::{real_path, refuse_foreign_link, save_atomically};

/// The keys that name what the door tools make, each with its kind of class.
const TOOL_CLASSES: [(&str, MoverKind); 2] =
    [("hinged_door", MoverKind::HingedDoor), ("sliding_door", MoverKind::SlidingDoor)];

pub enum ProfileChange {
    Door(Box<DoorDeclaration>),
    /// The class of this name is no door after all.
    NoDoor(String),
    Scale {
        units_per_metre: f64,
        body: Body,
    },
}

#[derive(Debug, thiserror::Error)]
pub enum ProfileChangeError {
    #[error(transparent)]
    Door(#[from] DoorFault),
    #[error("{} is among TrenchBroom's files, which Jamb only reads", .0.display())]
    InTrenchBroom(PathBuf),
    #[error("{} is the profile of another game", .0.display())]
    OtherGame(PathBuf),
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Profile(#[from] ProfileError),
    #[error(transparent)]
    Save(#[from] SaveError),
}

/// Returns the profile as it now is. Nothing is written unless that loads.
pub fn change_profile(
    game: &Game,
    path: &Path,
    change: &ProfileChange,
) -> Result<Profile, ProfileChangeError> {
    if trenchbroom::owns(path) {
        return Err(ProfileChangeError::InTrenchBroom(path.into()));
    }
    refuse_foreign_link(path, "toml")?;
    let unreadable = |cause| ProfileChangeError::Unreadable { path: path.into(), cause };
    let stored = if path.exists() {
        if Profile::load(path)?.header_names != game.profile.header_names {
            return Err(ProfileChangeError::OtherGame(path.into()));
        }
        let bytes = std::fs::read(path).map_err(unreadable)?;
        Stored::read(&bytes).map_err(|cause| unreadable(io::Error::other(cause)))?
    } else {
        Stored { text: first_text(&game.profile, path), ..Stored::default() }
    };
    let parsed = with_line_feeds(&stored.text).parse::<DocumentMut>();
    let mut document = parsed.map_err(|cause| unreadable(io::Error::other(cause)))?;
    match change {
        ProfileChange::Door(door) => {
            door.check(game)?;
            let name = name_in_profile(&game.profile, &door.class);
            let movers = table_in(document.as_table_mut(), "movers", false);
            door.write(table_in(movers, name, false), game);
            let kind = if door.is_hinged { MoverKind::HingedDoor } else { MoverKind::SlidingDoor };
            choose_tool_classes(&mut document, &game.profile, &door.class, Some(kind));
        }
        ProfileChange::NoDoor(class) => {
            let name = name_in_profile(&game.profile, class);
            table_in(document.as_table_mut(), "movers", false).remove(name);
            choose_tool_classes(&mut document, &game.profile, class, None);
        }
        ProfileChange::Scale { units_per_metre, body } => {
            put(document.as_table_mut(), "units_per_metre", Some(number(*units_per_metre)));
            let table = table_in(document.as_table_mut(), "body", false);
            for (key, metres) in body.numbers() {
                put(table, key, Some(number(metres)));
            }
        }
    }
    let text = document.to_string().replace('\n', line_end_of(&stored.text));
    let profile = Profile::from_text(&text, path)?;
    let bytes = [stored.encoding.byte_order_mark(), stored.encoding.encode(&text)].concat();
    save_atomically(path, |out| out.write_all(&bytes))?;
    Ok(profile)
}

fn name_in_profile<'a>(profile: &'a Profile, class: &'a str) -> &'a str {
    profile
        .movers
        .keys()
        .find(|name| name.eq_ignore_ascii_case(class))
        .map_or(class, String::as_str)
}

/// The tools make the class that was declared last. `kind` is what `class` now is.
fn choose_tool_classes(
    document: &mut DocumentMut,
    profile: &Profile,
    class: &str,
    kind: Option<MoverKind>,
) {
    for (key, wanted) in TOOL_CLASSES {
        let chosen = document.get(key).and_then(Item::as_str);
        if kind == Some(wanted) {
            put(document.as_table_mut(), key, Some(class.into()));
        } else if chosen.is_some_and(|chosen| chosen.eq_ignore_ascii_case(class)) {
            let mut others = profile.movers.iter().filter(|(_, mover)| mover.kind == wanted);
            let other = others.find(|(name, _)| !name.eq_ignore_ascii_case(class));
            put(document.as_table_mut(), key, other.map(|(name, _)| name.into()));
        }
    }
}

/// It names what it extends in a way that holds on a teammate's computer too.
fn first_text(profile: &Profile, path: &Path) -> String {
    let extends = match (&profile.file, &profile.config) {
        (Some(file), Some(config)) if trenchbroom::owns(file) && profile.is_bare_config() => {
            config.name.clone()
        }
        (Some(file), _) => path_from(&path.with_file_name(""), file),
        (None, _) => profile.name.clone(),
    };
    let extends = toml::Value::from(extends);
    let mut text =
        format!("# What Jamb knows of this game's doors and player.\nextends = {extends}\n");
    // Without a configuration, the game would be called after the file.
    if let (None, Some(folder)) = (&profile.config, path.parent().and_then(Path::file_name)) {
        let name = toml::Value::from(folder.to_string_lossy().replace(char::is_control, " "));
        text += &format!("name = {name}\nheader_names = [{name}]\n");
    }
    text
}

/// The whole path, if the two share no folder but the root.
fn path_from(folder: &Path, file: &Path) -> String {
    let folder = real_path(folder);
    let file = real_path(&file.with_file_name("")).join(file.file_name().unwrap_or_default());
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b);
    let shared = Vec::from_iter(shared.map(|(part, _)| part));
    if !shared.iter().any(|part| matches!(part, Component::Normal(_))) {
        return file.display().to_string();
    }
    let up = folder.components().skip(shared.len()).map(|_| "..".into());
    let down = file.components().skip(shared.len()).map(|it| it.as_os_str().to_string_lossy());
    Vec::from_iter(up.chain(down)).join("/")
}
