"""Journal entries in words, with a few queries for any number of them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.apps import apps
from django.utils.text import Truncator, capfirst

from directory import access
from directory.admin.choosers import CONCEALED
from directory.admin.frame import edit_url
from profiles.bulk import ids_among
from profiles.journal.models import Action, Change
from profiles.models import Person
from publications.models import Publication

_NAMING = ("title", "name", "text", "value", "key", "advisee_name", "role", "message")


class Line(NamedTuple):
    what: str
    url: str = ""
    action: str = ""
    before: str = ""
    after: str = ""


class Describer:
    def __init__(self, user: Any, changes: list[Change]) -> None:
        wanted: dict[Any, set[Any]] = defaultdict(set)
        for change in changes:
            wanted[model := apps.get_model(change.model)].add(change.object_id)
            wanted[apps.get_model(change.subject_model)].add(change.subject_id)
            for field in model._meta.fields:
                if field.is_relation:
                    wanted[field.related_model].update(row.get(field.attname) for row in _states(change))
        self.records = {model: _load(model, ids - {None}) for model, ids in wanted.items()}
        linked = {getattr(row, "person_id", None) for rows in self.records.values() for row in rows.values()}
        self.concealed: dict[Any, set[int]] = {
            Person: _unseen(user, Person, wanted[Person] | linked),
            **{model: _unseen(user, model, wanted[model]) for model in (Publication, *access.VOCABULARY)},
        }

    def lines(self, changes: list[Change], with_subject: bool = False) -> list[Line]:
        """A reordering touches every row twice, and makes one line."""
        return list(dict.fromkeys(line for change in changes for line in self._lines(change, with_subject)))

    def _lines(self, change: Change, with_subject: bool) -> Iterator[Line]:
        model, owner = apps.get_model(change.model), apps.get_model(change.subject_model)
        kind = capfirst(model._meta.verbose_name)
        name = self._name(model, change.object_id) or _name_in(change.before or {})
        row = f"{kind} “{name}”" if name else kind
        subject = self._name(owner, change.subject_id) if with_subject and model is not owner else ""
        prefix = f"{subject}: " if subject else ""
        url = self._url(owner, change.subject_id) if with_subject else ""
        if change.action != Action.UPDATE:
            yield Line(prefix + row, url, change.get_action_display())
            return
        before, after = _states(change)
        for field in model._meta.fields:
            if field.attname not in after or not field.editable or field.name in ("link", "reason"):
                continue
            if field.name == "position":
                yield Line(f"{prefix}Order of names", url, "Changed")
                continue
            what = f"{prefix}{row}, {field.verbose_name}" if with_subject or model is not owner else field.verbose_name
            yield Line(
                capfirst(what), url, "", *(self._value(field, state[field.attname]) for state in (before, after))
            )

    def _name(self, model: Any, pk: int) -> str:
        record = self.records[model].get(pk)
        if pk in self.concealed.get(model, ()):
            return CONCEALED
        if getattr(record, "person_id", None) in self.concealed[Person]:
            return _name_in(vars(record))
        return Truncator(str(record or "")).chars(90)

    def _url(self, model: Any, pk: int) -> str:
        return edit_url(model, pk) if pk in self.records[model] else ""

    def _value(self, field: Any, value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if field.is_relation and value:
            return self._name(field.related_model, value) or "(deleted since)"
        if isinstance(value, list):
            return field.formfield().prepare_value(value)
        return Truncator(str(dict(field.flatchoices).get(value, value or ""))).chars(5000)


def _states(change: Change) -> list[dict[str, Any]]:
    return [change.before or {}, change.after or {}]


def _unseen(user: Any, model: Any, ids: set[Any]) -> set[int]:
    stored = ids_among(model.objects, ids - {None})
    return stored - access.ids_under(access.choosable, user, model, stored)


def _load(model: Any, ids: set[int]) -> dict[int, Any]:
    """With what their names are made from."""
    links = [field.name for field in model._meta.fields if field.is_relation and field.related_model is not Publication]
    rows = model._default_manager.select_related(*links or [None])
    return (rows.only("title", "venue") if model is Publication else rows).in_bulk(ids)


def _name_in(row: dict[str, Any]) -> str:
    """A name for a row that is gone."""
    if row.get("family"):
        return f"{row['given']} {row['family']}".strip()
    return Truncator(next((row[column] for column in _NAMING if row.get(column)), "")).chars(90)
