"""What the review pages share: reading their parameters, their frame and their messages."""

from typing import Any

from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from directory import access
from directory.addresses import local_path
from directory.admin.frame import staff_page
from directory.admin.parameters import as_id, as_ids
from directory.review.duplicates import FINDERS
from profiles.models import Person, Topic

MODELS = {model._meta.label_lower: model for model in FINDERS}
MERGEABLE = MODELS | {Topic._meta.label_lower: Topic}
MOST_IDS = 100


def page(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    return staff_page(request, f"review/{template}.html", {"title": title, **context})


def chosen_person(request: HttpRequest) -> Person | None:
    text = request.GET.get("person")
    return get_object_or_404(access.editable(request.user, Person), pk=as_id(text)) if text else None


def chosen_model(request: HttpRequest) -> type[Model]:
    if model := MERGEABLE.get(request.GET.get("model", "").lower()):
        return model
    raise Http404("Only people, publications, venues, organizations and topics can be merged.")


def chosen_records(request: HttpRequest) -> list[Any]:
    """The records that `model` and `ids` name, in that order: at least two, all of which the user may edit."""
    ids = list(dict.fromkeys(as_ids(request.GET.get("ids", "").split(","))))[:MOST_IDS]
    records = access.editable(request.user, chosen_model(request), ids).in_bulk(ids)
    if len(ids) < 2 or len(records) < len(ids):
        raise Http404("Choose two records that you may edit. One of these may have been merged already.")
    return [records[pk] for pk in ids]


def back(request: HttpRequest, otherwise: str) -> HttpResponse:
    """To the list from which the user came."""
    return redirect(local_path(request.POST.get("next", "")) or otherwise)
