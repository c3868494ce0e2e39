"""The player's costly habits. docs/habits.md describes how they are found.

The live process imports only what is listed here. `search` finds habits at night, and needs torch.
"""

from policy.playbook.habits.habit import Drill, Habit, PricedHabit
from policy.playbook.habits.warning import habit_warning

__all__ = ["Drill", "Habit", "PricedHabit", "habit_warning"]
