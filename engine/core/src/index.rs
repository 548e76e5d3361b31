//! Small numbers that are types of their own, so that a seat is never taken for a card.

/// Defines a number below `$count`. It is a plain integer in JSON, and is checked when read.
#[macro_export]
macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident < $count:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(try_from = "u64", into = "u8")]
        pub struct $name(pub(crate) u8);

        impl $name {
            /// How many there can be.
            pub const COUNT: usize = $count;

            /// `None` if `index` is out of range.
            #[inline]
            pub const fn new(index: usize) -> Option<Self> {
                if index < Self::COUNT { Some(Self(index as u8)) } else { None }
            }

            /// Its number, from 0.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            /// The first `count` of them, in order.
            #[inline]
            pub fn first(count: usize) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
                (0..count.min(Self::COUNT) as u8).map(Self)
            }

            /// As [`new`](Self::new), from a byte of a record.
            #[inline]
            pub fn from_byte(byte: u8) -> Option<Self> {
                Self::new(byte.into())
            }
        }

        impl From<$name> for u8 {
            #[inline]
            fn from(value: $name) -> u8 {
                value.0
            }
        }

        impl TryFrom<u64> for $name {
            type Error = String;

            fn try_from(number: u64) -> Result<Self, String> {
                u8::try_from(number).ok().and_then(Self::from_byte).ok_or_else(|| {
                    let name = stringify!($name).to_lowercase();
                    format!("{name} {number} is not between 0 and {}", Self::COUNT - 1)
                })
            }
        }
    };
}
