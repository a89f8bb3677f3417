from tests.support.sound_auditor import JUDGES_TAIL, assert_answer, cases

BOUND = "llm.with_structured_output(Opinion).invoke(messages)"
FREE = "Opinion.model_validate_json(llm.invoke(messages).content)"
FIXED = "Opinion(judge='any', criterion='any', score=3, argument='none')"
MOCK = f"""
class Fake:
    def with_structured_output(self, schema): return self
    def invoke(self, messages): return {FIXED}
llm = Fake()"""
RETRYING_DECORATOR = """
import functools
def again(times):
    def decorate(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            for _ in range(times):
                try:
                    return function(*args, **kwargs)
                except Exception as error:
                    last = error
            raise last
        return wrapper
    return decorate
@again(3)"""
IN_THREADS = """
from concurrent.futures import ThreadPoolExecutor, as_completed
def opine(state, persona):
    jobs = {ThreadPoolExecutor().submit(ask, [persona, one]): one for one in state["criteria"]}
    return {"opinions": [job.result() for job in as_completed(jobs)]}"""
GENERATOR = f"""
def answers(messages):
    for _ in range(3):
        try: yield {BOUND}
        except ValueError: pass"""
ONCE = {"ask": f"def ask(messages): return {BOUND}"}


def ask(body, before=""):
    lines = "\n    ".join(body.split("\n"))
    return {"ask": f"{before}\ndef ask(messages, tries=0):\n    {lines}"}


def attempts(handler):
    return ask(f"for _ in range(3):\n    try:\n        return {BOUND}\n    {handler}")


