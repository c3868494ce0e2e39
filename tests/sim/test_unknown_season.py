"""Card data of a season that Tapster has no record of: its pool, types and mechanics follow the data and the log."""

import shutil

import msgspec
import pytest

from controller.game import seasons
from sim import Card, Catalog, Rules, Side, catalog, default_rules
from sim.rules.pool import is_unknown_season
from tests.controller.log_builder import Log

POOL_MINION, DARK_GIFT = 1456, 4855


def retagged(folder, changes):
    """The installed cards, each with the tags that `changes` gives for it."""
    shutil.copytree(catalog()._folder, folder)
    stored = msgspec.msgpack.decode((folder / "cards.msgpack").read_bytes())
    for card in map(catalog().get, stored["battlegrounds"]):
        stored["cards"][card.id] = msgspec.structs.replace(card, tags=card.tags | changes(card))
    stored["build"] = 280_000
    (folder / "cards.msgpack").write_bytes(msgspec.msgpack.encode(stored))
    return Catalog(folder)


@pytest.fixture(scope="module")
def next_season(tmp_path_factory):
    """It has no Dark Gifts, and it swaps half of the minions for retired ones."""
    retired = [card.id for card in catalog().battlegrounds() if card.id[:4] in ("BG25", "BG26") and card.tier]
    returning = {card for card in retired if catalog().golden(card)}

    def changes(card):
        is_pooled = card.id in returning or (card.tag(POOL_MINION) and card.dbf % 2)
        return {POOL_MINION: int(is_pooled), DARK_GIFT: 0}

    return retagged(tmp_path_factory.mktemp("season") / "cards", changes)


def test_it_plays_with_the_types_and_mechanics_that_it_has_cards_for(next_season):
    known, rules = default_rules(), Rules(cards=next_season)
    assert is_unknown_season(next_season) and not is_unknown_season(known.catalog)
    assert set(rules.types) == {*known.types, "naga"} != set(known.types)
    assert (rules.settings.dark_gift_uses, known.settings.dark_gift_uses) == (0, 3)
    assert rules.settings.lesser_trinket_turn == 6


def test_card_data_without_one_of_the_seasons_types_has_its_own(tmp_path):
    cards = retagged(tmp_path / "cards", lambda card: {POOL_MINION: 0} if "aberration" in card.tribes else {})
    assert set(Rules(cards=cards).types) == {*default_rules().types, "naga"} - {"aberration"}


def test_the_mechanics_of_another_season_do_not_bring_that_seasons_pool(next_season, monkeypatch):
    log = Log().start("GT_BATTLEGROUNDS", "BuildNumber=280000")
    log.set(log.game, BACON_ALT_TAVERN_SYSTEM_ACTIVE=1)
    assert log.view().patch == "37.2"
    monkeypatch.setattr(seasons, "catalog", lambda: next_season)
    assert log.view().patch == next_season.data_patch.name == "37.0.2"


def test_a_deity_without_a_definition_is_named():
    assert default_rules().unmodelled([Side(board=(), deity=Card(card="BG77_001"))]) == ("BG77_001",)
