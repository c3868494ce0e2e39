"""A teacher's definition for a new or stale card. Only the real matches can vouch for it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import json

from daemon.replay import Case, load_case, replay_case
from daemon.replay.blame import Blame
from daemon.replay.moves import actors_of
from daemon.research import prompts
from daemon.research.context import StepResult
from daemon.research.experiments.base import Experiment, Result
from daemon.research.experiments.rules import plays, told
from daemon.rulings.deciding import witnesses
from daemon.rulings.trials import StepKey
from ledger.replay_events import Divergence
from policy.llm import LlmError
from sim import Rules
from sim.rules.pool import ENCHANTMENT, HERO

_LONGEST = 2000
_REASON = "Proposed by a language model; only real matches vouch for it"


def _steps(case: Case, rules: Rules) -> Iterator[tuple[tuple[str, int], set[str]]]:
    """Each fight with the cards that it holds, and each move with those that act in it, as plain cards."""
    for fight in case.recording.fights:
        sides = fight.scene.us, fight.scene.them
        held = [card.card for side in sides for card in (*side.board, *side.hero_powers, *side.trinkets)]
        yield ("fight", fight.scene.turn), set(map(rules.catalog.plain, held + [c for on in fight.actors for c in on]))
    for number, move in enumerate(case.recording.moves):
        yield ("action", number), set(map(rules.catalog.plain, actors_of(move)))


def undefined_cards(cases: Iterable[Case], rules: Rules) -> Counter[str]:
    """Today's cards that are unmodelled or stale and have a text, with the number of steps that hold each."""
    counts = Counter[str]()
    for case in cases:
        blame = Blame(case, rules)
        for card, steps in Counter(card for _, cards in _steps(case, rules) for card in cards).items():
            facts = rules.facts(card)
            if facts and facts.text and facts.type not in (ENCHANTMENT, HERO) and blame.excuse(card) == "unmodelled":
                counts[card] += steps
    return counts


def _patch_text(card: str, definition: str) -> str:
    quoted, text, reason = (json.encode(one).decode() for one in (card, definition, _REASON))
    return f"[cards.{quoted}]\ndefinition = {text}\napproximate = {reason}"


class DefinitionExperiment(Experiment):
    def build(self) -> str:
        card, memory = self.design.name, self.memory
        if not (self.lab.teacher and (facts := self.rules.facts(card))):
            raise LlmError("no teacher is set up")
        earlier = (one.experiment for one in memory.planned.values() if one.design == self.design)
        refused = [
            f"{memory.changes[number].splitlines()[1]}: {ended.result}"
            for number in earlier
            if (ended := memory.ended.get(number)) and ended.outcome == "refused"
        ]
        question = prompts.for_definition(facts, self.rules, refused)
        said = self.lab.teacher.ask(question, prompts.CardDefinition, seconds=self.lab.left()).definition
        if len(said) > _LONGEST:
            raise LlmError(f"the teacher's definition is over {_LONGEST} characters long")
        return _patch_text(card, said.strip())

    def describe(self, change: str) -> str:
        return f"{self.rules.catalog.name(self.design.name)}: {prompts.one_line(change.splitlines()[1])}"

    def judge(self) -> Result:
        try:
            changed = self.rules.with_ruling(self.change)
            self.record("G1", True, plays(changed))
        # Such a text can fail in any way.
        except Exception as fault:
            words = f"it does not load and play: {prompts.one_line(str(fault)) or type(fault).__name__}"
            self.record("G1", False, words)
            return Result("refused", words)
        mended, wrong = self._replay(changed)
        words = _refusal(wrong) if wrong else f"it makes {told(mended)} exact, and spoils none"
        self.record("G5", passed := bool(mended and not wrong), words)
        matches = tuple(sorted({step[0] for step in (wrong or mended)}))
        if passed:
            return Result("right", f"{self.describe(self.change)} is right: {words}", ("G1", "G5"), matches=matches)
        return Result("refused", words, matches=matches) if wrong else Result("undecided", "no real step needs it")

    def _replay(self, changed: Rules) -> tuple[set[StepKey], list[tuple[str, Divergence | None]]]:
        """The steps that speak for it, and those that speak against it."""
        card, plain = self.design.name, self.rules.catalog.plain
        blank = self.rules.with_ruling(_patch_text(card, ""))
        mended: set[StepKey] = set()
        wrong: list[tuple[str, Divergence | None]] = []
        for case in (load_case(self.ledger, match.id) for match in witnesses(self.ledger)):
            self.lab.tick()
            match, holding = case.match.id, {step for step, cards in _steps(case, self.rules) if card in cards}
            old, new = (replay_case(case, rules) for rules in (self.rules, changed))
            before, after, sooner = old.steps(), new.steps(), new.sooner_than(old)
            # A step that is exact with no abilities at all says nothing for these.
            anyway = replay_case(case, blank).exact() if holding else set()
            for step in sorted(before.keys() | after.keys()):
                was, now = before.get(step), after.get(step)
                if step in after and now is None:
                    mended |= {(match, *step)} if step in holding - anyway else set()
                    continue
                blamed = now and (card in map(plain, now.cards) or (now.cause == "fault" and now != was))
                if (step in before and was is None) or step in sooner or (step in holding and blamed):
                    wrong.append((match, now))
        return mended, wrong

    def deploy(self) -> StepResult:
        return self.rule(f"cards.{self.design.name}.definition", self.planned.build)


def _refusal(wrong: list[tuple[str, Divergence | None]]) -> str:
    match, first = wrong[0]
    words = f"{len(wrong)} real steps diverge with it, as in match {match}"
    if first:
        words += f", turn {first.turn}, {first.step}"
        words += "".join(f": {one.what} was {one.expected}; simulated, {one.actual}" for one in first.differences[:1])
    return words
