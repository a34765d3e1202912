"""Bringing links and suggestions up to date as a change set closes.

Automatic links are never evidence in themselves: each member that a change could affect is judged afresh from the
printed names and from people's decisions. So the result is the same in whatever order the records came.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from profiles.journal.models import ChangeSet
from profiles.models import Person
from publications.matching import edits
from publications.matching.claims import Claim
from publications.matching.library import NAME, Library
from publications.matching.matcher import match
from publications.matching.members import former_members, members
from publications.matching.papers import Paper, Place
from publications.matching.roster import Member, Roster
from publications.matching.scope import LARGE_CHANGE, Scope
from publications.matching.storing import store_links, store_suggestions, stored_suggestions
from publications.models import Suggestion


def match_changed(change_set: ChangeSet, **kwargs: Any) -> None:
    scope = Scope.of(change_set)
    if scope and Person.objects.exists():
        edits.interpret(change_set, scope)
        Update(scope, trusted=change_set.user is None or change_set.user.is_superuser).run()


class Update:
    def __init__(self, scope: Scope, trusted: bool = True) -> None:
        self.scope, self.trusted = scope, trusted
        self.roster = Roster(members(Person.objects.all()))
        self.library = Library()

    def run(self) -> None:
        affected = self._affected()
        papers = self.library.read(self.library.papers_of(self._members(affected)))
        suggested = stored_suggestions(affected)
        papers += self.library.read({values[1] for values in suggested} - {paper.id for paper in papers})
        places, judged = self._open_places(papers, affected, {values[2] for values in suggested})
        # Whoever else may have one of those names has to be heard too.
        if rivals := judged - affected:
            suggested |= {values: pk for values, pk in stored_suggestions(rivals).items() if values[2] in places}
            papers = self.library.read(self.library.papers_of(self._members(rivals)) | {paper.id for paper in papers})
        claims = [
            claim
            for claim in match(self.roster, papers, judged)
            if claim.place in places or (claim.place is None and claim.member in affected)
        ]
        claims = list(self._within_reach(claims, suggested))
        # A paper that the member chose to show off stays on their page.
        kept = {pk for pk in self.library.selected if pk in places and self._may_stay(pk, places[pk])}
        claims = [claim for claim in claims if claim.place not in kept]
        store_links(self.library, {pk: places[pk] for pk in places.keys() - kept}, claims, self.scope.new_papers)
        store_suggestions(suggested, claims)

    def _may_stay(self, place: int, paper: Paper) -> bool:
        return self.library.links[place].person_id not in paper.rejected_by

    def _members(self, ids: Iterable[int]) -> list[Member]:
        return [self.roster.members[pk] for pk in ids]

    def _affected(self) -> set[int]:
        scope, everybody = self.scope, set(self.roster.members)
        if len(scope.papers) > LARGE_CHANGE:
            return everybody
        found = scope.members | scope.people.keys()
        renamed = [*self._members(everybody & scope.people.keys()), *former_members(scope.people)]
        if len(found & everybody) == len(everybody):
            return everybody
        for name in (*scope.lost_names, *self.library.names_fitting(renamed)):
            found.update(self.roster.fitting(name))
        found.update(Suggestion.objects.filter(publication__in=scope.papers).values_list("person", flat=True))
        for paper in self.library.read(scope.papers):
            found.update(paper.proposed_to)
            for place in paper.places:
                found.update(self._concerned(place))
                if before := scope.changed_places.get(place.id):
                    found.update(
                        self.roster.fitting(place.name._replace(**{k: before[k] for k in NAME if k in before}))
                    )
                    found.add(self.roster.by_orcid.get(before.get("orcid", ""), 0))
        return found & everybody

    def _concerned(self, place: Place) -> set[int]:
        """The members who have this place or might."""
        found = set(self.roster.fitting(place.name))
        if link := self.library.links.get(place.id):
            found.add(link.person_id or 0)
        found.update(pk for pk in (place.vouched_by, self.roster.by_orcid.get(place.orcid)) if pk)
        return found

    def _open_places(
        self, papers: list[Paper], affected: set[int], suggested: set[int]
    ) -> tuple[dict[int, Paper], set[int]]:
        """The places to settle again, and the members concerned in them."""
        places, judged = {}, set(affected)
        everybody = len(affected) == len(self.roster.members)
        for paper in papers:
            for place in paper.places:
                concerned = affected if everybody else self._concerned(place)
                if place.id in suggested or not affected.isdisjoint(concerned):
                    places[place.id] = paper
                    if not everybody and place.vouched_by is None:
                        judged |= concerned
        return places, judged

    def _within_reach(self, claims: list[Claim], suggested: Iterable[tuple]) -> Iterator[Claim]:
        """A link lets a member read and edit the paper, so nobody may come by a hidden one by renaming themselves."""
        known = {values[:2] for values in suggested}
        for claim in claims:
            if claim.paper in self.library.hidden and claim.paper not in self.scope.papers:
                link = self.library.links.get(claim.place or 0)
                had = (claim.member, claim.paper) in known or (link and link.person_id == claim.member)
                if not had and not (self.trusted and claim.member in self.scope.people):
                    continue
            yield claim
