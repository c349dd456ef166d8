from rules.engine.feature import Feature
from rules.games.aspects.linked.powers import AspectsBurning
from rules.games.aspects.linked.together import AspectsLinkedChecks

FEATURES: list[Feature] = [AspectsLinkedChecks(), AspectsBurning()]
