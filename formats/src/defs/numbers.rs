//! Numbers, colours and boxes as definition files write them.

/// Exactly `N` finite numbers, between blanks or commas.
pub fn numbers<const N: usize>(text: &str) -> Option<[f64; N]> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let parsed = words.map(|word| word.parse().ok().filter(|number: &f64| number.is_finite()));
    parsed.take(N + 1).collect::<Option<Vec<f64>>>()?.try_into().ok()
}

/// A colour whose brightest possible component is `full`.
pub fn color(text: &str, full: f64) -> Option<[f32; 3]> {
    Some(numbers(text)?.map(|component| (component / full).clamp(0.0, 1.0) as f32))
}

/// The box between two corners, whichever way round they were written.
pub fn bounds([x0, y0, z0, x1, y1, z1]: [f64; 6]) -> [[f64; 3]; 2] {
    [[x0.min(x1), y0.min(y1), z0.min(z1)], [x0.max(x1), y0.max(y1), z0.max(z1)]]
}
