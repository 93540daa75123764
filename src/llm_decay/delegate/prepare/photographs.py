"""The photographs that image relays start from, and their edits."""

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from unicodedata import normalize

from PIL import Image, ImageOps

from llm_decay.core.errors import UserError
from llm_decay.core.records import read_records

# All are in the public domain, and come with these packages. CITATION.cff has the credit.
_IN_PACKAGES = {
    "astronaut": ("skimage", "data/astronaut.png"),
    "cat": ("skimage", "data/chelsea.png"),
    "coffee": ("skimage", "data/coffee.png"),
    "galaxies": ("skimage", "data/hubble_deep_field.jpg"),
    "portrait": ("matplotlib", "mpl-data/sample_data/grace_hopper.jpg"),
    "rocket": ("skimage", "data/rocket.jpg"),
}
_COLUMNS = ("photograph", "edit", "forward", "backward")


@dataclass(frozen=True)
class ImageEdit:
    name: str
    forward: str
    backward: str


def edits_of(photograph: str, source: Path) -> list[ImageEdit]:
    found: dict[str, ImageEdit] = {}
    for record in read_records(source, _COLUMNS):
        if blank := [column for column in _COLUMNS if not record.text(column)]:
            raise UserError(f"{record.where}: '{blank[0]}' is empty. Fill it in, or remove the row.")
        named = record.text("photograph")
        if named != photograph and normalize("NFKC", named).lower().rstrip(".") == photograph.lower():
            raise UserError(f"{record.where}: is '{named}' the photograph '{photograph}'? Spell the two alike.")
        if named == photograph:
            edit = ImageEdit(*map(record.text, _COLUMNS[1:]))
            if edit.name in found:
                raise UserError(f"{record.where}: '{photograph}' has two edits named '{edit.name}'. Rename one.")
            found[edit.name] = edit
    if not found:
        raise UserError(f"{source.name} has no edit of '{photograph}'. Add one, or correct images.photographs.")
    return list(found.values())


def load_photograph(name: str, source: Path, side: int) -> Image.Image:
    """Its central square, upright. A file of that name beside the edits comes before one of our six."""
    own = [path for path in source.glob(f"{name}.*") if path.suffix.lower() in Image.registered_extensions()]
    if len(own) > 1:
        raise UserError(f"{source.name} has {len(own)} pictures called {name}. Keep one.")
    if not own and name not in _IN_PACKAGES:
        raise UserError(
            f"There is no photograph '{name}'. Put {name}.jpg or {name}.png in a folder with the table of edits, "
            f"and name that folder as the source. These need no file: {', '.join(_IN_PACKAGES)}."
        )
    path = own[0] if own else files(_IN_PACKAGES[name][0]) / _IN_PACKAGES[name][1]
    try:
        with path.open("rb") as file:
            image = ImageOps.exif_transpose(Image.open(file))
    except (OSError, Image.DecompressionBombError) as error:
        raise UserError(f"{path.name} cannot be read as a picture. Save it again as JPEG or PNG.") from error
    if image.mode.startswith(("I", "F")):
        raise UserError(f"{path.name} has more than 8 bits of grey, which would be clipped. Save it with 8.")
    return ImageOps.fit(image.convert("RGB"), (side, side), Image.Resampling.LANCZOS)
