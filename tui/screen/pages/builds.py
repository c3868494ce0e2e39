"""The Builds page, which lists this lobby's builds and lets the player pin one."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType

import daemon
from sim import View
from tui.screen.backend import Backend
from tui.screen.browser import TopicBrowser, browsing_keys

if TYPE_CHECKING:
    from tui.playbook import Topic


class BuildsPage(TopicBrowser):
    NAME = "Builds"
    LEGEND = (
        "Place is the mean final place of the simulated players who ended with a build. Likely is the chance that you "
        "end with it, given your hero and cards. ✓ marks a core card that you have."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        *browsing_keys("This lobby's builds, or the whole season's"),
        Binding("p", "pin", "Pin", tooltip="Make the advice play for this build, or unpin it"),
    ]

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._list: Callable[[View | None, str | None], list[Topic]] | None = None
        self._patch: str | None = None

    def _view(self) -> View | None:
        view = self.backend.state and self.backend.state.view
        return view if view and view.phase != "over" and view.mode == "solo" else None

    def _pinned(self) -> str | None:
        return self.backend.state.pinned_build if self.backend.state else None

    def remark(self) -> str:
        advice = self.backend.state and self.backend.state.advice
        costs = [one.pinned_cost for one in advice.builds if one.pinned_cost is not None] if advice else []
        if not (pinned := self._pinned()):
            return ""
        return f"Playing for {pinned}" + (f" costs {costs[0]:.2f} places on this move" if costs else "")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "pin" or bool(self._view() and self._item())

    def action_load(self) -> None:
        view = self._view()
        self._patch = view.patch if view else None
        self.work("load", partial(self._read, self._patch), self._take)

    def action_pin(self) -> None:
        if item := self._item():
            name = str(item.row["name"])
            request = daemon.PinBuild(build=None if name == self._pinned() else name)
            self.work("pin", lambda: daemon.ask(self.backend.home, request, daemon.Done), lambda _: None)

    def _read(self, patch: str | None) -> "Callable[[View | None, str | None], list[Topic]]":
        # Live does not wait for these imports.
        from daemon.playbooks import playbook_in_use
        from policy.playbook.builds import builds_for
        from policy.playbook.builds.model import possible_types
        from tui.builds import listing

        rules = self.backend.rules().at(patch)
        builds = builds_for(playbook_in_use(self.backend.home).builds, rules)

        def topics(view: View | None, pinned: str | None) -> "list[Topic]":
            season = listing(builds, rules, rules.types, view, pinned)._replace(name=f"Season {rules.season}")
            if view is None:
                return [season]
            lobby = listing(builds, rules, possible_types(view.tribes, rules), view, pinned)
            return [lobby._replace(name="This lobby"), season]

        return topics

    def _take(self, topics: "Callable[[View | None, str | None], list[Topic]]") -> None:
        self._list = topics

    def draw(self) -> None:
        view = self._view()
        if view and view.patch != self._patch:
            self.action_load()
        if self._list and (topics := self._list(view, self._pinned())) != self._topics:
            self._topics, self.at = topics, min(self.at, len(topics) - 1)
            self.relist()
        item = self._item()
        self.title_of("rows", "Best mean place first")
        self.title_of("frame", str(item.row["name"]) if item else "Build")
        self._tell_details()
