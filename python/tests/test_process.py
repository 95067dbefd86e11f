"""Signals, threads and forks. A fault here hangs or ends an interpreter, so each has its own."""

import doctest
import os
import pkgutil
import sys
import time
from pathlib import Path
from unittest.mock import Mock

import pytest

import slidespace as ss

needs_unix = pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork and signals")


@needs_unix
@pytest.mark.parametrize(
    "endless",
    [
        "ss.compare('iddfs:prune=path', size='3x4', sample=100)",
        "ss.solve(ss.sample(1, size='16x16')[0].board, time_limit=1000)",
        "ss.distances([ss.sample(1, size='6x6')[0].board], time_limit=1000)",
        "ss.audit(lambda tiles: time.sleep(1000))",
        "ss.grade(command='sleep 1000', time_limit=1000)",
    ],
)
def test_ctrl_c_stops_a_job_and_leaves_the_interpreter_usable(endless, script):
    # The timer's thread can run only if the job has let go of the GIL.
    code = f"""
        import os, signal, threading, time
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            {endless}
        except KeyboardInterrupt:
            print(ss.stats(size="2x3").radius)
    """
    assert script(code) == "21"


@needs_unix
def test_jobs_work_after_fork_and_their_results_come_back(script):
    code = """
        import multiprocessing

        def work(size):
            return ss.compare("astar", size=size), ss.sample(600, size="2x4"), ss.solve("867254301")

        expected = work("2x3")
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(work, ["2x3"] * 3) == [expected] * 3)
    """
    assert script(code) == "True"


def test_threads_can_run_jobs_at_once(script):
    code = """
        from concurrent.futures import ThreadPoolExecutor
        audit = lambda value: ss.audit(lambda tiles: value, size="2x4").sum // 20160
        print(*ThreadPoolExecutor(4).map(audit, range(8)))
    """
    assert script(code) == "0 1 2 3 4 5 6 7"


def test_numpy_and_pandas_are_imported_only_when_needed(script):
    code = """
        import sys
        sys.modules["pandas"] = None
        result = ss.compare(size="2x2")
        print(result.states, "numpy" in sys.modules)
        try:
            result.to_pandas()
        except ImportError as error:
            print(error)
    """
    assert script(code) == "12 False\nto_pandas needs pandas: pip install pandas"


@pytest.mark.parametrize(
    ("progress", "is_terminal", "is_shown"),
    [(None, True, True), (None, False, False), (True, False, True), (False, True, False)],
)
def test_a_long_job_shows_a_bar_where_it_is_watched(
    progress, is_terminal, is_shown, capsys, monkeypatch
):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    ss.grade(lambda tiles: time.sleep(0.05), size="2x2", progress=progress)
    assert ("grading" in capsys.readouterr().err) == is_shown


def test_a_notebook_shows_a_bar_and_then_clears_it(monkeypatch):
    ipython = Mock()
    monkeypatch.setitem(sys.modules, "IPython", ipython)
    monkeypatch.setitem(sys.modules, "IPython.display", ipython)
    ss.grade(lambda tiles: time.sleep(0.05), size="2x2")
    first, *_, last = [call.args[0]["text/html"] for call in ipython.display().update.mock_calls]
    assert (first.startswith("<progress value="), last) == (True, "")


def test_the_examples_print_what_they_show():
    names = [module.name for module in pkgutil.iter_modules(ss.__path__, "slidespace.")]
    modules = [ss, *(sys.modules[name] for name in names if name in sys.modules)]
    results = [doctest.testmod(module) for module in modules]
    root = Path(__file__).parents[2]
    for page in (root / "README.md", root / "docs/python.md"):
        # A fence would be taken for more of the output before it.
        test = doctest.DocTestParser().get_doctest(
            page.read_text().replace("```", ""), {}, page.name, str(page), 0
        )
        results.append(doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test))
    assert sum(result.attempted for result in results) > 30
    assert sum(result.failed for result in results) == 0


@needs_unix
def test_a_program_ends_though_a_pool_has_forked_meanwhile(script):
    code = """
        import multiprocessing, os, threading, time
        pools = []
        def fork():
            while not os.path.exists("started"):
                time.sleep(0.01)
            pools.append(multiprocessing.get_context("fork").Pool(1))
            open("forked", "w").close()
        threading.Thread(target=fork).start()
        # Its input does not fit a pipe, and it answers only once that has ended.
        wait = "touch started; until [ -e forked ]; do sleep 0.01; done"
        print(ss.audit(command=f"{wait}; sort /dev/stdin | sed 's/.*/0/'", time_limit=100).admissible)
        pools[0].terminate()
    """
    assert script(code) == "True"
