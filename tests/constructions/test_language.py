import ast
from pathlib import Path
from string import Formatter

import polib
import pytest

import constructions
from constructions.errors import InputError
from constructions.language import listing, say, speaking

ROOT = Path(constructions.__file__).parents[1]


def names(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(ROOT / "constructions" / "locale" / "es.po")


def test_the_catalogue_holds_every_message_and_no_other(catalogue):
    used = {
        call.args[0].value
        for package in ("constructions", "solver", "puzzles", "durero")
        for path in (ROOT / package).rglob("*.py")
        for call in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(call, ast.Call)
        and ast.unparse(call.func).split(".")[-1] in ("say", "say_n", "later")
        and isinstance(call.args[0], ast.Constant)
    }
    assert used == {entry.msgid for entry in catalogue.translated_entries()}


def test_a_translation_uses_only_the_names_of_its_message(catalogue):
    for entry in catalogue:
        given = names(entry.msgid) | names(entry.msgid_plural)
        if entry.msgid_plural:
            assert all(names(text) <= given | {"count"} for text in entry.msgstr_plural.values())
        else:
            assert names(entry.msgstr) == given, entry.msgid


def test_spanish_contracts_and_ends_with_its_block():
    with speaking("es"):
        sentence = say(
            "{group} multiplies to {total}, not {wanted}.", group="el centro", total=1, wanted=2
        )
        assert sentence == "el producto del centro es 1, no 2."
        assert listing([1, 2, 3]) == "1, 2 y 3"
    assert listing([1, 2]) == "1 and 2"
    with pytest.raises(InputError), speaking("fr"):
        pass
