"""What a line of prose states about the puzzle. It is read, refused or quoted back.

The usual sentences of a worksheet become headers, but only when every word round them is known
to change nothing: "except", "first" or "twice" leaves the line unread. If it then names a rule
it is refused, and otherwise the result quotes it.
"""

import re
from collections.abc import Collection, Mapping
from typing import Any

from constructions.language import unaccented
from solver.parsing.headers import Header
from solver.parsing.limits import MAX_TITLE_LENGTH
from solver.parsing.lines import Line, LineError
from solver.rule_wording import rules_label
from solver.rules import COMBINED, RULES

_NUMBER = r"-?[0-9]+(?:[.,/][0-9]+)?"
_LINE = r"(?:rows?|columns?|diagonals?|lines?|sides?|filas?|columnas?|diagonales|lineas?|lados?)"
_EACH_LINE = (
    rf"(?:each|every|all|all the|cada|todas las) {_LINE}"
    rf"(?:,? (?:(?:and|or|y|o) )?(?:(?:each|every|both|the|cada|las) )?{_LINE}){{0,3}}"
)
_SUM_IS = (
    r"(?:(?:magic )?(?:sum|product|constant)|magic number|target"
    r"|(?:suma|producto|constante)(?: magic[ao])?|numero magico)"
    rf"(?: (?:of|in|for|de|en) {_EACH_LINE})?"
    r"(?: is| must be| should be| es| sea| debe ser| ?[=:])?"
)
_LINES_MAKE = (
    rf"{_EACH_LINE}(?: must| should| deben?| tienen? que)?"
    r" (?:(?:adds?|sums?)(?: up)? to|makes?|totals?|equals?|sum[ae]n?|sumar|dan?|dar)"
)
_STATEMENTS = {
    "sum": rf"\b(?:{_SUM_IS}|{_LINES_MAKE}|^s ?[=:]) ?({_NUMBER})(?!\w)",
    "numbers": (
        r"\b(?:use|using|with|usa|usando|utiliza|utilizando|con)(?: the| los)?"
        r" (?:numbers|digits|integers|numeros|digitos)(?: from| del?)?:? "
        r"(-?[0-9]+(?: to | al? | hasta |\.\.)-?[0-9]+|[0-9]+-[0-9]+"
        r"|-?[0-9]+(?:, -?[0-9]+){7,}(?:,? (?:and|y) -?[0-9]+)?)(?!\w)"
    ),
    "repeats": r"\b(no repeats|without repeat(?:s|ing)|sin repetir(?:los| ninguno| numeros)?)\b",
}
_PLAIN_WORDS = re.compile(
    "a|un|complete|fill|in|solve|find|this|the|following|magic|square|grid|puzzle|missing|so|such|that|where"
    "|and|with|completa|rellena|resuelve|este|el|la|siguiente|cuadrado|magico|de|para|que|modo"
    "|forma|manera|sabiendo|donde|cuya|y|con"
)
_PUNCTUATION = '.,:;!¡()*" \t'
_ORDER = re.compile(
    r"(?<![\w.,/])([0-9]{1,4}) ?[x×] ?\1(?![\w/+-])|\b(?:order|orden) ([0-9]{1,4})\b"
)
_EXERCISE = re.compile(r"^(?:(?:exercise|ejercicio|problema?|puzzle) [0-9]+[.:)]|[0-9]+[.)]-?) ")

_ALSO_ORDINARY_WORDS = ("corners", "centre", "quadrants", "sides", "knight", "durero", "franklin")
_IN_TITLES: dict[str, tuple[str, ...]] = {
    word: (rule,)
    for rule, words in {
        "multiplicative": "multiplica multiply productsquare productmagic magicproduct "
        "ofproducts deproducto delproducto",
        "pandiagonal": "panmagic diabolic nasik",
        "associative": "associated",
    }.items()
    for word in words.split()
}
"""What else titles call a rule, without spaces."""


def stated_in(line: Line, stated: Mapping[str, Any]) -> list[Header]:
    """The headers that a whole line amounts to, if any. `stated` has the values of the others."""
    text, rules = unaccented(line.text[:MAX_TITLE_LENGTH]), stated.get("rules", ())
    # A rectangle's sum is that of its rows.
    of_columns = "column" in text and len(set(getattr(stated.get("figure"), "shape", ()))) > 1
    # The header `sum` holds a product too, but a sentence says which it means.
    other_measure = "add|sum|total" if "multiplicative" in rules else "product"
    if not (of_columns or re.search(other_measure, text)) and (
        headers := _statements(text, line.number)
    ):
        return headers
    _refuse_rule(text, line, rules)
    return []


def _statements(text: str, line: int) -> list[Header]:
    """Nothing, unless the whole text is understood."""
    text = _EXERCISE.sub("", text).replace(" - ", ": ")
    headers = [Header("order", int(x[1] or x[2]), line) for x in _ORDER.finditer(text)]
    text = _ORDER.sub(" ", text)
    for key, pattern in _STATEMENTS.items():
        if match := re.search(pattern, text):
            value = "no" if key == "repeats" else re.sub(",? (?:and|y) ", ", ", match[1])
            headers.append(Header(key, value, line))
            text = f"{text[: match.start()]} {text[match.end() :]}"
    words = filter(None, re.split(f"[{_PUNCTUATION}]", text))
    return headers if all(map(_PLAIN_WORDS.fullmatch, words)) else []


def _refuse_rule(text: str, line: Line, rules: Collection[str]) -> None:
    letters = "".join(re.findall(r"[^\W\d_]+", text))
    spellings = {x: (rule.name,) for rule in RULES.values() for x in (rule.name, *rule.aliases)}
    for spelling, meant in (spellings | COMBINED | _IN_TITLES).items():
        name = spelling.replace("-", "")
        if meant[0] in _ALSO_ORDINARY_WORDS:
            named = letters == name and (line.text.islower() or meant != ("durero",))
        else:
            may_be_feminine = name.endswith(("co", "vo", "to"))
            named = (name[:-1] if may_be_feminine else name) in letters
        if named and not set(meant) <= set(rules):
            raise LineError.say(
                "this line names a rule. Add the line “rules: {rule}”, or put “title:” before a "
                "mere title.",
                line.number,
                rule=rules_label(meant),
            )
