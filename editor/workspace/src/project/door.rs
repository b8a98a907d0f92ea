//! "This class is a door": which of a class's keys say how it moves.

use std::collections::BTreeSet;

use jamb_assets::Game;
use jamb_assets::definitions::{ClassKind, EntityClass, KeyType, PROFILE_ONLY};
use jamb_assets::profile::{
    AngleKeys, AxisKey, Effect, MoverClass, MoverKind, NumberKey, OpenedBy, Pivot, SpeedUnit,
};
use toml_edit::{Array, InlineTable, Item, TableLike, Value};

use super::tables::{number, put, table_in};

/// bevy_trenchbroom turns a brush entity by each of these.
const ROTATION_KEYS: [&str; 3] = ["angle", "angles", "mangle"];
/// How near a player comes before a door opens, in metres.
const REACH: f64 = 1.5;
const AXIS_EFFECTS: [&str; 2] = ["x-axis", "y-axis"];

/// A key, which is empty where the class has none, and what holds when a map leaves it out.
#[derive(Clone, Debug, PartialEq)]
pub struct NumberField {
    pub key: String,
    pub default: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AxisSource {
    Upright,
    Key,
    Flags,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlideSource {
    /// X, Y and Z in map units.
    Offset,
    /// A yaw, or -1 for up and -2 for down. It slides by its own size, less the lip.
    Direction,
}

/// It holds the answers for both kinds of door, so that a form loses none by switching.
#[derive(Clone, Debug, PartialEq)]
pub struct DoorDeclaration {
    pub class: String,
    pub is_hinged: bool,
    pub angle: NumberField,
    pub axis: AxisSource,
    pub axis_key: AxisKey,
    /// The bits of `spawnflags` for X and for Y.
    pub axis_flags: [u32; 2],
    pub slide: SlideSource,
    pub slide_key: String,
    pub lip: NumberField,
    pub speed: NumberField,
    pub speed_unit: SpeedUnit,
    pub wait: NumberField,
    pub opened_by: OpenedBy,
    pub pivot: Pivot,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DoorFault {
    #[error("a class's name is one word")]
    BadClass,
    #[error("{0} is a part of the world, which stands still")]
    WorldClass(String),
    #[error("{0} is a point entity, and a door is made of brushes")]
    PointClass(String),
    #[error("name the key for the {0}")]
    NoKey(&'static str),
    #[error("`{0}` cannot be one of a door's keys")]
    BadKey(String),
    #[error("`{0}` is given for two things")]
    KeyTwice(String),
    #[error("bevy_trenchbroom turns the whole entity by `{0}`, so the door needs another key")]
    TurnsEntity(String),
    #[error("the speed must be above 0")]
    NoSpeed,
    #[error("X, Y and Z each need a value of their own")]
    AxisValues,
    #[error("X and Y each need one bit of their own, such as 64 and 128")]
    AxisFlags,
}

impl DoorDeclaration {
    /// What the profile says of this class, and else what the names of its keys suggest.
    pub fn of(game: &Game, class: &str) -> Self {
        let mut door = Self::suggested(game, class);
        if let Some(mover) = game.profile.mover(class).filter(|mover| mover.is_door()) {
            door.take_from(mover);
        }
        door
    }

    /// False for the classes whose brushes are a part of the world.
    pub fn can_move(class: &str) -> bool {
        let class = class.to_ascii_lowercase();
        !(class == "worldspawn" || class == "func_group" || class.starts_with("func_detail"))
    }

    /// The class as the game's own files define it.
    pub fn definition<'a>(game: &'a Game, class: &str) -> Option<&'a EntityClass> {
        game.definitions.class(class).filter(|it| it.declared_at.file != PROFILE_ONLY)
    }

    fn suggested(game: &Game, class: &str) -> Self {
        let definition = Self::definition(game, class);
        let keys = definition.map_or(&[][..], |it| &it.keys);
        let find = |words: &[&str]| {
            let own = || keys.iter().filter(|it| !it.name.starts_with('_') && it.name != "angles");
            words.iter().find_map(|word| own().find(|it| it.name.to_lowercase().contains(word)))
        };
        let field = |words: &[&str], key: &str, default: f64| match find(words) {
            Some(found) => NumberField {
                key: found.name.clone(),
                default: found.default.as_ref().and_then(|it| it.parse().ok()).unwrap_or(default),
            },
            None => NumberField { key: key.to_owned(), default },
        };
        let axis = find(&["axis"]);
        let offset = find(&["slide", "offset", "move_pos", "translat"]);
        let direction = find(&["direction", "movedir"]);
        let is_duration = find(&["speed"]).is_none() && find(&["duration", "seconds"]).is_some();
        let flag = |name: &str| {
            let mut flags = definition.iter().flat_map(|it| &it.flags);
            let is_named = |own: &str| own.to_lowercase().replace('_', " ").contains(name);
            flags.find(|flag| is_named(&flag.name)).map(|flag| flag.mask)
        };
        let axis_flags = flag("x axis").zip(flag("y axis"));
        let is_vector = axis.is_some_and(|key| {
            key.key_type == KeyType::Vector
                || key.default.as_ref().is_some_and(|it| it.contains(' '))
        });
        let axis_values = match axis.map(|key| key.choices.as_slice()) {
            Some([x, y, z]) => [x, y, z].map(|choice| choice.value.clone()),
            _ if is_vector => ["1 0 0", "0 1 0", "0 0 1"].map(str::to_owned),
            _ => ["x", "y", "z"].map(str::to_owned),
        };
        // Only Bevy keeps its data in `assets`.
        let is_bevy = game.profile.assets.search_path.as_deref() == Some("assets");
        let usual = if is_bevy { Pivot::FirstOriginBrushOrKey } else { game.profile.pivot };
        let mut declared = game.profile.movers.values().filter_map(|mover| mover.pivot);
        Self {
            class: definition.map_or(class, |it| &it.name).to_owned(),
            is_hinged: offset.or(direction).is_none() && !class.to_lowercase().contains("slid"),
            angle: field(&["degrees", "swing", "_angle", "distance"], "degrees", 90.0),
            axis: match (axis, axis_flags) {
                (Some(_), _) => AxisSource::Key,
                (None, Some(_)) => AxisSource::Flags,
                (None, None) => AxisSource::Upright,
            },
            axis_key: AxisKey {
                key: axis.map_or("axis", |key| &key.name).to_owned(),
                values: axis_values,
                default: axis.and_then(|key| key.default.clone()),
            },
            axis_flags: axis_flags.map_or([64, 128], Into::into),
            slide: match (offset, direction) {
                (None, Some(_)) => SlideSource::Direction,
                _ => SlideSource::Offset,
            },
            slide_key: offset.or(direction).map_or("offset", |key| &key.name).to_owned(),
            lip: field(&["lip"], "", 0.0),
            speed: field(
                &["speed", "duration", "seconds"],
                "speed",
                if is_duration { 1.0 } else { 100.0 },
            ),
            speed_unit: if is_duration { SpeedUnit::SecondsPerSwing } else { SpeedUnit::PerSecond },
            wait: field(&["wait", "delay"], if definition.is_some() { "" } else { "wait" }, 3.0),
            opened_by: OpenedBy::UseKey,
            pivot: declared.next().unwrap_or(usual),
        }
    }

    fn take_from(&mut self, mover: &MoverClass) {
        let take = |field: &mut NumberField, key: &Option<NumberKey>| match key {
            Some(it) => *field = NumberField { key: it.key.clone(), default: it.default },
            None => field.key.clear(),
        };
        self.is_hinged = mover.kind == MoverKind::HingedDoor;
        if self.is_hinged {
            take(&mut self.angle, &mover.swing);
            let masks = [Effect::XAxis, Effect::YAxis].map(|effect| mover.mask(effect));
            self.axis = AxisSource::Upright;
            if let Some(key) = &mover.axis {
                self.axis = AxisSource::Key;
                self.axis_key = key.clone();
            } else if masks != [0; 2] {
                self.axis = AxisSource::Flags;
                self.axis_flags = masks;
            }
        } else if mover.angle_keys == AngleKeys::Direction {
            self.slide = SlideSource::Direction;
            self.slide_key = mover.direction_key.clone().unwrap_or_else(|| "angle".into());
            take(&mut self.lip, &mover.lip);
        } else {
            self.slide = SlideSource::Offset;
            self.slide_key = mover.slide_key.clone().unwrap_or_default();
        }
        take(&mut self.speed, &mover.speed);
        take(&mut self.wait, &mover.wait);
        self.speed_unit = mover.rules.speed_unit;
        self.opened_by = mover.rules.opened_by;
        self.pivot = mover.pivot.unwrap_or(self.pivot);
    }

    fn has_axis(&self, source: AxisSource) -> bool {
        self.is_hinged && self.axis == source
    }

    fn has_slide(&self, source: SlideSource) -> bool {
        !self.is_hinged && self.slide == source
    }

    /// The keys that its kind of door reads, each with what it is for.
    pub fn keys(&self) -> Vec<(&str, &'static str)> {
        let has_lip = self.has_slide(SlideSource::Direction) && !self.lip.key.is_empty();
        let all = [
            (self.is_hinged, &self.angle.key, "angle"),
            (self.has_axis(AxisSource::Key), &self.axis_key.key, "axis"),
            (!self.is_hinged, &self.slide_key, "slide"),
            (has_lip, &self.lip.key, "lip"),
            (true, &self.speed.key, "speed"),
            (!self.wait.key.is_empty(), &self.wait.key, "wait"),
        ];
        all.into_iter().filter(|row| row.0).map(|(_, key, role)| (key.as_str(), role)).collect()
    }

    pub fn check(&self, game: &Game) -> Result<(), DoorFault> {
        let is_word = |text: &str| {
            !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || "_-.".contains(it))
        };
        if !is_word(&self.class) {
            return Err(DoorFault::BadClass);
        }
        if !Self::can_move(&self.class) {
            return Err(DoorFault::WorldClass(self.class.clone()));
        }
        if game.definitions.class(&self.class).is_some_and(|it| it.kind == ClassKind::Point) {
            return Err(DoorFault::PointClass(self.class.clone()));
        }
        let mut seen = BTreeSet::new();
        for (key, role) in self.keys() {
            if key.is_empty() {
                return Err(DoorFault::NoKey(role));
            } else if !is_word(key) || ["classname", "origin", "spawnflags"].contains(&key) {
                return Err(DoorFault::BadKey(key.into()));
            } else if !seen.insert(key.to_lowercase()) {
                return Err(DoorFault::KeyTwice(key.into()));
            } else if self.pivot == Pivot::FirstOriginBrushOrKey && ROTATION_KEYS.contains(&key) {
                return Err(DoorFault::TurnsEntity(key.into()));
            }
        }
        let values = self.axis_key.values.iter().map(|it| it.trim()).filter(|it| !it.is_empty());
        let [x, y] = self.axis_flags;
        if self.has_axis(AxisSource::Key) && BTreeSet::from_iter(values).len() < 3 {
            Err(DoorFault::AxisValues)
        } else if self.has_axis(AxisSource::Flags)
            && (x == y || [x, y].map(u32::count_ones) != [1; 2])
        {
            Err(DoorFault::AxisFlags)
        } else if self.speed.default <= 0.0 {
            Err(DoorFault::NoSpeed)
        } else {
            Ok(())
        }
    }

    /// Into its `[movers.CLASS]` table, whose other keys stay.
    pub(super) fn write(&self, mover: &mut dyn TableLike, game: &Game) {
        let is_direction = self.has_slide(SlideSource::Direction);
        let kind = if self.is_hinged { "hinged-door" } else { "sliding-door" };
        put(mover, "kind", Some(kind.into()));
        put(mover, "pivot", name_of(self.pivot));
        let angle_keys = match self.pivot {
            _ if is_direction => Some("direction"),
            Pivot::FirstOriginBrushOrKey => Some("pose"),
            _ => None,
        };
        put(mover, "angle_keys", angle_keys.map(Into::into));
        put(mover, "swing", if self.is_hinged { self.angle.value(true) } else { None });
        put(mover, "axis", self.has_axis(AxisSource::Key).then(|| self.axis_value()));
        let flags = self.flags_value(mover.get("flags"));
        put(mover, "flags", flags);
        let slide_key = |is_read: bool| is_read.then(|| self.slide_key.as_str().into());
        put(mover, "slide_key", slide_key(self.has_slide(SlideSource::Offset)));
        put(mover, "direction_key", slide_key(is_direction && self.slide_key != "angle"));
        let defined = Self::definition(game, &self.class).and_then(|it| it.key(&self.slide_key));
        let default = defined.and_then(|key| key.default.as_deref()).filter(|it| !it.is_empty());
        put(mover, "slide_default", if self.is_hinged { None } else { default.map(Into::into) });
        put(mover, "lip", if is_direction { self.lip.value(true) } else { None });
        put(mover, "speed", self.speed.value(false));
        put(mover, "wait", self.wait.value(true));
        self.write_rules(table_in(mover, "rules", true), game.profile.units_per_metre);
    }

    fn write_rules(&self, rules: &mut dyn TableLike, units_per_metre: f64) {
        put(rules, "speed_unit", name_of(self.speed_unit));
        put(rules, "opened_by", name_of(self.opened_by));
        let when_open = match self.opened_by {
            _ if !self.wait.key.is_empty() => "returns",
            OpenedBy::UseKey => "toggles",
            OpenedBy::Approach | OpenedBy::Touch => "stays",
        };
        put(rules, "when_open", Some(when_open.into()));
        let reach = ("reach", number((REACH * units_per_metre).round()));
        let field = InlineTable::from_iter([reach, ("along", "thinnest".into())]);
        let usual = [
            ("when_named", Some("unchanged".into())),
            ("negative_wait_stays_open", Some(true.into())),
            ("field", (self.opened_by == OpenedBy::Approach).then(|| field.into())),
        ];
        for (key, value) in usual {
            if !rules.contains_key(key) {
                put(rules, key, value);
            }
        }
    }

    fn axis_value(&self) -> Value {
        let AxisKey { key, values, default } = &self.axis_key;
        let mut table = InlineTable::new();
        table.insert("key", key.into());
        table.insert("values", Array::from_iter(values.iter().map(|it| it.trim())).into());
        table.extend(default.as_ref().map(|default| ("default", default)));
        table.into()
    }

    /// The flags that are there already, with those for the axes replaced.
    fn flags_value(&self, old: Option<&Item>) -> Option<Value> {
        let mut flags = old.and_then(Item::as_array).cloned().unwrap_or_default();
        flags.retain(|flag| {
            let does = flag.as_inline_table().and_then(|flag| flag.get("does")?.as_array());
            !does
                .into_iter()
                .flatten()
                .filter_map(Value::as_str)
                .any(|it| AXIS_EFFECTS.contains(&it))
        });
        if self.has_axis(AxisSource::Flags) {
            for (effect, mask) in AXIS_EFFECTS.into_iter().zip(self.axis_flags) {
                flags.push(InlineTable::from_iter([
                    ("name", Value::from(effect.to_uppercase().replace('-', "_"))),
                    ("mask", i64::from(mask).into()),
                    ("does", Array::from_iter([effect]).into()),
                ]));
            }
        }
        (!flags.is_empty()).then(|| flags.into())
    }
}

impl NumberField {
    /// `None` where it has no key.
    fn value(&self, keeps_zero: bool) -> Option<Value> {
        let mut table = InlineTable::new();
        table.insert("key", self.key.as_str().into());
        table.insert("default", number(self.default));
        if keeps_zero {
            table.insert("keeps_zero", true.into());
        }
        (!self.key.is_empty()).then(|| table.into())
    }
}

/// As a profile spells this variant.
fn name_of(variant: impl serde::Serialize) -> Option<Value> {
    toml::Value::try_from(variant).ok()?.as_str().map(Into::into)
}
