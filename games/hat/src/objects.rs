//! The objects on the cards' faces.

use std::fmt;

parlour_core::index_type! {
    /// What a card shows, or what a claim calls it. A frontend sees a `String`, its name.
    Object < NAMES.len()
}

impl Object {
    /// Its English name.
    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// Every object, in order.
    pub(super) const ALL: [Self; Self::COUNT] = {
        let mut all = [Self(0); Self::COUNT];
        let mut index = 0;
        while index < Self::COUNT {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[rustfmt::skip]
const NAMES: [&str; 110] = [
    "hat", "anchor", "apple", "balloon", "banana", "basket", "bell", "bicycle", "book", "boot",
    "broom", "bucket", "cactus", "cake", "camera", "candle", "carrot", "chair", "cheese", "clock",
    "compass", "crown", "dice", "drum", "egg", "envelope", "feather", "flag", "flower", "glove",
    "guitar", "hammer", "kite", "key", "ladder", "lemon", "magnet", "map", "mirror", "mushroom",
    "pencil", "piano", "pizza", "ring", "rocket", "scarf", "scissors", "sock", "spoon", "teapot",
    "telescope", "tent", "trumpet", "umbrella", "whistle", "acorn", "axe", "backpack", "bathtub", "battery",
    "bed", "bone", "brick", "canoe", "cherry", "chimney", "coconut", "coin", "cookie", "crayon",
    "diamond", "door", "doughnut", "flashlight", "flute", "fountain", "funnel", "globe", "helmet", "honey",
    "hourglass", "kettle", "lantern", "leaf", "lollipop", "mask", "medal", "microphone", "microscope", "onion",
    "paintbrush", "parachute", "peanut", "pineapple", "pretzel", "radio", "robot", "sandwich", "saxophone", "seashell",
    "skateboard", "sled", "snowman", "sponge", "telephone", "toothbrush", "tractor", "trophy", "violin", "yarn",
];
