//! Which objects and faces the filters leave out. The built-in ones are NetRadiant-custom's.

use std::collections::BTreeSet;

use jamb_assets::Game;
use jamb_assets::materials::{Blend, Material, SurfaceFlags};
use jamb_assets::profile::FilterRule;
use jamb_geometry::{FaceFlags, MaterialName};

use crate::{Entity, Primitive, Shape};

macro_rules! filters {
    ($($filter:ident $name:literal)*) => {
        /// A kind of thing that can be left out of the views.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Filter {
            $($filter,)*
        }

        impl Filter {
            pub const ALL: &[Self] = &[$(Self::$filter,)*];

            /// As commands, profiles and settings write it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$filter => $name,)*
                }
            }
        }
    };
}

filters! {
    World "world"
    Entities "entities"
    AreaPortal "areaportal"
    Translucent "translucent"
    Liquid "liquid"
    Caulk "caulk"
    Clip "clip"
    Paths "paths"
    ClusterPortal "clusterportal"
    Lights "lights"
    Structural "structural"
    Detail "detail"
    Patches "patches"
    Hint "hint"
    Models "models"
    Trigger "trigger"
    BotClip "botclip"
    Sky "sky"
    Decals "decals"
    LightGrid "lightgrid"
}

/// A face or a patch, as filters see it.
#[derive(Clone, Copy)]
pub struct FilteredSurface {
    pub material: MaterialName,
    pub flags: Option<FaceFlags>,
}

impl FilteredSurface {
    fn all_of(shape: &Shape) -> impl Iterator<Item = Self> {
        let (brush, patch) = match shape {
            Shape::Brush(brush) => (Some(brush), None),
            Shape::Patch(patch) => (None, Some(Self { material: patch.material, flags: None })),
            Shape::Broken(_) => (None, None),
        };
        let faces = brush.into_iter().flat_map(|brush| brush.visible_faces());
        faces.map(|(_, face)| Self::from(face.surface)).chain(patch)
    }

    fn is_taken_by(self, game: &Game, rule: &FilterRule) -> bool {
        let material = game.materials.get(&self.material);
        let (contents, surface) = match (self.flags, material.wal_header) {
            (Some(own), _) => (own.contents, own.flags),
            (None, Some(wal)) => (wal.contents, wal.flags),
            (None, None) => (0, 0),
        };
        rule.takes_face(&material, contents, surface)
    }

    /// What its own flags say, in a game whose compiler reads Quake II's bits.
    fn own_meaning(self, game: &Game) -> SurfaceFlags {
        match (self.flags, game.profile.origin_contents) {
            (Some(own), Some(_)) => SurfaceFlags::from_quake2(own.contents, own.flags),
            _ => SurfaceFlags::empty(),
        }
    }

    /// Whether the profile has it drawn see-through.
    pub fn is_see_through(self, game: &Game, class: &str) -> bool {
        let mut rules = game.profile.filters.values().filter(|rule| rule.see_through);
        rules.any(|rule| rule.takes_class(class) || self.is_taken_by(game, rule))
    }
}

impl From<jamb_geometry::Surface> for FilteredSurface {
    fn from(surface: jamb_geometry::Surface) -> Self {
        Self { material: surface.material, flags: surface.flags }
    }
}

impl Filter {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|filter| filter.name().eq_ignore_ascii_case(name))
    }

    fn takes_point_entity(self, entity: &Entity) -> bool {
        match self {
            Self::Entities => true,
            Self::Trigger => entity.has_class_starting("trigger_"),
            Self::Paths => entity.has_class_starting("path_"),
            Self::Lights => entity.is_light(),
            Self::Models => {
                let has_model = entity.get("model").is_some() && !entity.is_light();
                has_model || entity.has_class_starting("misc_model")
            }
            _ => false,
        }
    }

    fn takes_primitive(self, game: &Game, owner: &Entity, primitive: &Primitive) -> bool {
        let surfaces = || FilteredSurface::all_of(primitive.shape());
        let any =
            |is: fn(&Material) -> bool| surfaces().any(|it| is(&game.materials.get(&it.material)));
        let any_flagged = |flags| surfaces().any(|it| it.own_meaning(game).intersects(flags));
        let is_detail_class = owner.has_class_starting("func_detail");
        let is_world =
            owner.has_class_starting("worldspawn") || owner.is_group() || is_detail_class;
        let is_detail = || {
            let mut flags = surfaces().filter_map(|it| it.flags);
            is_detail_class
                || flags.any(|flags| flags.contents & FaceFlags::DETAIL != 0)
                || any(Material::is_detail)
        };
        match self {
            Self::World => is_world,
            Self::Entities => !is_world,
            Self::AreaPortal => {
                owner.has_class_starting("func_areaportal") || any(Material::is_area_portal)
            }
            Self::Translucent => {
                any(|it| it.blend != Blend::Opaque || it.cutout.is_some())
                    || any_flagged(SurfaceFlags::TRANSLUCENT)
            }
            Self::Liquid => {
                any(|it| it.is_liquid() || is_in_folder(it, "liquids/"))
                    || any_flagged(SurfaceFlags::LIQUID)
            }
            Self::Clip => {
                any(|it| it.is_clip() || it.tool_name == Some("weapclip"))
                    || any_flagged(SurfaceFlags::CLIP)
            }
            Self::ClusterPortal => any(|it| it.tool_name == Some("clusterportal")),
            Self::Structural => primitive.brush().is_some() && !is_detail(),
            Self::Detail => is_detail(),
            Self::Patches => primitive.patch().is_some(),
            Self::Hint => {
                any(Material::is_hint)
                    || any_flagged(SurfaceFlags::HINT)
                    || (any(Material::is_skip) && !any(|it| !it.is_skip()))
            }
            Self::Trigger => owner.has_class_starting("trigger_") || any(Material::is_trigger),
            Self::BotClip => any(|it| matches!(it.tool_name, Some("botclip" | "donotenter"))),
            Self::Sky => any(Material::is_sky) || any_flagged(SurfaceFlags::SKY),
            Self::Decals => any(|it| is_in_folder(it, "decals/")),
            Self::LightGrid => any(|it| it.tool_name == Some("lightgrid")),
            Self::Caulk | Self::Paths | Self::Lights | Self::Models => false,
        }
    }
}

