"""The page's own words. They go through the one catalogue, and reach the page as JSON."""

import re

from constructions.language import later, say
from solver.result import Note

WORDS = {
    # The frame
    "tagline": later("Magic squares"),
    "views": later("Views"),
    "build": later("Build"),
    "solve": later("Solve"),
    "play": later("Play and print"),
    "theme": later("Switch between light and dark"),
    "noServer": later("The server does not answer. Is “durero serve” still running?"),
    "refused": later("That did not work"),
    "stop": later("Stop"),
    # In every view
    "grid": later("Square of order {order}"),
    "cell": later("Row {row}, column {column}"),
    "order": later("Order"),
    "numbers": later("Numbers"),
    "magicSum": later("Magic sum"),
    "examples": later("Examples"),
    "extraRules": later("Extra rules"),
    "chooseBadge": later("Choose one to see its groups on the square."),
    "previousGroup": later("Previous group"),
    "nextGroup": later("Next group"),
    "outOf": later("{index} of {count}"),
    "copyText": later("Copy as text"),
    "copyLink": later("Copy link"),
    "copied": later("Copied."),
    "notCopied": later("The browser did not allow copying."),
    "downloadAs": later("Download {format}"),
    # Build
    "method": later("Method"),
    "pointAt": later("Magic sum {sum}. Point at a cell to light its lines."),
    "verified": later("Verified"),
    "progress": later("Numbers placed"),
    "stepOf": later("Step {index} of {count}"),
    "finished": later("complete"),
    "restart": later("Back to the start"),
    "stepBack": later("One cell back"),
    "resume": later("Run"),
    "pause": later("Pause"),
    "step": later("One cell forward"),
    "skip": later("Skip to the end"),
    "speed": later("Speed"),
    "whatTitle": later("What is a magic square?"),
    "what": later(
        "A grid of numbers in which every row, every column and both diagonals add up to the same "
        "total, the magic sum. Its order is the number of cells along a side."
    ),
    "formula": later(
        "A normal square of order n holds the numbers 1 to n², each once. Its n rows share their "
        "total equally, so its magic sum is n(n² + 1) / 2."
    ),
    "howManyTitle": later("How many are there?"),
    "howMany": later(
        "Leaving out rotations and reflections, there is no normal square of order 2, and just one "
        "of order 3. There are 880 of order 4, and 275,305,224 of order 5."
    ),
    "howManySix": later(
        "For order 6, Hidetoshi Mino published 17,753,889,197,660,635,632 in 2024. Beyond that "
        "there are only estimates."
    ),
    "constantsTitle": later("The magic sums"),
    # Solve
    "typeClues": later("Type the clues, or paste a puzzle. The arrow keys move."),
    "solveIt": later("Solve it"),
    "clear": later("Clear"),
    "chooseExample": later("Choose…"),
    "numbersUnstated": later("A range or a list"),
    "sumUnstated": later("Optional"),
    "eachOnce": later("Consecutive numbers"),
    "positive": later("Positive whole numbers"),
    "integers": later("Whole numbers, negative too"),
    "primes": later("Primes"),
    "any": later("Any numbers"),
    "repeats": later("Repeats"),
    "ifNeeded": later("If forced"),
    "no": later("Not allowed"),
    "yes": later("Allowed"),
    "ownGroups": later("Groups of your own"),
    "ownGroupsHow": later("Groups of your own, one a line: the cells, and their total."),
    "paste": later("Paste a puzzle"),
    "pasteHow": later("From a spreadsheet, a web page, LaTeX or plain text."),
    "read": later("Put it in the grid"),
    "wasRead": later("Read a square of order {order}."),
    "ignored": later("This text was not used"),
    "ignoredHow": later("If it states a condition, enter that above the grid."),
    "solving": later("Solving…"),
    "solved": later("Solved"),
    "impossible": later("Impossible"),
    "unknown": later("Not settled"),
    "unknownWhy": later(
        "The search stopped with no answer, so there may be one or there may not. The command "
        "“solve” can search for longer."
    ),
    "generalForm": later("The general form"),
    "steps": later("Step by step"),
    "chooseStep": later("Choose a step to see it on the square."),
    # Play
    "level": later("Level"),
    "extraRule": later("Extra rule"),
    "noRule": later("None"),
    "normalNumbers": later("From 1"),
    "negatives": later("Negatives"),
    "multiples": later("Multiples"),
    "fractions": later("Fractions"),
    "decimals": later("Decimals"),
    "newPuzzle": later("New puzzle"),
    "dealing": later("Making a puzzle…"),
    "yourPuzzle": later("Your puzzle"),
    "fillBlanks": later("The sums in the margins keep up as you type."),
    "alsoGroups": later("It also keeps this rule: {groups}."),
    "sumHidden": later("For you to find"),
    "oneAnswer": later("It has exactly one answer."),
    "check": later("Check"),
    "hint": later("Hint"),
    "startOver": later("Start over"),
    "thinking": later("Looking for a hint…"),
    "writeIt": later("Write it in"),
    "notYet": later("Not quite"),
    "wrongCells": later("Look again at the numbers that are marked in red."),
    "soFar": later("No mistakes so far"),
    "blanksLeft": later("Cells left to fill: {count}."),
    "won": later("Well done!"),
    "wonWhy": later("The square is magic, and its sum is {sum}."),
    # Print
    "printTitle": later("Print a worksheet or a book"),
    "printWhat": later(
        "A worksheet has name and date lines, and a separate key. A book has a title page, how to "
        "play, and the answers at the back."
    ),
    "printWhich": later("The puzzles are new, with the order, rule and numbers chosen above."),
    "title": later("Title"),
    "author": later("Author"),
    "kind": later("Format"),
    "worksheet": later("Worksheet"),
    "book": later("Book"),
    "puzzles": later("Puzzles"),
    "levels": later("Difficulty"),
    "sameLevel": later("As above"),
    "mixed": later("Mixed"),
    "paper": later("Paper"),
    "letter": later("US Letter"),
    "sixByNine": later("6 × 9 in"),
    "perPage": later("Per page"),
    "automatic": later("Auto"),
    "largePrint": later("Large print"),
    "hideSum": later("Hide the sum"),
    "typesetting": later("Making the puzzles and setting the pages…"),
    "downloaded": later("Your PDF is ready"),
}

NOTES = {
    Note.DISTINCT: later("Assumed that no number repeats. You can allow it under “Repeats”."),
    Note.TOO_LARGE: later(
        "There are too many blanks, or the numbers are too large, for a search among these "
        "numbers. Give a range under “Numbers”."
    ),
    Note.TRY_ANY: later("If other numbers are allowed, write “any” under “Numbers”."),
}
"""In place of the assumptions whose usual wording names an option of the command."""


def page_words() -> dict[str, str]:
    """`WORDS` in the current language, with their {names} left for the page to fill in."""
    words = {}
    for key, message in WORDS.items():
        unfilled = {name[1:-1]: name for name in re.findall(r"\{\w+\}", message)}
        words[key] = say(message, **unfilled)
    return words
