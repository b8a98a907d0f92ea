//! Small projects as Godot's and Bevy's tools lay them out, for tests of several crates.

use std::fs;
use std::path::{Path, PathBuf};

use jamb_assets::materials::Image;

pub struct Project {
    pub name: &'static str,
    pub config: &'static str,
    pub definitions: &'static str,
    /// The file that marks its top, and the folder of its images.
    marker: &'static str,
    images: &'static str,
}

pub const GODOT: Project = Project {
    name: "Lighthouse",
    config: include_str!("godot/GameConfig.cfg"),
    definitions: include_str!("godot/game.fgd"),
    marker: "project.godot",
    images: "textures",
};

pub const BEVY: Project = Project {
    name: "moth_garden",
    config: include_str!("bevy/GameConfig.cfg"),
    definitions: include_str!("bevy/game.fgd"),
    marker: "Cargo.toml",
    images: "assets/textures",
};

pub const OLD: Project = Project {
    name: "Cellar",
    config: include_str!("old/GameConfig.cfg"),
    definitions: include_str!("old/game.fgd"),
    marker: "project.godot",
    images: "art",
};

impl Project {
    /// Makes the project in `folder`, with the material `walls/Brick`, and its configuration in
    /// `config_folder`. Returns the path of that.
    pub fn write(&self, folder: &Path, config_folder: &Path) -> PathBuf {
        let walls = folder.join(self.images).join("walls");
        for made in [&walls, &folder.join("maps"), config_folder] {
            fs::create_dir_all(made).unwrap();
        }
        fs::write(folder.join(self.marker), "").unwrap();
        let image = Image::from_fn(4, 4, |_, _| [150, 70, 50, 255]).to_tga().unwrap();
        for name in ["Brick.tga", "Brick_normal.tga"] {
            fs::write(walls.join(name), &image).unwrap();
        }
        fs::write(config_folder.join("game.fgd"), self.definitions).unwrap();
        let config = config_folder.join("GameConfig.cfg");
        fs::write(&config, self.config).unwrap();
        config
    }
}
