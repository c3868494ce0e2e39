"""What the tests of Timewarp cards share."""

from tests.cards.sandbox import facts

BANANA = "BG28_897"
BLOOD_GEM = "BG20_GEM"
BUSKER = "BG26_135"  # Battlecry: Gain 1 Gold next turn
COIN = "BG28_810"
CTHUN = "BGFYM_000"


def offers(tavern):
    """The options of each open choice, taking the first of each."""
    shown = []
    while tavern.choice:
        shown.append(tavern.options)
        tavern.choose()
    return shown


def tiers(cards):
    return {facts(card).tier for card in cards}


def is_gifted(card):
    return any(attached.startswith("BG36_MidGameEffect") for attached in card.attached)


def gained(card):
    """Its stats beyond those printed."""
    return (card.attack - facts(card).attack, card.health - facts(card).health)
