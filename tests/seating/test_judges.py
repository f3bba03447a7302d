from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from seating import share_markers


def test_judges_get_runs_of_neighbouring_markers():
    assert share_markers([1, 2, 3, 4, 5], [7, 8], {}) == {1: 7, 2: 7, 3: 7, 4: 8, 5: 8}


def test_a_spare_judge_takes_over_from_one_who_left_and_nobody_else_moves():
    assert share_markers([1, 2], [8, 9], {1: 7, 2: 8}) == {1: 9, 2: 8}


@given(st.integers(1, 30), st.integers(1, 12), st.dictionaries(st.integers(0, 30), st.integers(0, 14)))
def test_every_marker_is_covered_evenly_and_a_fair_share_stays_put(markers, judges, cover):
    shared = share_markers(range(markers), range(judges), cover)
    loads = [Counter(shared.values())[judge] for judge in range(judges)]
    assert sum(loads) == markers
    assert max(loads) - min(loads) <= 1
    assert share_markers(range(markers), range(judges), shared) == shared
