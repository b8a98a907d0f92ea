//! The tool materials that every game has under some name, and what they mean.

use jamb_formats::material::SurfaceFlags;

/// How much a tool that seals nothing hides of what is behind it.
pub(crate) const TOOL_OPACITY: f32 = 0.4;

#[derive(Debug)]
pub(crate) struct Tool {
    /// The first is its name in `common/`; the rest are other games' names for it.
    names: &'static [&'static str],
    pub colour: [u8; 3],
    /// Besides those that all have.
    surface_parameters: &'static [&'static str],
}

const fn tool(
    names: &'static [&'static str],
    colour: [u8; 3],
    surface_parameters: &'static [&'static str],
) -> Tool {
    Tool { names, colour, surface_parameters }
}

#[rustfmt::skip]
pub(crate) static TOOLS: [Tool; 19] = [
    tool(&["origin"], [236, 128, 32], &["nonsolid", "origin"]),
    tool(&["caulk", "null", "bevel"], [186, 112, 150], &[]),
    tool(&["clip", "playerclip", "player_clip", "clip_player", "metalclip", "clipmetal"], [204, 58, 64], &["nonsolid", "trans", "noimpact", "playerclip"]),
    tool(&["trigger", "aaatrigger", "trigonce", "trigmulti", "trighurt", "trigtimer", "trigrelay", "trigentityname", "trigfade", "trigshotclip"], [206, 170, 44], &["nonsolid", "trans", "trigger"]),
    tool(&["nodraw"], [150, 124, 196], &["nonsolid", "trans"]),
    tool(&["nodrawnonsolid"], [122, 104, 170], &["nonsolid"]),
    tool(&["hint"], [128, 180, 56], &["nonsolid", "structural", "trans", "noimpact", "hint"]),
    tool(&["skip", "hintskip"], [150, 152, 96], &["nonsolid", "structural", "trans", "noimpact", "skip"]),
    tool(&["areaportal", "visportal"], [44, 164, 176], &["nonsolid", "structural", "trans", "areaportal"]),
    tool(&["clusterportal"], [64, 132, 204], &["nonsolid", "trans", "detail", "clusterportal"]),
    tool(&["donotenter"], [168, 76, 48], &["nonsolid", "trans", "donotenter"]),
    tool(&["botclip"], [190, 96, 88], &["nonsolid", "trans", "noimpact", "botclip"]),
    tool(&["monsterclip", "monster_clip", "clip_mon", "clip_monsters"], [160, 72, 140], &["nonsolid", "trans", "noimpact", "monsterclip"]),
    tool(&["weapclip", "weaponclip", "nodrawsolid"], [196, 104, 60], &["trans"]),
    tool(&["fullclip", "full_clip", "clip_full"], [160, 44, 60], &["playerclip"]),
    tool(&["nodrop"], [104, 128, 112], &["nonsolid", "trans", "nodrop"]),
    tool(&["slick"], [108, 172, 216], &["trans", "slick"]),
    tool(&["cushion"], [88, 168, 128], &["trans", "nodamage"]),
    tool(&["lightgrid"], [200, 184, 120], &["nonsolid", "trans", "detail", "lightgrid"]),
];

/// `skip` in the games that use WADs.
pub(crate) static SOLID_SKIP: Tool = tool(&["skip"], [150, 152, 96], &["skip"]);

impl Tool {
    /// `name` is in lower case and has no folder.
    pub fn named(name: &str) -> Option<&'static Self> {
        TOOLS.iter().find(|tool| tool.names.contains(&name))
    }

    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    pub fn path(&self) -> String {
        format!("textures/common/{}", self.name())
    }

    pub fn flags(&self) -> SurfaceFlags {
        self.all_parameters().map(SurfaceFlags::from_surface_parameter).collect()
    }

    fn all_parameters(&self) -> impl Iterator<Item = &'static str> {
        ["nodraw", "nolightmap", "nomarks"].iter().chain(self.surface_parameters).copied()
    }

    /// Its Quake III shader.
    pub fn shader(&self) -> String {
        let path = self.path();
        let opacity = (!self.flags().seals()).then(|| format!("\tqer_trans {TOOL_OPACITY}\n"));
        let lines = self.all_parameters().map(|word| format!("\tsurfaceparm {word}\n"));
        let body: String = opacity.into_iter().chain(lines).collect();
        format!("{path}\n{{\n\tqer_editorimage {path}.tga\n{body}}}\n")
    }
}
