"""`durero book`: a puzzle book or a worksheet, from options or from a recipe."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from constructions.errors import InputError
from constructions.language import current_language, say, say_n, speaking
from durero import options, terminal
from durero.options import Language

if TYPE_CHECKING:
    from puzzles.book import Recipe

_QUIET_SECONDS, _SECONDS_BETWEEN_LINES = 2, 5


def _layout(name: str, text: str, metavar: str | None = None) -> Any:
    return Option(name, help=text, metavar=metavar, rich_help_panel="Layout")


def book(
    output: Annotated[Path, Option("-o", "--output", metavar="FILE.pdf", help="The PDF to write.")],
    recipe: Annotated[
        Path | None,
        Argument(metavar="[RECIPE.toml]", help="A recipe with chapters, in place of --order."),
    ] = None,
    order: Annotated[
        list[str] | None,
        Option("--order", metavar="N", help="An order, or a range such as 3..6. May be repeated."),
    ] = None,
    level: Annotated[
        list[str] | None,
        Option(
            "--level",
            metavar="L",
            help="easy, medium, hard, expert, a range such as easy..hard, or mixed (the default). "
            "May be repeated.",
        ),
    ] = None,
    count: Annotated[
        int | None, Option("--count", metavar="K", help="How many puzzles in all (12).")
    ] = None,
    rule: options.Rules = None,
    numbers: Annotated[
        str | None,
        Option(
            "--numbers",
            metavar="SPEC",
            help="'2..18 step 2', a list, primes, negatives, fractions, decimals or multiples.",
        ),
    ] = None,
    show_sum: Annotated[
        bool | None, Option("--show-sum/--hide-sum", help="Print each puzzle's magic sum (yes).")
    ] = None,
    seed: options.Seed = None,
    title: Annotated[str | None, _layout("--title", "The title.", "TEXT")] = None,
    subtitle: Annotated[str | None, _layout("--subtitle", "A line under it.", "TEXT")] = None,
    author: Annotated[str | None, _layout("--author", "The author.", "TEXT")] = None,
    paper: Annotated[
        str | None, _layout("--paper", "a4 (the default), letter or 6x9.", "SIZE")
    ] = None,
    per_page: Annotated[
        int | None, _layout("--per-page", "1, 2, 4, 6 or 9. The default suits the order.", "K")
    ] = None,
    worksheet: Annotated[
        bool, _layout("--worksheet", "Loose sheets with name and date lines, and a key.")
    ] = False,
    large_print: Annotated[bool, _layout("--large-print", "No type under 16 pt.")] = False,
    key: Annotated[
        Path | None, _layout("--key", "Put the answers in a PDF of their own.", "FILE.pdf")
    ] = None,
    lang: Annotated[
        Language | None, Option("--lang", help="The language of the book and of messages.")
    ] = None,
    as_json: options.Json = False,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Make a puzzle book or a worksheet, with its answers, as a PDF that is ready to print.

    Every puzzle has exactly one answer.

    --seed, --lang and the layout options override a recipe's own.

    Example: durero book -o book.pdf --order 3..6 --count 100 --paper 6x9
    """
    with terminal.session(lang or Language.EN):
        from puzzles.book import read_recipe, recipe_from

        puzzles = {
            "order": order or None,
            "level": level or None,
            "count": count,
            "rules": rule or None,
            "numbers": numbers,
            "show_sum": show_sum,
        }
        overrides = {
            "title": title,
            "subtitle": subtitle,
            "author": author,
            "paper": paper,
            "per_page": per_page,
            "worksheet": worksheet or None,
            "large_print": large_print or None,
            "lang": lang and lang.value,
            "seed": seed,
        }
        _check_paths(output, key)
        if recipe is None:
            chosen = recipe_from(puzzles, **overrides)
        elif stated := [name for name, value in puzzles.items() if value is not None]:
            raise InputError.say(
                "the recipe chooses the puzzles. Set {key} there instead.", key=stated[0]
            )
        else:
            chosen = read_recipe(recipe, **overrides)
        with speaking(chosen.language or current_language()):
            _publish(chosen, output, key, as_json, workers, scheduler)


def _check_paths(output: Path, key: Path | None) -> None:
    from durero.saving import check_place

    for path in filter(None, (output, key)):
        if path.suffix.lower() != ".pdf":
            raise InputError.say("{path}: a book is a PDF. End the name in .pdf.", path=path)
        check_place(path)
    if key is not None and key.resolve() == output.resolve():
        raise InputError.say("--key and -o name the same file. Give the key another name.")


def _progress() -> Callable[[int, int], None]:
    due = time.monotonic() + _QUIET_SECONDS

    def report(made: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _SECONDS_BETWEEN_LINES
            terminal.remark(say("Puzzles made: {made} of {total}", made=made, total=total))

    return report


def _publish(
    recipe: "Recipe",
    output: Path,
    key: Path | None,
    as_json: bool,
    workers: int | None,
    scheduler: str | None,
) -> None:
    from puzzles.book import make_book
    from solver.runtime.files import replacing

    with ExitStack() as stack:
        # Opened first, so that a path that cannot be written is refused before the work.
        main_file = stack.enter_context(replacing(output))
        key_file = None if key is None else stack.enter_context(replacing(key))
        made = make_book(recipe, workers=workers, scheduler=scheduler, progress=_progress())
        volume = terminal.waiting(
            lambda: made.typeset("all" if key is None else "puzzles"), say("Setting the pages")
        )
        main_file.write(volume.pdf)
        if key_file is not None:
            key_file.write(made.typeset("key").pdf)
    for remark in made.remarks(volume):
        terminal.remark(remark)
    if as_json:
        answer = {
            "file": str(output),
            "key": key and str(key),
            "pages": volume.pages,
            "seed": made.seed,
            "ids": [puzzle.id for puzzle in made.puzzles],
        }
        terminal.emit_json(answer)
        return
    puzzles = say_n("{count} puzzle", "{count} puzzles", recipe.count)
    pages = say_n("{count} page", "{count} pages", volume.pages)
    seed = say("seed {seed}", seed=made.seed)
    terminal.emit(f"{output}: {puzzles}, {pages}, {seed}")
    if key is not None:
        terminal.emit(say("{path}: the answers", path=key))
