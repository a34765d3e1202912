"""The publications on one member's page: picking selected ones, taking one off, and adding one that is stored."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from directory import access
from directory.admin.actions import report
from directory.admin.choosers import Chooser
from directory.admin.frame import staff_page
from directory.admin.layout import LabelledField
from directory.admin.parameters import as_ids
from directory.admin.writes import writing
from profiles.models import Person
from profiles.text import letters
from publications.matching import decisions
from publications.matching.members import member
from publications.models import Authorship, Publication

PAGE_SIZE = 50


def page(request: HttpRequest, person: Person, frame: dict[str, Any]) -> HttpResponse:
    class ClaimForm(forms.Form):
        bound_field_class = LabelledField
        paper = Chooser(
            Publication.published_as.field,
            request.user,
            required=True,
            label="A publication that is in the directory already",
            help_text="If it does not print this member's name, it goes on the page but stays others' to edit.",
        )

        def clean_paper(self) -> Publication:
            paper = self.cleaned_data["paper"]
            row = decisions.own_row(member(person), list(paper.authorships.all()))
            if row and row.person and not access.may_edit(request.user, row.person):
                raise forms.ValidationError(f"The name {row} is linked to another member. Ask an editor to move it.")
            return paper

    claim = ClaimForm(request.POST if "claim" in request.POST else None)
    if request.method == "POST" and (not claim.is_bound or claim.is_valid()):
        with writing(request, f"Changed the publications of {person}") as opened:
            if claim.is_bound:
                papers = [claim.cleaned_data["paper"].pk]
                decisions.link_own(
                    person, papers, Authorship.Link.CONFIRMED, access.foreign_papers(request.user, papers)
                )
            else:
                _apply_ticks(person, request.POST)
        report(request, opened)
        return redirect(request.get_full_path())
    context = frame | {"title": str(person), "claim": claim, "media": claim.media} | _listing(request, person)
    return staff_page(request, "records/own_papers.html", context)


def _apply_ticks(person: Person, posted: Any) -> None:
    """Only ticks that the user changed count, so that two open pages do not undo each other."""
    ticked, was_ticked, rejected = (set(as_ids(posted.getlist(name))) for name in ("selected", "was_selected", "off"))
    links = person.authorships.all()
    links.filter(publication__in=ticked - was_ticked).update(selected=True)
    links.filter(publication__in=was_ticked - ticked).update(selected=False)
    decisions.reject(person, list(links.filter(publication__in=rejected).values_list("publication", flat=True)))


def _listing(request: HttpRequest, person: Person) -> dict[str, Any]:
    links = person.authorships.order_by("-selected", "-publication__date", "-publication")
    if text := letters(request.GET.get("q", "")):
        links = links.filter(publication__title_key__contains=text)
    columns = ("title", "date", "is_public", "container", "venue__acronym", "venue__name")
    rows = links.values("publication", "selected", "link", *(f"publication__{column}" for column in columns))
    listed = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    claimed = [row["publication"] for row in listed if row["link"] == Authorship.Link.CLAIMED]
    return {
        "page": listed,
        "foreign": access.foreign_papers(request.user, claimed),
        "totals": person.authorships.aggregate(all=Count("pk"), selected=Count("pk", filter=Q(selected=True))),
        "suggested": person.suggestions.values("publication").distinct().count(),
    }
