"""Taking changes back: a whole change set, or everything that happened to one record after a point."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple, cast

from django.apps import apps
from django.db import IntegrityError, models, transaction

from profiles.bulk import batches, ids_among
from profiles.errors import InputError
from profiles.journal.history import changes_to
from profiles.journal.models import Action, Change, ChangeSet, Source
from profiles.journal.tracking import Journaled
from profiles.journal.writing import Row, Subject, change_set

_MOST_NAMED = 200


class Left(NamedTuple):
    """Something that was not taken back."""

    subject: Subject
    predicate: str


Step = Callable[[type[Journaled], list[Change]], list[Left]]


def undo(target: ChangeSet, user: Any = None) -> list[str]:
    """Take a change set back, leaving alone what was changed since. Returns a sentence for each thing left."""
    with change_set(Source.UNDO, f"Undo of “{target}”", user=user) as opened:
        if ChangeSet.objects.filter(undoes=target).exists():
            raise InputError(f"“{target}” has already been undone.")
        opened.undoes = target
        opened.save()
        # Undoing an undo makes the first change set stand again, with what it says was edited or deleted on purpose.
        ChangeSet.objects.filter(pk=target.pk).update(undoes=None)
        later = Change.objects.deliberate().filter(change_set__gt=target)
        edited = set(later.values_list("model", "object_id"))
        kept = _records_to_keep(target, edited | set(later.values_list("subject_model", "subject_id")))
        left = [Left(subject, f"was kept: {reason}") for subject, reason in kept.items()]
        changes = []
        for change in target.changes.order_by("-id"):
            if (change.subject_model, change.subject_id) in kept:
                continue
            if change.action == Action.CREATE and (change.model, change.object_id) in edited:
                left += _left(change, "it was edited since") if change.model != change.subject_model else []
            else:
                changes.append(change)
        return _sentences([*left, *_reverse(changes)])


def revert(record: Journaled, to: ChangeSet, user: Any = None) -> list[str]:
    """Bring a record, with the rows that belong to it, back to how the change set `to` left it."""
    with change_set(Source.REVERT, f"Revert “{record}” to {to.at:%Y-%m-%d %H:%M}", user=user):
        since = changes_to(record).filter(change_set__gt=to)
        return _sentences(list(_reverse(list(since.order_by("-id")))))


def _records_to_keep(target: ChangeSet, edited: set[Subject]) -> dict[Subject, str]:
    """Records that the change set made, and that were edited or are used by something that stays."""
    creations = target.changes.filter(action=Action.CREATE)
    created = {row[:2] for row in creations.values_list("model", "object_id", "subject_model") if row[0] == row[2]}
    kept = {
        (label, pk): "it was changed since"
        for label, subjects in groupby(sorted(created & edited), itemgetter(0))
        for pk in sorted(ids_among(_model(label).objects, [pk for _, pk in subjects]))
    }
    asked_for = Change.objects.filter(change_set__gt=target, automatic=False)
    later = set(asked_for.values_list("model", "object_id")) if created else set()
    uses = [
        ((label, row[field.attname]), user.subject_of(row), (user._meta.label_lower, row["id"]))
        for label in {label for label, _ in created}
        for relation in _model(label)._meta.related_objects
        if not relation.many_to_many and issubclass(user := cast(Any, relation.related_model), Journaled)
        for field in [relation.field]
        if user.owners[:1] != (field.name,)
        for row in user.objects.filter(
            **{f"{field.name}__in": creations.filter(model=label).values("object_id")}
        ).values("id", field.attname, *(f"{owner}_id" for owner in user.owners))
    ]
    # A link that nobody asked for, such as an author matched by name, keeps nothing.
    staying = {row for _, owner, row in uses if owner not in created and row in later}
    while needed := {
        used for used, owner, row in uses if used not in kept and used != owner and (owner in kept or row in staying)
    }:
        kept.update(dict.fromkeys(sorted(needed), "other records use it"))
    return kept


def _reverse(changes: Iterable[Change]) -> Iterator[Left]:
    for (label, action), group in groupby(changes, lambda change: (change.model, change.action)):
        model = _model(label)
        for batch in batches(group, 2000):
            if action == Action.CREATE:
                model.objects.filter(pk__in=[change.object_id for change in batch]).delete()
            else:
                yield from _together_or_apart(_reset if action == Action.UPDATE else _recreate, model, batch)


def _together_or_apart(step: Step, model: type[Journaled], changes: list[Change]) -> list[Left]:
    """Take the changes back at once. If a constraint objects, halve them until the one at fault stands alone."""
    try:
        with transaction.atomic():
            return step(model, changes)
    except IntegrityError:
        if len(changes) == 1:
            return _left(changes[0], "the earlier values conflict with what is stored now")
    half = len(changes) // 2
    return _together_or_apart(step, model, changes[:half]) + _together_or_apart(step, model, changes[half:])


def _reset(model: type[Journaled], changes: list[Change]) -> list[Left]:
    rows = {row["id"]: row for row in model.objects.rows({change.object_id for change in changes})}
    gone, left = _gone_targets(model, changes), []
    restored: dict[int, Row] = defaultdict(dict)
    for change in changes:
        if (current := rows.get(change.object_id)) is None:
            continue
        for name, value in cast(Row, change.before).items():
            if name not in current or current[name] == value:
                continue
            if current[name] != cast(Row, change.after)[name]:
                left += _left(change, f"its {_field_name(model, name)} was changed since")
            elif name in gone and value in gone[name]:
                left += _left(change, f"its {_field_name(model, name)} no longer exists")
            else:
                current[name] = restored[change.object_id][name] = value
    model.objects.update_each(restored)
    return left


def _recreate(model: type[Journaled], changes: list[Change]) -> list[Left]:
    gone, left, rows = _gone_targets(model, changes), [], []
    for change in changes:
        row = cast(Row, change.before)
        dangling = [name for name in gone if row.get(name) in gone[name]]
        for name in dangling:
            left += _left(change, f"its {_field_name(model, name)} no longer exists")
        values = row | dict.fromkeys(dangling)
        goes_with_them = any(_field(model, name).remote_field.on_delete is models.CASCADE for name in dangling)
        if not goes_with_them and model.subject_of(row) == model.subject_of(values):
            rows.append(model(**values))
    model.objects.bulk_create(rows, batch_size=500)
    return left


def _gone_targets(model: type[Journaled], changes: list[Change]) -> dict[str, set[Any]]:
    """By column, the earlier links to rows that are gone: the database would refuse those only at the commit."""
    gone = {}
    for field in model._meta.concrete_fields:
        if target := cast(Any, field.related_model):
            ids = {cast(Row, change.before).get(field.attname) for change in changes} - {None}
            returning = {change.object_id for change in changes if target is model and change.action == Action.DELETE}
            gone[field.attname] = ids - returning - ids_among(target._base_manager, ids)
    return gone


def _left(change: Change, cause: str) -> list[Left]:
    part = "" if change.model == change.subject_model else f"({_model(change.model)._meta.verbose_name}) "
    subject = (change.subject_model, change.subject_id)
    return [] if change.automatic else [Left(subject, f"{part}was not taken back in full: {cause}")]


def _sentences(left: list[Left]) -> list[str]:
    named = [f"{_describe(*subject)} {predicate}." for subject, predicate in left[:_MOST_NAMED]]
    return named + [f"{len(left) - _MOST_NAMED:,} more were left likewise."] * (len(left) > _MOST_NAMED)


def _describe(label: str, pk: int) -> str:
    model = _model(label)
    return f"The {model._meta.verbose_name} “{model.objects.filter(pk=pk).first() or pk}”"


def _field(model: type[Journaled], column: str) -> Any:
    return model._meta.get_field(column)


def _field_name(model: type[Journaled], column: str) -> str:
    return _field(model, column).verbose_name


def _model(label: str) -> type[Journaled]:
    return apps.get_model(label)
