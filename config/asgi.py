import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from .routing import site  # noqa: E402  It imports models, so Django comes first.

application = site()
