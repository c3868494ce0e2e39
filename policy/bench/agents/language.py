"""A language model that reads the prompt, with or without the simulator as a tool."""

import re
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, json

from policy.bench.prompts import Describer
from policy.bench.readings import after
from policy.bench.tasks import Answer, Question, TaskOption, seed_of
from policy.llm import ChatMessage, Function, LlmClient, LlmError, Tool, parse
from policy.model import SHIPPED, Model
from policy.opponents.libraries import library
from policy.phrasing import Phrasing
from sim import Action, Rules, TapsterError, View, odds, watch
from sim.playouts import Contest, fights_after

_TOKENS, _ROUNDS, _CALLS_A_ROUND = 4096, 8, 8
_Key = Annotated[str | None, Meta(description="An option's letter")]


class Reply(Struct):
    answer: Answer


class LookArguments(Struct):
    option: _Key = None
    then: Annotated[tuple[int, ...], Meta(max_length=30, description="Further moves, each by its last number")] = ()


class FightArguments(Struct):
    option: _Key = None
    runs: Annotated[int, Meta(ge=1, le=4096)] = 1024


class PlayOnArguments(Struct):
    option: str
    games: Annotated[int, Meta(ge=1, le=32)] = 16


_LOOK = Tool(
    "look", "The table and its legal moves, after the question's moves or an option's, and any more.", LookArguments
)
_FIGHT = Tool(
    "fight", "The odds of the fight with your opponent, after an option's moves if you name one.", FightArguments
)
_PLAY_ON = Tool(
    "play_on", "The mean final place in some games that an agent plays on after an option.", PlayOnArguments
)


class Simulator:
    """The tools. They know the question, and draw their chance from the agent's seed."""

    def __init__(self, rules: Rules, model: Path | None) -> None:
        self._rules = rules
        self._contest = Contest(Model(model or SHIPPED).value_net(rules), library("training", rules=rules))

    @staticmethod
    def tools(question: Question) -> list[Tool]:
        fitting = {
            _LOOK: question.state.phase != "combat",
            _FIGHT: question.foe,
            _PLAY_ON: question.ask == "best_place",
        }
        return [tool for tool, fits in fitting.items() if fits]

    @staticmethod
    def _option(question: Question, key: str) -> TaskOption:
        for option in question.options:
            if option.key == key.strip().upper():
                return option
        raise TapsterError("there is no such option")

    def _look(self, question: Question, wanted: LookArguments, seed: int) -> object:
        moves = list[Action](self._option(question, wanted.option).moves if wanted.option else question.moves)

        def table() -> tuple[View, list[Action]]:
            view = after(question.state, moves, seed, self._rules)
            return view, [action for action in view.legal if action.kind != "move"]

        view, legal = table()
        for number in wanted.then:
            if not 1 <= number <= len(legal):
                raise TapsterError(f"there is no move {number}")
            moves.append(legal[number - 1])
            view, legal = table()
        say = Phrasing(view, self._rules.catalog).say
        numbered = {number: say(action) for number, action in enumerate(legal, 1)}
        return {"table": list(Describer(self._rules).table(view)), "moves": numbered}

    def _fight(self, question: Question, wanted: FightArguments, seed: int) -> object:
        if wanted.option:
            line = self._option(question, wanted.option).moves
            [(win, tie)] = fights_after(question.state, [line], question.scene.them, wanted.runs, seed, self._rules)
            return {"win": win, "tie": tie, "loss": 1 - win - tie}
        bouts = (watch(question.scene, seed + run, self._rules) for run in range(min(wanted.runs, 16)))
        firsts = [next((step.seat for step in bout.steps if step.kind == "attack"), None) for bout in bouts]
        result = odds(question.scene, wanted.runs, seed=seed, rules=self._rules)
        return {"odds": result, "you_attacked_first": firsts.count(0) / len(firsts)}

    def _play_on(self, question: Question, wanted: PlayOnArguments, seed: int) -> object:
        line, seeds = self._option(question, wanted.option).moves, range(seed, seed + wanted.games)
        return {"mean_place": float(self._contest.places(question.state, [line], seeds).mean())}

    def answer(self, question: Question, call: Function, seed: int) -> str:
        """A bad call is told so, and the model may try again."""
        try:
            if call.name not in [tool.name for tool in self.tools(question)]:
                raise TapsterError("there is no such tool")
            if call.name == _LOOK.name:
                result = self._look(question, parse(call.arguments or "{}", LookArguments), seed)
            elif call.name == _FIGHT.name:
                result = self._fight(question, parse(call.arguments or "{}", FightArguments), seed)
            else:
                result = self._play_on(question, parse(call.arguments, PlayOnArguments), seed)
        except LlmError:
            result = {"error": "the arguments do not fit the tool's parameters"}
        except TapsterError as fault:
            result = {"error": str(fault)}
        return json.encode(result).decode()


class LanguageModel:
    def __init__(self, teacher: LlmClient, simulator: Simulator | None) -> None:
        self._teacher, self._simulator = teacher, simulator

    def __call__(self, question: Question, seed: int) -> Answer | None:
        talk, simulator = [ChatMessage("user", question.prompt)], self._simulator
        for rounds_left in range(_ROUNDS, -1, -1):
            # The last round has no tools, so that it brings an answer.
            reply = self._teacher.chat(
                talk, simulator.tools(question) if simulator and rounds_left else (), tokens=_TOKENS
            )
            if not (simulator and reply.tool_calls):
                break
            talk.append(reply)
            for number, call in enumerate(reply.tool_calls):
                # A look must show the same cards when it is taken further.
                own = seed if call.function.name == _LOOK.name else seed_of(seed, len(talk))
                result = simulator.answer(question, call.function, own) if number < _CALLS_A_ROUND else "too many calls"
                talk.append(ChatMessage("tool", result, tool_call_id=call.id))
        # A model may reason, braces and all, before its answer.
        objects = re.findall(r"\{(?:[^{}]|\{[^{}]*\})*\}", reply.content or "")
        try:
            return parse(next((one for one in reversed(objects) if '"answer"' in one), ""), Reply).answer
        except LlmError:
            return None
