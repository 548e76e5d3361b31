"""An agent that plays That's Not a Hat from memory, and any other game at random."""

from collections.abc import Mapping
from typing import ClassVar

from parlour_agent import Action, Agent, Event, Turn

ACCEPT, REFUSE = 0, 1
NEUTRAL = 1


def claim(name: int, tone: int) -> int:
    """The action that calls a gift `name`."""
    return 2 + 3 * name + tone


class Mine(Agent):
    # A spec sets these: "exec:python3 agent.py,trust=0.2".
    params: ClassVar[Mapping[str, str]] = {"trust": "0"}

    def begin(self) -> None:
        self.trust = float(self.setup.params["trust"])
        self.names: dict[int, int] = {}
        self.passed = 0
        self.heard: int | None = None

    def observe(self, event: Event) -> None:
        if self.setup.game != "hat":
            return
        if event["type"] == "turned":
            self.names[event["card"]] = event["object"]
        elif event["type"] == "passing":
            self.passed, self.heard = event["card"], None
        elif event["type"] == "claimed":
            self.heard = event["object"]

    def act(self, turn: Turn) -> int | Action:
        if self.setup.game != "hat":
            return self.random.choice(turn.legal)
        remembered = self.names[self.passed]
        if self.heard is None:
            return Action(claim(remembered, NEUTRAL), belief={remembered: 1.0})
        return ACCEPT if self.heard == remembered or self.random.random() < self.trust else REFUSE


if __name__ == "__main__":
    Mine.run()
