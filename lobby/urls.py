from django.urls import path

from .views import challenges, home

urlpatterns = [
    path("", home.home, name="home"),
    path("inbox/", home.inbox, name="inbox"),
    path("challenges/new/", challenges.new_challenge, name="new_challenge"),
    path("challenges/<slug:token>/", challenges.challenge_page, name="challenge"),
]
