"""The site's settings, with no data folder and a quick password hash."""

from melee_site.settings import *  # noqa: F403

SECRET_KEY = "for tests only"
PUBLIC_URL = ""
DEMO = False
BACKUP_FOLDER = None
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
