"""What is drawn over the game: markers, a panel and a line. None of it takes the focus or a click."""

from controller.overlay.overlay import DesktopLabel, Overlay

# Names from release 1.
Mark = DesktopLabel

__all__ = ["DesktopLabel", "Mark", "Overlay"]
