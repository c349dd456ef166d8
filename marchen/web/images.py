"""Uploaded pictures. They are decoded and written afresh, so that only pixels are kept."""

import secrets
from io import BytesIO

from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.db.models.fields.files import FieldFile
from django.http import Http404, HttpResponse

from rules.engine.errors import RuleError

MOST_MEGABYTES = 10
MOST_MEGAPIXELS = 50
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def checked_image(upload: UploadedFile | None, longest_side: int) -> "ContentFile[bytes]":
    from PIL import Image, ImageOps  # Slow to import, and seldom needed.

    if upload is None:
        raise RuleError("Choose a picture first.")
    if (upload.size or 0) > MOST_MEGABYTES * 2**20:
        raise RuleError(f"A picture can be at most {MOST_MEGABYTES} MB.")
    too_many_pixels = RuleError(f"A picture can have at most {MOST_MEGAPIXELS} megapixels.")
    written = BytesIO()
    try:
        with Image.open(upload, formats=FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            image.thumbnail((longest_side, longest_side))
            ImageOps.exif_transpose(image).convert("RGBA").save(written, "WEBP", quality=85)
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except (OSError, ValueError, SyntaxError):
        raise RuleError("That file is not a JPEG, PNG, WebP or GIF picture.") from None
    return ContentFile(written.getvalue(), f"{secrets.token_hex(16)}.webp")


def image_response(file: FieldFile) -> HttpResponse:
    try:
        with file.open("rb"):
            return HttpResponse(file.read(), "image/webp")
    except (ValueError, FileNotFoundError):
        raise Http404 from None
