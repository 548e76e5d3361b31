"""Kuhn poker as a game of one's own. Run it, or hand it to any command with `--plugin kuhn.py --game mykuhn`."""

import parlour

PASS, BET = 0, 1


class MyKuhn(parlour.Game):
    """Kuhn poker. Each stakes a chip and gets one of three cards; a bet is one more chip, and the higher card wins."""

    actions = ("pass", "bet")
    score_range = (-2, 2)

    def __init__(self) -> None:
        self.cards: list[int] = []
        self.bets: list[int] = []

    def chance(self) -> list[bool] | None:
        return [card not in self.cards for card in range(3)] if len(self.cards) < 2 else None

    def draw(self, outcome: int) -> None:
        self.tell(len(self.cards), f"you hold the {('jack', 'queen', 'king')[outcome]}", card=outcome)
        self.cards.append(outcome)

    def turn(self) -> int | None:
        return len(self.bets) % 2 if self.bets in ([], [PASS], [BET], [PASS, BET]) else None

    def apply(self, action: int) -> None:
        self.announce(f"seat {self.turn()} {('passes', 'bets')[action]}", seat=self.turn(), action=action)
        self.bets.append(action)

    def scores(self) -> tuple[int, int]:
        if self.bets[-2:] == [BET, PASS]:
            won = 1 if self.bets[0] == BET else -1
        else:
            won = (1 if self.cards[0] > self.cards[1] else -1) * (2 if BET in self.bets else 1)
        return won, -won

    def known(self, seat: int) -> object:
        return self.cards[seat : seat + 1], self.bets


if __name__ == "__main__":
    for agent in parlour.tournament(MyKuhn, ["random", "random:first=0.8"], games=2000, seed=1)["agents"]:
        print(agent["name"], agent["score"])
