"""Ids of the cards that other cards' texts name as a group."""

AUTOMATON = "BG_TTN_401"
BEETLE = "BG28_603t"
BLOOD_GEMS = ("BG20_GEM", "BG20_GEM_Taunt", "BG20_GEM_DivineShield", "BG20_GEM_Reborn")
BOUNTIES = ("BG33_811", "BG33_812", "BG33_813", "BG33_814", "BG33_815")
CHROMADRAKES = ("BG34_634t", "BG34_635t", "BG34_636t", "BG34_637t", "BG34_638t")
INVOCATIONS = ("Invocation of Earth", "Invocation of Fire", "Invocation of Air", "Invocation of Water")
MECHA_DEMONS = ("BG25_807t", "BG25_807t2", "BG25_807t3", "BG25_807t4")
TAVERN_COIN = "BG28_810"
VOLUMIZERS = ("BG34_170t", "BG34_170t2", "BG34_170t3")
