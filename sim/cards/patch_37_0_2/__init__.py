"""The cards that patch 37.0.2 brings back or rewords."""
