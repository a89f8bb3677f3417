"""The doubt of a level that rests on rough checks."""

import pytest

from courtroom.justice.doubt import USUAL_DOUBT
from tests.support.hearings import criterion, hold_hearing, rubric_of
from tests.support.repositories import write_files

CACHE = {"id": "cache", "probe": "text", "value": "redis"}
EITHER = {"id": "either", "any_of": ["cache", "file"]}
FILE = {"id": "file", "probe": "file", "value": "cache.py"}


def needing(need):
    return [{"points": 0}, {"points": 1, "needs": [need]}]


@pytest.fixture
def results(store, tmp_path):
    def heard(mentions, *criteria):
        work = write_files(tmp_path / str(mentions), {"app.py": "x = 1\n" + "redis.get(x)\n" * mentions})
        return hold_hearing(store, work, rubric_of(*criteria))[1].criteria

    return heard


@pytest.mark.parametrize("need", ["cache", "either"])
def test_a_search_for_words_that_finds_nothing_or_barely_enough_raises_the_doubt(results, need):
    cached = criterion("cached", CACHE, FILE, EITHER, scale=needing(need))
    (nothing,), (barely,), (plenty,) = (results(mentions, cached) for mentions in (0, 1, 3))
    assert [one.points_earned for one in (nothing, barely, plenty)] == [0, 1, 1]
    assert USUAL_DOUBT == plenty.doubt < nothing.doubt < barely.doubt
    assert barely.look_at == (need,) and not barely.re_evaluation_required


def test_a_blind_spot_raises_the_doubt_most_where_credit_is_given(results):
    rough = {"blind_spot": "Whether the cache is ever hit."}
    plain, credited, denied = results(
        3,
        criterion("plain", CACHE, scale=needing("cache")),
        criterion("credited", CACHE, scale=needing("cache"), **rough),
        criterion("denied", FILE, scale=needing("file"), **rough),
    )
    assert plain.doubt < denied.doubt < credited.doubt and not credited.re_evaluation_required
