//! Doom 3's `.cm` files, which hold models' collision shapes.

use super::error::{MAX_ELEMENTS, ModelError, at_most, item};
use super::reader::Reader;
use crate::material::blocks::{Token, tokens};

/// Convex.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    pub material: String,
    pub corners: Vec<[f32; 3]>,
}

/// The polygons of the shape that is named `wanted`, in any letter case. `None` if the file has no
/// such shape, which the game then passes over.
pub fn parse(text: &str, wanted: &str) -> Result<Option<Vec<Polygon>>, ModelError> {
    let mut reader = Reader::new(tokens(text));
    reader.expect("CM").map_err(|_| ModelError::WrongStart("cm".to_owned()))?;
    if reader.word()? != "1.00" {
        return Err(reader.error("only version 1.00 is read"));
    }
    let _map_checksum = reader.word()?;
    while let Ok(keyword) = reader.word() {
        if keyword != "collisionModel" {
            return Err(reader.error("expected `collisionModel`"));
        }
        let name = reader.word()?.replace('\\', "/");
        let polygons = reader.shape()?;
        if name.eq_ignore_ascii_case(wanted) {
            return Ok(Some(polygons));
        }
    }
    Ok(None)
}

impl<'a, I: Iterator<Item = Token<'a>>> Reader<I> {
    fn shape(&mut self) -> Result<Vec<Polygon>, ModelError> {
        self.expect("{")?;
        let mut vertices = Vec::new();
        let mut edges = Vec::new();
        let mut polygons = Vec::new();
        loop {
            match self.word()? {
                "}" => return Ok(polygons),
                "vertices" => vertices = self.counted(Self::bracketed)?,
                "edges" => edges = self.counted(Self::edge)?,
                "polygons" => polygons = self.polygons(&vertices, &edges)?,
                // The tree only speeds the game up, and its brushes only tell inside from outside.
                "nodes" | "brushes" => self.skip_block()?,
                _ => return Err(self.error("this is no part of a collision model")),
            }
        }
    }

    fn counted<T>(
        &mut self,
        read: fn(&mut Self) -> Result<T, ModelError>,
    ) -> Result<Vec<T>, ModelError> {
        let count = at_most(MAX_ELEMENTS, "vertices or edges", self.count("{")?)?;
        let items = (0..count).map(|_| read(self)).collect::<Result<_, _>>()?;
        self.expect("}")?;
        Ok(items)
    }

    fn edge(&mut self) -> Result<[usize; 2], ModelError> {
        self.expect("(")?;
        let ends = [self.number()?, self.number()?];
        self.expect(")")?;
        let _is_internal = self.word()?;
        let _users = self.word()?;
        Ok(ends)
    }

    fn polygons(
        &mut self,
        vertices: &[[f32; 3]],
        edges: &[[usize; 2]],
    ) -> Result<Vec<Polygon>, ModelError> {
        // Old files give no size before the brace.
        while self.word()? != "{" {}
        let mut polygons = Vec::new();
        loop {
            let count: usize = match self.word()? {
                "}" => return Ok(polygons),
                word => word.parse().map_err(|_| self.error("expected a count of edges"))?,
            };
            self.expect("(")?;
            let mut corners = Vec::new();
            for _ in 0..count {
                let edge: isize = self.number()?;
                let start = item(edges, edge.unsigned_abs())?[usize::from(edge < 0)];
                corners.push(*item(vertices, start)?);
            }
            self.expect(")")?;
            let _normal: [f32; 3] = self.bracketed()?;
            let _distance = self.word()?;
            let _bounds: [[f32; 3]; 2] = [self.bracketed()?, self.bracketed()?];
            if !corners.as_flattened().iter().all(|number| number.is_finite()) {
                return Err(self.error("a corner is not a finite number"));
            }
            polygons.push(Polygon { material: self.word()?.to_owned(), corners });
        }
    }

    fn skip_block(&mut self) -> Result<(), ModelError> {
        while self.word()? != "{" {}
        let mut depth = 1;
        while depth > 0 {
            match self.word()? {
                "{" => depth += 1,
                "}" => depth -= 1,
                _ => continue,
            }
        }
        Ok(())
    }
}
