"""Puts a match's review and a session's recap into words, for the commands and the screen."""

from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from tui import wording
from tui.wording import count, percent

if TYPE_CHECKING:
    from daemon.review import Luck, MoveQuality, Recap, Review, TurningPoint, TurnRow
    from daemon.review.findings import Pace

# A label, and its sentences.
Finding = tuple[str, str]
PACE_NOTE = (
    "Stats are the board's Attack plus Health as the fight begins. The Tapster column is a typical game by Tapster "
    "itself, and Ladder is real players in Season 14."
)
_TURN_HEADINGS = (
    "Turn",
    "Tier",
    "Tapster",
    "Ladder",
    "Stats",
    "Tapster",
    "Ladder",
    "Result",
    "To win",
    "To tie",
    "Against",
)
SESSION_HEADINGS = ("Hero", "Place", "Places given up", "Luck in wins", "Costliest mistake")
_MISTAKES = {
    "levelled_late": "levelling late",
    "levelled_early": "levelling early",
    "refreshed": "refreshing past a better move",
    "not_refreshed": "buying instead of refreshing",
    "stopped": "ending a turn too soon",
    "freeze": "freezing wrongly",
    "sale": "sales",
    "purchase": "purchases",
    "pick": "picks",
    "power": "powers and gifts",
    "play": "playing cards",
}
_UNJUDGED = {
    "season": "Your moves are not judged, because this match is from another season than the one that Tapster plays.",
    "duos": "Your moves are not judged, because Tapster does not play Duos.",
    "no_moves": "This record holds no moves to judge.",
}
_NAMED, _EVEN_LUCK = 3, 0.75
# A board under this share of the usual one is behind, and so is a Tavern this many tiers lower.
_BEHIND, _TIERS_BEHIND = 2 / 3, 0.75


def title(review: "Review") -> str:
    place = f" came {wording.ordinal(review.place)}" if review.place else ""
    return (
        (wording.name(review.hero) if review.hero else "No hero chosen")
        + place
        + (" in practice" if review.match is None else "")
    )


def findings(review: "Review") -> list[Finding]:
    """Returns the review's Skill, Luck and Pace paragraphs, without those that are empty."""
    is_dated = review.unjudged == "season" and review.luck.fights > 0
    luck = _luck(review.luck) + " The odds use today's card texts." * is_dated
    parts = [("Skill", _UNJUDGED[review.unjudged] if review.unjudged else _skill(review.skill))]
    parts += [("Luck", "" if review.unjudged == "duos" else luck), ("Pace", _pace(review.turns))]
    return [(label, words) for label, words in parts if words]


def _skill(skill: "MoveQuality") -> str:
    parts = [f"Moves as advised or as good: {skill.sound} of {skill.judged}."] * bool(skill.judged)
    if skill.mistakes:
        worst = ", ".join(f"{cost:.1f} by {_MISTAKES[kind]}" for kind, cost in _worst(skill))
        parts.append(f"The rest gave up {_places(skill.places_given_up)} places{': ' * bool(worst)}{worst}.")
    if skill.excused:
        cards = wording.names(skill.unmodelled[:_NAMED]) + " and others" * (len(skill.unmodelled) > _NAMED)
        parts.append(f"Not judged: {count(skill.excused, 'move')}, as Tapster does not know the effect of {cards}.")
    return " ".join(parts)


def _places(places: float) -> str:
    return f"{places:.1f}" if places >= 0.1 else f"{places:.2f}"


def _worst(skill: "MoveQuality") -> Sequence[tuple[str, float]]:
    return [(kind, cost) for kind, cost in skill.mistakes.items() if cost >= 0.05][:_NAMED]


def _luck(luck: "Luck") -> str:
    doubt = "Tapster does not know all that their cards do" if luck.left_out > 1 else "a card puts its odds in doubt"
    left_out = f"Left out: {count(luck.left_out, 'fight')}, as {doubt}." if luck.left_out else ""
    if not luck.fights:
        return left_out
    extra = luck.won - luck.expected_won
    verdict = "About even" if abs(extra) < _EVEN_LUCK else "Good" if extra > 0 else "Bad"
    ties = " (a tie is half)" * (luck.won % 1 > 0)
    return (
        f"{verdict}: you won {luck.won:g} of {count(luck.fights, 'fight')}{ties} where the odds promised "
        f"{luck.expected_won:.1f}, and took {luck.damage_taken} damage where they promised {luck.expected_damage:.0f}. "
        f"{left_out}"
    ).rstrip()


def _pace(turns: Sequence["TurnRow"]) -> str:
    paces = [(row.turn, row.you, row.agent) for row in turns if row.you and row.agent]
    if not paces:
        return ""
    small = [turn for turn, you, usual in paces if you.stats < _BEHIND * usual.stats]
    low = [turn for turn, you, usual in paces if you.tier <= usual.tier - _TIERS_BEHIND]
    board = f"was under two thirds of Tapster's usual size on {_turns(small)}" if small else "kept up with Tapster's"
    tavern = f"was about a tier or more behind on {_turns(low)}" if low else "kept up"
    return f"Your board {board}. Your Tavern {tavern}."


