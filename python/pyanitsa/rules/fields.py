"""The kinds of field that `Rules` has. Each comes with its default, check, help and sentence.

A field's metadata has its `kind`, a one-line `help`, a function from a value to its `sentence`, and
what the kind allows.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from typing import Any

from ..cards import MAX_SEATS, as_card, as_cards
from ..checks import at_most, boolean, choice, integer
from ..errors import DealError, RulesError


def one_of(summary: str, **sentences: str) -> Any:
    """A name, by default the first of those that have a sentence."""
    return by_name(summary, sentences, sentences.get, per_seat=False)


def by_name(summary: str, choices: Iterable[str], say: Callable[[Any], Any], per_seat: bool) -> Any:
    """A name or, with `per_seat`, a tuple that has one for each seat."""
    names = tuple(choices)
    return _field("choice", names[0], summary, say, choices=names, per_seat=per_seat)


def flag(summary: str, no: str, yes: str) -> Any:
    return _field("flag", False, summary, lambda value: yes if value else no)


def number(
    summary: str, default: int | None, low: int, high: int, say: Callable[[Any], str]
) -> Any:
    """A whole number, which may be `None` if its default is."""
    return _field("integer", default, summary, say, low=low, high=high, optional=default is None)


def ranks(summary: str, say: Callable[[Any], str]) -> Any:
    return _field("ranks", (), summary, say)


def _field(kind: str, default: object, summary: str, say: object, **allows: object) -> Any:
    return field(
        default=default, metadata={"kind": kind, "help": summary, "sentence": say, **allows}
    )


def explained(name: str, default: object, option: Mapping[str, Any]) -> str:
    """A field's entry in `help(Rules)`."""
    values = option.get("choices", (False, True) if option["kind"] == "flag" else [default])
    each = ", or a tuple with one for each seat" if option.get("per_seat") else ""
    meanings = "".join(f"\n        - {value!r}: {option['sentence'](value)}" for value in values)
    return f"    {name}: {option['help'].capitalize()}{each}; by default {default!r}.{meanings}"


def checked(name: str, value: Any, option: Mapping[str, Any]) -> object:
    """A field's value in its one stored form, so that equal rules compare and hash equal."""
    match option["kind"]:
        case "flag":
            return boolean(name, value)
        case "integer" if value is None and option["optional"]:
            return None
        case "integer":
            return integer(name, value, option["low"], option["high"], error=RulesError)
        case "ranks":
            return _ranks(name, value)
        case _ if option["per_seat"] and not isinstance(value, str):
            items = at_most(f"{name}, unless it is a name,", value, MAX_SEATS)
            if not 2 <= len(items) <= MAX_SEATS:
                raise RulesError(f"{name} must be one name, or one for each of 2 to 64 seats")
            return tuple(choice(name, item, option["choices"], error=RulesError) for item in items)
        case _:
            return choice(name, value, option["choices"], error=RulesError)


def _ranks(name: str, value: Any) -> tuple[int, ...]:
    try:
        cards = as_cards(value) if isinstance(value, Iterable) else [as_card(value)]
    except DealError as error:
        raise RulesError(f"{name}: {error}") from None
    except TypeError as error:
        raise TypeError(f"{name}: {error}") from None
    return tuple(sorted(set(cards)))
