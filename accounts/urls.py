from django.urls import path

from .views import auth, friends, guests, language, settings, shared_phones

urlpatterns = [
    path("accounts/signup/", auth.Signup.as_view(), name="account_signup"),
    path("accounts/password/reset/", auth.PasswordReset.as_view(), name="account_reset_password"),
    path("accounts/logout/", auth.Logout.as_view(), name="account_logout"),
    path("accounts/confirm-email/<str:key>/", auth.ConfirmEmail.as_view(), name="account_confirm_email"),
    path("accounts/same-person/", guests.same_person, name="same_person"),
    path("accounts/switch/", guests.switch, name="switch_guest"),
    path("who/", shared_phones.who, name="who"),
    path("who/password/", shared_phones.password, name="phone_password"),
    path("friends/", friends.friends_page, name="friends"),
    path("players/<str:name>/relation/", friends.change_relation, name="relate"),
    path("language/<slug:code>/", language.choose_language, name="language"),
    path("settings/", settings.settings, name="settings"),
    path("settings/pace/", settings.pace, name="pace"),
    path("settings/read-aloud/", settings.read_aloud, name="read_aloud"),
    path("settings/name/", settings.rename, name="rename"),
    path("settings/delete/", settings.delete, name="delete_account"),
]