def _turns(turns: Sequence[int]) -> str:
    """Returns a phrase such as "turns 3, 7-9"."""
    starts, stops = ([turn for turn in turns if turn + step not in turns] for step in (-1, 1))
    runs = (str(first) if first == last else f"{first}-{last}" for first, last in zip(starts, stops, strict=True))
    return f"turn{'s' * (len(turns) > 1)} {', '.join(runs)}"


def point_size(point: "TurningPoint") -> str:
    names = {"lucky": "good luck", "unlucky": "bad luck", "out": "knocked out"}
    return names.get(point.kind) or f"{point.cost:.2f} places"


def point_event(point: "TurningPoint", review: "Review") -> str:
    """Returns what happened at a turning point, in one line."""
    if point.played and point.advised:
        return f"{wording.brief(point.played)}; better: {wording.brief(point.advised)}"
    row = _row(review, point)
    return f"{wording.outcome(row.result, row.damage).capitalize()}, against {wording.name(row.opponent)}"


def point_reason(point: "TurningPoint", review: "Review") -> str:
    """Returns why a turning point's move was a mistake, or what the odds of its fight were."""
    if point.kind == "move":
        return " ".join(point.why) or "No single cause stands out: the better move leads to a stronger turn."
    row = _row(review, point)
    sizes = f"Your {row.you.stats} stats met {row.opponent_stats}." if row.you else ""
    if (odds := row.sure_odds) is None:
        return sizes
    chances = f"Of these fights you win {percent(odds.win)}, tie {percent(odds.tie)} and lose {percent(odds.loss)}"
    if point.kind == "out":
        return f"{sizes} {chances}, and you die in {percent(odds.lethal_taken)}."
    return f"{sizes} {chances}, so the result was down to chance."


def _row(review: "Review", point: "TurningPoint") -> "TurnRow":
    return next(row for row in review.turns if row.turn == point.turn)


def turn_table(turns: Sequence["TurnRow"], brief: bool) -> tuple[list[str], list[list[str]]]:
    """Returns the headings and a row for each turn, without empty columns. With `brief` it fits 80 columns."""
    rows = [_turn_cells(row, brief) for row in turns]
    kept = [at for at in range(len(_TURN_HEADINGS)) if any(row[at] for row in rows)]
    return [_TURN_HEADINGS[at] for at in kept], [[row[at] for at in kept] for row in rows]


def _turn_cells(row: "TurnRow", brief: bool) -> list[str]:
    paces: tuple[Pace | None, ...] = (row.you, row.agent, row.ladder)
    tiers, stats = [f"{one.tier:g}" if one else "" for one in paces], [str(one.stats) if one else "" for one in paces]
    doubt = " !" * bool(row.odds and wording.doubts(row.odds))
    odds = [percent(row.odds.win) + doubt, percent(row.odds.tie)] if row.odds else ["", ""]
    result = (row.result or "") if brief else wording.outcome(row.result, row.damage)
    return [
        str(row.turn),
        *tiers,
        *stats,
        result,
        *odds,
        "" if brief or not row.opponent else wording.name(row.opponent),
    ]


def session_title(recap: "Recap") -> str:
    places = [review.place for review in recap.reviews if review.place]
    parts = [count(len(recap.reviews), "match", "matches")]
    parts += [f"mean place {fmean(places):.2f}", f"won {places.count(1)}"] if places else []
    parts += [f"rating {recap.rating_change:+}"] if recap.rating_change is not None else []
    return " · ".join(parts)


def session_findings(recap: "Recap") -> list[Finding]:
    unjudged = sum(review.unjudged is not None for review in recap.reviews)
    skipped = (
        f" Not judged: {count(unjudged, 'match', 'matches')} of another season or mode, or with no moves."
        if unjudged
        else ""
    )
    parts = [("Skill", (_skill(recap.skill) + skipped).strip()), ("Luck", _luck(recap.luck))]
    for kind, _ in _worst(recap.skill)[:1]:
        matches = sum(kind in review.skill.mistakes for review in recap.reviews)
        parts.append(("Habit", f"You lost most by {_MISTAKES[kind]}, in {count(matches, 'match', 'matches')}."))
    moves = [(point, review) for review in recap.reviews for point in review.turning_points if point.cost]
    for point, review in sorted(moves, key=lambda pair: -(pair[0].cost or 0))[:1]:
        where = f"Turn {point.turn} as {wording.name(review.hero)}, {point_size(point)}"
        parts.append(("Worst", f"{where}: {point_event(point, review)}. {point_reason(point, review)}"))
    return [(label, words) for label, words in parts if words]


def session_cells(review: "Review") -> list[str]:
    """Returns one match's row under `SESSION_HEADINGS`."""
    skill, luck = review.skill, review.luck
    return [
        wording.name(review.hero),
        wording.ordinal(review.place) if review.place else "?",
        _places(skill.places_given_up) if skill.judged else "not judged",
        f"{luck.won - luck.expected_won:+.1f}" if luck.fights else "",
        "".join(_MISTAKES[kind] for kind, _ in _worst(skill)[:1]),
    ]
