import gzip
import lzma
import re

import pytest

from controller import import_paths, last_view
from controller.anonymous import anonymous_lines, anonymous_records
from controller.steps import read_recording
from ledger import Ledger
from tests.controller.log_builder import OUR_NAME, RIVAL_NAME
from tests.controller.test_importing import XML


def round_trip(ledger, path, folder):
    """The anonymous text of a file's match, once it is shown to hold the same match."""
    (match,) = import_paths(ledger, [path])[0].matches
    folder.mkdir()
    for name, content in anonymous_records(ledger, match).items():
        (folder / name).write_bytes(content)
    files = list(folder.iterdir())
    with Ledger(folder / "home") as other:
        import_paths(other, files)
        ours, theirs = (
            [
                entry.fields | {"played": None}
                for entry in one.events()
                if entry.fields["match"] == match and "file" not in entry.fields
            ]
            for one in (ledger, other)
        )
        assert ours == theirs and ours
        assert read_recording(ledger, match) == read_recording(other, match)
    return "".join(gzip.decompress(file.read_bytes()).decode() for file in files)


def test_a_log_loses_its_names_and_keeps_its_match(ledger, log, tmp_path):
    log.fight(True, 2).options(log.minion("BG25_001", 1))
    (path := tmp_path / "Power.log").write_bytes(log.bytes())
    text = round_trip(ledger, path, tmp_path / "out")
    secrets = [*OUR_NAME.replace("#", " ").split(), RIVAL_NAME[:5], "Elder", "90000077", "144115"]
    assert [secret for secret in secrets if secret in log.bytes().decode()] == secrets
    assert [secret for secret in secrets if secret in text] == []
    assert last_view(next((tmp_path / "out").glob("*.gz"))) == last_view(path)


def test_an_xml_loses_its_names_and_keeps_its_match(ledger, tmp_path):
    named = XML.replace(b">A<", b">Hexa<").replace(b'accountLo="7"', b'accountLo="90000077" name="Hexa#2718"')
    (path := tmp_path / "game.xml").write_bytes(named.replace(b"</Game>", b"<!-- Hexa --></Game>"))
    assert not re.search("Hexa|90000077", round_trip(ledger, path, tmp_path / "out"))


@pytest.mark.parametrize(
    "line",
    [
        "TAG_CHANGE Entity=HEXA tag=ZONE value=PLAY",
        "TAG_CHANGE Entity=[entityName=Hexa id=2 zone=PLAY zonePos=0 cardId= player=1] tag=2 value=1",
        "TAG_CHANGE Entity=Hex",
        "    Info[0] = Hexa",
        "NEW_OPCODE Friend=Hexa#2718 Count=1",
        "a greeting from Hexa",
        "TAG_CHANGE Entity=1 tag=2 value=1 by Hexa",
    ],
)
def test_a_name_is_dropped_wherever_a_later_client_puts_it(line):
    lines = [f"D 20:00:00.1 {logger}.DebugPrintPower() - {line}\n" for logger in ("GameState", "Spectator")]
    assert "hex" not in "".join(anonymous_lines(lines)).lower()


@pytest.mark.parametrize(
    "pattern", ["*solo-zhCN*.xz", "*duos-ruRU*.xz", "b35747*.xz", "b233275*xml*.xz", "b37060*1.xml.xz"]
)
def test_real_records_lose_their_names_and_keep_their_match(ledger, shared_data, tmp_path, pattern):
    path = next((shared_data / "games").glob(pattern))
    found = r'PlayerName=([^\r\n#]+)|TAG_CHANGE Entity=([^\[\d][^=#]*) tag=|\blo=(\d{4,})|(?: name|Lo)="([^"#]{4,})'
    secrets = {"".join(groups) for groups in re.findall(found, lzma.decompress(path.read_bytes()).decode())}
    # The innkeeper and the bots are named after cards.
    text = re.sub(r"entityName=[^=]*=|GameEntity|UNKNOWN HUMAN PLAYER", "", round_trip(ledger, path, tmp_path / "out"))
    assert len(secrets) > 1 and [secret for secret in secrets if secret in text] == []
