from campaigns.checks import second_chances
from campaigns.extensions import PANELS, Panel, game_session_started

PANELS.append(
    Panel(
        "card",
        "checks/second_chances.html",
        lambda member, card: second_chances.buttons(member, card.entry),
    )
)
game_session_started.connect(second_chances.renew)
