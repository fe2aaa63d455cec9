"""The site's own settings, with a scratch data folder and a quick password hash."""

import atexit
import os
import shutil
import tempfile

# A server that a test starts is handed the test's folder. Each pytest worker has its own.
if "THINNAI_TEST_SERVER" not in os.environ:
    for name in [name for name in os.environ if name.startswith("THINNAI_")]:
        del os.environ[name]
    os.environ["THINNAI_DATA_DIR"] = tempfile.mkdtemp(prefix="thinnai-test-")
    atexit.register(shutil.rmtree, os.environ["THINNAI_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: F403
from config.settings import DATABASES

DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
