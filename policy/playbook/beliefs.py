"""This turn's beliefs in words, after Agent-Pro. `policy.ordering` makes the believed boards."""

from collections import Counter

import numpy as np

from policy.opponents.curves import LADDER, stats
from policy.ordering import believed_opponents
from sim import Rules, View
from sim.view import next_rival


def copies_left(view: View, rules: Rules) -> dict[str, int]:
    """Counts, for each of our pairs, the copies that neither we nor a living rival's last seen board hold."""
    ours = Counter(card.card for card in (*view.us.board, *view.us.hand))
    boards = [rival.last_seen.board for rival in view.rivals if rival.last_seen and rival.health > 0]
    taken = Counter[str]()
    for card in (card for row in (*boards, view.us.board, view.us.hand) for card in row):
        plain = rules.catalog.plain(card.card)
        taken[plain] += 3 if card.golden or plain != card.card else 1
    pairs = [rules.facts(card) for card, count in ours.items() if count == 2 and rules.info(card).kind == "minion"]
    return {one.id: max(rules.settings.minion_copies[one.tier - 1] - taken[one.id], 0) for one in pairs if one}


def beliefs_in_words(view: View, rules: Rules) -> list[str]:
    """Says how our board compares with the usual one, what the next opponent likely has, and what the pool has left."""
    usual, rival = LADDER.median(max(view.turn - 1, 1)), next_rival(view)
    lines = [f"You have {stats(view.us) / usual:.0%} of the stats usual after turn {view.turn - 1}."] * (view.turn > 1)
    if rival and rival.health > 0:
        low, high = np.quantile([stats(foe) for foe in believed_opponents(view)], (0.1, 0.9))
        lines.append(f"Your next opponent likely has {low:.0f} to {high:.0f} stats.")
    left = copies_left(view, rules).items()
    return [*lines, *(f"At most {n} more {rules.catalog.name(card, view.locale)} in the pool." for card, n in left)]
