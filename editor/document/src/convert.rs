//! Rewrites shapes and whole maps in another dialect, keeping the look and listing what is lost.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;
use jamb_assets::Game;
use jamb_formats::map::{Dialect, FaceSyntax};
use jamb_geometry::tolerance::SAME_TEXELS;
use jamb_geometry::{Brush, FaceFlags, MaterialName, Patch, ProjectionKind};

use crate::document::{new_header, projection_kind};
use crate::objects::texture_size;
use crate::source::Tails;
use crate::{Document, InvalidText, PrimitiveId, Shape};

const WAD_NAME_BYTES: usize = 15;

/// Converts shapes one by one, and counts the losses.
pub struct Conversion<'a> {
    game: &'a Game,
    from: Dialect,
    to: Dialect,
    losses: BTreeMap<&'static str, usize>,
}

impl<'a> Conversion<'a> {
    pub fn new(game: &'a Game, from: Dialect, to: Dialect) -> Self {
        Self { game, from, to, losses: BTreeMap::new() }
    }

    /// One sentence for each kind of loss so far.
    pub fn losses(&self) -> Vec<String> {
        self.losses.iter().map(|(loss, count)| format!("{} {loss}: {count}", self.to)).collect()
    }

    fn lose(&mut self, loss: &'static str) {
        *self.losses.entry(loss).or_default() += 1;
    }

    /// `None` when the dialect cannot hold it at all.
    pub fn shape(&mut self, shape: &Shape) -> Option<Shape> {
        match shape {
            Shape::Brush(brush) => return Some(self.brush(brush).into()),
            Shape::Patch(patch) if self.to.has_patches() => return Some(self.patch(patch).into()),
            Shape::Patch(_) => self.lose("has no curved surfaces; patches left out"),
            Shape::Broken(_) => self.lose(
                "cannot be given what could not be read; invalid or unknown primitives left out",
            ),
        }
        None
    }

    fn brush(&mut self, old: &Brush) -> Brush {
        let (mut brush, kind) = (old.clone(), projection_kind(self.to));
        for ((index, face), surface) in old.faces().iter().enumerate().zip(brush.surfaces_mut()) {
            let old_kind = face.surface.projection.kind();
            let needs_size =
                (old_kind == ProjectionKind::Matrix) != (kind == ProjectionKind::Matrix);
            let size =
                if needs_size { texture_size(self.game, surface.material) } else { DVec2::ONE };
            if needs_size && self.game.materials.get(&surface.material).is_missing() {
                self.lose("scales textures by their size, and 64 by 64 was assumed for missing ones; faces");
            }
            // Only the compilers of Quake and Quake II read QuArK's marks.
            if self.to.is_idtech3() {
                surface.projection = surface.projection.without_quark();
            }
            surface.projection =
                surface.projection.converted(kind, face.plane(), old.face_center(index), size);
            let (before, after) =
                (face.uv_map(size), surface.projection.uv_map(face.plane().normal, size));
            if old.corners(index).any(|corner| {
                ((before.uv(corner) - after.uv(corner)) * size).length() > SAME_TEXELS
            }) {
                self.lose("cannot shear a texture; faces only approximated");
            }
            surface.material = self.material(surface.material);
            if !self.to.has_face_flags()
                && surface.flags.take().is_some_and(|flags| flags != FaceFlags::default())
            {
                self.lose("has no face flags; faces that lost theirs, such as detail");
            }
            if self.to.always_has_tail() {
                surface.flags.get_or_insert_default();
            }
        }
        brush
    }

    fn patch(&mut self, old: &Patch) -> Patch {
        let mut patch = old.clone();
        patch.material = self.material(patch.material);
        if !self.to.is_idtech4() && patch.subdivisions.take().is_some() {
            self.lose("has no fixed subdivisions; patches that lost theirs");
        }
        patch
    }

    fn material(&mut self, name: MaterialName) -> MaterialName {
        let name = match (self.from.is_idtech4(), self.to.is_idtech4()) {
            (false, true) => format!("textures/{name}").as_str().into(),
            (true, false) => name.strip_prefix("textures/").map_or(name, Into::into),
            _ => name,
        };
        if !self.to.has_face_flags() && !self.to.is_idtech4() && name.len() > WAD_NAME_BYTES {
            self.lose("takes texture names of up to 15 letters; faces with a longer one");
        }
        name
    }
}

