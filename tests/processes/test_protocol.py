import pytest

from courtroom.processes.parent import Child, ChildDied

SERVER = """
import os, pickle, stat, time
from courtroom.processes import child

def serve():
    child.answer_requests(lambda task, *arguments: globals()[task](*arguments), grace_seconds=60)

def noisy(text):
    os.write(1, b"A library prints.")
    return {"text": text}

def look_at_stdin():
    return {"is_pipe": stat.S_ISFIFO(os.fstat(0).st_mode), "holds": os.read(0, 1).decode()}

def wait_for_dismissal():
    return {"dismissed": child.dismissed.wait(60)}

def hang():
    time.sleep(600)

def send_a_pickle():
    child._replies.write(pickle.dumps({}) + b"\\n")
    return {}
"""


@pytest.fixture
def child(tmp_path):
    (tmp_path / "server.py").write_text(SERVER)
    started = Child("server", found_in=tmp_path)
    yield started
    started.close()


def test_what_a_child_prints_does_not_garble_its_reply(child):
    child.send("noisy", "Zoë\n")
    assert child.receive() == {"text": "Zoë\n"}


def test_no_thread_waits_on_stdin_since_that_hangs_numpy_on_windows(child):
    child.send("look_at_stdin")
    assert child.receive() == {"is_pipe": False, "holds": ""}


def test_a_busy_child_learns_of_its_dismissal_and_ends_well(child):
    child.send("wait_for_dismissal")
    child.dismiss()
    assert (child.receive(), child.process.wait()) == ({"dismissed": True}, 0)


def test_a_child_that_hangs_can_be_killed(child):
    child.send("hang")
    child.kill()
    with pytest.raises(ChildDied):
        child.receive()


def test_a_reply_is_never_unpickled(child):
    child.send("send_a_pickle")
    with pytest.raises(ChildDied):
        child.receive()
