"""The panel with the next move, its reasons, the plan, the cards to look for, the builds and the fight's odds."""

from rich.text import Text

from daemon.countdown import SECONDS_PER_MOVE
from sim import Odds
from sim.chances import forecast_chances
from tui import wording
from tui.screen.table import letters
from tui.screen.table.panel import BUILDS, Panel, TableState
from tui.screen.text import BAD, GOLD, GOOD, NOTE, columns, ends, fitted, line, wrapped

ALTERNATIVES = 4
_BAR, _LABEL = 20, 11
# Each mention gives that part one more line, if it needs one and the panel has one left.
_LINE_PRIORITY = ("Why", "Why", "Builds", "Look for", "Then", "Builds", "Or", "Why", "Then", "Why", "Then")


def fitting_plan(state: TableState) -> tuple[tuple[str, ...], int]:
    """Returns the moves after the first that there is time for, and how many more there are."""
    plan = state.advice.plan if state.advice and state.suggestions else ()
    fit = len(plan) if state.seconds_left is None else max(int(state.seconds_left / SECONDS_PER_MOVE) - 1, 0)
    return plan[:fit], len(plan[fit:])


def odds_bar(odds: Odds) -> Text:
    wins, losses = round(_BAR * odds.win), round(_BAR * odds.loss)
    return line(("█" * wins, GOOD), "▒" * (_BAR - wins - losses), ("░" * losses, BAD))


class AdvicePanel(Panel):
    def show(self, state: TableState, roomy: bool) -> None:
        super().show(state, roomy)
        self.set_class(state.asked, "asked")

    def heading(self) -> str:
        return "Advice, as you asked" if self.state.asked else "Advice"

    def lines(self, width: int, height: int) -> list[Text]:
        state, foot = self.state, self._foot(width)
        room = height - len(foot)
        if not state.suggestions:
            shown = wrapped(state.message, width, 2, 2, "bold") + wrapped(state.remark, width, room - 1, 2, "")
        elif self.is_large:
            verb = letters.large(letters.verb(state.suggestions[0].action))
            large, rest = [line(), *(line(row, style=GOOD) for row in verb)], width - letters.WIDTH - 2
            shown = columns([(large, letters.WIDTH), (self._advice(rest, room), rest)])
        else:
            shown = self._advice(width, room)
        return [*shown[:room], *[line()] * (room - len(shown)), *foot]

    def lines_wanted(self, width: int, most: int) -> int:
        return len(self._advice(width, most)) + len(self._foot(width)) if self.state.suggestions else 0

    def _foot(self, width: int) -> list[Text]:
        state = self.state
        caveat = wording.caveat(state.advice) if state.advice else ""
        caveat = wording.doubts(state.fight_odds) if state.fight_odds else caveat
        return [line(f"! {caveat}", style=GOLD), self._odds(width)] if caveat else [self._odds(width)]

    def _advice(self, width: int, height: int) -> list[Text]:
        """Returns the move, and as much of the rest of the advice as fits."""
        state, advice = self.state, self.state.advice
        assert advice
        lines = self._move(width) + wrapped(state.remark, width, 2 if self.roomy else 1, 2, "bold")
        if advice.habit_warning:
            lines += wrapped(f"! Habit: {advice.habit_warning}", width, 2, 2, f"bold {GOLD}")
        room, builds = width - _LABEL, [wording.build(one) for one in advice.builds[:BUILDS]]

        def words(label: str, most: int) -> list[Text]:
            match label:
                case "Then":
                    return self._plan(room, most)
                case "Or":
                    return self._alternatives(room)[:most]
                case "Builds" if most >= len(builds):
                    return [line(one) for one in builds]
                case "Builds":
                    second = advice.builds[1]
                    return [ends(line(builds[0]), line(f"or {second.name} ({wording.percent(second.chance)})"), room)]
            text = " ".join(advice.why) if label == "Why" else wording.look_for(advice.look_for, room)
            return wrapped(text, room, most, style="")

        parts: dict[str, list[Text]] = {label: [] for label in ("Why", "Then", "Or", "Look for", "Builds")}
        for label in _LINE_PRIORITY:
            if len(lines) + sum(map(len, parts.values())) < height:
                parts[label] = words(label, len(parts[label]) + 1)
        for label, rows in parts.items():
            lines += [line((f"  {'' if n else label}".ljust(_LABEL), NOTE), row) for n, row in enumerate(rows)]
        return lines

    def _move(self, width: int) -> list[Text]:
        """Returns the advised move, never cut. A long one drops its expected place, and then takes a second line."""
        best = self.state.suggestions[0]
        worth = "" if best.place is None else f"expected place {best.place:.1f}"
        asked = "as you asked  " if self.state.asked and not self.is_large else ""
        move, right = line(f"▶ {best.text}"), line(f"{asked}{worth} ", style="not bold")
        if move.cell_len + right.cell_len < width:
            parts = [ends(move, right, width)]
        else:
            parts = [fitted(part, width) for part in wrapped(move, width, 2, style="")]
        return [line(part, style=f"bold reverse {GOLD if self.state.asked else GOOD}") for part in parts]

    def _plan(self, width: int, most: int) -> list[Text]:
        plan, cut = fitting_plan(self.state)
        late = line(f"no time for {cut} more" if cut else "", style=GOLD)
        rows = wrapped(" » ".join(map(wording.brief, plan)), width - late.cell_len, most, style="")
        return [*rows[:-1], ends(line(*rows[-1:]), late, width)] if cut else rows

    def _alternatives(self, width: int) -> list[Text]:
        """Returns the other moves that the search weighed, as many as fit whole on one line."""
        best, *others = self.state.suggestions
        shown = line()
        for move in sorted((move for move in others if move.place), key=lambda move: move.place or 0)[:ALTERNATIVES]:
            words = line(" · " if shown else "", wording.brief(move.text), (f" ({wording.cost(move, best)})", "dim"))
            if not shown or shown.cell_len + words.cell_len <= width:
                shown.append(words)
        return [shown] if shown else []

    def _odds(self, width: int) -> Text:
        state, view, advice = self.state, self.state.view, self.state.advice
        if state.fight_odds:
            return self._chances("This fight", state.fight_odds, wording.chances(state.fight_odds))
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
        return line(f"  {label}: ", line(odds_bar(odds), "  ") if self.is_large else "", (words, "bold"))
