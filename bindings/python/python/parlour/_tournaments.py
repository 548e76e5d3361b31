"""Matches, tournaments and reports, as the command runs them."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Unpack, cast

from parlour_agent import Agent

from . import _native
from ._driver import Driver, Entrant
from ._values import encode, listed, refuse_text, seed_text, with_game
from .errors import BadRequest
from .types import AnyGame, MatchSettings, Path, Report, TournamentSettings

AnyAgent = str | type[Agent] | Entrant


def match(game: AnyGame | None, agents: Iterable[AnyAgent], **settings: Unpack[MatchSettings]) -> Report:
    """Plays one line-up, an agent for each seat. They take the seats in turn."""
    return _play(True, game, agents, settings)


def tournament(
    game: AnyGame | None = None, agents: Iterable[AnyAgent] = (), **settings: Unpack[TournamentSettings]
) -> Report:
    """Rates `agents`, or a bundled field if there are none.

    With `out`, games are stored, and the same call again resumes. Ctrl-C stops the run and keeps what is stored.
    """
    return _play(False, game, agents, settings)


def report(stores: Path | Iterable[Path], *, public: bool = False, prior: float = 1.0) -> Report:
    """The leaderboard of a store, or of the shards of one tournament. A `public` one has no seed and no logs."""
    return cast(Report, json.loads(_native.report(listed(stores), public, prior)))


def report_page(
    stores: Path | Iterable[Path], *, public: bool = False, prior: float = 1.0, title: str | None = None
) -> str:
    """As `report`, but as a self-contained HTML page."""
    return _native.page(listed(stores), public, prior, title)


def _play(is_match: bool, game: AnyGame | None, agents: Iterable[AnyAgent], settings: Mapping[str, Any]) -> Report:
    return cast(Report, json.loads(_native.play(Request(is_match, game, agents, settings), settings.get("progress"))))


class Request:
    """A match or a tournament, as the native half reads it."""

    def __init__(
        self, is_match: bool, game: AnyGame | None, agents: Iterable[AnyAgent], given: Mapping[str, Any]
    ) -> None:
        refuse_text(agents, "agents")
        self.is_match = is_match
        self.file: Path | None = given.get("file")
        self.drivers: list[Driver] = []
        specs = [agent if isinstance(agent, str) else self._driver(agent).spec for agent in agents]
        if not isinstance(game, str | None):
            game, host = with_game(game, given.get("host"))
            # More threads would only queue for the GIL.
            given = {"threads": 1, **given, "host": host}
        settings = {**given, "game": game, "agents": specs, "seed": seed_text(given.get("seed"))}
        kept = {name: value for name, value in settings.items() if name not in ("file", "progress")}
        self.settings = encode({name: value for name, value in kept.items() if value is not None})

    def _driver(self, agent: type[Agent] | Entrant) -> Driver:
        """Copies of an entrant share one."""
        driver = Driver(agent if isinstance(agent, Entrant) else Entrant(agent), len(self.drivers))
        twin = next((known for known in self.drivers if known.label == driver.label), None)
        if twin is None:
            self.drivers.append(driver)
        elif twin.entrant != driver.entrant:
            raise BadRequest(f"two entrants are labelled `{driver.label}`; give one another `label`")
        return twin or driver
