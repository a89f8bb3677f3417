"""Probes of unsafe calls. They cap scores, so only a call that the program reaches counts, and never text."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import wraps

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.languages.tokens import code_only
from courtroom.analysis.program import Program
from courtroom.analysis.program.flow import origins, template
from courtroom.analysis.program.operators import truth
from courtroom.analysis.program.reach import Reach, reach_of
from courtroom.analysis.program.source import Site, text_of
from courtroom.analysis.program.trace import Call, Trace
from courtroom.analysis.program.uses import survey_of
from courtroom.analysis.program.values import Choice, Collection, Const, Function, Value, number
from courtroom.detectives.code_findings import no, undetermined, yes
from courtroom.detectives.general.own_work import own_code_files, unless_in_unread_language
from courtroom.detectives.probe import GUESS, SURE, Finding, Probe
from courtroom.records.file_kinds import is_test

_ALWAYS_SHELL = re.compile(
    r"^(os\.(system|popen)|subprocess\.get(status)?output|asyncio\.(subprocess\.)?create_subprocess_shell)$"
)
_SUBPROCESS = re.compile(r"^subprocess\.(run|call|check_call|check_output|Popen)$")
_SHELL_NAMES = r"system(?! *=)|popen|shell(?! *= *False)|get(status)?output|create_subprocess_shell"
_SHELL_PROGRAM = re.compile(r"(\S*/)?((ba|z)?sh -\w*c|cmd(\.exe)? /c)\b")
_CHMOD_COMMAND = re.compile(r"(^|[;&|] *|sudo )chmod +(-\w+ +)*(0?777|a\+rwx|ugo\+rwx)\b")
# Other languages are not followed from where they start, so these can only raise a doubt.
_MAY_RUN_SHELL = re.compile(
    r"child_process|shelljs|\bexeca\b|getRuntime\(\)|ProcessBuilder|exec\.Command|Process\.Start|ProcessStartInfo"
    r"|\b(system|_?popen|exec[lv]p?|shell_exec)\s*\("
)
_MAY_SET_MODE = re.compile(r"(?i)chmod|PosixFilePermission|setWritable|UnixFileMode|perms::all")
_EVERYONE = {"stat.S_IRWXU", "stat.S_IRWXG", "stat.S_IRWXO"}


def _runs_shell(call: Call) -> bool:
    if _ALWAYS_SHELL.match(call.name):
        return True
    shell = call.keywords.get("shell") if _SUBPROCESS.match(call.name) else None
    return shell is not None and any(isinstance(one, Const) and truth(one) for one in shell.options)


def _may_run_shell(call: Call) -> bool:
    if not _SUBPROCESS.match(call.name):
        return False
    is_undecided = truth(call.keywords.get("shell", Const(False))) is None
    return is_undecided or any(_SHELL_PROGRAM.match(template(option)) for option in _command(call).options)


def _command(call: Call) -> Value:
    return call.argument(0, "args", "cmd", "command") or call


def _is_constant(command: Value) -> bool:
    return all(isinstance(one, Const | Choice | Collection) for one in origins(command))


def _opens_to_everyone(call: Call) -> bool:
    if _ALWAYS_SHELL.match(call.name) or _SUBPROCESS.match(call.name):
        return any(_CHMOD_COMMAND.search(template(option)) for option in _command(call).options)
    if call.method not in ("chmod", "fchmod", "lchmod") or isinstance(call.callee, Function):
        return False
    mode = call.keywords.get("mode") or (call.args[-1] if call.args else call)
    numbers = [held for one in mode.options if (held := number(one)) is not None]
    return (
        any(int(held) & 0o777 == 0o777 for held in numbers if held < 0o200000)
        or {one.name for one in origins(mode)} >= _EVERYONE
    )


def _unsafe_in(case: Casefile, reach: Reach, traces: list[Trace], is_unsafe: Callable[[Call], bool]) -> list[Call]:
    calls = (call for trace in traces for call in trace.calls if is_unsafe(call))
    return [one for one in calls if _is_own(case, reach, one.where.path)]


def _is_own(case: Casefile, reach: Reach, path: str) -> bool:
    """Not in a test, in the starter code, or in another project kept inside, such as a clone."""
    if path in case.submission.starter or is_test(path):
        return False
    if reach.home is None:
        return True
    nesting = reach.program.layout.nesting
    return nesting(path) <= nesting(reach.home) or path in reach.program.imported_by([reach.home])


def _find(case: Casefile, reach: Reach, is_unsafe: Callable[[Call], bool], names: str) -> tuple[list[Call], float]:
    """The unsafe calls, and how surely the program reaches them: 0 if they stand in code that nothing calls."""
    followed = reach.program
    if reached := _unsafe_in(case, reach, followed.traces, is_unsafe):
        return reached, SURE
    mentions = (site for source in followed.sources if source.is_readable for site in source.identifiers(names))
    paths = list(dict.fromkeys(site.path for site in mentions if _is_passed_over(followed, site)))
    unreached = [
        call for call in _unsafe_in(case, reach, survey_of(case, paths).traces, is_unsafe) if call.where.path in paths
    ]
    if named := [call for call in unreached if _is_named_by_live_code(followed, call.where)]:
        return named, GUESS
    return unreached, 0


def _is_passed_over(followed: Program, mention: Site) -> bool:
    """Whether a name is imported, which hides its uses, or stands in a function that was never followed."""
    around = mention.within("function_definition", "import_from_statement")
    return around is not None and not followed.has_entered(around)


def _is_named_by_live_code(followed: Program, site: Site) -> bool:
    """Whether the function around a call was never followed, though code that runs names it."""
    definition = site.within("function_definition")
    if definition is None or followed.has_entered(definition):
        return False
    name = re.escape(text_of(definition.node.child_by_field_name("name")))
    for mention in (one for source in followed.sources for one in source.identifiers(name)):
        around = mention.within("function_definition", "import_from_statement")
        if around is not None and around != definition and followed.has_entered(around):
            return True
    return False


def _none_found(
    case: Casefile, reach: Reach, unreached: list[Call], what: str, words: str, elsewhere: re.Pattern[str]
) -> Finding:
    if hidden := undetermined(case, reach.program.unfinished + reach.unread_mentioning(case, words)):
        return hidden
    if unreached:
        call = unreached[0]
        rationale = f"{call.actor} calls {call.name}, but no call of it was found."
        if call.where.within("decorated_definition"):
            return Finding(None, f"{rationale} It is decorated, so a framework may call it.", call.where.excerpt)
        return no(rationale, call.where, GUESS)
    for file in own_code_files(case):
        code = code_only(file.path, file.text) if elsewhere.search(file.text) else ""
        for sign in elsewhere.finditer(file.text) if code else ():
            is_import = sign[0] in ("child_process", "shelljs", "execa")  # It stands in a string.
            if is_import or code[sign.start()] != " ":
                rationale = f"Whether the {file.title} code {what} cannot be told: only Python is followed."
                return Finding(None, rationale, file.excerpt(file.text.count("\n", 0, sign.start()) + 1))
    finding = no(f"The program never {what}. Mentions in strings, comments and tests do not count.")
    return unless_in_unread_language(case, finding, elsewhere)


def _shell_execution(case: Casefile, reach: Reach) -> Finding:
    """The program reaches `os.system`, `os.popen`, or a subprocess with `shell=True`, under any alias.

    Strings, comments, tests, vendored packages and other projects kept inside do not count. A function of which no
    call is found gives an uncertain answer. A command that is not a constant is the graver finding, since input can
    reach the shell. A call that may start a shell in another language leaves this undetermined.
    """
    calls, confidence = _find(case, reach, _runs_shell, _SHELL_NAMES)
    if not confidence and (doubtful := _unsafe_in(case, reach, reach.program.traces, _may_run_shell)):
        rationale = f"{doubtful[0].actor} may start a shell, by a setting or as the program that it runs."
        return Finding(None, rationale, doubtful[0].where.excerpt)
    if not confidence:
        return _none_found(
            case, reach, calls, "starts a shell", r"\b(system|popen|getoutput)\s*\(|shell\s*=", _MAY_RUN_SHELL
        )
    call = min(calls, key=lambda one: _is_constant(_command(one)))
    how = call.name if _ALWAYS_SHELL.match(call.name) else f"{call.name} with shell=True"
    if _is_constant(_command(call)):
        finding = yes(f"{call.actor} runs a fixed command through {how}.", call.where, confidence)
        return replace(finding, hazard="unsafe_call")
    rationale = f"{call.actor} builds a command from variables and runs it through {how}."
    return replace(yes(rationale, call.where, confidence), hazard="variable_shell")


def _chmod_777(case: Casefile, reach: Reach) -> Finding:
    """The program reaches a `chmod` to mode 777, by `os.chmod`, `Path.chmod` or the `chmod` command."""
    calls, confidence = _find(case, reach, _opens_to_everyone, "[fl]?chmod")
    if not confidence:
        return _none_found(case, reach, calls, "sets mode 777", r"chmod", _MAY_SET_MODE)
    rationale = f"{calls[0].actor} sets mode 777, which lets any user change the file."
    return replace(yes(rationale, calls[0].where, confidence), hazard="unsafe_call")


def unsafe_call_probes(find_reach: Callable[[Casefile], Reach]) -> tuple[Probe, ...]:
    """An assignment that knows more ways into its programs gives its own `find_reach`."""

    def within_reach(find: Callable[[Casefile, Reach], Finding]) -> Callable[[Casefile], Finding]:
        return wraps(find)(lambda case: find(case, find_reach(case)))

    return (
        Probe(
            "tools.shell_execution",
            "The program runs a command through a shell",
            "Run the command as a list of arguments with subprocess.run, without os.system or shell=True.",
            within_reach(_shell_execution),
            "SAFE_TOOLING",
        ),
        Probe(
            "security.chmod_777",
            "The program makes a file writable by everyone",
            "Grant only the owner access, as in os.chmod(path, 0o700).",
            within_reach(_chmod_777),
            "SAFE_TOOLING",
        ),
    )


shell_execution, chmod_777 = unsafe_call_probes(reach_of)