fn is_in_folder(material: &Material, folder: &str) -> bool {
    let start = material.name.trim_start_matches("textures/").get(..folder.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(folder))
}

/// An undrawn face with no other job. Quake's `skip` is one, since it is as solid as any other.
fn is_caulk(material: &Material) -> bool {
    match material.tool_name {
        Some("caulk" | "nodraw" | "nodrawnonsolid") => true,
        Some("skip") => material.blocks_player(),
        Some(_) => false,
        None => {
            let jobs = SurfaceFlags::CLIP
                | SurfaceFlags::TRIGGER
                | SurfaceFlags::HINT
                | SurfaceFlags::SKIP
                | SurfaceFlags::ORIGIN
                | SurfaceFlags::AREA_PORTAL
                | SurfaceFlags::SKY;
            material.is_nodraw() && !material.flags.intersects(jobs)
        }
    }
}

/// The filters that are on, and the materials that are hidden.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filters {
    built_in: BTreeSet<Filter>,
    /// Of all that are on, in lower case. One may belong to a game that is not open.
    names: BTreeSet<String>,
    /// In lower case.
    pub materials: BTreeSet<String>,
}

impl Filters {
    pub const NONE: Self =
        Self { built_in: BTreeSet::new(), names: BTreeSet::new(), materials: BTreeSet::new() };

    pub fn names(&self) -> &BTreeSet<String> {
        &self.names
    }

    /// Turns on the filters of these lower-case names, and no others.
    pub fn set_names(&mut self, names: BTreeSet<String>) {
        self.built_in = names.iter().filter_map(|name| Filter::named(name)).collect();
        self.names = names;
    }

    /// The names of those that are on and that this game has.
    pub fn in_force<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = &'a str> {
        let names = self.names.iter().map(String::as_str);
        names.filter(|name| Self::exists(game, name))
    }

    /// Whether a filter of this name is built in, or in the game's profile.
    pub fn exists(game: &Game, name: &str) -> bool {
        Filter::named(name).is_some()
            || game.profile.filters.keys().any(|own| own.eq_ignore_ascii_case(name))
    }

    fn rules<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = &'a FilterRule> {
        let is_on = |name: &str| self.names.iter().any(|it| it.eq_ignore_ascii_case(name));
        game.profile.filters.iter().filter(move |(name, _)| is_on(name)).map(|(_, rule)| rule)
    }

    /// Whether the two leave out the same faces of the brushes that both show.
    pub fn hide_same_faces(&self, other: &Self, game: &Game) -> bool {
        self.materials == other.materials
            && self.built_in.contains(&Filter::Caulk) == other.built_in.contains(&Filter::Caulk)
            && self.rules(game).eq(other.rules(game))
    }

    pub fn hide_surface(&self, game: &Game, surface: FilteredSurface) -> bool {
        self.materials.iter().any(|name| name.eq_ignore_ascii_case(&surface.material))
            || (self.built_in.contains(&Filter::Caulk)
                && is_caulk(&game.materials.get(&surface.material)))
            || self.rules(game).any(|rule| surface.is_taken_by(game, rule))
    }

    pub(crate) fn hide_point_entity(&self, entity: &Entity) -> bool {
        self.built_in.iter().any(|filter| filter.takes_point_entity(entity))
    }

    /// By its kind, or because every face of it is hidden.
    pub(crate) fn hide_primitive(
        &self,
        game: &Game,
        owner: &Entity,
        primitive: &Primitive,
    ) -> bool {
        if self.names.is_empty() && self.materials.is_empty() {
            return false;
        }
        let mut surfaces = FilteredSurface::all_of(primitive.shape()).peekable();
        self.built_in.iter().any(|filter| filter.takes_primitive(game, owner, primitive))
            || self.rules(game).any(|rule| rule.takes_class(owner.class()))
            || (surfaces.peek().is_some() && surfaces.all(|it| self.hide_surface(game, it)))
    }
}
