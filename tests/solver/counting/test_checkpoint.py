import shutil
from pathlib import Path

import pytest

from constructions.errors import InputError
from solver.counting import count
from solver.counting.checkpoint import Checkpoint

FIXTURES = Path(__file__).parent / "version-1"


@pytest.fixture
def finished(tmp_path):
    count(4, checkpoint=tmp_path / "shards")
    return tmp_path / "shards"


def resume(path, order=4, rules=()):
    """The total, and how many shards had to be counted."""
    heard = []
    total = count(
        order, rules, workers=1, checkpoint=path, progress=lambda *p: heard.append(p)
    ).total
    assert heard[-1][0] == heard[-1][1]
    return total, len(heard) - 1


def test_a_stopped_count_goes_on_where_it_was(tmp_path):
    def stop(done, shards):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        count(4, checkpoint=tmp_path / "shards", progress=stop)
    assert resume(tmp_path / "shards") == (7040, 5)
    assert resume(tmp_path / "shards") == (7040, 0)


def test_a_file_cut_at_any_byte_gives_the_same_total(tmp_path):
    path = tmp_path / "shards"
    count(3, ["semi-magic"], checkpoint=path)
    whole = path.read_bytes()
    for length in [0, *range(whole.index(b"\n"), len(whole))]:
        path.write_bytes(whole[:length])
        assert resume(path, 3, ["semi-magic"])[0] == 72
        assert resume(path, 3, ["semi-magic"]) == (72, 0)


def test_a_shard_that_ran_twice_counts_once(finished):
    lines = finished.read_text().splitlines()
    finished.write_text("\n".join(lines + lines[1:]))
    assert resume(finished) == (7040, 0)


def test_a_damaged_line_is_counted_again(finished):
    header, first, *rest = finished.read_text().splitlines()
    finished.write_text("\n".join([header, first.replace(" ", " 1", 1), *rest]))
    assert resume(finished) == (7040, 1)


def test_two_counts_for_one_shard_are_refused(finished):
    Checkpoint(finished, 4, ()).add(0, 1)
    with pytest.raises(InputError, match="contradicts"):
        resume(finished)


def test_the_spelling_and_order_of_rules_do_not_matter(tmp_path):
    count(4, ["knight", "Dürer"], checkpoint=tmp_path / "shards")
    assert resume(tmp_path / "shards", 4, ["durero", "knight"]) == (384, 0)


@pytest.mark.parametrize(("order", "rules"), [(3, []), (4, ["durero"]), (2, []), (6, [])])
def test_another_job_is_refused_and_left_untouched(finished, order, rules):
    before = finished.read_bytes()
    with pytest.raises(InputError, match=r"another count \(order 4, no extra rule\)"):
        count(order, rules, checkpoint=finished)
    assert finished.read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b'"version": 1', b'"version": 2', "later release"),
        (b'"digest": "', b'"digest": "0', "other shards"),
        (b"durero count", b"something", "not a checkpoint"),
        (b"{", b"\xff\x00", "not a checkpoint"),
        (b"{", b"[" * 4000, "not a checkpoint"),
        (b"{", b"42\n", "not a checkpoint"),
    ],
    ids=["version", "digest", "format", "binary", "nested", "text"],
)
def test_a_file_that_does_not_fit_is_refused_and_left_untouched(finished, old, new, words):
    content = finished.read_bytes().replace(old, new)
    finished.write_bytes(content)
    with pytest.raises(InputError, match=words):
        resume(finished)
    assert finished.read_bytes() == content


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a checkpoint"):
        resume(tmp_path)


@pytest.mark.parametrize(("order", "total"), [(4, 7040), (5, 8 * 275_305_224)])
def test_version_one_still_opens(tmp_path, order, total):
    """Never write these files anew: users hold ones like them. Each lacks its last four shards."""
    path = shutil.copy(FIXTURES / f"order-{order}.checkpoint", tmp_path)
    assert resume(path, order) == (total, 4)
