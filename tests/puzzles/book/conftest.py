"""Reading a PDF back as a person sees it: what stands in which cell of which square."""

import io
from dataclasses import dataclass, field
from fractions import Fraction

import pypdf
import pytest

from puzzles.book import make_book, recipe_from


@dataclass
class Run:
    text: str
    x: float
    y: float
    size: float
    bold: bool


@dataclass
class Square:
    left: float
    top: float
    side: float
    rules: int = 0
    shades: list = field(default_factory=list)
    runs: list = field(default_factory=list)

    @property
    def order(self):
        return self.rules - 1

    def holds(self, x, y):
        return 0 <= x - self.left <= self.side and 0 <= self.top - y <= self.side

    def cell(self, x, y):
        step = self.side / self.order
        return int((self.top - y) / step) * self.order + int((x - self.left) / step)

    @property
    def shaded(self):
        return sorted(self.cell(x, y) for x, y in self.shades)

    @property
    def bold(self):
        return sorted({self.cell(run.x, run.y) for run in self.runs if run.bold})

    def rows(self):
        cells = [[] for _ in range(self.order**2)]
        for run in self.runs:
            cells[self.cell(run.x, run.y)].append(run.text)
        numbers = [_number(parts) for parts in cells]
        return [numbers[i : i + self.order] for i in range(0, len(numbers), self.order)]


def _number(parts):
    parts = [part.replace("−", "-").replace(",", ".") for part in parts]
    if len(parts) < 2:
        return Fraction(parts[0]) if parts else None
    lead = "".join(parts[:-2])
    size = int(lead.lstrip("-") or 0) + Fraction(int(parts[-2]), int(parts[-1]))
    return -size if lead.startswith("-") else size


class Page:
    def __init__(self, page):
        self.size = (round(float(page.mediabox.width)), round(float(page.mediabox.height)))
        self.fonts = [font.get_object() for font in page["/Resources"].get("/Font", {}).values()]
        self.runs, self.squares, self.line_widths, self._path = [], [], [], []
        text = page.extract_text(visitor_text=self._text, visitor_operand_before=self._operation)
        self.text = " ".join(text.split())
        for square in self.squares:
            square.runs = [run for run in self.runs if square.holds(run.x, run.y)]

    def _text(self, text, matrix, _, font, size):
        if text.strip():
            scaled = size * abs(matrix[0])
            self.runs.append(Run(text.strip(), *matrix[4:], scaled, "Bold" in font["/BaseFont"]))

    def _operation(self, operator, operands, matrix, _):
        x, y = matrix[4:]
        if operator == b"w":
            self.line_widths.append(float(operands[0]))
        elif operator in (b"m", b"l", b"c"):
            self._path.append(operator != b"c" and tuple(map(float, operands)))
        elif operator in (b"S", b"f", b"B"):
            path, self._path = self._path, []
            if not all(path):
                return
            width, height = (max(point[axis] for point in path) for axis in (0, 1))
            if operator == b"S" and len(path) == 4:
                self.squares.append(Square(x, y, width))
            elif self.squares and self.squares[-1].holds(x + width / 2, y - height / 2 - 0.1):
                if operator == b"f":
                    self.squares[-1].shades.append((x + width / 2, y - height / 2))
                elif width == 0:
                    self.squares[-1].rules += 1

    def beside(self, square, below):
        """The text just over a square, or just under it down to the next."""
        edge = square.top - square.side
        middle = square.left + square.side / 2
        apart = [
            abs(other.left - square.left)
            for other in self.squares
            if abs(other.top - square.top) < 40
        ]
        reach = min([distance for distance in apart if distance > 9] or [2000]) / 2
        floor = max([s.top + min(20, s.side / 8) for s in self.squares if s.top < edge] or [50])
        low, high = (floor, edge) if below else (square.top, square.top + 14)
        runs = [run for run in self.runs if low < run.y < high and abs(run.x - middle) < reach]
        return " ".join(run.text for run in runs)


@pytest.fixture(scope="session")
def read_back():
    return lambda pdf: [Page(page) for page in pypdf.PdfReader(io.BytesIO(pdf)).pages]


@pytest.fixture(scope="session")
def make():
    return lambda **keys: make_book(recipe_from({"seed": 1, "level": "easy"} | keys), workers=1)


@pytest.fixture(scope="session")
def texts():
    """The words of each page, with single spaces."""
    return lambda pdf: [
        " ".join(page.extract_text().split()) for page in pypdf.PdfReader(io.BytesIO(pdf)).pages
    ]
