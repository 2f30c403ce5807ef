"""The installed `solve` beside Gecode and plain CP-SAT, on a folder of puzzles of 1..n².

python benchmarks/completion.py FOLDER [--timeout SECONDS] [--plot FILE]

It needs MiniZinc with Gecode. benchmarks/planted.py makes a folder of puzzles.
"""

import argparse
from pathlib import Path

import peers
from peers import Score


def report(paths: list[Path], scores: dict[str, Score]) -> None:
    width = max(len(path.stem) for path in paths) + 8
    print(" " * width + "".join(f"{name:>10}" for name in scores))
    for row, path in enumerate(paths):
        times = (score.seconds[row] for score in scores.values())
        cells = ("-" if seconds is None else f"{seconds:.2f}" for seconds in times)
        print(f"{path.stem:{width}}" + "".join(f"{cell:>10}" for cell in cells))
    ours = scores["Durero"]
    summary = {
        f"solved of {len(paths)}": [len(score.solved) for score in scores.values()],
        "total seconds": [f"{score.total:.1f}" for score in scores.values()],
        "ratio": [f"{score.total / ours.total:.1f}" for score in scores.values()],
    }
    for label, cells in summary.items():
        print(f"{label:{width}}" + "".join(f"{cell:>10}" for cell in cells))
    missed = [
        path.stem
        for row, path in enumerate(paths)
        if ours.seconds[row] is None and any(s.seconds[row] is not None for s in scores.values())
    ]
    print("solved by a peer alone:", ", ".join(missed) or "none")


def plot(scores: dict[str, Score], puzzles: int, timeout: float, path: Path) -> None:
    """How many puzzles each solver completes within a given time for each."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    least = timeout / 1000
    for (name, score), style in zip(scores.items(), ("-", "--", ":"), strict=True):
        count = len(score.solved)
        times = [least, *(min(max(seconds, least), timeout) for seconds in score.solved), timeout]
        axes.step(times, [*range(count + 1), count], style, where="post", label=f"{name}: {count}")
    axes.set(xscale="log", xlim=(least, timeout), ylim=(0, puzzles + 1))
    axes.set(xlabel="seconds for each puzzle", ylabel=f"puzzles solved, of {puzzles}")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(loc="upper left", frameon=False)
    figure.savefig(path, dpi=150)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--timeout", type=float, default=10)
    parser.add_argument("--plot", type=Path, help="a .png or .svg file")
    options = parser.parse_args()
    paths = sorted(options.folder.glob("*.txt"))
    if not paths:
        parser.error(f"{options.folder} has no .txt file")
    scores = {
        "Durero": peers.durero(paths, options.timeout),
        "Gecode": peers.score(peers.gecode, paths, options.timeout),
        "CP-SAT": peers.score(peers.cpsat, paths, options.timeout),
    }
    report(paths, scores)
    if options.plot:
        plot(scores, len(paths), options.timeout, options.plot)


if __name__ == "__main__":
    main()
