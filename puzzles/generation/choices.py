"""The kinds of puzzle and of mark that can be asked for."""

from __future__ import annotations

from enum import StrEnum

from constructions.errors import InputError
from constructions.language import folded


class Task(StrEnum):
    """What the solver is to do: the `kind` of a puzzle. Spanish names work too."""

    FILL = "fill"
    ALGEBRA = "algebra"
    MEND = "mend"

    @classmethod
    def _missing_(cls, value: object) -> Task:
        names = {"rellenar": cls.FILL, "completar": cls.FILL, "arreglar": cls.MEND}
        if found := ({task.value: task for task in cls} | names).get(folded(str(value))):
            return found
        raise InputError.say("there is no kind “{name}”. Use fill, algebra or mend.", name=value)


class Marking(StrEnum):
    """A sort of marks. Spanish names work too."""

    PARITY = "parity"
    SIGNS = "signs"
    DOTS = "dots"
    CAGES = "cages"

    @classmethod
    def _missing_(cls, value: object) -> Marking:
        names = dict(zip(("paridad", "signos", "puntos", "jaulas"), cls, strict=True))
        if found := ({sort.value: sort for sort in cls} | names).get(folded(str(value))):
            return found
        raise InputError.say(
            "there are no marks “{name}”. Use parity, signs, dots or cages.", name=value
        )
