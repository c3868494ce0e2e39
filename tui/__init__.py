"""All that a person sees: the `tapster` commands (`tui.cli.main`) and the Textual screen (`tui.screen.TapsterApp`).

Nothing of the product is imported here, so that `tapster --help` stays quick.
"""

import sys

_print_traceback = sys.excepthook
# Set here because Ctrl-C can come while the commands are still loading.
sys.excepthook = lambda kind, error, traceback: kind is KeyboardInterrupt or _print_traceback(kind, error, traceback)
