"""Seconds from starting the tray until its daemon answers, three times in a new home: `python start_up.py`.

Run it with the download's Python, right after installing. The first start then compiles the code and reads the cards.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from daemon.process import is_running

# A daemon that has just stopped may still hold its log.
with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
    command = [sys.executable, "-m", "tui.tray", home]
    for start in ("first", "second", "third"):
        began = time.perf_counter()
        with subprocess.Popen(command) as tray:
            while not is_running(Path(home)) and tray.poll() is None:
                time.sleep(0.1)
            print(f"{start} start: {time.perf_counter() - began:.1f} s", flush=True)
            subprocess.run([*command, "--quit"], check=True)
