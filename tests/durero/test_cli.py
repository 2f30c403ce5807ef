"""The programs as processes: their streams, Ctrl-C, completion, and what -o leaves behind."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from constructions.language import speaking
from solver.rule_wording import rules_label
from solver.rules import RULES, rule_names

PUZZLE = "8 . .\n. 5 .\n4 . .\n"


@pytest.fixture
def shell(tmp_path):
    (tmp_path / "a.txt").write_text(PUZZLE)
    (tmp_path / "no.txt").write_text("sum: 18\n" + PUZZLE)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def shell(line):
        return subprocess.run(
            ["sh", "-c", line],
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            timeout=120,
        )

    return shell


@pytest.mark.parametrize(
    ("line", "code", "error"),
    [
        ("solve a.txt >&-", 0, ""),
        ("solve missing.txt 2>&-", 2, ""),
        ("solve <&-", 2, "no grid here"),
        ("ulimit -f 0; solve --help >help.txt", 2, "File too large"),
        ("ulimit -f 1; durero construct 99 -o big.txt --lang es", 2, "demasiado grande"),
        ("solve no.txt -o big.txt", 1, "big.txt was not written"),
        ("durero construct 2 -o big.txt", 1, "big.txt was not written"),
        ("durero book -o none/big.pdf", 2, "a folder that exists"),
    ],
)
def test_a_failure_is_one_line_and_leaves_no_file(shell, tmp_path, line, code, error):
    done = shell(line)
    assert (done.returncode, len(done.stderr.splitlines())) == (code, bool(error))
    assert error in done.stderr
    assert {path.name for path in tmp_path.iterdir()} <= {"a.txt", "no.txt", "help.txt"}


def test_ctrl_c_while_the_program_loads(shell, tmp_path):
    (tmp_path / "typer.py").write_text("raise KeyboardInterrupt")
    done = shell("PYTHONPATH=. solve a.txt")
    assert (done.returncode, done.stderr) == (130, "Interrupted.\n")


def test_several_answers_go_to_the_file_and_to_json(shell, tmp_path):
    done = shell("solve a.txt no.txt --json -o all.txt")
    statuses = [json.loads(line)["status"] for line in done.stdout.splitlines()]
    assert (done.returncode, statuses) == (1, ["solved", "impossible"])
    assert "8 1 6\n3 5 7\n4 9 2\n" in (tmp_path / "all.txt").read_text()


def test_a_count_is_saved(shell, tmp_path):
    assert shell("durero count 3 -o count.json").returncode == 0
    assert json.loads((tmp_path / "count.json").read_text())["total"] == 8


@pytest.mark.parametrize("shape", ["--order 51", "--figure 'cube 15'"])
def test_a_large_puzzle_says_why_it_has_no_steps(shell, shape):
    assert "This puzzle is too large for deductions" in shell(f"solve {shape} --hint").stdout


@pytest.mark.parametrize(
    ("words", "wanted"),
    [("solve --rule pan", "pandiagonal"), ("durero construct 5 --method ba", "bachet")],
)
def test_completion(shell, words, wanted):
    program, last = words.split()[0], words.count(" ")
    asking = f"_{program.upper()}_COMPLETE=complete_bash COMP_WORDS='{words}' COMP_CWORD={last}"
    assert shell(f"{asking} {program}").stdout.split() == [wanted]


def test_the_spanish_names_of_rules_can_be_typed_back():
    with speaking("es"):
        labels = rules_label(RULES).split(", ")
    assert "asociativo" in labels
    assert [rule_names([label])[0] for label in labels] == list(RULES)
