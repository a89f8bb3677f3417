from tests.support.sound_auditor import STATE, assert_answer, auditor_files, cases, facts

OPINIONS = "Annotated[list[Opinion], operator.add]"
WITHOUT_REDUCERS = STATE.replace(", operator.add]", ', "merged by operator.add"]')
FUNCTIONAL = STATE[: STATE.index("class State")] + f'State = TypedDict("State", {{"opinions": {OPINIONS}}})'


def with_only_reducer(annotation, before=""):
    return {"state": WITHOUT_REDUCERS.replace("class State", f"{before}\nclass State") + f"    log: {annotation}\n"}


TABLE = {
    "state.typed": {
        True: {
            "pydantic": {"state": ("State(TypedDict)", "State(BaseModel)")},
            "dataclass": {
                "state": ("class State(TypedDict)", "import dataclasses\n@dataclasses.dataclass\nclass State")
            },
            "inherited": {"state": ("class State(TypedDict)", "class Base(TypedDict): ...\nclass State(Base)")},
            "functional form": {"state": FUNCTIONAL},
            "by keyword": {"graph_head": ("StateGraph(State)", "StateGraph(state_schema=State)")},
        },
        False: {
            "a typed class that the graph does not use": {"graph_head": ("StateGraph(State)", "StateGraph(dict)")},
            "a dict subclass": {"state": ("State(TypedDict)", "State(dict)")},
        },
    },
    "state.models": {
        True: {
            "through a shared base": {
                "state": ("class Evidence(BaseModel)", "class Strict(BaseModel): ...\nclass Evidence(Strict)")
            },
            "an opinion that counts its tokens": {"state": ("argument: str", "argument: str\n    total_tokens: int")},
            "under other names": {
                "state": STATE.replace("Evidence", "Clue").replace("Opinion", "Vote") + "Evidence, Opinion = Clue, Vote"
            },
        },
        False: {
            "typed dict evidence": {"state": ("Evidence(BaseModel)", "Evidence(TypedDict)")},
            "a home-made BaseModel": {"state": ("import BaseModel, Field", "import Field\nclass BaseModel: ...")},
        },
    },
    "state.reducers": {
        True: {
            "own function": with_only_reducer("Annotated[dict, merge]", "def merge(a, b): return a | b"),
            "lambda": with_only_reducer("Annotated[list, lambda a, b: a + b]"),
            "alias": with_only_reducer("Log", "Log = Annotated[list, operator.add]"),
            "type statement": with_only_reducer("Log", "type Log = Annotated[list, operator.add]"),
            "wrapped": with_only_reducer("NotRequired[Annotated[list, add]]", "from operator import add"),
            "quoted": with_only_reducer('"Annotated[list, operator.add]"'),
        },
        False: {
            "on the items of a list": with_only_reducer("list[Annotated[str, operator.add]]"),
            "only described": {"state": WITHOUT_REDUCERS},
            "a constraint": with_only_reducer("Annotated[int, Field(ge=0)]"),
            "in a comment": with_only_reducer("list  # Annotated[list, operator.add]"),
        },
    },
    "state.reducers_hold_models": {
        True: {"forward reference": {"state": ("list[Opinion]", 'list["Opinion"]')}},
        False: {"plain dicts": {"state": ("list[Opinion]", "list[dict]")}},
    },
    "state.bounded_fields": {
        True: {
            "a validator in the annotation": {
                "state": ("int = Field(ge=1, le=5)", "Annotated[int, AfterValidator(check)]")
            },
            "literal": {"state": ("int = Field(ge=1, le=5)", "__import__('typing').Literal[1, 2, 3, 4, 5]")},
        },
        False: {
            "no upper limit": {"state": ("ge=1, le=5", "ge=1")},
            "any score": {"state": ("int = Field(ge=1, le=5)", "int")},
        },
    },
    "state.partial_updates": {
        False: {
            "a spread": {"judges": ('{"opinions": opinions}', '{**state, "opinions": opinions}')},
            "a copy": {
                "judges": (
                    'return {"opinions": opinions}',
                    'new = state.copy()\n    new["opinions"] = opinions\n    return new',
                )
            },
            "a model's copy": {"judges": ('{"opinions": opinions}', 'state.model_copy(update={"opinions": opinions})')},
            "mutated": {"judges": ('return {"opinions": opinions}', 'state["opinions"] = opinions\n    return state')},
        },
    },
    "state.parallel_writes_merge": {False: {"no reducer": {"state": (OPINIONS, "list[Opinion]")}}},
}


@cases(TABLE)
def test_state_fact(fact, answer, changes):
    assert_answer(fact, answer, changes)


def test_with_no_graph_yet_the_class_meant_for_it_counts():
    found = facts({"src/state.py": auditor_files()["app/state.py"], "main.py": "print('hello')"})
    assert found["state.typed"] and found["state.models"] and found["state.reducers"]
    assert found["graph.exists"] is False
