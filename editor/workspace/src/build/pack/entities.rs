//! Packs the sounds, models and skies that a compiled map's entities name.

use jamb_assets::definitions::KeyType;
use jamb_assets::layout::MaterialStyle;
use jamb_assets::models::Models;
use jamb_assets::profile::Engine;
use jamb_assets::{ClassKeys, Game};
use jamb_formats::model::{self, MAX_FILE_BYTES, Variant};
use jamb_formats::text::decode;

use super::contents::{Contents, PackError, split_extension, with_extensions};

const SOUND_EXTENSIONS: [&str; 4] = ["wav", "ogg", "opus", "mp3"];

pub(super) type Keys = [(String, String)];

pub(super) fn value_of<'a>(keys: &'a Keys, key: &str) -> Option<&'a str> {
    keys.iter().find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|(_, value)| value.as_str())
}

impl Contents<'_> {
    /// A file is known by its extension, since a mod's classes may have no definition.
    pub fn add_entity(&mut self, game: &Game, keys: &Keys) -> Result<(), PackError> {
        let class = value_of(keys, "classname").unwrap_or_default();
        let setup = &game.profile.build.pack;
        if game.profile.compiler.compiled_away.iter().any(|it| it.eq_ignore_ascii_case(class)) {
            return Ok(());
        }
        for sound in setup.class_sounds.get(&class.to_lowercase()).into_iter().flatten() {
            self.offer(&with_extensions(sound, &SOUND_EXTENSIONS))?;
        }
        let class_keys = ClassKeys::new(game, class);
        for (key, value) in
            keys.iter().filter(|(key, value)| !value.is_empty() && !key.starts_with('_'))
        {
            let needed_by = format!("the {key} of a {class}");
            let key = key.to_lowercase();
            let extension = split_extension(value).1;
            let declared = class_keys.declared_type(&key);
            if let Some([sky_key, folder]) = &setup.sky
                && class == "worldspawn"
                && key == *sky_key
            {
                self.add_sky_box(&format!("{folder}{value}"), &needed_by)?;
            } else if key == "music" && game.profile.engine == Engine::Quake3 {
                for track in value.split_whitespace() {
                    self.add_sound(track, &needed_by)?;
                }
            } else if declared == Some(KeyType::Sound)
                || SOUND_EXTENSIONS.contains(&extension.as_str())
            {
                self.add_sound(value, &needed_by)?;
            } else if Models::is_readable(value) {
                self.add_model(value, &needed_by)?;
            } else if extension == "skin" {
                self.add_skin(value, &needed_by)?;
            } else if game.profile.assets.style == MaterialStyle::Quake3Shader
                && (declared == Some(KeyType::Material) || key == "targetshadernewname")
            {
                self.materials.entry(value.clone()).or_insert(needed_by);
            }
        }
        Ok(())
    }

    fn add_sound(&mut self, value: &str, needed_by: &str) -> Result<(), PackError> {
        let engine = self.sources.profile.engine;
        // A star asks Half-Life to stream the file. Elsewhere it is a sound of the player's model.
        let value = if engine == Engine::HalfLife { value.trim_start_matches('*') } else { value };
        // Enemy Territory also takes the name of a sound script, and Half-Life that of a sentence.
        if value.starts_with(['*', '!']) || !value.contains(['/', '\\', '.']) {
            return Ok(());
        }
        if !engine.adds_sound_folder() {
            return self.need(&with_extensions(value, &SOUND_EXTENSIONS), needed_by);
        }
        let ending = if split_extension(value).1.is_empty() { ".wav" } else { "" };
        self.need(&[format!("sound/{value}{ending}")], needed_by)
    }

    /// The sounds that a script beside the map names.
    pub fn add_mentioned_sounds(&mut self, script: &str) -> Result<(), PackError> {
        let Some(packed) = self.report.files.get(&script.to_lowercase()) else { return Ok(()) };
        let text = decode(&packed.bytes);
        let code = text.lines().filter_map(|line| line.split("//").next());
        for word in code.flat_map(str::split_whitespace).map(|word| word.trim_matches('"')) {
            if SOUND_EXTENSIONS.contains(&split_extension(word).1.as_str()) {
                self.add_sound(word, script)?;
            }
        }
        Ok(())
    }

    fn add_model(&mut self, path: &str, needed_by: &str) -> Result<(), PackError> {
        let sources = self.sources;
        let (stem, extension) = split_extension(path);
        let mut paths = vec![path.to_owned()];
        if extension == "md3" {
            paths.push(format!("{stem}.mdc"));
        }
        let was_packed = paths.iter().any(|path| self.has(path));
        self.need(&paths, needed_by)?;
        let Some(&(_, file)) = sources.copies(&paths).first() else { return Ok(()) };
        if was_packed || !paths.iter().any(|path| self.has(path)) {
            return Ok(());
        }
        // Quake III's levels of detail, and Half-Life's files of textures and animations.
        let stem = split_extension(file.path()).0;
        for sibling in sources.files.under(stem) {
            let (name, end) = split_extension(sibling.path());
            let suffix = name.get(stem.len()..).unwrap_or_default().as_bytes();
            let belongs = match end.as_str() {
                "md3" => matches!(suffix, b"_1" | b"_2"),
                "mdl" => matches!(suffix, b"t" | b"T" | [b'0'..=b'9', b'0'..=b'9']),
                _ => false,
            };
            if belongs && end == extension {
                self.offer(&[sibling.path().to_owned()])?;
            }
        }
        // The models of the games with WADs carry their textures.
        if sources.profile.assets.style == MaterialStyle::Wad {
            return Ok(());
        }
        let bytes = file.read_start(MAX_FILE_BYTES + 1)?;
        let model = match model::parse(bytes, file.path(), Variant::default(), &|_| None) {
            Ok(model) => model,
            Err(cause) => {
                self.note(format!("The textures of {path} are not packed: {cause}."));
                return Ok(());
            }
        };
        for surface in
            model.surfaces.iter().filter(|it| it.texture.is_none() && !it.material.is_empty())
        {
            if sources.profile.assets.style == MaterialStyle::Quake3Shader {
                self.materials.entry(surface.material.clone()).or_insert_with(|| path.into());
            } else {
                self.need(std::slice::from_ref(&surface.material), path)?;
            }
        }
        Ok(())
    }

    /// Lines of `surface,shader`.
    fn add_skin(&mut self, path: &str, needed_by: &str) -> Result<(), PackError> {
        self.need(&[path.to_owned()], needed_by)?;
        let Some(packed) = self.report.files.get(&path.to_lowercase()) else { return Ok(()) };
        for (_, shader) in decode(&packed.bytes).lines().filter_map(|line| line.split_once(',')) {
            let shader = shader.trim().trim_matches('"');
            if !shader.is_empty() {
                self.materials.entry(shader.into()).or_insert_with(|| path.into());
            }
        }
        Ok(())
    }
}
