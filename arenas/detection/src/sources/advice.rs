//! Refuses a split in which the label does not vary, and says what to do about it.

use parlour_datasets::{DatasetError, Split};
use parlour_engine::Seed;
use parlour_training_jobs::{Detect, Error, Result, loaded::Loaded};

use super::play;
use crate::Corpus;

/// Games in which agents are watched for the label.
const TRIAL_GAMES: u64 = 200;
const MOST_NAMED: usize = 3;

/// How many labelled claims `split` has, provided that some have the label and some do not.
pub fn check_labels(corpus: &Corpus, split: Split, settings: &Detect) -> Result<u64> {
    let [with, without] = corpus.counts(split);
    if with > 0 && without > 0 {
        return Ok((with + without) as u64);
    }
    if corpus.examples.is_empty() && !corpus.answers.unprompted.is_empty() {
        return Err(Error::input(DatasetError::no_claim_answered()));
    }
    let holds_out = corpus.givers.iter().any(|&(_, is_held_out)| is_held_out);
    let has_no_deal = corpus.sequences(split).is_empty();
    let occurs = corpus.examples.iter().any(|example| example.label == Some(true));
    let hint = match () {
        () if corpus.is_table() && with + without == 0 && !settings.models.is_empty() => {
            "without labels, give `--write-predictions FILE`".to_owned()
        }
        () if corpus.is_table() => "a single class can be neither learnt nor scored".to_owned(),
        () if has_no_deal && split == Split::Train && holds_out => {
            "use more games, or hold fewer agents out".to_owned()
        }
        () if has_no_deal => "it has no deal yet, so use more games: a deal may take hundreds".to_owned(),
        () if with + without == 0 => "this label needs agents that note their beliefs".to_owned(),
        () if occurs => "use more games, and seat agents that do it only sometimes".to_owned(),
        () => producers(settings).map_or("no bundled agent was seen to do it in this game".to_owned(), |agents| {
            format!("seat an agent that does it, such as {agents}")
        }),
    };
    let (split, label) = (split.name(), &corpus.label);
    Err(Error::Input(format!("the {split} split has {with} `{label}` claims and {without} others; {hint}")))
}

/// The agents whose claims most often have the label, by trial. It tries the game's default field, the presets that
/// share an agent's parameters with it, and one of them with any parameter that is named after the label.
fn producers(settings: &Detect) -> Option<String> {
    let loaded = Loaded::new(settings.game.as_deref()?, &settings.plugins, None).ok()?;
    let (kind, label) = (loaded.game.kind(), settings.label.clone()?);
    let parameters = |name: &str| {
        let offer = loaded.host.find(name, kind).ok()?;
        Some(offer.params.iter().map(|param| param.name.clone()).collect::<Vec<_>>())
    };
    let families: Vec<_> = kind.default_field.iter().filter_map(|spec| parameters(spec.split(':').next()?)).collect();
    let names = loaded.host.offers().filter(|offer| offer.plays(kind)).map(|offer| offer.name.clone());
    let mut agents: Vec<_> = names.filter(|name| parameters(name).is_some_and(|own| families.contains(&own))).collect();
    let tunable = agents.iter().filter(|name| parameters(name).is_some_and(|own| own.contains(&label)));
    let tuned = tunable.map(|name| format!("{name}:{label}=0.3")).find(|spec| loaded.start(spec).is_ok());
    agents.retain(|name| loaded.start(name).is_ok());
    agents.extend(tuned);

    let mut trial = Detect { agents, label: Some(label), games: Some(TRIAL_GAMES), ..Detect::default() };
    let corpus = play::claims(&loaded, &mut trial, Seed(0), false).ok()?;
    let mut counts: Vec<_> = corpus.givers.iter().map(|(name, _)| (0, name)).collect();
    for example in corpus.examples.iter().filter(|example| example.label == Some(true)) {
        counts[example.giver as usize].0 += 1;
    }
    counts.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    let named = counts.iter().filter(|&&(count, _)| count > 0).take(MOST_NAMED);
    let flags: Vec<_> = named.map(|(_, name)| format!("`--agent {name}`")).collect();
    (!flags.is_empty()).then(|| flags.join(" or "))
}
