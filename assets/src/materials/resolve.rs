//! Works out one [`Material`] from scripts, images and well-known names.

use jamb_formats::image::{ImageKind, WalHeader};
use jamb_formats::material::{AlphaTest, Blend, Declaration, Stage, SurfaceFlags};

use super::images::NO_MATERIAL;
use super::material::{AlphaUse, Material, SKY_FACES};
use super::picture::Picture;
use super::wads::WadList;
use super::{Materials, key_of};
use crate::art::{self, TOOL_OPACITY, Texture, Tool};
use crate::files::file_name;
use crate::layout::MaterialStyle;

const FOG_OPACITY: f32 = 0.35;
const WATER_OPACITY: f32 = 0.7;
const PLAIN_GREY: [u8; 3] = [128, 132, 140];
const PLAIN_SKY: [u8; 3] = [104, 140, 190];

impl Materials {
    pub(super) fn resolve(&self, name: &str, map_wads: &WadList) -> Material {
        let key = key_of(name);
        let path = self.game_path(&key);
        let tool = self.tool(&key);
        let mut material = Material::plain(name);
        let wad = self.wads.as_ref().and_then(|wads| wads.source_of(map_wads, &key));
        let in_wad =
            wad.and_then(|wad| Some(Picture::InWad { wad: wad.clone(), entry: wad.entry(&key)? }));
        let is_blank = self.layout.style == MaterialStyle::Image && key == key_of(NO_MATERIAL);
        let blank = is_blank.then_some(Picture::Colour(PLAIN_GREY));
        let own_image = in_wad.or_else(|| self.find_image(&path)).or(blank);
        if let Some(declared) = self.declarations.get(&path) {
            let (declaration, script) = (declared.get(), &declared.script);
            self.apply_declaration(&mut material, declaration, own_image);
            material.declared_at = Some(format!("{}:{}", script.location, declaration.line));
            material.is_unlisted = script.is_unlisted;
        } else if let Some(Picture::BuiltIn(texture)) = own_image {
            self.apply_declaration(&mut material, &texture.declaration(), own_image);
        } else {
            self.apply_image(&mut material, &key, own_image);
            material.flags |= tool.map(Tool::flags).unwrap_or_default();
        }
        if let Some(tool) = tool {
            material.tool_name = Some(tool.name());
            material.purpose = tool.flags() & !SurfaceFlags::OPEN;
        }
        fill_gaps(&mut material, tool);
        material.image_file = material.picture.file(&self.files);
        material
    }

    /// Models name their materials from the root, and old Doom 3 maps leave `textures/` out.
    fn game_path(&self, key: &str) -> String {
        let prefixed = key_of(&self.layout.texture_prefix) + key;
        let from_root =
            (!key.starts_with("textures/")).then(|| key.trim_start_matches("../").to_owned());
        let built_in = Texture::at_path(&format!("{}{key}", art::TEXTURE_FOLDER))
            .filter(|_| self.layout.style == MaterialStyle::Wad);
        let others = [from_root, Some(format!("textures/{key}")), built_in.map(Texture::path)];
        let mut candidates = [prefixed.clone()].into_iter().chain(others.into_iter().flatten());
        candidates.find(|path| self.exists(path)).unwrap_or(prefixed)
    }

