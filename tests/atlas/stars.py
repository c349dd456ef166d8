"""A small map. The players know of every world but Nightjar."""

from campaigns.atlas import charting
from rules.formats import sectors

FILE = """\
Halvard   0101 A867949-C  N Hi Ht        501 Le
Nightjar  0103 B564512-B  S Ag Ni        503 Zq
Dustbowl  0301 E430312-7    De Lo Po     200 Na
Tarn      0105 C766645-8    Ag Ga Ni Ri  101 Le
Cordon    0302 C540556-7    De Ni Po   R 101 Na
Farside   0501 B100366-A    Lo Va      A 110 Na
"""


def charted(table, known=True):
    chart = charting.add_chart(table.referee, "The Reach", sectors.read(FILE).worlds, known=known)
    chart.worlds.filter(name="Nightjar").update(known=False)
    return chart
