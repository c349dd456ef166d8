"""Run by an installed copy's Python: the command must find its fixtures, templates and fonts."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

marchen = Path(sys.executable).with_name("marchen")
fetch = build_opener(ProxyHandler({})).open

subprocess.run([marchen, "demo"], check=True, stdout=subprocess.DEVNULL)
with subprocess.Popen([marchen, "--port", "0"], stdout=subprocess.PIPE) as server:
    try:
        link = re.search(r"(http://[^/]+)/setup/\S+", server.stdout.read1().decode())
        page = fetch(link.group(), timeout=60).read().decode()
        addresses = re.findall(r'"(/static/[^"]+)"', page)
        assert addresses, page
        for address in [*addresses, "/static/fonts/alegreya-latin-wght-normal.woff2"]:
            assert fetch(link.group(1) + address).status == 200
    finally:
        server.terminate()
