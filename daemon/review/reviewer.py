"""Reviews games with a home's advisor, and keeps the reviews of recorded matches."""

import hashlib
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

import policy
from daemon.models import hash_of, model_in_use
from daemon.playbooks import playbook_in_use, playbook_stamp
from daemon.replay.cache import code_hash, reader_hash
from daemon.review.decisions import MoveVerdict, PlayedGame, judge, settled
from daemon.review.findings import Review, TurnRow, review_of
from daemon.review.pace import agent_pace, ladder_pace, pace_of
from daemon.settings import rule_texts
from ledger import Ledger
from policy import Advisor
from sim import odds, rules_at


class Reviewer:
    """Its methods may be called from several threads. Each move is judged once."""

    def __init__(self, home: Path) -> None:
        self._home, self._model, self._rules = home, model_in_use(home), rules_at(home)
        self._advisor: Advisor | None = None
        self._loading = threading.Lock()
        self._verdicts: dict[tuple[str | None, int], MoveVerdict] = {}

    def verdict(self, game: PlayedGame, index: int) -> MoveVerdict | None:
        """On the decision of that index. None in a match of another season."""
        if game.other_season:
            return None
        verdict, turns = self._judged(game, index), {one.view.turn for one in game.decisions[index : index + 2]}
        is_last = index + 1 == len(game.decisions) or len(turns) > 1
        return verdict if is_last or not verdict.cost else settled(verdict, self._judged(game, index + 1))

    def _judged(self, game: PlayedGame, index: int) -> MoveVerdict:
        with self._loading:
            self._advisor = self._advisor or Advisor(self._model, self._rules, playbook=playbook_in_use(self._home))
        if (game.match, index) not in self._verdicts:
            self._verdicts.setdefault((game.match, index), judge(game.decisions[index], self._advisor))
        return self._verdicts[game.match, index]

    def stages(self, game: PlayedGame) -> Iterator[tuple[float, Review]]:
        """The review as it grows, each time with the share of the work done. The last is whole, and has 1."""
        path, key = self._keeping(game)
        with suppress(OSError, msgspec.DecodeError):
            if path and (kept := path.read_bytes()).startswith(key):
                yield 1, msgspec.msgpack.decode(kept.removeprefix(key), type=Review)
                return
        turns, verdicts = self._turns(game), dict[int, MoveVerdict]()
        for index in range(0 if game.other_season else len(game.decisions)):
            yield index / len(game.decisions), review_of(game, turns, verdicts)
            if verdict := self.verdict(game, index):
                verdicts[index] = verdict
        review = review_of(game, turns, verdicts)
        # A full disk costs only the time to review the match again.
        with suppress(OSError):
            if path:
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(key + msgspec.msgpack.encode(review))
        yield 1, review

    def _turns(self, game: PlayedGame) -> list[TurnRow]:
        rules, comparable = self._rules.at(game.patch), not (game.other_season or game.duos)
        agent = agent_pace(self._model, rules) if comparable and game.fights else {}
        return [
            TurnRow(
                turn=fight.turn,
                you=pace_of(fight.scene.us, rules) if fight.scene else None,
                agent=agent.get(fight.turn),
                ladder=ladder_pace(fight.turn) if comparable else None,
                opponent=fight.scene.them.hero if fight.scene else None,
                opponent_stats=pace_of(fight.scene.them, rules).stats if fight.scene else None,
                result=fight.result,
                damage=fight.damage,
                odds=odds(fight.scene, rules=rules) if fight.scene and not game.duos else None,
            )
            for fight in game.fights
        ]

    def _keeping(self, game: PlayedGame) -> tuple[Path | None, bytes]:
        """Where a recorded match's review is kept, and a hash of all that it is made from."""
        if game.match is None:
            return None, b""
        with Ledger(self._home) as ledger:
            advisor = hash_of(self._model), playbook_stamp(ledger), rule_texts(self._home)
        code = code_hash(Path(__file__).parent, Path(policy.__file__).parent) + reader_hash()
        key = hashlib.sha256(code + repr(advisor).encode() + msgspec.msgpack.encode(game)).digest()
        return self._home / "reviews" / hashlib.sha256(game.match.encode()).hexdigest()[:16], key
