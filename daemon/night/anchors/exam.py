"""Each model's exam against the places that the player really took with it."""

from collections import Counter
from collections.abc import Callable, Sequence

from daemon.advising import table_key
from daemon.night.anchors.patches import by_patch, judged, latest_measures
from daemon.replay import load_case
from daemon.review import same_move
from ledger import Ledger, Match
from ledger.interval import Interval
from ledger.model_events import AdviceGiven
from ledger.night_events import AdviceFollowed, ProxyMeasured

LEAST_PLACES = 10
# In places.
_TOLERANCE = 0.4


def measure_exam(
    ledger: Ledger, matches: Sequence[Match], predict: Callable[[str], Interval | None], tick: Callable[[], None]
) -> None:
    """`predict` gives a model's mean place in the exam, if it can still be had."""
    placed = [match for match in matches if match.place]
    following, before = _count_following(ledger, placed, tick), latest_measures(ledger)
    for model in dict.fromkeys(following[match.id].model for match in placed):
        for patch, played in by_patch([match for match in placed if following[match.id].model == model]).items():
            last = before.get(("exam", patch, model))
            if not last or last.matches != len(played):
                counts = [following[match.id] for match in played]
                ledger.append(_measure(patch, model, played, counts, predict(model) if model else None))


def _measure(
    patch: str, model: str | None, played: Sequence[Match], counts: Sequence[AdviceFollowed], exam: Interval | None
) -> ProxyMeasured:
    figures = {"real_place": Interval.of_mean([match.place or 0 for match in played], 1, 8)}
    summary, gap = f"real place {figures['real_place']:.2f}", None
    if exam:
        figures["exam_place"], gap = exam, figures["real_place"].minus(exam)
        summary += f", {exam.value:.2f} in the exam"
    if advised := sum(one.advised for one in counts):
        figures["followed"] = Interval.of_rate(sum(one.followed for one in counts), advised)
        summary += f"; advice followed in {figures['followed'].value:.0%} of {advised} moves"
    return ProxyMeasured(
        proxy="exam",
        patch=patch,
        model=model,
        matches=len(played),
        gap=gap,
        verdict=judged(gap, _TOLERANCE, len(played) >= LEAST_PLACES) if gap else "too early",
        summary=summary if model else f"{summary}, played without advice",
        figures=figures,
    )


def _count_following(ledger: Ledger, matches: Sequence[Match], tick: Callable[[], None]) -> dict[str, AdviceFollowed]:
    """Each logged move beside the advice that was ready for that very table."""
    known = {one.match: one for one in ledger.read(AdviceFollowed)}
    new = [match.id for match in matches if match.id not in known]
    turns = ledger.read(AdviceGiven) if new else []
    given = {key: (turn.model, moves) for turn in turns for key, moves in turn.moves.items()}
    for match in new:
        tick()
        moves = load_case(ledger, match).recording.moves if given else ()
        advised = [(*given[key], move.action) for move in moves if (key := table_key(move.before)) in given]
        models = Counter(model for model, *_ in advised)
        known[match] = AdviceFollowed(
            match=match,
            model=max(models, key=models.__getitem__, default=None),
            advised=len(advised),
            followed=sum(any(same_move(one, played) for one in good) for _, good, played in advised),
        )
    ledger.append(*(known[match] for match in new))
    return known
