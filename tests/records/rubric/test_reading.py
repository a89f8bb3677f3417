import json
import pickle
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courtroom.catalogue import load_rubric, parse_rubric, shipped_rubric, shipped_rubrics
from courtroom.detectives.facts import probes_for
from courtroom.records.rubric import Rubric, RubricError, rubric_json
from tests.support.hearings import criterion

ROUTES = {"id": "routes", "goal": "Has three routes", "probe": "decorator", "value": "fastapi.*.get", "at_least": 3}


def loaded(text):
    rubric = parse_rubric(text if isinstance(text, bytes) else text.encode(), "mine.json")
    probes_for(rubric, "mine.json")
    return rubric


def complaint(*criteria, **fields):
    with pytest.raises(RubricError) as caught:
        loaded(json.dumps({"dimensions": criteria} | fields))
    return str(caught.value)


@pytest.mark.parametrize(
    ("change", "field", "said"),
    [
        ({"probe": "decorater"}, "probe", "Did you mean 'decorator'?"),
        ({"at_lest": 2}, "at_lest", "Did you mean 'at_least'?"),
        ({"at_least": 0}, "at_least", "0 is not allowed"),
        ({"at_least": "few"}, "at_least", "'few' is not a whole number"),
        ({"weight": float("nan")}, "weight", "NaN is not a number"),
        ({"value": []}, "value", "it is missing"),
        ({"value": [7]}, "value", "is not text, or a list of texts"),
        ({"value": "@app.get('/')"}, "value", "Did you mean 'app.get'?"),
        ({"probe": "dependency", "value": "fastapi>=1"}, "value", "Did you mean 'fastapi'?"),
        ({"value": "pd.read_csv"}, "value", "Did you mean 'pandas.read_csv'?"),
        ({"probe": None}, "value", "means nothing to a check with no 'probe'"),
        ({"probe": "report_text", "paths": "src"}, "paths", "'src' means nothing"),
        ({"requires": "general.test"}, "requires", "Did you mean 'general.tests'?"),
        ({"requires": "routes"}, "requires", "is the check itself"),
    ],
)
def test_a_fault_in_a_check_names_file_criterion_check_and_field(change, field, said):
    message = complaint(criterion("api", ROUTES | change))
    assert message.startswith(f"Rubric mine.json: criterion 'api', check 'routes', field '{field}': ")
    assert said in message


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"weigth": 2}, "field 'weigth': there is no such field. Did you mean 'weight'?"),
        ({"points": float("inf")}, "field 'points': Infinity is not a number"),
        ({"weight": 0}, "must be a number that is more than 0"),
        ({"levels": {"0": "None"}}, "field 'levels': 0 is not a score from 1 to 5"),
        ({"levels": ["Good"]}, 'Write it as {"1":'),
        ({"target_artifact": "repo"}, "'repo' is not one of 'github_repo'"),
        ({"target_artifact": "architecture_diagrams"}, "Did you mean 'pdf_images'?"),
        ({"target_artifact": "manual"}, 'add "manual": true'),
        ({"judicial_logic": {"defence": "Be kind."}}, "Did you mean 'defense'?"),
        ({"checks": [{"id": "state.tiped"}]}, "'state.tiped' does not exist. Did you mean 'state.typed'?"),
        ({"checks": [ROUTES | {"id": "state.typed"}]}, "'state.typed' is a built-in fact"),
        ({"statutes": [{"when": {"route": False}, "at_most": 1}]}, "statute 1, field 'when': the fact 'route'"),
        ({"statutes": [{"when": {"routes": False}, "at_most": 6}]}, "statute 1, field 'at_most': 6 is not allowed"),
    ],
)
def test_a_fault_in_a_criterion_names_the_wrong_value(change, said):
    message = complaint(criterion("api", ROUTES) | change)
    assert message.startswith("Rubric mine.json: criterion 'api', ")
    assert said in message


