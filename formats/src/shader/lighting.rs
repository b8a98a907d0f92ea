//! Reads the directives of a shader that concern light.

use super::directive::Directive;
use crate::material::{Lighting, Shading, Skylight, Sun};

/// Takes one shader's directives in file order, which decides its light image.
#[derive(Default)]
pub(super) struct LightingReader {
    lighting: Lighting,
    light_image: Option<String>,
    editor_image: Option<String>,
    implicit_image: Option<String>,
    has_lightmap_stage: bool,
    has_vertex_stage: bool,
}

impl LightingReader {
    pub fn read(&mut self, shader_name: &str, directive: &Directive<'_>) {
        let lighting = &mut self.lighting;
        let given = |index| directive.word(index).parse::<f32>().ok().filter(|it| it.is_finite());
        let number = |index| given(index).unwrap_or(0.0);
        let positive = |index| given(index).filter(|&value| value > 0.0);
        match directive.lower(0).as_str() {
            "surfaceparm" => match directive.lower(1).as_str() {
                "nolightmap" | "pointlight" => lighting.has_lightmap = false,
                "alphashadow" => lighting.has_alpha_shadow = true,
                "lightfilter" => lighting.is_light_filter = true,
                _ => {}
            },
            "deformvertexes" => {
                lighting.is_autosprite |= directive.lower(1).starts_with("autosprite");
            }
            "qer_editorimage" => self.editor_image = directive.path(1),
            "q3map_lightimage" => self.light_image = directive.path(1),
            "implicitmap" | "implicitmask" | "implicitblend" | "diffusemap" => {
                self.implicit_image = directive.path(1).or_else(|| Some(shader_name.to_owned()));
            }
            "skyparms" if self.light_image.is_none() => {
                self.light_image = directive.path(1).map(|stem| format!("{stem}_up"));
            }
            "q3map_surfacelight" => lighting.emission = number(1),
            "q3map_lightrgb" => lighting.colour = Some([1, 2, 3].map(number)),
            "q3map_lightsubdivide" => {
                lighting.subdivide = given(1).map(f32::trunc).filter(|&side| side > 0.0);
            }
            "q3map_backsplash" => {
                lighting.backsplash_fraction = number(1) / 100.0;
                lighting.backsplash_distance = number(2);
            }
            "q3map_bounce" | "q3map_bouncescale" => lighting.bounce_scale = number(1),
            "q3map_lightstyle" => lighting.style = number(1) as i32,
            "q3map_nofast" => lighting.is_never_cut_off = true,
            "q3map_lightmapsamplesize" => lighting.sample_size = positive(1),
            "q3map_lightmapsampleoffset" => lighting.sample_offset = number(1),
            "q3map_lightmapbrightness" | "q3map_lightmapgamma" => {
                lighting.brightness = positive(1).unwrap_or(1.0);
            }
            keyword @ ("sun" | "q3map_sun" | "q3map_sunext") => {
                let is_extended = keyword == "q3map_sunext";
                lighting.suns.push(Sun {
                    colour: [1, 2, 3].map(number),
                    intensity: number(4),
                    compass: number(5),
                    elevation: number(6),
                    spread: if is_extended { number(7) } else { 0.0 },
                    samples: if is_extended { (number(8) as u32).max(1) } else { 1 },
                });
            }
            "q3map_skylight" => {
                let horizon = [given(3).unwrap_or(0.0), given(4).unwrap_or(90.0)];
                lighting.skylights.push(Skylight {
                    intensity: number(1),
                    iterations: (number(2) as u32).max(2),
                    horizon: horizon.map(|degrees| degrees.trunc().clamp(-90.0, 90.0)),
                    takes_sky_box_colours: given(5) != Some(0.0),
                });
            }
            _ => {}
        }
    }

    pub fn read_in_stage(&mut self, directive: &Directive<'_>) {
        let image = match (directive.lower(0).as_str(), directive.lower(1).as_str()) {
            ("map", "$lightmap" | "*lightmap") | ("diffusemap", _) | (_, "diffusemap") => {
                self.has_lightmap_stage = true;
                None
            }
            ("rgbgen", "vertex" | "exactvertex" | "oneminusvertex") => {
                self.has_vertex_stage = true;
                None
            }
            ("map" | "clampmap", _) => directive.path(1),
            ("animmap" | "clampanimmap", _) => directive.path(2),
            _ => None,
        };
        let named = [&self.editor_image, &self.light_image, &self.implicit_image];
        if named.iter().all(|path| path.is_none()) {
            self.light_image = image;
        }
    }

    pub fn finish(self, shader_name: &str) -> Lighting {
        let shading = if self.implicit_image.is_some() {
            Shading::Implicit
        } else if self.has_lightmap_stage {
            Shading::Lightmap
        } else if self.has_vertex_stage {
            Shading::Vertex
        } else {
            Shading::FullBright
        };
        let own = Some(shader_name.to_owned());
        let images = [self.light_image, self.editor_image, own, self.implicit_image];
        Lighting { shading, images: images.into_iter().flatten().collect(), ..self.lighting }
    }
}
