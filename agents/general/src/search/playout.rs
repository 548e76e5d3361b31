//! One playout: down the tree, then on to the end by usual moves.

use parlour_sdk::{Seat, Stream};

use super::{
    MAX_DEPTH, MAX_MOVES, Search, Tree, World,
    tree::{Key, Slot},
};

/// A node makes the usual move until it has been visited this often, so that a rare one adds no noise.
const VISITS_BEFORE_BRANCHING: u32 = 8;

impl Search {
    /// What `searcher` gets from `world` by starting with `first`.
    pub(super) fn play_out<W: World>(
        &self,
        tree: &mut Tree,
        mut world: W,
        searcher: Seat,
        first: u32,
        mut stream: Stream,
    ) -> f32 {
        let mut visited = [(Slot::default(), searcher); MAX_DEPTH];
        let (mut length, mut depth) = (0, self.depth.min(MAX_DEPTH));
        let after =
            |history: Key, action: u32| if W::ACTIONS_ARE_PUBLIC { history.with(action.into()) } else { history };
        let mut history = after(Key::default(), first);
        world.play(first);
        while let Some(seat) = world.to_act() {
            // Drawn even where the tree overrules it, to keep paired playouts on the same luck.
            let mut action = world.usual_move(&mut stream);
            if length < depth && (self.opponents_search || seat == searcher) {
                let node = history.with(seat.index() as u64).with(world.information());
                match self.select(tree, node, &world) {
                    Some(selected) => action = selected,
                    None => depth = 0,
                }
                if let Some(slot) = tree.slot(node.with(action.into())) {
                    visited[length] = (slot, seat);
                    length += 1;
                }
            }
            history = after(history, action);
            world.play(action);
        }
        visited[..length].iter().for_each(|&(slot, seat)| tree.credit(slot, world.payoff(seat)));
        world.payoff(searcher)
    }

    /// The move with the highest upper confidence bound, or `None` at a node that is too young to branch.
    fn select(&self, tree: &Tree, node: Key, world: &impl World) -> Option<u32> {
        let moves = world.moves();
        let edges = moves.iter().take(MAX_MOVES).map(|action| (action, tree.edge(node.with(action.into()))));
        let visits: u32 = edges.clone().map(|(_, edge)| edge.visits).sum();
        if visits < VISITS_BEFORE_BRANCHING {
            return None;
        }
        let log_visits = libm::logf(visits as f32);
        let bounds = edges.map(|(action, edge)| match edge.visits as f32 {
            0.0 => (action, f32::INFINITY),
            tries => (action, edge.payoff / tries + self.exploration * (log_visits / tries).sqrt()),
        });
        bounds.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(action, _)| action)
    }
}
