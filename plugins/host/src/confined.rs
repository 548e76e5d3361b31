//! WebAssembly can neither load a library nor start a process. These stand in for the modules that do, and refuse.

const NO_LIBRARY: &str = "WebAssembly has only the bundled games and agents";

pub(crate) mod dynamic {
    use parlour_abi::{SoundPlugin, game::SoundGame};

    pub fn open(_: &std::path::Path) -> Result<(Vec<SoundGame>, Option<SoundPlugin>), String> {
        Err(super::NO_LIBRARY.to_owned())
    }
}

pub(crate) mod placement {
    use crate::{HostOptions, home::Home};

    pub struct Placement;

    impl Placement {
        pub fn new(_: &HostOptions, _: Option<&Home>) -> Self {
            Self
        }

        pub fn isolates_every_library(&self) -> bool {
            false
        }

        pub fn isolates_named_libraries(&self) -> bool {
            true
        }

        pub fn check(&self) -> Result<(), String> {
            Ok(())
        }

        pub fn locate(&self, path: &str) -> Result<std::path::PathBuf, String> {
            Ok(path.into())
        }
    }
}

pub(crate) mod program {
    use parlour_engine::{Spec, SpecError};

    use crate::{Recipe, placement::Placement};

    pub const EXEC: &str = "exec";

    #[derive(Clone, Debug)]
    pub struct Program;

    impl Program {
        pub fn resolve(_: &Spec, _: &Placement) -> Result<Recipe, SpecError> {
            Err("WebAssembly cannot run a program".into())
        }
    }
}

pub(crate) mod remote {
    use std::{path::Path, sync::Arc};

    use crate::{Briefing, Factory, Failure, FaultKind, Offer, Recipe, placement::Placement};

    pub enum Remote {}

    impl Remote {
        pub fn new(_: &Recipe, _: &Briefing<'_>, _: &Placement) -> Result<Self, Failure> {
            Err(FaultKind::Error.because(super::NO_LIBRARY))
        }

        pub fn into_factory(self) -> Arc<dyn Factory> {
            match self {}
        }
    }

    pub fn list(_: &Path, _: &Placement) -> Result<(Vec<Offer>, bool), String> {
        Err(super::NO_LIBRARY.to_owned())
    }
}

pub(crate) mod script {
    use std::path::Path;

    pub fn is_script(_: &Path) -> bool {
        false
    }

    pub fn load(_: &Path) -> Result<Vec<parlour_engine::GameKind>, String> {
        Err(super::NO_LIBRARY.to_owned())
    }
}
