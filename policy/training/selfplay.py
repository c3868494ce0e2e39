"""Teaching the value network by TD(lambda), in lobbies that its own search plays in all eight seats.

Each round plays some lobbies, puts their samples in the replay buffer, and takes gradient steps on the buffer while the
next round is being played. The kernel works out the targets: see `search/samples.rs`.
"""

import copy
from collections import Counter, deque
from dataclasses import dataclass
from statistics import fmean, median
from typing import NamedTuple

import numpy as np
import torch
from msgspec.structs import replace
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, huber_loss

from policy.model import ModelSettings
from policy.networks.agent import device, weights_of
from policy.networks.value import ValueNetwork
from policy.opponents.curves import TOP_TENTH, calibrated
from policy.opponents.libraries import simulated_runs
from policy.opponents.packed import unpack
from policy.training import league
from policy.training.buffer import Batch, ReplayBuffer
from policy.training.cores import BestCores, CoreArchive
from policy.training.plan import Practice, between
from policy.training.stage import Bench, Stage, cosine
from policy.training.tuning import tuned
from policy.values import Weights, stakes, value_net_of
from policy.workers import Pending
from sim import Rules
from sim.lookahead import HIDDEN, Correction
from sim.selfplay import SEATS, Samples, SampleSettings, SeatRecord, play_lobbies

_MASKED = -1e4
# The prior keeps a turn with few samples from being reweighted by chance.
_CALIBRATION_STEPS, _PRIOR_SAMPLES = 4, 20
_SNAPSHOT_EVERY, _SNAPSHOTS_KEPT = 15, 6
_RUNS_A_ROUND = 48


class _Played(NamedTuple):
    records: list[list[SeatRecord]]
    samples: Samples
    # Each searching seat's nudge and place.
    results: list[tuple[Correction, int]]


@dataclass(frozen=True)
class SelfPlayJob:
    """Plays a lobby for each seed. `weights` are the learner's and a snapshot's."""

    weights: tuple[Weights, Weights]
    settings: ModelSettings
    plan: Practice
    noise: float
    variant: league.Variant
    cores: BestCores
    # The packed runs that `ladder_seats` seats of each lobby replay.
    opponents: bytes
    ladder_seats: int

    def __call__(self, seeds: range, rules: Rules, threads: int) -> _Played:
        rules, model, plan = self.variant.of(rules), self.settings, self.plan
        search = replace(model.search, beam_until_turn=min(plan.beam_until_turn, model.search.beam_until_turn))
        nets = [value_net_of(one, model.vocabulary, model.counters, search, rules) for one in self.weights]
        lobbies = [league.lobby(seed, plan, self.noise, rules, self.cores, self.ladder_seats) for seed in seeds]
        sampling = SampleSettings(
            place_lambda=plan.place_lambda,
            score_lambda=plan.trace,
            damage_weight=plan.rewards.damage,
            growth_weight=plan.rewards.growth,
        )
        opponents = unpack(self.opponents, rules) if self.ladder_seats else None
        records, samples = play_lobbies(lobbies, nets, rules, threads, opponents=opponents, sampling=sampling)
        calibrate(samples)
        # A lobby's second play, from mid-game, follows its first.
        whole = (own for own in records if any(seat.turns and seat.turns[0].turn == 1 for seat in own))
        results = [
            (seat.nudge, record.place)
            for lobby, own in zip(lobbies, whole, strict=True)
            for seat, record in zip(lobby.seats, own, strict=True)
            if record.turns
        ]
        return _Played(records, samples, results)


def calibrate(samples: Samples) -> None:
    """Reweights each turn's targets in place, so that they give each place as often as it really came.

    The search picks the moves that the network overrates. Unchecked, that hope adds up from the last turn to the first.
    """
    labels, later = samples.labels, samples.after_fights
    turns = labels["turn"].astype(int)
    real = np.zeros((turns.max() + 1, SEATS))
    np.add.at(real, (turns, labels["place"].astype(int) - 1), 1)
    for _ in range(_CALIBRATION_STEPS):
        said = np.zeros_like(real)
        np.add.at(said, turns, labels["places"])
        weights = ((real + _PRIOR_SAMPLES) / (said.clip(0) + _PRIOR_SAMPLES)).clip(0.7, 1.4)
        for targets, rows in ((labels["places"], turns), (later["places"], turns[later["row"].astype(int)])):
            targets *= weights[rows]
            targets /= targets.sum(1, keepdims=True).clip(0.5)


class Losses(NamedTuple):
    place: Tensor
    score: Tensor
    fight: Tensor


def _place_loss(outputs: Tensor, alive: Tensor, targets: Tensor) -> Tensor:
    """The ranked probability score over the places still open, for each sample.

    A target with a fight's luck taken out can hold negative chances, and cross-entropy would then fall without end.
    """
    open_places = torch.arange(SEATS, device=alive.device) < alive[:, None]
    chances = outputs[:, :SEATS].masked_fill(~open_places, _MASKED).softmax(1)
    return ((chances - targets).cumsum(1).square() * open_places).sum(1)


def losses(network: ValueNetwork, buffer: ReplayBuffer, batch: Batch, hidden: float = 0) -> Losses:
    seat, lobby, lots = buffer.inputs(batch, hidden)
    trunk = network(seat, lobby, lots)
    later_places, later_alive, later_lobby = batch.after_fight.float().tensor_split([SEATS, SEATS + 1], 1)
    now, later = network.outputs(trunk, lobby), network.outputs(trunk, later_lobby)
    place = _place_loss(now, batch.alive, batch.places) + _place_loss(later, later_alive[:, 0], later_places)

    said, told = now[:, SEATS:], batch.fight.nan_to_num()
    fight = (
        -(told[:, :3] * said[:, :3].log_softmax(1)).sum(1)
        + binary_cross_entropy_with_logits(said[:, 3:5], told[:, 3:5], reduction="none").sum(1)
        + huber_loss(said[:, 5:7], told[:, 5:7], reduction="none").sum(1)
    )
    score = huber_loss(trunk[:, HIDDEN:], batch.scores, delta=0.6, reduction="none").sum(1)
    return Losses(place.mean(), score.mean(), (fight * ~batch.fight[:, 0].isnan()).mean())


