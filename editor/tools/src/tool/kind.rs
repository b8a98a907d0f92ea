//! The tools by name.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ToolKind {
    #[default]
    Select,
    Marquee,
    Ruler,
    Rotate,
    Scale,
    Shear,
    Clip,
    Hull,
    Vertex,
    Edge,
    Face,
    Patch,
    Hinge,
    Door,
    /// Places a train's corners, a jump pad's landing place or a teleporter's destination.
    Route,
    /// Waits for a click on the entity to link to.
    Target,
}

impl ToolKind {
    pub const fn title(self) -> &'static str {
        match self {
            Self::Select => "select",
            Self::Marquee => "marquee",
            Self::Ruler => "ruler",
            Self::Rotate => "rotate",
            Self::Scale => "scale",
            Self::Shear => "shear",
            Self::Clip => "clip",
            Self::Hull => "hull",
            Self::Vertex => "vertex",
            Self::Edge => "edge",
            Self::Face => "face",
            Self::Patch => "patch",
            Self::Hinge => "hinge",
            Self::Door => "door",
            Self::Route => "route",
            Self::Target => "target",
        }
    }

    /// As key scopes name it. The edge and face tools share the vertex tool's keys.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Edge | Self::Face => Self::Vertex.title(),
            _ => self.title(),
        }
    }
}
