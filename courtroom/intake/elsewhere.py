"""Code that a submission points to and that was not read: in a submodule, an archive or another branch."""

import re
from dataclasses import dataclass, field
from posixpath import basename

from courtroom.intake.archives import archives_in
from courtroom.intake.authorship import Authorship
from courtroom.intake.checkout import Checkout
from courtroom.intake.starter import Starter
from courtroom.intake.submodules import submodules_in
from courtroom.intake.tree import Tree
from courtroom.records.file_kinds import code_sizes, is_own_code
from courtroom.records.verdict import Guess
from courtroom.text import listed

_LITTLE_CODE = 10_000  # Bytes. A scaffold is smaller, and a project is about four times this.
_NEXT_TO_NO_CODE = 1_000  # Beside more than this, an archive that cannot be opened is taken for data.
_LIBRARY = re.compile(r"(^|/)(extern(als?)?|deps|libs?|themes?)/", re.IGNORECASE)


@dataclass
class Elsewhere:
    unseen: str = ""  # Why the work is probably not in what was read. Empty if it probably is.
    guesses: list[Guess] = field(default_factory=list)


def look_elsewhere(checkout: Checkout, tree: Tree, authors: Authorship, starter: Starter) -> Elsewhere:
    own = sum(size for path, size in code_sizes(tree.sizes).items() if path not in authors.given_files)
    is_little = own < _LITTLE_CODE
    reasons = []
    submodules = submodules_in(tree, is_repository=bool(checkout.commit))
    modules = [path for path in submodules if path not in starter.submodules and not (own and _is_library(path))]
    if modules:
        reasons.append(
            f"Code may be in a submodule or nested repository, which was not read: {listed(modules, 3)}. "
            "Give that repository's own link to grade it."
        )
    archives = (one for one in archives_in(tree) if starter.sizes.get(one.path) != tree.sizes[one.path])
    if packed := [one.path for one in archives if (one.code_bytes >= own if one.files else own < _NEXT_TO_NO_CODE)]:
        reasons.append(f"Code may be in an archive, which was not read: {listed(packed, 3)}. Unpack it to grade it.")
    if branch := _fuller_branch(checkout, tree, authors, starter, own):
        reasons.append(f"More of the code is on the branch {branch}, which was not read. Name that branch to grade it.")
    unseen = reasons[0] if reasons and is_little else ""
    return Elsewhere(unseen, [Guess(about="code", reason=reason) for reason in reasons])


def _fuller_branch(checkout: Checkout, tree: Tree, authors: Authorship, starter: Starter, own: int) -> str:
    """Branches are looked at only where the graded one has little code, or code that may be just a template."""
    is_one_upload = sum(bool(commit.added_lines) for commit in authors.commits or ()) == 1
    if (checkout.is_deliberate and own) or not (own < _LITTLE_CODE or is_one_upload):
        return ""
    given = {(basename(path), size) for path, size in starter.sizes.items()}
    given |= {(basename(path), tree.sizes[path]) for path in authors.given_files}
    sizes = {
        name: sum(size for path, size in code_sizes(files.sizes).items() if (basename(path), size) not in given)
        for name, files in checkout.other_branches().items()
    }
    fullest = max(sizes, key=sizes.__getitem__, default="")
    gain = min(own, _NEXT_TO_NO_CODE) if is_one_upload else own
    return fullest if fullest and sizes[fullest] >= max(own + gain, 1) else ""


def _is_library(folder: str) -> bool:
    return bool(_LIBRARY.search(folder)) or not is_own_code(f"{folder}/")
