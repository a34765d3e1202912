"""Suggested papers, grouped by person and by the spelling that the papers print."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from directory import access
from directory.admin.writes import counted
from directory.review.summaries import where_published
from profiles.journal.models import ChangeSet, Source
from profiles.journal.writing import change_set
from profiles.models import Person
from profiles.names import Name
from publications.bylines import Credit, printed_credits
from publications.matching import decisions
from publications.matching.members import members
from publications.matching.names import has_common_family
from publications.matching.roster import Member
from publications.models import Publication, Suggestion

_SPELLING = [f"authorship__{part}" for part in ("family", "given", "suffix")]


class Item(NamedTuple):
    key: str
    """Unlike the suggestion's id, it outlasts a change in the evidence."""
    publication: Publication
    byline: list[Credit]
    reason: str

    @property
    def where(self) -> str:
        return where_published(self.publication)


@dataclass
class Group:
    spelling: Name
    """Empty for papers on which no name fits."""
    is_new_spelling: bool
    count: int
    items: list[Item]

    @property
    def key(self) -> str:
        return self.spelling.inverted


@dataclass
class Desk:
    """One person's part of the queue."""

    person: Person
    unvouched: int
    """Papers on their page by name alone, which their first confirmation would put in doubt."""
    has_common_name: bool
    groups: list[Group] = field(default_factory=list)

    @property
    def count(self) -> int:
        return sum(group.count for group in self.groups)


def by_spelling(person: Person) -> dict[Name, list[Suggestion]]:
    """The strongest suggestions come first."""
    rows = person.suggestions.order_by("-strength", "-publication_id", "authorship_id")
    groups = defaultdict(list)
    for paper, place, reason, *name in rows.values_list("publication", "authorship", "reason", *_SPELLING):
        groups[Name(*name) if place else Name()].append(
            Suggestion(publication_id=paper, authorship_id=place, reason=reason)
        )
    return groups


def key_of(suggestion: Suggestion) -> str:
    return f"{suggestion.publication_id}-{suggestion.authorship_id or ''}"


def desks(people: Sequence[Person], shown: int) -> list[Desk]:
    """With the first `shown` papers of each spelling."""
    known = {member.id: member for member in members(Person.objects.filter(pk__in=[each.pk for each in people]))}
    groups = {person: by_spelling(person) for person in people}
    ids = {
        each.publication_id for spellings in groups.values() for group in spellings.values() for each in group[:shown]
    }
    papers = Publication.objects.select_related("venue").defer("abstract").in_bulk(ids)
    return [
        Desk(
            person,
            decisions.unvouched_links(person).count(),
            has_common_family(person.full_name),
            [_group(known[person.pk], name, found, papers, shown) for name, found in groups[person].items()],
        )
        for person in people
    ]


def _group(member: Member, name: Name, found: list[Suggestion], papers: dict[int, Publication], shown: int) -> Group:
    items = [
        Item(key_of(each), paper, printed_credits(paper.byline), each.reason)
        for each in found[:shown]
        if (paper := papers.get(each.publication_id))
    ]
    return Group(name, decisions.is_new_spelling(member, name), len(found), items)


class Decision(NamedTuple):
    confirms: bool
    spelling: str
    """The key of the group."""
    keys: Collection[str] | None
    """None for the whole group."""
    declares: bool = False
    keeps_page: bool = False


def decide(person: Person, decision: Decision, user: object) -> ChangeSet:
    """Confirm or reject those of the papers that are still suggested."""
    with change_set(Source.ADMIN, user=user) as opened:
        groups = {name: found for name, found in by_spelling(person).items() if name.inverted == decision.spelling}
        chosen = [
            each
            for found in groups.values()
            for each in found
            if decision.keys is None or key_of(each) in decision.keys
        ]
        verb = "Confirmed" if decision.confirms else "Rejected"
        opened.summary = f"{verb} {counted(len(chosen), Publication)} for {person}"
        opened.save(update_fields=["summary"])
        if not decision.confirms:
            decisions.reject(person, [each.publication_id for each in chosen])
        elif chosen:
            if decision.keeps_page:
                decisions.keep_links(decisions.unvouched_links(person), "kept when the first paper was confirmed")
            # A paper that was held back for this very confirmation came in for the person.
            held_back = set(person.proposals.filter(reveals=True).values_list("publication", flat=True))
            nameless = {each.publication_id for each in chosen if not each.authorship_id} - held_back
            decisions.confirm(person, chosen, access.foreign_papers(user, nameless))
            if decision.declares:
                decisions.declare_spelling(person, next(iter(groups)))
    return opened


def reconsider(person: Person, rejections: Collection[int], user: object) -> ChangeSet:
    with change_set(Source.ADMIN, f"Took back a rejection for {person}", user=user) as opened:
        person.rejections.filter(pk__in=rejections).delete()
    return opened
