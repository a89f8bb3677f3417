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

TABLE = {
    "judges.distinct_personas": {
        True: {
            "one-liners": {"prompts": ONE_LINERS},
            "a factory": {
                "judges": OPINE + TEXTS + "def make(key): return lambda state: opine(state, TEXTS[key])\n"
                "first, second, third = map(make, ['p', 'd', 't'])"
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
            "kept in one data file": {
                "prompts": "import yaml\nALL = yaml.safe_load(open('personas.yaml'))\n"
                "CRITIC, ADVOCATE, ENGINEER = ALL['p'], ALL['d'], ALL['t']",
                "files": {"personas.yaml": ONE_LINERS.replace(" =", ":")},
            }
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
