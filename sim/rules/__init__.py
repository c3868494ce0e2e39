"""One patch's rules: the card data, the pool, the definitions and the settings, built into the kernel's library."""

from sim.rules.ruleset import CardInfo, Change, Fidelity, Rules, default_rules, rules_at
from sim.rules.settings import RuleSettings

# Names from release 1.
Settings = RuleSettings

__all__ = ["CardInfo", "Change", "Fidelity", "RuleSettings", "Rules", "Settings", "default_rules", "rules_at"]
