//! A game or an agent that a client may name, and the settings that they may give it.

use parlour_engine::{Param, ParamKind, Spec, SpecError};
use serde::Serialize;

use super::bad_request;
use crate::Error;

/// A wider range is a cap or a budget, which is the operator's to set.
const WIDEST_RANGE: i64 = 20;
const PROBABILITY_STEPS: u8 = 20;

/// Something that a client may name, as `name` or `name:setting=value,setting=value`.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Offer {
    pub name: String,
    pub about: String,
    pub settings: Vec<Setting>,
    /// Whether the agent may refuse a table whose size or settings are not the game's defaults.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "schema", schema(required = false))]
    pub needs_defaults: bool,
    /// As the operator gave it.
    #[serde(skip)]
    pub spec: Spec,
    /// All its parameters, open to clients or not.
    #[serde(skip)]
    pub declared: Vec<String>,
}

/// A setting that a client may change.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Setting {
    pub name: String,
    about: String,
    pub default: String,
    /// Every value that it may have.
    pub values: Vec<String>,
}

impl Offer {
    /// `spec` may have a `label`. Clients may set those of `params` that `is_open` allows and the operator left out.
    pub fn new(
        spec: &Spec,
        about: &str,
        params: Vec<Param>,
        is_open: impl Fn(&Param) -> bool,
    ) -> Result<Self, SpecError> {
        let mut spec = spec.clone();
        let name = spec.take("label").unwrap_or_else(|| spec.name.clone());
        if !(1..=40).contains(&name.chars().count())
            || name.trim() != name
            || name.contains(|c: char| c == ':' || c.is_control())
        {
            return Err(format!("the label {name:?} must have 1 to 40 characters and no colon").into());
        }
        let declared = params.iter().map(|param| param.name.clone()).collect();
        let open = params.into_iter().filter(|param| is_open(param) && spec.get(&param.name).is_none());
        let settings = open.filter_map(Setting::of).collect();
        Ok(Self { name, about: about.to_owned(), settings, needs_defaults: false, spec, declared })
    }

    /// What a client wants, checked, in one spelling.
    pub fn order(&self, wanted: &Spec) -> Result<Spec, Error> {
        let names = || self.settings.iter().map(|setting| setting.name.as_str());
        let mut keys = wanted.argument.iter().chain(wanted.settings.iter().map(|(key, _)| key));
        if let Some(key) = keys.find(|key| wanted.argument.is_some() || !names().any(|name| name == *key)) {
            let exists = wanted.argument.is_none() && self.declared.contains(key);
            return Err(bad_request(format!("{}: {}", self.name, absent("setting", key, exists, names()))));
        }
        let mut order = bare(&self.name);
        for Setting { name, values, .. } in &self.settings {
            let Some(given) = wanted.get(name) else { continue };
            let spelled = given.parse::<f64>().map_or_else(|_| given.to_lowercase(), |number| number.to_string());
            let refusal = || bad_request(format!("`{name}` must be one of: {}", values.join(", ")));
            order.set(name, values.iter().find(|value| value.eq_ignore_ascii_case(&spelled)).ok_or_else(refusal)?);
        }
        Ok(order)
    }

    /// The operator's spec with a client's `order`.
    pub fn tuned(&self, order: &Spec) -> Spec {
        let mut spec = self.spec.clone();
        spec.settings.extend(order.settings.iter().cloned());
        spec
    }
}

impl Setting {
    /// Its least and greatest values other than the default, if it is a range of numbers.
    pub fn ends(&self) -> Option<[&String; 2]> {
        let others: Vec<_> = self.values.iter().filter(|&value| *value != self.default).collect();
        let is_range = others.len() > 2 && others.iter().all(|value| value.parse::<f64>().is_ok());
        is_range.then(|| [others[0], others[others.len() - 1]])
    }

    /// Clients get short lists of values, so never text, a path or a budget.
    fn of(Param { name, about, default, kind, words }: Param) -> Option<Self> {
        let mut values: Vec<String> = match kind {
            ParamKind::Word => Vec::new(),
            ParamKind::Integer { min, max } if max.saturating_sub(min) <= WIDEST_RANGE => {
                (min..=max).map(|number| number.to_string()).collect()
            }
            ParamKind::Number { min: 0.0, max: 1.0 } => (0..=PROBABILITY_STEPS)
                .map(|step| (f64::from(step) / f64::from(PROBABILITY_STEPS)).to_string())
                .collect(),
            _ => return None,
        };
        values.extend(words);
        if !default.is_empty() && !values.contains(&default) {
            values.push(default.clone());
        }
        Some(Self { name, about, default, values })
    }
}

pub fn bare(name: &str) -> Spec {
    Spec { name: name.to_owned(), ..Spec::default() }
}

/// Why a client cannot have `name`: the operator does not offer it, or there is no such thing.
pub fn absent<'a>(what: &str, name: &str, exists: bool, offered: impl Iterator<Item = &'a str>) -> String {
    let unknown = SpecError::unknown(what, name, offered).0;
    let opening = format!("unknown {what} `{name}`");
    if exists { unknown.replacen(&opening, &format!("the {what} `{name}` is not offered here"), 1) } else { unknown }
}
