"""However a user is made or renamed, the key that keeps out look-alikes follows the name."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from django.apps import apps
from django.db import IntegrityError, connection
from django.db.models import F

from accounts.models import User
from pwuca_core.text import name_key

users = User.objects


def renamed(name, **options):
    user = users.create_user("before")
    user.username = name
    user.save(**options)


WAYS = {
    "create_user": users.create_user,
    "acreate_user": async_to_sync(users.acreate_user),
    "create_superuser": users.create_superuser,
    "acreate_superuser": async_to_sync(users.acreate_superuser),
    "get_or_create": lambda name: users.get_or_create(username=name),
    "bulk_create": lambda name: users.bulk_create(User(username=each) for each in [name]),
    "save": renamed,
    "save some fields": lambda name: renamed(name, update_fields=["username"]),
    "update": lambda name: users.filter(pk=users.create_user("before").pk).update(username=name),
}


@pytest.mark.parametrize("make", WAYS.values(), ids=WAYS)
def test_the_key_follows_the_name(db, make):
    make("Alice")
    assert users.get().name_key == name_key("alice")
    with pytest.raises(IntegrityError):
        make("A1ice")


def test_a_rename_that_could_get_no_key_is_refused(host):
    with pytest.raises(TypeError, match="one at a time"):
        users.update(username=F("email"))


def test_empty_keys_are_filled_unless_they_would_clash(db):
    users.create_user("bob")
    for name in ("alice", "A1ice", "BOB"):
        User._base_manager.bulk_create([User(username=name)])
    migration = import_module("accounts.migrations.0005_fill_name_keys")
    migration.fill(apps, SimpleNamespace(connection=connection))
    for user in users.all():
        user.save()
    keys = {"bob": name_key("bob"), "alice": name_key("alice"), "A1ice": "", "BOB": ""}
    assert dict(users.values_list("username", "name_key")) == keys
    user = users.get(username="BOB")
    user.username = "carol"
    user.save()
    assert users.get(username="carol").name_key == name_key("carol")
