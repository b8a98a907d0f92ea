//! What one material is to the editor, the compiler and the game.

use std::sync::{Arc, OnceLock};

use jamb_formats::image::WalHeader;
use jamb_formats::material::program::{Fog, Program};
use jamb_formats::material::{Blend, Lighting, Shading, Sides, SurfaceFlags};
use jamb_formats::model::Texture;

use super::picture::Picture;

#[derive(Clone, Debug)]
pub struct Material {
    /// As it was asked for.
    pub name: String,
    pub flags: SurfaceFlags,
    /// The words of its shader's `surfaceparm` lines, in lower case.
    pub surface_parameters: Vec<String>,
    /// The well-known tool that it is, by that tool's name in Quake III's `common/`.
    pub tool_name: Option<&'static str>,
    /// `Alpha` whenever `opacity` is below 1 and nothing else was asked for.
    pub blend: Blend,
    /// From 0 to 1; multiplies the picture's alpha.
    pub opacity: f32,
    /// Pixels of the picture with less alpha than this are holes.
    pub cutout: Option<f32>,
    pub sides: Sides,
    /// Game paths of a sky's six images, in the order of [`SKY_FACES`], if the data has them all.
    pub sky_box: Option<[String; 6]>,
    /// A Quake II texture's contents, flags and value, which a face with none of its own takes.
    pub wal_header: Option<WalHeader>,
    /// The file and line of its shader or material, when game data declares one.
    pub declared_at: Option<String>,
    /// The file that its picture comes from, through the archive that won.
    pub image_file: Option<String>,
    /// Its script is in no `shaderlist.txt`: the game reads the shader, and q3map2 does not.
    pub is_unlisted: bool,
    pub lighting: Lighting,
    /// Where a Doom 3 material forces shadows or rules them out.
    pub casts_shadows: Option<bool>,
    pub(super) program: Option<Arc<Program>>,
    /// What a well-known name says that it is for, whatever the game's shader says.
    pub(super) purpose: SurfaceFlags,
    pub(super) picture: Picture,
    pub(super) alpha: AlphaUse,
    /// The compiler takes its size from the first of these that loads.
    pub(super) size_sources: Vec<Picture>,
    pub(super) size: OnceLock<[u32; 2]>,
}

/// The endings of a sky box's image names.
pub const SKY_FACES: [&str; 6] = ["rt", "lf", "ft", "bk", "up", "dn"];

/// What becomes of the image's own alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AlphaUse {
    Ignore,
    Keep,
    Invert,
}

impl Material {
    /// An opaque, solid material with no picture.
    pub(super) fn plain(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            flags: SurfaceFlags::empty(),
            surface_parameters: Vec::new(),
            tool_name: None,
            blend: Blend::Opaque,
            opacity: 1.0,
            cutout: None,
            sides: Sides::Front,
            sky_box: None,
            wal_header: None,
            declared_at: None,
            image_file: None,
            is_unlisted: false,
            lighting: Lighting::default(),
            casts_shadows: None,
            program: None,
            purpose: SurfaceFlags::empty(),
            picture: Picture::Missing,
            alpha: AlphaUse::Ignore,
            size_sources: Vec::new(),
            size: OnceLock::new(),
        }
    }

    /// For a texture that a model brings along in the file at `location`.
    pub(super) fn of_model(name: &str, location: String, texture: Arc<Texture>) -> Self {
        let uses_alpha = texture.cutout.is_some() || texture.blend == Blend::Alpha;
        let mut material = Self::plain(name);
        material.blend = texture.blend;
        material.cutout = texture.cutout;
        material.sides = texture.sides;
        material.alpha = if uses_alpha { AlphaUse::Keep } else { AlphaUse::Ignore };
        material.image_file = Some(location.clone());
        material.picture = Picture::InModel { location, texture };
        material.size_sources.push(material.picture.clone());
        material
    }

    fn is(&self, any_of: SurfaceFlags) -> bool {
        (self.flags | self.purpose).intersects(any_of)
    }

    /// The game draws it as bright as it is painted, whatever light there is.
    pub fn is_full_bright(&self) -> bool {
        self.lighting.shading == Shading::FullBright
    }

    /// It is the compiler that makes a brush a fog, so a shader that it does not read gives none.
    pub fn fog(&self) -> Option<Fog> {
        if self.is_unlisted { None } else { self.program.as_ref()?.fog }
    }

    /// No picture was found, so it shows the placeholder.
    pub fn is_missing(&self) -> bool {
        matches!(self.picture, Picture::Missing)
    }

    /// The game does not draw it.
    pub fn is_tool(&self) -> bool {
        self.is(SurfaceFlags::NO_DRAW | SurfaceFlags::SKIP | SurfaceFlags::ORIGIN)
    }

    pub fn is_origin(&self) -> bool {
        self.is(SurfaceFlags::ORIGIN)
    }

    pub fn is_trigger(&self) -> bool {
        self.is(SurfaceFlags::TRIGGER)
    }

    /// An invisible wall for players, monsters or bots.
    pub fn is_clip(&self) -> bool {
        self.is(SurfaceFlags::CLIP) && self.is_tool()
    }

    pub fn is_nodraw(&self) -> bool {
        self.is(SurfaceFlags::NO_DRAW)
    }

    pub fn is_hint(&self) -> bool {
        self.is(SurfaceFlags::HINT)
    }

    pub fn is_skip(&self) -> bool {
        self.is(SurfaceFlags::SKIP)
    }

    pub fn is_area_portal(&self) -> bool {
        self.is(SurfaceFlags::AREA_PORTAL)
    }

    pub fn is_sky(&self) -> bool {
        self.flags.contains(SurfaceFlags::SKY)
    }

    pub fn is_liquid(&self) -> bool {
        self.flags.intersects(SurfaceFlags::LIQUID)
    }

    pub fn is_fog(&self) -> bool {
        self.flags.contains(SurfaceFlags::FOG)
    }

    pub fn is_detail(&self) -> bool {
        self.flags.contains(SurfaceFlags::DETAIL)
    }

    /// For a whole brush, ask the union of its faces' `flags`.
    pub fn blocks_player(&self) -> bool {
        self.flags.blocks_player()
    }

    /// The flags as the compiler will see them: none, if it does not read the shader.
    /// For a whole brush, ask the union of these whether it [seals](SurfaceFlags::seals).
    pub fn compiler_flags(&self) -> SurfaceFlags {
        if self.is_unlisted { SurfaceFlags::empty() } else { self.flags }
    }
}
