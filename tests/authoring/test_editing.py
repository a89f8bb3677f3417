from courtroom.authoring.editing import add_check, add_criterion, blank, examined, is_flaw, move_criterion, remove_check
from courtroom.detectives.catalog import BUILT_IN
from courtroom.rubric import shipped_rubrics


def test_removing_a_definition_leaves_it_with_the_check_that_still_uses_it():
    document = blank("Mine")
    first, second = add_criterion(document, "One"), add_criterion(document, "Two")
    check_id = add_check(document, first, "Has a licence", "file", value="LICENSE", weight=3)["id"]
    second["checks"] = [{"id": check_id}]
    remove_check(document, first, check_id)
    move_criterion(document, second, -1)
    (heir,) = examined(document)[0].dimensions[0].checks
    assert (heir.value, heir.weight) == ("LICENSE", 1)


def test_a_ready_made_check_starts_out_expecting_what_the_shipped_rubrics_expect():
    checks = [check for rubric in shipped_rubrics().values() for one in rubric.dimensions for check in one.checks]
    assert [
        check.id for check in checks if check.id in BUILT_IN and check.weight and check.expect is is_flaw(check.id)
    ] == []
