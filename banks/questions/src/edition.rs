//! The editions of the judge and the bundled bank, which are kept so that stored games replay as they were played.

/// A judge, and the wrong options of the bundled bank that went with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edition {
    /// Version 2 of the judge, and options among which the most famous is too often right.
    First,
    /// [`judge`](crate::judge) and [`bundled`](crate::bundled) themselves.
    #[default]
    Second,
}
