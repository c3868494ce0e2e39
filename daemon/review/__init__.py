"""Looking back on a game: each move beside the advice, the turning points, luck apart from skill, and the session."""

from daemon.review.decisions import Decision, MoveVerdict, PlayedGame, decisions, judge, recorded_game, same_move
from daemon.review.findings import Luck, MoveQuality, Review, TurningPoint, TurnRow
from daemon.review.reviewer import Reviewer
from daemon.review.session import Recap, recap_stages, session_of

__all__ = [
    "Decision",
    "Luck",
    "MoveQuality",
    "MoveVerdict",
    "PlayedGame",
    "Recap",
    "Review",
    "Reviewer",
    "TurnRow",
    "TurningPoint",
    "decisions",
    "judge",
    "recap_stages",
    "recorded_game",
    "same_move",
    "session_of",
]
