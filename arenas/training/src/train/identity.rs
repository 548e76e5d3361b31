//! What makes a run the same run: its settings, its game and bank, and its agents with the content of their files.

use std::collections::BTreeMap;

use parlour_agents_neural::Network;
use parlour_arena::{Entrant, Entry};
use parlour_engine::{Seed, Spec};
use parlour_env::Lineup;
use parlour_store::{Manifest, StoredEntrant};
use parlour_training_jobs::Train;
use serde_json::{Value, json};

use super::checkpoint::digest;
use crate::{Error, Result};

/// Settings that may change when a run resumes, and those that are known by what they lead to.
const NOT_COMPARED: [&str; 11] = [
    "decisions",
    "minutes",
    "population",
    "device",
    "threads",
    "out",
    "seed",
    "plugins",
    "agents",
    "against",
    "knowledge",
];
/// How the facts about a role's agents are named after it.
const IN_FULL: &str = ", in full";
const BY_FILES: &str = ", by their files";
const AS_ASKED: &str = ", as asked for";
/// What a game that was recorded without an edition is of.
const FIRST_EDITION: (&str, &str) = ("edition", "1");

/// As a checkpoint keeps it.
pub type Facts = BTreeMap<String, Value>;

pub struct Identity {
    pub facts: Facts,
    /// The game's settings that differ from their defaults.
    game: Spec,
    roles: Vec<(&'static str, Vec<Entry>)>,
}

impl Identity {
    /// `roles` are named as their settings are.
    pub fn new(
        settings: &Train,
        lineup: &Lineup,
        start: Option<&Network>,
        roles: [(&'static str, &[Entrant]); 3],
    ) -> Result<Self> {
        let mut facts: Facts = serde_json::from_value(json!(settings)).unwrap_or_default();
        facts.retain(|name, _| !NOT_COMPARED.contains(&name.as_str()));
        let Manifest { settings: spec, game_version, bank_hash, .. } = Manifest::new(lineup.game(), Seed::default());
        // The later rounds of a population answer this one's model, so it may not be carried on.
        facts.insert(
            "budget of a round".into(),
            json!(settings.population.map(|_| (settings.decisions, settings.minutes))),
        );
        facts.insert("game".into(), spec.into());
        facts.insert("game's code".into(), json!(lineup.game().kind().content_hash));
        facts.insert("version".into(), json!([game_version, lineup.layout().version]));
        facts.insert("bank".into(), json!(bank_hash));
        let weights = start.map(|network| network.parameters().iter().flat_map(|weight| weight.to_le_bytes()));
        facts.insert("from".into(), json!(weights.map(|bytes| digest([&bytes.collect::<Vec<_>>()[..]]))));
        for (role, entrants) in roles {
            let described = entrants.iter().map(|entrant| StoredEntrant::of(&entrant.entry, None));
            let agents = described.collect::<Result<Vec<_>, _>>().map_err(Error::input)?;
            let each = |part: fn(&StoredEntrant) -> Value| agents.iter().map(part).collect();
            facts.insert(role.into(), each(|agent| json!(agent.label)));
            facts.insert(format!("{role}{IN_FULL}"), each(|agent| json!([agent.settings, agent.handicap])));
            facts.insert(format!("{role}{BY_FILES}"), each(|agent| json!(agent.content_hash)));
            let asked = entrants.iter().map(|entrant| entrant.entry.recipe.spec.to_string());
            facts.insert(format!("{role}{AS_ASKED}"), asked.collect());
        }
        let entries = |entrants: &[Entrant]| entrants.iter().map(|entrant| entrant.entry.clone()).collect();
        let roles = roles.into_iter().map(|(role, entrants)| (role, entries(entrants))).collect();
        Ok(Self { facts, game: lineup.game().short_spec(), roles })
    }

    /// Every way in which the run of `stored` is another, in words. What an upgrade alone can change is none of them.
    pub fn differences(&self, stored: &Facts) -> Vec<String> {
        // A setting that is newer than the checkpoint had its default.
        let defaults = json!(Train::default());
        let was = |name: &str| stored.get(name).unwrap_or(&defaults[name]);
        let mut found = Vec::new();
        let is_of_agents = |name: &str| [IN_FULL, BY_FILES, AS_ASKED].iter().any(|end| name.ends_with(end));
        for (name, now) in self.facts.iter().filter(|(name, _)| !is_of_agents(name)) {
            if was(name) != now && !(name == "game" && only_gains_defaults(was(name), now, &self.game)) {
                found.push(format!("its `{name}` was {}, and is now {now}", was(name)));
            }
        }
        for (role, entries) in self.roles.iter().filter(|(role, _)| *was(role) == self.facts[*role]) {
            for (at, Entry { label, recipe, .. }) in entries.iter().enumerate() {
                let [(then, now), files, asked] = [IN_FULL, BY_FILES, AS_ASKED].map(|end| {
                    let name = format!("{role}{end}");
                    (&was(&name)[at], &self.facts[&name][at])
                });
                let is_upgraded = || asked.0 == asked.1 || only_gains_defaults(&then[0], &now[0], &recipe.spec);
                let change = if files.0 != files.1 {
                    format!("the program or files of `{label}` have changed")
                } else if then[1] != now[1] {
                    format!("the handicap of `{label}` was {}, and is now {}", then[1], now[1])
                } else if then[0] != now[0] && !(recipe.is_bundled && is_upgraded()) {
                    format!("`{label}` was {}, and is now {}", then[0], now[0])
                } else {
                    continue;
                };
                if !found.contains(&change) {
                    found.push(change);
                }
            }
        }
        found
    }
}

/// Whether the spec `now` is the one of `then`, with further settings of which none was `asked` for.
fn only_gains_defaults(then: &Value, now: &Value, asked: &Spec) -> bool {
    let spec = |value: &Value| value.as_str()?.parse::<Spec>().ok();
    let (Some(then), Some(mut now)) = (spec(then), spec(now)) else { return false };
    let is_silent = |name: &str, value: &str| asked.get(name).is_none() || (name, value) == FIRST_EDITION;
    now.settings.retain(|(name, value)| then.get(name).is_some() || !is_silent(name, value));
    then == now
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::loaded::Loaded;

    fn identity(game: &str, agents: &[&str]) -> Identity {
        let loaded = Loaded::new(game, &[], None).unwrap();
        let (agents, lineup) = (loaded.start_all(agents).unwrap(), Lineup::self_play(loaded.game, None).unwrap());
        let roles = [("agents", &agents[..]), ("against", &agents), ("knowledge", &[])];
        Identity::new(&Train::default(), &lineup, None, roles).unwrap()
    }

    fn with(facts: &Facts, old: &str, new: &str) -> Facts {
        let text = json!(facts).to_string();
        assert!(text.contains(old), "{text}");
        serde_json::from_str(&text.replace(old, new)).unwrap()
    }

    #[test]
    fn a_setting_that_is_newer_than_the_checkpoint_had_its_default() {
        let now = identity("hat", &["random"]);
        let mut old = with(&now.facts, "players=4,", "");
        old.remove("epochs");
        assert_eq!(now.differences(&old), [""; 0]);
        let found = identity("hat:players=5", &["random"]).differences(&old);
        assert!(found.len() == 1 && found[0].starts_with("its `game` was"), "{found:?}");
    }

    #[test]
    fn a_bundled_agent_goes_on_with_a_new_parameter_or_a_new_default() {
        let now = identity("hat", &["bayes:label=mine"]);
        assert_eq!(now.differences(&with(&now.facts, "threshold=0.5", "threshold=0.6")), [""; 0]);
        let mut first_release = with(&now.facts, "lie=0,", "");
        first_release.retain(|name, _| !name.ends_with(AS_ASKED));
        assert_eq!(now.differences(&first_release), [""; 0]);
    }

    #[test]
    fn every_changed_opponent_is_named_once() {
        let then = identity("hat", &["bayes:label=a", "tracker", "bayes:label=b", "decay:label=c"]);
        let now = identity("hat", &["bayes:lie=0.1,label=a", "tracker", "bayes:fog=0.2,label=b", "random:label=c"]);
        let found = now.differences(&then.facts);
        assert_eq!(found.iter().map(|change| change.split('`').nth(1).unwrap()).collect::<Vec<_>>(), ["a", "b", "c"]);
    }
}
