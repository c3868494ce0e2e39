"""A game's decisions, each beside the advice for it."""

from msgspec import Struct
from msgspec.structs import replace

from controller.game.seasons import is_recent
from daemon.replay import Case, load_case
from ledger import Ledger, RecordedFight
from policy import Advisor
from policy.phrasing import Phrasing
from sim import Action, Advice, Game, View, catalog
from sim.seasons import patch_named

_END_TURN = Action(kind="end_turn")


class Decision(Struct, frozen=True, kw_only=True):
    view: View
    played: Action
    text: str
    # Whether the View's legal moves are those that the client offered. Some records list none.
    offered: bool

    @classmethod
    def of(cls, view: View, played: Action, offered: bool = True) -> "Decision":
        text = Phrasing(view, catalog().at(view.patch) if view.patch else catalog()).say(played)
        return cls(view=view, played=played, text=text, offered=offered)


class MoveVerdict(Struct, frozen=True, kw_only=True):
    advice: Advice
    # The move that was played is the advised one.
    agreed: bool
    # The expected places that it gave up. None for a drag, and while an unmodelled card is on the table.
    cost: float | None
    # Why the advised move is better than the played one.
    why: tuple[str, ...] = ()


class PlayedGame(Struct, frozen=True, kw_only=True):
    """A recorded match or a practice game, ready to be reviewed."""

    # None for a practice game.
    match: str | None
    hero: str | None
    place: int | None
    patch: str
    decisions: tuple[Decision, ...]
    fights: tuple[RecordedFight, ...]
    # It was played in a season, or a mode, that the advice is not for. Then no move is judged.
    other_season: bool = False
    duos: bool = False


def recorded_game(ledger: Ledger, match: str, locale: str = "enUS") -> PlayedGame:
    case = load_case(ledger, match)
    views = ((replace(move.before, locale=locale, patch=case.patch), move) for move in case.recording.moves)
    return PlayedGame(
        match=case.match.id,
        hero=case.match.hero,
        place=case.match.place,
        patch=case.patch,
        decisions=tuple(Decision.of(view, move.action, move.offered) for view, move in views),
        fights=case.match.fights,
        other_season=_is_of_another_season(case),
        duos=case.match.mode == "duos",
    )


def _is_of_another_season(case: Case) -> bool:
    """Older than any that Tapster plays, or not the one that the player has made it play."""
    logged = patch_named(case.recording.patch or case.patch)
    return not is_recent(case.match.build) or logged.season is not patch_named(case.patch).season


def decisions(ledger: Ledger, match: str, locale: str = "enUS") -> list[Decision]:
    """Our moves in the shop, in order. Duos matches have none."""
    return list(recorded_game(ledger, match, locale).decisions)


def judge(decision: Decision, advisor: Advisor) -> MoveVerdict:
    """Weighs the move with what the player could see at the time, and nothing that came later."""
    view, played = decision.view, decision.played
    if not decision.offered:
        view = replace(view, legal=Game.from_view(view, rules=advisor.rules).legal(view.seat))
    advice = next(advisor.deepen(view))
    if not advice.suggestions:
        return MoveVerdict(advice=advice, agreed=False, cost=None)
    first = advice.suggestions[0].action
    # A drag is advised only when the shop is done with, on the way to ending the turn.
    best = _END_TURN if first.kind == "move" else first
    agreed = same_move(played, first) or played == best
    ours = next((move for move in view.legal if same_move(move, played)), None)
    if ours is None or played.kind == "move" or advice.unmodelled:
        return MoveVerdict(advice=advice, agreed=agreed, cost=None)
    if agreed:
        return MoveVerdict(advice=advice, agreed=True, cost=0.0)
    # The best of many noisy values flatters itself, so the two moves are weighed again on other draws of chance.
    pair = advisor.compare(view, (best, ours))
    places = {_END_TURN if move.action.kind == "move" else move.action: move.place for move in pair.suggestions}
    advised, made = places.get(best), places.get(ours)
    if advised is None or made is None:
        return MoveVerdict(advice=advice, agreed=False, cost=None)
    upheld = next(iter(places)) == best
    cost = max(made - advised, 0.0) if upheld else 0.0
    return MoveVerdict(advice=advice, agreed=False, cost=cost, why=pair.why if cost else ())


def settled(verdict: MoveVerdict, following: MoveVerdict) -> MoveVerdict:
    """Caps a move's cost at what the expected place had really lost by the turn's next decision.

    A better move that is only put off would otherwise be charged again at each move for which it stays open.
    """
    before, after = (
        one.advice.suggestions[0].place if one.advice.suggestions else None for one in (verdict, following)
    )
    if not verdict.cost or before is None or after is None:
        return verdict
    return replace(verdict, cost=min(verdict.cost, max(after - before, 0.0)))


def same_move(one: Action, other: Action) -> bool:
    """Where a minion is dropped is a matter of the board's order, which a fight's rerun judges."""
    return replace(one, position=None) == replace(other, position=None) if one.kind == "play" else one == other
