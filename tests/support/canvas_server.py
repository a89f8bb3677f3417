"""A Canvas on loopback, with its file storage on another port.

It follows Canvas's API documentation (pagination, throttling, Progress, Submissions), and for what a bulk update does,
`Submission.process_bulk_update` in its source. It is no proof of how a real Canvas behaves.
"""

import json
import re
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qs, urlencode, urlsplit

TOKEN = "7~loopbackTokenOfOurOwn"
ASSIGNMENT = "courses/12/assignments/345"
_PAGE = 2  # Canvas may give fewer than were asked for.
_POLLS_TO_FINISH = 2


class _Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []  # Each one's method, path and Authorization header.


class Storage(_Server):
    def __init__(self):
        super().__init__()
        self.files = {}

    def answer(self, method, path, query, headers, body):
        return (200, {}, self.files[path]) if path in self.files else (404, {}, b"")


class CanvasServer(_Server):
    def __init__(self, storage):
        super().__init__()
        self.storage = storage
        self.address = f"{self.url}/{ASSIGNMENT}"
        self.assignment = {"id": 345, "name": "Project", "points_possible": 40.0, "grading_type": "points"}
        self.users, self.submissions, self.groups, self.jobs = {}, {}, {}, []
        self.faults = []  # Each a pattern for "METHOD path", and the reply that its next match gets.
        self.loses_next_answer = False  # The next update is queued, and the connection then drops.
        self.pages_at = self.url

    def enrol(self, name, group=None, due=None, **fields):
        user = 901 + len(self.users)
        self.users[user] = {"id": user, "name": name, **fields}
        self.submissions[user] = {"user_id": user, "attempt": None, "cached_due_date": due, "excused": None}
        self.submissions[user] |= {"entered_score": None, "submission_history": [], "submission_comments": []}
        if group:
            self.assignment["group_category_id"] = 5
            self.groups.setdefault(group, []).append(user)
        return user

    def hand_in(self, user, files=None, at="2026-02-20T12:00:00Z", **fields):
        attachments = []
        for name, data in (files or {}).items():
            number = len(self.storage.files) + 1
            self.storage.files[f"/bucket/{number}"] = data
            url = f"{self.url}/files/{number}/download?download_frd=1"
            attachments.append({"id": number, "display_name": name, "size": len(data), "url": url})
        history = self.submissions[user]["submission_history"]
        attempt = {"attempt": len(history) + 1, "submitted_at": at, "url": None, "body": None, **fields}
        history.append(attempt | {"attachments": attachments})
        self.submissions[user] |= history[-1]

    def grade(self, user, grade):
        """As in Canvas, a grade for one member of a group goes to all who are not excused."""
        together = [members for members in self.groups.values() if user in members]
        is_shared = together and not self.assignment.get("grade_group_students_individually")
        words = {"complete": self.assignment["points_possible"], "incomplete": 0.0, None: None}
        for member in together[0] if is_shared else [user]:
            if member == user or not self.submissions[member]["excused"]:
                score = words[grade] if grade in words else float(grade)
                self.submissions[member] |= {
                    "entered_score": score,
                    "entered_grade": None if grade is None else str(grade),
                }

    def scores(self):
        return [submission["entered_score"] for submission in self.submissions.values()]

    def comments(self):
        return [[one["comment"] for one in each["submission_comments"]] for each in self.submissions.values()]

    def finish_jobs(self):
        for job in self.jobs:
            self._carry_out(job)

    def answer(self, method, path, query, headers, body):
        if headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, {"WWW-Authenticate": 'Bearer realm="canvas-lms"'}, _error("Invalid access token.")
        for fault in self.faults:
            if re.search(fault[0], f"{method} {path}"):
                self.faults.remove(fault)
                return fault[1]
        if file := re.fullmatch(r"/files/(\d+)/download", path):
            return 302, {"Location": f"{self.storage.url}/bucket/{file[1]}"}, b""
        endpoint = path.removeprefix("/api/v1/")
        if (method, endpoint) == ("POST", f"{ASSIGNMENT}/submissions/update_grades"):
            self.jobs.append({"id": len(self.jobs) + 1, "workflow_state": "queued", "polls": 0, **json.loads(body)})
            is_lost, self.loses_next_answer = self.loses_next_answer, False
            return None if is_lost else (200, {}, self._progress(self.jobs[-1]))
        if job := re.fullmatch(r"progress/(\d+)", endpoint):
            return 200, {}, self._progress(self._advanced(self.jobs[int(job[1]) - 1]))
        if endpoint == ASSIGNMENT:
            return 200, {}, self.assignment
        if (rows := self._list(endpoint, query)) is None:
            return 404, {}, _error("The specified resource does not exist.")
        return self._page(rows, path, query)

    def _list(self, endpoint, query):
        left_out = {"submission_history", "submission_comments", "rubric_assessment"} - set(query.get("include[]", ()))
        courses = [{"id": 11, "access_restricted_by_date": True}, {"id": 12, "name": "Software Design"}]
        groups = dict(enumerate(self.groups, 1))
        return {
            "courses": courses if query.get("enrollment_type") == ["teacher"] else [],
            "courses/12/assignments": [{"id": 344, "name": "Quiz"}, self.assignment],
            "courses/12/users": list(self.users.values()),
            f"{ASSIGNMENT}/submissions": [
                {key: value for key, value in one.items() if key not in left_out} for one in self.submissions.values()
            ],
            "group_categories/5/groups": [{"id": number, "name": name} for number, name in groups.items()],
            **{f"groups/{at}/users": [self.users[one] for one in self.groups[name]] for at, name in groups.items()},
        }.get(endpoint)

    def _page(self, rows, path, query):
        page = int(query.get("page", ["1"])[0])
        pages = {"current": page, "first": 1} | ({"next": page + 1} if page * _PAGE < len(rows) else {})
        queries = {rel: urlencode(query | {"page": at}, doseq=True) for rel, at in pages.items()}
        links = (f'<{self.pages_at}{path}?{text}>; rel="{rel}"' for rel, text in queries.items())
        return 200, {"Link": ",".join(links)}, rows[(page - 1) * _PAGE : page * _PAGE]

    def _advanced(self, job):
        job["polls"] += 1
        if job["polls"] >= _POLLS_TO_FINISH:
            self._carry_out(job)
        return job

    def _progress(self, job):
        return {key: job.get(key) for key in ("id", "workflow_state", "message")}

    def _carry_out(self, job):
        if job["workflow_state"] != "queued":
            return
        job["workflow_state"] = "completed"
        for user, data in job["grade_data"].items():
            if (submission := self.submissions.get(int(user))) is None:
                job |= {"workflow_state": "failed", "message": f"Couldn't find User(s) with API ids '{user}'"}
                continue
            if "posted_grade" in data:
                self.grade(int(user), data["posted_grade"])
            if rows := data.get("rubric_assessment"):
                submission["rubric_assessment"] = rows
                if self.assignment.get("use_rubric_for_grading"):
                    self.grade(int(user), sum(row["points"] for row in rows.values()))
            if "text_comment" in data:
                submission["submission_comments"].append({"author_id": 1, "comment": data["text_comment"].strip()})


def _error(message):
    return {"errors": [{"message": message}]}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        parts = urlsplit(self.path)
        self.server.requests.append((self.command, self.path, self.headers["Authorization"]))
        sent = self.rfile.read(int(self.headers["Content-Length"] or 0))
        if reply := self.server.answer(self.command, parts.path, parse_qs(parts.query), self.headers, sent):
            status, headers, body = reply
            data = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in {"Content-Length": str(len(data)), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def canvas_server():
    with Storage() as storage, CanvasServer(storage) as server:
        for one in (storage, server):
            Thread(target=one.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            storage.shutdown()
            server.shutdown()
