"""A publication's names: as rows to drag while they are few, and as text to paste at any length."""

import hashlib
from collections import Counter
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from directory import access
from directory.admin.inlines import OrderedRows, RowForm, RowInline
from profiles.errors import InputError
from profiles.models import Person
from profiles.text import clean, letters
from publications.authors import put_in_order
from publications.bylines import printed_credits
from publications.models import Authorship, Publication, Rejection
from publications.records import Author


class AuthorForm(RowForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["equal"].label = "Equal"
        if self.is_shared and not self.instance.is_vouched:
            # That link rests on the name alone, and would go with it.
            self.lock("given", "family", "literal")
        if self.instance.link == Authorship.Link.CLAIMED:
            # Those whose paper it is may remove a stranger's claim.
            self.is_shared = False
            hint = "The member claims this paper. Giving their name here lets them edit it."
            self.fields["family"].widget.attrs.update(placeholder="Claimed", title=hint)

    def clean_person(self) -> Person | None:
        person, paper = self.cleaned_data["person"], self.instance.publication_id
        rejected = (
            person and "person" in self.changed_data and Rejection.objects.filter(person=person, publication=paper)
        )
        if rejected and not access.may_edit(self.user, person):
            raise ValidationError(f"{person} took this publication off their page.")
        return person

    def save(self, commit: bool = True) -> Authorship:
        row = self.instance
        if "person" in self.changed_data:
            row.link, row.reason, row.selected = "", "", False
        if "role" in self.changed_data or not row.family:
            row.position = None
        return super().save(commit)


class AuthorRows(OrderedRows):
    def clean(self) -> None:
        super().clean()
        links = Counter((form.instance.person_id, form.instance.role) for form in self.kept_forms)
        for form in self.kept_forms:
            row = form.instance
            if "person" in form.changed_data and row.person_id and links[row.person_id, row.role] > 1:
                raise ValidationError(f"{row.person} is linked to two names.")

    def number(self, rows: list[Any]) -> None:
        for role in Authorship.Role:
            put_in_order([row for row in rows if row.role == role and row.family])


class AuthorInline(RowInline):
    model, form, formset = Authorship, AuthorForm, AuthorRows
    fields = [("given", "family", "suffix", "person", "role", "equal", "corresponding", "literal")]
    verbose_name, verbose_name_plural = "name", "authors and editors"
    is_compact = True


def as_line(author: Author) -> str:
    name = f"{{{author.name.family}}}" if author.name.literal else author.name.inverted
    return name + "*" * author.equal + "✉" * author.corresponding


def printed_lines(publication: Publication, role: str) -> list[str]:
    listed = printed_credits(publication.byline)
    return [as_line(credit.author) for credit in listed if credit.is_editor == (role == Authorship.Role.EDITOR)]


def digest(lines: list[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def lines_of(text: str) -> list[str]:
    return list(filter(None, map(clean, text.splitlines())))


def read_list(text: str, stored: list[Authorship]) -> tuple[list[Author], bool]:
    """The names, and whether they are all. A line left as it was shown is not read anew, so cannot change."""
    from publications.formats.authors import parse_authors
    from publications.formats.limits import check_author_count

    known = {as_line(row.author): row.author for row in stored}
    lines = lines_of(text)
    try:
        check_author_count(len(lines))
        if not known.keys() & set(lines):
            return parse_authors(text)
        # The semicolon makes "García López, Ana María" one name, as on the other lines.
        read = [([known[line]], True) if line in known else parse_authors(f"{line};") for line in lines]
    except InputError as error:
        raise ValidationError(str(error)) from None
    return [author for authors, _ in read for author in authors], all(complete for _, complete in read)


def check_links_stay(user: Any, stored: list[Authorship], authors: list[Author]) -> None:
    """A pasted list may not drop the name by which the paper is on somebody else's page."""
    left = Counter(letters(str(author.name)) for author in authors)
    dropped = {}
    for row in stored:
        left[key := letters(str(row.name))] -= 1
        if row.person_id and left[key] < 0:
            dropped[row.person_id] = row.name
    own = access.ids_under(access.editable, user, Person, dropped)
    if names := [str(name) for person, name in dropped.items() if person not in own]:
        raise ValidationError(f"Keep {', '.join(names)} in the list: by that name it is on another member's page.")


def names_box(label: str) -> forms.CharField:
    hint = "In any usual style, such as “A. Author, B. Author and C. Author”. It replaces the list, and links are kept."
    return forms.CharField(label=label, required=False, help_text=hint, widget=forms.Textarea({"rows": 2}))
