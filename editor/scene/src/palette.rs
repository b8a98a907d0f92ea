//! Every colour that the views use, for a dark and a light theme.

use jamb_render::Colour;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    pub background: Colour,
    /// Edges drawn over faces.
    pub edge: Colour,
    /// Edges in a wireframe.
    pub wire: Colour,
    pub grid_on_faces: Colour,
    pub grid_backdrop: Colour,
    /// X, Y and Z.
    pub axes: [Colour; 3],
    pub selection: Colour,
    /// Handles, and whatever a drag would take hold of.
    pub handle: Colour,
    /// The handle under the pointer.
    pub hovered: Colour,
    pub clip: Colour,
    /// Locked things and the bounds of groups.
    pub locked: Colour,
    pub problem: Colour,
    pub guide: Colour,
    pub link: Colour,
    pub trigger: Colour,
    pub text: Colour,
}

impl Palette {
    pub const DARK: Self = Self {
        background: Colour::hex(0x17191e),
        edge: Colour::hex(0x05060a).faded(0.3),
        wire: Colour::hex(0x8f98aa),
        grid_on_faces: Colour::hex(0xffffff).faded(0.13),
        grid_backdrop: Colour::hex(0x9fb0d0).faded(0.2),
        axes: [Colour::hex(0xf2555a), Colour::hex(0x6fd05c), Colour::hex(0x4c9dff)],
        selection: Colour::hex(0xff4438),
        handle: Colour::hex(0xffd83d),
        hovered: Colour::hex(0xffffff),
        clip: Colour::hex(0xff962e),
        locked: Colour::hex(0x5c9dff),
        problem: Colour::hex(0xff2e4d),
        guide: Colour::hex(0xdde3ee),
        link: Colour::hex(0x3fe0c5),
        trigger: Colour::hex(0xf0b940),
        text: Colour::hex(0xf0f2f6),
    };

    pub const LIGHT: Self = Self {
        background: Colour::hex(0xeceef2),
        wire: Colour::hex(0x3a4150),
        grid_backdrop: Colour::hex(0x30405e).faded(0.22),
        axes: [Colour::hex(0xd92d35), Colour::hex(0x2f9e35), Colour::hex(0x1f6fe5)],
        selection: Colour::hex(0xe5231a),
        handle: Colour::hex(0xe8b000),
        hovered: Colour::hex(0xff7a1a),
        guide: Colour::hex(0x586174),
        link: Colour::hex(0x0aa58c),
        text: Colour::hex(0x1b1e25),
        ..Self::DARK
    };
}

/// How strongly selected things are washed with the selection's colour.
pub(crate) const SELECTION_TINT: f32 = 0.12;
pub(crate) const LOCKED_TINT: f32 = 0.25;
/// For an entity whose class no definition names.
pub(crate) const UNKNOWN_CLASS: Colour = Colour::hex(0xb58ad6);
