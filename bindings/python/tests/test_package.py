import doctest
import importlib
import inspect
import pkgutil
import signal
import subprocess
import sys

import pytest

import hnefi


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples_run(page, repository, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (repository / page).read_text(encoding="utf-8")
    text = manual.replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted) == (0, manual.count("\n>>> "))


def test_the_docstrings_examples_run():
    names = [module.name for module in pkgutil.iter_modules(hnefi.__path__, "hnefi.")]
    modules = [hnefi, *map(importlib.import_module, names)]
    results = [doctest.testmod(module) for module in modules]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 0


@pytest.mark.parametrize("kind", [hnefi.Game, hnefi.Move, hnefi.Rules])
def test_the_compiled_classes_have_docstrings(kind):
    public = [name for name in vars(kind) if not name.startswith("_")]
    assert [name for name in public if not inspect.getdoc(getattr(kind, name))] == []


def test_the_package_has_the_programs_version(program):
    assert program("--version") == f"hnefi {hnefi.__version__}\n"


@pytest.mark.parametrize(("arguments", "status"), [(["--variant=x"], 1), (["--x"], 2)])
def test_the_command_has_the_programs_exit_status(command, arguments, status):
    ended = subprocess.run([command, *arguments], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr[:6]) == (status, b"error:")


def test_opentafl_is_given_the_command_and_not_the_interpreter(
    command, program, tmp_path
):
    (tmp_path / "engines").mkdir()
    program("host", "opentafl", "--install", tmp_path)
    assert f"command={command}\n" in (tmp_path / "engines/hnefi.ini").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="it cannot signal one process")
def test_ctrl_c_ends_the_command(command):
    with subprocess.Popen(
        [command],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        print("isready", file=process.stdin, flush=True)
        assert process.stdout.readline() == "readyok\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
