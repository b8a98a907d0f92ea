//! Lines and numbers of the text formats.

/// The next `N` words as finite numbers.
pub(super) fn numbers<'a, const N: usize>(
    words: &mut impl Iterator<Item = &'a str>,
) -> Option<[f32; N]> {
    let mut values = [0.0; N];
    for value in &mut values {
        *value = fast_float2::parse(words.next()?).ok().filter(|value: &f32| value.is_finite())?;
    }
    Some(values)
}

/// Lines with their numbers, whichever line end the file uses.
pub(super) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.split(if text.contains('\n') { '\n' } else { '\r' }).map(str::trim))
}
