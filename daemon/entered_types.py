"""The lobby's minion types as the player entered them. The ledger keeps them, so they outlive the daemon."""

from msgspec.structs import replace

from ledger import Ledger
from ledger.lobby_events import TypesEntered
from sim import RuleSettings, TapsterError, View
from sim.view import Tribe

_MOST = RuleSettings().lobby_types


class EnteredTypes:
    """The minion types that the player has entered, by match."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._by_match = {event.match: event.types for event in ledger.read(TypesEntered)}

    def of(self, match: str | None) -> tuple[Tribe, ...]:
        return self._by_match.get(match or "", ())

    def toggle(self, match: str | None, tribe: Tribe) -> None:
        if match is None:
            raise TapsterError("Types can be entered once a match has begun.")
        types = tuple(sorted({tribe} ^ set(self.of(match))))
        if len(types) > _MOST:
            raise TapsterError(f"A lobby has {_MOST} types. Remove one first.")
        self._ledger.append(TypesEntered(match=match, types=types))
        self._by_match[match] = types

    def added_to(self, view: View, match: str | None) -> View:
        """Returns the View with the entered types.

        They take priority over the types seen in the shop, since an effect can offer a minion of a type that the lobby
        lacks.
        """
        known = dict.fromkeys((*self.of(match), *view.tribes))
        return replace(view, tribes=tuple(sorted(list(known)[:_MOST])))
