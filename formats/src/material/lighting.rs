//! What a Quake III shader tells q3map2's light stage, and how the game then lights its surfaces.

#[derive(Clone, Debug, PartialEq)]
pub struct Lighting {
    pub shading: Shading,
    /// `q3map_surfacelight`.
    pub emission: f32,
    /// `q3map_lightRGB`.
    pub colour: Option<[f32; 3]>,
    /// The first of these that loads colours the emitted light and filters shadows.
    pub images: Vec<String>,
    /// The longest side of a piece of a surface light.
    pub subdivide: Option<f32>,
    pub backsplash_fraction: f32,
    pub backsplash_distance: f32,
    pub bounce_scale: f32,
    pub style: i32,
    pub suns: Vec<Sun>,
    pub skylights: Vec<Skylight>,
    pub sample_size: Option<f32>,
    pub sample_offset: f32,
    pub brightness: f32,
    /// False with `surfaceparm nolightmap` or `pointlight`.
    pub has_lightmap: bool,
    pub has_alpha_shadow: bool,
    pub is_light_filter: bool,
    pub is_autosprite: bool,
    /// `q3map_noFast`.
    pub is_never_cut_off: bool,
}

/// What the game multiplies a surface's texture by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shading {
    /// Whichever of the lightmap and the vertex colours the surface has.
    #[default]
    Implicit,
    Lightmap,
    Vertex,
    FullBright,
}

/// `q3map_sun` or `q3map_sunExt`. Angles are in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    pub colour: [f32; 3],
    pub intensity: f32,
    pub compass: f32,
    pub elevation: f32,
    pub spread: f32,
    pub samples: u32,
}

/// `q3map_skylight`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skylight {
    pub intensity: f32,
    pub iterations: u32,
    /// The lowest and the highest elevation, in degrees.
    pub horizon: [f32; 2],
    pub takes_sky_box_colours: bool,
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            shading: Shading::Implicit,
            emission: 0.0,
            colour: None,
            images: Vec::new(),
            subdivide: None,
            backsplash_fraction: 0.05,
            backsplash_distance: 23.0,
            bounce_scale: 1.0,
            style: 0,
            suns: Vec::new(),
            skylights: Vec::new(),
            sample_size: None,
            sample_offset: 1.0,
            brightness: 1.0,
            has_lightmap: true,
            has_alpha_shadow: false,
            is_light_filter: false,
            is_autosprite: false,
            is_never_cut_off: false,
        }
    }
}

impl Lighting {
    /// For `q3map_baseShader`: takes from `base` whatever this shader has left at its default.
    pub fn inherit(&mut self, base: &Self) {
        let usual = Self::default();
        for (own, usual, base) in [
            (&mut self.emission, usual.emission, base.emission),
            (&mut self.backsplash_fraction, usual.backsplash_fraction, base.backsplash_fraction),
            (&mut self.backsplash_distance, usual.backsplash_distance, base.backsplash_distance),
            (&mut self.bounce_scale, usual.bounce_scale, base.bounce_scale),
            (&mut self.sample_offset, usual.sample_offset, base.sample_offset),
            (&mut self.brightness, usual.brightness, base.brightness),
        ] {
            if *own == usual {
                *own = base;
            }
        }
        if self.style == usual.style {
            self.style = base.style;
        }
        self.colour = self.colour.or(base.colour);
        self.subdivide = self.subdivide.or(base.subdivide);
        self.sample_size = self.sample_size.or(base.sample_size);
        self.has_lightmap &= base.has_lightmap;
        self.has_alpha_shadow |= base.has_alpha_shadow;
        self.is_light_filter |= base.is_light_filter;
        self.is_autosprite |= base.is_autosprite;
        self.is_never_cut_off |= base.is_never_cut_off;
        // Only into an empty list, so that a long chain of bases does not multiply them.
        if self.suns.is_empty() {
            self.suns.clone_from(&base.suns);
        }
        if self.skylights.is_empty() {
            self.skylights.clone_from(&base.skylights);
        }
    }
}
