"""Looking back on a game: each move beside the advice, the turning points, luck apart from skill, and the session."""

from daemon.review.decisions import Decision, PlayedGame, Verdict, decisions, judge, recorded_game, same_move
from daemon.review.findings import Luck, Review, Skill, TurningPoint, TurnRow
from daemon.review.reviewer import Reviewer
from daemon.review.session import Recap, recap_stages, session_of

__all__ = [
    "Decision",
    "Luck",
    "PlayedGame",
    "Recap",
    "Review",
    "Reviewer",
    "Skill",
    "TurnRow",
    "TurningPoint",
    "Verdict",
    "decisions",
    "judge",
    "recap_stages",
    "recorded_game",
    "same_move",
    "session_of",
]
