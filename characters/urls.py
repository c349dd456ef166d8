from django.urls import include, path

from characters.checks import views as checks
from characters.drafts import views as drafts
from characters.sheets import editing, history, keeping, notes, paper, shop, views

character = [
    path("", views.character, name="character"),
    path("sheet/", views.sheet, name="sheet"),
    path("edit/<slug:section>/", editing.edit_section, name="edit-section"),
    path("notes/", notes.private_notes, name="private-notes"),
    path("check/", checks.check, name="check"),
    path("history/", history.history, name="history"),
    path("history/<id:revision_id>/undo/", history.undo, name="undo"),
    path("money/", history.ledger, name="ledger"),
    path("shop/", shop.shop, name="shop"),
    path("begin/<slug:procedure>/", drafts.begin_on_sheet, name="begin-on-sheet"),
    path("portrait/", keeping.portrait, name="portrait"),
    path("portrait/change/", keeping.change_portrait, name="change-portrait"),
    path("duplicate/", keeping.duplicate, name="duplicate"),
    path("archive/", keeping.archive, name="archive"),
]

draft = [
    path("", drafts.draft, name="draft"),
    path("ledger/", drafts.ledger, name="draft-ledger"),
    path("back/", drafts.go_back, name="draft-back"),
    path("improvise/", drafts.improvise, name="draft-improvise"),
    path("conclude/", drafts.conclude, name="draft-conclude"),
    path("recover/", drafts.recover, name="draft-recover"),
    path("abandon/", drafts.abandon, name="draft-abandon"),
]

urlpatterns = [
    path("characters/new/", views.new_character, name="new-character"),
    path("characters/new/<slug:ruleset_slug>/paper/", paper.from_paper, name="from-paper"),
    path("characters/<id:character_id>/", include(character)),
    path("drafts/new/<slug:ruleset_slug>/<slug:procedure>/", drafts.begin, name="begin"),
    path("drafts/<id:draft_id>/", include(draft)),
]
