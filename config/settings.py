"""Every setting that a host can change comes from the environment. docs/hosting.md lists them."""

from typing import Any

from csp.constants import NONE, SELF

from . import assets
from . import environment as env

DATA_DIR = env.data_folder("THINNAI_DATA_DIR")
SECRET_KEY = env.text("THINNAI_SECRET_KEY") or env.kept_secret(DATA_DIR / "secret-key")
DEBUG = env.flag("THINNAI_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.words("THINNAI_ALLOWED_HOSTS")]
# Where other people reach this site. `thinnai serve` fills it in.
SITE_URL = ""
SIGNUP_ALLOWED = env.flag("THINNAI_SIGNUP", True)
GUESTS_ALLOWED = env.flag("THINNAI_GUESTS", True)
RUNS_WORKER = env.flag("THINNAI_WORKER", True)
PUSH_SERVICES = env.words(
    "THINNAI_PUSH_SERVICES",
    "fcm.googleapis.com .push.services.mozilla.com .push.apple.com .notify.windows.com",
)
HOUR = 60 * 60
# How many, in how many seconds. Guests are counted by address, and the rest by user.
RATES = {
    "guests": (60, HOUR),
    "challenges": (200, HOUR),
    "matches": (200, HOUR),
    "advice": (240, 60),
    "chat": (10, 20),
    "people": (60, HOUR),
    "renames": (5, 24 * HOUR),
    "downloads": (20, HOUR),
    "uploads": (60, HOUR),
}
MOST_OPEN_CHALLENGES = 30
# A record of 2 MB is twice that in UTF-16.
DATA_UPLOAD_MAX_MEMORY_SIZE = 4_500_000

INSTALLED_APPS = [
    "config",
    "lobby",
    "games",
    "accounts",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "config.middleware.RefusalsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.viewers_time_zone",
    "accounts.middleware.AccountsMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "thinnai.sqlite3",
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [assets.ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "config.rendering.site",
            ],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
        },
    }
]
FORM_RENDERER = "config.rendering.FormRenderer"
_FINGERPRINT = assets.fingerprint()
STATIC_URL = f"/static/{_FINGERPRINT}/"
STATIC_ROOT = DATA_DIR / "static" / _FINGERPRINT
STATICFILES_DIRS = [assets.ROOT / "static"]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
LOCALE_PATHS = [assets.ROOT / "locale"]
TIME_ZONE = "UTC"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "object-src": [NONE],
        "frame-ancestors": [NONE],
        "form-action": [SELF],
    }
}
SESSION_COOKIE_AGE = 365 * 24 * HOUR

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.ModelBackend"]
PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.Argon2PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {"login": "accounts.forms.LoginForm", "signup": "accounts.forms.SignupForm"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.VALIDATORS"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
# A parent's address may serve the whole family.
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Thinnai: "

vars().update(env.email("THINNAI_EMAIL_URL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("THINNAI_EMAIL_FROM", "Thinnai <thinnai@localhost>")

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
