"""Model files: `NAME.json` is the card and `NAME.npz` holds the arrays. Neither can carry code."""

import hashlib
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tagstress.errors import ModelError

SHIPPED = Path(__file__).parent / "models"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Model:
    """Trained arrays and their card.

    Every card has `kind`, `description`, `training_data` and `licence`. Saving adds `format_version`
    and `digest`, which identifies the arrays in signatures.
    """

    card: dict[str, Any]
    arrays: Mapping[str, NDArray[Any]]

    def save(self, folder: Path, name: str) -> None:
        packed = BytesIO()
        np.savez_compressed(packed, allow_pickle=False, **self.arrays)
        card = self.card | {"format_version": FORMAT_VERSION, "digest": digest(self.arrays)}
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.npz").write_bytes(packed.getvalue())
        (folder / f"{name}.json").write_text(json.dumps(card, indent=1, ensure_ascii=False) + "\n", "utf-8")

    @staticmethod
    def exists(folder: Path, name: str) -> bool:
        return (folder / f"{name}.json").exists()

    @classmethod
    def load(cls, folder: Path, name: str) -> "Model":
        try:
            card = json.loads((folder / f"{name}.json").read_bytes())
            if card["format_version"] != FORMAT_VERSION:
                raise ValueError(f"it has format {card['format_version']}; this release reads {FORMAT_VERSION}")
            with np.load(folder / f"{name}.npz", allow_pickle=False) as packed:
                arrays = dict(packed)
            if digest(arrays) != card["digest"]:
                raise ValueError("its arrays are not those that its card describes")
        except (OSError, ValueError, KeyError, zipfile.BadZipFile) as error:
            raise ModelError(f"Cannot load the model {name!r} from {folder}: {error}") from error
        return cls(card, arrays)


def digest(arrays: Mapping[str, NDArray[Any]]) -> str:
    state = hashlib.sha256()
    for name in sorted(arrays):
        state.update(name.encode())
        state.update(arrays[name].tobytes())
    return state.hexdigest()[:8]
