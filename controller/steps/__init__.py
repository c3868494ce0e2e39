"""Reads a stored log step by step, for the replay. Unlike a View, the result includes what the screen hides."""

from controller.steps.reading import read_recording
from controller.steps.recording import LoggedFight, LoggedMove, Recording, Sighting

__all__ = ["LoggedFight", "LoggedMove", "Recording", "Sighting", "read_recording"]
