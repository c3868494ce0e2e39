"""What is drawn over the game: markers, a panel and a line. None of it takes the focus or a click."""

from controller.overlay.overlay import Mark, Overlay

__all__ = ["Mark", "Overlay"]
