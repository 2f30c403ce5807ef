"""Recipes from TOML, and from any table with the same keys, such as a command's options."""

from __future__ import annotations

import difflib
import os
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from constructions.errors import InputError
from constructions.language import current_language, folded, later, say
from puzzles.book.recipe import Chapter, Recipe, check_chapter_count, check_order
from puzzles.steps import Level
from solver.parsing.lines import in_source, shown

FORMAT = 2
"""Format 2 only adds keys."""
MOST_BYTES = 256 * 1024

Item = TypeVar("Item")
Table = dict[str, Any]

_SPAN = re.compile(r" ?(?:\.\.|[-–]) ?")
_EVERY_LEVEL = ("mixed", "mixto")
_TOO_LONG = later("a number is far too long, or lists are nested too deep. Write plain values.")
_PAPER_NAMES = {"carta": "letter", "8.5x11": "letter"}
_COLOUR_NAMES = {"blanco": "white", "crema": "cream", "azul": "blue", "verde": "green"}
_COLOUR_NAMES |= {"rojo": "red", "morado": "purple", "negro": "black"}


def read_recipe(path: str | os.PathLike[str], **overrides: object) -> Recipe:
    """Read a recipe file. Each override that is not None replaces the file's key of that name."""
    with Path(path).open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    with in_source(os.fspath(path)):
        _check_size(len(content))
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InputError.say("this is not UTF-8 text. Save the recipe as UTF-8.") from None
        table = _parse(text)
    return _recipe(table, os.fspath(path), Path(path).parent, overrides)


def parse_recipe(text: str, **overrides: object) -> Recipe:
    """Read the text of a recipe."""
    _check_size(len(text))
    return recipe_from(_parse(text), **overrides)


def recipe_from(
    table: Mapping[str, object], source: str | None = None, /, **overrides: object
) -> Recipe:
    """Check a table of a recipe's keys, in which None means that a key was left out.

    The table may come from a stranger, so it cannot name `files`.
    """
    return _recipe(table, source, None, overrides)


def _recipe(
    table: Mapping[str, object],
    source: str | None,
    folder: Path | None,
    overrides: Mapping[str, object],
) -> Recipe:
    given = _checked(overrides, _BOOK_KEYS)
    with in_source(source):
        _check_format(table.get("format"))
        top = _checked(table, _BOOK_KEYS | _PUZZLE_KEYS | _OWN_KEYS | _FRAME_KEYS)
        common = {key: value for key, value in top.items() if key in _PUZZLE_KEYS}
        if "chapter" in top and (misplaced := [key for key in top if key in _OWN_KEYS]):
            with in_source(misplaced[0]):
                raise InputError(_unknown(misplaced[0], ()))
        only = {key: value for key, value in top.items() if key in _PUZZLE_KEYS | _OWN_KEYS}
        chapters = [] if "chapter" in top else [_chapter({}, only, folder)]
        for number, own in enumerate(top.get("chapter", ()), 1):
            with in_source(say("chapter {number}", number=number)):
                keys = _checked(own, _CHAPTER_KEYS)
                if "per_page" in given:
                    keys.pop("per_page", None)
                chapters.append(_chapter(common, keys, folder))
        book = {key: value for key, value in top.items() if key in _BOOK_KEYS}
        Recipe(tuple(chapters), **_fields(book))
    # Made again, so that a fault in an override is not laid to the file.
    return Recipe(tuple(chapters), **_fields(book | given))


def _chapter(common: Table, own: Table, folder: Path | None) -> Chapter:
    """What a chapter says for itself must agree. What it inherits gives way."""
    for key, others in _RIVALS.items():
        if key in own:
            if clash := [other for other in others if other in own]:
                with in_source(clash[0]):
                    raise InputError.say("this does not go with {key}. Keep one.", key=key)
            common = {name: value for name, value in common.items() if name not in others}
    if "files" in own:
        with in_source("files"):
            own = own | {"files": _paths(own["files"], folder)}
    return Chapter(**_fields(common | own))


