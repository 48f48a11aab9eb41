import numpy as np
import pytest

from tagstress.text.hashing import Index


@pytest.mark.parametrize("count", [0, 1, 2, 11, 12, 13, 500, 100_000])
def test_an_index_answers_as_a_dictionary_does(count):
    random = np.random.default_rng(count)
    pool = random.integers(2**64, size=2 * count + 5, dtype=np.uint64)
    keys = random.choice(pool, count)  # some twice, and most of the pool never
    firsts = {key: row for row, key in reversed(list(enumerate(keys.tolist())))}
    assert Index(keys).lookup(pool).tolist() == [firsts.get(key, -1) for key in pool.tolist()]
