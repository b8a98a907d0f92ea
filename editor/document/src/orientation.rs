//! Which way an entity is turned, read from whichever keys its class uses for that.

use glam::{DMat3, DVec3};
use jamb_assets::profile::{
    AngleMeaning, AngleSpelling, KeyMeaning, axes_of_angles, read_number, read_vector,
};
use jamb_assets::{ClassKeys, Game};

use crate::objects::{class_bounds, origin_brushes};
use crate::{Document, Entity, EntityId};

pub(crate) const UP: f64 = -1.0;
pub(crate) const DOWN: f64 = -2.0;
/// Unit vectors this near are the same direction. Angles are written to four decimals.
pub(crate) const SAME_AIM: f64 = 2e-5;

/// What an entity is made of, which decides what its angles can mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    Point,
    Brushes,
    /// Brushes with an origin brush.
    Hinged,
}

impl Body {
    pub fn of(document: &Document, game: &Game, id: EntityId) -> Self {
        if document.is_point_entity(id) {
            Self::Point
        } else if origin_brushes(document, game, id).is_empty() {
            Self::Brushes
        } else {
            Self::Hinged
        }
    }
}

/// What a game makes of `angle` and `angles` together.
#[derive(Clone, Copy)]
enum StatedAngles {
    /// Only `angle` counts.
    Yaw(f64),
    Whole(DVec3),
}

impl StatedAngles {
    fn of(entity: &Entity, spelling: AngleSpelling) -> Option<Self> {
        let yaw = entity.number("angle");
        let angles =
            if spelling == AngleSpelling::Rotation { None } else { entity.vector("angles") };
        let (Some(yaw), Some(angles)) = (yaw, angles) else {
            return yaw.map(Self::Yaw).or(angles.map(Self::Whole));
        };
        let is_yaw_later = entity.position("angle") > entity.position("angles");
        Some(match spelling {
            AngleSpelling::AngleSetsYaw if is_yaw_later && yaw >= 0.0 => {
                Self::Whole(angles.with_y(yaw))
            }
            AngleSpelling::LaterWins | AngleSpelling::AngleSetsYaw if is_yaw_later => {
                Self::Yaw(yaw)
            }
            _ => Self::Whole(angles),
        })
    }
}

/// A copy that has only one of `angle` and `angles`, holding what the game makes of the two.
pub fn with_one_angle_key(game: &Game, entity: &Entity) -> Entity {
    let mut settled = entity.clone();
    if entity.number("angle").is_none() || entity.vector("angles").is_none() {
        return settled;
    }
    if let Some(StatedAngles::Whole(angles)) =
        StatedAngles::of(entity, ClassKeys::new(game, entity.class()).spelling())
    {
        settled.remove("angle");
        settled.set_vector("angles", angles).expect("numbers are plain text");
    } else {
        settled.remove("angles");
    }
    settled
}

/// How one entity's angles are to be read.
#[derive(Clone, Debug)]
pub struct Orientation<'a> {
    pub(crate) class: ClassKeys<'a>,
    pub(crate) meaning: AngleMeaning,
    pub(crate) spelling: AngleSpelling,
    /// Multiplies a written pitch to give one that is positive downwards.
    pub(crate) pitch_sign: f64,
    /// X and Y from the origin to the centre of a box that never turns.
    pub(crate) centre: DVec3,
    /// Whether `mangle` stands in for `angles`, as it does on many classes of Quake's mods.
    faces_by_mangle: bool,
    is_targeted: bool,
}