class SelfPlay(Stage):
    """The agent's value network is the running average of the learner."""

    def __init__(self, bench: Bench) -> None:
        self.plan, agent, rules = bench.plan.practice, bench.agent, bench.workers.rules
        if not agent.value.second.any():
            agent.value.start_head()
        agent.value.stakes.copy_(torch.from_numpy(stakes(rules)))
        self._variants = league.variants(self.plan, rules, bench.plan.seed)
        all_rules = [variant.of(rules) for variant in self._variants]
        agent.learn_cards(all_rules)
        self.network = copy.deepcopy(agent.value)
        super().__init__(bench, self.network, self.plan.decay)
        self._buffer = ReplayBuffer(self.plan.rounds_kept, all_rules, agent.settings, device())
        self._snapshots: deque[Weights] = deque(maxlen=_SNAPSHOTS_KEPT)
        self._rounds, self._archives = Counter[int](), [CoreArchive(rules) for rules in all_rules]
        self._pending: tuple[int, Pending[_Played]] | None = None

    def _fade_shaping(self) -> None:
        """A new head is trusted only as it learns, and the scores give way to it at the same pace."""
        plan, agent = self.plan, self.bench.agent
        trust = min(agent.settings.search.place_weight + plan.games_a_round / plan.games_to_trust, plan.place_weight)
        search = replace(agent.settings.search, place_weight=trust, shaping=between((1, plan.shaping), trust))
        agent.settings = replace(agent.settings, search=search)

    def _tune(self, shares: list[_Played], done: float) -> None:
        settings, results = self.bench.agent.settings, [result for share in shares for result in share.results]
        if any(self.plan.tuning):
            correction = tuned(settings.search.correction, results, cosine(self.plan.tuning, done))
            self.bench.agent.settings = replace(settings, search=replace(settings.search, correction=correction))

    def _play(self, done: float) -> tuple[int, Pending[_Played]]:
        plan, agent, weights = self.plan, self.bench.agent, weights_of(self.bench.agent.value)
        if self._rounds.total() % _SNAPSHOT_EVERY == 0:
            self._snapshots.append(weights)
        variant = min(range(len(self._variants)), key=lambda at: (self._rounds[at] + 0.5) / self._variants[at].share)
        self._rounds[variant] += 1
        snapshot = self._snapshots[self.chance.integers(len(self._snapshots))]
        noise = between(plan.taste, done)
        ladder_seats = int(self.chance.integers(*sorted(plan.ladder_seats), endpoint=True))
        cores, opponents = self._archives[variant].best(), self._opponents()
        job = SelfPlayJob(
            (weights, snapshot), agent.settings, plan, noise, self._variants[variant], cores, opponents, ladder_seats
        )
        learners = SEATS - ladder_seats
        return variant, self.bench.play(job, -(-plan.games_a_round // learners), learners)

    def _opponents(self) -> bytes:
        """Draws some recorded runs, scaled to a strength between the plan's curve and the ladder's top tenth."""
        library = simulated_runs("training")
        runs = [library[at] for at in self.chance.permutation(len(library))[:_RUNS_A_ROUND]]
        curve = self.bench.plan.curve.towards(TOP_TENTH, self.chance.random())
        return self.bench.seated(calibrated(runs, curve) if self.plan.calibration else runs)

    def round(self, done: float) -> dict[str, float]:
        plan, (variant, pending) = self.plan, self._pending or self._play(done)
        shares = pending.results()
        seats = [seat for share in shares for lobby in share.records for seat in lobby if seat.turns]
        self._archives[variant].add(seats)
        self._fade_shaping()
        self._tune(shares, done)
        self._pending = self._play(done) if done < 1 else None
        new = Batch.joined([self._buffer.batch_of(share.samples, variant) for share in shares])
        with torch.no_grad():
            unseen = losses(self.bench.agent.value, self._buffer, new)
        self._buffer.add(new)
        average, learned = tuple(self.bench.agent.value.parameters()), tuple(self.network.parameters())
        for batch in self._buffer.batches(int(plan.reuse * len(new.sizes)), plan.batch):
            loss = losses(self.network, self._buffer, batch, plan.hidden_cards)
            total = plan.place_loss * loss.place + loss.score + plan.fight_loss * loss.fight
            self.descend(total, cosine(plan.rate, done))
            with torch.no_grad():
                torch._foreach_lerp_(average, learned, 1 - min(plan.averaging, self.steps / (self.steps + 10)))
        tenth, twelfth = (
            [turn for seat in seats for turn in seat.turns if turn.turn == number] or [seats[0].turns[-1]]
            for number in (10, 12)
        )
        return {
            "stats on turn 10": median(turn.stats for turn in tenth),
            "stats on turn 12": median(turn.stats for turn in twelfth),
            "tier on turn 10": fmean(turn.tier for turn in tenth),
            "error of the place": fmean(abs(turn.expected_place - seat.place) for seat in seats for turn in seat.turns),
            "bias of the place": fmean(turn.expected_place - seat.place for seat in seats for turn in seat.turns),
            "place loss": unseen.place.item(),
            "score loss": unseen.score.item(),
            "fight loss": unseen.fight.item(),
        }
