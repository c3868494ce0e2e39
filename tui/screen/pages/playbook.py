"""The playbook: the player's habits, this game's plan, the skills and the parts, each with its evidence."""

from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from ledger import Ledger
from tui.screen.browser import RELOAD, TopicBrowser, browsing_keys, labelled
from tui.screen.dialogs import PickDialog
from tui.screen.pages.practice import pick_drill

if TYPE_CHECKING:
    from tui.playbook import Topic

# The index of the plan among the topics.
_PLAN = 1


class PlaybookPage(TopicBrowser):
    NAME = "Playbook"
    LEGEND = (
        "A contract is what a build's final boards have. A lesson's places are what the habit costs you in a match. "
        "During a match, Plan is for your cards and lobby."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *browsing_keys("Lessons, plan, skills, parts"),
        Binding("d", "drill", "Drill", tooltip="Practise a position in which the habit showed"),
        Binding("x", "retire", "Retire", tooltip="Retire the lesson under the cursor"),
        RELOAD,
    ]

    def above(self) -> ComposeResult:
        yield Static(id="now", classes="framed")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        item = self._item()
        if action == "drill":
            return bool(item and item.row.get("drills"))
        return action != "retire" or bool(item and item.row.get("status") in ("in force", "on trial"))

    def action_load(self) -> None:
        self.work("load", self._read, self._take)

    def action_drill(self) -> None:
        if item := self._item():
            pick_drill(self, str(item.row["id"]))

    def action_retire(self) -> None:
        if item := self._item():
            question = PickDialog(f"Retire lesson {item.row['id']}?", ["Keep it", "Retire it for good"])
            self.app.push_screen(question, lambda pick: self._retire(str(item.row["id"])) if pick else None)

    def _retire(self, lesson: str) -> None:
        def retire() -> None:
            from daemon.playbooks import retire_lesson

            with Ledger(self.backend.home) as ledger:
                retire_lesson(ledger, lesson)

        self.work("retire", retire, lambda _: self.action_load())

    def _read(self) -> "list[Topic]":
        # Live does not wait for these imports.
        from daemon.playbooks import adapters_in_use, playbook_in_use
        from policy.playbook.builds import builds_for
        from sim import Side
        from tui import playbook

        book, view = playbook_in_use(self.backend.home), self.backend.state and self.backend.state.view
        rules = self.backend.rules().at(view.patch if view else None)
        builds, adapters = builds_for(book.builds, rules), adapters_in_use(self.backend.home, book)
        plan = playbook.plan(builds, rules, *((view.us, view.turn, view.tribes) if view else (Side(board=()), 1, ())))
        lessons = playbook.lessons(self.backend.home)
        return [lessons, plan, playbook.skills(builds, rules), playbook.parts(book, builds, adapters)]

    def _take(self, topics: "list[Topic]") -> None:
        self._topics = topics
        self.relist()

    def draw(self) -> None:
        state, topic = self.backend.state, self._topic()
        guidance = state and state.advice and state.advice.playbook
        now = [("Lessons", " ".join(guidance.lessons)), ("Beliefs", " ".join(guidance.beliefs))] if guidance else []
        self.query_one("#now").display = bool(now) and self.at == _PLAN
        self.title_of("now", "This turn")
        self.title_of("rows", "The plan from here" if self.at == _PLAN else topic.name if topic else "Lessons")
        self.title_of("frame", "Evidence")
        self.tell(labelled(now), "now")
        self._tell_details()
