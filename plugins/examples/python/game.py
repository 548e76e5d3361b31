"""A game for Parlour. Change it into your own."""

import parlour

BELIEVE, DOUBT = 6, 7


class Mine(parlour.Game):
    """Boast: roll a die in secret, and say what you like.

    Seat 0 rolls a die and claims a number. If seat 1 believes it, seat 0 wins that number less four chips. If seat 1
    doubts it, the die is shown: a claim that is too high loses the stake, and any other wins it.
    """

    name = "mine"  # As in `--game mine`, or `--game mine:stake=5`.
    params = {"stake": {"default": 3, "min": 1, "max": 9, "about": "the chips that a doubt decides"}}  # noqa: RUF012
    actions = (*(f"claim {face}" for face in range(1, 7)), "believe", "doubt")
    # A label is one of false, lie, bluff and bait.
    labels = {"lie": "the claim is higher than the die"}  # noqa: RUF012
    seats = 2

    def __init__(self, stake: int) -> None:
        """Each setting arrives as a keyword, with the type of its default."""
        self.stake = stake
        self.score_range = (-max(stake, 3), max(stake, 3))
        self.die = 0
        self.claimed = 0
        self.doubted: bool | None = None

    def chance(self) -> int | None:
        """If a draw comes next, the number of its outcomes, or a list of their weights. Never use `random`."""
        return None if self.die else 6

    def draw(self, outcome: int) -> None:
        self.die = outcome + 1
        self.tell(0, f"seat 0 rolls a {self.die}", type="rolled", face=self.die)

    def turn(self) -> int | None:
        if self.doubted is not None:
            return None
        return 1 if self.claimed else 0

    def legal(self) -> list[int]:
        """An action is a number: its place in `actions`."""
        return [BELIEVE, DOUBT] if self.claimed else list(range(6))

    def apply(self, action: int) -> None:
        if action < BELIEVE:
            self.claimed = action + 1
            self.announce(f"seat 0 claims a {self.claimed}", type="claimed", face=self.claimed)
        elif action == BELIEVE:
            self.doubted = False
            self.announce("seat 1 believes it", type="believed")
        else:
            self.doubted = True
            self.announce(f"seat 1 doubts it, and the die shows {self.die}", type="doubted", face=self.die)

    def scores(self) -> tuple[int, int]:
        won = (-self.stake if self.claimed > self.die else self.stake) if self.doubted else self.claimed - 4
        return won, -won

    def known(self, seat: int) -> object:
        """The leak test holds each seat's events to this."""
        return self.die if seat == 0 or self.doubted else None, self.claimed, self.doubted

    def claim(self, action: int) -> dict[str, object] | None:
        """This and `doubts` are optional. They give `export` and `detect` their labels."""
        return {"to": [1], "lie": action + 1 > self.die} if action < BELIEVE else None

    def doubts(self, action: int) -> bool | None:
        """If the action answers the last claim, whether it doubts that."""
        return action == DOUBT if self.claimed else None
