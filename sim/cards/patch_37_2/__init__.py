"""The cards that patch 37.2, which opens Season 15, adds, brings back or rewords."""
