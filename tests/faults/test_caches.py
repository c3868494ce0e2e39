"""Whatever is derived is made again when it is damaged."""

import shutil
import sys
import tracemalloc

import pytest

from sim import Rules, cache, catalog, default_rules, rules_at

CARD_DATA = """<?xml version="1.0" encoding="utf-8"?><CardDefs build="255790">
<Entity CardID="BG99_001" ID="200001" version="2">
<Tag enumID="185" name="CARDNAME" type="LocString"><deDE>Neuling</deDE><enUS>New &amp; Old</enUS></Tag>
<Tag enumID="184" name="CARDTEXT" type="LocString"><deDE>Spott</deDE><enUS>&lt;b&gt;Taunt
&lt;/b&gt;</enUS></Tag><Tag enumID="342" name="ARTISTNAME" type="String">Someone</Tag>
<Tag enumID="47" name="ATK" type="Int" value="3"/><Tag enumID="45" name="HEALTH" type="Int" value="0"/>
<ReferencedTag enumID="190" name="TAUNT" type="Int" value="1"/></Entity></CardDefs>"""
DAMAGES = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:-3]),
    "changed": lambda path: path.write_bytes(path.read_bytes().replace(b"e", b"a")),
    "deleted": lambda path: path.unlink(),
}


@pytest.fixture
def cache_folder(tmp_path, monkeypatch):
    catalog()
    for module in ("sim.catalog", "sim.cache"):
        monkeypatch.setattr(sys.modules[module], "user_cache_path", lambda _: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def load_cards(tmp_path, cache_folder):
    (tmp_path / "CardDefs.xml").write_text(CARD_DATA, encoding="utf-8")
    return lambda: sys.modules["sim.catalog"].catalog_from.__wrapped__(tmp_path / "CardDefs.xml")


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("file", ["cards.msgpack", "enUS.msgpack", "deDE.msgpack", "checksums"])
def test_a_damaged_card_cache_is_made_again(load_cards, cache_folder, file, damage):
    load_cards()
    DAMAGES[damage](next(cache_folder.rglob(file)))
    cards = load_cards()
    card = cards["BG99_001"]
    assert (card.name, card.text, card.tags) == ("New & Old", "<b>Taunt\n</b>", {47: 3})
    assert (cards.name(card.id, "deDE"), cards.names("enUS")[card.id]) == ("Neuling", "New & Old")


def test_loaded_cards_outlive_their_cache(load_cards, cache_folder):
    cards = load_cards()
    shutil.rmtree(cache_folder)
    assert (cards.locales(), cards.name("BG99_001", "deDE")) == (["deDE", "enUS"], "Neuling")


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_kept_result_is_used_until_it_is_damaged(cache_folder, damage):
    assert [cache.cached_on_disk(("key",), make) for make in (lambda: "kept", lambda: "new")] == ["kept", "kept"]
    DAMAGES[damage](next((cache_folder / "derived").iterdir()))
    assert [cache.cached_on_disk(("key",), make) for make in (lambda: "new", lambda: "newer")] == ["new", "new"]


def test_results_are_of_one_code_and_few_and_need_no_cache_folder(cache_folder, monkeypatch):
    for stamp in range(40):
        monkeypatch.setattr(cache, "_code_stamp", stamp.__str__)
        assert cache.cached_on_disk(("key",), stamp.__int__) == stamp
    assert len(list((cache_folder / "derived").iterdir())) == 32
    shutil.rmtree(cache_folder)
    cache_folder.touch()
    assert cache.cached_on_disk(("key",), lambda: "made") == "made"


def test_kept_rules_follow_the_overlay(cache_folder, tmp_path):
    seen = {default_rules().fingerprint}
    for attack in (7, 8):
        (tmp_path / "overlay.toml").write_text(f"[cards.BG25_001]\nattack = {attack}")
        seen.add(rules_at(tmp_path).fingerprint)
    assert len(seen) == 3 and rules_at(tmp_path).fingerprint == Rules(tmp_path / "overlay.toml").fingerprint


def test_the_first_reading_of_the_cards_holds_little_of_the_file(load_cards, tmp_path):
    """A daemon keeps for life whatever memory it took then."""
    start, end = CARD_DATA.index("<Entity"), CARD_DATA.index("</CardDefs>")
    card = CARD_DATA[start:end].replace("Spott", "Spott " * 2000)
    cards = "".join(card.replace("BG99_001", f"BG99_{n}").replace("200001", str(n)) for n in range(1, 1000))
    size = (tmp_path / "CardDefs.xml").write_text(CARD_DATA[:start] + cards + CARD_DATA[end:], encoding="utf-8")
    tracemalloc.start()
    load_cards()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < size / 2