def test_faults_of_the_whole():
    assert "more than one criterion has the id 'api'" in complaint(criterion("api"), criterion("api"))
    assert "defined differently in criterion 'a'" in complaint(
        criterion("a", ROUTES), criterion("b", ROUTES | {"at_least": 1})
    )
    assert "Did you mean 'security_cap'?" in complaint(criterion("a"), security_caps="criterion")
    assert "criterion '1', field 'id': it is missing. `courtroom rubric check` lists 2 more" in complaint({})
    assert "field 'dimensions': it is empty" in complaint()


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "is empty"),
        (b'{\n"dimensions": [1,]}', "at line 2"),
        (b"[]", "is not an object"),
        (b'{"dimensions": [{"id": "a", "checks": [], "checks": []}]}', "'a' has the field 'checks' twice"),
        (b'{"x": "\\ud800"}', "cannot be read"),
        pytest.param(b"[" * 100_000, "cannot be read", id="deep"),
    ],
)
def test_a_file_that_is_no_rubric_says_why(data, said):
    with pytest.raises(RubricError, match=said) as caught:
        loaded(data)
    assert pickle.loads(pickle.dumps(caught.value)).faults == caught.value.faults


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_courses_own_file_loads_unchanged_and_borrows_checks(encoding):
    own = criterion("graph_orchestration", name="Café", notes="Ours", judicial_logic={"Tech Lead": "Does it run?"})
    named = {"rubric_metadata": {"rubric_name": "Unit 4: the automaton auditor"}}
    text = json.dumps(named | {"synthesis_config": {}, "dimensions": [own]}, ensure_ascii=False, indent=1)
    (dimension,) = loaded(text.replace("\n", "\r\n").encode(encoding)).dimensions
    assert (dimension.name, dimension.checks) == ("Café", shipped_rubric().dimension("graph_orchestration").checks)


def test_a_fact_defined_once_can_be_named_anywhere():
    rubric = loaded(json.dumps({"dimensions": [criterion("a", {"id": "routes"}), criterion("b", ROUTES)]}))
    assert [probe.goal for probe in probes_for(rubric) if probe.id == "routes"] == ["Has three routes"]


def test_a_shipped_rubric_loads_by_its_short_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load_rubric(Path("fastapi")).name == "FastAPI service"
    with pytest.raises(RubricError, match="Did you mean 'data-analysis'"):
        load_rubric(Path("data_analysis"))


@pytest.mark.parametrize("rubric", shipped_rubrics().values(), ids=shipped_rubrics())
def test_a_shipped_rubric_is_sound_and_survives_being_written(rubric):
    assert loaded(rubric_json(rubric)) == loaded(rubric.model_dump_json()) == rubric


def test_a_rubric_kept_by_the_first_release_still_opens():
    kept = Rubric.model_validate_json(Path(__file__).with_name("stored_by_0.1.json").read_bytes())
    assert [probe.id for probe in probes_for(kept)][:2] == ["routes", "general.tests"]


SOUND = {
    "dimensions": [
        criterion(
            "a",
            ROUTES,
            {"id": "p", "probe": "pattern", "value": "f($A)"},
            levels={"1": "No"},
            statutes=[{"when": {"routes": False}, "at_most": 1}],
        )
    ]
}
KEYS = st.sampled_from(["id", "value", "probe", "paths", "language", "when", "levels", "checks", "weight", "requires"])
JUNK = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=6) | st.text("$({[*,.µ)}a", max_size=6),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS | st.text(max_size=2), inner, max_size=2),
    max_leaves=4,
)


def holders(part):
    inner = part.values() if isinstance(part, dict) else part
    return [part, *(one for child in inner if isinstance(child, dict | list) for one in holders(child))]


@settings(max_examples=300)
@given(st.data())
def test_any_damage_gives_a_rubric_that_can_be_kept_or_a_message(data):
    document = deepcopy(SOUND)
    holder = data.draw(st.sampled_from(holders(document)))
    holder[data.draw(KEYS | st.sampled_from(list(holder))) if isinstance(holder, dict) else 0] = data.draw(JUNK)
    with suppress(RubricError):
        rubric = loaded(json.dumps(document))
        assert Rubric.model_validate_json(rubric.model_dump_json()) == rubric
