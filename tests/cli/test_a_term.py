"""A term, played at random through the command, beside a plain account of what each grade should be.

No grade may change without a deliberate act, and no decision may reach another student, team, assignment or rubric.
"""

import csv
import json
import random
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

import pytest

from courtroom.cli import main
from courtroom.docket import run as runs
from courtroom.docket.personal import adjust
from courtroom.hearing import settle
from courtroom.store import Store
from tests.support.classes import WorkerInThisProcess
from tests.support.hearings import criterion
from tests.support.repositories import START, commit, git, write_files

STEPS = 36
SOLVED = criterion("solved", {"id": "done", "probe": "file", "value": "solution.py"})
DEADLINE = START + timedelta(hours=1)
LATE_POLICY = ("--deadline", DEADLINE.isoformat(), "--late-penalty", "10", "--late-days", "3")
GRADERS = ("ta@example.edu", "prof@example.edu")


@dataclass
class Student:
    name: str
    id: str
    repo: str
    team: str = ""
    is_listed: bool = True
    has_broken_link: bool = False

    @property
    def holder(self):
        return self.team or self.id


@dataclass(frozen=True)
class Work:
    commit: str
    solves: bool
    is_late: bool


@dataclass
class Assignment:
    folder: str
    takes_late_work: bool
    rubric: str = "First"
    weight: int = 1
    hand_ins: dict = field(default_factory=dict)  # By holder: the work in time, and the newest.
    scores: dict = field(default_factory=dict)  # By holder and rubric, then by whether it holds for late work.
    comments: dict = field(default_factory=dict)  # By holder and rubric: the comment, and who wrote it.
    adjustments: dict = field(default_factory=dict)  # By student id, in percent.

    def counting(self, student):
        """The work that gives the grade, its score, and its percentage before any adjustment."""
        decided, options = self.scores.get((student.holder, self.rubric), {}), []
        for work in self.hand_ins[student.holder]:
            is_late = self.takes_late_work and work.is_late
            score = decided.get(is_late, 5 if work.solves else 1)
            options.append((work, score, 25 * (score - 1) - 20 * is_late))
        return max(options, key=lambda option: option[2])


