from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def picture(size=(80, 60), kind="PNG"):
    written = BytesIO()
    Image.new("RGB", size, "teal").save(written, kind)
    return SimpleUploadedFile(f"picture.{kind.lower()}", written.getvalue())
