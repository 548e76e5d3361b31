//! Text as the set of its words and marks, hashed into buckets. Saved detectors depend on every detail.

use parlour_engine::Seed;

use super::Sparse;

const BUCKETS: usize = 8192;

pub fn of<'a>(texts: impl Iterator<Item = &'a str>) -> Sparse {
    let mut rows = Sparse { width: BUCKETS, ..Sparse::default() };
    for text in texts {
        let text = text.to_lowercase().replace('’', "'");
        let bucket = |word: &str| (Seed(0).derive_from(word.as_bytes()).0 % BUCKETS as u128) as u16;
        let mut buckets: Vec<_> = words(&text).map(bucket).collect();
        buckets.sort_unstable();
        buckets.dedup();
        // A long text says more than a short one, but not in proportion.
        let weight = (buckets.len() as f32).powf(-0.25);
        rows.push_row(buckets.into_iter().map(|bucket| (bucket, weight)));
    }
    rows
}

/// A mark is a word by itself, and so is each character of the East Asian scripts, which put no space between words.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let joins = |c: char| c == '\'' || c.is_alphanumeric() && !('\u{3040}'..='\u{9fff}').contains(&c);
    text.split(move |c| !joins(c))
        .filter(|word| !word.is_empty())
        .chain(text.matches(move |c: char| !joins(c) && !c.is_whitespace()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn marks_and_ideographs_stand_alone() {
        let words: Vec<_> = super::words("i'd never,  déjà 信我🙂").collect();
        assert_eq!(words, ["i'd", "never", "déjà", ",", "信", "我", "🙂"]);
    }
}
