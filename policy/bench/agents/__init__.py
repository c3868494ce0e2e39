"""The agents that can sit a bench."""

from pathlib import Path
from typing import Literal

from policy.bench.agents.baselines import PolicyAlone, Scripted, at_random
from policy.bench.agents.language import LanguageModel, Simulator
from policy.bench.agents.searching import Searching
from policy.bench.running import Agent
from policy.llm import LlmClient, LlmSettings
from sim import Rules

AgentName = Literal["random", "scripted", "policy", "best", "llm", "llm-tools"]


def agent_named(name: AgentName, rules: Rules, model: Path | None = None, teacher: LlmSettings | None = None) -> Agent:
    """It is loaded now, so that no task's clock runs meanwhile."""
    match name:
        case "random":
            return at_random
        case "scripted":
            return Scripted(rules)
        case "policy":
            return PolicyAlone(rules, model)
        case "best":
            return Searching(rules, model)
    return LanguageModel(LlmClient(teacher or LlmSettings()), Simulator(rules, model) if name == "llm-tools" else None)
