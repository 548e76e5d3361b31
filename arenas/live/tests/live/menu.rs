//! What the menu costs to list.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use parlour_arena::Entry;
use parlour_engine::Param;
use parlour_host::Offer;
use parlour_live::{Lobby, menu::Menu};

#[test]
fn an_agent_with_many_numbers_to_set_is_started_only_a_few_times() {
    let mut host = parlour_agents::built_in_host(Default::default()).unwrap();
    let game = parlour_arena::load_from(host.games(), &"leduc".parse().unwrap()).unwrap();
    let random = Entry::resolve(&"random".parse().unwrap(), &game, &host, None).unwrap().start(&game, &host).unwrap();
    let (mut offer, starts) = (Offer::new("fussy", ""), Arc::new(AtomicUsize::new(0)));
    offer.params = (0..10).map(|n| Param::probability(&format!("p{n}"), 0.5, "")).collect();
    let counted = starts.clone();
    host.add_embedded(offer, move |_, _| {
        counted.fetch_add(1, Relaxed);
        Ok(random.factory.clone())
    });
    let lobby = Lobby::new(host);
    let menu = Menu::new(&lobby, &["leduc".parse().unwrap()], &["fussy".parse().unwrap()]).unwrap();
    starts.store(0, Relaxed);
    let listing = serde_json::to_value(menu.listing(&lobby)).unwrap();
    assert_eq!(listing[0]["agents"][0]["settings"].as_array().unwrap().len(), 11, "its own, and `tell`");
    assert_eq!(starts.load(Relaxed), 3);
}
