//! The entrants that are still in.

use std::collections::HashMap;

use parlour_store::{LabelHash, StoredEntrant};

/// Entrants in order of label, which makes every result independent of the order in which they were named.
#[derive(Clone)]
pub(crate) struct Field<'a> {
    pub entrants: &'a [StoredEntrant],
    pub hashes: Vec<LabelHash>,
    pub is_active: Vec<bool>,
    /// For each entrant, the first that has the same owner.
    owners: Vec<usize>,
}

impl<'a> Field<'a> {
    pub fn new(entrants: &'a [StoredEntrant]) -> Self {
        let mut firsts = HashMap::new();
        let owner = |(index, entrant): (usize, &'a StoredEntrant)| {
            entrant.owner.as_ref().map_or(index, |owner| *firsts.entry(owner).or_insert(index))
        };
        Self {
            entrants,
            hashes: entrants.iter().map(|entrant| entrant.label.as_str().into()).collect(),
            is_active: entrants.iter().map(|entrant| entrant.withdrawn.is_none()).collect(),
            owners: entrants.iter().enumerate().map(owner).collect(),
        }
    }

    pub fn active(&self) -> Vec<u16> {
        (0..self.entrants.len() as u16).filter(|&index| self.is_active[usize::from(index)]).collect()
    }

    pub fn active_labels(&self) -> Vec<String> {
        self.active().into_iter().map(|index| self.entrants[usize::from(index)].label.clone()).collect()
    }

    /// The indices of those `labels` that are known.
    pub fn indices(&self, labels: &[String]) -> impl Iterator<Item = usize> {
        labels.iter().filter_map(|label| self.entrants.binary_search_by(|entrant| entrant.label.cmp(label)).ok())
    }

    /// The field in which just those with these `labels` are in.
    pub fn among(&self, labels: &[String]) -> Self {
        let mut is_active = vec![false; self.entrants.len()];
        self.indices(labels).for_each(|index| is_active[index] = true);
        Self { is_active, ..self.clone() }
    }

    pub fn has_shared_owners(&self) -> bool {
        let mut is_taken = vec![false; self.entrants.len()];
        self.active().into_iter().any(|index| std::mem::replace(&mut is_taken[self.owners[usize::from(index)]], true))
    }

    /// The index of an entrant that is still in.
    pub fn find(&self, label: &str) -> Option<u16> {
        self.active().into_iter().find(|&index| self.entrants[usize::from(index)].label == label)
    }

    /// Two entrants of one owner never share a table.
    pub fn may_join(&self, table: &[u16], entrant: u16) -> bool {
        table.iter().all(|&seated| self.owners[usize::from(seated)] != self.owners[usize::from(entrant)])
    }

    /// How many different entrants can sit at one table.
    pub fn most_at_a_table(&self, seats: usize) -> usize {
        let mut table = Vec::new();
        for entrant in self.active() {
            if table.len() < seats && self.may_join(&table, entrant) {
                table.push(entrant);
            }
        }
        table.len()
    }

    pub fn labels(&self) -> Vec<String> {
        self.entrants.iter().map(|entrant| entrant.label.clone()).collect()
    }
}
