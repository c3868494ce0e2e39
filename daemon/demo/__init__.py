"""A simulated match written as a Power.log, for the real pipeline to read, advise on and record."""

from daemon.demo.match import SEAT, LogChunk, logged_match
from daemon.demo.playback import DemoDecision, paced_demo, run_demo

# Names from release 1.
Decision = DemoDecision
Beat = LogChunk

__all__ = ["SEAT", "Beat", "Decision", "DemoDecision", "LogChunk", "logged_match", "paced_demo", "run_demo"]
