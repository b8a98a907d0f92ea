//! What keys mean, by class: the profile's `[entities]` table.

use std::collections::BTreeMap;

use serde::Deserialize;

/// What the profile says of the classes that match one pattern.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EntityRules {
    pub angles: Option<AngleMeaning>,
    /// In place of `angles`, for an entity that is made of brushes.
    pub brush_angles: Option<AngleMeaning>,
    pub spelling: Option<AngleSpelling>,
    /// Whether a positive pitch is up, as Quake and Half-Life draw their models.
    pub pitch_up: Option<bool>,
    /// Whether a target aims it, so that its angles are then not read.
    pub aimed_by_target: Option<bool>,
    /// Whether the game takes its brushes to be drawn along X, and turns them from there.
    pub built_along_x: Option<bool>,
    /// X and Y from the origin to the centre of a box that never turns.
    pub centre: Option<[f64; 2]>,
    /// The bit of `spawnflags` that swaps left and right.
    pub mirror_flag: Option<u32>,
    /// For a class that turns or travels on one axis, and is not among the movers.
    pub axis: Option<AxisRule>,
    /// The class of the point that it sends a player to, which a new one is made with.
    pub destination: Option<String>,
    /// By key pattern.
    pub keys: BTreeMap<String, KeyMeaning>,
    /// The keys without which it does nothing.
    pub needs: BTreeMap<String, Need>,
}

/// What a class makes of `angle` and `angles`, or of `angle` and `rotation`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AngleMeaning {
    Ignored,
    /// Its forward, left and up.
    Facing,
    /// A facing that hardly matters, so that none is added.
    OptionalFacing,
    /// A facing that can only be level.
    Yaw,
    /// A way to move or shoot, with -1 for up and -2 for down.
    Direction,
    /// A direction where zero means none, so that east is 360.
    OptionalDirection,
    /// A direction in `angle` alone: level, up or down.
    YawDirection,
    /// The width of a cone if the light is aimed, and otherwise an optional facing.
    Cone,
    /// A direction whose `pitch` key is positive upwards, and wins over that in `angles`.
    PitchDirection,
    /// The game turns the brushes by it, on top of how they are drawn.
    Pose,
}

/// Which keys hold an entity's angles, and which of them wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AngleSpelling {
    /// `angle` and `angles` fill one field, so the later in the file wins.
    #[default]
    LaterWins,
    /// The same, but a later `angle` keeps the pitch and the roll.
    AngleSetsYaw,
    AnglesWins,
    /// The nine numbers of `rotation` win over `angle`, and `angles` is not read.
    Rotation,
}

/// What one key holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum KeyMeaning {
    /// Nothing that an edit should change, whatever its name or a definition suggests.
    Plain,

    /// A point in the world.
    Place,
    /// A place, unless it is zero.
    OptionalPlace,
    /// `N ( x y z … )`.
    Places,
    /// An offset along the world's axes.
    Vector,
    /// An offset along the entity's own axes.
    Local,
    /// The low corner of a box along its own axes.
    LocalMins,
    LocalMaxs,
    /// One number along its own Y axis.
    LocalY,

    /// A yaw, or -1 for up and -2 for down.
    Direction,
    /// A facing as pitch, yaw and roll.
    Angles,
    /// As [`Self::Angles`], but while it is zero the class's [`Self::Yaw`] key counts.
    AnglesOverYaw,
    Yaw,
    /// A facing as yaw, pitch and roll, with a positive pitch upwards.
    LightAngles,
    /// A facing as forward, left and up.
    Rotation,
    /// What is added to its pitch, yaw and roll.
    Swing,
    /// One end of a range of world yaws.
    MinYaw,
    MaxYaw,

    /// Along the axis that its flags choose, or else Z.
    Length,
    ForwardLength,
    SideLength,
    /// One factor, 1 when absent.
    Scale,
    /// A factor along each of its own axes. It wins over [`Self::Scale`].
    AxisScales,
    /// One factor or three.
    Scales,

    Name,
    /// The name of other entities.
    Reference,
    /// A reference or a classname.
    ReferenceOrClass,
    /// A reference to a name that another map must share.
    Landmark,
    /// The key itself is the reference, up to any `#`.
    KeyReference,
    /// A reference if the key without its `_val` says `name`.
    Specifier,
    /// Follows the entity's own name where it repeats it.
    OwnName,
    /// A word that it shares with those that it moves or takes turns with.
    Team,
}

/// How a class is told to use X or Y in place of Z. X wins.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AxisRule {
    pub x: AxisSwitch,
    pub y: AxisSwitch,
    /// The key that holds the signed degrees, if it turns about that axis.
    pub turn_key: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(untagged, expecting = "a bit of spawnflags, or the name of a key")]
pub enum AxisSwitch {
    Flag(u32),
    Key(String),
}

/// A key that an entity cannot work without.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Need {
    /// Ends the sentence "It has no KEY, so …". Empty drops an inherited need.
    pub without: String,
    /// What a new entity gets.
    pub value: Option<String>,
    /// Whether 0 is as bad as no key.
    #[serde(default)]
    pub nonzero: bool,
    /// Keys that do as well, where they are not zero.
    #[serde(default)]
    pub or: Vec<String>,
    /// It is needed only by an entity with one of these keys.
    #[serde(default)]
    pub with: Vec<String>,
    /// Whether the map does not load without it.
    #[serde(default)]
    pub fatal: bool,
}

/// The table of a profile that has none and extends none: what the family's games share.
pub(super) fn usual_entities() -> BTreeMap<String, EntityRules> {
    let references = ["killtarget", "bind", "_target"].map(|key| (key, KeyMeaning::Reference));
    let others = [("_targetname", KeyMeaning::Name), ("model", KeyMeaning::OwnName)];
    let keys = references.into_iter().chain(others).map(|(key, meaning)| (key.into(), meaning));
    BTreeMap::from([("*".into(), EntityRules { keys: keys.collect(), ..EntityRules::default() })])
}

/// Whether `text` fits a lower-case pattern, in which `#` is a number and a last `*` is anything.
pub(crate) fn matches(pattern: &str, text: &str) -> bool {
    let mut rest = text.as_bytes();
    for wanted in pattern.bytes() {
        let length = match wanted {
            b'*' => return true,
            b'#' => rest.iter().take_while(|byte| byte.is_ascii_digit()).count(),
            _ => usize::from(rest.first().is_some_and(|byte| byte.to_ascii_lowercase() == wanted)),
        };
        if length == 0 {
            return false;
        }
        rest = &rest[length..];
    }
    rest.is_empty()
}

/// Of two patterns that both fit, the one with the higher rank wins.
pub(crate) fn rank(pattern: &str) -> (bool, usize) {
    (!pattern.ends_with('*'), pattern.len())
}
