import pytest

from rules.engine.errors import RuleError
from rules.formats import sectors

TABS = (
    "\ufeff# Name: Hollow Deep\r\n# Subsector B: The Shoals\r\n\r\n"
    "Sector\tSS\tHex\tName\tUWP\tBases\tRemarks\tZone\tPBG\tAllegiance\tStars\t{Ix}\tNoblity\r\n"
    'Holl\tB\t1004\tO’Dair "Two"\tB9A4451-J \tNS\tFl Ni (Old Ones)2'
    "\tA\t101\tHoCo\tK1 V\t{ -1 }\tB\r\n"
    "Holl\tB\t1006\t\tXXXXXXX-X\r\n"
)
COLUMNS = """\
Hex  Name         UWP       Remarks       {Ix} (Ex)    [Cx]   N  B  Z PBG W  A  Stellar
---- ------------ --------- ------------- ---- ------- ------ -- -- - --- -- -- ---------
0310 Grünes Tor   ?300???-? Va Sa                             -  -  - ?30 9  -- M9 VI BD
0101 New Anselm   E7A1314-8 Fl Lo O:0310  {-3} (B20-2) [415B] Bc KV F 803 10 Na F9 V M2 V
0202 Short        C555555-5
"""
LEGACY = """\
The Hollow Deep, a sector in sixteen parts
A: Shoals                  A.dat
@SUB-SECTOR: Shoals SECTOR: Hollow Deep
$0704 0906 1 0 10
#--------1---------2---------3
Port Halvard  0204 B564500-B  N Ag Ni           A  503 Na M0 V
A-2           0201 X575533-0    Ag Ni           R456Im
Longest Name..0306 A555100-E  2 Lo Ni              524 Zh K9V M0D
Quiet         0307 C555100-8  P                 A  100 Na
Typo          0308 C5O5100-8    Lo                 100 Na
Clipped       0309 C55510-8     Lo                 100 Na
Again         0204 B564500-C  N Ag Ni              503 Na
"""
CEPHEUS = "Corsair 0101 C555555-8 G Ag, Ga, Ni A A03 Na\nDen 0102 E555355-8 P Lo 100 Na\n"


def by_hex(text):
    return {world.hex: world for world in sectors.read(text).worlds}


def test_tabs_are_read_by_header_and_never_unquoted():
    sector = sectors.read(TABS)
    first, unknown = sector.worlds
    assert (sector.name, sector.subsectors) == ("Hollow Deep", {"B": "The Shoals"})
    assert (first.name, first.tech_level, first.zone) == ('O’Dair "Two"', 18, "A")
    assert first.remarks == ("Fl", "Ni", "(Old Ones)2")
    assert (first.trade_codes, first.bases, first.importance) == (("Fl", "Ni"), "NS", "{ -1 }")
    assert {unknown.starport, unknown.gas_giants, *unknown.figures.values()} == {None}
    assert sector.problems == []


def test_columns_are_cut_at_the_rule_line():
    gate, anselm, short = sectors.read(COLUMNS).worlds
    assert (gate.name, gate.size, gate.population, gate.belts) == ("Grünes Tor", 3, None, 3)
    assert (gate.bases, gate.zone, gate.allegiance, gate.stars) == ("", "", "", "M9 VI BD")
    assert (anselm.zone, anselm.nobility, anselm.economy) == ("R", "Bc", "(B20-2)")
    assert short.uwp == "C555555-5"


def test_legacy_lines_are_read_among_free_text():
    found = by_hex(LEGACY)
    assert set(found) == {"0204", "0201", "0306", "0307"}
    nameless, longest, quiet = found["0201"], found["0306"], found["0307"]
    assert (nameless.name, nameless.zone, nameless.pbg, nameless.allegiance) == (
        "",
        "R",
        "456",
        "Im",
    )
    assert (longest.name, longest.bases, longest.stars) == ("Longest Name", "NS", "K9V M0D")
    assert (quiet.bases, quiet.base_letter, quiet.zone, quiet.remarks) == ("K", "P", "A", ())


def test_each_problem_names_its_line_and_the_later_of_two_rows_wins():
    typo, clipped, repeat = sectors.read(LEGACY).problems
    assert (typo.line, clipped.line, repeat.line) == (10, 11, 12)
    assert "I and O are not digits" in typo.message
    assert "also on line 6" in repeat.message
    assert by_hex(LEGACY)["0204"].name == "Again"


def test_the_books_own_lists_keep_their_pirates():
    corsair, den = sectors.read(CEPHEUS).worlds
    assert (corsair.bases, corsair.trade_codes, corsair.zone) == ("CS", ("Ag", "Ga", "Ni"), "A")
    assert (corsair.multiplier, den.bases) == (10, "C")


@pytest.mark.parametrize("write", [sectors.write_tabs, sectors.write_columns])
@pytest.mark.parametrize("text", [TABS, COLUMNS, LEGACY, CEPHEUS], ids=range(4))
def test_a_round_trip_changes_nothing(write, text):
    first = sectors.read(text)
    written = write(first.worlds, first.name, first.subsectors)
    second = sectors.read(written)
    assert (second.worlds, second.name, second.subsectors) == (
        first.worlds,
        first.name,
        first.subsectors,
    )
    assert second.problems == []
    assert all(header in written for header in ("{Ix}", "(Ex)", "[Cx]", "PBG", "Stars"))


def test_formats_are_told_by_content():
    formats = [sectors.read(text).format for text in (TABS, COLUMNS, LEGACY)]
    assert formats == ["T5 tab-delimited", "T5 column-delimited", "legacy SEC"]
    assert all(map(sectors.looks_like, (TABS, COLUMNS, LEGACY)))
    assert not any(map(sectors.looks_like, ("", "Bruce 786A9A Age 38", "name\tupp\nAda\t777777")))


@pytest.mark.parametrize("text", [TABS.removeprefix("\ufeff"), COLUMNS], ids=range(2))
def test_a_title_may_stand_above_the_header(text):
    assert sectors.read(f"My sector\n{text}").worlds == sectors.read(text).worlds


@pytest.mark.parametrize("separator", ",;\t")
def test_a_table_survives_a_spreadsheet(separator):
    text = '"Hex"|Name|UWP|Remarks|PBG|Comments\n101|"Ash, ""Old"""|X000000-0|As Ba|12|checked\n|||'
    sector = sectors.read(text.replace("|", separator))
    [world] = sector.worlds
    assert (world.hex, world.name, world.pbg) == ("0101", 'Ash, "Old"', "012")
    assert (world.remarks, sector.problems) == (("As", "Ba"), [])


def test_a_bad_cell_costs_no_more_than_it_must():
    rows = ["0101\tA555555-5\tn/a\tA\x00da", "3341\tA555555-5", "0102\tA555555-5\t\t" + "x" * 61]
    sector = sectors.read("\n".join(["Hex\tUWP\tPBG\tName", *rows, "y" * 1001]))
    assert [(world.name, world.pbg) for world in sector.worlds] == [("A da", "")]
    assert [problem.line for problem in sector.problems] == [2, 3, 4, 5]


@pytest.mark.parametrize(
    ("text", "limit"), [("x" * 1_000_001, "1,000,000"), ("x\n" * 10_001, "10,000")], ids=range(2)
)
def test_limits_are_stated(text, limit):
    with pytest.raises(RuleError, match=limit):
        sectors.read(text)
