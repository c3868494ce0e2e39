"""A definition from text, as a patch file holds it. The text is parsed as data; nothing in it is run as Python."""

import ast
import operator
from collections.abc import Callable, Container
from types import ModuleType
from typing import Any

from sim.cards import idioms
from sim.counters import Counter
from sim.language import do, has, new, num, on, rule, who
from sim.language.definition import Definition, card
from sim.language.nodes import Ability, Name, Node

__all__ = ["read_definition"]

_WORDS: dict[str, object] = {
    module.__name__.rpartition(".")[2]: module for module in (do, has, new, num, on, rule, who)
}
_WORDS |= {"n": num.n, "golden": num.golden, "Counter": Counter, "idiom": idioms}
_OPERATORS: dict[type, Callable[..., object]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.Invert: operator.invert,
    ast.USub: operator.neg,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_VALUES = (Node, Ability, on.Trigger, rule.Switch, Counter, int)


def _is_word(owner: object, value: object) -> bool:
    """Returns whether an attribute belongs to the language, as a value, a function or a value's method."""
    if isinstance(owner, ModuleType):
        return (
            isinstance(value, _VALUES)
            or value is new.UP_TO_MY_TIER
            or (getattr(value, "__module__", None) == owner.__name__ and not isinstance(value, type))
        )
    if owner is Counter:
        return isinstance(value, Counter)
    return isinstance(owner, Node | Ability | rule.Switch) and callable(value)


def _apply(sign: ast.AST, *operands: object) -> object:
    if type(sign) not in _OPERATORS or not all(isinstance(operand, Node | int) for operand in operands):
        raise ValueError("this operator is no part of the card language here; for equality use .equals()")
    return _OPERATORS[type(sign)](*operands)


def _evaluate(node: ast.expr) -> Any:
    match node:
        case ast.Constant(value=int() | str() | None as value):
            return value
        case ast.Name(id=word) if word in _WORDS:
            return _WORDS[word]
        case ast.Attribute(value=inner, attr=word) if not word.startswith("_"):
            owner = _value(inner)
            if _is_word(owner, value := getattr(owner, word, None)) or (owner is idioms and word in idioms.__all__):
                return value
        case ast.Tuple(elts=parts) | ast.List(elts=parts):
            return tuple(map(_value, parts))
        case ast.Call(func=function, args=args, keywords=keywords) if all(keyword.arg for keyword in keywords):
            return _value(function)(
                *map(_value, args), **{str(keyword.arg): _value(keyword.value) for keyword in keywords}
            )
        case ast.BinOp(left=left, op=sign, right=right) | ast.Compare(left=left, ops=[sign], comparators=[right]):
            return _apply(sign, _value(left), _value(right))
        case ast.UnaryOp(op=sign, operand=operand):
            return _apply(sign, _value(operand))
    raise ValueError(f"{ast.unparse(node)} is no part of the card language")


def _value(node: ast.expr) -> Any:
    try:
        return _evaluate(node)
    except (ValueError, TypeError, AttributeError, ZeroDivisionError) as fault:
        raise SyntaxError(str(fault), ("", node.lineno, 0, "")) from None


def _cards_named(value: object) -> list[str]:
    match value:
        case Name(kind="card", value=str(name)):
            return [name]
        case Name(kind="group", value=tuple(names)):
            return list(names)
        case dict():
            return _cards_named(list(value.values()))
        case list() | tuple():
            return [name for part in value for name in _cards_named(part)]
        case Name(value=inner) | Node(data=inner):
            return _cards_named(inner)
    return [
        name for field in getattr(value, "__dataclass_fields__", ()) for name in _cards_named(getattr(value, field))
    ]


def read_definition(card_id: str, text: str, approximate: str | None, known_cards: Container[str] | None) -> Definition:
    """Parses a definition from what would follow the id in `card(...)`.

    Raises SyntaxError with the line within the text.
    """
    call = ast.parse(f"card({text}\n)", mode="eval").body
    if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name):
        raise SyntaxError("the brackets do not match")
    abilities = [_value(argument) for argument in call.args]
    for argument, value in zip(call.args, abilities, strict=True):
        parts = value if isinstance(value, tuple) else (value,)
        unknown = [name for name in _cards_named(value) if known_cards is not None and name not in known_cards]
        if unknown or not all(isinstance(part, Ability) for part in parts):
            cause = f"there is no card {unknown[0]}" if unknown else "expected an ability, such as on.rally(...)"
            raise SyntaxError(cause, ("", argument.lineno, 0, ""))
    options = {str(keyword.arg): _value(keyword.value) for keyword in call.keywords}
    try:
        return card(card_id, *abilities, approximate=approximate, **options)
    except (TypeError, AttributeError) as fault:
        raise SyntaxError(str(fault)) from None