def _paths(names: Iterable[str], folder: Path | None) -> tuple[str, ...]:
    """From the recipe's folder. A * in a file's name stands for any characters."""
    if folder is None:
        raise InputError.say("only a recipe that is itself a file can name files. Use ids.")
    paths: list[Path] = []
    for name in names:
        path = folder / name.replace("\0", " ")
        pattern = re.sub(r"\*+", "*", path.name)
        paths += ("*" in pattern and sorted(path.parent.glob(pattern))) or [path]
    return tuple(map(str, paths))


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError.say("a recipe is at most {most} KB.", most=MOST_BYTES // 1024)


def _parse(text: str) -> Table:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError.say(
            "this is not valid TOML: {cause}. Write each line as key = value, with text "
            'in straight quotes: title = "My book".',
            cause=_cause(error),
        ) from None
    except (RecursionError, ValueError):
        raise InputError.say(_TOO_LONG) from None
    if not table:
        raise InputError.say("the recipe is empty. Start with a line such as: order = 4")
    return table


def _cause(error: tomllib.TOMLDecodeError) -> str:
    """The parser speaks only English, so in another language only its line is kept."""
    if current_language() == "en":
        return str(error)[-200:]
    line = re.search(r"\(at line (\d+), column \d+\)$", str(error))
    return say("line {number}", number=line[1]) if line else say("it ends too soon")


def _check_format(version: object) -> None:
    """Before the other keys, since a later format may have keys that this one lacks."""
    with in_source("format"):
        if version is not None and not 1 <= _whole(version) <= FORMAT:
            raise InputError.say(
                "this version of Durero reads format {known}, not {version}. "
                "Upgrade Durero, or correct the number.",
                known=FORMAT,
                version=shown(version),
            )


def _checked(table: Mapping[str, object], keys: Mapping[str, Callable[[Any], object]]) -> Table:
    """The table under each key's own name, with each value read."""
    found: Table = {}
    for written, value in table.items():
        key = _SPELLINGS.get(folded(written), folded(written))
        with in_source(shown(written)):
            if key not in keys:
                raise InputError(_unknown(key, keys))
            if key in found:
                raise InputError.say("this sets {key} a second time. Keep one.", key=key)
            if value is not None:
                found[key] = keys[key](value)
    return found


def _unknown(key: str, keys: Iterable[str]) -> str:
    if key in _BOOK_KEYS or key == "format":
        return say("this key is for the whole book. Move it above the first [[chapter]].")
    if key in _CHAPTER_KEYS:
        return say("this key is for one chapter. Put it under a [[chapter]] line.")
    spellings = [*keys, *(alias for alias, meaning in _ALIASES.items() if meaning in keys)]
    if near := difflib.get_close_matches(key[:40], spellings, 1, cutoff=0.75):
        return say("there is no such key. Did you mean {key}?", key=near[0])
    return say("there is no such key. The keys are: {keys}.", keys=", ".join(keys))


def _fields(table: Table) -> Table:
    names = {"order": "orders", "level": "levels", "lang": "language"}
    return {names.get(key, key): value for key, value in table.items()}


def _of_type(kind: type[Item], complaint: str) -> Callable[[object], Item]:
    def read(value: object) -> Item:
        if not isinstance(value, kind) or isinstance(value, bool) != (kind is bool):
            raise InputError.say(complaint)
        return value

    return read


_whole = _of_type(int, later("write a whole number, without quotes."))
_text = _of_type(str, later('write text in quotes: "like this".'))
_switch = _of_type(bool, later("write true or false, without quotes."))


def _listed(value: object) -> list[object]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _spans(value: object, read: Callable[[object], int]) -> list[range]:
    """Each item as a range. Text may be one, as in 3..6 or easy-hard."""
    items: list[object] = []
    for item in _listed(value):
        items += (
            _SPAN.sub("..", item).replace(",", " ").split() if isinstance(item, str) else [item]
        )
    spans = []
    for item in items:
        ends = item.split("..", 1) if isinstance(item, str) else [item]
        first, last = read(ends[0]), read(ends[-1])
        if first > last:
            raise InputError.say("“{span}” runs backwards. Put the lesser first.", span=shown(item))
        spans.append(range(first, last + 1))
    return spans


def _orders(value: object) -> tuple[int, ...]:
    def order(item: object) -> int:
        if isinstance(item, str) and re.fullmatch("[0-9]{1,9}", item):
            item = int(item)
        if type(item) is not int:
            raise InputError.say('write an order, a list or a range: 4, [3, 5] or "3..6".')
        check_order(item)
        return item

    return tuple({order for span in _spans(value, order) for order in span})


def _levels(value: object) -> tuple[Level, ...]:
    def rank(item: object) -> int:
        return Level(shown(item)).rank

    every = f"{Level.EASY}..{Level.EXPERT}"
    named = [every if folded(_text(x)) in _EVERY_LEVEL else x for x in _listed(value)]
    return tuple(list(Level)[rank] for span in _spans(named, rank) for rank in span)


def _names(value: object) -> tuple[str, ...]:
    names = (name.strip() for item in _listed(value) for name in _text(item).split(","))
    return tuple(dict.fromkeys(shown(name) for name in names if name))


def _numbers(value: object) -> str:
    if not isinstance(value, list | tuple):
        return _text(value)
    if not all(type(item) in (int, float, str) for item in value):
        raise InputError.say('write a range or a list of numbers: "2..18 step 2".')
    try:
        return "; ".join(map(str, value))
    except ValueError:  # Python will not write out an integer of thousands of digits.
        raise InputError.say(_TOO_LONG) from None


def _texts(value: object) -> tuple[str, ...]:
    if not (texts := tuple(_text(item).strip() for item in _listed(value))):
        raise InputError.say("the list is empty. Give at least one.")
    return texts


def _blanks(value: object) -> int | str:
    if isinstance(value, str) and re.fullmatch("[0-9]{1,9}", value):
        return int(value)
    return value if isinstance(value, str) else _whole(value)


def _colour(value: object) -> str:
    return _COLOUR_NAMES.get(name := folded(_text(value)), name)


def _paper(value: object) -> str:
    name = "".join(_text(value).lower().replace("×", "x").split())
    return _PAPER_NAMES.get(name, name)


def _chapters(value: object) -> list[Table]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise InputError.say("start each chapter with a line [[chapter]], in double brackets.")
    check_chapter_count(len(value))
    return value


_Keys = dict[str, Callable[[Any], object]]
_BOOK_KEYS: _Keys = {
    "title": _text,
    "subtitle": _text,
    "author": _text,
    "paper": _paper,
    "per_page": _whole,
    "worksheet": _switch,
    "large_print": _switch,
    "lang": lambda value: folded(_text(value)),
    "seed": _whole,
    "hints": _switch,
    "versions": _whole,
    "copyright": _text,
    "isbn": _text,
    "introduction": _text,
    "about_author": _text,
    "made_with": _switch,
    "blurb": _text,
    "cover_colour": _colour,
    "paper_colour": _colour,
    "kdp": _switch,
}
_PUZZLE_KEYS: _Keys = {
    "order": _orders,
    "level": _levels,
    "count": _whole,
    "rules": _names,
    "numbers": _numbers,
    "marks": _names,
    "figure": _text,
    "kind": _text,
    "blanks": _blanks,
    "show_sum": _switch,
    "show_level": _switch,
    "show_numbers": _switch,
    "same_denominator": _switch,
    "strip": _switch,
}
_OWN_KEYS: _Keys = {"files": _texts, "ids": _texts}
_GENERATING = ("order", "level", "count", "rules", "numbers", "marks", "figure", "kind", "blanks")
_RIVALS = {"files": _GENERATING, "ids": _GENERATING, "figure": ("order",), "order": ("figure",)}
_CHAPTER_KEYS: _Keys = (
    {"title": _text, "text": _text, "per_page": _whole} | _PUZZLE_KEYS | _OWN_KEYS
)
_FRAME_KEYS: _Keys = {"format": _whole, "chapter": _chapters}
_ALIASES = {
    alias: key
    for key, aliases in {
        "title": "titulo",
        "subtitle": "subtitulo",
        "author": "autor autora",
        "paper": "papel",
        "per_page": "por_pagina",
        "worksheet": "ficha",
        "large_print": "letra_grande",
        "lang": "language idioma",
        "seed": "semilla",
        "order": "orders orden ordenes",
        "level": "levels nivel niveles",
        "count": "cantidad",
        "rules": "rule regla reglas",
        "numbers": "numeros",
        "show_sum": "mostrar_suma",
        "show_level": "mostrar_nivel",
        "show_numbers": "mostrar_numeros",
        "same_denominator": "mismo_denominador",
        "strip": "tira",
        "marks": "mark marca marcas",
        "figure": "figura",
        "kind": "tipo",
        "blanks": "huecos",
        "files": "file archivo archivos",
        "ids": "id",
        "hints": "pistas",
        "versions": "versiones",
        "copyright": "derechos",
        "introduction": "introduccion",
        "about_author": "about_the_author sobre_el_autor sobre_la_autora",
        "made_with": "hecho_con",
        "blurb": "contraportada",
        "cover_colour": "cover_color color_de_cubierta",
        "paper_colour": "paper_color color_de_papel",
        "text": "texto",
        "format": "formato",
        "chapter": "chapters capitulo capitulos",
    }.items()
    for alias in aliases.split()
}
_SPELLINGS = {folded(s): _ALIASES.get(s, s) for s in (*_ALIASES, *_ALIASES.values())}
