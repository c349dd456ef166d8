from campaigns.models.campaign import Campaign, Invite, Member, Role, Seat
from campaigns.models.log import LogEntry, Presence

__all__ = ["Campaign", "Invite", "LogEntry", "Member", "Presence", "Role", "Seat"]
