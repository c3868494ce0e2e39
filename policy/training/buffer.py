"""The replay buffer: the samples of the last rounds of self-play, as batches for the value network."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.lib.recfunctions import structured_to_unstructured
from numpy.typing import NDArray
from torch import Tensor

from policy.cards.table import card_table
from policy.model import ModelSettings
from policy.networks.value import CardGroup
from policy.values import seat_columns
from sim import Rules
from sim.lookahead import LOBBY_INPUTS, NO_CARD, PLACES
from sim.selfplay import Samples

_NO_CARD = -1


class Batch(NamedTuple):
    """Samples as tensors. The last two fields have `sizes` rows for each sample."""

    seat: Tensor
    lobby: Tensor
    places: Tensor
    scores: Tensor
    fight: Tensor
    alive: Tensor
    # The chance of each place once the fight is over, the number then alive, and the lobby's inputs. 0 if unknown.
    after_fight: Tensor
    sizes: Tensor
    # The place, then the card and two attachments as rows of the buffer's table.
    cards: Tensor
    features: Tensor

    def owners(self) -> Tensor:
        return torch.repeat_interleave(self.sizes, output_size=len(self.cards))

    def at(self, picks: Tensor) -> "Batch":
        sizes, starts = self.sizes[picks], (self.sizes.cumsum(0) - self.sizes)[picks]
        shifts = torch.repeat_interleave(starts - (sizes.cumsum(0) - sizes), sizes)
        rows = shifts + torch.arange(len(shifts), device=shifts.device)
        return Batch._make([*(column[picks] for column in self[:-2]), self.cards[rows], self.features[rows]])

    @staticmethod
    def joined(parts: Sequence["Batch"]) -> "Batch":
        return Batch(*map(torch.cat, zip(*parts, strict=True)))


class ReplayBuffer:
    """Keeps the samples of the last `rounds` rounds. They may come from any of the `variants` of the rules."""

    def __init__(self, rounds: int, variants: Sequence[Rules], settings: ModelSettings, device: torch.device) -> None:
        self.rounds: deque[Batch] = deque(maxlen=rounds)
        self._device, self._columns = device, [seat_columns(settings.counters, rules) for rules in variants]
        tables = [card_table(rules) for rules in variants]
        cards = np.vstack([np.column_stack([one.identities(settings.vocabulary), one.descriptions]) for one in tables])
        distinct: dict[bytes, int] = {}
        rows = np.array([distinct.setdefault(card.tobytes(), len(distinct)) for card in cards])
        cards = cards[np.unique(rows, return_index=True)[1]]
        self._identities, self._descriptions = self._tensor(cards[:, 0]).long(), self._tensor(cards[:, 1:]).float()
        self._rows = []
        for table, own in zip(tables, np.split(rows, np.cumsum([len(one.ids) for one in tables])), strict=False):
            self._rows.append(
                self._tensor(np.pad(own[table.rows], (0, NO_CARD + 1 - len(table.rows)), constant_values=_NO_CARD))
            )

    def _tensor(self, array: NDArray[np.generic]) -> Tensor:
        return torch.tensor(np.ascontiguousarray(array), device=self._device)

    def batch_of(self, samples: Samples, variant: int) -> Batch:
        seats, cards = self._tensor(samples.seats).half(), self._tensor(samples.cards.astype(np.int32))
        after = self._tensor(structured_to_unstructured(samples.after_fights))
        after_fight = seats.new_zeros(len(seats), after.shape[1] - 1)
        after_fight[after[:, 0].long()] = after[:, 1:].half()
        cards[:, 1:] = self._rows[variant][cards[:, 1:]]
        labels = (self._tensor(samples.labels[name]) for name in ("places", "scores", "fight", "alive"))
        inputs = seats[:, self._columns[variant].tolist()], seats[:, -LOBBY_INPUTS:].clone()
        return Batch._make(
            [*inputs, *labels, after_fight, self._tensor(samples.sizes), cards, self._tensor(samples.features).half()]
        )

    def add(self, batch: Batch) -> None:
        self.rounds.append(batch)

    def batches(self, count: int, size: int) -> Iterator[Batch]:
        """Yields batches of `size`, about `count` samples in all. Every stored sample is as likely as any other."""
        lengths = [len(kept.sizes) for kept in self.rounds]
        draws = (
            torch.randint(one, [-(-max(count, size) * one // sum(lengths))], device=self._device) for one in lengths
        )
        drawn = Batch.joined([kept.at(picks) for kept, picks in zip(self.rounds, draws, strict=True)])
        order = torch.randperm(len(drawn.sizes), device=self._device)
        return (drawn.at(order[start : start + size]) for start in range(0, len(order) - size + 1, size))

    def inputs(self, batch: Batch, hidden: float = 0) -> tuple[Tensor, Tensor, list[CardGroup]]:
        """Builds the network's arguments. A share of the cards are `hidden`: known by their definitions alone."""
        identities = self._identities * (torch.rand(len(self._identities), device=self._device) >= hidden)

        def group(cards: Tensor, owners: Tensor, features: Tensor) -> CardGroup:
            rows, kinds = cards.unique(return_inverse=True)  # type: ignore[no-untyped-call]
            return CardGroup(identities[rows], self._descriptions[rows], kinds, owners, features.float())

        order = batch.cards[:, 0].argsort(stable=True)
        cards, owners, features = batch.cards[order], batch.owners()[order], batch.features[order]
        sizes = cards[:, 0].bincount(minlength=PLACES).tolist()
        groups = [
            group(*part)
            for part in zip(*(torch.split(column, sizes) for column in (cards[:, 1], owners, features)), strict=True)
        ]
        hosts, slots = (cards[:, 2:] != _NO_CARD).nonzero(as_tuple=True)
        return batch.seat.float(), batch.lobby.float(), [*groups, group(cards[hosts, slots + 2], hosts, features[:0])]
