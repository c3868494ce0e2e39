"""The seasons, their patch notes, and the card data that will replace the notes."""

import csv
import re
import sys
from collections import Counter

import msgspec
import pytest

from sim import Game, Rules, TapsterError, catalog, default_rules
from sim.cards import definitions
from sim.seasons import PATCHES, patch_named
from sim.seasons.notes import notes
from sim.seasons.previews import preview_id
from tests.cards import sandbox
from tests.cards.sandbox import Tavern, dummy, fight, gold, ids, m, stats, wall
from tests.sim.launch_data import in_plain_text, launch_data, retemplated, with_slots_reversed

ARTISAN = "Obsessive Artisan"  # Mission: Buy {0} cards to Discover a Tier {1} minion. ({2} left!)
MUSICIAN = (
    "Eclectic Musician"  # At the end of your turn, give a friendly minion of each type +{0}/+{1} and improve this.
)
GOLDRINN, BANANA = "BGS_018", "BG28_897"
POOL_KINDS = ("minion", "tavern_spell", "timewarp_minion", "timewarp_spell", "trinket", "dark_gift", "hero", "deity")


def season(number):
    return default_rules().at({14: "37.0.2", 15: "37.2"}[number])


def pool(rules):
    return {info.card: info.kind for info in rules.cards() if info.kind in POOL_KINDS}


def faulty(rules):
    return {
        rules.catalog.name(one.card): one.fidelity for one in rules.cards() if one.fidelity in ("stale", "unmodelled")
    }


@pytest.fixture
def play_by(monkeypatch):
    """Sets the sandbox's rules."""
    return lambda rules: monkeypatch.setattr(sandbox, "rules", rules)


