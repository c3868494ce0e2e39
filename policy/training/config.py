"""Every setting of a training run. The field names are the keys of a run's `plan.json`, so they cannot change."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct, convert, field, to_builtins

from policy.opponents.curves import LADDER, Curve
from sim.documents import blaming, json_decoder, read_text, respelled

Count = Annotated[int, Meta(ge=1)]
Amount = Annotated[float, Meta(ge=0, le=10**6)]
Share = Annotated[float, Meta(ge=0, le=1)]
Seats = Annotated[int, Meta(ge=0, le=7)]
Preset = Literal["small", "medium", "paper"]


def between(ends: tuple[float, float], done: float) -> float:
    """Interpolates between a setting's first and last value. `done` runs from 0 to 1."""
    return ends[0] + (ends[1] - ends[0]) * done


class _Config(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class ScoreWeights(_Config, frozen=True, kw_only=True):
    """A turn's score is the share of the living rivals that the board beats, less a half, plus these terms."""

    # For damage dealt less damage taken, as a share of the cap.
    damage: float = 0.3
    # For the log of the board's stats against the turn's usual ones. It points the way even when every fight is lost.
    growth: float = 0.16
    # Older plans have these. The final place has taken over their work, and nothing reads them.
    pace: tuple[float, float] = (0, 0)
    lethal: float = 0
    turns: tuple[float, ...] = ()


class SelfPlayConfig(_Config, frozen=True, kw_only=True):
    """Settings of self-play, which trains the value network. A pair of numbers is a first and a last value."""

    # Each seat that learns counts as a game.
    games_a_round: Count = 192
    # The size of the replay buffer.
    rounds_kept: Count = 80
    # How often a sample is learned from, on average. One game's samples are so alike that more learns them by heart.
    reuse: Amount = 1.3
    batch: Count = 1024
    # AdamW's learning rate and weight decay.
    rate: tuple[Amount, Amount] = (5e-4, 5e-5)
    decay: Amount = 0.2
    # The lambda of TD(lambda) from one turn to the next, for the scores and for the place.
    trace: Share = 0.35
    place_lambda: Share = 0.5
    # The search uses a running average of the weights, which keeps this much at each step.
    averaging: Share = 0.998
    # The weights of the place's loss and the forecast's, beside that of the scores.
    place_loss: Amount = 2
    fight_loss: Amount = 0.3
    # The share of cards whose identity a batch hides, so that the network learns to read their definitions.
    hidden_cards: Share = 0.15
    rewards: ScoreWeights = ScoreWeights()
    # The weights of the place and of the scores in the search's value. An untrained place head reaches its weight only
    # after `games_to_trust` games.
    place_weight: Share = 1
    shaping: Amount = 0.4
    games_to_trust: Count = 20_000
    # The shop search follows several lines only up to this turn. Later it costs a fifth of the time, and gains little.
    beam_until_turn: Count = 4
    # The step size of SPSA, which tunes the value's correction: see `tuning.py`. 0 leaves the correction as it is.
    tuning: tuple[Amount, Amount] = (1e-3, 1e-4)
    # Exploration noise, in points of value.
    taste: tuple[float, float] = (0.025, 0.012)
    # The share of seats that an earlier snapshot plays, and of those that are made to play one type.
    snapshots: Share = 0.1
    forced_builds: Share = 0.4
    # What each minion of that type is worth to such a seat.
    build_bonus: Amount = 0.15
    # The share of seats that get a head start in mid-game: a higher Tavern tier, and high-tier minions to keep.
    gifts: Share = 0.4
    # The share of seats that are made to level early, and what a Tavern tier is worth to them.
    fast_levellers: Share = 0.3
    tier_bonus: Amount = 0.2
    # The fewest and the most seats of a lobby that replay recorded boards, at the ladder's sizes. Without
    # them, all seats learn to play for the early turns, and nobody is punished for a board that stops growing.
    ladder_seats: tuple[Seats, Seats] = (2, 7)
    # The share of recorded runs that stop growing early, or turn giant. The forecast learns the extremes from them.
    outliers: Share = 0.1
    # The share of rounds in which the learner holds every seat and does not explore, whatever the settings above say.
    # They teach the expected place that the advice shows.
    rounds_among_equals: Share = 0.125
    # The most armor that a lobby adds to every seat. Longer games teach what pays off late.
    extra_armor: Annotated[int, Meta(ge=0, le=100)] = 10
    # The share of lobbies that are played a second time from mid-game.
    restarts: Share = 0.1
    # The share of each season, by its number; with none, the season in play. And that of pools shuffled from two.
    seasons: dict[str, Annotated[float, Meta(gt=0)]] = field(default_factory=lambda: {"15": 0.52, "14": 0.38})
    shuffled: Share = 0.1
    # With None, the recorded boards are not scaled to the ladder.
    calibration: tuple[float, float] | None = (0.5, 1)


class ImitationConfig(_Config, frozen=True, kw_only=True):
    """Settings by which the policy learns the shop search's moves in games that it partly plays (DAgger)."""

    games_a_round: Count = 48
    rounds_kept: Count = 6
    reuse: Amount = 2
    batch: Count = 256
    rate: tuple[Amount, Amount] = (3e-3, 1e-4)
    # How often its own move is played. The search's label then teaches it the way back from its mistakes.
    own_moves: Share = 0.15


class PpoConfig(_Config, frozen=True, kw_only=True):
    """Settings of PPO. A KL penalty, weighted by `anchor`, holds each stage near the policy that it began with."""

    stages: Count = 2
    games_a_round: Count = 96
    batch: Count = 512
    rate: Amount = 1e-4
    clip: Share = 0.2
    anchor: Amount = 0.1
    # The lambda of generalised advantage estimation.
    trace: Share = 0.9
    # The reward for each point of value that a move gains. The final place gives a reward from 1 to -1.
    shaping: float = 0.3


class TrainingConfig(_Config, frozen=True, kw_only=True):
    """Settings of a whole run: self-play (`practice`), then imitation, then PPO."""

    minutes: Annotated[float, Meta(gt=0, le=10**6)]
    seed: Annotated[int, Meta(ge=0, le=2**30)] = 0
    # The transformer's size, for a run that starts from no model.
    preset: Preset = "small"
    # How the time is shared out. A share of 0 leaves that part of the model as it is.
    practice_share: Amount = 0.8
    imitation_share: Amount = 0.15
    ppo_share: Amount = 0.05
    # Older plans have this. The value network now learns its forecast in self-play.
    forecast_share: Amount = 0
    # So many rounds a stage, however long they take. Two such runs play the same number of games on a busy machine.
    rounds: Count | None = None
    # How strong the opponents are made.
    curve: Curve = LADDER
    practice: SelfPlayConfig = SelfPlayConfig()
    imitation: ImitationConfig = ImitationConfig()
    ppo: PpoConfig = PpoConfig()

    def __post_init__(self) -> None:
        if not self.practice_share + self.imitation_share + self.ppo_share:
            raise ValueError("at least one share must be above 0")

    def amended(self, path: Path) -> Self:
        """Returns a copy with the settings that a JSON file names, at any depth."""

        def merged(old: Any, new: Any) -> Any:
            both = isinstance(old, dict) and isinstance(new, dict)
            return old | {name: merged(old.get(name), value) for name, value in new.items()} if both else new

        with blaming(path):
            stated = respelled(json_decoder().decode(read_text(path)), type(self))
            return convert(merged(to_builtins(self), stated), type(self), strict=False)

    @classmethod
    def gentle(cls, minutes: float, seed: int = 0, curve: Curve = LADDER) -> Self:
        """Returns settings for fine-tuning a trained model: small steps, in the season in play alone."""
        full = SelfPlayConfig()
        practice = SelfPlayConfig(
            rate=(2 * full.rate[1], full.rate[1] / 2),
            tuning=(full.tuning[1],) * 2,
            taste=(full.taste[1],) * 2,
            seasons={},
            shuffled=0,
        )
        return cls(
            minutes=minutes, seed=seed, curve=curve, practice=practice, imitation=ImitationConfig(rate=(2e-4, 5e-5))
        )
