"""The daemon's life. Each test runs a program of its own, since the package has one daemon for a process."""

import os
import select
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

PATIENCE_SECONDS = 60
PRELUDE = """
import os, pathlib, signal, threading, limn

def works(word="a"):
    return [token.text for token in limn.tokens(f"{word} = 1", "python")] == [word, "=", "1"]

def daemons():
    lists = pathlib.Path("/proc/self/task").glob("*/children")
    return [int(pid) for children in lists for pid in children.read_text().split()]
"""


def command(script):
    return [sys.executable, "-W", "error", "-W", "ignore::DeprecationWarning", "-c", PRELUDE + textwrap.dedent(script)]


def run(script, **variables):
    environment = os.environ | variables
    return subprocess.run(command(script), env=environment, capture_output=True, text=True, timeout=PATIENCE_SECONDS)


def assert_passes(script, **variables):
    result = run(script, **variables)
    assert (result.returncode, result.stderr) == (0, "")


def test_threads_share_one_daemon_that_starts_when_needed_and_outlives_them():
    assert_passes("""
        from concurrent.futures import ThreadPoolExecutor
        assert daemons() == []
        with ThreadPoolExecutor(8) as pool:
            assert all(pool.map(works, [f"a{number}" for number in range(100)]))
        first = daemons()
        assert works() and daemons() == first and len(first) == 1
    """)


def test_killed_daemon_is_replaced():
    assert_passes("""
        for _ in range(3):
            assert works()
            [daemon] = daemons()
            os.kill(daemon, signal.SIGKILL)
    """)


def test_fork_in_the_middle_of_a_request():
    assert_passes("""
        assert works()
        [daemon] = daemons()
        os.kill(daemon, signal.SIGSTOP)
        answers = []
        thread = threading.Thread(target=lambda: answers.append(works("parent")))
        thread.start()
        while not limn._client._lock.locked():
            pass
        if not (child := os.fork()):
            raise SystemExit(not works("child"))
        assert os.waitpid(child, 0)[1] == 0
        os.kill(daemon, signal.SIGCONT)
        thread.join()
        assert answers == [True] and daemons() == [daemon]
    """)


def test_interrupted_request_leaves_no_answer_for_the_next():
    assert_passes("""
        assert works()
        os.kill(daemons()[0], signal.SIGSTOP)
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        try:
            works("first")
        except KeyboardInterrupt:
            raise SystemExit(not works("second"))
        raise SystemExit("there was no interruption")
    """)


def test_daemon_ends_with_a_killed_parent_whose_child_lives_on():
    script = """
        assert works()
        [daemon] = daemons()
        if not os.fork():
            print(daemon, flush=True)
        os.read(0, 1)
    """
    with subprocess.Popen(command(script), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        daemon = os.pidfd_open(int(parent.stdout.readline()))
        parent.send_signal(signal.SIGKILL)
        assert select.select([daemon], [], [], PATIENCE_SECONDS)[0]
        os.close(daemon)


def test_limn_comes_from_path_or_its_lack_is_named(tmp_path):
    assert_passes("assert works()", LIMN_BINARY="", PATH=str(Path(os.environ["LIMN_BINARY"]).parent))
    assert "there is no limn in PATH" in run("works()", LIMN_BINARY="", PATH=str(tmp_path)).stderr
    assert "could not be started: No such file" in run("works()", LIMN_BINARY=str(tmp_path / "none")).stderr


def test_failure_to_start_gives_limns_own_words(tmp_path):
    (tmp_path / "limn").mkdir()
    (tmp_path / "limn/config.json").write_text('{"them": "dark"}')
    assert "no setting 'them'" in run("works()", XDG_CONFIG_HOME=str(tmp_path)).stderr


def test_missing_grammar_is_a_warning(tmp_path):
    assert "LimnWarning: limn: No grammars are installed" in run("works()", LIMN_GRAMMARS=str(tmp_path)).stderr
