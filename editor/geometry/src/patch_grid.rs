//! Adding and removing a patch's rows and columns while keeping its shape.

use crate::tolerance::{tidy, tidy_point};
use crate::{ControlPoint, Patch};

type Column = Vec<ControlPoint>;

impl Patch {
    /// Rows become columns, which also turns it inside out.
    pub(crate) fn transposed(&self) -> Self {
        let row = |row| (0..self.width()).map(|column| self.point(column, row)).collect();
        let mut patch = self.with_columns((0..self.height()).map(row).collect());
        patch.subdivisions = self.subdivisions.map(|[across, along]| [along, across]);
        patch
    }

    /// With this many columns and rows, each made odd and at least 3. Growing halves the longest
    /// spans, which changes nothing that is seen; shrinking joins those that lose least by it.
    pub fn resized(&self, [width, height]: [usize; 2]) -> Self {
        self.with_width(width).transposed().with_width(height).transposed()
    }

    fn with_width(&self, width: usize) -> Self {
        let width = width.max(3) | 1;
        let mut columns: Vec<Column> = self.points().chunks(self.height()).map(Vec::from).collect();
        while columns.len() < width {
            split_longest_span(&mut columns);
        }
        while columns.len() > width {
            join_plainest_spans(&mut columns);
        }
        self.with_columns(columns)
    }

    fn with_columns(&self, columns: Vec<Column>) -> Self {
        let mut patch =
            Self::new(self.material, columns.len(), columns.concat()).expect("both sides stay odd");
        patch.subdivisions = self.subdivisions;
        patch
    }
}

fn blend(from: &Column, to: &Column, share: f64) -> Column {
    let point = |(from, to): (&ControlPoint, &ControlPoint)| ControlPoint {
        position: tidy_point(from.position.lerp(to.position, share)),
        uv: from.uv.lerp(to.uv, share).map(tidy),
    };
    from.iter().zip(to).map(point).collect()
}

fn gap(from: &Column, to: &Column) -> f64 {
    from.iter().zip(to).map(|(from, to)| from.position.distance(to.position)).sum()
}

fn split_longest_span(columns: &mut Vec<Column>) {
    let length =
        |&at: &usize| gap(&columns[at], &columns[at + 1]) + gap(&columns[at + 1], &columns[at + 2]);
    let longest = (0..columns.len() - 2).step_by(2).max_by(|a, b| length(a).total_cmp(&length(b)));
    let middle = longest.unwrap_or(0) + 1;
    let [before, after] =
        [middle - 1, middle + 1].map(|end| blend(&columns[middle], &columns[end], 0.5));
    let between = blend(&before, &after, 0.5);
    columns.splice(middle..=middle, [before, between, after]);
}

/// Two halves of one curve each point at that curve's middle column, so they join without loss.
fn join_plainest_spans(columns: &mut Vec<Column>) {
    let joined = |first: usize| {
        let [start, before, joint, after, end] = std::array::from_fn(|step| &columns[first + step]);
        let legs = gap(before, joint) + gap(joint, after);
        let share = if legs > 0.0 { (gap(before, joint) / legs).clamp(0.1, 0.9) } else { 0.5 };
        let guesses = [blend(start, before, 1.0 / share), blend(end, after, 1.0 / (1.0 - share))];
        (gap(&guesses[0], &guesses[1]), first, blend(&guesses[0], &guesses[1], 0.5))
    };
    let candidates = (0..columns.len() - 4).step_by(2).map(joined);
    if let Some((_, first, middle)) = candidates.min_by(|a, b| a.0.total_cmp(&b.0)) {
        columns.splice(first + 1..=first + 3, [middle]);
    }
}
