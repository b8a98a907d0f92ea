//! Reads one brush or patch.

use std::ops::Range;

use super::lexer::Lexer;
use super::{
    Face, FacePlane, FaceSyntax, FaceTail, FaceTexture, MAX_BRUSH_FACES, MAX_PATCH_SIDE, Patch,
    Primitive, QuarkMark,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// Bytes from the start of the text that was given.
    pub offset: usize,
    pub message: String,
}

/// Where each part of a primitive was written, so that one part can be replaced.
#[derive(Default)]
pub(super) struct Layout {
    /// From the outer `{` to its `}`.
    pub body: Range<usize>,
    pub faces: Vec<FaceLayout>,
    pub patch_material: Range<usize>,
    /// The position and the texture coordinates of each control point.
    pub patch_points: Vec<[Range<usize>; 2]>,
}

pub(super) struct FaceLayout {
    /// With the comments before it and the rest of its line.
    pub lines: Range<usize>,
    pub plane: Range<usize>,
    pub material: Range<usize>,
    pub texture: Range<usize>,
    /// With the space before it.
    pub tail: Range<usize>,
    /// With the space before it. Empty, at the end of the tail, when there is none.
    pub quark_mark: Range<usize>,
}

/// Reads the text of a [`super::PrimitiveOutline`] from its brace on.
pub fn parse_primitive(text: &str) -> Result<Primitive<'_>, SyntaxError> {
    parse_with_layout(text, None)
}

pub(super) fn parse_with_layout<'a>(
    text: &'a str,
    layout: Option<&mut Layout>,
) -> Result<Primitive<'a>, SyntaxError> {
    Parser { lexer: Lexer::new(text), layout }.primitive()
}

struct Parser<'a, 'l> {
    lexer: Lexer<'a>,
    layout: Option<&'l mut Layout>,
}

