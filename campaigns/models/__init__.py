from campaigns.models.campaign import Campaign, Invite, Member, Role, Seat
from campaigns.models.log import LogEntry, Presence
from campaigns.models.removable import Removable, RemovableQuerySet

__all__ = [
    "Campaign",
    "Invite",
    "LogEntry",
    "Member",
    "Presence",
    "Removable",
    "RemovableQuerySet",
    "Role",
    "Seat",
]
