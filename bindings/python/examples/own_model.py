"""Trains a PyTorch policy on exported decisions, and enters it in a tournament. It needs torch and polars."""

import parlour
import polars as pl  # type: ignore[import-not-found, unused-ignore]
import torch  # type: ignore[import-not-found, unused-ignore]

parlour.match("hat:fog=0.5", ["bayes"] * 4, games=500, seed=1, out="games")
parlour.Store("games").export("decisions.parquet", rows="decisions")
rows = pl.read_parquet("decisions.parquet").drop_nulls("choice")
x, legal, chosen = rows.select("^x_.*$").to_torch(), rows.select("^legal_.*$").to_torch(), rows["choice"].to_torch()

torch.manual_seed(1)
model = torch.nn.Sequential(torch.nn.Linear(x.shape[1], 64), torch.nn.ReLU(), torch.nn.Linear(64, legal.shape[1]))
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for batch in torch.randint(len(x), (600, 256)):
    optimizer.zero_grad()
    torch.nn.functional.cross_entropy(model(x[batch]).where(legal[batch], -torch.inf), chosen[batch]).backward()
    optimizer.step()


class Imitator(parlour.Agent):
    def begin(self) -> None:
        self.encoder = parlour.Encoder(self.setup, self.seat)

    def observe(self, event: parlour.Event) -> None:
        self.encoder.observe(event)

    def act(self, turn: parlour.Turn) -> int:
        logits = model(torch.from_numpy(self.encoder.tensor()))
        return self.encoder.action(logits.where(torch.from_numpy(self.encoder.mask(turn)), -torch.inf).argmax())


report = parlour.tournament("hat:fog=0.5", [Imitator, "bayes", "decay", "tracker"], games=300, seed=2)
for agent in report["agents"]:
    print(agent["name"], agent["rating"], agent["faults"])
