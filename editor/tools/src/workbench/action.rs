//! Everything that a mapper can ask of a map, as data.

use crate::features::brush::clip_tool::ClipAction;
use crate::features::brush::csg::CsgAction;
use crate::features::brush::draw::ShapeAction;
use crate::features::brush::hull_tool::HullAction;
use crate::features::brush::push::PushAction;
use crate::features::brush::vertices::VertexAction;
use crate::features::camera::navigate::CameraAction;
use crate::features::clipboard::ClipboardAction;
use crate::features::door::door_tool::DoorToolAction;
use crate::features::door::guides::DoorGuideAction;
use crate::features::door::swing::DoorAction;
use crate::features::entity::bind::BindAction;
use crate::features::entity::create::EntityAction;
use crate::features::entity::keys::KeyAction;
use crate::features::entity::link::LinkAction;
use crate::features::grid::GridAction;
use crate::features::history::HistoryAction;
use crate::features::mover::route_tool::RouteAction;
use crate::features::mover::settings::MoverAction;
use crate::features::organise::darkradiant::DarkRadiantAction;
use crate::features::organise::filters::FilterAction;
use crate::features::organise::groups::GroupAction;
use crate::features::organise::hide::HideAction;
use crate::features::organise::layers::LayerAction;
use crate::features::organise::netradiant::NetRadiantAction;
use crate::features::organise::outline::OutlineAction;
use crate::features::patch::point_tool::PatchPointAction;
use crate::features::patch::shapes::PatchAction;
use crate::features::play::timeline::TimelineAction;
use crate::features::play::walk::WalkAction;
use crate::features::prefab::PrefabAction;
use crate::features::problems::ProblemAction;
use crate::features::select::choose::SelectAction;
use crate::features::select::regions::RegionAction;
use crate::features::select::similar::SimilarAction;
use crate::features::texture::align::AlignAction;
use crate::features::texture::materials::MaterialAction;
use crate::features::texture::paste::PasteAction;
use crate::features::texture::wads::WadAction;
use crate::features::transform::repeat::RepeatAction;
use crate::features::transform::rotate::RotateAction;
use crate::features::transform::scale::ScaleAction;
use crate::features::transform::translate::MoveAction;
use crate::tool::ToolKind;

macro_rules! actions {
    ($($variant:ident($action:ty),)*) => {
        /// Panels make these, and commands parse into them. `Workbench::apply` carries them out.
        #[derive(Clone, Debug)]
        pub enum Action {
            /// Backs out one step: the drag, the tool's points, the tool, the swing, the selection,
            /// the open group.
            Escape,
            /// Takes up the tool that sets this key to the entity that is clicked next.
            PickTarget { key: String },
            $($variant($action),)*
        }

        $(impl From<$action> for Action {
            fn from(action: $action) -> Self {
                Self::$variant(action)
            }
        })*
    };
}

actions! {
    ToggleTool(ToolKind),
    History(HistoryAction),
    Grid(GridAction),
    Camera(CameraAction),
    Problem(ProblemAction),
    Select(SelectAction),
    Similar(SimilarAction),
    Region(RegionAction),
    Outline(OutlineAction),
    Group(GroupAction),
    Layer(LayerAction),
    DarkRadiant(DarkRadiantAction),
    NetRadiant(NetRadiantAction),
    Hide(HideAction),
    Filter(FilterAction),
    Shape(ShapeAction),
    Csg(CsgAction),
    Push(PushAction),
    Clip(ClipAction),
    Hull(HullAction),
    Vertex(VertexAction),
    Move(MoveAction),
    Rotate(RotateAction),
    Scale(ScaleAction),
    Repeat(RepeatAction),
    Align(AlignAction),
    Paste(PasteAction),
    Material(MaterialAction),
    Wad(WadAction),
    Patch(PatchAction),
    PatchPoint(PatchPointAction),
    Entity(EntityAction),
    Key(KeyAction),
    Link(LinkAction),
    Bind(BindAction),
    Door(DoorAction),
    DoorTool(DoorToolAction),
    DoorGuide(DoorGuideAction),
    Mover(MoverAction),
    Route(RouteAction),
    Walk(WalkAction),
    Timeline(TimelineAction),
    Clipboard(ClipboardAction),
    Prefab(PrefabAction),
}

/// What the time that an action takes grows with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    Instant,
    /// The objects that are selected, or that the nearest undo or redo step holds.
    Selection,
    /// All the objects of the map.
    Map,
}

impl Action {
    /// Whether it may run while a drag holds objects. Any action may while the camera is dragged.
    pub fn works_mid_drag(&self) -> bool {
        matches!(
            self,
            Self::Escape
                | Self::Grid(_)
                | Self::DoorGuide(_)
                | Self::Door(DoorAction::Swing)
                | Self::Clip(ClipAction::NextSide)
                | Self::DoorTool(DoorToolAction::NextKind | DoorToolAction::ToggleTowards)
        )
    }

    pub fn cost(&self) -> Cost {
        match self {
            _ if self.works_mid_drag() => Cost::Instant,
            Self::ToggleTool(_) | Self::PickTarget { .. } | Self::Walk(_) | Self::Timeline(_) => {
                Cost::Instant
            }
            Self::Select(SelectAction::All { .. })
            | Self::Similar(_)
            | Self::Region(_)
            | Self::Outline(OutlineAction::Find(_)) => Cost::Map,
            _ => Cost::Selection,
        }
    }
}
