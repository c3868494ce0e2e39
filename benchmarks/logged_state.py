"""How often the View read from a simulated log equals the simulator's. Usage: logged_state.py [GAMES [FIRST_SEED]]"""

import re
import sys
from collections import Counter

from controller import LogReader
from daemon.demo import logged_match
from daemon.demo.comparing import differences, side_differences
from sim import Game, default_rules


def main(games: int = 100, first: int = 0) -> None:
    rules = default_rules()
    counts: Counter[str] = Counter()
    faults: Counter[str] = Counter()
    named: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for seed in range(first, first + games):
        game, reader = Game(seed=seed), LogReader(advise_only=True)
        for beat in logged_match(game, seed):
            reader.feed(beat.text)
            read, compared = reader.view(), []
            if read and beat.view and beat.view.phase == "recruit":
                compared = [("decisions", read.us, differences(read, beat.view, rules))]
            elif read and read.fight and beat.fight:
                for side, true, ours in (
                    (read.fight.us, beat.fight.us, True),
                    (read.fight.them, beat.fight.them, False),
                ):
                    found = side_differences(side, true, read.turn, rules, ours)
                    compared.append(("our sides" if ours else "their sides", side, found))
            for what, side, found in compared:
                counts.update([what, f"{what} equal" * (not found), f"{what} uncertain" * bool(side.uncertain)])
                named.update(map(rules.catalog.name, side.uncertain))
                for line in found:
                    kind = f"{what}: " + re.sub(r"^\w+ \d+ \S+ ", "", line.partition(":")[0])[:60]
                    faults[kind] += 1
                    examples.setdefault(kind, f"seed {seed}, turn {read and read.turn}: {line[:260]}")
    for what in ("decisions", "our sides", "their sides"):
        total = counts[what]
        print(
            f"Season {rules.season}, {what}: {counts[f'{what} equal']:,} of {total:,} equal "
            f"({counts[f'{what} equal'] / total:.2%}); {counts[f'{what} uncertain'] / total:.1%} name an uncertain card"
        )
    print("Most often uncertain:", ", ".join(f"{name} {count:,}" for name, count in named.most_common(12)))
    for kind, count in faults.most_common(30):
        print(f"{count:5} {kind}; {examples[kind]}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
