"""Measuring agents: the arena, the sequential test and the seed ranges. docs/arena.md describes them."""
