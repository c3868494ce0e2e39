import json
import lzma

from controller import LogReader, import_paths

# A record states its place by PLAYSTATE alone. These two end at a concede, with eight and seven players alive.
CONCEDED = {"b226928-solo-xml-1.xml.xz": 8, "b233275-solo-xml-1.xml.xz": 7}


def records(shared_data):
    paths = sorted((shared_data / "games").glob("*.xz"))
    assert paths
    return [(path, json.loads(path.with_name(path.name.split(".")[0] + ".json").read_text())) for path in paths]


def test_each_record_imports_as_it_states(shared_data, ledger):
    for path, truth in records(shared_data):
        truth["place"] = CONCEDED.get(path.name, truth["place"])
        (imported,) = import_paths(ledger, [path])
        assert len(imported.matches) == (truth["mode"] != "other"), path.name
        for match in map(ledger.match, imported.matches):
            for key in ("build", "mode", "hero", "place", "complete"):
                assert getattr(match, key) == truth[key], (path.name, key)
            fights = [fight for fight in match.fights if fight.result]
            for fight, true in zip(fights, truth["fights"] or [], strict=truth["fights"] is not None):
                assert (fight.turn, fight.result) == (true["turn"], true["result"]), path.name
                assert true["damage"] in (None, fight.damage), path.name


def test_each_decision_is_on_screen_as_the_player_met_it(shared_data):
    for path, truth in records(shared_data):
        if not truth.get("decisions"):
            continue
        lines, reader, done = lzma.decompress(path.read_bytes()).split(b"\n"), LogReader(), 0
        for decision in truth["decisions"]:
            reader.feed(b"\n".join(lines[done : decision["line"]]) + b"\n")
            view, done = reader.view(), decision["line"]
            rows = {"shop": view.shop, "board": view.us.board, "hand": view.us.hand}
            seen = {"turn": view.turn, "gold": view.gold, "tier": view.us.tier}
            seen |= {name: [card.card for card in row] for name, row in rows.items()}
            assert seen == {key: decision[key] for key in seen}, (path.name, done)
            # The client lets a lone minion be picked up, which moves nothing.
            legal = {*decision["legal"], "end_turn"} - ({"move"} if len(view.us.board) == 1 else set())
            assert {action.kind for action in view.legal} == legal, (path.name, done)
        assert reader.locale == path.name.split("-")[2], path.name
