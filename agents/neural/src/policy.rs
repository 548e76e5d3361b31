//! `neural` in a game whose encoding is compiled in, so that not even the start of a game allocates.

use std::path::PathBuf;

use parlour_sdk::{
    Action, Agent, Description, Failure, Legal, Note, Param, Params, Rules, Seat, Setup, SpecError, Stream,
    engine::{Encoding, Layout},
};

use crate::{MAX_WIDTH, Model, Network, Role, actor::choose};

/// A game may have several, each for other settings.
const SHIPPED: &[(&str, &[u8])] = &[
    ("hat", include_bytes!("../models/hat.safetensors")),
    ("trivia", include_bytes!("../models/trivia.safetensors")),
    ("leduc", include_bytes!("../models/leduc.safetensors")),
    ("liars_dice", include_bytes!("../models/liars_dice.safetensors")),
    ("liars_dice", include_bytes!("../models/liars_dice_four.safetensors")),
    ("cheat", include_bytes!("../models/cheat.safetensors")),
];

pub struct Policy<E: Encoding> {
    pub rules: E::Rules,
    network: Network,
    greedy: bool,
}

pub struct PolicyMind<E> {
    pub encoding: E,
    pub stream: Stream,
    memory: [f32; MAX_WIDTH],
}

impl<E: Encoding> Agent for Policy<E> {
    type Rules = E::Rules;
    type Mind = PolicyMind<E>;

    fn describe() -> Description {
        describe()
    }

    fn new(Setup { rules, params, .. }: Setup<E::Rules>) -> Result<Self, SpecError> {
        let (network, greedy) = load(&params, &Layout::of::<E>(&rules))?;
        Ok(Self { rules, network, greedy })
    }

    fn begin(&self, seat: Seat, stream: Stream) -> Self::Mind {
        PolicyMind { encoding: E::new(&self.rules, seat), stream, memory: [0.0; MAX_WIDTH] }
    }

    #[inline]
    fn observe(&self, mind: &mut Self::Mind, event: <E::Rules as Rules>::Event<'_>) {
        mind.encoding.observe(&self.rules, &event);
    }

    fn act(&self, mind: &mut Self::Mind, legal: &Legal, note: &mut Note) -> Result<Action<'_>, Failure> {
        let (mut tensor, mut mask) = ([0.0; MAX_WIDTH], [false; MAX_WIDTH]);
        let mask = &mut mask[..self.network.shape().outputs];
        mind.encoding.fill(&self.rules, &mut tensor);
        mind.encoding.mask(&self.rules, legal, mask);
        mind.encoding.believe(&mut note.belief);
        let mut logits = [0.0; MAX_WIDTH];
        self.network.forward(&tensor, &mut mind.memory, &mut logits);
        let action = |choice| mind.encoding.action(&self.rules, choice);
        choose(&mut logits, mask, self.greedy, action, &mut mind.stream, note).map_err(Failure::Fault)
    }
}

pub fn describe() -> Description {
    Description::new("neural", "plays a policy that `train` has learnt")
        .param(Param::path("model", "a safetensors file, in place of the shipped policy"))
        .param(Param::word("greedy", &["off", "on"], "whether it always takes its likeliest choice"))
}

/// The network that `params` ask for, and whether it is to be greedy.
pub fn load(params: &Params, layout: &Layout) -> Result<(Network, bool), SpecError> {
    let model = match params.optional::<PathBuf>("model")? {
        Some(path) => Model::open(&path, Role::Policy, layout)?,
        None => {
            shipped(layout).map_err(|cause| format!("{cause}; `train` makes one, to give as `neural:model=PATH`"))?
        }
    };
    Ok((model.network, params.is("greedy", "on")))
}

fn shipped(layout: &Layout) -> Result<Model, String> {
    let mut misfits = Vec::new();
    for (_, bytes) in SHIPPED.iter().filter(|(game, _)| *game == layout.game) {
        let model = Model::from_bytes(bytes)?;
        match model.check(Role::Policy, layout) {
            Ok(()) => return Ok(model),
            Err(cause) => misfits.push(cause),
        }
    }
    if misfits.is_empty() {
        return Err(format!("no policy is shipped for {}", layout.game));
    }
    Err(format!("the shipped policy does not fit: {}", misfits.join("; nor does another: ")))
}
