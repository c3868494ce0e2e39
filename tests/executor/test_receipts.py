"""The confirmation of a move, on moves that real players made."""

import lzma
import re
from collections import Counter

from msgspec.structs import replace

from controller import LogReader
from controller.executor.receipts import confirms, first_receipt
from controller.screen.gestures import landing

SENT = re.compile(rb"(?m)^(?=.*GameState\.(?:SendOption\(\)|SendChoices\(\) - id=))")


def moves(view):
    """The legal moves, with a minion's play once for each gap."""
    for action in view.legal:
        gaps = range(len(view.us.board) + 1) if action.kind == "play" and landing(view, action) is not None else ()
        yield from [replace(action, position=gap) for gap in gaps] or [action]


def test_each_real_move_confirms_one_legal_move_and_no_other(shared_data):
    kinds = Counter()
    for path in sorted((shared_data / "games").glob("*-solo-*.log.xz")):
        reader = LogReader(advise_only=True)
        opening, *pieces = SENT.split(lzma.decompress(path.read_bytes()))
        reader.feed(opening)
        for piece in pieces:
            view, receipt = reader.view(), first_receipt(piece.decode(errors="replace"))
            if view and receipt:
                confirmed = [action for action in moves(view) if confirms(receipt, view, action)]
                # Dragging a card along the shop is no move of ours.
                shuffles_shop = receipt.kind == "move" and receipt.actor in [card.entity for card in view.shop]
                assert len(confirmed) == (not shuffles_shop), (path.name, receipt)
                kinds.update(action.kind for action in confirmed)
            reader.feed(piece)
    assert kinds.keys() >= {"buy", "sell", "play", "move", "refresh", "freeze", "upgrade", "hero_power", "choose"}
