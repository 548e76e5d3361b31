//! Directed graphs of agents, in time that follows the number of edges.

use std::collections::VecDeque;

/// The edges that leave and enter each agent.
pub struct Graph {
    out: Vec<Vec<usize>>,
    into: Vec<Vec<usize>>,
}

impl Graph {
    pub fn new(agents: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut graph = Self { out: vec![Vec::new(); agents], into: vec![Vec::new(); agents] };
        for (from, to) in edges {
            graph.out[from].push(to);
            graph.into[to].push(from);
        }
        graph.into.iter_mut().for_each(|edges| edges.sort_unstable());
        graph
    }

    /// The strongly connected components of two or more agents, sorted within and among themselves (Kosaraju).
    pub fn knots(&self) -> Vec<Vec<usize>> {
        let mut is_seen = vec![false; self.out.len()];
        let finished: Vec<_> = (0..self.out.len()).flat_map(|start| explore(&self.out, start, &mut is_seen)).collect();
        is_seen.fill(false);
        let components = finished.into_iter().rev().map(|start| explore(&self.into, start, &mut is_seen));
        let mut knots: Vec<_> = components.filter(|component| component.len() > 1).collect();
        knots.iter_mut().for_each(|knot| knot.sort_unstable());
        knots.sort_unstable();
        knots
    }

    /// The shortest cycle in each knot.
    pub fn cycles(&self) -> Vec<Vec<usize>> {
        let shortest = |knot: Vec<usize>| knot.into_iter().map(|start| self.cycle_from(start)).min_by_key(Vec::len);
        self.knots().into_iter().filter_map(shortest).collect()
    }

    /// The shortest way from `start` back to it.
    fn cycle_from(&self, start: usize) -> Vec<usize> {
        let (mut towards_start, mut queue) = (vec![None; self.into.len()], VecDeque::from([start]));
        while let Some(to) = queue.pop_front().filter(|_| towards_start[start].is_none()) {
            for &from in &self.into[to] {
                if towards_start[from].is_none() {
                    towards_start[from] = Some(to);
                    queue.push_back(from);
                }
            }
        }
        std::iter::successors(Some(start), |&at| towards_start[at].filter(|&next| next != start)).collect()
    }
}

/// The agents not yet seen that `start` leads to, each after all that it leads to.
fn explore(edges: &[Vec<usize>], start: usize, is_seen: &mut [bool]) -> Vec<usize> {
    let (mut finished, mut path) = (Vec::new(), Vec::new());
    if !std::mem::replace(&mut is_seen[start], true) {
        path.push((start, edges[start].iter()));
    }
    while let Some((at, onward)) = path.last_mut() {
        if let Some(&next) = onward.find(|&&next| !is_seen[next]) {
            is_seen[next] = true;
            path.push((next, edges[next].iter()));
        } else {
            finished.push(*at);
            path.pop();
        }
    }
    finished
}
