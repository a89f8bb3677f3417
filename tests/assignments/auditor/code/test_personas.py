import json
import tomllib

from tests.support.sound_auditor import JUDGES_TAIL, PROMPTS, assert_answer, cases

OPINE = JUDGES_TAIL[: JUDGES_TAIL.index("def first")]
TEXTS = "TEXTS = {'p': CRITIC, 'd': ADVOCATE, 't': ENGINEER}\n"
ONE_LINERS = """
CRITIC = "Hunt for every flaw and trust nobody."
ADVOCATE = "Reward effort, even where bugs remain."
ENGINEER = "Ask whether colleagues could maintain this."
"""
NEUTRAL = """
CRITIC = "Read slowly from top to bottom, then answer."
ADVOCATE = "Begin with the tests before anything else."
ENGINEER = "Summarise each folder in plain words first."
"""
CLASSES = """
class Judge:
    def __call__(self, state):
        return opine(state, self.persona())
class A(Judge):
    def persona(self): return CRITIC
class B(Judge):
    text = ADVOCATE
    def persona(self): return self.text
class C(B):
    def __init__(self):
        super().__init__()
        self.text = ENGINEER
first, second, third = A(), B(), C()
"""
ONE_NODE = 'builder.add_edge("c", "x")'
BY_ENUM = """
import enum, functools
class Role(enum.Enum):
    P = enum.auto()
    D = enum.auto()
    T = enum.auto()
def judge(state, role):
    match role:
        case Role.P: return opine(state, CRITIC)
        case Role.D: return opine(state, ADVOCATE)
        case Role.T: return opine(state, ENGINEER)
first, second, third = [functools.partial(judge, role=role) for role in Role]
"""
TWO_TEMPLATES = """
def first(task): return opine(task, TEXTS[task['who']])
def second(task): return opine(task, TEXTS[task['who']] + BATCH)
third = first
BATCH = "{}"
""".format(" ".join(f"word{n}" for n in range(150)))


def from_file(suffix, loading, text):
    head = "import json, tomllib, yaml\nfrom pathlib import Path\n"
    names = "CRITIC, ADVOCATE, ENGINEER = ALL['CRITIC'], ALL['ADVOCATE'], ALL.get('ENGINEER')"
    return {"prompts": f"{head}ALL = {loading}\n{names}", "files": {f"conf.{suffix}": text}}


TABLE = {
    "judges.distinct_personas": {
        True: {
            "one-liners": {"prompts": ONE_LINERS},
            "a factory": {
                "judges": OPINE + TEXTS + "def make(key): return lambda state: opine(state, TEXTS[key])\n"
                "first, second, third = map(make, ['p', 'd', 't'])"
            },
            "a few words each": {
                "prompts": "CRITIC, ADVOCATE, ENGINEER = 'Find flaws.', 'Show strengths.', 'Stay neutral.'"
            },
            "in a YAML file": from_file("yaml", "yaml.safe_load(open('conf.yaml'))", ONE_LINERS.replace(" =", ":")),
            "in a TOML file": from_file("toml", "tomllib.loads(Path('conf.toml').read_text())", ONE_LINERS),
            "in a JSON file": from_file("json", "json.load(open('conf.json'))", json.dumps(tomllib.loads(ONE_LINERS))),
            "picked by an enum": {"judges": OPINE + BY_ENUM},
            "two nodes, each with its own template for all three": {
                "judges": OPINE + TEXTS + TWO_TEMPLATES,
                "second_stage": "builder.add_conditional_edges('c', "
                "lambda s: [Send(n, {**s, 'who': k}) for n in ('x', 'y') for k in ('p', 'd', 't')])",
            },
            "subclasses": {"judges": OPINE + CLASSES},
            "one node, sent each persona": {
                "judges": OPINE
                + TEXTS
                + "def first(task): return opine(task, TEXTS[task['who']])\nsecond = third = first",
                "second_stage": "builder.add_conditional_edges('c', "
                "lambda s: [Send('x', {**s, 'who': k}) for k in 'p d t'.split()])",
            },
            "one node that picks by its input": {
                "judges": OPINE
                + TEXTS
                + "def first(task): return opine(task, TEXTS[task['who']])\nsecond = third = first",
                "second_stage": ONE_NODE,
            },
            "one node that asks all three": {
                "judges": OPINE
                + TEXTS
                + "def first(s): return {'opinions': [opine(s, one) for one in TEXTS.values()]}\n"
                "second = third = first",
                "second_stage": ONE_NODE,
            },
            "read from files": {
                "prompts": "CRITIC, ADVOCATE, ENGINEER = [open(f'prompts/{n}.txt').read() for n in ('0', '1', '2')]",
                "files": {f"prompts/{n}.txt": line for n, line in enumerate(ONE_LINERS.strip().split("\n"))},
            },
        },
        False: {
            "one prompt for all": {"prompts": PROMPTS + "ADVOCATE = ENGINEER = CRITIC"},
            "the same in a data file": from_file(
                "toml", "tomllib.load(open('conf.toml'))", "CRITIC='Be fair.'\nADVOCATE='Be fair.'\nENGINEER='Be fair.'"
            ),
            "two share one": {"prompts": PROMPTS + "ADVOCATE = CRITIC"},
            "a copy with a word changed": {"prompts": PROMPTS + "ADVOCATE = CRITIC.replace('bluntly', 'kindly')"},
            "only the role's name differs": {
                "prompts": "CRITIC, ADVOCATE, ENGINEER = "
                "[f'You are the {n}, so grade this work with care.' for n in ('Prosecutor', 'Defense', 'Tech Lead')]"
            },
            "written and never sent": {"judges": ('("system", persona), ', "")},
            "only two judges": {"second_stage": (', "z"', "")},
        },
        None: {
            "in the environment": {
                "prompts": "import os\nCRITIC, ADVOCATE, ENGINEER = [os.environ[n] for n in ('P', 'D', 'T')]"
            },
            "in the rubric": {
                "prompts": "import json\nALL = json.load(open('rubric.json'))\n"
                "CRITIC, ADVOCATE, ENGINEER = ALL['p'], ALL['d'], ALL['t']"
            },
            "a folder for each": {
                "prompts": "CRITIC, ADVOCATE, ENGINEER = [(Path(n) / 'own.md').read_text() for n in ('0', '1', '2')]",
                "files": {f"{n}/own.md": line for n, line in enumerate(ONE_LINERS.strip().split("\n"))},
            },
            "pulled from a service": {
                "prompts": "from langchain import hub\nCRITIC, ADVOCATE, ENGINEER = map(hub.pull, ['p', 'd', 't'])"
            },
        },
    },
    "judges.opposed_stances": {True: {"one-liners": {"prompts": ONE_LINERS}}, False: {"neutral": {"prompts": NEUTRAL}}},
    "judges.substantial_personas": {False: {"one-liners": {"prompts": ONE_LINERS}}},
    "judges.scoring_guidance": {
        False: {"only a shared scale": {"prompts": ONE_LINERS, "judges": ("Weigh", "Give a score from 1 to 5 for")}}
    },
}


@cases(TABLE)
def test_persona_fact(fact, answer, changes):
    assert_answer(fact, answer, changes)
