"""What the morning page says, read from the ledger. Every string in it is plain text."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import get_args

from msgspec import Struct

from daemon.habits import habits_in_force
from daemon.learner import read_learner
from daemon.models import read_registry
from daemon.night.anchors import latest_measures
from daemon.night.anchors.patches import ALL, LEAST_MATCHES
from daemon.replay import latest_replays, rank_faults
from daemon.review import recap_stages
from daemon.rulings import rulings
from daemon.rulings.derived import derived_evidence, describe_evidence
from ledger import Ledger
from ledger.model_events import GateJudged
from ledger.night_events import NightEnded, NightStarted, ProxyMeasured, StageEnded
from ledger.ratings import ratings
from sim import TapsterError, catalog, rules_at
from sim.rules import Fidelity
from tui import habits
from tui import review_wording as words
from tui.report.plots import Plot

_MOST_ROWS, _PATCHES_SHOWN, _PLOTTED = 10, 3, 30
_FIDELITIES = get_args(Fidelity)
_VERDICTS = {"too early": "too early to tell", "holds": "holds", "drift": "DRIFT"}
_CAUSES = {"fault": "our fault", "record": "the record"}


class ReportSection(Struct, frozen=True):
    title: str
    lead: str
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    plots: Sequence[Plot] = ()


def morning(ledger: Ledger, progress: Callable[[float], None] = lambda done: None) -> list[ReportSection]:
    """`progress` gets the share that is done of reviewing the last session."""
    diagnostics = (part(ledger) for part in (_night, _gates, _cards, _rulings, _drift, _divergences))
    return [*_habits(ledger), _session(ledger, progress), *filter(None, diagnostics)]


def _habits(ledger: Ledger) -> list[ReportSection]:
    """An overview, and a section for each of the costliest habits."""
    in_force = habits_in_force(ledger)
    sections, drills = [ReportSection("Your habits", habits.overview(ledger))], habits.drills(in_force)
    if len(in_force) > habits.REPORTED:
        lead = f"{sections[0].lead} These are the {habits.REPORTED} costliest; `tapster lessons` lists them all."
        sections = [ReportSection("Your habits", lead)]
    for rank, one in enumerate(in_force[: habits.REPORTED], 1):
        lead = (
            f"{one.habit.sentence()}\nPrice: {habits.price(one)}.\nSeen: {habits.evidence(one)}.\n"
            f"Trend: {habits.trend(one)}."
        )
        rows = [
            (f"tapster drill {number}", drill.match, str(drill.turn), drill.played, drill.better)
            for number, (habit, drill) in enumerate(drills, 1)
            if habit is one
        ]
        sections.append(ReportSection(f"Habit {rank}", lead, ("Practise", "Match", "Turn", "Played", "Better"), rows))
    return sections


def _session(ledger: Ledger, progress: Callable[[float], None]) -> ReportSection:
    title = "Your last session"
    if not ledger.matches(real_only=True):
        return ReportSection(title, "No real match is recorded yet.")
    try:
        for done, recap in recap_stages(ledger):  # noqa: B007
            progress(done)
    except TapsterError as error:
        return ReportSection(title, f"It could not be reviewed: {error}")
    findings = (f"{label}: {told}" for label, told in words.session_findings(recap))
    rows = [(review.match or "", *words.session_cells(review)) for review in recap.reviews]
    return ReportSection(
        title, "\n".join([words.session_title(recap), *findings]), ("Match", *words.SESSION_HEADINGS), rows
    )


def _cards(ledger: Ledger) -> ReportSection | None:
    """Only while the card data has cards or texts that no written definition answers to."""
    rules, evidence = rules_at(ledger.home), derived_evidence(ledger)
    changes = {one.card: one.change for one in rules.changes() if one.change != "gone"}
    infos = sorted(map(rules.info, changes), key=lambda info: (-_FIDELITIES.index(info.fidelity), info.card))
    counts = Counter(info.fidelity for info in infos)
    if not counts.keys() - {"exact", "approximate"}:
        return None
    rows = [
        (
            rules.catalog.name(info.card),
            changes[info.card],
            info.fidelity,
            describe_evidence(evidence.get(rules.catalog.plain(info.card)))
            if info.fidelity == "derived"
            else info.reason or "",
        )
        for info in infos
    ]
    lead = (
        f"Card data build {rules.catalog.build} has {len(rows)} new or reworded cards: {counts['derived']} derived "
        f"from their texts, {counts['stale']} stale and {counts['unmodelled']} unmodelled."
    )
    return ReportSection("New cards", lead, ("Card", "Change", "Fidelity", "Remark"), rows)


def _night(ledger: Ledger) -> ReportSection:
    entries = list(ledger.events("night"))
    start = next((entry for entry in reversed(entries) if entry.kind == NightStarted.kind()), None)
    if start is None:
        return ReportSection("Last night", "No night has run yet. `tapster nightly` runs one now.")
    later = [entry for entry in entries if entry.seq > start.seq]
    stages = [entry.decode(StageEnded) for entry in later if entry.kind == StageEnded.kind()]
    ends = [entry.decode(NightEnded) for entry in later if entry.kind == NightEnded.kind()]
    ending = f"took {ends[0].seconds / 60:.1f} minutes" if ends else "has not finished"
    lead = f"It began on {start.time.astimezone():%Y-%m-%d at %H:%M}, and {ending}."
    return ReportSection(
        "Last night", lead, ("Stage", "Status", "Detail"), [(s.stage, s.status, s.detail) for s in stages]
    )


def _divergences(ledger: Ledger) -> ReportSection:
    real = [one for one in latest_replays(ledger).values() if not one.simulated]
    if not real:
        return ReportSection("What diverged", "No real match has been replayed.")
    rows = []
    for fault in rank_faults(real)[:_MOST_ROWS]:
        match, found = next(
            (one.match, found)
            for one in reversed(real)
            for found in one.divergences
            if (found.cause, found.rule) == (fault.cause, fault.rule) and fault.card in (found.cards or [None])
        )
        seen = "".join(f": {d.what} was {d.expected}; simulated, {d.actual}" for d in found.differences[:1])
        name = catalog().name(fault.card) if fault.card else fault.rule or "?"
        example = f"match {match}, turn {found.turn}, {found.step}{seen}"
        rows.append((name, _CAUSES.get(fault.cause, fault.cause), str(fault.divergences), example))
    lead = (
        f"In {len(real)} real matches, {sum(one.fights_exact for one in real)} of {sum(one.fights for one in real)} "
        f"fights and {sum(one.actions_exact for one in real)} of {sum(one.actions for one in real)} moves are exact."
    )
    return ReportSection("What diverged", lead, ("Card or rule", "Cause", "Times", "Latest"), rows)


def _rulings(ledger: Ledger) -> ReportSection:
    book = rulings(ledger)
    rows = [
        (str(one.made.ruling), f"{one.time.astimezone():%Y-%m-%d}", one.status, one.made.overlay, one.made.evidence)
        for one in reversed(book[-_MOST_ROWS:])
    ]
    lead = f"{sum(one.status == 'in force' for one in book)} of {len(book)} rulings are in force."
    return ReportSection(
        "What was ruled", lead if book else "Nothing.", ("No.", "Made", "Status", "Rule", "Evidence"), rows
    )


def _drift(ledger: Ledger) -> ReportSection:
    measures = sorted(latest_measures(ledger).values(), key=lambda one: int(one.patch) if one.patch.isdigit() else 0)
    if not measures:
        return ReportSection("Drift", "Too early to tell: no real solo match has been measured.")
    builds = list(dict.fromkeys(one.patch for one in measures if one.patch != ALL))
    shown = [one for patch in (*builds[::-1][:_PATCHES_SHOWN], ALL) for one in measures if one.patch == patch]
    rows = [
        (f"{one.proxy} {one.model or ''}".strip(), one.patch, str(one.matches), _VERDICTS[one.verdict], one.summary)
        for one in shown
    ]
    drifting = [one.proxy for one in shown if one.patch == builds[-1] and one.verdict == "drift"]
    lead = f"Drift on build {builds[-1]}: {', '.join(dict.fromkeys(drifting)) or 'none shown'}."
    if rated := ratings(ledger, "solo"):
        lead += f" Your rating is {rated[-1].rating}"
        lead += f", {rated[-1].rating - rated[-2].rating:+} since you last entered it." if rated[1:] else "."
    plots = [*_odds_plots([m for m in measures if m.proxy == "odds"]), *_strength_plots(shown)]
    return ReportSection("Drift", lead, ("Proxy", "Build", "Matches", "Verdict", "With 95% intervals"), rows, plots)


def _odds_plots(measures: Sequence[ProxyMeasured]) -> list[Plot]:
    if not measures:
        return []
    widest = max(measures, key=lambda one: one.matches)
    builds = [(one.patch, one.gap) for one in measures if one.patch != ALL and one.gap][-_PLOTTED:]
    return [
        Plot(
            title=f"Reliability of the odds, build {widest.patch}",
            across="chance of a win, as given",
            up="share won",
            points=[(pair.at, pair.real) for pair in widest.pairs],
            line=[(0, 0), (1, 1)],
        ),
        Plot(
            title="Brier score beyond that of true odds",
            across="build",
            up="excess",
            points=[(index, gap) for index, (_, gap) in enumerate(builds)],
            line=[(-0.5, 0), (len(builds) - 0.5, 0)],
            names={index: patch for index, (patch, _) in enumerate(builds)},
        ),
    ]


def _strength_plots(measures: Sequence[ProxyMeasured]) -> list[Plot]:
    """Of the newest build that has enough matches to show anything."""

    def too_few(one: ProxyMeasured) -> bool:
        return one.matches < LEAST_MATCHES

    return [
        Plot(
            title=f"Real boards against the library's curve, build {one.patch}",
            across="turn",
            up="total stats",
            points=[(pair.at, pair.real) for pair in one.pairs],
            line=[(pair.at, pair.proxy) for pair in one.pairs],
            log=True,
        )
        for one in sorted((one for one in measures if one.proxy == "opponents"), key=too_few)[:1]
    ]


def _gates(ledger: Ledger) -> ReportSection:
    found = read_registry(ledger)
    judged = [one for one in ledger.read(GateJudged) if one.candidate in found.models]
    lead = f"Model {found.in_use} is in use" + (", pinned." if found.pinned else ".")
    lead += f" {learner}" if (learner := read_learner(ledger)) else ""
    if not judged:
        return ReportSection("The gates", f"{lead} No candidate has come before them.")
    newest = list(found.models.values())[-1]
    lead += f" The newest, {newest.model}, is {'waiting' if newest.status == 'candidate' else newest.status}."
    reviews = [one for one in judged if one.gate == "G5" and one.candidate != newest.model][-1:]
    shown = [one for one in judged if one.candidate == newest.model][-_MOST_ROWS:] + reviews
    rows = [(one.gate, one.candidate, "REFUSED" if one.failed else one.outcome, one.summary) for one in shown]
    gains = [one for one in judged if "gain" in one.figures][-_PLOTTED:]
    plot = Plot(
        title="Each candidate against the model before it",
        across="comparison",
        up="places gained",
        points=[(index, one.figures["gain"]) for index, one in enumerate(gains)],
        line=[(-0.5, 0), (len(gains) - 0.5, 0)],
        names={index: f"{one.gate} {one.candidate[:4]}" for index, one in enumerate(gains)},
    )
    return ReportSection("The gates", lead, ("Gate", "Model", "Verdict", "Figures"), rows, [plot] if gains else [])
