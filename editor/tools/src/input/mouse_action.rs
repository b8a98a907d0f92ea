//! What the mouse can be bound to, and the bindings of each preset.

/// What is done with a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Click,
    Drag,
    ClickOrDrag,
    Wheel,
}

impl Trigger {
    pub(super) fn overlaps(self, other: Self) -> bool {
        match (self, other) {
            (Self::Wheel, _) | (_, Self::Wheel) => self == other,
            (Self::ClickOrDrag, _) | (_, Self::ClickOrDrag) => true,
            _ => self == other,
        }
    }
}

/// Where an action applies. Elsewhere the next action with its binding gets its turn, so actions
/// in different places can share a binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    OneFaceSelected,
    TexturePicked,
    NearFace,
    WithSelection,
    OnSelection,
    In2d,
    In3d,
    Anywhere,
}

pub(super) struct Definition {
    pub name: &'static str,
    pub label: &'static str,
    pub trigger: Trigger,
    pub place: Place,
    /// Whether it still applies with more modifiers held, which then vary it.
    pub allows_more: bool,
    /// In the order of `Preset::ALL`.
    pub bindings: [&'static [&'static str]; 2],
}

macro_rules! mouse_actions {
    ($($action:ident $name:literal $label:literal $trigger:ident $place:ident $allows_more:literal $default:tt $radiant:tt)*) => {
        /// Where several have one binding, they are tried in this order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum MouseAction {
            $(#[doc = $label] $action,)*
        }

        impl MouseAction {
            pub const ALL: &[Self] = &[$(Self::$action,)*];

            pub(super) fn definition(self) -> &'static Definition {
                match self {
                    $(Self::$action => &Definition {
                        name: $name,
                        label: $label,
                        trigger: Trigger::$trigger,
                        place: Place::$place,
                        allows_more: $allows_more,
                        bindings: [&$default, &$radiant],
                    },)*
                }
            }
        }
    };
}

// The action, its name in settings and its label. Then its trigger, its place, whether it allows
// more modifiers, and its bindings in the TrenchBroom and the Radiant preset.
mouse_actions! {
    PlaceCamera "place camera" "Place the 3D camera, in a 2D view"
        ClickOrDrag In2d false ["Ctrl+Middle"] ["Ctrl+Middle"]
    AimCamera "aim camera" "Aim the 3D camera, in a 2D view"
        ClickOrDrag In2d false ["Shift+Middle"] ["Middle"]
    PasteProjected "paste projected" "Paste the selected face's texture"
        ClickOrDrag OneFaceSelected false ["Alt+Left"] ["Alt+Left"]
    PasteWrapped "paste wrapped" "Paste the selected face's texture, wrapped"
        ClickOrDrag OneFaceSelected false ["Alt+Shift+Left"] ["Alt+Shift+Left"]
    PasteMaterial "paste material" "Paste the selected face's material only"
        ClickOrDrag OneFaceSelected false ["Ctrl+Alt+Left"] ["Ctrl+Alt+Left"]
    PaintProjected "paint projected" "Paste the picked-up texture"
        ClickOrDrag TexturePicked false ["Ctrl+Shift+Middle"] ["Ctrl+Shift+Middle"]
    PaintWrapped "paint wrapped" "Paste the picked-up texture, wrapped"
        ClickOrDrag TexturePicked false ["Ctrl+Middle"] ["Ctrl+Middle"]
    PaintMaterial "paint material" "Paste the picked-up material only"
        ClickOrDrag TexturePicked false ["Alt+Middle"] ["Alt+Middle"]
    Push "push" "Push or pull a face"
        Drag NearFace true ["Shift+Left"] []
    Extrude "extrude" "Extrude or split at a face"
        Drag NearFace true ["Ctrl+Shift+Left"] ["Ctrl+Shift+Left"]
    MoveFace "move face" "Move a face freely"
        Drag NearFace true ["Alt+Shift+Left"] ["Alt+Shift+Left"]
    Stamp "stamp" "Stamp a face"
        Drag NearFace true ["Ctrl+Alt+Shift+Left"] ["Ctrl+Alt+Shift+Left"]
    Duplicate "duplicate" "Copy the selection"
        Drag OnSelection true ["Ctrl+Left", "Ctrl+Shift+Left"] []
    Resize "resize" "Resize the selection from beside it"
        Drag WithSelection false [] ["Left"]
    ExtrudeNearest "extrude nearest" "Extrude the nearest face, from any distance"
        Drag WithSelection false [] ["Ctrl+Alt+Left"]
    PaintObjects "select along" "Select what the pointer passes over"
        Drag Anywhere false ["Ctrl+Left"] ["Shift+Left"]
    PaintFaces "select faces along" "Select the faces that the pointer passes over"
        Drag Anywhere false ["Ctrl+Shift+Left"] ["Ctrl+Left"]
    Marquee "marquee" "Add what a rectangle touches"
        Drag Anywhere false [] ["Shift+Right"]
    ToggleObject "toggle" "Add or remove an object"
        Click Anywhere true ["Ctrl+Left"] ["Shift+Left"]
    SelectFace "select face" "Select a face"
        Click Anywhere true ["Shift+Left"] ["Ctrl+Left"]
    ToggleFace "toggle face" "Add or remove a face"
        Click Anywhere true ["Ctrl+Shift+Left"] ["Ctrl+Shift+Left"]
    PickTexture "pick texture" "Pick up a texture"
        Click Anywhere false ["Middle"] ["Middle"]
    MouseLook "mouse look" "Switch mouse look on and off"
        Click In3d true [] ["Right"]
    Look "look" "Look around"
        Drag In3d true ["Right"] []
    Orbit "orbit" "Orbit"
        Drag In3d true ["Alt+Right", "Shift+Middle"] ["Alt+Right", "Shift+Middle"]
    Pan "pan" "Pan"
        Drag Anywhere true ["Middle", "Right"] ["Right", "Middle"]
    ContextMenu "menu" "Open the entity menu"
        Click Anywhere true ["Right"] ["Ctrl+Right", "Right"]
    UseTool "tool" "Select, draw, move, or use the tool in hand"
        ClickOrDrag Anywhere true ["Left"] ["Left"]
    Zoom "zoom" "Zoom, or move forward and back"
        Wheel Anywhere true ["Wheel"] ["Wheel"]
    Drill "drill" "Select what is behind"
        Wheel Anywhere true ["Ctrl+Wheel"] ["Ctrl+Wheel"]
    GridSize "grid size" "Change the grid"
        Wheel Anywhere true ["Ctrl+Alt+Wheel"] ["Ctrl+Alt+Wheel"]
}

impl MouseAction {
    /// As settings keep it.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    pub fn label(self) -> &'static str {
        self.definition().label
    }

    pub fn trigger(self) -> Trigger {
        self.definition().trigger
    }

    /// The left button always reaches the tool in hand, since every tool's hints rely on that.
    pub(super) fn can_be_rebound(self) -> bool {
        self != Self::UseTool
    }

    /// Those that can be rebound, as a mapper looks for them: the wheel and the camera first.
    pub fn listed() -> impl Iterator<Item = Self> {
        Self::ALL.iter().rev().copied().filter(|action| action.can_be_rebound())
    }
}
