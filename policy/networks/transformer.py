"""The entity transformer: a token per card, a pointer head over the legal actions, and value and place heads."""

from typing import get_args

import torch
from torch import Tensor, nn

from policy.cards.texts import TEXT_SIZE
from policy.inputs import HALVES, MASKED, PADDING, PLACES, UNSEEN
from policy.model import ModelSettings
from sim.view import ActionKind


class _Block(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.before_attention, self.before_mixing = nn.LayerNorm(width), nn.LayerNorm(width)
        self.query_key_value, self.attended = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.mix = nn.Sequential(nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width))

    def forward(self, tokens: Tensor, bias: Tensor) -> Tensor:
        parts = self.query_key_value(self.before_attention(tokens)).unflatten(-1, (3, self.heads, -1))
        query, key, value = parts.permute(2, 0, 3, 1, 4).unbind()
        weights = (query @ key.transpose(-1, -2) * query.shape[-1] ** -0.5 + bias).softmax(-1)
        tokens = tokens + self.attended((weights @ value).transpose(1, 2).flatten(2))
        mixed: Tensor = tokens + self.mix(self.before_mixing(tokens))
        return mixed


class Transformer(nn.Module):
    def __init__(self, settings: ModelSettings) -> None:
        super().__init__()
        width, features = settings.width, settings.features + TEXT_SIZE
        self.card = nn.Embedding(len(settings.vocabulary) + UNSEEN + 1, width)
        self.slot = nn.Embedding(settings.tokens, width)
        # Token 0's features mean other things than a card's.
        self.card_features, self.seat_features = nn.Linear(features, width), nn.Linear(features, width)
        self.blocks = nn.ModuleList(_Block(width, settings.heads) for _ in range(settings.layers))
        self.norm = nn.LayerNorm(width)
        self.kind = nn.Embedding(len(get_args(ActionKind)) * HALVES, width)
        self.as_card, self.as_target, self.as_seat = (nn.Linear(width, width, bias=False) for _ in range(3))
        self.score = nn.Sequential(nn.ReLU(), nn.Linear(width, 1))
        self.outlook = nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 1 + PLACES))
        for embedding in (self.card, self.slot):
            nn.init.normal_(embedding.weight, std=0.05)

    def forward(self, cards: Tensor, slots: Tensor, features: Tensor, actions: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The actions' logits, the seat's value, and the logits of its final place."""
        seat = self.seat_features(features[:, :1])
        # Every card is weighed against the seat's gold and board, so each starts out knowing them.
        tokens = self.card(cards) + self.slot(slots) + self.card_features(features) * (slots != 0)[..., None] + seat
        bias = (cards == PADDING)[:, None, None, :] * MASKED
        for block in self.blocks:
            tokens = block(tokens, bias)
        tokens = self.norm(tokens)

        def pointed(projection: nn.Module, column: int) -> Tensor:
            return torch.gather(projection(tokens), 1, actions[..., column, None].expand(-1, -1, tokens.shape[-1]))

        move = self.kind(actions[..., 0] * HALVES + actions[..., 3]) + self.as_seat(tokens[:, :1])
        logits = self.score(move + pointed(self.as_card, 1) + pointed(self.as_target, 2)).squeeze(-1)
        outlook = self.outlook(tokens[:, 0])
        return logits, outlook[:, 0], outlook[:, 1:]
