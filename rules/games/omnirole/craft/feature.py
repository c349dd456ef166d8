from rules.engine.feature import Feature
from rules.engine.generators import Generators
from rules.games.omnirole.craft.conflict import AirCombat, NavalCombat, SpaceCombat, VehicleCombat
from rules.games.omnirole.craft.kinds import DESIGNS, Unit
from rules.games.omnirole.craft.mass import MassCombat
from rules.games.omnirole.craft.record import RECORD

FEATURES: tuple[Feature, ...] = (
    VehicleCombat(),
    AirCombat(),
    NavalCombat(),
    MassCombat(),
    SpaceCombat(),
    Generators(RECORD, kinds=(*DESIGNS, Unit)),
)
