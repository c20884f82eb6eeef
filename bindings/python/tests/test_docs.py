"""The examples in the manual and the docstrings."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


def test_the_manual(monkeypatch):
    monkeypatch.chdir(ROOT)
    path = ROOT / "docs" / "python.md"
    # Without its fences, which would count as output.
    text = path.read_text(encoding="utf-8").replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, path.name, str(path), 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted and not result.failed


@pytest.mark.parametrize(
    "module", ["", "._arrays", "._contest", "._files", "._pictures", "._transform"]
)
def test_docstrings(module, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testmod(import_module("gridsym" + module))
    assert result.attempted and not result.failed
