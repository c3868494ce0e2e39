"""Patch files, and card data newer than the definitions."""

import csv
import shutil

import msgspec
import pytest

import sim
from sim import Catalog, Facts, Rules, Scene, TapsterError, catalog, default_rules
from tests.cards.sandbox import side, stats, wall

RIDER, PUP, GNOLL = "BG25_001", "BG36_207", "BG25_013"


def after_first_attack(rules, *board):
    steps = sim.watch(Scene(us=side(board), them=side([wall()])), rules=rules).steps
    return stats(next(step for step in steps if step.kind == "settled").boards[0])


def test_the_pool_is_that_of_the_patch(shared_data):
    with (shared_data / "pool.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if not row["kind"].startswith(("x_", "excluded"))]
    outside = ("hero_power", "buddy", "darkmoon_prize", "deity", "other")
    pool = {info.card: info.kind for info in default_rules().cards() if info.kind not in outside}
    assert pool == {row["card_id"]: row["kind"].removesuffix("_tier7") for row in rows}


def test_the_definitions_answer_to_the_data_they_were_written_for():
    if catalog().build != 255790:
        pytest.skip("newer card data is installed")
    assert default_rules().changes() == []
    assert [info.card for info in default_rules().cards() if info.fidelity in ("stale", "unmodelled")] == []


def test_an_overlay_changes_numbers_the_pool_and_definitions(patched_rules):
    rules = patched_rules(
        f"""\ufeff[pool]\r\nadd = ["{GNOLL}"]\r\nremove = ["risen rider"]\r\n
        [cards."Wolf Pup"]\r\nattack = 7\r\nnumbers = [10, 20]\r\n
        [cards.{RIDER}]\r\napproximate = "a trial"
        definition = '''
        on.rally(do.buff(who.OTHERS.where(has.BEAST & ~has.GOLDEN), n(0) + 2, golden(3, 6) * num.TIER)),
        '''"""
    )
    assert after_first_attack(rules, PUP, RIDER) == [(7, 6), (12, 21)]
    assert after_first_attack(rules, RIDER, PUP) == [(2, 1), (9, 9)]
    assert (rules.info(RIDER).fidelity, rules.info(RIDER).reason) == ("approximate", "a trial")
    assert {(change.card, change.change) for change in rules.changes()} == {(GNOLL, "new"), (RIDER, "gone")}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n[settings\n", r"line 2"),
        ("# round_robin\n[settings]\n\nround_robin = 3", r"line 4: Expected `bool`"),
        ("[settings]\nround_robbin = true", r"line 2: .*unknown field `round_robbin`"),
        ("\n[card.BG25_001]\nattack = 1", r"line 2: there is no section \[card\]"),
        ('[pool]\nadd = [\n"BG25_001",\n"Risen Ryder"]', r"line 4: there is no card 'Risen Ryder'"),
        ('[pool]\nadd = ["BG20_GEM"]', r"line 2: BG20_GEM is not a plain minion"),
        (f"[cards.{PUP}]\ntier = 2\n[cards.{RIDER}]\nattack = 1\ntier = 9", r"line 5: Expected `int` <= 7"),
        (f"[cards.{PUP}]\ndefinition = 'on.rally(do.buf(who.ME, 1, 1))'", r"line 2: do.buf is no part"),
        (
            f"[cards.{PUP}]\ndefinition = '''\non.rally(),\non.rally(do.get('BG0'))\n'''",
            r"line 4: there is no card BG0",
        ),
        (f"[cards.{PUP}]\ndefinition = 'do.gold(1)'", r"line 2: expected an ability"),
        (f"[cards.{PUP}]\ndefinition = 'on.rally(do.gold(n(9)))'", r"line 2: a number's slot"),
        (f"[cards.{PUP}]\ndefinition = 'on.rally('", r"line 2: "),
        (f"\n[cards.{PUP}]\ndefinition = 'on.rally(do.buff(1, who.ME, 1))'", r"line 3: .*wrong kind"),
    ],
)
def test_a_malformed_overlay_is_refused_with_its_line(patched_rules, text, cause):
    with pytest.raises(TapsterError, match=cause):
        patched_rules(text)


@pytest.mark.parametrize(
    "text", ["__import__('os').getcwd()", "do.Counter.__class__", "new.Name('card', 1)", "[n for n in ()]", "'a' * 9"]
)
def test_a_definition_is_data_and_no_python_runs(patched_rules, text):
    with pytest.raises(TapsterError, match="no part of the card language"):
        patched_rules(f'[cards.{PUP}]\ndefinition = "{text}"')


@pytest.fixture
def next_patch(tmp_path):
    """The card cache as a newer `hearthstone-data` would fill it: a card reworded, one buffed, one new, two gone."""
    folder = shutil.copytree(catalog()._folder, tmp_path / "cards")
    stored = msgspec.msgpack.decode((folder / "cards.msgpack").read_bytes())
    cards = stored["cards"]
    pup, bonehead, rider = (msgspec.convert(cards[card], Facts) for card in (PUP, "BG28_300", RIDER))
    cards[PUP] = msgspec.structs.replace(pup, tags=pup.tags | {2: 50})
    cards["BG28_300"] = msgspec.structs.replace(bonehead, text="<b>Deathrattle:</b> Summon three 1/1 Skeletons.")
    cards["BG99_001"] = Facts("BG99_001", 999_001, "Newcomer", "<b>Rally:</b> Win.", rider.tags | {1429: 0})
    cards[RIDER] = msgspec.structs.replace(rider, tags=rider.tags | {1456: 0})
    stored["battlegrounds"] = [*(card for card in stored["battlegrounds"] if card != "BG20_GEM"), "BG99_001"]
    del cards["BG20_GEM"]
    (folder / "cards.msgpack").write_bytes(msgspec.msgpack.encode(stored))
    return Rules(cards=Catalog(folder))


def test_newer_data_loads_lists_its_changes_and_plays(next_patch):
    changes = {(change.card, change.change) for change in next_patch.changes()}
    assert changes == {("BG99_001", "new"), (RIDER, "gone"), ("BG28_300", "reworded")}
    assert [next_patch.fidelity(card) for card in (PUP, "BG28_300", "BG99_001")] == ["exact", "derived", "unmodelled"]
    assert after_first_attack(next_patch, PUP, RIDER)[1] == (52, 2)
    assert next_patch._library.check_games(range(5), 50, 1)[1] == []
