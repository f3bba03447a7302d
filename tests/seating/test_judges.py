from itertools import groupby, permutations, product

from hypothesis import given
from hypothesis import strategies as st

from seating import share_posts


def test_judges_get_runs_of_neighbouring_posts():
    assert share_posts([1, 2, 3, 4, 5], [7, 8], {}) == {1: 7, 2: 7, 3: 7, 4: 8, 5: 8}


def test_a_spare_judge_takes_over_from_one_who_left_and_nobody_else_moves():
    assert share_posts([1, 2], [8, 9], {1: 7, 2: 8}) == {1: 9, 2: 8}


def test_when_a_marker_drops_only_its_own_judge_is_free():
    assert share_posts([1, 3], [7, 8, 9], {1: 7, 2: 8, 3: 9}) == {1: 7, 3: 9}


def every_even_share(posts, judges):
    count = min(len(posts), len(judges))
    for lengths in product([len(posts) // count, len(posts) // count + 1], repeat=count):
        for order in permutations(judges, count) if sum(lengths) == len(posts) else ():
            yield [judge for judge, length in zip(order, lengths, strict=True) for _ in range(length)]


some_posts = st.sets(st.integers(0, 11), min_size=1).map(sorted)
some_judges = st.lists(st.integers(1, 6), min_size=1, max_size=5, unique=True)


@given(some_posts, some_judges, some_posts, some_judges)
def test_no_even_share_disturbs_fewer_posts(old_posts, old_judges, posts, judges):
    cover = share_posts(old_posts, old_judges, {})
    shared = list(share_posts(posts, judges, cover).values())

    def kept(share):
        return sum(cover.get(post) == judge for post, judge in zip(posts, share, strict=True))

    assert shared in every_even_share(posts, judges)
    assert kept(shared) == max(map(kept, every_even_share(posts, judges)))


@given(st.integers(1, 30), st.integers(1, 12), st.dictionaries(st.integers(0, 30), st.integers(0, 14)))
def test_any_old_cover_gives_each_judge_one_run(posts, judges, cover):
    runs = [judge for judge, _ in groupby(share_posts(range(posts), range(judges), cover).values())]
    assert len(runs) == len(set(runs)) == min(posts, judges)
