from django.urls import URLPattern, URLResolver, include, path

from campaigns.company.views import boons, founding, hirelings, money, pages

hireling = [
    path("terms/", hirelings.terms, name="hireling-terms"),
    path("take-on/", hirelings.take_on, name="hireling-take-on"),
    path("dismiss/", hirelings.dismiss, name="hireling-dismiss"),
    path("check/<slug:slug>/", hirelings.trial, name="hireling-check"),
]

company: list[URLPattern | URLResolver] = [
    path("", pages.company, name="company"),
    path("edit/", founding.edit, name="company-edit"),
    path("patrons/", founding.patrons, name="company-patrons"),
    path("focus/", founding.focus, name="company-focus"),
    path("join/", founding.join, name="company-join"),
    path("members/<id:character_id>/leave/", founding.leave, name="company-leave"),
    path("members/<id:character_id>/spend/", founding.spend, name="company-spend"),
    path("disband/", founding.disband, name="company-disband"),
    path("restore/", founding.restore, name="company-restore"),
    path("add/<slug:sort>/", boons.add, name="company-boon-add"),
    path("boons/<id:boon_id>/", boons.edit, name="company-boon"),
    path("boons/<id:boon_id>/delete/", boons.delete, name="company-boon-delete"),
    path("boons/<id:boon_id>/restore/", boons.restore, name="company-boon-restore"),
    path("receive/", money.receive, name="company-receive"),
    path("divide/", money.divide, name="company-divide"),
    path("wages/", money.pay_wages, name="company-wages"),
    path("search/", hirelings.search, name="company-search"),
    path("hire/<slug:sort>/", hirelings.hire, name="company-hire"),
    path("hirelings/<id:hireling_id>/", include(hireling)),
]

urlpatterns = [
    path("companies/", pages.companies, name="companies"),
    path("companies/found/", founding.found, name="company-found"),
    path("companies/<id:company_id>/", include(company)),
    path("log/<id:number>/amend-hireling/", hirelings.amend, name="hireling-amend"),
    path("ledger/", pages.ledger, name="company-ledger"),
    path("ledger/give/", money.transfer, name="company-transfer"),
    path("ledger/<id:transfer_id>/undo/", money.undo, name="company-undo"),
]
