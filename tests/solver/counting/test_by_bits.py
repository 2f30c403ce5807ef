import pytest

from solver.counting.by_bits import ByBits
from solver.counting.job import MOST_WORK, choose
from solver.counting.space import Space

ULTRAMAGIC = ("associative", "pandiagonal")


@pytest.mark.parametrize(
    ("order", "rules", "total"),
    [(3, (), 8), (4, (), 7040), (5, ULTRAMAGIC, 128), (5, ("associative",), 388_352)],
)
def test_the_shards_add_up_to_the_known_counts(order, rules, total):
    assert sum(ByBits(order, rules).count(shard, 3) for shard in range(3)) == total


def test_it_brings_ultramagic_order_7_within_reach():
    job, work = choose(7, ULTRAMAGIC, Space.of(7, ULTRAMAGIC))
    assert isinstance(job.plan, ByBits)
    assert work < MOST_WORK
