"""What Parlour raises. After a refusal, the game is as it was."""


class Error(Exception):
    """Any of the errors below, or a failure of the machine, such as a full disk."""


class BadRequest(Error, ValueError):
    """A spec, a seat, a setting or a file makes no sense."""


class OutOfTurn(Error):
    """The request is for another moment: another seat's turn, a turn that has passed, or a game that is over."""


class IllegalAction(Error, ValueError):
    """The action cannot be read, or is not legal now."""


class ImpossibleEvent(Error, ValueError):
    """The event cannot have happened."""


class BadSave(Error, ValueError):
    """The save is damaged, from a newer version, or of a game that no longer plays the same."""


class AgentFault(Error):
    """An agent could not start, or did something wrong."""


class AgentUnavailable(Error):
    """A service that an agent needs is down. Ask again later."""


class BrokenGame(Error):
    """The game's own code failed. No player is to blame, and that game has no result."""
