"""Who may import the code that is not shipped. import-linter holds the product's own layers."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PRODUCT = ("bot", "config", "games", "renderer", "storage")
TOOLING = ("tests", "benchmarks", "harness", "scripts")
MAY_IMPORT = {
    "tests": ("tests/",),
    "benchmarks": ("benchmarks/", "tests/benchmarks/"),
    "harness": tuple(f"{folder}/" for folder in TOOLING),
}


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_tests_and_benchmarks_share_only_the_harness_and_the_product_uses_none(package):
    statement = re.compile(rf"(?m)^ *(from|import) {package}\b")
    files = (file for folder in (*PRODUCT, *TOOLING) for file in (ROOT / folder).rglob("*.py"))
    importers = [file.relative_to(ROOT).as_posix() for file in files if statement.search(file.read_text("utf-8"))]
    assert importers
    assert [path for path in importers if not path.startswith(MAY_IMPORT[package])] == []
