//! Prints primitives: afresh, or over their old text with only the changed parts replaced.

use std::fmt::{self, Write as _};
use std::ops::Range;

use super::primitive::{FaceLayout, Layout, parse_with_layout};
use super::{
    Dialect, Face, FacePlane, FaceSyntax, FaceTail, FaceTexture, Patch, Primitive, QuarkMark,
};

/// Entity-relative planes go to world space and back, which costs their last digits.
const SAME_EQUATION: f64 = 1e-9;

/// Prints as a plain decimal that reads back the same, and never as `-0`.
#[derive(Clone, Copy)]
pub struct Number(pub f64);

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = self.0 as i32;
        if f64::from(whole) == self.0 {
            write!(formatter, "{whole}")
        } else {
            write!(formatter, "{}", self.0)
        }
    }
}

/// A part of the old text, and what replaces it.
type Replacement = (Range<usize>, String);

#[derive(Clone, Copy)]
pub struct Printer {
    pub dialect: Dialect,
    pub line_end: &'static str,
    /// Whether a face that has no flags ends in `0 0 0` all the same.
    pub always_has_tail: bool,
}

impl Printer {
    /// Appends a primitive from its `{` to its `}`.
    pub fn print(self, out: &mut String, primitive: &Primitive<'_>) {
        let line_end = self.line_end;
        out.extend(["{", line_end]);
        match primitive {
            Primitive::Patch(patch) => self.print_patch(out, patch),
            Primitive::Brush(faces) => {
                let keyword = match faces.first().map(Face::syntax) {
                    Some(FaceSyntax::BrushDef) => Some("brushDef"),
                    Some(FaceSyntax::BrushDef3) => Some("brushDef3"),
                    _ => None,
                };
                if let Some(keyword) = keyword {
                    out.extend([keyword, line_end, "{", line_end]);
                }
                for face in faces {
                    self.print_face(out, face);
                }
                if keyword.is_some() {
                    out.extend(["}", line_end]);
                }
            }
        }
        out.push('}');
    }