impl Document {
    /// Whether a shape is in this map's own syntax. A file may mix several; q3map2 stops at that.
    pub fn fits_dialect(&self, shape: &Shape) -> bool {
        match shape {
            Shape::Brush(brush) => brush
                .faces()
                .iter()
                .all(|it| it.surface.projection.kind() == self.projection_kind()),
            Shape::Patch(patch) => patch.subdivisions.is_none() || self.dialect().is_idtech4(),
            Shape::Broken(_) => true,
        }
    }

    /// The map in another dialect, and a sentence for each kind of thing that it cannot store.
    /// Comments stay, and so does the text of whatever reads the same in both.
    pub fn converted(
        &self,
        game: &Game,
        dialect: Dialect,
    ) -> Result<(Self, Vec<String>), InvalidText> {
        let mut document = self.clone();
        let mut conversion = Conversion::new(game, self.dialect(), dialect);
        if dialect == self.dialect() {
            return Ok((document, Vec::new()));
        }
        document.set_dialect(dialect);
        let file = Arc::make_mut(&mut document.file);
        file.header = self.converted_header(dialect);
        file.tails = Tails::AsTheDialectHas;
        for (id, primitive) in self.primitives() {
            match conversion.shape(primitive.shape()) {
                Some(shape) => document.set_shape(id, shape),
                None => document.remove_primitive(id),
            }
            document.outdate_text(id);
        }
        let loses_pivots = self.dialect().is_idtech4() && !dialect.is_idtech4();
        for (id, _) in self.entities() {
            if document.is_point_entity(id) && !self.is_point_entity(id) {
                document.remove_entity(id);
                conversion.lose("leaves some brush entities empty; entities left out");
            } else if loses_pivots && !self.is_point_entity(id) && self[id].get("origin").is_some()
            {
                document.update_entity(id, |entity| {
                    entity.remove("origin");
                    Ok::<_, InvalidText>(())
                })?;
                conversion
                    .lose("would move brushes by an origin key; entities that lost that pivot");
            }
        }
        document.update_entity(self.world, |world| {
            if dialect.face_syntax() == FaceSyntax::Valve {
                return world.set("mapversion", "220");
            }
            world.remove("mapversion");
            Ok(())
        })?;
        Ok((document, conversion.losses()))
    }

    /// A map that mixes syntaxes can give one brush faces of several, which no file can hold.
    pub(crate) fn unify_face_syntax(&mut self, game: &Game, id: PrimitiveId) -> Vec<String> {
        let is_mixed = |brush: &&Brush| {
            let mut pairs = brush.faces().windows(2);
            pairs.any(|it| it[0].surface.projection.kind() != it[1].surface.projection.kind())
        };
        let mixed = self.primitive(id).and_then(|primitive| primitive.brush()).filter(is_mixed);
        let mut conversion = Conversion::new(game, self.dialect(), self.dialect());
        if let Some(unified) = mixed.map(|brush| conversion.brush(brush)) {
            self.set_shape(id, unified);
        }
        conversion.losses()
    }

    /// Takes Quake III's three numbers off a brush that an edit gave them to, in a file that has
    /// none. Returns whether any flags were lost.
    pub(crate) fn drop_unwanted_tails(&mut self, id: PrimitiveId) -> bool {
        if !self.dialect().is_idtech3() || self.file.tails == Tails::AsTheDialectHas {
            return false;
        }
        let Some(mut brush) = self.primitive(id).and_then(|it| it.brush()).cloned() else {
            return false;
        };
        let mut has_lost_flags = false;
        for surface in brush.surfaces_mut() {
            let has_flags = surface.flags.is_some_and(|flags| flags != FaceFlags::default());
            if !has_flags || !self.has_face_flags() {
                surface.flags = None;
                has_lost_flags |= has_flags;
            }
        }
        self.set_shape(id, brush);
        has_lost_flags
    }

    fn converted_header(&self, dialect: Dialect) -> String {
        let names_dialect = |line: &str| {
            ["Version", "// Game:", "// Format:"]
                .iter()
                .any(|start| line.trim_start().starts_with(start))
        };
        let line_end = self.file.line_end;
        let comments =
            self.file.header.split_inclusive(line_end).filter(|line| !names_dialect(line));
        // The old game's name would have the map opened as that game's, in its dialect.
        let family = |it: Dialect| (it.is_quake2(), it.is_idtech3(), it.is_idtech4());
        let start = match (self.header_game(), dialect.header_format()) {
            (Some(_), Some(format)) if family(dialect) != family(self.dialect()) => {
                format!("// Format: {format}{line_end}")
            }
            (game, _) => new_header(dialect, game, line_end),
        };
        start + &comments.collect::<String>()
    }
}
