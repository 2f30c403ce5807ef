import json

import pytest


def test_the_square_and_its_sum(run):
    done = run("durero", "construct", 3)
    assert done.stdout.splitlines()[1:] == ["# Sum: 15", "8 1 6", "3 5 7", "4 9 2"]
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "rules"),
    [
        ([6, "--steps"], []),
        ([5, "--steps", "--lang", "es", "--start", "-1/2", "--step", "1/3"], []),
        ([4, "--start", 10**30, "--step", "-0.25"], []),
        ([14, "--steps", "--method", "lux"], []),
        ([9, "--seed", 3], ["--rule", "pandiagonal", "--rule", "associative"]),
        ([4], ["--rule", "multiplicative"]),
    ],
)
def test_the_output_pipes_into_verify(run, arguments, rules):
    built = run("durero", "construct", *arguments, *rules)
    assert built.returncode == 0
    assert run("durero", "verify", "-", *rules, stdin=built.stdout).returncode == 0


def test_json(run):
    answer = json.loads(run("durero", "construct", 3, "--json", "--steps", "--step", "0.5").stdout)
    assert (answer["square"][0], answer["sum"]) == (["4.5", 1, "3.5"], 9)
    assert answer["method"] == "siamese"
    assert (answer["steps"][1]["cells"], answer["steps"][1]["numbers"]) == (
        ["r3c3", "r2c1"],
        [2, 3],
    )


def test_json_says_when_numbers_repeat(run):
    (note,) = json.loads(run("durero", "construct", 3, "--sum", 6, "--json").stdout)["notes"]
    assert "repeat" in note


def test_a_file(run, tmp_path):
    assert run("durero", "construct", 3, "-o", "square.json").returncode == 0
    assert json.loads((tmp_path / "square.json").read_text())["square"][0] == [8, 1, 6]


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ([2], 1, "no magic square of order 2"),
        ([10, "--rule", "pandiagonal", "--lang", "es"], 1, "teorema de Planck"),
        ([6, "--method", "siamese"], 2, "needs an odd order"),
        ([5001], 2, "from 1 to 5000"),
        ([201, "--steps"], 2, "up to order 200"),
        ([10, "--rule", "bimagic", "--timeout", 0], 3, "nothing is claimed"),
    ],
)
def test_no_square(run, tmp_path, arguments, code, words):
    done = run("durero", "construct", *arguments, "-o", "square.txt")
    assert done.returncode == code
    assert words in (done.stderr if code == 2 else done.stdout)
    assert not (tmp_path / "square.txt").exists()
