"""What a count finds, as data, and the published figures for some that are out of reach."""

from dataclasses import dataclass

from constructions.language import later


@dataclass(frozen=True)
class Published:
    """Someone else's count, up to rotation and reflection. It is cited, never given as ours."""

    distinct: int
    source: str
    """A message for `say`."""


PUBLISHED = {
    (6, ()): Published(17_753_889_197_660_635_632, "Hidetoshi Mino, 2024"),
    (6, ("semi-magic",)): Published(94_590_660_245_399_996_601_600, "Artem Ripatti, 2018"),
    (7, ("associative",)): Published(
        1_125_154_039_419_854_784, later("Go Kato and Shin-ichi Minato, 2019")
    ),
}


@dataclass(frozen=True)
class Count:
    order: int
    rules: tuple[str, ...]
    total: int | None
    """Every grid, mirror images too. None when the count cannot finish, and so was not started."""
    reason: str | None = None
    """Why there are none, if that is known without a search; or why the count cannot finish."""
    published: Published | None = None
    """Only for a count that cannot finish."""
    implied: tuple[str, ...] = ()
    """Rules that were asked for, but follow from the lines and the other rules."""

    @property
    def distinct(self) -> int | None:
        """Up to rotation and reflection.

        Every rule holds of all eight images of a square or of none, and above order 1 they differ.
        """
        return self.total if self.total is None or self.order == 1 else self.total // 8
