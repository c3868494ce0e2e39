"""The lobby's minion types as the player entered them. The ledger keeps them, so they outlive the daemon."""

from msgspec.structs import replace

from ledger import Ledger
from ledger.lobby_events import TypesEntered
from sim import RuleSettings, TapsterError, View
from sim.view import Tribe

_MOST = RuleSettings().lobby_types


class EnteredTypes:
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
            raise TapsterError(f"A lobby has {_MOST} types. Take one back first.")
        self._ledger.append(TypesEntered(match=match, types=types))
        self._by_match[match] = types

    def added_to(self, view: View, match: str | None) -> View:
        """The player's word comes first, since effects can put a stranger on sale."""
        known = dict.fromkeys((*self.of(match), *view.tribes))
        return replace(view, tribes=tuple(sorted(list(known)[:_MOST])))
