"""Commands that use the simulator alone: a scene's odds, its best order, and whole games."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from tui.commands import Commands
from tui.commands.cards import PatchFileOption, rules_in_force
from tui.output import AsJson, counted, emit, emit_json, progress, say

if TYPE_CHECKING:
    from sim import BotResult, Odds, Rules

T = TypeVar("T")
Scenes = Annotated[Path, typer.Argument(metavar="SCENES", help="A .json file of one scene, or a .jsonl file of many.")]
Threads = Annotated[
    int, typer.Option(metavar="N", min=1, max=256, help="How many threads to use. It does not change the result.")
]
Seed = Annotated[int, typer.Option(metavar="N", min=0, max=2**63 - 1, help="The same seed gives the same result.")]
# About how much work goes by between two steps of a progress bar.
_FIGHTS_A_STEP, _GAMES_A_STEP = 200_000, 200


class AgentName(StrEnum):
    BOT = "bot"
    BEST = "best"


def _batches(items: Sequence[T], size: int, label: str) -> Iterator[Sequence[T]]:
    """Yields the items in batches, behind a progress bar."""
    with progress(label, len(items)) as advance:
        for start in range(0, len(items), size):
            yield items[start : start + size]
            advance(start + size)


def _describe(odds: "Odds", rules: "Rules") -> str:
    from tui.wording import percent

    lines = [
        f"Win {percent(odds.win)}, tie {percent(odds.tie)}, loss {percent(odds.loss)}. "
        f"Mean damage dealt {odds.damage_dealt:.1f}, taken {odds.damage_taken:.1f}. "
        f"Lethal to them {percent(odds.lethal_dealt)}, to us {percent(odds.lethal_taken)}."
    ]
    for label, cards in (("Not modelled", odds.unmodelled), ("Uncertain from the log", odds.uncertain)):
        if cards:
            lines.append(f"  {label}: {', '.join(map(rules.catalog.name, cards))}.")
    return "\n".join(lines)


def odds(
    scenes: Scenes,
    runs: Annotated[int, typer.Option(metavar="N", min=1, max=10**9, help="Fights for each scene.")] = 10_000,
    watch: Annotated[bool, typer.Option("--watch", help="Also show one fight, attack by attack.")] = False,
    threads: Threads = 1,
    seed: Seed = 0,
    patch_file: PatchFileOption = None,
    as_json: AsJson = False,
) -> None:
    """Work out the odds of each scene's fight."""
    import msgspec

    import sim
    from tui.fight_log import narrate

    rules = rules_in_force(patch_file)
    for batch in _batches(sim.read_scenes(scenes, rules), max(1, _FIGHTS_A_STEP * threads // runs), "Fighting"):
        for scene, result in zip(batch, sim.odds_of_each(batch, runs, threads, seed, rules), strict=True):
            row, lines = msgspec.structs.asdict(result), [_describe(result, rules)]
            if watch:
                row["fight"] = fight_log = sim.watch(scene, seed, rules)
                lines += narrate(fight_log, scene.patch)
            emit(as_json, row, "\n".join(lines))


def arrange(
    scenes: Scenes, threads: Threads = 1, seed: Seed = 0, patch_file: PatchFileOption = None, as_json: AsJson = False
) -> None:
    """Find the board order that is likeliest to win each scene's fight."""
    import msgspec

    import sim

    rules = rules_in_force(patch_file)
    for [scene] in _batches(sim.read_scenes(scenes, rules), 1, "Arranging"):
        best = sim.arrange(scene, threads, seed, rules)
        names = ", ".join(f"{rules.catalog.name(scene.us.board[i].card)} (#{i + 1})" for i in best.order)
        text = f"Order: {names or 'no minions'}\n{_describe(best.odds, rules)}"
        emit(as_json, {"order": best.order, **msgspec.structs.asdict(best.odds)}, text)


def _games(agent: AgentName, seeds: Sequence[int], threads: int, boards: bool, rules: "Rules") -> Iterator["BotResult"]:
    import sim

    if agent is AgentName.BOT:
        for batch in _batches(seeds, _GAMES_A_STEP * threads, "Playing"):
            yield from sim.play_bots(batch, threads, boards, rules)
        return
    from concurrent.futures import ThreadPoolExecutor

    from daemon.models import model_in_use
    from daemon.playbooks import playbook_in_use
    from ledger import home
    from policy import GAME_EFFORT, Advisor, play_game

    advisor = Advisor(model_in_use(home()), rules, GAME_EFFORT, playbook_in_use(home()))
    with ThreadPoolExecutor(threads) as pool, progress("Playing", len(seeds)) as advance:
        yield from counted(pool.map(lambda seed: play_game(advisor, seed), seeds), advance)


def play(
    agent: Annotated[
        AgentName, typer.Option(help="The scripted bot, or the model that gives the advice.")
    ] = AgentName.BEST,
    games: Annotated[int, typer.Option(metavar="N", min=1, max=10**8, help="How many games to play.")] = 10,
    boards: Annotated[bool, typer.Option("--boards", help="Also print our side at the start of each fight.")] = False,
    threads: Threads = 1,
    seed: Seed = 0,
    patch_file: PatchFileOption = None,
    as_json: AsJson = False,
) -> None:
    """Play one seat against seven scripted bots. Game i has seed N + i."""
    from tui import wording

    places = []
    for number, game in enumerate(
        _games(agent, range(seed, seed + games), threads, boards, rules_in_force(patch_file))
    ):
        places.append(game.place)
        scenes = [fight.scene for fight in game.fights] if boards else []
        if as_json:
            turns = {"turns": [{"turn": scene.turn, "side": scene.us} for scene in scenes]} if boards else {}
            emit_json({"seed": seed + number, "place": game.place, **turns})
        elif boards:
            say(f"Seed {seed + number}: {wording.ordinal(game.place)}")
            say("\n".join(f"  Turn {scene.turn:<3}{wording.row(scene.us.board, scene.patch)}" for scene in scenes))
    if not as_json:
        first, top_four = (wording.percent(sum(place <= best for place in places) / games) for best in (1, 4))
        say(f"Mean place {sum(places) / games:.2f} in {games} played; first {first}, top four {top_four}.")


COMMANDS: Commands = {"odds": odds, "arrange": arrange, "play": play}