@pytest.fixture
def table(shared_data):
    with (shared_data / "season15" / "cards.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


# The patch notes


def test_the_pool_of_season_15_is_the_announced_one(table):
    cards = season(15).catalog
    expected = set(pool(default_rules().at(PATCHES[0].name)))
    for row in table:
        card = cards.resolve(row["card_id"] if row["card_id"] in cards else row["name"])
        if row["change"] == "removed":
            expected.discard(card)
        elif row["change"] == "changed" and not row["kind"].startswith("timewarp"):
            # Retired cards are reworded too, but Season 15's Timewarp has every card that was listed for it.
            continue
        elif row["kind"] not in ("token", "hero_power") and row["duos_only"] == "0":
            expected |= {card} if "naga" not in cards[card].tribes or len(cards[card].tribes) > 1 else set()
    assert set(pool(season(15))) == expected


def test_the_cards_of_season_15_are_as_announced(table):
    def letters(text):
        return re.sub(r"\W", "", text).lower()

    cards, wrong = season(15).catalog, []
    for row in table:
        if row["change"] == "removed" or row["kind"] == "hero":
            continue
        card = cards[row["card_id"] if row["card_id"] in cards else row["name"]]
        stated = [fact for fact in ("tier", "cost", "attack", "health") if row[fact].isdigit()]
        wrong += [(card.name, fact) for fact in stated if getattr(card, fact) != int(row[fact])]
        if row["text"] and letters(row["text"]) != letters(card.plain_text):
            wrong.append((card.name, "text"))
    # Its number of deaths, which the new text merely shows, was 4 before.
    assert wrong == [("C'Thun", "text")]


@pytest.mark.parametrize("patch", [patch.name for patch in PATCHES[1:]])
def test_no_card_of_an_announced_patch_is_stale_or_unmodelled(patch):
    rules = default_rules().at(patch)
    assert (faulty(rules), rules.changes()) == ({}, [])


@pytest.mark.parametrize("patch", PATCHES[1:], ids=lambda patch: patch.name)
def test_each_card_that_a_note_rewords_has_a_definition_for_that_wording(patch):
    rules, earlier = default_rules().at(patch.name), catalog().at(PATCHES[PATCHES.index(patch) - 1].name)
    if catalog().data_patch >= patch:
        pytest.skip("the card data no longer has the earlier wordings")
    own = [note.card for note in notes() if note.patch == patch.name and note.card and note.text]
    reworded = [card for card in own if rules.catalog[card].wording != earlier[card].wording]
    in_play = [card for card in reworded if rules.info(card).kind != "other" or rules.definition(card)]
    assert len(in_play) > 10
    assert [card for card in in_play if getattr(rules.definition(card), "since", patch.name) != patch.name] == []


def test_each_definition_for_a_later_wording_is_chosen_in_its_patch():
    later = [one for one in definitions() if one.since]
    assert later and [one.id for one in later if default_rules().at(one.since).definition(one.id) is not one] == []


def test_each_slot_of_a_note_has_a_number():
    for note in notes():
        text = re.split(r"(?<=[.)])@", note.text or "")[0]
        slots = {int(slot) for slot in re.findall(r"\{(\d)\}", text)}
        assert slots <= set(range(len(note.numbers))), note.name
        assert len(note.golden_numbers) in (0, len(note.numbers)), note.name


def test_no_two_announced_cards_share_an_id():
    names = [note.name for note in notes() if note.card is None]
    assert len(set(map(preview_id, names))) == len(names) > 100
    cards = catalog()
    previews = cards.previews.new_cards
    assert len({card.id for card in previews}) == len({card.dbf for card in previews}) == len(previews)
    assert [card.id for card in previews if cards._printed(card.id) or cards._printed(card.dbf)] == []


def test_a_note_leaves_earlier_patches_alone():
    assert "this game" in season(15).facts(GOLDRINN).plain_text
    assert "this game" not in season(14).facts(GOLDRINN).plain_text
    assert season(14).catalog.resolve(ARTISAN) not in pool(season(14))


# The seasons' mechanics


@pytest.mark.parametrize(("number", "kind"), [(14, "trinket"), (15, "timewarp")])
def test_turns_6_and_9_open_with_the_seasons_choice(play_by, number, kind):
    play_by(season(number))
    choices = {turn + 1: Tavern(turn=turn).end_turn().choice for turn in range(1, 12)}
    assert {turn: choice.kind for turn, choice in choices.items() if choice} == {6: kind, 9: kind}


@pytest.mark.parametrize(("turn", "tier"), [(6, 3), (9, 5)])
def test_the_minor_timewarp_comes_first(play_by, turn, tier):
    play_by(season(15))
    assert {sandbox.facts(card).tier for card in Tavern(turn=turn - 1).end_turn().options} == {tier}


@pytest.mark.parametrize(("number", "gifts"), [(14, 3), (15, 0)])
def test_only_season_14_sells_dark_gifts(number, gifts):
    assert Game(0, season(number)).view(0).dark_gifts_left == gifts


@pytest.mark.parametrize(("number", "own"), [(14, "stealth"), (15, "resilient")])
def test_each_season_has_its_bonus_keywords(play_by, number, own):
    play_by(season(number))
    (minion,) = Tavern([dummy()], hand=["Timewarped Story"]).play(0, 0).board
    assert set(minion.keywords) == {"taunt", "divine_shield", "reborn", "venomous", "windfury", own}


@pytest.mark.parametrize(("attack", "taken"), [(1, 1), (6, 3), (7, 4)])
def test_a_resilient_minion_takes_half_the_damage_of_an_attack_rounded_up(play_by, attack, taken):
    play_by(season(15))
    assert stats(fight([wall(20, "resilient")], [dummy(attack, 1)]).after(1)) == [(0, 20 - taken)]


def test_a_resilient_minion_takes_full_damage_when_it_attacks(play_by):
    play_by(season(15))
    assert fight([dummy(1, 20, "resilient"), wall()], [dummy(7, 9)]).after(1)[0].health == 13


def purchases_until_the_reward(tavern):
    """None if the Artisan's Discover does not come."""
    for bought in range(1, len(tavern.shop) + 1):
        if tavern.buy().choice:
            return bought
    return None


def artisans_at_work(board):
    return Tavern(board, shop=[dummy()] * 7, gold=99)


def artisan(left):
    return m(ARTISAN, numbers=(5, 4, left))


def test_a_mission_is_rewarded_once(play_by):
    play_by(season(15))
    tavern = artisans_at_work([ARTISAN])
    assert purchases_until_the_reward(tavern) == 5
    assert purchases_until_the_reward(artisans_at_work(tavern.choose().board)) is None


@pytest.mark.parametrize(("left", "needed"), [((2, 5), 2), ((0, 5), 5), ((0, 3), 3), ((0, 0), 5)])
def test_a_triple_keeps_a_missions_progress_and_starts_a_finished_one_afresh(play_by, left, needed):
    play_by(season(15))
    tavern = Tavern(map(artisan, left), hand=[ARTISAN]).play()
    assert ids(tavern.hand) == [gold(ARTISAN)]
    assert purchases_until_the_reward(artisans_at_work(tavern.hand)) == needed


# The card data of the launch


@pytest.fixture(scope="module", params=[with_slots_reversed, in_plain_text])
def launched(request, tmp_path_factory):
    return Rules(cards=launch_data(tmp_path_factory.mktemp("launch") / "cards", request.param))


def test_the_launchs_data_starts_season_15_with_the_announced_pool(launched):
    assert (launched.season, faulty(launched), launched.changes()) == (15, {}, [])
    assert [card for card in pool(launched) if "PREVIEW" in card] == []
    assert pool(launched) == {launched.catalog.resolve(card): kind for card, kind in pool(season(15)).items()}
    assert launched._library.check_games(range(2), 50, 1)[1] == []


def test_each_definition_finds_its_numbers_in_the_launchs_data(launched):
    announced = season(15)
    cards = [card for card in announced.catalog.battlegrounds() if card.is_preview]
    assert len(cards) > 300
    assert [card.id for card in cards if launched.numbers(card.id) != announced.numbers(card.id)] == []


def test_cards_play_alike_with_the_launchs_data(play_by, launched):
    play_by(launched)
    assert Tavern([dummy(1, 1, "beast"), gold(MUSICIAN)]).end_turn(2).stats[0] == (19, 19)
    assert Tavern(hand=["Thunder Knight"]).play().sell().held == {"Command the Elements": 1}
    assert purchases_until_the_reward(artisans_at_work([ARTISAN])) == 5


def test_a_preview_id_still_resolves_with_the_launchs_data(play_by, launched):
    cards, preview = launched.catalog, preview_id(MUSICIAN)
    assert cards[preview].id == cards[MUSICIAN].id != preview
    assert cards[preview + "_G"].id == cards.golden(preview) == cards.golden(cards[preview].id)
    play_by(season(15))
    stored = Tavern([dummy(1, 1, "beast"), MUSICIAN], shop=[gold(MUSICIAN)]).view
    assert preview in [card.card for card in stored.us.board]
    view = Game.from_view(stored, 0, launched).view(0)
    assert (view.us.board[1].card, view.shop[0].card) == (cards[MUSICIAN].id, cards.golden(MUSICIAN))
    play_by(launched)
    assert Tavern(view.us.board).end_turn().stats[0] == (4, 4)


def test_season_14_can_still_be_played_with_the_launchs_data(launched):
    rules = Rules(cards=launched.catalog, season=14)
    assert (rules.season, pool(rules)) == (14, pool(season(14)))


@pytest.fixture(scope="module")
def hotfixed(tmp_path_factory):
    def reworded(old, new):
        return lambda card: msgspec.structs.replace(card, text=card.text.replace(old, new))

    edits = {
        "Great Wolf Cub": reworded("Battlecry", "Deathrattle"),
        "Goldrinn, the Great Wolf": reworded("Beasts", "minions"),
        "Hostile Haggler": reworded("two", "three"),
        "Emerald Proto-Whelp": lambda card: retemplated(card, "At the end of your turn, gain +{3}/+2.", (0, 0, 0, 7)),
        "Young Mukla": lambda card: retemplated(card, "[x]<b>Battlecry:</b> Get 3 Tavern\nDish_Bananas.", ()),
        "Flying Monkey": lambda card: None,
    }
    return Rules(cards=launch_data(tmp_path_factory.mktemp("hotfix") / "cards", edits=edits))


def test_a_hotfixed_number_takes_effect_from_a_slot_or_from_plain_text(play_by, hotfixed):
    play_by(hotfixed)
    whelp = sandbox.facts("Emerald Proto-Whelp")
    assert Tavern([whelp.id]).end_turn().stats == [(whelp.attack + 7, whelp.health + 2)]
    assert ids(Tavern(hand=["Young Mukla"]).play().hand) == [BANANA] * 3


def test_a_reworded_card_plays_by_its_new_text(hotfixed):
    derived = {hotfixed.catalog.name(one.card) for one in hotfixed.cards() if one.fidelity == "derived"}
    assert (derived, faulty(hotfixed)) == ({"Great Wolf Cub", "Goldrinn, the Great Wolf", "Hostile Haggler"}, {})
    assert Counter(change.change for change in hotfixed.changes())["reworded"] == 3


def test_an_announced_card_that_the_launchs_data_lacks_is_out_of_the_pool(hotfixed):
    assert hotfixed.catalog.resolve("Flying Monkey") not in pool(hotfixed)


def test_logged_numbers_are_read_and_shown_in_the_card_datas_slots(play_by, hotfixed):
    play_by(hotfixed)
    tavern = Tavern([dummy(1, 1, "beast"), m(MUSICIAN, numbers=(0, 0, 0, 0, 20, 10))]).end_turn()
    assert (tavern.stats[0], tavern.board[1].numbers) == ((11, 21), (0, 0, 0, 0, 23, 13))
    assert purchases_until_the_reward(artisans_at_work([m(ARTISAN, numbers=(0, 0, 0, 2, 4, 5))])) == 2


# The environment


@pytest.mark.parametrize(("value", "number"), [("14", 14), ("15", 15), (" 15\n", 15), ("", None), (" ", None)])
def test_tapster_season_chooses_the_season(monkeypatch, value, number):
    unforced = catalog().data_patch.season.number
    monkeypatch.setenv("TAPSTER_SEASON", value)
    assert catalog.__wrapped__().patch.season.number == Rules().season == (number or unforced)


def test_a_season_that_is_asked_for_beats_tapster_season(monkeypatch):
    monkeypatch.setenv("TAPSTER_SEASON", "15")
    assert Rules(season=14).season == 14


@pytest.mark.parametrize("value", ["13", "fifteen", "37.2", "1\n5"])
def test_a_bad_tapster_season_is_refused_in_one_line(monkeypatch, value):
    catalog()
    monkeypatch.setenv("TAPSTER_SEASON", value)
    with pytest.raises(TapsterError, match=r"\ATAPSTER_SEASON.*Seasons 14 and 15\Z"):
        Rules()


def test_an_unknown_patch_is_refused():
    with pytest.raises(TapsterError, match=r"no patch '37\.1'; there are .*37\.2"):
        patch_named("37.1")


_CARD = """<Entity CardID="BG99_001" ID="200001" version="2">
<Tag enumID="185" name="CARDNAME" type="LocString"><enUS>Newcomer</enUS></Tag>
<Tag enumID="47" name="ATK" type="Int" value="3"/></Entity>"""
_CARD_DATA = f'<?xml version="1.0" encoding="utf-8"?>\n<CardDefs build="255790">{_CARD}</CardDefs>\n'


@pytest.fixture
def card_data(tmp_path, monkeypatch):
    """The file that TAPSTER_CARD_DATA names, with a cache folder of its own."""
    monkeypatch.setattr(sys.modules["sim.catalog"], "user_cache_path", lambda _: tmp_path / "cache")
    monkeypatch.setenv("TAPSTER_CARD_DATA", str(tmp_path / "CardDefs.xml"))
    return tmp_path / "CardDefs.xml"


def test_tapster_card_data_names_the_card_data(card_data):
    card_data.write_text(_CARD_DATA, encoding="utf-8")
    cards = catalog.__wrapped__()
    assert (cards.build, cards["BG99_001"].name, cards["BG99_001"].attack) == (255790, "Newcomer", 3)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "there is no card data file"),
        ("", "is not a"),
        ("\0\1 no XML", "is not a"),
        ("<html><body>Not found</body></html>", "is not a CardDefs.xml"),
        ("<CardDefs></CardDefs>", "is not a CardDefs.xml"),
        (_CARD_DATA.replace("utf-8", "runes"), "is not a"),
        (_CARD_DATA[:150], "is not a whole CardDefs.xml"),
    ],
)
def test_a_bad_tapster_card_data_is_refused_in_one_line(card_data, capsys, content, cause):
    if content is not None:
        card_data.write_text(content, encoding="utf-8")
    with pytest.raises(TapsterError, match=cause) as refusal:
        catalog.__wrapped__()
    assert str(card_data) in str(refusal.value) and "\n" not in str(refusal.value)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (_CARD, "", "holds no Battlegrounds card"),
        ("BG99_001", "CS2_001", "holds no Battlegrounds card"),
        ("</Entity>", "", "is not a whole CardDefs.xml"),
        ('value="3"', 'value="three"', "is not a whole CardDefs.xml"),
    ],
)
def test_card_data_with_a_fault_inside_is_refused_each_time(card_data, old, new, cause):
    card_data.write_text(_CARD_DATA.replace(old, new), encoding="utf-8")
    for _ in range(2):
        with pytest.raises(TapsterError, match=cause):
            catalog.__wrapped__()


def test_a_cache_folder_that_cannot_be_made_is_reported(card_data):
    card_data.write_text(_CARD_DATA, encoding="utf-8")
    (card_data.parent / "cache").touch()
    with pytest.raises(TapsterError, match=r"cannot read .* into .*cache"):
        catalog.__wrapped__()
