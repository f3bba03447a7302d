import pytest

from tournaments.errors import Refused
from tournaments.rosters.pasted import read_names


@pytest.mark.parametrize(
    "pasted",
    [
        "Ana Muñoz\nBen O'Neil",
        "\ufeffAna  Mun\u0303oz \r\n\r\n\u00a0Ben O'Neil\r\n",
        "1. Ana Muñoz  \n\n2) Ben O'Neil",
        "- Ana Muñoz\n• Ben O'Neil",
        "1\tAna\tMuñoz\n2\tBen\tO'Neil",
    ],
)
def test_lists_as_people_paste_them(pasted):
    assert read_names(pasted) == ["Ana Muñoz", "Ben O'Neil"]


@pytest.mark.parametrize("name", ["50 Cent", "3.14", "O'Neil, Jr.", "=1+1", "ليلى", "👩‍👩‍👧", "-X-", "7"])
def test_odd_names_stay_whole(name):
    assert read_names(name) == [name]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (" \n", "at least one name"),
        ("Ana, Ben, Cy", "several names on one line"),
        ("Ana\n\n" + "x" * 81, "Line 3 is longer than 80"),
        ("Ana\tMuñoz\tpaid", "more than two columns"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(pasted, cause):
    with pytest.raises(Refused, match=cause):
        read_names(pasted)
