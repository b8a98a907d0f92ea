//! Whose habits the keys or the mouse follow.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Preset {
    #[default]
    Jamb,
    Radiant,
}

impl Preset {
    pub const ALL: [Self; 2] = [Self::Jamb, Self::Radiant];

    /// An unknown name gives the default.
    pub fn named(name: Option<&str>) -> Self {
        Self::ALL.into_iter().find(|preset| preset.name() == name).unwrap_or_default()
    }

    /// As settings keep it. The default has none.
    pub fn name(self) -> Option<&'static str> {
        (self == Self::Radiant).then_some("radiant")
    }

    pub fn title(self) -> &'static str {
        ["Jamb", "Radiant"][self as usize]
    }

    /// As settings keep it for the mouse, where the default has a name too.
    pub fn mouse_name(self) -> &'static str {
        self.name().unwrap_or("trenchbroom")
    }

    pub fn mouse_title(self) -> &'static str {
        ["TrenchBroom", "Radiant"][self as usize]
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Jamb => "Follows TrenchBroom's keys and mouse.",
            Self::Radiant => {
                "Follows NetRadiant-custom: Shift+click selects, Ctrl+click takes a face, a drag \
                 beside a brush resizes it, and a right click switches mouse look on and off."
            }
        }
    }
}
