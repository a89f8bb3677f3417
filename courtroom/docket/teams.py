"""Who hands in together: the teams on a roster, and which of the class's teams each of them is."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime

from courtroom.intake.links import without_credentials
from courtroom.records.submission import Commit
from courtroom.store.classes import Entry, Student


def team_name_key(entry: Entry) -> str:
    return " ".join(entry.team.casefold().split())


def link_key(repo: str) -> str:
    return repo.rstrip("/").removesuffix(".git").casefold()


def teams_among(students: Sequence[Student]) -> tuple[list[list[Student]], list[str]]:
    """Each team's members, and remarks. A column of groups may only name lab sections, so a team has one link."""
    named: dict[str, list[Student]] = defaultdict(list)
    for student in students:
        if key := team_name_key(student.entry):
            named[key].append(student)
    teams, remarks = [], []
    for members in named.values():
        if what := _disagreement([member.entry for member in members]):
            remarks.append(f"The members of {members[0].entry.team} give different {what}, so each is graded alone.")
        else:
            teams.append(members)
    return teams, remarks


def without_mere_groups(entries: Sequence[Entry]) -> list[Entry]:
    """The rows, less the name of any group whose members are graded alone: no file is theirs together."""
    named: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        link = without_credentials(entry.repo)
        named[team_name_key(entry)].append(entry.model_copy(update={"repo": link}))
    apart = {name for name, members in named.items() if _disagreement(members)}
    return [entry.model_copy(update={"team": ""}) if team_name_key(entry) in apart else entry for entry in entries]


def _disagreement(members: Sequence[Entry]) -> str:
    sources = [member for member in members if member.repo]
    if len({link_key(member.repo) for member in sources}) > 1:
        return "links"
    return "commits" if len({member.commit for member in sources} - {""}) > 1 else ""


def team_entry(members: Sequence[Student], class_deadline: datetime | None) -> Entry:
    """One member's cell is enough, and one member's extension is the team's."""
    cells = {
        name: next(filter(None, (getattr(member.entry, name) for member in members)), "")
        for name in ("repo", "commit", "report", "junit")
    }
    own = [member.own_deadline for member in members if member.own_deadline]
    if own and class_deadline and len(own) < len(members):
        own.append(class_deadline)
    name = members[0].entry.team
    return Entry(student=name, team=name, deadline=max(own).isoformat() if own else "", **cells)


def known_teams(teams: Sequence[Sequence[Student]], earlier: Sequence[Student]) -> dict[int, Student]:
    """The stored team that each of these is, by its place in the list.

    Teams are renamed and renumbered, so a name alone is never enough: two of its name, link and members must agree.
    """
    candidates = []
    for place, members in enumerate(teams):
        entry, keys = team_entry(members, None), {member.id for member in members}
        for team in earlier:
            shared = len(keys.intersection(team.member_keys))
            has_its_name = team_name_key(entry) == team_name_key(team.entry)
            has_its_link = link_key(entry.repo) == link_key(team.entry.repo)
            only_grew_or_shrank = has_its_link and shared == min(len(keys), len(team.member_keys))
            has_its_members = only_grew_or_shrank or 2 * shared > max(len(keys), len(team.member_keys))
            agreements = has_its_members + has_its_name + has_its_link
            if agreements >= 2 and shared:
                candidates.append((agreements, shared, place, team))
    found: dict[int, Student] = {}
    for _, _, place, team in sorted(candidates, key=lambda one: one[:2], reverse=True):
        if place not in found and team not in found.values():
            found[place] = team
    return found


def commit_shares(commits: Sequence[Commit]) -> dict[str, float]:
    """Each author's share of the commits, merges aside, the largest first. It is information, and never a score."""
    authors = Counter(commit.author for commit in commits if commit.author and not commit.merge)
    return {author: number / authors.total() for author, number in authors.most_common()}


def sharing_a_link(students: Sequence[Student]) -> list[list[Student]]:
    """Students who are graded apart on one link and commit, and so may be a team."""
    by_source: dict[tuple[str, str], list[Student]] = defaultdict(list)
    for student in students:
        if student.entry.repo and not student.team_key:
            by_source[link_key(student.entry.repo), student.entry.commit].append(student)
    return [group for group in by_source.values() if len(group) > 1]
