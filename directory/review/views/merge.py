from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from directory import access
from directory.admin.actions import report
from directory.review import versions
from directory.review.merging import authorships, records
from directory.review.merging.fields import lines
from directory.review.merging.references import references
from directory.review.summaries import Summary, summaries
from directory.review.views.frame import back, chosen_records, page
from profiles.errors import InputError
from profiles.journal import history
from profiles.journal.models import ChangeSet
from profiles.journal.tracking import Journaled
from publications.models import Publication


def compare(request: HttpRequest) -> HttpResponse:
    """Of more than two records, the first two are merged, and then the result with the next."""
    kept, gone, *rest = chosen_records(request)
    if request.method != "POST" and _claim_to_stay(request, gone) > _claim_to_stay(request, kept):
        kept, gone = gone, kept
    if request.method == "POST":
        try:
            report(request, _merge(request, kept, gone))
        except InputError as error:
            messages.error(request, str(error))
        else:
            return redirect(_address("merge", kept, *rest)) if rest else back(request, Summary(kept, []).url)
    known = summaries(type(kept), [kept.pk, gone.pk])
    return page(
        request,
        "merge",
        f"Merge two {kept._meta.verbose_name_plural}",
        sides=[known[kept.pk], known[gone.pk]],
        lines=[line for line in lines(kept, gone) if line.name != "is_public" or records.may_hide(kept, request.user)],
        authors=_authors(kept, gone),
        belongings=list(_belongings(kept, gone)),
        cautions=records.cautions(kept, gone),
        refusal=records.refusal(kept, gone, request.user),
        version=_version(kept, gone),
        rest=rest,
        next=request.POST.get("next") or request.GET.get("next", ""),
        merge_url=_address("merge", kept, gone, *rest),
        swap_url=access.may_remove(request.user, kept) and _address("merge", gone, kept, *rest) + "&swapped=1",
        dismiss_url=_address("dismiss", kept, gone),
        versions_url=versions.as_versions(kept, gone) and _address("versions", kept, gone),
    )


def _claim_to_stay(request: HttpRequest, record: Journaled) -> tuple[bool, ...]:
    """A record that the user cannot remove has to stay. Of two papers, the one better documented is offered."""
    is_offered = isinstance(record, Publication) and "swapped" not in request.GET
    documented = [bool(getattr(record, name)) for name in ("doi", "venue_id")] if is_offered else []
    return not access.may_remove(request.user, record), *documented


def _merge(request: HttpRequest, kept: Journaled, gone: Journaled) -> ChangeSet:
    if request.POST.get("version") != _version(kept, gone):
        raise InputError("One of the two was edited while you were comparing them. Please look again.")
    sides = {
        key.removeprefix("side-"): int(value == "1") for key, value in request.POST.items() if key.startswith("side-")
    }
    return records.merge(kept, gone, sides, request.user)


def _version(*pair: Journaled) -> str:
    return "-".join(str(history.version(record)) for record in pair)


def _address(view: str, *chosen: Journaled) -> str:
    ids = ",".join(str(record.pk) for record in chosen)
    return f"{reverse(f'review:{view}')}?model={chosen[0]._meta.label_lower}&ids={ids}"


def _authors(kept: Any, gone: Any) -> dict[str, Any] | None:
    """The lists of authors, in the shape of a line of fields."""
    if not isinstance(kept, Publication):
        return None
    texts = [
        ", ".join(f"{row.name}{' (editor)' * (row.role == 'editor')}" for row in authorships.printed(paper))
        + " and others" * (not paper.authors_complete)
        for paper in (kept, gone)
    ]
    return {
        "name": records.AUTHORS,
        "field": {"verbose_name": "authors"},
        "texts": texts,
        "is_same": texts[0] == texts[1],
        "is_conflict": texts[0] != texts[1] and all(texts),
        "default": authorships.fuller_list(kept, gone),
    }


def _belongings(*pair: Journaled) -> Iterator[tuple[str, list[int]]]:
    """How many rows of each kind each record brings."""
    for field in references(type(pair[0])):
        counts = [field.model._default_manager.filter(**{field.name: record}).count() for record in pair]
        is_relative = field.name in ("advisor", "advisee", "parent", "published_as")
        if any(counts):
            yield field.remote_field.related_name if is_relative else field.model._meta.verbose_name_plural, counts
