"""One settings file, driven by the environment. Importing it writes nothing."""

import os
from pathlib import Path

from melee_site.data_folder import data_folder, read_secret_key

PACKAGE = Path(__file__).resolve().parent
# A wheel has templates and static files inside this package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DATA_FOLDER = data_folder()
PUBLIC_URL = os.environ.get("MELEE_PUBLIC_URL", "").rstrip("/")
DEMO = os.environ.get("MELEE_DEMO") == "1"
COMMANDER = os.environ.get("MELEE_COMMANDER") == "1"
SECRET_KEY = read_secret_key()
DEBUG = False
# A laptop's address is whatever the hall's router gives it, and may change during the event.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "tournaments.views.errors.csrf_failure"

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
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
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

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_FOLDER / "melee.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction that reads and then writes fails at once under contention unless it is immediate.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

_IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    "default": {"BACKEND": _IN_MEMORY},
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

# Browsers ignore this header over plain HTTP, and log an error for it on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # Safari before 15.4 does not count a WebSocket to the same host as 'self'.
        "connect-src": ["'self'", "ws:", "wss:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "handlers": {"terminal": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    # A refused request is ordinary, and its path may hold a token.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
