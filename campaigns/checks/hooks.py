from campaigns.checks import retries, second_chances
from campaigns.extensions import PANELS, Panel, game_session_started

PANELS.append(
    Panel(
        "card",
        "checks/second_chances.html",
        lambda member, card: second_chances.buttons(member, card.entry),
    )
)
PANELS.append(Panel("check", "checks/retries.html", retries.caution))
game_session_started.connect(second_chances.renew)
