"""Chooses what to test next, as COBRA-Skills does: a two-layer network's predicted reward plus a LinUCB bonus."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

_HIDDEN, _STEPS, _LEARNING_RATE, _WEIGHT_DECAY = 16, 40, 0.05, 0.01
# The weight of the bonus, in the reward's units.
_ALPHA = 0.5


class Arm(NamedTuple):
    embedding: NDArray[np.float64]
    # A guess at the reward. The network learns what to add to it.
    prior: float
    rewards: Sequence[float]


def priorities(arms: Sequence[Arm]) -> NDArray[np.float64]:
    """Score each arm. The highest is the one to test."""
    embeddings, pulls = np.array([arm.embedding for arm in arms]), np.array([len(arm.rewards) for arm in arms])
    design = embeddings.T @ (embeddings * pulls[:, None]) + np.eye(embeddings.shape[1])
    bonus = _ALPHA * np.sqrt(np.einsum("ij,ji->i", embeddings, np.linalg.solve(design, embeddings.T)))
    residuals = [np.mean(arm.rewards) - arm.prior if arm.rewards else 0.0 for arm in arms]
    scores: NDArray[np.float64] = bonus + [arm.prior for arm in arms] + _predicted(embeddings, residuals, pulls)
    return scores


def _predicted(
    embeddings: NDArray[np.float64], targets: Sequence[float], pulls: NDArray[np.int64]
) -> NDArray[np.float32]:
    inputs, wanted, weights = (torch.tensor(np.array(one), dtype=torch.float32) for one in (embeddings, targets, pulls))
    first = torch.randn(inputs.shape[1], _HIDDEN, generator=torch.Generator().manual_seed(0)).mul(0.5).requires_grad_()
    second = torch.zeros(_HIDDEN, requires_grad=True)
    # Plain gradient descent, since importing torch's optimizers takes longer than a night's fits together.
    for _ in range(_STEPS if pulls.any() else 0):
        errors = torch.tanh(inputs @ first) @ second - wanted
        loss = (weights * errors**2).sum() / (weights.sum() + 1) + _WEIGHT_DECAY * (second**2).sum()
        slopes = torch.autograd.grad(loss, (first, second))
        first, second = first - _LEARNING_RATE * slopes[0], second - _LEARNING_RATE * slopes[1]
    return (torch.tanh(inputs @ first) @ second).detach().numpy()
