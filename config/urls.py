from functools import partial

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path
from django.views import defaults

from .http import views
from .http.errors import server_error
from .ops.host.login_links import links_page
from .ops.host.views import host_page

# The admin signs people in through the site's own form, which is rate-limited.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Thinnai"

handler400 = partial(defaults.bad_request, template_name="errors/400.html")
handler403 = partial(defaults.permission_denied, template_name="errors/403.html")
handler404 = partial(defaults.page_not_found, template_name="errors/404.html")
handler500 = server_error

urlpatterns = [
    path("", include("lobby.urls")),
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    path("accounts/", include("allauth.account.urls")),
    path("admin/", admin.site.urls),
    path("host/", host_page, name="host"),
    path("host/links/", links_page, name="host_links"),
    path("healthz", views.health, name="health"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("offline/", views.offline, name="offline"),
]
