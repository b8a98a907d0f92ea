//! A map's header and dialect, as its game has them.

use std::sync::Arc;

use jamb_assets::profile::Profile;
use jamb_formats::map::{Dialect, header_value};

use crate::Document;

impl Document {
    /// An empty map, with the header by which TrenchBroom and Jamb find its game again.
    pub fn for_game(profile: &Profile, dialect: Dialect) -> Self {
        let name = profile.header_names.first();
        let mut document = Self::new(dialect, name.map(String::as_str));
        // TrenchBroom tries only the format that the header names, of which a dialect has several.
        let mut formats = profile.config.iter().flat_map(|config| &config.formats);
        if let Some((name, (format, _))) = name.zip(formats.find(|it| it.1 == dialect)) {
            Arc::make_mut(&mut document.file).header =
                format!("// Game: {name}\n// Format: {format}\n");
        }
        document
    }

    /// As [`Self::adopt_game_dialect`]. A configured game has several formats, so there the
    /// header decides, unless the faces contradict it.
    pub fn adopt_game(&mut self, profile: &Profile) {
        self.adopt_game_dialect(profile.dialect);
        let named = header_value(&self.file.header, "Format").and_then(Dialect::of_header_format);
        let Some(named) = named.filter(|_| profile.config.is_some()) else { return };
        let has_patches = self.primitives().any(|(_, it)| it.patch().is_some());
        let fits = named.face_syntax() == self.dialect().face_syntax()
            && (named.has_face_flags() || !self.has_flagged_face())
            && (named.has_patches() || !has_patches);
        if fits || self.primitive_count() == 0 {
            self.set_dialect(named);
        }
    }
}