class Term:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        # Two share a link and no team, two a name, and two a team.
        self.students = [
            Student("Ada Reed", "1", "shared"),
            Student("Bo Stone", "2", "shared"),
            Student("Kim Vale", "3", "kim"),
            Student("Kim Vale", "4", "owls", team="Owls"),
            Student("Lee Park", "5", "owls", team="Owls"),
        ]
        self.assignments = [Assignment("week1", takes_late_work=seed % 2 == 0)]
        self.pushes, self.histories = 0, {}
        for repo in ("shared", "kim", "owls"):
            self.histories[repo] = [Work(commit(Path(repo), {"main.py": f"owner = '{repo}'\n"}), False, False)]

    @property
    def graded(self):
        return [student for student in self.students if student.is_listed and not student.has_broken_link]

    def push(self):
        self._change_work(self.dice.choice(self.students).repo, self.dice.random() < 0.5, "-m", "Work on it")

    def force_push(self):
        repo = self.dice.choice(self.students).repo
        self._change_work(repo, self.histories[repo].pop().is_late, "--amend", "--no-edit")

    def _change_work(self, repo, is_late, *how):
        history, solution = self.histories[repo], Path(repo, "solution.py")
        is_late = is_late or any(work.is_late for work in history)
        self.pushes += 1
        solution.unlink() if solution.exists() else solution.write_text("x = 1\n")
        write_files(Path(repo), {"notes.md": f"Push {self.pushes}\n"})
        git(repo, "add", "--all")
        git(repo, "commit", *how, at=DEADLINE + timedelta(hours=30) if is_late else START)
        history.append(Work(git(repo, "rev-parse", "HEAD"), solution.exists(), is_late))

    def edit_the_roster(self):
        student, edit = self.dice.choice(self.students), self.dice.choice(["name", "link", "absence", "order"])
        if edit == "name":
            student.name = student.name.removesuffix(" Jr") if student.name.endswith(" Jr") else f"{student.name} Jr"
        elif edit == "link":
            for member in (one for one in self.students if one.holder == student.holder):
                member.has_broken_link = not member.has_broken_link
        elif edit == "absence" and student.id not in ("1", "5"):
            student.is_listed = not student.is_listed
        else:
            self.dice.shuffle(self.students)
        self.run()

    def take_new_commits(self):
        assignment = self.dice.choice(self.assignments)
        self.run(assignment)
        for student in self.graded:
            assignment.hand_ins.pop(student.holder, None)
        self.run(assignment, "--new-commits")

    def decide(self):
        assignment, grader = self.dice.choice(self.assignments), self.dice.choice(GRADERS)
        self.run(assignment)
        if not self.graded:
            return
        student, score, store = self.dice.choice(self.graded), self.dice.randint(2, 4), Store(signed_in=lambda: grader)
        docket_id, students = self.stored(store, assignment)
        (stored,) = (one for one in students if one.entry.id == student.id)
        key, comment = (student.holder, assignment.rubric), f"For {student.holder} in {assignment.folder}, {score}"
        settle.comment(store, stored.hearing.id, comment)
        settle.override_score(store, stored.hearing.id, "solved", score, "Seen in class")
        assignment.comments[key] = (comment, grader)
        was_on_late_work = assignment.takes_late_work and assignment.counting(student)[0].is_late
        assignment.scores.setdefault(key, {}).update({True: score} if was_on_late_work else {False: score, True: score})
        if student.team:
            adjust(store, docket_id, stored, -0.05 * score, "Did less")
            assignment.adjustments[student.id] = -5 * score
        self.run()

    def regrade(self):
        assignment = self.dice.choice(self.assignments)
        assignment.weight += 1
        assignment.rubric = self.dice.choice([assignment.rubric, "First", "Second"])
        self.run(assignment)

    def export(self):
        self.run(None, "--feedback")

    def set_another_assignment(self):
        if len(self.assignments) < 2:
            self.assignments.append(Assignment("week2", not self.assignments[0].takes_late_work))
        self.run(self.assignments[1])

    def stored(self, store, assignment):
        (docket,) = (one for one in store.dockets.all() if Path(one.terms.origin.out).name == assignment.folder)
        return docket.id, store.dockets.students(docket.id)

    def run(self, assignment=None, *options):
        assignment = assignment or self.dice.choice(self.assignments)
        listed = [student for student in self.students if student.is_listed]
        rows = [f"{one.name},{one.id},{one.team},{one.repo}{'-typo' * one.has_broken_link}" for one in listed]
        dimensions = [SOLVED | {"weight": assignment.weight}]
        rubric = json.dumps({"rubric_metadata": {"rubric_name": assignment.rubric}, "dimensions": dimensions})
        write_files(Path(), {"roster.csv": "\n".join(["student,id,team,repo", *rows]), "rubric.json": rubric})
        for student in self.graded:
            history = self.histories[student.repo]
            in_time = [work for work in history if not (work.is_late and assignment.takes_late_work)]
            assignment.hand_ins.setdefault(student.holder, (in_time[-1], history[-1]))
        terms = ["--out", assignment.folder, "--rubric", "rubric.json", "--judges", "rules", "--export", "points.csv"]
        terms += LATE_POLICY * assignment.takes_late_work
        assert main(["docket", "roster.csv", *terms, *options]) == (0 if listed == self.graded else 3)
        self.check(assignment, listed)

    def check(self, assignment, listed):
        store = Store()
        rows = csv.DictReader(Path(assignment.folder, "points.csv").read_text(encoding="utf-8-sig").splitlines())
        for student, stored, row in zip(listed, self.stored(store, assignment)[1], rows, strict=True):
            if student.has_broken_link:
                assert (row["student"], row["percent"]) == (student.name, "")
                continue
            work, score, percent = assignment.counting(student)
            percent = max(percent + assignment.adjustments.get(student.id, 0), 0)
            verdict = store.hearings.verdict(stored.hearing.id)
            assert (row["student"], row["percent"]) == (student.name, str(percent))
            assert (verdict.submission.commit, verdict.overall_score) == (work.commit, score)
            assert verdict.submission.student == (student.team or student.name)
            comments = [(entry.reason, entry.by) for entry in verdict.corrections if entry.kind == "comment"]
            assert (comments or [None])[-1] == assignment.comments.get((student.holder, assignment.rubric))


@pytest.mark.parametrize("seed", range(2))
def test_a_term(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(runs, "Worker", WorkerInThisProcess)
    term = Term(seed)
    for _ in range(3):
        term.push()
    term.run()
    acts = [term.push, term.push, term.force_push, term.edit_the_roster, term.edit_the_roster, term.decide, term.decide]
    acts += [term.take_new_commits, term.regrade, term.export, term.set_another_assignment]
    for _ in range(STEPS):
        term.dice.choice(acts)()
    for assignment in term.assignments:
        term.run(assignment)
