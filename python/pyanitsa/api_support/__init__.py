"""What the public names are built with: their help, their pickles and their shared arguments."""

import dataclasses
import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from .shared_help import ARGUMENTS, ATTRIBUTES

T = TypeVar("T")


def public(item: T) -> T:
    """Mark a function or class as public.

    It is then known by its public path, so that a pickle outlives any move of its file. Its
    docstring gains the shared help of each argument or field that it does not describe itself.
    """
    target: Any = item
    package = target.__module__.split(".")[1]
    target.__module__ = (
        f"pyanitsa.{package}" if package in ("reference", "tactical") else "pyanitsa"
    )
    if dataclasses.is_dataclass(target):
        _document(target, "Attributes", (f.name for f in dataclasses.fields(target)), ATTRIBUTES)
    for name, member in vars(target).items() if isinstance(target, type) else [("", target)]:
        function = getattr(member, "__func__", member)
        if inspect.isfunction(function) and not name.startswith("_"):
            code = function.__code__
            count = code.co_argcount + code.co_kwonlyargcount
            names = code.co_varnames[: count + bool(code.co_flags & inspect.CO_VARKEYWORDS)]
            _document(function, "Args", names, ARGUMENTS)
    return item


def pickled(kind: type[T]) -> type[T]:
    """Mark a private class that public values hold. Pickles know it as `pyanitsa._Name`."""
    kind.__module__, kind.__qualname__ = "pyanitsa", f"_{kind.__name__.lstrip('_')}"
    return kind


def call_with(function: Callable[..., T], arguments: Mapping[str, Any], /, **changes: Any) -> T:
    """Call `function` with those of the `arguments` that it has parameters for, and the `changes`.

    An option has one name everywhere, so a public call can pass on its `locals()`, and a command
    its flags.
    """
    names = inspect.signature(function).parameters.keys() & arguments.keys()
    return function(**{name: arguments[name] for name in names} | changes)


def _document(item: Any, section: str, names: Iterable[str], shared: Mapping[str, str]) -> None:
    before, _, rest = inspect.cleandoc(item.__doc__ or "").partition(f"\n\n{section}:\n")
    own, gap, after = rest.partition("\n\n")
    texts = {**shared, **dict(re.findall(r"(?m)^    (\w+): (.*(?:\n     .*)*)", own))}
    if entries := "\n".join(f"    {name}: {texts[name]}" for name in names if name in texts):
        item.__doc__ = f"{before}\n\n{section}:\n{entries}{gap}{after}"
