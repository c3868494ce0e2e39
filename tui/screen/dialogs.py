"""Dialogs that ask one question over a page. Each is dismissed with its answer, or with None."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList

from tui.screen.text import line


class PickDialog(ModalScreen[int]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, question: str, options: Sequence[str]) -> None:
        super().__init__(classes="dialog")
        self._question, self._options = question, options

    def compose(self) -> ComposeResult:
        options = OptionList(*(Text(f"  {option}") for option in self._options))
        options.border_title, options.border_subtitle = line(self._question), "enter picks, esc cancels"
        yield options

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        for index, option in enumerate(self._options):
            sign = "»" if index == message.option_index else " "
            message.option_list.replace_option_prompt_at_index(index, Text(f"{sign} {option}"))

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.dismiss(message.option_index)


class AskDialog(ModalScreen[str]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, question: str) -> None:
        super().__init__(classes="dialog")
        self._question = question

    def compose(self) -> ComposeResult:
        field = Input()
        field.border_title, field.border_subtitle = line(self._question), "enter saves, esc cancels"
        yield field

    def on_input_submitted(self, message: Input.Submitted) -> None:
        self.dismiss(message.value)
