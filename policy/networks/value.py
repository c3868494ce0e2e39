"""The value network in torch, for training. `search/value.rs` describes it, and runs the same network in play."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from policy.cards.table import DESCRIPTION
from policy.values import TURNS
from sim.lookahead import (
    CARD_FEATURES,
    EQUAL_RIVALS,
    HEAD,
    HIDDEN,
    LOBBY_INPUTS,
    OUTPUTS,
    PLACES,
    SCORES,
    SEAT_FEATURES,
    WIDTH,
)

IDENTITY = 80
_SHARE = 0.25
# A first guess for the first three seat inputs, so that an untrained search buys: board stats, Gold and tier.
_FIRST_GUESS = (0.4, 0.04, 0.6)


class CardGroup(NamedTuple):
    """The cards in one place, over a whole batch. Each distinct card is worked out once."""

    identities: Tensor
    descriptions: Tensor
    # For each card: which of the distinct ones it is, and whose. An attachment belongs to a card, in batch order.
    kinds: Tensor
    owners: Tensor
    features: Tensor


def _weights(*shape: int, spread: float) -> nn.Parameter:
    return nn.Parameter(torch.randn(shape) * spread)


class ValueNetwork(nn.Module):
    def __init__(self, cards: int, counters: int) -> None:
        super().__init__()
        # A card starts with no identity, which is also how one that is new to the model is read.
        self.identity = _weights(cards + 1, IDENTITY, spread=0)
        self.card = _weights(PLACES + 1, IDENTITY + DESCRIPTION, WIDTH, spread=0.06)
        self.card_features = _weights(PLACES, CARD_FEATURES, WIDTH, spread=0.15)
        self.seat = _weights(SEAT_FEATURES + counters, WIDTH + SCORES, spread=0.1)
        self.lobby = _weights(LOBBY_INPUTS, WIDTH + SCORES, spread=0)
        self.context = _weights(WIDTH, WIDTH, spread=0.03)
        self.trunk, self.trunk_bias = (
            _weights(3 * WIDTH, HIDDEN + SCORES, spread=0.05),
            _weights(HIDDEN + SCORES, spread=0),
        )
        self.scores = _weights(HIDDEN, SCORES, spread=0.001)
        self.trunk.data[:, HIDDEN:] = self.seat.data[:, WIDTH:] = 0
        self.seat.data[: len(_FIRST_GUESS), WIDTH:] = torch.tensor(_FIRST_GUESS)[:, None]
        self.head = _weights(HIDDEN + SCORES + LOBBY_INPUTS, HEAD[0], spread=0)
        self.second, self.second_bias = _weights(*HEAD, spread=0), _weights(HEAD[1], spread=0)
        self.output, self.output_bias = _weights(HEAD[1], OUTPUTS, spread=0), _weights(OUTPUTS, spread=0)
        self.stakes = nn.Buffer(torch.ones(TURNS, SCORES))

    def start_head(self) -> None:
        """Gives an untrained head, and any idle hidden unit, their first weights. Its outputs stay the same."""
        idle = ~self.trunk.data[:, :HIDDEN].any(0)
        self.trunk.data[:, :HIDDEN] += 0.05 * idle * torch.randn_like(self.trunk[:, :HIDDEN])
        nn.init.normal_(self.head, std=0.15)
        self.head.data[:HIDDEN] *= 0.1
        self.head.data[HIDDEN : HIDDEN + SCORES] *= 3
        self.head.data[HIDDEN + SCORES + EQUAL_RIVALS] = 0
        nn.init.normal_(self.second, std=0.15)

    def _lanes(self, group: CardGroup, place: int) -> Tensor:
        identities = nn.functional.embedding(group.identities, self.identity, padding_idx=0)
        return (torch.cat([identities, group.descriptions], 1) @ self.card[place]).index_select(0, group.kinds)

    def forward(self, seat: Tensor, lobby: Tensor, groups: list[CardGroup]) -> Tensor:
        """Returns the hidden layer and the scores. `groups` are board, effects, hand, frozen shop and attachments."""
        placed, attached = groups[:PLACES], groups[PLACES]
        parts = [
            self._lanes(group, at).addmm(group.features, self.card_features[at]) for at, group in enumerate(placed)
        ]
        cards = torch.cat(parts).index_add_(0, attached.owners, self._lanes(attached, PLACES))
        owners = torch.cat([group.owners for group in placed])
        on_board, in_play = len(parts[0]), len(parts[0]) + len(parts[1])
        whole, direct = (seat @ self.seat).addmm(lobby, self.lobby).tensor_split([WIDTH], 1)
        whole = whole.index_add(0, owners[:in_play], cards[:in_play].relu(), alpha=_SHARE).relu()
        known = (cards + (whole @ self.context).index_select(0, owners)).relu_()
        slots = 2 * owners + (torch.arange(len(owners), device=owners.device) >= on_board)
        sums = whole.new_zeros(2 * len(whole), WIDTH).index_add_(0, slots, known, alpha=_SHARE)
        sums = torch.cat([whole, sums.view(-1, 2 * WIDTH)], 1)
        hidden, scores = self.trunk_bias.addmm(sums, self.trunk).tensor_split([HIDDEN], 1)
        hidden = hidden.relu()
        return torch.cat([hidden, (scores + direct).addmm(hidden, self.scores)], 1)

    def outputs(self, trunk: Tensor, lobby: Tensor) -> Tensor:
        """Returns the logits of each place, and then those of the coming fight."""
        first = (torch.cat([trunk, lobby], 1) @ self.head).relu()
        return self.output_bias.addmm(self.second_bias.addmm(first, self.second).relu(), self.output)
