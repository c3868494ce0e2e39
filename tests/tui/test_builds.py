"""The builds' command and their page."""

from msgspec.structs import replace

from daemon import PinBuild
from policy.playbook.builds import builds_for
from sim import default_rules
from sim.view import LikelyBuild
from tests.tui.screens import ADVICE, FULL, LIVE, sees
from tui.screen import TapsterApp

TYPES = ("beast", "demon", "dragon", "mech", "undead")


def test_the_command_lists_the_builds_of_some_types(tapster, home):
    rows = tapster("builds", "--types", "Mechs", "--json").rows
    assert {row["tribe"] for row in rows} - {None} == {"mech"} and rows[0]["core"][0]["share"] > 0
    assert [row["place"] for row in rows] == sorted(row["place"] for row in rows)
    assert "Commit: when you have" in tapster("builds", "--evidence").out and not home.exists()


async def test_the_page_lists_this_lobbys_builds_and_pins_one(server):
    builds = sorted(builds_for((), default_rules()).builds, key=lambda build: build.place)
    ours = [build.name for build in builds if build.tribe in (None, *TYPES)]
    pinned = LikelyBuild(name=ours[0], chance=0.1, pinned_cost=0.25)
    server.start(replace(LIVE, view=replace(FULL, tribes=TYPES), advice=replace(ADVICE, builds=(pinned,))))
    async with TapsterApp(server.home).run_test(size=(120, 44)) as pilot:
        await sees(pilot, "Turn 9")
        await pilot.press("6")
        text = await sees(pilot, "You lack")
        assert all(name in text for name in ours) and f"This lobby {len(ours)}]" in text and len(ours) < len(builds)
        await pilot.press("p")
        await sees(pilot, f"Playing for {ours[0]} costs 0.25 places")
        await pilot.press("p")
        while len(server.requests) < 2:
            await pilot.pause()
    assert server.requests == [PinBuild(build=ours[0]), PinBuild()]
