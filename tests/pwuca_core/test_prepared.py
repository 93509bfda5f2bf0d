"""Every prepared statement in the source does what the ORM does, on whichever database is set."""

import copy
import itertools
import re
from importlib import import_module
from pathlib import Path

import pytest
from django.db import models
from django.utils import timezone

from dictionary.models import Lookup, Ruling
from games.models import Game, Move
from games.play.recording import record_table_move
from games.tables.table import Table
from pwuca_core.prepared import Insert, Query, Update
from tests.recorded.interface import APPS
from tests.support.factories import act, make_game, to_move

ROOT = Path(__file__).parents[2]


def statements():
    for path in sorted(
        path for app in (*APPS, "pwuca_core") for path in (ROOT / app).rglob("*.py")
    ):
        text = path.read_text()
        if re.search(r"^\s*(from|import) .*\bprepared\b", text, re.MULTILINE):
            module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
            found = {
                name: each
                for name, each in vars(module).items()
                if isinstance(each, Query | Insert | Update) and f"\n{name} = " in text
            }
            written = re.findall(r"\b(?:Query|Soonest|Insert|Update)\(", text)
            assert len(found) == len(written), f"Name each statement at the top of {path}."
            yield from ((f"{module.__name__}.{name}", each) for name, each in found.items())


def each(kind):
    found = {name: statement for name, statement in statements() if isinstance(statement, kind)}
    assert found
    return pytest.mark.parametrize("statement", found.values(), ids=found)


def fields(row):
    if not isinstance(row, models.Model):
        return list(row)
    return {name: value for name, value in vars(row).items() if name != "_state"}


@pytest.fixture
def samples(host, member):
    """Values for each name of an argument, some of which match a row."""
    games = [make_game([host, member], turn_seconds=seconds) for seconds in (60, 90)]
    for game in games:
        act(game, to_move(game), "letter", letter="a")
    Game.objects.update(bot_due_at=timezone.now())
    for word in ("zebra", "bras", "yak"):
        Ruling.objects.create(word=word, is_allowed=word != "bras")
        Lookup.objects.create(word=word, found=True, entry={"word": word})
    odd = ["x' OR ''='", "%", "_", "%s"]
    return {
        "game": [*(game.pk for game in games), *odd],
        "user": [host.pk, member.pk, 0],
        "key": [*Move.objects.values_list("key", flat=True), *odd],
        "word": ["zebra", "bras", *odd],
        "language": ["en", "es"],
        "part": ["bra", *odd],
    }


@each(Query)
def test_a_query_gives_what_the_orm_does(statement, samples):
    names, matched = sorted(statement.names), 0
    if "pk" in names:
        samples["pk"] = samples[statement.build(**dict.fromkeys(names, 0)).model._meta.model_name]
    for values in itertools.product(*(samples[name] for name in names)):
        arguments = dict(zip(names, values, strict=True))
        wanted = list(statement.build(**arguments))
        read = statement.all if wanted and isinstance(wanted[0], models.Model) else statement.rows
        assert list(map(fields, read(**arguments))) == list(map(fields, wanted))
        matched += len(wanted)
    assert matched


@each(Insert)
def test_an_insert_stores_what_the_orm_does(statement, samples):
    rows = statement.model.objects.order_by("pk")
    names = [field.attname for field in statement.model._meta.fields if not field.primary_key]
    wanted = list(rows.values(*names))
    rows.delete()
    for values in wanted:
        statement(**dict(reversed(values.items())))
    assert wanted and list(rows.values(*names)) == wanted
    with pytest.raises(TypeError, match="colour"):
        statement(**wanted[0], colour="red")


def another(field, value):
    if isinstance(field, models.JSONField):
        return {"100%s 'sure'": [field.name, None]}
    if isinstance(field, models.DateTimeField):
        return timezone.now()
    if isinstance(field, models.BooleanField):
        return not value
    return "%s'" if isinstance(field, models.CharField) else (value or 0) + 7


@each(Update)
def test_an_update_stores_a_change_to_any_field_of_its_row_alone(statement, samples):
    rows = statement.model.objects.order_by("pk")
    row, other = rows.all()
    before = statement.others(row)
    for field in (field for field in row._meta.fields if not field.primary_key):
        setattr(row, field.attname, another(field, getattr(row, field.attname)))
        statement(row, before)
        assert list(map(fields, rows.all())) == [fields(row), fields(other)]


def test_a_move_keeps_a_change_inside_json_and_to_a_deferred_field(samples):
    table = Table.load(samples["game"][0]).locked()
    table.game.options["added"], table.game.material = 1, ["new"]
    wanted = copy.deepcopy(table.game.options), ["new"]
    record_table_move(table, None, {"type": "pause"})
    assert Game.objects.values_list("options", "material").get(pk=table.game.pk) == wanted


def test_an_ordinary_move_saves_its_game_in_one_statement(samples, monkeypatch):
    game = Game.objects.first()
    monkeypatch.delattr(models.Model, "save")
    act(game, to_move(game), "letter", letter="b")
    assert Game.objects.get(pk=game.pk).version == 2


def test_arguments_go_by_name_and_constants_stay(samples):
    rulings = Ruling.objects.filter(is_allowed=True, word__lt="zz").order_by("word")
    query = Query(lambda high, low: rulings.filter(word__gte=low, word__lte=high))
    assert [ruling.word for ruling in query.all(low="a", high="z")] == ["yak"]
    for wrong in ({"low": "a"}, {"low": "a", "top": "z"}, {"low": "a", "high": "z", "more": 1}):
        with pytest.raises(TypeError, match="high"):
            query.rows(**wrong)
    with pytest.raises(TypeError):
        query.rows("z", "a")
    with pytest.raises(TypeError, match="unused"):
        Query(lambda unused: rulings).rows(unused=1)
