"""From self-play games to builds."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median_low

import numpy as np
from msgspec.structs import replace

from policy.explain.words import plural
from policy.playbook.builds.games import Run
from policy.playbook.builds.grouping import Boards, Group
from policy.playbook.builds.model import (
    CHOOSING_TURNS,
    NAMING_TURN,
    Accuracy,
    Build,
    Builds,
    Share,
    allowed,
    clues,
    held,
    pool_fingerprint,
)
from sim import Rules

__all__ = ["builds_of"]

# One lobby in this many is kept from the regression, to measure it.
_HELD_OUT = 5
_CORE, _LEAST_CORE_SHARE, _ENABLERS, _SUCCESSORS = 4, 0.25, 4, 2
_LEAST_HOLDERS, _ENABLING = 10, ("minion", "trinket", "timewarp_minion")
_EPOCHS, _STEP_SAMPLES, _LEARNING_RATE, _DECAY = 6, 512, 0.02, 12


def builds_of(runs: Sequence[Run], rules: Rules, model: str) -> Builds:
    """A seat that died before `NAMING_TURN` had no build."""
    runs = [run for run in runs if run.last_turn >= NAMING_TURN]
    boards = Boards([run.sides[run.last_turn] for run in runs], [run.tribes for run in runs], rules)
    groups = [group for group in boards.groups() if boards.telling(group.members)]
    finals = {at: number for number, group in enumerate(groups) for at in group.members}
    early = [
        set().union(*(held(run.sides[turn], rules) for turn in CHOOSING_TURNS if turn in run.sides)) for run in runs
    ]
    builds: list[Build] = []
    for group in groups:
        builds.append(_described(group, runs, early, boards, rules, {build.name for build in builds}))
    labelled = [(runs[at], final) for at, final in sorted(finals.items())]
    weights = _regression([one for one in labelled if one[0].lobby % _HELD_OUT], builds, rules)
    blank = Accuracy(seats=0, first=0, either=0, tribe=0, commonest=0)
    mined = Builds(
        season=rules.season,
        model=model,
        pool=pool_fingerprint(rules),
        seats=len(runs),
        builds=tuple(builds),
        weights=weights,
        accuracy=blank,
    )
    return _followed(mined, labelled, rules)


def _described(
    group: Group, runs: Sequence[Run], early: Sequence[set[str]], boards: Boards, rules: Rules, taken: set[str]
) -> Build:
    members, shares, telling = group.members, boards.shares(group.members), boards.telling(group.members)
    keys = boards.keys(members) or telling
    core = list(
        dict.fromkeys(
            [boards.key_card(members) or keys[0], *(card for card in telling if shares[card] >= _LEAST_CORE_SHARE)]
        )
    )[:_CORE]
    key, kind = boards.key_card(members), plural(group.tribe) if group.tribe else "Menagerie"
    names = [f"{rules.catalog.name(key)} {kind}"] if key else []
    names += [kind if group.tribe else "Mixed minions", *(f"{rules.catalog.name(card)} {kind}" for card in telling)]

    possible = [at for at, run in enumerate(runs) if group.tribe is None or group.tribe in run.tribes]
    holders, ours = (Counter(card for at in some for card in early[at]) for some in (possible, members))
    usual = len(members) / len(possible)
    # Drawn towards the usual share, so that a card that few have held does not lead by luck.
    leads = {card: (ours[card] + 20 * usual) / (holders[card] + 20) for card in sorted({*ours, *core})}
    enablers = [card for card in sorted(leads, key=lambda card: -leads[card]) if leads[card] > 1.3 * usual]
    enablers = [card for card in enablers if holders[card] >= _LEAST_HOLDERS and rules.info(card).kind in _ENABLING]
    commit = max((card for card in core if card in keys), key=leads.__getitem__)
    turns = [[turn for turn, side in runs[at].sides.items() if commit in held(side, rules)] for at in members]

    def foretelling(card: str) -> Share:
        return Share(card, round(ours[card] / max(holders[card], 1), 2))

    return Build(
        name=next((name for name in names if name not in taken), f"Other {kind}"),
        tribe=group.tribe,
        core=tuple(Share(card, round(shares[card], 2)) for card in core),
        enablers=tuple(foretelling(card) for card in enablers if card not in core)[:_ENABLERS],
        commit_card=foretelling(commit),
        commit_turn=median_low(min(own) for own in turns if own),
        seats=len(members),
        place=round(fmean(runs[at].place for at in members), 2),
    )


def _regression(
    labelled: Sequence[tuple[Run, int]], builds: Sequence[Build], rules: Rules
) -> dict[str, tuple[float, ...]]:
    """Fits a multinomial logistic regression from each turn of each game to its final build."""
    # The live process imports this module, and must not load torch.
    import torch

    rows = [clues(side, turn, rules) for run, _ in labelled for turn, side in run.sides.items()]
    finals = np.array([final for run, final in labelled for _ in run.sides])
    masks = np.array([mask for run, _ in labelled for mask in [allowed(builds, run.tribes, rules)] * len(run.sides)])
    columns = {clue: at for at, clue in enumerate(sorted({clue for row in rows for clue in row}))}
    inputs = np.zeros((len(rows), len(columns)), np.float16)
    for at, row in enumerate(rows):
        inputs[at, [columns[clue] for clue in row]] = list(row.values())
    weights = torch.zeros(len(columns), len(builds), requires_grad=True)
    rng, steps = np.random.default_rng(0), max(_EPOCHS * len(rows) // _STEP_SAMPLES, 200)
    optimizer = torch.optim.Adam([weights], _LEARNING_RATE, weight_decay=_DECAY / len(rows))
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, steps)
    for _ in range(steps):
        batch = rng.integers(len(rows), size=_STEP_SAMPLES)
        logits = (torch.tensor(inputs[batch]).float() @ weights).masked_fill(torch.tensor(~masks[batch]), -1e4)
        optimizer.zero_grad()
        torch.autograd.backward(torch.nn.functional.cross_entropy(logits, torch.tensor(finals[batch])))
        optimizer.step()
        schedule.step()
    return {clue: tuple(round(one, 2) for one in row) for clue, row in zip(columns, weights.tolist(), strict=True)}


def _followed(mined: Builds, labelled: Sequence[tuple[Run, int]], rules: Rules) -> Builds:
    """Adds what became of the builds named on `NAMING_TURN`, in games that went on for two turns or more."""
    became: dict[str, Counter[str]] = {build.name: Counter() for build in mined.builds}
    marks = []
    for run, number in labelled:
        if run.last_turn < NAMING_TURN + 2 or NAMING_TURN not in run.sides:
            continue
        final = mined.builds[number]
        named = [build for build, _ in mined.chances(run.sides[NAMING_TURN], NAMING_TURN, run.tribes, rules)]
        became[named[0].name][final.name] += 1
        if not (run.lobby % _HELD_OUT or run.is_biased):
            commonest = max(named, key=lambda build: (build.seats, build.name))
            marks.append((named[0] is final, final in named[:2], named[0].tribe == final.tribe, commonest is final))

    def successors(build: Build) -> tuple[Share, ...]:
        ends = became[build.name]
        others = [
            Share(name, round(count / ends.total(), 2)) for name, count in ends.most_common() if name != build.name
        ]
        return tuple(others[:_SUCCESSORS])

    first, either, tribe, commonest = np.mean(marks or [(False,) * 4], axis=0).round(3).tolist()
    return replace(
        mined,
        builds=tuple(replace(build, turns_into=successors(build)) for build in mined.builds),
        accuracy=Accuracy(seats=len(marks), first=first, either=either, tribe=tribe, commonest=commonest),
    )
