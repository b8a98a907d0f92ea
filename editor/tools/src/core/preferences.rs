//! What the mapper has chosen, which holds for every open map.

use std::cell::Cell;
use std::rc::Rc;

use glam::DVec2;
use jamb_document::Filter;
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
    pub filters: Filters,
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
            filters: Filters::default(),
            navigation: Navigation::default(),
            mouse: MouseBindings::default(),
        }
    }
}

/// A handle: its clones all read and change the same [`Preferences`].
#[derive(Clone, Debug, Default)]
pub struct SharedPreferences(Rc<Cell<Preferences>>);

impl SharedPreferences {
    pub fn get(&self) -> Preferences {
        self.0.get()
    }

    pub fn update(&self, change: impl FnOnce(&mut Preferences)) {
        let mut preferences = self.get();
        change(&mut preferences);
        self.0.set(preferences);
    }
}

/// The kinds of object that the views leave out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filters([Option<Filter>; Filter::Models as usize + 1]);

impl Filters {
    pub fn contains(self, filter: Filter) -> bool {
        self.0[filter as usize].is_some()
    }

    pub fn toggle(&mut self, filter: Filter) {
        self.0[filter as usize] = (!self.contains(filter)).then_some(filter);
    }

    pub fn iter(self) -> impl Iterator<Item = Filter> {
        self.0.into_iter().flatten()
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
