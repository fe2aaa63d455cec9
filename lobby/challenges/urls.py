from django.urls import path

from .views import challenges, computer, tables

urlpatterns = [
    path("challenges/new/", challenges.new_challenge, name="new_challenge"),
    path("challenges/<slug:token>/rules/", challenges.rules_page, name="challenge_rules"),
    path("challenges/<slug:token>/", challenges.challenge_page, name="challenge"),
    path("matches/<slug:match_id>/rematch/", challenges.rematch, name="rematch"),
    path("tables/", tables.tables, name="tables"),
    path("play/computer/", computer.computer, name="computer"),
    path("play/now/", tables.play_now, name="play_now"),
    path("play/here/", tables.one_device, name="one_device"),
]