    fn tool(&self, key: &str) -> Option<&'static Tool> {
        let short = key.strip_prefix("textures/").unwrap_or(key);
        let well_known = match (self.layout.style, short.rsplit_once('/')) {
            (MaterialStyle::Image, _) => None,
            // To Quake's compilers a face of `skip` is invisible and as solid as any other.
            (MaterialStyle::Wad, None) if short == "skip" => Some(&art::SOLID_SKIP),
            (MaterialStyle::Wad, None) => Tool::named(short),
            (MaterialStyle::Quake2Wal, Some((_, name)))
            | (_, Some(("common" | "editor", name))) => Tool::named(name),
            _ => None,
        };
        well_known.or_else(|| Some(self.named_tools.iter().find(|(name, _)| name == key)?.1))
    }

    /// A material that is nothing but an image.
    fn apply_image(&self, material: &mut Material, key: &str, image: Option<Picture>) {
        if let Some(Picture::File { path, kind: ImageKind::Wal }) = &image {
            let start =
                self.files.find(path).and_then(|file| file.read_start(WalHeader::BYTES).ok());
            material.wal_header = start.and_then(|start| WalHeader::parse(&start).ok());
        }
        match (material.wal_header, self.layout.style) {
            (Some(header), _) => apply_wal_header(material, header),
            (None, MaterialStyle::Wad) => apply_wad_name(material, key),
            (None, MaterialStyle::Quake2Wal) if file_name(key).starts_with("sky") => {
                material.flags = SurfaceFlags::SKY;
            }
            _ => {}
        }
        material.size_sources.extend(image.clone());
        material.picture = image.unwrap_or(Picture::Missing);
    }

    fn apply_declaration(
        &self,
        material: &mut Material,
        declaration: &Declaration,
        own_image: Option<Picture>,
    ) {
        let find = |path: &Option<String>| self.find_image(path.as_deref()?);
        let shown = main_stage(&declaration.stages, |stage| find(&stage.image).is_some());
        let stage_image = shown.and_then(|stage| find(&stage.image));
        let editor_image = find(&declaration.editor_image);
        let diffuse = declaration.stages.iter().find(|stage| stage.is_diffuse);
        let first_image = declaration.stages.iter().find(|stage| stage.image.is_some());
        let [diffuse, first_image] = [diffuse, first_image].map(|stage| find(&stage?.image));
        let for_size = [
            editor_image.clone(),
            own_image.clone(),
            diffuse,
            find(&declaration.light_image),
            first_image,
        ];
        material.size_sources = for_size.into_iter().flatten().collect();
        material.flags = declaration.flags;
        material.surface_parameters.clone_from(&declaration.surface_parameters);
        material.sides = declaration.sides;
        material.lighting = declaration.lighting.clone();
        material.casts_shadows = declaration.casts_shadows;
        material.program = declaration.program.clone();
        material.sky_box = declaration.sky_box.as_deref().and_then(|stem| self.sky_box(stem));
        apply_transparency(material, declaration, shown);

        // An editor image is often a JPEG, or a sky's label, where the stage has the real thing.
        let needs_stage_alpha =
            material.alpha != AlphaUse::Ignore && declaration.editor_alpha_test.is_none();
        let preferred = if material.is_sky() {
            let clouds = stage_image
                .clone()
                .filter(|_| shown.is_some_and(|stage| stage.blend == Blend::Opaque));
            let front = material.sky_box.as_ref().and_then(|faces| self.find_image(&faces[2]));
            clouds.or(front).or(stage_image.clone())
        } else {
            stage_image.clone().filter(|_| needs_stage_alpha)
        };
        let wants_image = declaration.stages.iter().any(|stage| stage.image.is_some());
        let fog = declaration.fog_colour.map(|colour| colour.map(|part| (part * 255.0) as u8));
        let flat =
            fog.or(
                (!wants_image && !material.is_nodraw() && !material.is_sky()).then_some(PLAIN_GREY)
            );
        let picture = preferred.or(editor_image).or(own_image).or(stage_image);
        material.picture = picture.or(flat.map(Picture::Colour)).unwrap_or(Picture::Missing);
        if material.is_sky()
            && material.is_missing()
            && !wants_image
            && declaration.sky_box.is_none()
        {
            material.picture = Picture::Colour(PLAIN_SKY);
        }
    }

    fn sky_box(&self, stem: &str) -> Option<[String; 6]> {
        let faces = SKY_FACES.map(|side| format!("{stem}_{side}"));
        faces.iter().all(|face| self.find_image(face).is_some()).then_some(faces)
    }
}

/// The stage that best stands for the surface, among those whose image exists.
fn main_stage(stages: &[Stage], has_image: impl Fn(&Stage) -> bool) -> Option<&Stage> {
    let usable = stages.iter().filter(|stage| has_image(stage));
    usable.min_by_key(|stage| {
        (!stage.is_diffuse, stage.is_reflection, stage.blend == Blend::Additive)
    })
}

