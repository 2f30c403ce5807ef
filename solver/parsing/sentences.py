"""What a line of prose states about the puzzle. It is read or refused, and never lost.

The usual sentences of a worksheet become headers, but only when every word round them is known
to change nothing: "except", "first" or "twice" leaves the line to be refused.
"""

import re
from collections.abc import Collection

from constructions.language import say, unaccented
from solver.parsing.headers import PADDING, Header, misspelt, nearest_key
from solver.parsing.limits import MAX_TITLE_LENGTH
from solver.parsing.lines import Line, LineError, shown
from solver.rules import RULES

_NUMBER = r"-?[0-9]+(?:[.,/][0-9]+)?"
_LINE = r"(?:rows?|columns?|diagonals?|lines?|filas?|columnas?|diagonales|lineas?)"
_EACH_LINE = (
    rf"(?:each|every|all|all the|cada|todas las) {_LINE}"
    rf"(?:,? (?:(?:and|or|y|o) )?(?:(?:each|every|both|the|cada|las) )?{_LINE}){{0,3}}"
)
_SUM_IS = (
    r"(?:(?:magic )?(?:sum|constant)|magic number|target"
    r"|(?:suma|constante)(?: magica)?|numero magico)"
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
    "complete|fill|in|solve|find|this|the|following|magic|square|grid|missing|so|such|that|where"
    "|and|with|completa|rellena|resuelve|este|el|la|siguiente|cuadrado|magico|de|para|que|modo"
    "|forma|manera|sabiendo|donde|cuya|y|con"
)
_PUNCTUATION = '.,:;!¡()*" \t'
_ORDER = re.compile(
    r"(?<![\w.,/])([0-9]{1,4}) ?[x×] ?\1(?![\w/+-])|\b(?:order|orden) ([0-9]{1,4})\b"
)
_EXERCISE = re.compile(r"^(?:(?:exercise|ejercicio|problema?|puzzle) [0-9]+[.:)]|[0-9]+[.)]-?) ")

_ABOUT_NUMBERS = re.compile(
    r"\b(?:sum|suma|soma|somme|add|total|constant|product|target|numbers|numeros|range|rango"
    r"|magic number|numero magico|row|column|line|diagonal|fila|linea|[rf]\d+c\d+"
    r"|middle|centre|center|centro|central|corner|esquina|cell|casilla|multiple|multiplo)"
    r"(?:s|n|r|e|o|a|as|es|en|ing|ming|ando)?\b"
)
"""Words that make a condition of a line that also has a number."""
_A_NUMBER = re.compile(
    r"\d|\b(?:\w+teen|twelve|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|zero"
    r"|cero|doce|quince|dieci\w+|veint\w+|(?:trei|cuare|cincue|sese|sete|oche|nove)nta|cien)\b"
)
_A_CONSTRAINT = re.compile(
    r"=|\d ?(?:\.\.+| to | al? | through | hasta ) ?-?\d|(?<![\d-])[01]-\d|\d[ ,;]+\d+[ ,;]+\d"
    r"|\b(?:repe[at]|(?:rules?|reglas?) ?:|integers|enteros|primes?\b|primos|distint|distinct"
    r"|(?:odd|even|positive|consecutive|different) (?:numbers|digits)"
    r"|(?:pares|impares|positivos|consecutivos|numeros diferentes"
    r"|corners|esquinas|quadrants|cuadrantes)\b"
    r"|(?:same|mismo) product)"
)
_NAMED_NUMBER = re.compile(r"\b(\w++) ?:[ ,;]*+-?\d[-\d ,;./]*+$")
_HARMLESS_NAMES = re.compile(
    "puzzle|problema?|exercise|ejercicio|page|pagina|level|nivel|grade|curso|date|fecha|year|id"
)
_ALSO_ORDINARY_WORDS = ("corners", "centre", "quadrants", "sides", "knight", "durero", "franklin")


def stated_in(line: Line, rules: Collection[str]) -> list[Header]:
    """The headers that a line of prose amounts to. `rules` are those stated elsewhere."""
    text = unaccented(line.text[:MAX_TITLE_LENGTH])
    orders = {int(match[1] or match[2]) for match in _ORDER.finditer(text)}
    headers = [Header("order", min(orders), line.number)] if len(orders) == 1 else []
    rest = _ORDER.sub(" ", _EXERCISE.sub("", text))
    if stated := _statements(rest, line.number):
        return headers + stated
    _refuse_key_or_rule(text, line, rules)
    if _states_a_condition(rest):
        raise LineError(
            say(
                "“{text}” seems to state a condition. "
                "Write a header such as “sum: 15” or “numbers: 1..9”, "
                "or start it with # to skip it.",
                text=shown(line.text.strip(PADDING)),
            ),
            line.number,
        )
    return headers


def _statements(text: str, line: int) -> list[Header]:
    """Nothing, unless the whole text is understood."""
    headers = []
    for key, pattern in _STATEMENTS.items():
        if match := re.search(pattern, text):
            value = "no" if key == "repeats" else re.sub(",? (?:and|y) ", ", ", match[1])
            headers.append(Header(key, value, line))
            text = f"{text[: match.start()]} {text[match.end() :]}"
    words = filter(None, re.split(f"[{_PUNCTUATION}]", text))
    return headers if all(map(_PLAIN_WORDS.fullmatch, words)) else []


def _refuse_key_or_rule(text: str, line: Line, rules: Collection[str]) -> None:
    words = re.findall(r"[^\W\d_]+", text)
    a_pupil = words[:1] == ["nombre"]
    if words and not a_pupil and (key := nearest_key(words[0], ":" in text)):
        raise misspelt(words[0], key, line.number)
    letters = "".join(words)
    for rule in RULES.values():
        names = [name.replace("-", "") for name in (rule.name, *rule.aliases)]
        if rule.name in _ALSO_ORDINARY_WORDS:
            named = letters in names and (line.text.islower() or rule.name != "durero")
        else:
            named = any(name in letters for name in names)
        if named and rule.name not in rules:
            raise LineError(
                say(
                    "this line names a rule. Write “rules: {rule}”, or start it with # to skip it.",
                    rule=rule.name,
                ),
                line.number,
            )


def _states_a_condition(text: str) -> bool:
    if (named := _NAMED_NUMBER.search(text)) and not _HARMLESS_NAMES.fullmatch(named[1]):
        return True
    return bool(
        _A_CONSTRAINT.search(text) or (_ABOUT_NUMBERS.search(text) and _A_NUMBER.search(text))
    )
