"""The next move, the plan, the alternatives and the fight's odds."""

from rich.text import Text

from daemon.countdown import SECONDS_PER_MOVE
from sim import Odds, Suggestion
from sim.chances import forecast_chances
from tui import wording
from tui.screen.table import letters
from tui.screen.table.panel import Panel, Sight
from tui.screen.text import BAD, GOLD, GOOD, NOTE, columns, ends, fitted, line, wrapped

ALTERNATIVES = 4
# Without a search, the policy's rarer moves are noise to a player.
LEAST_SHOWN = 0.01
_BAR = 30


def fitting_plan(sight: Sight) -> tuple[tuple[str, ...], int]:
    """The moves after the first that there is time for, and how many more there are."""
    plan = sight.advice.plan if sight.advice and sight.suggestions else ()
    fit = len(plan) if sight.seconds_left is None else max(int(sight.seconds_left / SECONDS_PER_MOVE) - 1, 0)
    return plan[:fit], len(plan[fit:])


def odds_bar(odds: Odds) -> Text:
    wins, losses = round(_BAR * odds.win), round(_BAR * odds.loss)
    return line(("█" * wins, GOOD), "▒" * (_BAR - wins - losses), ("░" * losses, BAD))


class AdvicePanel(Panel):
    def show(self, sight: Sight, roomy: bool) -> None:
        super().show(sight, roomy)
        self.set_class(sight.asked, "asked")

    def heading(self) -> str:
        return "Advice, as you asked" if self.sight.asked else "Advice"

    def lines(self, width: int, height: int) -> list[Text]:
        sight = self.sight
        caveat = wording.caveat(sight.advice) if sight.advice else ""
        caveat = wording.doubts(sight.fight_odds) if sight.fight_odds else caveat
        foot = [line(f"! {caveat}", style=GOLD), self._odds(width)] if caveat else [self._odds(width)]
        foot = [*self._reasons(width, height - len(foot)), *foot]
        room = height - len(foot)
        if not sight.suggestions:
            moves = wrapped(sight.message, width, 2, 2, "bold") + wrapped(sight.remark, width, 2, 2, "")
        else:
            moves = self._spread(width, room) if self.roomy else self._packed(width)
        return [*moves[:room], *[line()] * (room - len(moves)), *foot]

    def _reasons(self, width: int, room: int) -> list[Text]:
        """The playbook's, in the lines that the moves can spare. Only a lesson may take the alternatives' line."""
        guidance = self.sight.advice.playbook if self.sight.advice and self.sight.suggestions else None
        told = [line((f"  {label}: ", NOTE), words) for label, words in wording.reasons(guidance)]
        if not (guidance and told):
            return []
        lessons, rest = told[: len(guidance.lessons)][:1], line(*told[len(guidance.lessons) :])
        if self.roomy:
            return [*lessons, rest]
        return (lessons or [rest]) if room > len(self._packed(width)) - len(lessons) else []

    def _move(self, width: int) -> list[Text]:
        """Never cut: a long move loses its worth, and then takes a second line."""
        best = self.sight.suggestions[0]
        worth = wording.percent(best.probability) if best.place is None else f"expected place {best.place:.1f}"
        asked = "as you asked  " if self.sight.asked and not self.roomy else ""
        move, right = line(f"▶ {best.text}"), line(f"{asked}{worth} ", style="not bold")
        if move.cell_len + right.cell_len < width:
            parts = [ends(move, right, width)]
        else:
            parts = [fitted(part, width) for part in wrapped(move, width, 2, style="")]
        return [line(part, style=f"bold reverse {GOLD if self.sight.asked else GOOD}") for part in parts]

    def _alternatives(self) -> list[Suggestion]:
        best, *others = self.sight.suggestions
        if best.place is None:
            return [move for move in others if move.probability >= LEAST_SHOWN][:ALTERNATIVES]
        return [move for move in others if move.place is not None][:ALTERNATIVES]

    def _packed(self, width: int) -> list[Text]:
        plan, cut = fitting_plan(self.sight)
        then = line(("  then ", "dim"), " » ".join(map(wording.brief, plan))) if plan else line()
        if cut:
            then = ends(then, line(f"no time for {cut} more", style=GOLD), width)
        others, best = line(), self.sight.suggestions[0]
        for move in self._alternatives():
            words = line(("  or ", "dim"), wording.brief(move.text), (f" {wording.cost(move, best)}", "dim"))
            if not others or others.cell_len + words.cell_len <= width:
                others.append(words)
        return [*self._move(width), line("  ", self.sight.remark) if self.sight.remark else then, others]

    def _spread(self, width: int, height: int) -> list[Text]:
        best = self.sight.suggestions[0]
        room = width - letters.WIDTH - 2
        plan, cut = fitting_plan(self.sight)
        steps = [line((f"{number}. ", "dim"), wording.brief(step)) for number, step in enumerate(plan, 2)]
        if len(steps) > height - 2:
            steps[height - 3 :] = [line("  ").join(steps[height - 3 :])]
        late = f", with no time for {cut} more" if cut else ""
        then = [line(("Then", "bold"), (late, GOLD)), *steps] if plan or cut else []
        if self.sight.remark:
            then = wrapped(self.sight.remark, room // 2, height - 1, style="bold")
        others = [line((f"{wording.cost(m, best):>5} ", "dim"), wording.brief(m.text)) for m in self._alternatives()]
        measure = "how much the model likes it" if best.place is None else "its cost in expected place"
        instead = [line(("Or", "bold"), (f", with {measure}", "dim")), *others]
        blocks = [block for block in (then, instead if others else []) if block]
        beneath = columns([(block, room // len(blocks) - 1) for block in blocks]) if blocks else []
        large = [line(), *(line(row, style=GOOD) for row in letters.large(letters.verb(best.action)))]
        return columns([(large, letters.WIDTH), ([*self._move(room), *beneath], room)])

    def _odds(self, width: int) -> Text:
        sight, view, advice = self.sight, self.sight.view, self.sight.advice
        if sight.fight_odds:
            return self._chances("This fight", sight.fight_odds, wording.chances(sight.fight_odds))
        if view.phase != "recruit":
            return line()
        if advice is None or advice.forecast is None:
            main = line("  ", wording.outlook(view, None))
        else:
            main = self._chances("Next fight", advice.forecast, forecast_chances(advice.forecast))
        last_seen = wording.last_seen(view, advice.odds if advice else None)
        details = (line(main, (f"  ({words})", "dim")) for words in last_seen)
        return next((detailed for detailed in details if detailed.cell_len <= width), main)

    def _chances(self, label: str, odds: Odds, words: str) -> Text:
        return line(f"  {label}: ", line(odds_bar(odds), "  ") if self.roomy else "", (words, "bold"))
