"""Replays one fight, and finds what is to blame if it diverges."""

from collections.abc import Callable

from controller.steps import LoggedFight
from daemon.replay.blame import Blame, rule_behind
from daemon.replay.differences import differences, odd_cards
from ledger.replay_events import Divergence
from sim.replay import Frame, Replayer


def replay_fight(
    fight: LoggedFight, replayer: Replayer, silent: Callable[[], Replayer | None], blame: Blame
) -> Divergence | None:
    miss = replayer.fight(fight.scene, fight.frames)
    reworked_present: tuple[str, ...] = ()
    if miss and (other := silent()):
        again = other.fight(fight.scene, fight.frames)
        if again is None or again.step > miss.step:
            sides, reworked = (fight.scene.us, fight.scene.them), blame.reworked()
            present = (card.card for side in sides for card in (*side.hero_powers, *side.trinkets, *side.board))
            miss, reworked_present = again, tuple(dict.fromkeys(card for card in present if card in reworked))
    if miss is None:
        return None
    at, logged = miss.step, fight.frames[miss.step]
    found = differences(logged, miss.actual)
    odd = [card for place, row in logged.rows.items() for card in odd_cards(row, miss.actual.rows[place])]
    # An ability such as cleave or a choice of target writes no block, and one that acted earlier may show only now.
    attackers = [card for frame in fight.frames[max(at - 1, 0) : at + 1] for card in _attacker(frame)]
    earlier = [card for actors in fight.actors[:at] for card in actors]
    excused = blame.excused(fight.actors[at]) or blame.excused(earlier) or blame.excused(attackers + odd, silent=True)
    # Today's text of one of them was not the match's, so its old one may be what is missing.
    excused = excused or reworked_present
    # Where the boards agree, the abilities that acted did their part.
    cards = excused or (fight.actors[at] if odd else ())
    return Divergence(
        turn=fight.scene.turn,
        part="fight",
        step="the end" if at == len(fight.frames) - 1 else f"attack {at + 1}",
        cause=(blame.excuse(excused[0]) if excused else None) or "fault",
        cards=cards or tuple(dict.fromkeys(odd)),
        rule=None if cards or odd or not found else rule_behind(found[0].what, found[0].expected),
        differences=found,
    )


def _attacker(frame: Frame) -> list[str]:
    place = frame.figures.get("attacker", -1)
    return [frame.rows["enemy" if frame.figures["side"] else "board"][place].card] if place >= 0 else []