    /// Appends `old_text`, a primitive from its `{` on, changed to say `primitive`.
    pub fn reprint(self, out: &mut String, old_text: &str, primitive: &Primitive<'_>) {
        let mut layout = Layout::default();
        let Ok(old) = parse_with_layout(old_text, Some(&mut layout)) else {
            self.print(out, primitive);
            return out.push_str(self.line_end);
        };
        let syntax = |faces: &[Face<'_>]| faces.first().map(Face::syntax);
        match (&old, primitive) {
            (Primitive::Brush(old), Primitive::Brush(new))
                if !new.is_empty() && syntax(old) == syntax(new) =>
            {
                self.reprint_brush(out, old_text, &layout.faces, old, new);
            }
            (Primitive::Patch(old), Primitive::Patch(new))
                if (old.width, old.height, old.subdivisions)
                    == (new.width, new.height, new.subdivisions) =>
            {
                splice(out, old_text, 0..old_text.len(), self.patch_changes(&layout, old, new));
            }
            _ => {
                out.push_str(&old_text[..layout.body.start]);
                self.print(out, primitive);
                out.push_str(&old_text[layout.body.end..]);
            }
        }
    }

    fn reprint_brush(
        self,
        out: &mut String,
        text: &str,
        layouts: &[FaceLayout],
        old: &[Face<'_>],
        new: &[Face<'_>],
    ) {
        out.push_str(&text[..layouts[0].lines.start]);
        let survivor = |face: &Face<'_>| old.iter().position(|it| same_plane(it.plane, face.plane));
        for (index, face) in new.iter().enumerate() {
            let kept_place = old.len() == new.len()
                && (same_plane(old[index].plane, face.plane) || survivor(face).is_none());
            let old_index = if kept_place { Some(index) } else { survivor(face) };
            // A face that shared its line with the next one, or with the `}`, brings no line end.
            if old_index != Some(index) && !out.ends_with(['\n', '\r']) {
                out.push_str(self.line_end);
            }
            match old_index {
                Some(at) => {
                    let changes = self.face_changes(text, &layouts[at], &old[at], face);
                    splice(out, text, layouts[at].lines.clone(), changes);
                }
                None => self.print_face(out, face),
            }
        }
        out.push_str(&text[layouts[layouts.len() - 1].lines.end..]);
    }

    fn face_changes(
        self,
        text: &str,
        layout: &FaceLayout,
        old: &Face<'_>,
        new: &Face<'_>,
    ) -> Vec<Replacement> {
        let mut changes = Vec::new();
        let has_moved = !same_plane(old.plane, new.plane);
        if has_moved {
            changes.push((layout.plane.clone(), printed(|out| print_plane(out, new.plane))));
        }
        if old.material != new.material {
            changes
                .push((layout.material.clone(), printed(|out| self.print_name(out, new.material))));
        }
        // No compiler reads the numbers of a marked face, so they stay while its points do.
        let keeps_mark = new.quark_mark.is_some() && new.quark_mark == old.quark_mark && !has_moved;
        if old.texture != new.texture && !keeps_mark {
            changes.push((layout.texture.clone(), printed(|out| print_texture(out, new.texture))));
        }
        // Hexen II's lone number is only in the text, so its coming or going shows nowhere else.
        let has_lone_number = !layout.tail.is_empty();
        let is_lone_number_wrong = new.tail.is_none()
            && !self.always_has_tail
            && has_lone_number != (self.dialect == Dialect::Hexen2);
        if old.tail != new.tail || is_lone_number_wrong {
            changes.push((layout.tail.clone(), printed(|out| self.print_tail(out, new.tail))));
        }
        if old.quark_mark != new.quark_mark {
            let mut mark = printed(|out| print_quark_mark(out, new.quark_mark));
            let rest = text[layout.quark_mark.end..].trim_start_matches([' ', '\t']);
            if new.quark_mark.is_none() && !rest.starts_with(['\n', '\r']) {
                // What followed the mark was a part of its comment.
                mark.push_str(" //");
            } else if old.quark_mark.is_none() && !rest.starts_with(['\n', '\r']) {
                // The mark must not turn the rest of the line into a comment.
                mark.push_str(self.line_end);
            }
            changes.push((layout.quark_mark.clone(), mark));
        }
        changes.sort_by_key(|(range, _)| range.start);
        changes
    }

    fn patch_changes(self, layout: &Layout, old: &Patch<'_>, new: &Patch<'_>) -> Vec<Replacement> {
        let mut changes = Vec::new();
        if old.material != new.material {
            changes.push((
                layout.patch_material.clone(),
                printed(|out| self.print_name(out, new.material)),
            ));
        }
        for ((old, new), ranges) in old.points.iter().zip(&new.points).zip(&layout.patch_points) {
            for (part, range) in [0..3, 3..5].into_iter().zip(ranges) {
                if old[part.clone()] != new[part.clone()] {
                    changes.push((range.clone(), printed(|out| print_numbers(out, &new[part]))));
                }
            }
        }
        changes
    }

    fn print_face(self, out: &mut String, face: &Face<'_>) {
        print_plane(out, face.plane);
        out.push(' ');
        if matches!(face.texture, FaceTexture::Matrix(_)) {
            print_texture(out, face.texture);
            out.push(' ');
            self.print_name(out, face.material);
        } else {
            self.print_name(out, face.material);
            out.push(' ');
            print_texture(out, face.texture);
        }
        self.print_tail(out, face.tail);
        print_quark_mark(out, face.quark_mark);
        out.push_str(self.line_end);
    }

    fn print_name(self, out: &mut String, name: &str) {
        let needs_quotes = self.dialect.is_idtech4()
            // Outside quotes, q3map2 ends a name at a semicolon and at any letter beyond ASCII.
            || (self.dialect.is_idtech3() && (!name.is_ascii() || name.contains(';')))
            || matches!(name, "" | "{")
            || name.starts_with("//")
            || name.starts_with("/*")
            || name.starts_with(['}', ';', '#'])
            || name.contains(|character| character <= ' ');
        let quote = if needs_quotes { "\"" } else { "" };
        out.extend([quote, name, quote]);
    }

    fn print_tail(self, out: &mut String, tail: Option<FaceTail>) {
        match tail.or(self.always_has_tail.then(FaceTail::default)) {
            Some(FaceTail { contents, flags, value }) => {
                let _ = write!(out, " {} {} {value}", contents.cast_signed(), flags.cast_signed());
            }
            None if self.dialect == Dialect::Hexen2 => out.push_str(" 0"),
            None => {}
        }
    }

    fn print_patch(self, out: &mut String, patch: &Patch<'_>) {
        let line_end = self.line_end;
        let keyword = if patch.subdivisions.is_some() { "patchDef3" } else { "patchDef2" };
        out.extend([keyword, line_end, "{", line_end]);
        self.print_name(out, patch.material);
        let subdivisions = patch.subdivisions.map(|[across, along]| format!(" {across} {along}"));
        let (width, height, subdivisions) =
            (patch.width, patch.height, subdivisions.unwrap_or_default());
        let _ =
            write!(out, "{line_end}( {width} {height}{subdivisions} 0 0 0 ){line_end}({line_end}");
        for column in patch.points.chunks(patch.height) {
            print_rows(out, "( ", column, " )");
            out.push_str(line_end);
        }
        out.extend([")", line_end, "}", line_end]);
    }
}

fn printed(print: impl FnOnce(&mut String)) -> String {
    let mut text = String::new();
    print(&mut text);
    text
}

fn splice(out: &mut String, text: &str, whole: Range<usize>, changes: Vec<Replacement>) {
    let mut copied = whole.start;
    for (range, replacement) in changes {
        out.extend([&text[copied..range.start], &replacement]);
        copied = range.end;
        // The old part ended in a quote or a bracket, which needed no space after it.
        if text[copied..].starts_with(|next| next > ' ' && next != ')') {
            out.push(' ');
        }
    }
    out.push_str(&text[copied..whole.end]);
}

fn same_plane(old: FacePlane, new: FacePlane) -> bool {
    match (old, new) {
        (FacePlane::Equation(old), FacePlane::Equation(new)) => {
            let [old, new] = [old, new].map(with_unit_normal);
            old.iter().zip(new).all(|(old, new)| (old - new).abs() < SAME_EQUATION)
        }
        _ => old == new,
    }
}

/// Editors round a normal to 32 bits, so it is not quite a unit vector.
fn with_unit_normal(equation @ [x, y, z, _]: [f64; 4]) -> [f64; 4] {
    let length = (x * x + y * y + z * z).sqrt();
    equation.map(|number| number / length)
}

fn print_numbers(out: &mut String, numbers: &[f64]) {
    for (index, &number) in numbers.iter().enumerate() {
        let _ = write!(out, "{}{}", if index == 0 { "" } else { " " }, Number(number));
    }
}

fn print_rows<const N: usize>(out: &mut String, before: &str, rows: &[[f64; N]], after: &str) {
    out.push_str(before);
    for (index, row) in rows.iter().enumerate() {
        out.push_str(if index == 0 { "( " } else { " ( " });
        print_numbers(out, row);
        out.push_str(" )");
    }
    out.push_str(after);
}

fn print_quark_mark(out: &mut String, mark: Option<QuarkMark>) {
    if let Some(mark) = mark {
        out.extend([" ", mark.comment()]);
    }
}

fn print_plane(out: &mut String, plane: FacePlane) {
    match plane {
        FacePlane::Points(points) => print_rows(out, "", &points, ""),
        FacePlane::Equation(equation) => print_rows(out, "", &[equation], ""),
    }
}

fn print_texture(out: &mut String, texture: FaceTexture) {
    match texture {
        FaceTexture::Legacy { offset, rotation, scale } => {
            print_numbers(out, &[offset[0], offset[1], rotation, scale[0], scale[1]]);
        }
        FaceTexture::Valve { axes, offset, rotation, scale } => {
            for ([x, y, z], offset) in axes.into_iter().zip(offset) {
                out.push_str("[ ");
                print_numbers(out, &[x, y, z, offset]);
                out.push_str(" ] ");
            }
            print_numbers(out, &[rotation, scale[0], scale[1]]);
        }
        FaceTexture::Matrix(rows) => print_rows(out, "( ", &rows, " )"),
    }
}
