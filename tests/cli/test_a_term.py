"""A term, played at random through the command, beside a plain account of what each grade should be.

No grade may change without a deliberate act, and no decision may reach another student, assignment or rubric.
"""

import csv
import json
import random
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from courtroom.cli import main
from courtroom.docket import run as runs
from courtroom.hearing import settle
from courtroom.store import Store
from tests.support.classes import WorkerInThisProcess
from tests.support.hearings import criterion
from tests.support.repositories import commit, git, write_files

STEPS = 45
SOLVED = criterion("solved", {"id": "done", "probe": "file", "value": "solution.py"})


@dataclass
class Student:
    name: str
    id: str
    repo: str
    is_listed: bool = True
    has_broken_link: bool = False


@dataclass
class Assignment:
    folder: str
    rubric: str = "First"
    weight: int = 1
    hand_ins: dict = field(default_factory=dict)  # By student id: the commit, and whether it solves the exercise.
    decisions: dict = field(default_factory=dict)  # By student id and rubric: the score, and the comment.


class Term:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        # Two share a link, and two a name.
        self.students = [
            Student("Ada Reed", "1", "shared"),
            Student("Bo Stone", "2", "shared"),
            Student("Kim Vale", "3", "kim"),
            Student("Kim Vale", "4", "other-kim"),
        ]
        self.assignments = [Assignment("week1")]
        self.pushes = 0
        for repo in ("shared", "kim", "other-kim"):
            commit(Path(repo), {"main.py": f"owner = '{repo}'\n"})

    @property
    def graded(self):
        return [student for student in self.students if student.is_listed and not student.has_broken_link]

    def push(self):
        self._change_work("-m", "Work on it")

    def force_push(self):
        self._change_work("--amend", "--no-edit")

    def _change_work(self, *how):
        repo = Path(self.dice.choice(self.students).repo)
        self.pushes += 1
        solution = repo / "solution.py"
        solution.unlink() if solution.exists() else solution.write_text("x = 1\n")
        write_files(repo, {"notes.md": f"Push {self.pushes}\n"})
        git(repo, "add", "--all")
        git(repo, "commit", *how)

    def edit_the_roster(self):
        student, edit = self.dice.choice(self.students), self.dice.choice(["name", "link", "absence", "order"])
        if edit == "name":
            student.name = student.name.removesuffix(" Jr") if student.name.endswith(" Jr") else f"{student.name} Jr"
        elif edit == "link":
            student.has_broken_link = not student.has_broken_link
        elif edit == "absence" and student.id != "1":
            student.is_listed = not student.is_listed
        else:
            self.dice.shuffle(self.students)
        self.run()

    def take_new_commits(self):
        assignment = self.dice.choice(self.assignments)
        self.run(assignment)
        for student in self.graded:
            del assignment.hand_ins[student.id]
        self.run(assignment, "--new-commits")

    def decide(self):
        assignment = self.dice.choice(self.assignments)
        self.run(assignment)
        if not self.graded:
            return
        student, score, store = self.dice.choice(self.graded), self.dice.randint(2, 4), Store()
        (stored,) = (one for one in self.students(store, assignment) if one.entry.id == student.id)
        comment = f"For {student.id} in {assignment.folder} under {assignment.rubric}"
        settle.override_score(store, stored.hearing.id, "solved", score, "Seen in class")
        settle.comment(store, stored.hearing.id, comment)
        assignment.decisions[student.id, assignment.rubric] = (score, comment)
        self.run()

    def regrade(self):
        assignment = self.dice.choice(self.assignments)
        assignment.weight += 1
        assignment.rubric = self.dice.choice([assignment.rubric, "First", "Second"])
        self.run(assignment)

    def export(self):
        self.run(None, "--feedback", "--export", "points.csv")

    def set_another_assignment(self):
        if len(self.assignments) < 2:
            self.assignments.append(Assignment("week2"))
        self.run(self.assignments[1])

    def students(self, store, assignment):
        (docket,) = (one for one in store.dockets.all() if Path(one.terms.origin.out).name == assignment.folder)
        return store.dockets.students(docket.id)

    def run(self, assignment=None, *options):
        assignment = assignment or self.dice.choice(self.assignments)
        listed = [student for student in self.students if student.is_listed]
        rows = [f"{one.name},{one.id},{one.repo}{'-typo' * one.has_broken_link}" for one in listed]
        rubric = {
            "rubric_metadata": {"rubric_name": assignment.rubric},
            "dimensions": [SOLVED | {"weight": assignment.weight}],
        }
        write_files(Path(), {"roster.csv": "\n".join(["student,id,repo", *rows]), "rubric.json": json.dumps(rubric)})
        for student in self.graded:
            if student.id not in assignment.hand_ins:
                solves = Path(student.repo, "solution.py").exists()
                assignment.hand_ins[student.id] = (git(student.repo, "rev-parse", "HEAD"), solves)
        terms = ["--out", assignment.folder, "--rubric", "rubric.json", "--judges", "rules"]
        assert main(["docket", "roster.csv", *terms, *options]) == (0 if listed == self.graded else 3)
        self.check(assignment, listed)

    def check(self, assignment, listed):
        store = Store()
        rows = list(csv.DictReader(Path(assignment.folder, "grades.csv").read_text(encoding="utf-8-sig").splitlines()))
        for student, stored, row in zip(listed, self.students(store, assignment), rows, strict=True):
            if student.has_broken_link:
                assert (row["student"], row["solved"]) == (student.name, "")
                continue
            pinned, solves = assignment.hand_ins[student.id]
            score, comment = assignment.decisions.get((student.id, assignment.rubric), (5 if solves else 1, ""))
            verdict = store.hearings.verdict(stored.hearing.id)
            assert (row["student"], row["solved"]) == (student.name, str(score))
            assert (verdict.submission.student, verdict.submission.commit, verdict.comment) == (
                student.name,
                pinned,
                comment,
            )


@pytest.mark.parametrize("seed", range(3))
def test_a_term(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(runs, "Worker", WorkerInThisProcess)
    term = Term(seed)
    term.run()
    acts = [term.push, term.force_push, term.edit_the_roster, term.edit_the_roster, term.decide, term.decide]
    acts += [term.take_new_commits, term.regrade, term.export, term.set_another_assignment]
    for _ in range(STEPS):
        term.dice.choice(acts)()
    for assignment in term.assignments:
        term.run(assignment)
