"""The names, routes, flags and settings that releases had. Every later release must keep them."""

import json
from pathlib import Path

import pytest

from tests.recorded import interface

RECORDED = [
    json.loads(line)
    for path in Path(__file__).parent.glob("*.interface.jsonl")
    for line in path.read_text().splitlines()
]


def breaks(then, now):
    """Whether some call that fitted the old arguments would not fit the new ones."""
    if now is None:
        return True

    def named(arguments, *kinds):
        return [name for name, kind, _is_required in arguments if kind in kinds]

    by_position = named(then, "POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
    return bool(
        named(now, "POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")[: len(by_position)] != by_position
        or set(named(then, "KEYWORD_ONLY"))
        - set(named(now, "KEYWORD_ONLY", "POSITIONAL_OR_KEYWORD"))
        or {kind for _, kind, _ in then if "VAR" in kind} - {kind for _, kind, _ in now}
        or {n for n, _, needed in now if needed} - {n for n, _, needed in then if needed}
    )


@pytest.mark.parametrize("part", interface.PARTS)
def test_none_is_lost(part):
    then = {line[1] for line in RECORDED if line[0] == part}
    assert then and then - set(interface.PARTS[part]()) == set()


def test_every_public_name_is_found_and_takes_the_same_calls():
    lost = []
    for _part, module, name, then in (line for line in RECORDED if line[0] == "names"):
        try:
            found = interface.find(module, name)
        except (ImportError, AttributeError):
            lost.append(f"{module}.{name}")
        else:
            if then is not None and breaks(then, interface.arguments(found)):
                lost.append(f"{module}.{name}()")
    assert lost == []


@pytest.mark.parametrize(
    ("now", "is_break"),
    [
        (lambda a, b=1, c=2, *, d=3, e=4: None, False),
        (lambda a, c=2, b=1, *, d=3: None, True),
        (lambda a, b, *, d=3: None, True),
        (lambda x, b=1, *, d=3: None, True),
        (lambda a, b=1: None, True),
        (lambda a, b=1, *, d=3, e: None, True),
    ],
)
def test_only_an_added_optional_argument_is_no_break(now, is_break):
    then = interface.arguments(lambda a, b=1, *, d=3: None)
    assert breaks(then, interface.arguments(now)) == is_break
