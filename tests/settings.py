"""The real settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

from rules.games.registry import register

for _name in [name for name in os.environ if name.startswith("MARCHEN_")]:
    del os.environ[_name]
os.environ["MARCHEN_DATA_DIR"] = tempfile.mkdtemp(prefix="marchen-test-")
atexit.register(shutil.rmtree, os.environ["MARCHEN_DATA_DIR"], ignore_errors=True)
os.environ["MARCHEN_RATE_LIMITS"] = "off"
# Playwright keeps an event loop running on the thread that the tests query from.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from marchen.settings import *  # noqa: E402, F403
from marchen.settings import CONFIG, DATABASES  # noqa: E402

# A real file or database, so that threads and a real server can share it with the tests.
_database = DATABASES["default"]
_database["TEST"] = {
    "NAME": f"test_marchen_{os.getpid()}" if CONFIG.database_url else str(_database["NAME"])
}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client would index all the static files as it starts.
WHITENOISE_AUTOREFRESH = True

register("pebbles", "tests.games.pebbles.game")
