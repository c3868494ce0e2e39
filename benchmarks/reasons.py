"""How often a move's lead shrinks when a stated cause is taken away, at every decision of whole games.

As a control, the same View is also searched with another seed, and nothing taken away.
"""

import random
from collections import Counter, defaultdict

import typer

from policy import Advisor, library
from policy.explain.checking import lead
from policy.model import Model
from policy.playing import play_with
from sim import Action, View, default_rules
from sim.lookahead import ValueNet

# A smaller change in value is no shrinking.
LEAST = 0.002


def main(games: int = 2) -> None:
    """`games` is for each season."""
    shrank: dict[str, list[bool]] = defaultdict(list)
    others, control, sentences = Counter[str](), list[bool](), list[str]()
    for season in (14, 15):
        rules = default_rules().in_season(season)
        advisor, net = Advisor(rules=rules), Model().value_net(rules)

        def choose(view: View, advisor: Advisor = advisor, net: ValueNet = net) -> Action:
            explanation = advisor.explain(view)
            sentences.append(" ".join(reason.text for reason in explanation.reasons))
            others.update(reason.cause for reason in explanation.reasons if not reason.without)
            causes = [(reason.cause, reason.without) for reason in explanation.reasons if reason.without]
            if causes and (whole := lead(view, explanation, net)) is not None:
                control.append((lead(view, explanation, net, 2) or 0) < whole - LEAST)
                for cause, without in causes:
                    if (left := lead(without, explanation, net)) is None:
                        others["the move needs its cause"] += 1
                    else:
                        shrank[cause].append(left < whole - LEAST)
            return explanation.move or advisor.best(view)

        for seed in range(games):
            play_with(choose, seed, rules, library("exam", rules=rules))
    every = [one for own in shrank.values() for one in own]
    for cause, own in (*sorted(shrank.items()), ("all causes", every), ("control", control)):
        print(f"{cause}: the lead shrinks for {sum(own)} of {len(own)} ({sum(own) / len(own):.0%})")
    print(f"{len(sentences)} decisions. Sentences with nothing to take away: {dict(others)}")
    print(*random.Random(0).sample(sentences, 10), sep="\n")


if __name__ == "__main__":
    typer.run(main)
