from django.urls import include, path

from campaigns.roster.views import connections, lending, listing, making, npc

one = [
    path("", npc.npc, name="npc"),
    path("portrait/", npc.portrait, name="npc-portrait"),
    path("rolls/", npc.rolls, name="npc-rolls"),
    path("speak/", npc.speak, name="npc-speak"),
    path("write/", npc.write, name="npc-write"),
    path("duplicate/", making.duplicate, name="npc-duplicate"),
]

ties = [
    path("", connections.connections, name="connections"),
    path("secret/<id:tie_id>/", connections.secret_tie, name="secret-tie"),
    path("<id:character_id>/new/", connections.connect, name="connect"),
    path("<id:character_id>/<id:row>/link/", connections.link, name="link-connection"),
    path("<id:character_id>/<id:row>/flesh-out/", connections.flesh_out, name="flesh-out"),
]

urlpatterns = [
    path("npcs/", listing.roster, name="roster"),
    path("npcs/at-hand/", listing.at_hand, name="npcs-at-hand"),
    path("npcs/act/", listing.act, name="npc-act"),
    path("npcs/roll-up/", making.roll_up, name="npc-roll-up"),
    path("npcs/quick/", making.quick, name="npc-quick"),
    path("npcs/orders/new/", making.order, name="npc-order"),
    path("npcs/orders/<id:batch_id>/", making.batch, name="npc-batch"),
    path("npcs/<id:character_id>/", include(one)),
    path("lend/<id:character_id>/", lending.lend, name="lend"),
    path("connections/", include(ties)),
]
