import pytest
from msgspec.structs import replace

from daemon import PlayerSettings
from daemon.models import folder_of, model_in_use, pin, prune, read_registry, rollback
from daemon.night import run_night
from daemon.service import Service
from ledger.model_events import AdviceGiven, ModelRefused
from policy import SHIPPED
from sim import Game, TapsterError
from tests.daemon.nights import add_match, candidate, make_ruling, promoted


def test_pin_and_rollback(ledger):
    def roll_back():
        ledger.append(rollback(read_registry(ledger), "player", ""))
        return read_registry(ledger).in_use

    assert model_in_use(ledger.home) == SHIPPED
    first = promoted(ledger)
    assert pin(ledger, f" {first.upper()}") == first
    second = promoted(ledger)
    assert model_in_use(ledger.home) == folder_of(ledger.home, first)
    with pytest.raises(TapsterError, match="not passed the gates"):
        pin(ledger, candidate(ledger))
    assert (pin(ledger, None), roll_back(), pin(ledger, second), roll_back()) == (second, first, second, first)
    assert roll_back() == "shipped"
    with pytest.raises(TapsterError, match="none before"):
        roll_back()


def test_pruning_keeps_what_may_still_be_used(ledger):
    line = [promoted(ledger) for _ in range(5)]
    refused = [candidate(ledger) for _ in range(4)]
    ledger.append(*(ModelRefused(model=model, gate="G3", reason="") for model in refused))
    waiting = candidate(ledger)
    pin(ledger, line[0])
    assert prune(ledger) == [line[1], refused[0]] and prune(ledger) == []
    assert {path.name for path in (ledger.home / "models").iterdir()} == {line[0], *line[2:], *refused[1:], waiting}
    with pytest.raises(TapsterError, match="pruned"):
        pin(ledger, line[1])


def test_a_model_and_a_ruling_reach_the_daemon_only_between_matches(ledger, eventually):
    service, view = Service(ledger, PlayerSettings()), Game().view(0)
    coach = service._coach
    coach.see(view)
    eventually(lambda: service._advice_log._moves)
    model = promoted(ledger)
    make_ruling(ledger, subject="s", overlay="cards.BG25_001.attack = 9", by="night", evidence="")
    for during in (view, None):
        coach.see(during)
        service._follow_models()
        assert service._model == "shipped" and not coach._advisor.rules.rulings
    coach.see(replace(view, phase="over", legal=(), choice=None))
    service._follow_models()
    assert service._model == model and coach._advisor.rules.facts("BG25_001").attack == 9
    assert eventually(lambda: ledger.read(AdviceGiven))[0].model == "shipped"


def test_a_daemon_restarted_during_a_match_keeps_that_matchs_model(ledger):
    first = promoted(ledger)
    add_match(ledger)
    promoted(ledger)
    assert Service(ledger, PlayerSettings())._model == first


def test_a_damaged_model_gives_way_to_the_last_sound_one_and_the_night_rolls_it_back(ledger, caplog):
    sound, lost, altered = (promoted(ledger) for _ in range(3))
    (folder_of(ledger.home, lost) / "model.onnx").unlink()
    # This one would still load.
    with (folder_of(ledger.home, altered) / "settings.json").open("a") as settings:
        settings.write("\n")
    service = Service(ledger, PlayerSettings())
    assert service._model == sound and f"{altered} is damaged" in service._broadcast.state.off["model"]
    assert model_in_use(ledger.home) == folder_of(ledger.home, sound) and f"{altered} is damaged" in caplog.text
    (report,) = run_night(ledger, 1, lambda _: None, only=["review"])
    assert altered in report.detail and read_registry(ledger).line == ["shipped", sound]
    service._follow_models()
    assert service._model == sound and "model" not in service._broadcast.state.off
