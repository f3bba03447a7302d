"""One settings file, driven by the environment. Importing it writes nothing."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from melee_site.data_folder import data_folder, read_secret_key
from tournaments.addresses import EVERY_INTERFACE
from tournaments.page_head import first_script_source

PACKAGE = Path(__file__).resolve().parent
# A wheel has templates and static files inside this package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DATA_FOLDER = data_folder()
PUBLIC_URL = os.environ.get("MELEE_PUBLIC_URL", "").rstrip("/")
HOST = os.environ.get("MELEE_HOST") or EVERY_INTERFACE
"""The address that the server listens on."""
DEMO = os.environ.get("MELEE_DEMO") == "1"
COMMANDER = os.environ.get("MELEE_COMMANDER") == "1"
DATABASE_URL = "" if DEMO else os.environ.get("DATABASE_URL", "")
REDIS_URL = "" if DEMO else os.environ.get("REDIS_URL", "")
BACKUP_FOLDER: Path | None = None if DEMO else DATA_FOLDER / "backups"

SECRET_KEY = os.environ.get("MELEE_SECRET_KEY") or read_secret_key()
DEBUG = os.environ.get("MELEE_DEBUG") == "1"
"""Set by scripts/dev. It also turns on the admin, and reloads open pages when the server restarts."""
# A laptop's address is whatever the hall's router gives it, and may change during the event.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "tournaments.views.errors.csrf_failure"

if PUBLIC_URL.startswith("https://"):
    # Behind a proxy that ends HTTPS. The health check may come straight over loopback.
    ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname or "", "127.0.0.1", "localhost"]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Browsers ignore this header over plain HTTP, and log an error for it on every page.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None
# Browsers share cookies between ports, and the demo must not sign anyone out of a real event.
SESSION_COOKIE_NAME = "melee_demo_session" if DEMO else "melee_session"
CSRF_COOKIE_NAME = "melee_demo_csrf" if DEMO else "melee_csrf"

INSTALLED_APPS = [
    "melee_site",
    "tournaments",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
]
if DEBUG:
    INSTALLED_APPS.append("django.contrib.admin.apps.SimpleAdminConfig")
    # A database that recorded the admin's migrations would look like a newer version's to `melee serve`.
    MIGRATION_MODULES = {"admin": None}
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "melee_site.privacy.headers",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tournaments.views.resent_forms.count_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tournaments.views.errors.ErrorMiddleware",
]
ROOT_URLCONF = "melee_site.urls"
ASGI_APPLICATION = "melee_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": DEBUG,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "tournaments.templatetags.melee",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tournaments.views.context.site",
            ],
        },
    }
]

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_FOLDER / "melee.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction that reads and then writes fails at once under contention unless it is immediate.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without fullfsync, macOS leaves a commit in the drive's own cache.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
                "PRAGMA secure_delete=ON"
            ),
        },
    }
}
if DATABASE_URL:
    DATABASES["default"] = dj_database_url.parse(DATABASE_URL, conn_max_age=None, conn_health_checks=True)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
if REDIS_URL:
    # The idle connections of the other Redis layer die of a timeout.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": "melee"},
    }

_IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    "default": {"BACKEND": _IN_MEMORY},
    "forms": {"BACKEND": _IN_MEMORY, "LOCATION": "forms", "OPTIONS": {"MAX_ENTRIES": 2_000}},
    "limits": {"BACKEND": _IN_MEMORY, "LOCATION": "limits", "OPTIONS": {"MAX_ENTRIES": 20_000}},
}

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [{"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"}]
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
# Setting every flag takes two fields for each marker.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
# A pasted roster may be as large as an uploaded one.
DATA_UPLOAD_MAX_MEMORY_SIZE = 11 * 1024 * 1024

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'", first_script_source(ASSETS / "static")],
        "img-src": ["'self'", "data:"],
        "media-src": ["data:"],
        "connect-src": ["'self'"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

LANGUAGE_CODE = "en"
# Looking English up in a catalogue takes a sixth of the time to render a screen.
USE_I18N = LANGUAGE_CODE != "en"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "melee_site.static_files.VersionedStorage"},
}
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"()": "melee_site.privacy.WithoutTokens"}},
    "handlers": {"terminal": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    # A refused request is ordinary, and its path may hold a token.
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # The hub says once that Redis is out of reach. The layer would say so at every try.
        "channels_redis": {"level": "CRITICAL"},
    },
}
