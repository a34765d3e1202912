from itertools import permutations

import pytest

from profiles.venue_names import Printed, Series, VenueCatalog, parse_venue

CGO = ["CGO-2004", "CGO '05", "Proceedings of the 3rd International Symposium on Code Generation and Optimization"]


def venues(*titles):
    return set(VenueCatalog(well_known=[]).land_all(map(Printed, titles)).values())


@pytest.mark.parametrize("titles", list(permutations(CGO)))
def test_editions_land_on_one_venue_in_any_order(titles):
    catalog = VenueCatalog(well_known=[])
    (series,) = {catalog.land(Printed(title)) for title in titles}
    assert (series.acronym, series.name) == ("CGO", "International Symposium on Code Generation and Optimization")


def test_a_well_known_series_gets_its_acronym_unasked():
    printed = Printed("Advances in Neural Information Processing Systems 35", meeting=True)
    assert VenueCatalog().land(printed).acronym == "NeurIPS"


@pytest.mark.parametrize(
    "titles",
    [
        (
            "2015 IEEE International Symposium on Tidal Power, ISTP 2015, Lisbon, Portugal, May 24-27, 2015",
            "Tidal Power (ISTP), 2013 IEEE 32nd International Symposium on",
            "ISTP '09: Proceedings of the Twenty-Eighth Annual Symposium on Tidal Power (Volume 2: Short Papers)",
            "Proceedings of ISTP 2018, System Demonstrations",
        ),
        ("The Journal of Chemical Physics", "J. Chem. Phys.", "J Chem Phys"),
        ("arXiv preprint arXiv:2101.00001", "CoRR"),
        ("Peat Research, Volume 4, Number 1, February 1999", "Peat research"),
    ],
)
def test_spellings_of_one_series(titles):
    assert len(venues(*titles) - {None}) == len(venues(*titles)) == 1


@pytest.mark.parametrize(
    "titles",
    [
        ("Machine Learning", "International Conference on Machine Learning"),
        ("Physical Review A", "Physical Review B", "Physical Review Applied"),
        ("International Conference on Supercomputing (ICS)", "International Cotton Symposium (ICS)"),
        ("Proceedings of ACL 2002", "Proceedings of the ACL-02 Workshop on Unsupervised Lexical Acquisition"),
    ],
)
def test_different_series_stay_apart(titles):
    assert len(venues(*titles)) == len(titles)


def test_an_ordinal_with_a_dot_is_no_part_of_the_name():
    assert parse_venue("7. Jahrestagung der Moorkunde", meeting=True).name == "Jahrestagung der Moorkunde"


def test_a_book_series_is_no_venue():
    assert parse_venue("Lecture Notes in Computer Science", meeting=True) is None


def test_proceedings_can_be_a_journal():
    name = "Proceedings of the National Academy of Sciences"
    assert parse_venue(name) == (name, "", "journal")


def test_the_acronym_may_stand_in_the_series_field():
    printed = Printed("Proceedings of the 28th ACM Conference on Peat", series="PEAT '14", meeting=True)
    assert VenueCatalog().land(printed).acronym == "PEAT"


def test_a_stored_venue_is_found_by_a_spelling_that_staff_gave_it():
    stored = Series("Bog Days", "", "conference", ["Annual Workshop on Wetland Soils"], id=7)
    assert VenueCatalog([stored]).land(Printed("Proc. of the 9th Workshop on Wetland Soils")) is stored
