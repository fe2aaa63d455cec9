import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from .routing import site  # noqa: E402  It imports models, so Django comes first.

application = site(pages)