impl<'a> Orientation<'a> {
    pub fn of(game: &'a Game, entity: &Entity, body: Body) -> Self {
        let class = ClassKeys::new(game, entity.class());
        let is_point = body == Body::Point;
        let described = class.angles(is_point);
        let centre = match class.rule(|rules| rules.centre) {
            _ if !is_point => DVec3::ZERO,
            Some([x, y]) => DVec3::new(x, y, 0.0),
            None => class_bounds(game, entity.class()).center().with_z(0.0),
        };
        let faces_by_mangle =
            described.is_none() && centre == DVec3::ZERO && prefers_mangle(&class, entity, body);
        let meaning = match described {
            Some(meaning) => meaning,
            None if faces_by_mangle || centre != DVec3::ZERO => AngleMeaning::Ignored,
            None => cautious_meaning(&class, entity, body),
        };
        let model = entity.get("model").or(class.definition.and_then(|it| it.model.as_deref()));
        let is_drawn_pitch_up = described.is_none()
            && model.is_some_and(|it| it.to_ascii_lowercase().ends_with(".mdl"));
        let is_pitch_up = class.rule(|rules| rules.pitch_up).unwrap_or(is_drawn_pitch_up);
        let mut orientation = Self {
            spelling: class.spelling(),
            class,
            meaning,
            pitch_sign: if is_pitch_up && is_point { -1.0 } else { 1.0 },
            // A box that turns with its entity may lie off centre for other reasons.
            centre: if meaning == AngleMeaning::Ignored { centre } else { DVec3::ZERO },
            faces_by_mangle,
            is_targeted: entity.get(&game.profile.links.target_key).is_some(),
        };
        orientation.meaning = orientation.meaning_with_keys_of(entity, is_point);
        orientation
    }

    /// Other keys can take the job of the angles, or give them another.
    fn meaning_with_keys_of(&self, entity: &Entity, is_point: bool) -> AngleMeaning {
        let direction_key = self.class.mover.and_then(|mover| mover.direction_key.as_deref());
        let is_aimed_by_target = self.class.rule(|rules| rules.aimed_by_target) == Some(true);
        match self.meaning {
            _ if self.is_targeted && is_aimed_by_target => AngleMeaning::Ignored,
            AngleMeaning::Cone => {
                let has_mangle = self.value_of(entity, KeyMeaning::LightAngles).is_some();
                let is_spotlight = self.is_targeted || has_mangle;
                if is_spotlight { AngleMeaning::Ignored } else { AngleMeaning::OptionalFacing }
            }
            AngleMeaning::Direction if direction_key.is_some_and(|it| entity.get(it).is_some()) => {
                if is_point {
                    AngleMeaning::Facing
                } else {
                    AngleMeaning::Pose
                }
            }
            AngleMeaning::Direction if self.spelling == AngleSpelling::Rotation => {
                AngleMeaning::YawDirection
            }
            meaning => meaning,
        }
    }

    pub(crate) fn key_meaning(&self, key: &str) -> KeyMeaning {
        if self.faces_by_mangle && key.eq_ignore_ascii_case("mangle") {
            KeyMeaning::Angles
        } else {
            self.class.meaning(key)
        }
    }

