import argparse
import sys
from pathlib import Path

from static_site.building import build

parser = argparse.ArgumentParser(
    "python start.py site", description="Build the game table as files for any static host."
)
parser.add_argument("folder", type=Path, help="a new or empty folder, or an earlier site's")
folder = parser.parse_args().folder
try:
    size = build(folder)
except OSError as error:
    sys.exit(f"The site cannot be written: {error}")
print(f"The site is in {folder}: {size / 1e6:.1f} MB. To try it, open http://localhost:8000 after")
print(f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"')
