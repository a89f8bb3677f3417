"""Every system that instructors use has a wheel of each library, so that nothing needs a compiler."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
DECLARED = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
# For each: uv's name for it, and what Python says of its platform, machine and kernel.
SYSTEMS = {
    "Windows": ("x86_64-pc-windows-msvc", "win32", "AMD64", "10.0.22631"),
    "Linux": ("x86_64-manylinux_2_28", "linux", "x86_64", "#1 SMP"),
    "Arm Linux": ("aarch64-manylinux_2_28", "linux", "aarch64", "#1 SMP"),
    "Intel macOS 13": ("x86_64-apple-darwin", "darwin", "x86_64", "Darwin Kernel Version 22.6.0"),
    "Arm macOS 13": ("aarch64-apple-darwin", "darwin", "arm64", "Darwin Kernel Version 22.6.0"),
    "Arm macOS 14": ("aarch64-apple-darwin", "darwin", "arm64", "Darwin Kernel Version 23.6.0"),
}
WITHOUT_OCR = {("Intel macOS 13", "3.14"), ("Arm macOS 13", "3.14")}


def pins(file):
    return [line for line in (ROOT / file).read_text(encoding="utf-8").splitlines() if not line.startswith("#")]


def needed(lines, system, python):
    """uv does not know the kernel of another machine, so the markers are settled here."""
    _, platform, machine, kernel = SYSTEMS[system]
    there = {"sys_platform": platform, "platform_machine": machine, "platform_version": kernel}
    there |= {"python_version": python, "python_full_version": f"{python}.9"}
    for requirement in map(Requirement, lines):
        if not requirement.marker or requirement.marker.evaluate(there):
            requirement.marker = None
            yield str(requirement)


@pytest.mark.install
@pytest.mark.parametrize("python", ["3.11", "3.13", "3.14"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_pinned_libraries_suffice_and_have_wheels(system, python):
    pinned = list(needed(pins("requirements.txt"), system, python))
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--only-binary=:all:", "--no-annotate", "--no-header"]
    command += [f"--python={sys.executable}", f"--python-version={python}.9", f"--python-platform={SYSTEMS[system][0]}"]
    done = subprocess.run(
        command,
        input="\n".join([*pinned, *needed(DECLARED, system, python)]),
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0" if system.endswith("14") else "13.0"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert set(done.stdout.split()) <= set(pinned)
    assert ("onnxruntime" in done.stdout) == ((system, python) not in WITHOUT_OCR)


def test_the_tests_run_on_the_libraries_that_users_get_and_users_get_no_tools():
    running = set(needed(pins("requirements.txt"), "Linux", "3.11"))
    assert running < set(needed(pins("requirements-dev.txt"), "Linux", "3.11"))
    assert not {Requirement(pin).name for pin in running} & {"pytest", "playwright", "mypy", "ruff", "uv"}