    /// The keys that may have to be written although they are absent.
    pub(crate) fn listed_keys(&self) -> impl Iterator<Item = &'a str> {
        self.class.listed_keys().chain(self.faces_by_mangle.then_some("mangle"))
    }

    fn value_of<'e>(&self, entity: &'e Entity, meaning: KeyMeaning) -> Option<&'e str> {
        let mut keys = entity.properties().iter().map(|property| property.key());
        entity.get(keys.find(|key| self.key_meaning(key) == meaning)?)
    }

    /// Pitch, yaw and roll as the game ends up with them, if a key gives any.
    pub(crate) fn angles(&self, entity: &Entity) -> Option<DVec3> {
        if self.spelling == AngleSpelling::Rotation
            && let Some(matrix) = entity.get("rotation").and_then(read_matrix)
        {
            return Some(angles_of_axes(matrix));
        }
        Some(match StatedAngles::of(entity, self.spelling)? {
            StatedAngles::Yaw(yaw) if self.spelling == AngleSpelling::AngleSetsYaw && yaw < 0.0 => {
                DVec3::X * if yaw.trunc() == UP { -90.0 } else { 90.0 }
            }
            StatedAngles::Yaw(yaw) => DVec3::Y * yaw,
            StatedAngles::Whole(angles) => angles,
        })
    }

    /// The angles by which the game turns the entity itself, with a positive pitch downwards.
    pub(crate) fn rest_angles(&self, entity: &Entity) -> DVec3 {
        use AngleMeaning::*;
        match self.meaning {
            Yaw => self.angles(entity).unwrap_or_default() * DVec3::Y,
            Facing | OptionalFacing | Pose => {
                self.angles(entity).unwrap_or_default() * DVec3::new(self.pitch_sign, 1.0, 1.0)
            }
            _ => DVec3::ZERO,
        }
    }

    /// Its forward, left and up, as columns: how its model is turned.
    pub fn axes(&self, entity: &Entity) -> DMat3 {
        let is_matrix = self.spelling == AngleSpelling::Rotation
            && !matches!(self.meaning, AngleMeaning::Ignored | AngleMeaning::YawDirection);
        match entity.get("rotation").and_then(read_matrix) {
            Some(matrix) if is_matrix => matrix,
            _ if self.faces_by_mangle => {
                axes_of_angles(entity.vector("mangle").unwrap_or_default())
            }
            _ => axes_of_angles(self.rest_angles(entity)),
        }
    }

    /// Where a light is and how it is turned, which may differ from its model.
    pub fn light_frame(&self, entity: &Entity) -> (DVec3, DMat3) {
        let is_place = self.key_meaning("light_origin") == KeyMeaning::Place;
        let place = if is_place { entity.vector("light_origin") } else { None };
        let axes = self.value_of(entity, KeyMeaning::Rotation).and_then(read_matrix);
        (place.unwrap_or(entity.origin()), axes.unwrap_or_else(|| self.axes(entity)))
    }

    /// What its angles point at, where they are a direction.
    pub(crate) fn direction(&self, entity: &Entity) -> Option<DVec3> {
        let angles = self.angles(entity).unwrap_or_default();
        match self.meaning {
            AngleMeaning::OptionalDirection if angles == DVec3::ZERO => None,
            AngleMeaning::Direction | AngleMeaning::OptionalDirection => Some(direction_of(angles)),
            AngleMeaning::YawDirection => {
                Some(direction_of(DVec3::Y * entity.number("angle").unwrap_or(0.0)))
            }
            AngleMeaning::PitchDirection => {
                let (pitch, yaw) = light_pitch_and_yaw(entity);
                Some(axes_of_angles(DVec3::new(-pitch, yaw, 0.0)).x_axis)
            }
            _ => None,
        }
    }

    /// The way it looks, shines or moves, as a unit vector. `None` if it has no such way, or a
    /// target gives it.
    pub fn forward(&self, entity: &Entity) -> Option<DVec3> {
        let value = |meaning| self.value_of(entity, meaning);
        let angles = |text| axes_of_angles(read_vector(text)).x_axis;
        if let Some(text) = value(KeyMeaning::LightAngles) {
            let forward = axes_of_angles(from_light_angles(read_vector(text))).x_axis;
            return (!self.is_targeted).then_some(forward);
        } else if let Some(text) = value(KeyMeaning::Direction) {
            return Some(direction_of(DVec3::Y * read_number(text)));
        } else if self.key_meaning("light_target") == KeyMeaning::Local
            && let Some(aim) = entity.vector("light_target")
        {
            return (self.light_frame(entity).1 * aim).try_normalize();
        }
        for key in self.listed_keys() {
            match self.key_meaning(key) {
                KeyMeaning::Angles => return Some(entity.get(key).map_or(DVec3::X, angles)),
                KeyMeaning::AnglesOverYaw => {
                    return Some(axes_of_angles(self.angles_over_yaw(entity, key)).x_axis);
                }
                _ => {}
            }
        }
        match self.meaning {
            AngleMeaning::OptionalFacing if self.angles(entity).is_none() => None,
            AngleMeaning::Facing | AngleMeaning::OptionalFacing | AngleMeaning::Yaw => {
                self.light_frame(entity).1.x_axis.try_normalize()
            }
            _ => self.direction(entity),
        }
    }

    /// Whether [`Self::forward`] is more than the east that an entity without angles faces.
    pub fn is_stated(&self, entity: &Entity) -> bool {
        use KeyMeaning::*;
        let is_aim = |meaning| {
            matches!(meaning, Direction | Angles | AnglesOverYaw | Yaw | LightAngles | Rotation)
        };
        self.angles(entity).is_some()
            || self.direction(entity).is_some()
            || entity.get("light_target").is_some()
            || entity.properties().iter().any(|it| is_aim(self.key_meaning(it.key())))
    }

    pub(crate) fn angles_over_yaw(&self, entity: &Entity, key: &str) -> DVec3 {
        match entity.vector(key) {
            Some(angles) if angles != DVec3::ZERO => angles,
            _ => DVec3::Y * self.value_of(entity, KeyMeaning::Yaw).map_or(0.0, read_number),
        }
    }
}

