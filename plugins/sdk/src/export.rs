//! Turns agents into the table that a plugin exports.

use std::sync::OnceLock;

use parlour_abi as abi;
use parlour_engine::{Param, ParamKind, Rules, Spec};

use crate::{Agent, calls, panics};

/// Exports agents from a `cdylib` crate: `export_agents!(Mine, MyOther)`, or `export_agents!(from my_crate::agents)`
/// for a function that returns [`Agents`].
#[macro_export]
macro_rules! export_agents {
    (from $agents:expr) => {
        /// The plugin's entry point.
        #[unsafe(no_mangle)]
        pub extern "C" fn parlour_plugin() -> &'static $crate::__private::Plugin {
            $crate::__private::entry($agents)
        }
    };
    ($($agent:ty),+ $(,)?) => {
        $crate::export_agents!(from || $crate::Agents::default()$(.with::<$agent>())+);
    };
}

/// The agents of one plugin.
#[derive(Default)]
pub struct Agents(Vec<abi::Agent>);

impl Agents {
    /// Adds an agent, under its own name and each preset's.
    ///
    /// # Panics
    /// If a preset is not a valid list of the agent's parameters.
    pub fn with<A: Agent>(mut self) -> Self {
        let description = A::describe();
        for listing in &description.listings {
            let params = with_defaults(&description.params, &format!("{}:{}", listing.name, listing.defaults));
            let params = params.iter().map(export_param).collect::<Vec<_>>().leak();
            self.0.push(abi::Agent {
                name: forever(&listing.name),
                about: forever(&listing.about),
                game: abi::Str::new(A::Rules::NAME),
                game_version: A::Rules::VERSION,
                flags: if description.wants_bank { abi::WANTS_BANK } else { 0 },
                params: params.as_ptr(),
                param_count: params.len(),
                create_factory: Some(calls::create_factory::<A>),
                destroy_factory: Some(calls::destroy_factory::<A>),
                usage: Some(calls::usage::<A>),
                create_player: Some(calls::create_player::<A>),
                destroy_player: Some(calls::destroy_player::<A>),
                begin: Some(calls::begin::<A>),
                observe: Some(calls::observe::<A>),
                act: Some(calls::act::<A>),
                end: Some(calls::end::<A>),
                extension: Some(calls::extension::<A>),
            });
        }
        self
    }

    /// Adds all of `others`.
    pub fn and(mut self, others: Self) -> Self {
        self.0.extend(others.0);
        self
    }

    /// The plugin, for a host in the same program. It is never freed, so make it once.
    pub fn into_plugin(self) -> abi::SoundPlugin {
        let agents = self.0.leak();
        let plugin = abi::Plugin { abi_version: abi::ABI_VERSION, agents: agents.as_ptr(), agent_count: agents.len() };
        // SAFETY: all that it points to is leaked, and its functions are those of `calls`.
        unsafe { abi::SoundPlugin::new(Box::leak(Box::new(plugin))) }
    }
}

/// The body of `parlour_plugin`. If describing the agents panics, the plugin offers none, which the host refuses.
pub fn entry(agents: fn() -> Agents) -> &'static abi::Plugin {
    static PLUGIN: OnceLock<abi::SoundPlugin> = OnceLock::new();
    panics::quieten();
    PLUGIN.get_or_init(|| std::panic::catch_unwind(agents).unwrap_or_default().into_plugin()).get()
}

fn with_defaults(params: &[Param], preset: &str) -> Vec<Param> {
    let checked = preset.parse::<Spec>().and_then(|spec| parlour_engine::Params::resolve(&spec, params));
    let values = checked.unwrap_or_else(|error| panic!("bad preset: {error}"));
    let default = |param: &Param| values.spec().get(&param.name).unwrap_or_default().to_owned();
    params.iter().map(|param| Param { default: default(param), ..param.clone() }).collect()
}

fn export_param(param: &Param) -> abi::Param {
    let (kind, min, max) = match param.kind {
        ParamKind::Integer { min, max } => (abi::PARAM_INTEGER, min as f64, max as f64),
        ParamKind::Number { min, max } => (abi::PARAM_NUMBER, min, max),
        ParamKind::Word => (abi::PARAM_WORD, 0.0, 0.0),
        ParamKind::Text => (abi::PARAM_TEXT, 0.0, 0.0),
        ParamKind::Path => (abi::PARAM_PATH, 0.0, 0.0),
    };
    let (name, about, default_value) = (forever(&param.name), forever(&param.about), forever(&param.default));
    abi::Param { name, about, default_value, words: forever(&param.words.join("|")), kind, min, max }
}

fn forever(text: &str) -> abi::Str {
    abi::Str::new(text.to_owned().leak())
}
