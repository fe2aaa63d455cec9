from django.urls import path

from .views import entrance, guests, language, people, settings

urlpatterns = [
    path("accounts/signup/", entrance.Signup.as_view(), name="account_signup"),
    path("accounts/password/reset/", entrance.PasswordReset.as_view(), name="account_reset_password"),
    path("accounts/logout/", entrance.Logout.as_view(), name="account_logout"),
    path("accounts/confirm-email/<str:key>/", entrance.ConfirmEmail.as_view(), name="account_confirm_email"),
    path("accounts/same-person/", guests.same_person, name="same_person"),
    path("accounts/switch/", guests.switch, name="switch_guest"),
    path("friends/", people.friends_page, name="friends"),
    path("players/<str:name>/relation/", people.relate, name="relate"),
    path("language/<slug:code>/", language.choose_language, name="language"),
    path("settings/", settings.settings, name="settings"),
    path("settings/pace/", settings.pace, name="pace"),
    path("settings/name/", settings.rename, name="rename"),
    path("settings/delete/", settings.delete, name="delete_account"),
]
