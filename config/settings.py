"""Every setting that a host can change comes from the environment. docs/settings.md lists them."""

from pathlib import Path
from typing import Any

from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from . import assets
from . import environment as env
from .ops import secret_keys

BASE_DIR = Path(__file__).parents[1]
DATA_DIR = env.data_folder("THINNAI_DATA_DIR")
SECRET_KEY = env.text("THINNAI_SECRET_KEY") or env.read_or_create_secret(DATA_DIR / secret_keys.CURRENT)
SECRET_KEY_FALLBACKS = secret_keys.fallbacks(DATA_DIR, SECRET_KEY)
# What the host types to run a command, for messages that give one.
COMMAND = env.text("THINNAI_COMMAND")
DEBUG = env.flag("THINNAI_DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.words("THINNAI_ALLOWED_HOSTS")]
PUBLIC_URL = env.origin("THINNAI_URL")
# Where other people reach this site. Without a public address, `thinnai serve` fills it in.
SITE_URL = PUBLIC_URL
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(PUBLIC_URL.partition("://")[2])[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # W005 and W021 ask to force HTTPS on the host's other subdomains for good, which this site must not decide. W008
    # asks for Django's redirect, which loops behind a proxy that sends no header. See config.http.allowed_addresses.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W008", "security.W021"]
# With None, live.visitors.proxies_before decides for each connection.
PROXIES = env.number("THINNAI_PROXIES", 0, most=9) if env.text("THINNAI_PROXIES") else None
METRICS_PORT = env.number("THINNAI_METRICS_PORT", 0, most=65535)
METRICS_HOST = env.text("THINNAI_METRICS_HOST", "127.0.0.1")
SIGNUP_ALLOWED = env.flag("THINNAI_SIGNUP", True)
GUESTS_ALLOWED = env.flag("THINNAI_GUESTS", True)
RUNS_WORKER = env.flag("THINNAI_WORKER", True)
BACKUP_DIR = env.folder("THINNAI_BACKUP_DIR") or DATA_DIR / "backups"
# Whoever runs PostgreSQL may back it up in their own way.
BACKS_UP_DAILY = env.flag("THINNAI_BACKUPS", not env.text("DATABASE_URL") or bool(env.text("THINNAI_BACKUP_DIR")))
PUSH_SERVICES = env.words(
    "THINNAI_PUSH_SERVICES",
    "fcm.googleapis.com .push.services.mozilla.com .push.apple.com .notify.windows.com",
)
HOUR = 60 * 60
# Each is (uses, seconds). Guests are counted by IP address, passwords by name, and "mailbox" by email address. The rest
# are counted by user, or by IP address for a visitor who is logged out.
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
    "confirmations": (5, HOUR),
    "mailbox": (20, HOUR),
    "passwords": (5, 300),
    "codes": (10, 600),
    "rooms": (30, HOUR),
}
MOST_OPEN_CHALLENGES = 30
# On one server: for a user, and for all the signed-out visitors at one address.
MOST_SOCKETS, MOST_VISITORS_SOCKETS = 50, 500
# How long a server that is told to stop waits for the requests that it has begun.
DRAIN_SECONDS = 5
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
    "config.http.allowed_addresses.public_address",
    "django.middleware.security.SecurityMiddleware",
    "config.http.middleware.private_by_default",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    # Early, so that the refusals below are translated. It needs no session.
    "django.middleware.locale.LocaleMiddleware",
    "config.http.allowed_addresses.explain_unknown_hosts",
    "config.http.middleware.BadRequestMiddleware",
    "config.http.middleware.trim_links",
    "accounts.idempotency.IdempotencyMiddleware",
    "accounts.middleware.keep_newer_login",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.middleware.AccountsMiddleware",
    "accounts.waiting_guests.keep_guests",
    "accounts.middleware.phone_holder",
    "accounts.i18n.languages.account_language",
    # This one is synchronous. Because it is last, Django runs all those above on the request's thread, with no
    # switching.
    "accounts.middleware.viewers_time_zone",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

DATABASES: dict[str, dict[str, Any]] = {
    "default": env.postgres("DATABASE_URL")
    or {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "thinnai.sqlite3",
        "OPTIONS": {
            # On macOS, a commit outlasts a power cut only with fullfsync.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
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
REDIS_URL = env.url("REDIS_URL", "redis", "rediss", "unix")
if REDIS_URL:
    _TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 1}
    CACHES["default"] = {
        "BACKEND": "live.cache.RedisOrMemoryCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "thinnai",
        "OPTIONS": {**_TIMEOUTS, "pool_class": "live.cache.SharedPool"},
    }

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "config.http.rendering.site",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "accounts.templatetags.once",
                "accounts.templatetags.words",
            ],
        },
    }
]
FORM_RENDERER = "config.http.rendering.FormRenderer"
_FINGERPRINT = assets.fingerprint(BASE_DIR / "static")
STATIC_URL = f"/static/{_FINGERPRINT}/"
STATIC_ROOT = DATA_DIR / "static" / _FINGERPRINT
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {
    "staticfiles": {
        "BACKEND": "servestatic.storage.CompressedStaticFilesStorage",
        "OPTIONS": {"file_permissions_mode": 0o600},
    }
}

LANGUAGE_CODE = "en"
# Each name is in its own language. The tests require a complete catalogue for each.
LANGUAGES = [
    ("en", "English"),
    ("te", "తెలుగు"),
    ("nl", "Nederlands"),
    ("kn", "ಕನ್ನಡ"),
    ("hi", "हिन्दी"),
    ("ta", "தமிழ்"),
    ("fr", "Français"),
]
LOCALE_PATHS = [BASE_DIR / "locale"]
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
CSRF_FAILURE_VIEW = "config.http.allowed_addresses.explain_refused_form"
SESSION_COOKIE_AGE = 365 * 24 * HOUR

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.sessions.Backend"]
SESSION_ENGINE = "config.http.sessions"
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
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.VALIDATORS"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_RATE_LIMITS = {
    "signup": "40/m/ip",
    "login": "60/m/ip",
    "login_failed": "30/m/ip",
    "confirm_email": None,
}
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
    "formatters": {
        "plain": {
            "class": "config.ops.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": env.choice("THINNAI_LOG", "warning", "info", "error").upper()},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "daphne": {"level": "WARNING"},
        # The site logs an outage of PostgreSQL itself. This would log it much more often.
        "psycopg.pool": {"level": "ERROR"},
    },
}
