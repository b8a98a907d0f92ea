//! A Doom 3 material as the `texture` of a light.

use std::f32::consts::TAU;

use glam::{Affine2, Mat2, Vec2, Vec3};

use super::blocks::{self, Token};
use super::expression::{Expression, Inputs, read_list};

/// More than any light of the games has. Each costs a pass over all that the light reaches.
const MAX_STAGES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LightMaterial {
    pub kind: LightKind,
    /// `lightFalloffImage`. A name such as `_quadratic` is one of the engine's own images.
    pub falloff: Option<String>,
    /// Each is a light of its own in the same volume.
    pub stages: Vec<LightStage>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LightKind {
    #[default]
    Direct,
    Ambient,
    /// `fogLight` or `blendLight`, which is painted over what it reaches.
    Painted,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LightStage {
    pub image: Option<String>,
    pub wrap: Wrap,
    condition: Expression,
    colour: [Expression; 3],
    moves: Vec<Move>,
}

/// What an image shows past its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    #[default]
    Repeat,
    Edge,
    Black,
}

#[derive(Clone, Debug, PartialEq)]
enum Move {
    Translate([Expression; 2]),
    Scale([Expression; 2]),
    CentreScale([Expression; 2]),
    Shear([Expression; 2]),
    /// In whole turns.
    Rotate(Expression),
}

impl LightMaterial {
    pub(super) fn read(body: &[Token<'_>]) -> Self {
        let mut light = Self::default();
        let mut wrap = Wrap::Repeat;
        for (is_stage, words) in blocks::sections(body) {
            if is_stage {
                light.stages.push(LightStage::read(words, wrap));
                continue;
            }
            for (keyword, rest) in blocks::keywords(words) {
                match keyword.as_str() {
                    "ambientlight" | "ambientcubiclight" => light.kind = LightKind::Ambient,
                    "foglight" | "blendlight" => light.kind = LightKind::Painted,
                    "lightfalloffimage" => light.falloff = blocks::first_image(rest),
                    word => wrap = wrap_of(word).unwrap_or(wrap),
                }
            }
        }
        light.stages.truncate(MAX_STAGES);
        light
    }
}

impl LightStage {
    /// A stage with no image that has its entity's colour.
    pub fn coloured() -> Self {
        Self { colour: [0, 1, 2].map(Expression::Parameter), ..Self::white(Wrap::Black) }
    }

    fn white(wrap: Wrap) -> Self {
        let one = || Expression::Constant(1.0);
        let colour = [one(), one(), one()];
        Self { image: None, wrap, condition: one(), colour, moves: Vec::new() }
    }

    fn read(words: &[Token<'_>], wrap: Wrap) -> Self {
        let mut stage = Self::white(wrap);
        for (keyword, rest) in blocks::keywords(words) {
            stage.apply(&keyword, rest);
        }
        stage
    }

    /// `None` if an expression cannot be read, which leaves the stage as it was.
    fn apply(&mut self, keyword: &str, rest: &[Token<'_>]) -> Option<()> {
        let single = || read_list(rest).map(|[expression]| expression);
        match keyword {
            "map" => self.image = blocks::first_image(rest),
            "if" => self.condition = single()?,
            "colored" => self.colour = Self::coloured().colour,
            "color" => self.colour = read_list(rest)?,
            "rgb" | "rgba" => self.colour.fill(single()?),
            "red" => self.colour[0] = single()?,
            "green" => self.colour[1] = single()?,
            "blue" => self.colour[2] = single()?,
            "scroll" | "translate" => self.moves.push(Move::Translate(read_list(rest)?)),
            "scale" => self.moves.push(Move::Scale(read_list(rest)?)),
            "centerscale" => self.moves.push(Move::CentreScale(read_list(rest)?)),
            "shear" => self.moves.push(Move::Shear(read_list(rest)?)),
            "rotate" => self.moves.push(Move::Rotate(single()?)),
            word => self.wrap = wrap_of(word)?,
        }
        Some(())
    }

    /// Black while the stage's condition fails.
    pub fn colour(&self, inputs: Inputs<'_>) -> Vec3 {
        if self.condition.value(inputs) == 0.0 {
            return Vec3::ZERO;
        }
        Vec3::from(self.colour.each_ref().map(|channel| channel.value(inputs)))
    }

    /// From a place across the light to one in the image. The last keyword acts first.
    pub fn transform(&self, inputs: Inputs<'_>) -> Affine2 {
        let pair = |both: &[Expression; 2]| Vec2::from(both.each_ref().map(|it| it.value(inputs)));
        let matrix_of = |step: &Move| match step {
            Move::Translate(by) => Affine2::from_translation(pair(by)),
            Move::Scale(by) => Affine2::from_scale(pair(by)),
            Move::CentreScale(by) => about_centre(Mat2::from_diagonal(pair(by))),
            Move::Shear(by) => {
                let by = pair(by);
                about_centre(Mat2::from_cols_array(&[1.0, by.y, by.x, 1.0]))
            }
            Move::Rotate(turns) => about_centre(Mat2::from_angle(turns.value(inputs) * TAU)),
        };
        self.moves.iter().fold(Affine2::IDENTITY, |so_far, step| so_far * matrix_of(step))
    }
}

/// The same change of texture coordinates, made to leave the image's centre where it is.
pub fn about_centre(matrix: Mat2) -> Affine2 {
    let centre = Vec2::splat(0.5);
    Affine2::from_mat2_translation(matrix, centre - matrix * centre)
}

fn wrap_of(keyword: &str) -> Option<Wrap> {
    match keyword {
        "noclamp" => Some(Wrap::Repeat),
        "clamp" => Some(Wrap::Edge),
        "zeroclamp" | "alphazeroclamp" => Some(Wrap::Black),
        _ => None,
    }
}
