"""Trains the value network by TD(lambda) in self-play.

Each round plays some lobbies, puts their samples in the replay buffer, and takes gradient steps on the buffer while the
next round is being played. The kernel works out the targets: see `search/samples.rs`.
"""

import copy
from collections import deque
from dataclasses import dataclass
from statistics import fmean, median
from typing import NamedTuple

import numpy as np
import torch
from msgspec.structs import replace
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, huber_loss

from policy.model import ModelSettings
from policy.networks.pair import device, weights_of
from policy.networks.value import ValueNetwork
from policy.opponents.curves import TOP_TENTH, calibrated, outlier
from policy.opponents.libraries import simulated_runs
from policy.opponents.packed import unpack
from policy.training import league
from policy.training.buffer import Batch, ReplayBuffer
from policy.training.config import between
from policy.training.stage import Stage, TrainingContext, cosine
from policy.training.tuning import tuned
from policy.values import Weights, stakes, value_net_of
from policy.workers import Pending
from sim import Rules
from sim.lookahead import EQUAL_RIVALS, HIDDEN, LOBBY_INPUTS, Correction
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
    seating: league.Seating
    variant: league.Variant
    # The packed runs that the ladder seats replay, if there are any.
    opponents: bytes | None

    def __call__(self, seeds: range, rules: Rules, threads: int) -> _Played:
        rules, model, seating, plan = self.variant.of(rules), self.settings, self.seating, self.seating.plan
        beam_until_turn = min(plan.beam_until_turn, model.search.beam_until_turn)
        # More samples of chance would cost a fifth more values, which are better spent on more games.
        search = replace(model.search, beam_until_turn=beam_until_turn, chance_samples=1)
        nets = [value_net_of(one, model.vocabulary, model.counters, search, rules) for one in self.weights]
        lobbies = [seating.lobby(seed, rules) for seed in seeds]
        sampling = SampleSettings(
            place_lambda=plan.place_lambda,
            score_lambda=plan.trace,
            damage_weight=plan.rewards.damage,
            growth_weight=plan.rewards.growth,
        )
        opponents = unpack(self.opponents, rules) if self.opponents else None
        records, samples = play_lobbies(lobbies, nets, rules, threads, opponents=opponents, sampling=sampling)
        calibrate(samples)
        samples.seats[:, EQUAL_RIVALS - LOBBY_INPUTS] = seating.among_equals
        # A lobby's second play, from mid-game, follows its first.
        whole = (own for own in records if any(seat.turns and seat.turns[0].turn == 1 for seat in own))
        results = [
            (seat.nudge, record.place)
            for lobby, own in zip((lobby for lobby in lobbies if not lobby.start), whole, strict=True)
            for seat, record in zip(lobby.seats, own, strict=True)
            if record.turns and seat.nudge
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
        predicted = np.zeros_like(real)
        np.add.at(predicted, turns, labels["places"])
        weights = ((real + _PRIOR_SAMPLES) / (predicted.clip(0) + _PRIOR_SAMPLES)).clip(0.7, 1.4)
        for targets, rows in ((labels["places"], turns), (later["places"], turns[later["row"].astype(int)])):
            targets *= weights[rows]
            targets /= targets.sum(1, keepdims=True).clip(0.5)


class Losses(NamedTuple):
    place: Tensor
    score: Tensor
    fight: Tensor


def _place_loss(outputs: Tensor, alive: Tensor, targets: Tensor) -> Tensor:
    """Computes the ranked probability score over the places still open, for each sample.

    A target with a fight's luck taken out can hold negative chances, and cross-entropy would then fall without end.
    """
    open_places = torch.arange(SEATS, device=alive.device) < alive[:, None]
    chances = outputs[:, :SEATS].masked_fill(~open_places, _MASKED).softmax(1)
    return ((chances - targets).cumsum(1).square() * open_places).sum(1)


def losses(network: ValueNetwork, buffer: ReplayBuffer, batch: Batch, hidden: float = 0) -> Losses:
    """Computes the three losses on a batch. `hidden` is the share of cards whose identity the network is not given."""
    seat, told, lots = buffer.inputs(batch, hidden)
    lobby, equal = told.clone(), told[:, EQUAL_RIVALS].nonzero()[:, 0]
    lobby[:, EQUAL_RIVALS] = 0
    trunk = network(seat, lobby, lots)
    later_places, later_alive, later_lobby = batch.after_fight.float().tensor_split([SEATS, SEATS + 1], 1)
    now, later = network.outputs(trunk, lobby), network.outputs(trunk, later_lobby)
    place = _place_loss(now, batch.alive, batch.places) + _place_loss(later, later_alive[:, 0], later_places)
    # A lobby of equals teaches the head twice: as any lobby, and as the kind whose place the advice shows.
    shown = _place_loss(network.outputs(trunk[equal].detach(), told[equal]), batch.alive[equal], batch.places[equal])

    predicted, observed = now[:, SEATS:], batch.fight.nan_to_num()
    fight = (
        -(observed[:, :3] * predicted[:, :3].log_softmax(1)).sum(1)
        + binary_cross_entropy_with_logits(predicted[:, 3:5], observed[:, 3:5], reduction="none").sum(1)
        + huber_loss(predicted[:, 5:7], observed[:, 5:7], reduction="none").sum(1)
    )
    score = huber_loss(trunk[:, HIDDEN:], batch.scores, delta=0.6, reduction="none").sum(1)
    return Losses(place.mean() + shown.sum() / len(place), score.mean(), (fight * ~batch.fight[:, 0].isnan()).mean())


class SelfPlayStage(Stage):
    """Trains a copy of the value network. The games are played by the running average of that copy's weights."""

    def __init__(self, context: TrainingContext) -> None:
        self.plan, networks, rules = context.plan.practice, context.networks, context.workers.rules
        if not networks.value.second.any():
            networks.value.start_head()
        networks.value.stakes.copy_(torch.from_numpy(stakes(rules)))
        self._variants = league.variants(self.plan, rules, context.plan.seed)
        all_rules = [variant.of(rules) for variant in self._variants]
        networks.learn_cards(all_rules)
        self.network = copy.deepcopy(networks.value)
        super().__init__(context, self.network, self.plan.decay)
        self.buffer = ReplayBuffer(self.plan.rounds_kept, all_rules, networks.settings, device())
        self._snapshots: deque[Weights] = deque(maxlen=_SNAPSHOTS_KEPT)
        self._leagues = [league.League(self.plan, rules, context.focus) for rules in all_rules]
        self._pending: tuple[int, Pending[_Played]] | None = None

    def _fade_shaping(self) -> None:
        """Shifts the search from the scores to the place, at the pace at which an untrained place head learns."""
        plan, networks = self.plan, self.context.networks
        trust = min(networks.settings.search.place_weight + plan.games_a_round / plan.games_to_trust, plan.place_weight)
        search = replace(networks.settings.search, place_weight=trust, shaping=between((1, plan.shaping), trust))
        networks.settings = replace(networks.settings, search=search)

    def _tune(self, shares: list[_Played], done: float) -> None:
        settings, results = self.context.networks.settings, [result for share in shares for result in share.results]
        if any(self.plan.tuning) and results:
            correction = tuned(settings.search.correction, results, cosine(self.plan.tuning, done))
            self.context.networks.settings = replace(settings, search=replace(settings.search, correction=correction))

    def _play(self, done: float) -> tuple[int, Pending[_Played]]:
        plan, networks, weights = self.plan, self.context.networks, weights_of(self.context.networks.value)
        if sum(one.rounds for one in self._leagues) % _SNAPSHOT_EVERY == 0:
            self._snapshots.append(weights)
        # The variant that is furthest behind its share plays next.
        played = [(one.rounds + 0.5) / own.share for one, own in zip(self._leagues, self._variants, strict=True)]
        variant = played.index(min(played))
        snapshot = self._snapshots[self.rng.integers(len(self._snapshots))]
        seating = self._leagues[variant].next_round(done, self.rng)
        opponents = self._opponents() if seating.ladder_seats else None
        job = SelfPlayJob((weights, snapshot), networks.settings, seating, self._variants[variant], opponents)
        learners = SEATS - seating.ladder_seats
        return variant, self.context.play(job, -(-plan.games_a_round // learners), learners)

    def _opponents(self) -> bytes:
        """Draws some recorded runs, scaled to a strength between the plan's curve and the ladder's top tenth."""
        library = simulated_runs("training")
        runs = [library[at] for at in self.rng.permutation(len(library))[:_RUNS_A_ROUND]]
        curve = self.context.plan.curve.towards(TOP_TENTH, self.rng.random())
        sized = calibrated(runs, curve) if self.plan.calibration else runs
        return self.context.seated(
            [outlier(run, self.rng) if self.rng.random() < self.plan.outliers else run for run in sized]
        )

    def samples_due(self, new: Batch) -> int:
        """Returns how many samples to learn from, now that a round has brought the `new` ones."""
        return int(self.plan.reuse * len(new.sizes))

    def round(self, done: float) -> dict[str, float]:
        plan, (variant, pending) = self.plan, self._pending or self._play(done)
        shares = pending.results()
        seats = [seat for share in shares for lobby in share.records for seat in lobby if seat.turns]
        self._leagues[variant].add(seats)
        self._fade_shaping()
        self._tune(shares, done)
        self._pending = self._play(done) if done < 1 else None
        new = Batch.joined([self.buffer.batch_of(share.samples, variant) for share in shares])
        with torch.no_grad():
            unseen = losses(self.context.networks.value, self.buffer, new)
        self.buffer.add(new)
        average, learned = tuple(self.context.networks.value.parameters()), tuple(self.network.parameters())
        for batch in self.buffer.batches(self.samples_due(new), plan.batch):
            loss = losses(self.network, self.buffer, batch, plan.hidden_cards)
            total = plan.place_loss * loss.place + loss.score + plan.fight_loss * loss.fight
            self.step(total, cosine(plan.rate, done))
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
