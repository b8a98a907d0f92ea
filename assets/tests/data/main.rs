//! Game data as a mapper has it on disk: folders, archives, scripts and images.

mod built_in;
#[path = "../../../tests/configs/mod.rs"]
mod configs;
mod files;
mod install;
mod materials;
mod models;
mod own_games;
mod wads;

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use jamb_assets::Game;
use jamb_assets::materials::Image;
use jamb_assets::profile::Profile;

type Contents<'a> = &'a [(&'a str, Vec<u8>)];

fn folder(files: Contents<'_>) -> tempfile::TempDir {
    let root = tempfile::Builder::new().prefix("jämb ").tempdir().unwrap();
    for (path, bytes) in files {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    root
}

fn load(profile: &str, dirs: &[&Path]) -> Game {
    let dirs: Vec<_> = dirs.iter().map(PathBuf::from).collect();
    Game::load(Profile::built_in(profile).unwrap(), &dirs, &[]).unwrap()
}

fn zip(files: Contents<'_>) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A wholly transparent image, 4 pixels high.
fn tga(width: u32) -> Vec<u8> {
    Image::from_fn(width, 4, |_, _| [10, 20, 30, 0]).to_tga().unwrap()
}

fn padded(name: &str, width: usize) -> Vec<u8> {
    name.bytes().chain(std::iter::repeat(0)).take(width).collect()
}

fn numbers(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}
