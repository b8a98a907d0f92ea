//! How the views are arranged and drawn, as the settings keep it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shading {
    #[default]
    Textured,
    Flat,
    Wireframe,
    Lit,
    Lightmap,
}

/// Views go by number: 3D, top, front and side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Panes {
    /// 1, 2 or 4.
    pub count: usize,
    /// Every view once. The panes show the first ones, in reading order.
    pub order: [usize; 4],
    /// The view that has all the room for now.
    pub maximised: Option<usize>,
    /// The left column's share of the width, and the top row's of the height.
    pub splits: [f32; 2],
    pub shading: Shading,
    /// Whether 2D views have that shading too, and are not wireframes.
    pub fills_2d: bool,
    /// Whether entities carry their class and name.
    pub shows_labels: bool,
}

impl Default for Panes {
    fn default() -> Self {
        Self {
            count: 1,
            order: [0, 1, 2, 3],
            maximised: None,
            splits: [0.55, 0.55],
            shading: Shading::default(),
            fills_2d: false,
            shows_labels: true,
        }
    }
}

impl Panes {
    pub(crate) fn is_usable(&self) -> bool {
        [1, 2, 4].contains(&self.count)
            && (0..4).all(|view| self.order.contains(&view))
            && self.maximised.is_none_or(|view| view < 4)
            && self.splits.iter().all(|share| (0.0..=1.0).contains(share))
    }
}