TABLE = {
    "judges.ask_model": {
        True: {
            "over HTTP": ask("return requests.post('http://host/api/chat', json=messages).json()", "import requests")
        },
        False: {
            "a library's fake": ask(
                f"return {BOUND}", "from langchain_core import FakeListChatModel\nllm = FakeListChatModel()"
            ),
            "fixed scores": ask(f"return {FIXED}"),
            "a mock": ask(f"return {BOUND}", MOCK),
        },
    },
    "judges.structured_output": {
        True: {
            "in a chain": ask("return (messages | llm.with_structured_output(Opinion)).invoke({})"),
            "picked from a pool": ask(
                "return random.choice([llm.with_structured_output(Opinion)]).invoke(messages)", "import random"
            ),
            "tools": ask("return llm.bind_tools([Opinion]).invoke(messages)"),
            "made once and kept": ask(
                "return model().invoke(messages)",
                "kept = None\ndef model():\n    global kept\n    if kept is None:\n"
                "        kept = llm.with_structured_output(Opinion)\n    return kept",
            ),
            "a provider's parse": ask(
                "return OpenAI().beta.chat.completions.parse(messages=messages, response_format=Opinion)",
                "from openai import OpenAI",
            ),
            "a schema as the format": ask(
                "return chat(messages, format=Opinion.model_json_schema())", "from ollama import chat"
            ),
            "in a thread": ask(
                "return asyncio.to_thread(llm.with_structured_output(Opinion).invoke, messages)", "import asyncio"
            ),
        },
        False: {
            "parsed text": ask(f"return {FREE}"),
            "an output parser": ask(
                "return (llm | PydanticOutputParser(pydantic_object=Opinion)).invoke(messages)",
                "from langchain_core.output_parsers import PydanticOutputParser",
            ),
            "JSON mode": ask("return llm.bind(response_format={'type': 'json_object'}).invoke(messages)"),
            "the schema in the prompt": ask(
                "return (PromptTemplate(messages).partial(format=Opinion.schema()) | llm).invoke({})",
                "from langchain_core.prompts import PromptTemplate",
            ),
            "bound and never used": ask(f"bound = llm.with_structured_output(Opinion)\nreturn {FREE}"),
            "a mock": ask(f"return {BOUND}", MOCK),
        },
    },
    "judges.always_structured": {False: {"text as a fallback": attempts(f"except Exception:\n        return {FREE}")}},
    "judges.retry": {
        True: {
            "a second call in except": ask(f"try:\n    return {BOUND}\nexcept Exception:\n    return {BOUND}"),
            "a second call after try": ask(f"try:\n    return {BOUND}\nexcept Exception:\n    pass\nreturn {FREE}"),
            "a second call on None": ask(f"answer = {BOUND}\nif answer is None:\n    answer = {BOUND}\nreturn answer"),
            "or": ask(f"return {BOUND} or {BOUND}"),
            "text that is parsed in the loop": ask(
                f"for _ in range(3):\n    try:\n        return {FREE}\n    except ValueError:\n        pass"
            ),
            "recursion": ask(f"try:\n    return {BOUND}\nexcept ValueError:\n    return ask(messages, tries + 1)"),
            "while with a flag": ask(
                f"answer = None\nwhile answer is None and tries < 3:\n    tries += 1\n"
                f"    answer = {BOUND}\nreturn answer"
            ),
            "while True": ask(
                f"while True:\n    try:\n        return {BOUND}\n    except Exception:\n        tries += 1\n"
                "        if tries > 2:\n            raise"
            ),
            "break on success": ask(
                f"for _ in range(2):\n    answer = {BOUND}\n    if answer:\n        break\nreturn answer"
            ),
            "turns skipped after success": ask(
                "answer = None\nfor _ in range(3):\n    if answer is None:\n"
                f"        try: answer = {BOUND}\n        except ValueError: pass\nreturn answer"
            ),
            "another model as a fallback": ask(
                "return llm.with_structured_output(Opinion).with_fallbacks([llm]).invoke(messages)"
            ),
            "tenacity": ask(f"return {BOUND}", "from tenacity import retry\n@retry(stop=3)"),
            "a model that may be bound": ask(
                "model = llm.with_structured_output(Opinion) if input() else llm\n"
                "for _ in range(3):\n    try: return model.invoke(messages)\n    except ValueError: pass"
            ),
            "a generator expression": ask(f"return next(filter(None, ({BOUND} for _ in range(3))), None)"),
            "a generator function": ask("return next(answers(messages), None)", GENERATOR),
            "a loop over a generator": ask("for answer in answers(messages):\n    return answer", GENERATOR),
            "a batch in rounds": ask(
                "for _ in range(3):\n    for one in llm.with_structured_output(Opinion).batch(messages):\n"
                "        if one:\n            messages.pop()\n    if not messages:\n        break"
            ),
            "own decorator": ask(f"return {BOUND}", RETRYING_DECORATOR),
            "a helper given a lambda": ask(
                f"return again(2)(lambda: {BOUND})()", RETRYING_DECORATOR.rpartition("@")[0]
            ),
            "with_retry": ask("return llm.with_structured_output(Opinion).with_retry().invoke(messages)"),
            "a node policy": ONCE | {"nodes": ("first", "first, retry_policy=__import__('langgraph').RetryPolicy()")},
            "an edge back": ONCE
            | {"last_stage": "builder.add_conditional_edges('x', lambda s: 'x' if s['errors'] else 'w')"},
        },
        False: {
            "one call": ONCE,
            "a loop over criteria with a limit": ask(
                "for one in input().split():\n    if input():\n        break\n"
                f"    try: answer = {BOUND}\n    except ValueError: continue\nreturn answer"
            ),
            "samples from a generator": ask(f"return max(({BOUND} for _ in range(3)), key=str)"),
            "one attempt": {"ask": ("range(3)", "range(1, 1 + 1)")},
            "no policy": ONCE | {"nodes": ("first", "first, retry_policy=None")},
            "a try in a loop over criteria": ask(f"try:\n    return {BOUND}\nexcept Exception:\n    return {FIXED}"),
            "a loop over positions": ask(
                f"out = []\nfor i in range(len(messages)):\n    try:\n        out.append({BOUND})\n"
                "    except Exception:\n        continue\nreturn out"
            ),
            "the client's own retries": ONCE | {"judges_head": ("ChatOpenAI()", "ChatOpenAI(max_retries=5)")},
            "only a rate limit's class": attempts("except openai.RateLimitError:\n        continue"),
            "only a rate limit's text": attempts(
                "except Exception as error:\n        if '429' not in str(error):\n            raise"
            ),
            "only a rate limit, by a helper": attempts(
                "except Exception as error:\n        if not is_rate_limited(error) or tries:\n            raise"
            ),
            "text that is parsed after the loop": ask(
                "for _ in range(3):\n    try:\n        text = llm.invoke(messages)\n        break\n"
                "    except Exception:\n        pass\nreturn Opinion.model_validate_json(text)"
            ),
            "a loop that gives up at once": attempts(f"except Exception:\n        return {FIXED}"),
            "tenacity for the network": ask(
                f"return {BOUND}", "from tenacity import *\n@retry(retry=retry_if_exception_type(ConnectionError))"
            ),
            "tenacity around a function that never raises": ask(
                f"try:\n    return {BOUND}\nexcept Exception:\n    return {FIXED}", "import tenacity\n@tenacity.retry"
            ),
        },
    },
    "judges.score_from_model": {
        True: {
            "as threads complete": {"judges": JUDGES_TAIL + IN_THREADS},
            "taken out by a pattern": ask(f"match {BOUND}:\n    case {{'parsed': Opinion() as one}}: return one"),
            "copied": ask(f"return {FIXED.replace('3', BOUND + '.score')}"),
        },
        False: {
            "written over in a copy": ask(f"return {BOUND}.model_copy(update={{'score': 3}})"),
            "only the argument is the model's": ask("return " + FIXED.replace("'none'", "llm.invoke(messages)")),
        },
    },
    "judges.failure_contained": {
        True: {
            "a KeyError among others": attempts("except (KeyError, ValueError):\n        continue"),
            "returned as a value": ask("return llm.batch([messages], return_exceptions=True)"),
        },
        False: {
            "only a KeyError": attempts("except (KeyError, TimeoutError):\n        continue"),
            "uncaught": ONCE,
            "raised again": attempts("except Exception:\n        raise"),
            "only a rate limit": attempts("except openai.RateLimitError:\n        continue"),
        },
    },
    "judges.no_default_score": {
        True: {"a score when there is nothing to ask": ask(f"if not input():\n    return {FIXED}\nreturn {BOUND}")},
        False: {
            "in a dict that joins a list": ask(
                f"out, a = [], {BOUND}\nout.append({{'judge': 'any', 'score': a.score if a else 3}})\nreturn out"
            ),
            "a neutral 3": {"ask": ("return None", f"return {FIXED}")},
            "made beforehand": ask(f"answer = {FIXED}\ntry: answer = {BOUND}\nexcept ValueError: pass\nreturn answer"),
        },
    },
    "judges.see_evidence": {
        True: {"the whole state": {"judges": ("state['evidences']", "state")}},
        False: {"criteria only": {"judges": (" by {state['evidences']}", "")}},
    },
    "judges.per_criterion": {
        True: {
            "added up": {
                "judges": JUDGES_TAIL.replace("opinions.append(ask(", "opinions += [ask(").replace("]))", "])]")
            }
        },
        False: {
            "one opinion in all": {
                "judges": JUDGES_TAIL + "def opine(state, persona): return {'opinions': [ask([persona, state])]}"
            }
        },
    },
}


@cases(TABLE)
def test_judge_fact(fact, answer, changes):
    assert_answer(fact, answer, changes)
