import json

SWAPPED = "16 3 2 13\n5 10 11 8\n9 6 7 12\n4 15 1 14\n"


def test_every_sum_and_every_fault_is_shown(run):
    done = run("durero", "verify", "--rule", "corners", stdin=SWAPPED)
    assert done.returncode == 1
    for line in (
        "#  4  15   1  14 | 34",
        "# 34  34  21  47",
        "# The anti-diagonal: 34",
        "# Column 3 adds to 21, not 34: 13 too few.",
        "# The corner group adds to 47, not 34: 13 too many.",
    ):
        assert line in done.stdout.splitlines()


def test_a_repair_is_printed_and_verifies(run):
    repaired = run("durero", "verify", "--repair", stdin=SWAPPED).stdout
    assert "changes 2 cells: r4c3 = 14 and r4c4 = 1." in repaired
    answer = json.loads(run("durero", "verify", "--json", stdin=repaired).stdout)
    assert (answer["magic"], answer["sum"], answer["failures"]) == (True, 34, [])
    assert "Dürer" in answer["famous"]


def test_zero_is_a_number(run):
    assert run("durero", "verify", stdin="7 0 5\n2 4 6\n3 8 1").returncode == 0
    assert run("durero", "verify", stdin="8 0 6\n3 5 7\n4 9 2").returncode == 1


def test_a_blank_is_bad_input(run):
    done = run("durero", "verify", "--json", "--lang", "es", stdin="8 . 6\n3 5 7\n4 9 2")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (2, "error")
    assert "no tiene número" in done.stderr
