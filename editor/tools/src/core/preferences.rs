//! What the mapper has chosen, which holds for every open map.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use glam::DVec2;
use jamb_document::edit::DoorStyle;
use jamb_geometry::TextureLock;
use jamb_geometry::shapes::ShapeKind;

use super::grid::Grid;
use super::shape_options::ShapeOptions;
use crate::input::MouseBindings;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preferences {
    pub grid: Grid,
    pub texture_lock: TextureLock,
    /// Whether textures stretch with a vertex edit.
    pub uv_lock: TextureLock,
    /// What a drag draws.
    pub shape: ShapeKind,
    pub shape_options: ShapeOptions,
    /// What the door tool makes.
    pub door_style: DoorStyle,
    pub shows_swept_volume: bool,
    pub shows_door_trigger: bool,
    pub navigation: Navigation,
    pub mouse: MouseBindings,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            grid: Grid::default(),
            texture_lock: TextureLock::On,
            uv_lock: TextureLock::Off,
            shape: ShapeKind::Box,
            shape_options: ShapeOptions::default(),
            door_style: DoorStyle::default(),
            shows_swept_volume: false,
            shows_door_trigger: false,
            navigation: Navigation::default(),
            mouse: MouseBindings::default(),
        }
    }
}

/// A handle: its clones all read and change the same [`Preferences`].
#[derive(Clone, Debug, Default)]
pub struct SharedPreferences {
    values: Rc<Cell<Preferences>>,
    filters: Rc<RefCell<BTreeSet<String>>>,
}

impl SharedPreferences {
    pub fn get(&self) -> Preferences {
        self.values.get()
    }

    pub fn update(&self, change: impl FnOnce(&mut Preferences)) {
        let mut preferences = self.get();
        change(&mut preferences);
        self.values.set(preferences);
    }

    /// The lower-case names of the filters that are on.
    pub fn filters(&self) -> BTreeSet<String> {
        self.filters.borrow().clone()
    }

    pub fn set_filters(&self, names: BTreeSet<String>) {
        self.filters.replace(names);
    }
}

const DEGREES_PER_POINT: f64 = 0.2;
pub const FLY_SPEED_RANGE: [f64; 2] = [32.0, 8192.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Navigation {
    /// Units a second.
    pub fly_speed: f64,
    /// Whether flying forward leaves the height alone.
    pub is_level: bool,
    /// What mouse motion is multiplied by. A negative Y inverts looking up and down.
    pub look_scale: DVec2,
}

impl Default for Navigation {
    fn default() -> Self {
        Self { fly_speed: 400.0, is_level: false, look_scale: DVec2::ONE }
    }
}

impl Navigation {
    /// The degrees of yaw and pitch that a motion of the mouse turns by.
    pub(crate) fn turn(&self, motion: DVec2) -> DVec2 {
        DVec2::new(-motion.x, motion.y) * self.look_scale * DEGREES_PER_POINT
    }
}
