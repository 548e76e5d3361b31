//! Several networks of one shape as a single wider one, whose logit is the mean of theirs.

use parlour_agents_neural::{Network, Shape};

/// A GRU cell's tensors hold its reset, update and new gates, one after another.
const GATES: usize = 3;

/// The shape of so many `members` side by side.
pub fn widened(shape: &Shape, members: usize) -> Shape {
    let widths = shape.widths.iter().map(|width| width * members).collect();
    Shape { widths, memory: shape.memory * members, ..shape.clone() }
}

/// All `members` read the input, and after that each reads only its own part of a layer. `offset` is added to the logit.
pub fn merged(members: &[Network], offset: f32) -> Result<Network, String> {
    let (shape, count) = (members[0].shape(), members.len());
    let (mut parameters, mut start) = (Vec::new(), 0);
    for (place, (name, dimensions)) in shape.tensors().into_iter().enumerate() {
        let size: usize = dimensions.iter().product();
        let tensors = members.iter().map(move |member| &member.parameters()[start..start + size]);
        start += size;
        match name.as_str() {
            "head.weight" => parameters.extend(tensors.flatten().map(|weight| weight / count as f32)),
            "head.bias" => parameters.push(tensors.flatten().sum::<f32>() / count as f32 + offset),
            _ => {
                let gates = if name.starts_with("gru") { GATES } else { 1 };
                let columns = dimensions.get(1).copied().unwrap_or(1);
                let padding = if place > 0 && dimensions.len() == 2 { columns } else { 0 };
                for gate in 0..gates {
                    for (member, tensor) in tensors.clone().enumerate() {
                        for row in tensor[gate * size / gates..][..size / gates].chunks(columns) {
                            let zeros = |others: usize| std::iter::repeat_n(0.0, others * padding);
                            parameters
                                .extend(zeros(member).chain(row.iter().copied()).chain(zeros(count - 1 - member)));
                        }
                    }
                }
            }
        }
    }
    Network::new(widened(shape, count), parameters)
}

#[cfg(test)]
mod tests {
    use parlour_engine::Seed;

    use super::*;

    #[test]
    fn the_merged_logit_is_the_mean_of_the_members_at_every_step() {
        let mut stream = Seed(1).stream();
        for (widths, memory) in [(vec![5, 4], 0), (vec![5], 4), (vec![], 4)] {
            let shape = Shape { inputs: 3, widths, memory, outputs: 1 };
            let mut noise = |count| (0..count).map(|_| 2.0 * stream.unit() as f32 - 1.0).collect::<Vec<_>>();
            let members = [(); 3].map(|()| Network::new(shape.clone(), noise(shape.parameters())).unwrap());
            let inputs = noise(15);
            let run = |network: &Network| {
                let (mut memory, mut logits) = ([0.0; 12], [0.0; 5]);
                let steps = inputs.chunks(3).zip(logits.chunks_mut(1));
                steps.for_each(|(input, logit)| network.forward(input, &mut memory, logit));
                logits
            };
            for (step, logit) in run(&merged(&members, 0.25).unwrap()).into_iter().enumerate() {
                let mean = members.iter().map(|member| run(member)[step]).sum::<f32>() / 3.0;
                assert!((logit - mean - 0.25).abs() < 1e-5, "{shape:?}");
            }
        }
    }
}
