"""The real client: find and follow its log, and turn it into Views and match events.

- `import_paths(ledger, paths)` records files, folders or zips, as `[Imported(file, matches)]`.
- `read_records(path)` streams a file's `GameRecord`s; `last_view(path)` is the last decision open in it.
- `LogReader` takes a growing Power.log in any pieces: `feed(data)` returns new events, `view()` the screen's View.
- `find_logs_folder()` gives a `LogsSearch(folder, looked)`.
- `LogFollower(logs_dir, callback, ledger)` has `start()` and `stop()`. It records every match in the ledger, and
  calls back on its own thread with a `LogUpdate(path, view, match, events, build, patch, locale, problem)`.
- `screen` reads pictures of the game, `executor` makes a move with the mouse, and `overlay` draws on the game.
  They are slow to import, so each is imported by its own name.
"""

from typing import TYPE_CHECKING

from sim.lazy import on_first_use

if TYPE_CHECKING:
    from controller.follower import LogFollower, LogUpdate
    from controller.importing import Imported, import_paths
    from controller.install import LogsSearch, find_logs_folder
    from controller.reader import GameRecord, LogReader
    from controller.records import last_view, read_records
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "GameRecord",
    "Imported",
    "LogFollower",
    "LogReader",
    "LogUpdate",
    "LogsSearch",
    "find_logs_folder",
    "import_paths",
    "last_view",
    "read_records",
]
