//! A map's lightmaps on the device, and where each corner of a surface lies on them.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2};
use jamb_assets::profile::Overbright;
use jamb_document::ObjectId;
use jamb_geometry::Patch;
use jamb_light::{Chart, Layout, LightmapId, LightmapImage, Mapping, SurfaceKey, SurfaceLight};
use jamb_render::{Light, LightmapSlot, Lightmaps};

/// What a lightmap shows until its first light arrives.
const WAITING: [u8; 3] = [110; 3];

pub(crate) struct BakedLight {
    pub atlas: Lightmaps,
    overbright: Overbright,
    layout: Arc<Layout>,
    slots: HashMap<LightmapId, LightmapSlot>,
    /// The layout after an edit. The old one stays on show until all of this has some light.
    next: Option<Arc<Layout>>,
    /// Images of lightmaps that have no slot yet.
    early: HashMap<LightmapId, LightmapImage>,
}

/// A surface's [`Light`], with the luxel coordinates that it borrows.
#[derive(Default)]
pub(crate) enum CornerLight {
    #[default]
    Shaded,
    FullBright,
    Baked(LightmapSlot, Mapping, Vec<Vec2>),
}

impl CornerLight {
    pub fn get(&self) -> Light<'_> {
        match self {
            Self::Shaded => Light::Shaded,
            Self::FullBright => Light::FullBright,
            Self::Baked(slot, Mapping::Vertices, luxels) => Light::Vertices(*slot, luxels),
            Self::Baked(slot, _, luxels) => Light::Lightmap(*slot, luxels),
        }
    }

    /// For the same corners in the opposite order.
    pub fn reversed(mut self) -> Self {
        if let Self::Baked(_, _, luxels) = &mut self {
            luxels.reverse();
        }
        self
    }
}

impl BakedLight {
    pub fn new(atlas: Lightmaps, overbright: Overbright) -> Self {
        Self {
            atlas,
            overbright,
            layout: Arc::default(),
            slots: HashMap::new(),
            next: None,
            early: HashMap::new(),
        }
    }

    /// Whether some lightmap found no room.
    pub fn is_full(&self) -> bool {
        self.slots.len() < self.layout.lightmaps.len()
    }

    pub fn has(&self, key: SurfaceKey) -> bool {
        self.layout.surfaces.contains_key(&key)
    }

    pub fn receive_layout(&mut self, layout: Arc<Layout>) {
        if !Arc::ptr_eq(&layout, self.next.as_ref().unwrap_or(&self.layout)) {
            self.early.retain(|id, _| layout.lightmaps.contains_key(id));
            self.next = Some(layout);
        }
    }

    pub fn receive_image(&mut self, image: LightmapImage) {
        match self.slots.get(&image.id) {
            Some(&slot) => {
                let luxels = image.luxels.into_iter().map(|luxel| self.overbright.apply(luxel));
                self.atlas.fill(slot, self.overbright.ceiling, luxels);
            }
            None => drop(self.early.insert(image.id, image)),
        }
    }

    /// Goes over to the next layout if it is ready. Returns the objects whose meshes that outdates.
    pub fn settle(&mut self) -> BTreeSet<ObjectId> {
        let has_light = |id| self.slots.contains_key(id) || self.early.contains_key(id);
        let is_ready = self.layout.lightmaps.is_empty()
            || self.next.as_ref().is_some_and(|next| next.lightmaps.keys().all(has_light));
        let Some(next) = self.next.take_if(|_| is_ready) else { return BTreeSet::new() };

        for (_, slot) in self.slots.extract_if(|id, _| !next.lightmaps.contains_key(id)) {
            self.atlas.release(slot);
        }
        let mut new =
            Vec::from_iter(next.lightmaps.iter().filter(|it| !self.slots.contains_key(it.0)));
        new.sort_by_key(|&(_, &[width, height])| Reverse([height, width]));
        for &(&id, &size) in &new {
            let Some(slot) = self.atlas.reserve(size) else { continue };
            self.slots.insert(id, slot);
            match self.early.remove(&id) {
                Some(image) => self.receive_image(image),
                None => self.atlas.fill(slot, 1.0, std::iter::repeat(WAITING)),
            }
        }

        let new: HashSet<LightmapId> = new.into_iter().map(|(&id, _)| id).collect();
        let earlier = std::mem::replace(&mut self.layout, next);
        let is_changed = |key: &&SurfaceKey| {
            let light = self.layout.surfaces.get(key);
            light != earlier.surfaces.get(key)
                || matches!(light, Some(SurfaceLight::Baked(chart)) if new.contains(&chart.lightmap))
        };
        let keys = earlier.surfaces.keys().chain(self.layout.surfaces.keys());
        keys.filter(is_changed).map(|key| key.object()).collect()
    }

    /// `corners` are a surface's vertices in the order of its mesh, where it is drawn. Until a bake
    /// has caught up with an edit, they get the light of the surface as it was.
    pub fn of(
        &self,
        key: SurfaceKey,
        corners: impl Iterator<Item = DVec3>,
        patch: Option<&Patch>,
    ) -> CornerLight {
        let chart = match self.layout.surfaces.get(&key) {
            None => return CornerLight::Shaded,
            Some(SurfaceLight::FullBright) => return CornerLight::FullBright,
            Some(SurfaceLight::Baked(chart)) => chart,
        };
        let Some(&slot) = self.slots.get(&chart.lightmap) else { return CornerLight::Shaded };
        let width = chart.size[0];
        let luxels = match chart.mapping {
            Mapping::Planar(grid) => corners.map(|it| grid.luxel_at(it).as_vec2()).collect(),
            Mapping::Patch => patch.map(|patch| patch_luxels(patch, chart)).unwrap_or_default(),
            Mapping::Vertices => (0..corners.count() as u32)
                .map(|index| Vec2::new((index % width) as f32, (index / width) as f32))
                .collect(),
        };
        CornerLight::Baked(slot, chart.mapping, luxels)
    }
}

/// The tessellation spreads luxel coordinates as it does texture coordinates.
fn patch_luxels(patch: &Patch, chart: &Chart) -> Vec<Vec2> {
    let height = patch.height();
    let last_point = DVec2::new((patch.width() - 1) as f64, (height - 1) as f64);
    let step = (DVec2::from(chart.size.map(f64::from)) - 1.0) / last_point;
    let mut mapped = patch.clone();
    for (index, point) in mapped.points_mut().iter_mut().enumerate() {
        point.uv = DVec2::new((index / height) as f64, (index % height) as f64) * step;
    }
    mapped.mesh().vertices.iter().map(|vertex| vertex.uv.as_vec2()).collect()
}
