"""The tray icon and the first start's window, which a player on Windows sees. Run it with `python -m tui.tray`."""
