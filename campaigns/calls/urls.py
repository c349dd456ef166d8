from django.urls import path

from campaigns.calls.views import calls, gifts, table

urlpatterns = [
    path("calls/", calls.waiting, name="calls"),
    path("calls/new/", calls.new, name="call-new"),
    path("calls/<id:call_id>/roll/", calls.roll_awaited, name="call-roll-awaited"),
    path("calls/<id:call_id>/cancel/", calls.cancel, name="call-cancel"),
    path("calls/<id:call_id>/<id:place>/", calls.roll, name="call-roll"),
    path("calls/<id:call_id>/<id:place>/burn/", calls.burn, name="call-burn"),
    path("calls/<id:call_id>/<id:place>/again/", calls.second_chance, name="call-second-chance"),
    path("calls/<id:call_id>/<id:place>/excuse/", calls.excuse, name="call-excuse"),
    path("calls/<id:call_id>/<id:place>/<id:number>/", calls.amend, name="call-amend"),
    path("bell/", table.bell, name="bell"),
    path("bell/read/", table.read_whispers, name="read-whispers"),
    path("desk/", table.desk, name="desk"),
    path("scene/", table.pin_scene, name="scene-pin"),
    path("scene/take-down/", table.take_scene_down, name="scene-take-down"),
    path("scene/<id:scene_id>/restore/", table.restore_scene, name="scene-restore"),
    path("scene/<id:scene_id>/image/", table.scene_image, name="scene-image"),
    path("glance/", table.glance, name="glance"),
    path("apotheosis/", gifts.history, name="gifts"),
    path("apotheosis/by/<id:character_id>/", gifts.bestow, name="gift-bestow"),
    path("apotheosis/<id:gift_id>/undo/", gifts.undo, name="gift-undo"),
]
