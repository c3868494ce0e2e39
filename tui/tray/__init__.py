"""What a player on Windows sees of the download: its first start, and its icon in the tray. `python -m tui.tray`."""
