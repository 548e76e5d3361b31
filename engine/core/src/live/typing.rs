//! Matches for what people type.

/// How closely typed words must match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Typing {
    /// A name may be cut short, or have a slip or two.
    Forgiving,
    /// A name must be whole and spelt right, so that chatter is not taken for a move.
    Strict,
}

impl Typing {
    /// As [`choose`]. When it is strict, the error suggests nothing.
    pub fn choose<'a>(
        self,
        typed: &str,
        what: &str,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Result<usize, String> {
        let whole = plain(typed);
        let fits = |(_, name): &(usize, &str)| self == Self::Forgiving || plain(name) == whole;
        let (places, names): (Vec<_>, Vec<_>) = names.into_iter().enumerate().filter(fits).unzip();
        choose(typed, what, names).map(|at| places[at])
    }
}

/// Lower case, with only letters and digits, and without an opening article. Text with no letters stays as it is.
pub fn plain(text: &str) -> String {
    let lower = text.trim().to_lowercase();
    let bare = ["a ", "an ", "the ", "some "].iter().find_map(|article| lower.strip_prefix(article)).unwrap_or(&lower);
    let letters: String = bare.chars().filter(|c| c.is_alphanumeric()).collect();
    if letters.is_empty() { lower } else { letters }
}

/// Which of `names` is meant: the same text, else the same word, else the one that starts so, else one a slip away.
///
/// The error lists the candidates, if there are several.
pub fn closest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Result<usize, Vec<&'a str>> {
    let (exact, typed) = (typed.trim(), plain(typed));
    let slips_allowed = match typed.chars().count() {
        0 | 200.. => return Err(Vec::new()),
        1..=2 => 0,
        3..=6 => 1,
        _ => 2,
    };
    let distance = |name: &str| match plain(name) {
        _ if name == exact => Some(0),
        name if name == typed => Some(1),
        name if name.starts_with(&typed) => Some(2),
        name => Some(strsim::osa_distance(&name, &typed)).filter(|&slips| slips <= slips_allowed).map(|n| n + 2),
    };
    let near: Vec<_> =
        names.into_iter().enumerate().filter_map(|(at, name)| Some((distance(name)?, at, name))).collect();
    let least = near.iter().map(|&(distance, ..)| distance).min();
    let nearest: Vec<_> = near.into_iter().filter(|&(distance, ..)| Some(distance) == least).collect();
    match nearest[..] {
        [(_, at, _)] => Ok(at),
        _ => Err(nearest.into_iter().map(|(.., name)| name).collect()),
    }
}

/// As [`closest`], with an error for a person to read.
pub fn choose<'a>(typed: &str, what: &str, names: impl IntoIterator<Item = &'a str>) -> Result<usize, String> {
    closest(typed, names).map_err(|candidates| match candidates[..] {
        [] => format!("`{}` is not {what}", typed.trim()),
        _ => format!("`{}` could be: {}", typed.trim(), candidates.join(", ")),
    })
}

/// `text` without an opening `word` and its space.
pub fn without<'a>(word: &str, text: &'a str) -> &'a str {
    match text.trim().split_once(' ') {
        Some((first, rest)) if first.eq_ignore_ascii_case(word) => rest.trim(),
        _ => text.trim(),
    }
}
