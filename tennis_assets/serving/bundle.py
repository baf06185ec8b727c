"""The files of a registered version."""

import hashlib
import json
from collections.abc import Mapping

from tennis_assets.store.checkpoints import Files


def bundle(
    family: str, tour: str, season: int, simulated: bool, checkpoints: Mapping[str, Files], directory: Files
) -> Files:
    """`model.json` describes the version. Its `data_version` is a hash of all the other files."""
    files = directory | {
        f"{part}.{name}": content for part, held in checkpoints.items() for name, content in held.items()
    }
    digest = hashlib.sha256(f"{family} {tour} {season}".encode())
    for name in sorted(files):
        digest.update(name.encode() + files[name])
    card = {
        "name": f"{family}-{tour}",
        "family": family,
        "tour": tour,
        "season": season,
        "simulated": simulated,
    }
    return files | {"model.json": json.dumps(card | {"data_version": digest.hexdigest()[:24]}).encode()}


def model_card(files: Mapping[str, bytes]) -> dict:
    return json.loads(files["model.json"])