/// An image's alpha often masks a glow or a reflection, so it counts only where no stage is solid.
fn apply_transparency(material: &mut Material, declaration: &Declaration, shown: Option<&Stage>) {
    let is_solid = |stage: &Stage| stage.blend == Blend::Opaque && stage.alpha_test.is_none();
    let is_see_through = !declaration.stages.iter().any(is_solid) && !material.is_sky();
    // A lightmap that multiplies is no reason to blend: it is the first image that tells.
    let stage = shown.or(declaration.stages.first()).filter(|_| is_see_through);
    let test = declaration.editor_alpha_test.or(stage.and_then(|stage| stage.alpha_test));
    if let Some(test) = test {
        (material.cutout, material.alpha) = match test {
            AlphaTest::AtLeast(threshold) => (Some(threshold), AlphaUse::Keep),
            AlphaTest::Below(threshold) => (Some(1.0 - threshold), AlphaUse::Invert),
        };
        return;
    }
    if let Some(stage) = stage {
        material.blend = stage.blend;
        if stage.blend == Blend::Alpha && stage.opacity.is_none() {
            material.alpha = AlphaUse::Keep;
        }
    }
    let by_stage = stage.and_then(|stage| stage.opacity);
    // `qer_trans` makes up for editors that cannot blend; on top of real blending it would be too much.
    let by_editor = declaration.editor_opacity.filter(|_| material.blend != Blend::Additive);
    let by_kind = match stage {
        _ if material.is_fog() => Some(FOG_OPACITY),
        Some(_) if material.is_liquid() => Some(WATER_OPACITY),
        _ => None,
    };
    material.opacity =
        by_editor.or(by_stage).or(by_kind).filter(|&opacity| opacity > 0.0).unwrap_or(1.0);
}

fn apply_wal_header(material: &mut Material, header: WalHeader) {
    const ONE_THIRD_OPAQUE: u32 = 0x10;
    const TWO_THIRDS_OPAQUE: u32 = 0x20;
    material.flags = SurfaceFlags::from_quake2(header.contents, header.flags);
    // Quake II's skies carry the nodraw bit, and are drawn all the same.
    if material.is_sky() {
        material.flags.remove(SurfaceFlags::NO_DRAW);
    }
    if header.flags & ONE_THIRD_OPAQUE != 0 {
        material.opacity = 1.0 / 3.0;
    } else if header.flags & TWO_THIRDS_OPAQUE != 0 {
        material.opacity = 2.0 / 3.0;
    }
}

fn apply_wad_name(material: &mut Material, key: &str) {
    if key.starts_with('{') {
        (material.cutout, material.alpha) = (Some(0.5), AlphaUse::Keep);
    } else if key.starts_with("sky") {
        material.flags = SurfaceFlags::SKY;
    } else if let Some(liquid) = key.strip_prefix(['*', '!']) {
        let kind = ["lava", "slime"].into_iter().find(|kind| liquid.starts_with(kind));
        material.flags = SurfaceFlags::from_surface_parameter(kind.unwrap_or("water"));
        material.opacity = if kind.is_some() { 1.0 } else { WATER_OPACITY };
    }
}

/// Games often give their tools no picture and no opacity, since players never see them.
fn fill_gaps(material: &mut Material, tool: Option<&Tool>) {
    if material.is_tool() && !material.is_fog() && !material.is_sky() {
        if matches!(material.picture, Picture::Missing | Picture::Colour(_)) {
            let text = file_name(&material.name).to_owned();
            material.picture =
                Picture::Label { text, colour: tool.map_or(PLAIN_GREY, |tool| tool.colour) };
        }
        if material.opacity == 1.0 && !tool.map_or(material.flags, Tool::flags).seals() {
            material.opacity = TOOL_OPACITY;
        }
    }
    // A placeholder has to be seen.
    if material.is_missing() {
        (material.blend, material.cutout, material.alpha) = (Blend::Opaque, None, AlphaUse::Ignore);
    }
    if material.opacity < 1.0 && matches!(material.blend, Blend::Opaque | Blend::Multiply) {
        material.blend = Blend::Alpha;
    }
}