/// The first of `angles`, `mangle` and `angle` that is present counts, or else the first declared.
fn prefers_mangle(class: &ClassKeys<'_>, entity: &Entity, body: Body) -> bool {
    let keys = ["angles", "mangle", "angle"];
    let present = keys.into_iter().find(|key| entity.get(key).is_some());
    if body != Body::Point {
        return present == Some("mangle") && entity.vector("mangle") != Some(DVec3::ZERO);
    }
    let declared = || keys.into_iter().find(|key| class.declared_type(key).is_some());
    present.or_else(declared) == Some("mangle")
}

/// For a class whose angles nothing describes.
fn cautious_meaning(class: &ClassKeys<'_>, entity: &Entity, body: Body) -> AngleMeaning {
    let has_angles = entity.get("angles").is_some();
    match body {
        Body::Hinged if has_angles => AngleMeaning::Pose,
        Body::Hinged | Body::Brushes => AngleMeaning::OptionalDirection,
        Body::Point if has_angles => AngleMeaning::Facing,
        Body::Point if matches!(entity.number("angle"), Some(UP | DOWN)) => {
            AngleMeaning::YawDirection
        }
        Body::Point if class.definition.is_some() => AngleMeaning::Facing,
        Body::Point => AngleMeaning::Yaw,
    }
}

/// The pitch is positive upwards. A key of its own wins over `angles` unless it is 0.
pub(crate) fn light_pitch_and_yaw(entity: &Entity) -> (f64, f64) {
    let angles = entity.vector("angles").unwrap_or_default();
    let own = |key| entity.number(key).filter(|&degrees| degrees != 0.0);
    (own("pitch").unwrap_or(angles.x), own("angle").unwrap_or(angles.y))
}

/// From yaw, upward pitch and roll to pitch, yaw and roll.
pub(crate) fn from_light_angles(angles: DVec3) -> DVec3 {
    DVec3::new(-angles.y, angles.x, angles.z)
}

pub(crate) fn direction_of(angles: DVec3) -> DVec3 {
    match angles.to_array() {
        [0.0, UP, 0.0] => DVec3::Z,
        [0.0, DOWN, 0.0] => DVec3::NEG_Z,
        _ => axes_of_angles(angles).x_axis,
    }
}

pub(crate) fn read_matrix(text: &str) -> Option<DMat3> {
    let numbers = Vec::from_iter(text.split_whitespace().map(read_number));
    Some(DMat3::from_cols_array(&numbers.try_into().ok()?))
}

/// Pitch, yaw and roll as they are written. What points straight up or down gets no roll.
pub(crate) fn angles_of_axes(axes: DMat3) -> DVec3 {
    let [forward, left, up] = [axes.x_axis, axes.y_axis, axes.z_axis].map(DVec3::normalize_or_zero);
    let level = forward.truncate().length();
    if level < SAME_AIM {
        let yaw = yaw_of(DVec3::new(left.y, -left.x, 0.0));
        return DVec3::new(-90.0 * forward.z.signum(), yaw, 0.0);
    }
    let roll = degrees(left.z.atan2(up.z));
    let roll = if roll == -180.0 { 180.0 } else { roll };
    DVec3::new(degrees((-forward.z).atan2(level)), yaw_of(forward), roll)
}

/// From 0 to just under 360.
pub(crate) fn yaw_of(direction: DVec3) -> f64 {
    rounded(degrees(direction.y.atan2(direction.x)).rem_euclid(360.0))
}

pub(crate) fn degrees(radians: f64) -> f64 {
    rounded(radians.to_degrees())
}

/// To four decimals, which is finer than any game sends an angle. The rounding of earlier turns
/// is dropped from what is nearly whole.
fn rounded(degrees: f64) -> f64 {
    let is_whole = (degrees - degrees.round()).abs() < 5e-4;
    0.0 + if is_whole { degrees.round() } else { (degrees * 1e4).round() / 1e4 }
}
