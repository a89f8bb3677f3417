import pytest

from courtroom.detectives.facts import probes_for
from courtroom.detectives.general.unsafe_calls import chmod_777, shell_execution
from courtroom.detectives.history.probes import commits
from courtroom.records.rubric import rubric_from
from tests.support.hearings import criterion


@pytest.mark.parametrize("fact", ["tools.shell_execution", "security.chmod_777", "history.commits"])
def test_an_assignments_version_of_a_general_fact_is_kept_to_its_own_rubrics(fact):
    def probe_beside(other):
        return probes_for(rubric_from({"dimensions": [criterion("only", {"id": fact}, {"id": other})]}))[0]

    general = (shell_execution, chmod_777, commits)
    assert probe_beside("general.readme") in general
    assert probe_beside("graph.exists") not in general