impl<'a> Parser<'a, '_> {
    fn fail<T>(&self, message: String) -> Result<T, SyntaxError> {
        Err(SyntaxError { offset: self.lexer.at, message })
    }

    #[cold]
    fn expected<T>(&mut self, what: &str) -> Result<T, SyntaxError> {
        let found = self.lexer.describe_next();
        self.lexer.at = self.lexer.at.min(self.lexer.text.trim_end().len());
        self.fail(format!("expected {what}, found {found}"))
    }

    fn expect(&mut self, byte: u8) -> Result<(), SyntaxError> {
        if self.lexer.eat(byte) {
            Ok(())
        } else {
            self.expected(&format!("`{}`", char::from(byte)))
        }
    }

    fn next_start(&mut self) -> usize {
        self.lexer.peek();
        self.lexer.at
    }

    fn number(&mut self) -> Result<f64, SyntaxError> {
        self.lexer.number().map_or_else(|| self.expected("a number"), Ok)
    }

    /// Compilers read on past a `nan` here, and the shape does not depend on it.
    fn texture_number(&mut self) -> Result<f64, SyntaxError> {
        match self.lexer.number() {
            Some(number) => Ok(number),
            None if self.lexer.eat_non_finite() => Ok(f64::NAN),
            None => self.expected("a number"),
        }
    }

    fn numbers<const N: usize>(&mut self) -> Result<[f64; N], SyntaxError> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = self.number()?;
        }
        Ok(numbers)
    }

    fn texture_numbers<const N: usize>(&mut self) -> Result<[f64; N], SyntaxError> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = self.texture_number()?;
        }
        Ok(numbers)
    }

    fn plane_numbers<const N: usize>(&mut self) -> Result<[f64; N], SyntaxError> {
        self.expect(b'(')?;
        let numbers = self.numbers()?;
        self.expect(b')')?;
        Ok(numbers)
    }

    fn texture_row<const N: usize>(
        &mut self,
        [open, close]: &[u8; 2],
    ) -> Result<[f64; N], SyntaxError> {
        self.expect(*open)?;
        let numbers = self.texture_numbers()?;
        self.expect(*close)?;
        Ok(numbers)
    }

    /// Some editors put pairs inside a primitive. Nothing reads them.
    fn skip_pairs(&mut self) {
        while self.lexer.peek() == Some(b'"') && self.lexer.quoted(false).is_some() {}
    }

    fn primitive(&mut self) -> Result<Primitive<'a>, SyntaxError> {
        let start = self.next_start();
        self.expect(b'{')?;
        let keyword = self.lexer.word();
        if keyword.is_empty() {
            self.lexer.at = start + 1;
        }
        let primitive = match keyword {
            "" => Primitive::Brush(self.faces(FaceSyntax::Legacy)?),
            "brushDef" | "brushDef3" => {
                self.expect(b'{')?;
                let syntax = if keyword == "brushDef" {
                    FaceSyntax::BrushDef
                } else {
                    FaceSyntax::BrushDef3
                };
                let faces = self.faces(syntax)?;
                self.expect(b'}')?;
                Primitive::Brush(faces)
            }
            "patchDef2" | "patchDef2WS" => Primitive::Patch(self.patch(false)?),
            "patchDef3" | "patchDef3WS" => Primitive::Patch(self.patch(true)?),
            _ => {
                self.lexer.at -= keyword.len();
                let keyword = self.lexer.describe_next();
                return self
                    .fail(format!("{keyword} is a kind of primitive that Jamb cannot edit"));
            }
        };
        self.expect(b'}')?;
        if let Some(layout) = &mut self.layout {
            layout.body = start..self.lexer.at;
        }
        Ok(primitive)
    }

    fn faces(&mut self, syntax: FaceSyntax) -> Result<Vec<Face<'a>>, SyntaxError> {
        let mut faces = Vec::with_capacity(6);
        loop {
            let lines_start = self.lexer.finish_line();
            self.skip_pairs();
            if self.lexer.peek() != Some(b'(') {
                return Ok(faces);
            }
            if faces.len() == MAX_BRUSH_FACES {
                return self.fail(format!("a brush may have at most {MAX_BRUSH_FACES} faces"));
            }
            faces.push(self.face(syntax, lines_start)?);
        }
    }

    fn face(&mut self, syntax: FaceSyntax, lines_start: usize) -> Result<Face<'a>, SyntaxError> {
        let plane_start = self.lexer.at;
        let plane = if syntax == FaceSyntax::BrushDef3 {
            FacePlane::Equation(self.plane_numbers()?)
        } else {
            FacePlane::Points([self.plane_numbers()?, self.plane_numbers()?, self.plane_numbers()?])
        };
        let plane_range = plane_start..self.lexer.at;

        let name_first = (syntax == FaceSyntax::Legacy).then(|| self.lexer.name());
        let texture_start = self.next_start();
        let texture = if name_first.is_some() { self.axial_texture()? } else { self.matrix()? };
        let texture_range = texture_start..self.lexer.at;
        let (material, material_range) = name_first.unwrap_or_else(|| self.lexer.name());

        let tail_start = self.lexer.at;
        let tail = self.tail();
        let end = self.lexer.at;
        let is_legacy = matches!(texture, FaceTexture::Legacy { .. });
        let quark_mark = if is_legacy { self.quark_mark() } else { None };
        if let Some(layout) = &mut self.layout {
            layout.faces.push(FaceLayout {
                lines: lines_start..Lexer { text: self.lexer.text, at: end }.finish_line(),
                plane: plane_range,
                material: material_range,
                texture: texture_range,
                tail: tail_start..end,
                quark_mark: end..quark_mark.map_or(end, |(_, mark_end)| mark_end),
            });
        }
        Ok(Face { plane, material, texture, tail, quark_mark: quark_mark.map(|(mark, _)| mark) })
    }

    /// The mark that follows on this line, and where it ends. The cursor stays.
    fn quark_mark(&self) -> Option<(QuarkMark, usize)> {
        let rest = self.lexer.rest();
        let start = rest.iter().position(|byte| !matches!(byte, b' ' | b'\t'))?;
        let is_next = |mark: &QuarkMark| rest[start..].starts_with(mark.comment().as_bytes());
        let mark = QuarkMark::ALL.into_iter().find(is_next)?;
        Some((mark, self.lexer.at + start + mark.comment().len()))
    }

    fn axial_texture(&mut self) -> Result<FaceTexture, SyntaxError> {
        if self.lexer.peek() != Some(b'[') {
            let [offset_u, offset_v, rotation, scale_u, scale_v] = self.texture_numbers()?;
            return Ok(FaceTexture::Legacy {
                offset: [offset_u, offset_v],
                rotation,
                scale: [scale_u, scale_v],
            });
        }
        let [u_axis @ .., offset_u] = self.texture_row::<4>(b"[]")?;
        let [v_axis @ .., offset_v] = self.texture_row::<4>(b"[]")?;
        let [rotation, scale @ ..] = self.texture_numbers::<3>()?;
        Ok(FaceTexture::Valve {
            axes: [u_axis, v_axis],
            offset: [offset_u, offset_v],
            rotation,
            scale,
        })
    }

    fn matrix(&mut self) -> Result<FaceTexture, SyntaxError> {
        self.expect(b'(')?;
        let rows = [self.texture_row(b"()")?, self.texture_row(b"()")?];
        self.expect(b')')?;
        Ok(FaceTexture::Matrix(rows))
    }

    /// Hexen II's lone number and Daikatana's colour are passed over; their text is kept.
    fn tail(&mut self) -> Option<FaceTail> {
        // Through i64, so that bit 31 reads the same written signed or unsigned.
        let bits = |number: f64| number as i64 as u32;
        let contents = bits(self.lexer.number()?);
        let flags = bits(self.lexer.number()?);
        let value =
            self.lexer.number().or_else(|| self.lexer.eat_non_finite().then_some(f64::NAN))?;
        let tail = FaceTail { contents, flags, value: value as f32 };
        while self.lexer.number().is_some() {}
        Some(tail)
    }

    fn patch(&mut self, has_subdivisions: bool) -> Result<Patch<'a>, SyntaxError> {
        self.expect(b'{')?;
        let (material, material_range) = self.lexer.name();
        self.expect(b'(')?;
        let size = self.numbers::<2>()?;
        let is_side =
            |side: f64| (3.0..=MAX_PATCH_SIDE as f64).contains(&side) && side % 2.0 == 1.0;
        if !size.into_iter().all(is_side) {
            let [width, height] = size;
            return self.fail(format!(
                "a patch needs an odd number of points from 3 to {MAX_PATCH_SIDE} each way, not {width} by {height}"
            ));
        }
        let [width, height] = size.map(|side| side as usize);
        let subdivisions =
            if has_subdivisions { Some(self.numbers::<2>()?.map(|it| it as u32)) } else { None };
        while self.lexer.number().is_some() {}
        self.expect(b')')?;

        let mut points = Vec::new();
        self.expect(b'(')?;
        for _ in 0..width {
            self.expect(b'(')?;
            for _ in 0..height {
                points.push(self.control_point()?);
            }
            self.expect(b')')?;
        }
        self.expect(b')')?;
        self.skip_pairs();
        self.expect(b'}')?;
        if let Some(layout) = &mut self.layout {
            layout.patch_material = material_range;
        }
        Ok(Patch { material, width, height, subdivisions, points })
    }

    fn control_point(&mut self) -> Result<[f64; 5], SyntaxError> {
        self.expect(b'(')?;
        let position_start = self.next_start();
        let [x, y, z] = self.numbers()?;
        let position = position_start..self.lexer.at;
        let uv_start = self.next_start();
        let [u, v] = self.texture_numbers()?;
        if let Some(layout) = &mut self.layout {
            layout.patch_points.push([position, uv_start..self.lexer.at]);
        }
        // Some engines add a vertex colour.
        while self.lexer.number().is_some() {}
        self.expect(b')')?;
        Ok([x, y, z, u, v])
    }
}
