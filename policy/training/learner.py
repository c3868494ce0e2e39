"""Trains one model on from session to session, with its optimiser and its replay buffer, as KataGo does.

A session is an ordinary run that begins where the last one ended. Its folder holds the run's checkpoint, the state of
self-play, and what the learner knows of each card. Every session ends by writing the model, for the caller to export.
"""

import gzip
import io
import pickle
import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
import torch
from msgspec.structs import replace
from torch import Tensor

from ledger.files import atomic_write
from policy.cards.table import card_table
from policy.model import ModelSettings, read_settings
from policy.networks.pair import device
from policy.opponents.curves import Run
from policy.training.buffer import Batch
from policy.training.config import TrainingConfig
from policy.training.focus import Focus
from policy.training.record import LearnerSession, write_points
from policy.training.run import RunProgress, load_run, play_stages, training_in
from policy.training.selfplay import SelfPlayStage
from policy.training.stage import TrainingContext
from policy.workers import Workers
from sim import Rules, View, default_rules

_SELF_PLAY_FILE, _CARDS_FILE = "selfplay.pt.gz", "cards.json"
# Until the buffer is this full, the learner takes fewer steps in proportion, so as to learn no game by heart.
_FULL_SPEED_FROM = 0.25
# A card counts as changed for this many games.
_GAMES_TO_ADAPT = 50_000
# When a patch changes this many cards or more, the learning rate starts this many times higher, and then falls back.
_LARGE_PATCH, _RATE_AFTER_PATCH = 10, 5


class LearnerSelfPlay(SelfPlayStage):
    """Self-play that takes up the optimiser and the buffer of the last session, if the rules are still the same."""

    def __init__(self, path: Path, rate_factor: float, context: TrainingContext) -> None:
        super().__init__(context)
        self._path, self._rate_factor = path, rate_factor
        # Without a whole file, it goes on from the averaged weights and fills its buffer anew.
        with suppress(OSError, EOFError, zlib.error, pickle.UnpicklingError, RuntimeError, TypeError):
            saved = torch.load(io.BytesIO(gzip.decompress(path.read_bytes())), device(), weights_only=True)
            if saved["rules"] == context.workers.rules.fingerprint:
                self.buffer.rounds.extend([Batch(*columns) for columns in saved["rounds"]])
                self.resume(saved["stage"])
        # If this session is killed, the next one must not go back to these older weights.
        path.unlink(missing_ok=True)

    def samples_due(self, new: Batch) -> int:
        stored = sum(len(batch.sizes) for batch in self.buffer.rounds)
        return int(self.plan.reuse * min(len(new.sizes), stored / (_FULL_SPEED_FROM * self.plan.rounds_kept)))

    def step(self, loss: Tensor, rate: float) -> Tensor:
        return super().step(loss, self._rate_factor * rate)

    def round(self, done: float) -> dict[str, float]:
        figures = super().round(done)
        if done == 1:
            rules, rounds = self.context.workers.rules.fingerprint, [tuple(batch) for batch in self.buffer.rounds]
            with atomic_write(self._path) as partial_file, gzip.open(partial_file, "wb", compresslevel=1) as file:
                torch.save({"rules": rules, "rounds": rounds, "stage": self.state()}, file)  # type: ignore[arg-type]
        return figures


def _card_checksums(rules: Rules, settings: ModelSettings | None = None) -> dict[str, int]:
    """Returns a checksum of each shop card's description. With `settings`, only of those a model has met."""
    table, pool = card_table(rules), set(rules.shop_pool())
    met = table.identities(settings.vocabulary) if settings else [True] * len(table.ids)
    rows = zip(table.ids, table.descriptions, met, strict=True)
    return {card: zlib.crc32(description.tobytes()) for card, description, is_met in rows if is_met and card in pool}


def _games_since_change(path: Path, rules: Rules, start: ModelSettings, games: int) -> dict[str, int]:
    """Notes which cards have changed since the last session, and returns those that did lately, with their age.

    A new learner takes its first model to know the cards that it has met, as they are without rulings and overlay.
    """
    try:
        known = msgspec.json.decode(path.read_bytes(), type=dict[str, tuple[int, int]])
    except (OSError, msgspec.DecodeError):
        usual = _card_checksums(default_rules().at(rules.patch), start)
        known = {card: (checksum, -_GAMES_TO_ADAPT) for card, checksum in usual.items()}
    cards = {
        card: known[card] if card in known and known[card][0] == checksum else (checksum, games)
        for card, checksum in _card_checksums(rules).items()
    }
    with atomic_write(path) as partial_file:
        partial_file.write_bytes(msgspec.json.encode(cards))
    return {card: games - since for card, (_, since) in cards.items() if games - since < _GAMES_TO_ADAPT}


def run_session(
    folder: Path,
    plan: TrainingConfig,
    incumbent: Path,
    workers: Workers,
    real: Sequence[Run],
    positions: Sequence[View],
) -> LearnerSession:
    with training_in(folder):
        networks, earlier, _ = load_run(folder, plan, incumbent, workers)
        settings = read_settings(incumbent)
        search = settings.search.weighted_as(networks.settings.search)
        networks.settings = replace(networks.settings, search=search)
        ages = _games_since_change(folder / _CARDS_FILE, workers.rules, settings, earlier.games)
        novelty = sum(1 - age / _GAMES_TO_ADAPT for age in ages.values()) / max(len(ages), _LARGE_PATCH)
        self_play = partial(LearnerSelfPlay, folder / _SELF_PLAY_FILE, 1 + (_RATE_AFTER_PATCH - 1) * novelty)
        focus = Focus(positions, plan.curve, tuple(ages))
        context = TrainingContext(networks.to(device()), plan, workers, real, earlier.games, focus)
        write_points(folder, [])
        progress = RunProgress(plan, networks.settings, seconds=earlier.seconds, games=earlier.games)
        trained = play_stages(folder, context, progress, self_play=self_play)
    games, seconds = trained.games - earlier.games, trained.seconds - earlier.seconds
    return LearnerSession(trained.model, games, seconds, total_games=trained.games, changed_cards=len(ages))
