//! The bundled games and their agents as a shared library.

parlour_sdk::export_games!(from parlour_bundled_games::games);
parlour_sdk::export_agents!(from parlour_bundled_games::agents);
