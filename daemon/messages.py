"""The messages of the daemon's channel. Each is one JSON object, named by its `type`."""

from msgspec import Struct

from sim import Advice, Odds, View
from sim.view import Tribe

__all__ = ["ExecutingSwitched"]


class Message(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=str.lower):
    pass


class Suggest(Message, frozen=True):
    """Asks for the next move; answered by an Answer."""


class Watch(Message, frozen=True):
    """Asks for the State now and after every change."""


class PlayDemo(Message, frozen=True):
    """Asks for a simulated match to be played through the live pipeline."""


class EndDemo(Message, frozen=True):
    """Asks to go back to the real game's log."""


class ExecutingSwitched(Message, frozen=True):
    """Tells the daemon to read the executing mode from the ledger again. It cannot itself turn executing on."""


class ToggleType(Message, frozen=True, kw_only=True):
    """Enters one of this lobby's minion types, or removes it."""

    tribe: Tribe


class PinBuild(Message, frozen=True, kw_only=True):
    """Makes the advice play for the named build until the match ends. None removes the pin."""

    build: str | None = None


class Stop(Message, frozen=True):
    """Asks the daemon to end."""


class Answer(Message, frozen=True, kw_only=True):
    """The reply to Suggest."""

    view: View
    advice: Advice
    warning: str | None = None


class Finished(Struct, frozen=True, kw_only=True):
    """How a match ended."""

    match: str
    hero: str | None
    place: int | None
    simulated: bool


class State(Message, frozen=True, kw_only=True):
    """Everything that the screen shows."""

    view: View | None = None
    # The advice for the decision in `view`, never for an earlier one. It is None until it has been worked out.
    advice: Advice | None = None
    # The first answer for `view` is being worked out. A deeper search may still change `advice` afterwards.
    thinking: bool = False
    # The policy's move, if it is confident and the first answer is late. It is only shown, and never made or recorded.
    probable_move: str | None = None
    # The odds of `view.fight`.
    fight_odds: Odds | None = None
    finished: Finished | None = None
    # Those of `view.tribes` that the player entered.
    entered_types: tuple[Tribe, ...] = ()
    # The name of the build that the player has pinned.
    pinned_build: str | None = None
    # The client's language, if its newest log tells it.
    locale: str | None = None
    # The player has asked for advice on this decision.
    asked: bool = False
    always_advise: bool = True
    demo: bool = False
    # The Logs folder, and the file in it that is being read.
    logs: str | None = None
    log: str | None = None
    # Where Hearthstone was looked for, if it was not found.
    searched: tuple[str, ...] = ()
    hotkey: str | None = None
    # What executing does and by which keys, as a line to show. None while it is off.
    executing: str | None = None
    # How the latest attempt to execute ended, as a line to show.
    attempt: str | None = None
    # Says that the game is newer than the card data, and what to do about it.
    warning: str | None = None
    # Whether the daemon may download card data, as a question to put to the player. None unless an answer is due.
    card_question: str | None = None
    # The reason, by feature, for each one that is not working.
    off: dict[str, str] = {}


class Done(Message, frozen=True):
    """The reply to a request that has succeeded and returns nothing."""


class Refusal(Message, frozen=True, kw_only=True):
    """The reply to a request that has failed."""

    reason: str


Request = Suggest | Watch | PlayDemo | EndDemo | ExecutingSwitched | ToggleType | PinBuild | Stop
Reply = Answer | State | Done | Refusal
