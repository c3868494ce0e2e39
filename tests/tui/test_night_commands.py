from html.parser import HTMLParser

from msgspec.structs import replace

from daemon.night import run_night
from ledger import Ledger
from ledger.model_events import LearnerStarted, ModelPromoted, TrainingFinished
from sim import Card, Side
from tests.daemon.nights import SURE_WIN, add_match, candidate, make_ruling, promoted

ODD = "<script>[b]\x1b[2J&amp;"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_the_report_of_an_empty_ledger(tapster, home):
    assert [row["rows"] for row in tapster("report", "--json").rows] == [[]] * len(tapster("report", "--json").rows)
    assert "No night has run yet" in Page(home / "report.html").text


def test_the_report_tells_the_night_and_text_stays_text(tapster, home, tmp_path, monkeypatch):
    monkeypatch.setattr("daemon.review.pace.LOBBIES", 1)
    with Ledger(home) as ledger:
        add_match(ledger, ["win", "loss"], replace(SURE_WIN, them=Side(board=(Card(card="BG20_100", attack=2),))), 3)
        make_ruling(ledger, subject="s", overlay="cards.BG25_001.attack = 9", by="player", evidence=ODD)
        model = candidate(ledger, damage=lambda folder: (folder / "model.onnx").write_text(""))
        list(run_night(ledger, 0, lambda _: None, only=["replay", "anchor", "gate"]))
    said = tapster("report", "--html", tmp_path / "page.html").out
    assert "<script>[b]" in said and "\x1b" not in said
    page = Page(tmp_path / "page.html")
    assert "you won 1 of 2 fights" in page.text
    assert page.tags.count("svg") == 3 and "script" not in page.tags
    assert all(words in page.text for words in (ODD, "too early to tell", f"{model} is refused at G1", "0 of 2 fights"))


def test_models_are_listed_pinned_and_rolled_back(tapster, home):
    with Ledger(home) as ledger:
        model = promoted(ledger)
    assert [(row["model"], row["in_use"]) for row in tapster("models", "--json").rows] == [
        ("shipped", False),
        (model, True),
    ]
    for words, in_use in ((["pin", "shipped"], "shipped"), (["unpin"], model), (["rollback"], "shipped")):
        assert tapster("models", *words, "--json").rows == [{"in_use": in_use}]


def test_commands_take_the_model_in_use(tapster, home, tmp_path):
    with Ledger(home) as ledger:
        # It was stored so. One that is damaged later gives way to the model before it.
        model = candidate(ledger, damage=lambda folder: (folder / "settings.json").write_text("{"))
        ledger.append(ModelPromoted(model=model, replaces="shipped"))
    for command in (["play"], ["exam", "--agent", "planner"], ["train", tmp_path / "run"]):
        assert f"{model} is not a model" in tapster(*command).err
    doctor = tapster("doctor", "--json")
    assert "model" in doctor.err and f"{model} is not a model" in doctor.out


def test_the_learner_is_a_row_of_its_own_and_a_line_of_the_report(tapster, home):
    with Ledger(home) as ledger:
        ledger.append(TrainingFinished(seconds=1, games=7), LearnerStarted(model="shipped", weights="", reason=""))
        ledger.append(*(TrainingFinished(seconds=60, games=900, learner_games=games) for games in (900, 1800)))
    shipped, learner = tapster("models", "--json").rows
    assert (learner["status"], learner["games"], learner["in_use"]) == ("learning", 1800, False)
    assert learner.keys() >= shipped.keys() and "1,800 games" in tapster("models").out
    assert "cannot be pinned" in tapster("models", "pin", "learner").err
    assert "played 1,800 games in 2 minutes" in str(tapster("report", "--json").rows)


def test_the_report_opens_in_the_browser_only_when_asked(tapster, home, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda address: not opened.append(address))
    tapster("report")
    tapster("report", "--open")
    assert opened == [(home / "report.html").resolve().as_uri()]
    monkeypatch.setattr("webbrowser.open", lambda address: False)
    assert "no browser could be started" in tapster("report", "--open").err
